import csv
import threading
from datetime import UTC, datetime

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QPlainTextEdit

from dealer_assist.audit import search
from dealer_assist.audit.attention import Concern
from dealer_assist.audit.checkpoint import parse_checkpoints
from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.journal.case_events import Ruling
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.floor_events import JournalChecked
from dealer_assist.journal.house_events import Role
from dealer_assist.services import disputes, staff
from dealer_assist.services.approval import Approval
from dealer_assist.services.attachments import attachment_path
from dealer_assist.services.permissions import Permission
from dealer_assist.services.report_request import ReportKind
from dealer_assist.services.reporting import write_report
from dealer_assist.services.station import Credentials
from dealer_assist.ui import report_preview
from dealer_assist.ui.desk import hit_model
from dealer_assist.ui.desk.pages import PAGES
from dealer_assist.ui.desk.widgets import Work
from dealer_assist.ui.desk.window import DeskWindow
from dealer_assist.ui.theme import palette
from tests.desk_support import collect, desk_beside
from tests.support import deal, enter, login, play, training_table

MARKUP = 'R&D <b>x<y <img src="x"/> Жанна'
FOUR_BOXES = (None, None, None, "2h 5h 9h Jh Kd")


@pytest.fixture
def requests(monkeypatch):
    asked = []
    monkeypatch.setattr(report_preview, "open_report", lambda _, __, request: asked.append(request))
    return asked


def dialog_of(window):
    [dialog] = [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]
    return dialog


def go_to(window, name):
    window.desk.poll()
    window.side_bar.pages[name].click()
    return window.page(name)


def fresh_overview(qtbot, window):
    page = go_to(window, "Overview")
    qtbot.waitUntil(lambda: not page.adding_up)
    return page


def choose_file(monkeypatch, path):
    for way in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, way, lambda *_: (str(path), ""))


def cells(model, title):
    column = [column.title for column in model.columns].index(title)
    return [model.index(row, column).data() for row in range(model.rowCount())]


def test_from_the_players_words_to_the_printed_ruling(
    qtbot, window, side, clock, requests, tmp_path
):
    play(side.table, hands=FOUR_BOXES, players=["", "", "Other Player", "Ann"])
    clock.now_ms += 19 * 60_000
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "Find")
    qtbot.keyClicks(find.line, "box 4, about twenty minutes ago, I had a flush")
    assert find.reading[1:] == ["Box 4", "Flush"]
    qtbot.keyClick(find.line, Qt.Key.Key_Return)
    replay = window.page(window.current)
    assert (replay.title.text(), replay.box) == ("Table 1 · round 1", 4)
    replay.dispute.click()
    form = dialog_of(window)
    assert (form.typed("player"), form.typed("staff")) == ("Ann", "Dana")
    qtbot.keyClicks(form.fields["claim"], "The king was a heart")
    form.confirm.click()
    page = window.page(window.current)
    page.rule.click()
    form = dialog_of(window)
    form.choices[Ruling.ADJUST].click()
    qtbot.keyClicks(form.fields["amount"], "110")
    qtbot.keyClicks(form.fields["reason"], "Video shows five hearts")
    assert form.moves.text() == "Pay the player 140.00 EUR"
    form.confirm.click()
    assert [f.value.text() for f in page.amounts.figures] == ["−30.00", "−30.00", "+110.00"]
    page.players_copy.click()
    write_report(side.station.folder, requests[0], tmp_path / "page.pdf", "Mara")
    text = " ".join(PdfReader(tmp_path / "page.pdf").pages[0].extract_text().split())
    assert "Video shows five hearts" in text and "140.00" in text and "Other Player" not in text


def test_new_hands_appear_by_themselves_and_the_choice_stays(window, side):
    play(side.table)
    find = go_to(window, "Find")
    play(side.table, players=["Newcomer"])
    deal(side.table)
    window.desk.poll()
    assert cells(find.model, "Hand") == ["In play", "Flush", "Flush"]
    assert find.view.current.round.round == 1
    find.line.setText("newc")
    assert cells(find.model, "Round") == ["2"]


