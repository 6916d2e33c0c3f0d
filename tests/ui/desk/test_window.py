from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from dealer_assist.game import commands as do
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services import disputes
from dealer_assist.services.permissions import Permission
from dealer_assist.ui.desk.pages import PAGES
from dealer_assist.ui.desk.window import DeskWindow
from dealer_assist.ui.widgets.theme import palette
from tests.desk_support import collect, desk_beside
from tests.support import login, play, training_table
from tests.ui.desk.driving import FOUR_BOXES, MARKUP, dialog_of, fresh_overview, go_to


def test_an_auditor_reads_every_page_and_writes_nothing(qtbot, window, side):
    side.pay_wrongly(12000)
    side.dispute()
    window.lock()
    assert side.station.user is None and not window.side_bar.isVisible()
    dialog_of(window).pad.submitted.emit(login("Audrey"))
    head = side.station.journal.head()
    for name in PAGES:
        assert go_to(window, name).isVisible()
    replay, cases = go_to(window, "replay"), window.page("disputes")
    assert not any(b.isVisible() for b in (replay.dispute, replay.resolve, replay.clear_flag))
    go_to(window, "disputes")
    assert not any(b.isVisible() for b in (cases.rule, cases.note, cases.attach, cases.notified))
    integrity = fresh_overview(qtbot, window).integrity
    integrity.check.click()
    qtbot.waitUntil(lambda: not integrity.work.busy)
    assert integrity.result.ok and side.station.journal.head() == head


def test_peoples_text_is_never_markup_and_never_widens_the_window(qtbot, window, side):
    player = MARKUP + "W" * 160
    play(side.table, players=[player])
    number = side.dispute(player=player, claim=MARKUP + "y" * 5000)
    disputes.rule(side.station, side.records, number, Ruling.UPHOLD, MARKUP)
    fresh_overview(qtbot, window)
    for name in PAGES:
        go_to(window, name)
        QApplication.processEvents()
    assert window.minimumSizeHint().width() <= 1366 and window.minimumSizeHint().height() <= 700
    showing = [label for label in window.findChildren(QLabel) if "<b>" in label.text()]
    assert showing and all(label.textFormat() == Qt.TextFormat.PlainText for label in showing)
    tooltip = window.page("find").model.index(0, 4).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;img" in tooltip and "<img" not in tooltip


def test_an_empty_desk_has_every_page_in_both_themes(qtbot, window):
    before = palette()
    for _ in range(2):
        look = palette()
        window.side_bar.theme.click()
        assert palette() is not look
        assert palette().felt in QApplication.instance().styleSheet()
        for name in PAGES:
            go_to(window, name).grab()
    assert palette() is before and window.banner.isHidden()
    assert window.page("replay").subtitle.text() == "No round has been recorded yet."


def test_an_unreadable_journal_is_named_on_every_page(qtbot, window, folder):
    (folder / "floor").mkdir(exist_ok=True)
    (folder / "floor" / "broken.db").write_bytes(b"not a journal" * 100)
    go_to(window, "find")
    assert "broken.db" in window.banner.text() and window.banner.isVisible()
    assert "broken.db" in fresh_overview(qtbot, window).attention.source.rows[0].text


def test_training_is_marked_even_when_locked(qtbot, table):
    with desk_beside(table) as side:
        window = DeskWindow(side.station)
        window.show()
        for step in (QApplication.processEvents, window.lock):
            step()
            marks = [label for label in window.findChildren(QLabel) if label.text() == "TRAINING"]
            assert any(mark.isVisible() and mark.window() is window for mark in marks)
        assert not side.station.may(Permission.READ)
        window.close()


def test_the_sound_part_of_a_cut_journal_is_shown_and_marked(qtbot, table, folder, clock):
    other = training_table(folder.parent / "other", clock, table="Table 2")
    for _ in range(60):
        play(other)
    collect(other, folder)
    other.station.close()
    [copy] = (folder / "floor").glob("*.db")
    copy.write_bytes(copy.read_bytes()[:-8192])
    with desk_beside(table) as side:
        window = DeskWindow(side.station)
        window.show()
        assert fresh_overview(qtbot, window).overview.totals.rounds > 30
        go_to(window, "find").view.open_current()
        assert window.page("replay").title.text().startswith("Table 2")
        assert "Only the sound part of Table 2" in window.banner.text()
        window.close()


def test_every_form_takes_the_first_key_typed(qtbot, window, side):
    side.pay_wrongly(12000, hands=FOUR_BOXES)
    side.table.do(do.FlagDispute(1))
    side.dispute(box=4)
    window.show_hand(side.hand().journal, 1, 1)
    for name, actions in (
        ("replay", ("dispute", "resolve", "clear_flag")),
        ("disputes", ("note", "notified", "rule")),
    ):
        for action in actions:
            getattr(go_to(window, name), action).click()
            assert dialog_of(window).focusWidget() in dialog_of(window).fields.values()
            dialog_of(window).reject()


def test_a_desk_left_alone_locks_itself(qtbot, window, side):
    with qtbot.waitActive(window):
        window.activateWindow()
    window.idle.stop()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Shift)
    assert window.idle.isActive()
    window.idle.timeout.emit()
    assert window.lock_screen.isVisible()
    assert side.station.user is None
    window.close()
    assert QApplication.activeModalWidget() is None