def test_results_come_a_page_at_a_time_and_filters_outrank_words(window, side, monkeypatch):
    monkeypatch.setattr(search, "PAGE_ROUNDS", 2)
    for _ in range(5):
        play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "Find")
    find.line.setText("box 1")
    find.filters.choices["box"].setCurrentText("Box 4")
    find.filters.entries["amount"].setText("lots")
    assert find.reading == ["Box 4", "Not understood: lots"]
    assert cells(find.model, "Round") == ["5", "4"]
    while find.model.canFetchMore():
        find.model.fetchMore()
    assert cells(find.model, "Round") == list("54321")


def test_a_slow_search_goes_to_the_background_and_a_newer_one_wins(
    qtbot, window, side, monkeypatch
):
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "Find")
    monkeypatch.setattr(hit_model, "PATIENCE_SECONDS", -1)
    monkeypatch.setattr(search, "_STEPS_BETWEEN_CHECKS", 1)
    find.line.setText("box 2")
    find.line.setText("box 4")
    assert (find.summary.text(), find.model.rows) == ("Searching…", [])
    qtbot.waitUntil(lambda: not find.model.searching)
    assert cells(find.model, "Box") == ["4"]


def test_replay_steps_through_undone_entries_and_what_if_stores_nothing(qtbot, window, side):
    side.table.do(do.PlaceStakes((do.Stake(1, 1000),)))
    enter(side.table, "4s")
    side.table.do(do.Undo())
    enter(side.table, "3s")
    side.table.do(do.RestBet())
    enter(side.table, "Qs Qd 8c 6d")
    enter(side.table, "2h 5h 9h Jh Kd")
    side.table.do(do.Pay())
    heads = [journal.head() for journal in side.records.journals]
    window.show_hand(side.hand().journal, 1)
    page, up_cards = window.page("Replay"), []
    page.replay.buttons["|◀ Start"].click()
    for _ in range(4):
        up_cards.append(page.felt.state.up_card)
        page.replay.buttons["Step ▶"].click()
    assert up_cards == [None, "4s", None, "3s"]
    assert cells(page.replay.steps, "Entry")[1] == "The up card is 4♠. (undone)"
    page.what_if.click()
    dialog = dialog_of(window)
    dialog.choose_slot(4)
    qtbot.keyClicks(dialog.typed, "kh")
    assert [s.figures["Net"].value.text() for s in (dialog.left, dialog.right)] == ["−30", "+110"]
    assert dialog.difference.text() == "The player would be 140 EUR better off."
    assert [journal.head() for journal in side.records.journals] == heads


def test_the_overview_leads_to_each_matter_until_it_is_dealt_with(qtbot, window, side):
    side.pay_wrongly(12000)
    play(side.table)
    side.table.do(do.FlagDispute())
    deal(side.table)
    side.table.do(do.VoidRound(VoidCause.MISDEAL), Approval(login("Sven"), "Seen"))
    side.table.do(do.Pay())
    side.dispute(3, amount=60_000)
    page = fresh_overview(qtbot, window)
    figures = [page.figures[name].value.text() for name in ("Rounds", "House result")]
    assert (page.title.text(), figures) == ("Today", ["3", "−230.00"])
    items = {item.concern: item for item in page.attention.source.rows}
    assert list(items) == ["Flagged", "Open dispute", "Regulator", "Wrong payment", "Void"]
    for concern, action, key in (
        (Concern.PAYMENT, "resolve", "note"),
        (Concern.FLAG, "clear_flag", "note"),
        (Concern.REGULATOR, "notified", "reference"),
    ):
        page.attention.opened.emit(items[concern])
        getattr(window.page(window.current), action).click()
        qtbot.keyClicks(dialog_of(window).fields[key], "Done")
        dialog_of(window).confirm.click()
    page = fresh_overview(qtbot, window)
    assert [item.concern for item in page.attention.source.rows] == ["Open dispute", "Void"]
    assert page.figures["House result"].remark.text().endswith("adjustments +10.00")


def test_with_no_play_today_the_latest_day_is_shown_as_such(qtbot, window, side, clock):
    play(side.table)
    clock.set(datetime(2026, 3, 20, 12, tzinfo=UTC))
    page = fresh_overview(qtbot, window)
    assert page.title.text() == "Saturday 14 March 2026"
    assert page.subtitle.text().startswith("No play yet today")


def test_the_check_is_recorded_and_a_fault_leads_to_its_round(qtbot, window, side):
    play(side.table)
    play(side.table)
    page = fresh_overview(qtbot, window)
    page.integrity.check.click()
    qtbot.waitUntil(lambda: not page.integrity.work.busy)
    assert [check.faults for check in side.station.journal.events(JournalChecked)] == [0, 0]
    side.table.station.journal.connection.execute("UPDATE boxes SET ante = 1 WHERE round = 1")
    page.integrity.check.click()
    qtbot.waitUntil(lambda: not page.integrity.work.busy)
    page.attention.opened.emit(page.attention.source.rows[0])
    assert window.page(window.current).title.text() == "Table 1 · round 1"


def test_an_auditor_reads_every_page_and_writes_nothing(qtbot, window, side):
    side.pay_wrongly(12000)
    side.dispute()
    window.lock()
    assert side.station.user is None and not window.side_bar.isVisible()
    dialog_of(window).pad.submitted.emit(login("Audrey"))
    head = side.station.journal.head()
    for kind in PAGES:
        assert go_to(window, kind.name).isVisible()
    replay, cases = go_to(window, "Replay"), window.page("Disputes")
    assert not any(b.isVisible() for b in (replay.dispute, replay.resolve, replay.clear_flag))
    go_to(window, "Disputes")
    assert not any(b.isVisible() for b in (cases.rule, cases.note, cases.attach, cases.notified))
    integrity = fresh_overview(qtbot, window).integrity
    integrity.check.click()
    qtbot.waitUntil(lambda: not integrity.work.busy)
    assert integrity.result.ok and side.station.journal.head() == head


def test_a_failed_write_is_shown_and_the_text_outlives_it(window, side):
    play(side.table)
    side.dispute()
    page = go_to(window, "Disputes")
    page.note.click()
    dialog_of(window).fields["note"].setPlainText(MARKUP + "x" * 5000)
    blocker = sqlite3.connect(side.station.journal.path, isolation_level=None)
    blocker.execute("BEGIN IMMEDIATE")
    dialog_of(window).confirm.click()
    blocker.close()
    assert "Nothing more can be recorded" in dialog_of(window).status.text()
    dialog_of(window).reject()
    page.note.click()
    dialog_of(window).confirm.click()
    assert MARKUP + "x" * 5000 in page.file.toPlainText()
    page.note.click()
    assert dialog_of(window).typed("note") == ""


def test_peoples_text_is_never_markup_and_never_widens_the_window(qtbot, window, side):
    name = MARKUP + "W" * 160
    play(side.table, players=[name])
    number = side.dispute(player=name, claim=MARKUP + "y" * 5000)
    disputes.rule(side.station, side.records, number, Ruling.UPHOLD, MARKUP)
    fresh_overview(qtbot, window)
    for kind in PAGES:
        go_to(window, kind.name)
        QApplication.processEvents()
    assert window.minimumSizeHint().width() <= 1366 and window.minimumSizeHint().height() <= 700
    showing = [label for label in window.findChildren(QLabel) if "<b>" in label.text()]
    assert showing and all(label.textFormat() == Qt.TextFormat.PlainText for label in showing)
    tooltip = window.page("Find").model.index(0, 4).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;img" in tooltip and "<img" not in tooltip


def test_a_file_is_attached_and_comes_back_only_unchanged(
    qtbot, window, side, monkeypatch, tmp_path
):
    play(side.table)
    side.dispute()
    page, source, copy = go_to(window, "Disputes"), tmp_path / "clip.mp4", tmp_path / "copy.mp4"
    source.write_bytes(b"frames")
    choose_file(monkeypatch, source)
    page.attach.click()
    qtbot.waitUntil(lambda: "clip.mp4" in page.file.toPlainText())
    [(_, _, file)] = side.cases().dispute(1).files
    choose_file(monkeypatch, copy)
    for said in ("matches the hash", "has been changed"):
        page.file.anchorClicked.emit("save:0")
        qtbot.waitUntil(lambda: not page.files.busy)
        assert said in page.files.status.text() and copy.read_bytes() == b"frames"
        attachment_path(side.station.folder, file).write_bytes(b"other")


def test_every_kind_of_report_can_be_made_from_the_page(window, side, requests, tmp_path):
    play(side.table)
    side.dispute()
    page = go_to(window, "Reports")
    for place in range(len(ReportKind)):
        page.kinds.choose(place)
        page.preview.click()
        write_report(side.station.folder, requests[-1], tmp_path / "report.pdf", "Mara")
    assert {request.kind for request in requests} == set(ReportKind)


def test_sheets_go_in_and_out(qtbot, window, side, monkeypatch, tmp_path):
    play(side.table)
    side.table.station.close()
    sheets, sheet = go_to(window, "Reports").sheets, tmp_path / "paper.csv"
    for ante, said in (("ten", "Nothing was imported"), ("10", "Recorded 1 round")):
        sheet.write_text(f"round,box,ante,decision\nA,1,{ante},fold\n", encoding="utf-8")
        choose_file(monkeypatch, sheet)
        sheets.bring_in.click()
        dialog_of(window).confirm.click()
        qtbot.waitUntil(lambda: not sheets.work.busy)
        assert said in sheets.work.status.text()
        details = dialog_of(window)
        assert ante == "10" or "ten" in details.findChild(QPlainTextEdit).toPlainText()
        details.accept()
    choose_file(monkeypatch, tmp_path / "out")
    sheets.csv.click()
    qtbot.waitUntil(lambda: not sheets.work.busy)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["decision"] for row in csv.DictReader(file)] == ["bet", "fold"]


def test_an_empty_desk_has_every_page_in_both_themes(qtbot, window):
    before = palette()
    for _ in range(2):
        look = palette()
        window.side_bar.actions_by_name["Light / dark"].click()
        assert palette() is not look
        qtbot.waitUntil(lambda: palette().felt in window.styleSheet())
        for kind in PAGES[:5]:
            go_to(window, kind.name).grab()
    assert palette() is before and window.banner.isHidden()
    assert window.page("Replay").subtitle.text() == "No round has been recorded yet."


def test_an_unreadable_journal_is_named_on_every_page(qtbot, window, folder):
    (folder / "floor").mkdir(exist_ok=True)
    (folder / "floor" / "broken.db").write_bytes(b"not a journal" * 100)
    go_to(window, "Find")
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
        go_to(window, "Find").view.open_current()
        assert window.page("Replay").title.text().startswith("Table 2")
        assert "Only the sound part of Table 2" in window.banner.text()
        window.close()


def test_every_form_takes_the_first_key_typed(qtbot, window, side):
    side.pay_wrongly(12000, hands=FOUR_BOXES)
    side.table.do(do.FlagDispute(1))
    side.dispute(box=4)
    window.show_hand(side.hand().journal, 1, 1)
    for name, actions in (
        ("Replay", ("dispute", "resolve", "clear_flag")),
        ("Disputes", ("note", "notified", "rule")),
    ):
        for action in actions:
            getattr(go_to(window, name), action).click()
            assert dialog_of(window).focusWidget() in dialog_of(window).fields.values()
            dialog_of(window).reject()


def test_find_a_hand_starts_a_new_question(window, side):
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "Find")
    find.line.setText("flush")
    find.filters.choices["box"].setCurrentText("Box 2")
    go_to(window, "Overview").find_hand.click()
    assert (window.current, find.line.text(), len(find.model.rows)) == ("Find", "", 4)


def test_an_amount_belongs_to_the_ruling_it_was_typed_for(window, side):
    play(side.table)
    side.dispute()
    page = go_to(window, "Disputes")
    page.rule.click()
    form = dialog_of(window)
    form.choose(Ruling.ADJUST)
    form.fields["amount"].setText("150")
    form.choose(Ruling.GOODWILL)
    assert (form.typed("amount"), form.moves.text()) == ("", "—")
    form.choose(Ruling.ADJUST)
    form.reject()
    page.rule.click()
    assert dialog_of(window).moves.text() == "Pay the player 40.00 EUR"


def test_days_that_nobody_chose_move_on_with_play(window, side, clock):
    play(side.table)
    fields, protection = go_to(window, "Reports").fields, go_to(window, "Protection")
    fields["first_day"].setDate(fields["first_day"].date().addDays(-1))
    clock.set(datetime(2026, 3, 20, 12, tzinfo=UTC))
    play(side.table)
    for name in ("Reports", "Protection"):
        go_to(window, name)
    shown = [field.text() for field in (fields["day"], fields["first_day"], protection.last)]
    assert shown == ["2026-03-20", "2026-03-07", "2026-03-20"]


@pytest.mark.parametrize(("in_time", "said"), [(True, "Cancelled."), (False, "Recorded")])
def test_work_that_ends_despite_cancel_is_not_called_cancelled(qtbot, in_time, said):
    def job(progress):
        pressed.wait()
        if in_time:
            progress(1, 2)
        return "Recorded"

    pressed, work = threading.Event(), Work()
    qtbot.addWidget(work)
    work.start("Importing…", job, str)
    work.cancel.click()
    pressed.set()
    qtbot.waitUntil(lambda: not work.busy)
    assert work.status.text() == said


def test_a_saved_checkpoint_can_be_checked_against_even_if_the_desk_is_then_locked(
    qtbot, window, side, monkeypatch, tmp_path
):
    def act(place):
        integrity.checkpoints.actions()[place].trigger()
        qtbot.waitUntil(lambda: not integrity.work.busy)

    play(side.table)
    integrity, mara = fresh_overview(qtbot, window).integrity, side.station.user
    choose_file(monkeypatch, tmp_path / "checkpoint.txt")
    act(0)
    kept = parse_checkpoints((tmp_path / "checkpoint.txt").read_text(encoding="utf-8"))
    assert [point.journal for point in kept] == [journal.id for journal in side.records.journals]
    integrity.checkpoints.actions()[1].trigger()
    window.lock()
    qtbot.waitUntil(lambda: not integrity.work.busy)
    assert integrity.result.ok
    assert side.station.journal.last_entry(JournalChecked).actor == mara.id


def test_an_ambiguous_amount_is_never_recorded_on_a_guess(
    qtbot, window, side, monkeypatch, tmp_path
):
    side.table.station.close()
    sheets, sheet = go_to(window, "Reports").sheets, tmp_path / "paper.csv"
    sheet.write_text("round;box;ante;decision\nA;1;1,250;fold\n", encoding="utf-8")
    choose_file(monkeypatch, sheet)
    sheets.bring_in.click()
    dialog_of(window).confirm.click()
    qtbot.waitUntil(lambda: not sheets.work.busy)
    question = dialog_of(window)
    question.confirm.click()
    assert question.isVisible() and not sheets.work.busy
    [small] = [choice for choice in question.readings.values() if choice.text() != "1250"]
    small.click()
    question.confirm.click()
    qtbot.waitUntil(lambda: not sheets.work.busy)
    assert side.records.tables[0].round(1).state.box(1).ante == 125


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


def test_the_count_of_what_needs_attention_is_that_of_its_rows(qtbot, window, side):
    side.pay_wrongly(9000)
    deal(side.table)
    side.table.do(do.VoidRound(VoidCause.MISDEAL), Approval(login("Sven"), "Seen"))
    side.table.do(do.Pay())
    page = fresh_overview(qtbot, window)
    figure = page.figures["Needs attention"]
    assert figure.value.text() == str(len(page.attention.source.rows)) == "2"
    assert figure.remark.text() == "1 to deal with · 1 void to note"


def test_replay_has_room_for_the_dealers_whole_name(window, side):
    name = "Marco Bellini-Rossi"
    staff.add_person(side.table.station, name, Role.DEALER, "8264", login("Mara"))
    side.table.change_dealer(Credentials(name, "8264"))
    play(side.table)
    view = go_to(window, "Replay").replay.view
    assert name in cells(view.source, "By")
    assert view.columnWidth(1) >= view.fontMetrics().horizontalAdvance(name) + 16
