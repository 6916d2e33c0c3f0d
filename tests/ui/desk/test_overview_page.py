from datetime import UTC, datetime

from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.integrity.checkpoint import parse_checkpoints
from dealer_assist.journal.events.floor import JournalChecked
from dealer_assist.services.approval import Approval
from dealer_assist.statements.attention import Concern
from tests.support import deal, login, play
from tests.ui.desk.driving import choose_file, dialog_of, fresh_overview


def test_the_overview_leads_to_each_matter_until_it_is_dealt_with(qtbot, window, side):
    side.pay_wrongly(12000)
    play(side.table)
    side.table.do(do.FlagDispute())
    deal(side.table)
    side.table.do(do.VoidRound(VoidCause.MISDEAL), Approval(login("Sven"), "Seen"))
    side.table.do(do.Pay())
    side.dispute(3, amount=60_000)
    page = fresh_overview(qtbot, window)
    figures = [page.rounds.value.text(), page.result.value.text()]
    assert (page.title.text(), figures) == ("Today", ["3", "−230.00"])
    items = {item.concern: item for item in page.attention.source.rows}
    labels = [concern.label for concern in items]
    assert labels == ["Flagged", "Open dispute", "Regulator", "Wrong payment", "Void"]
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
    assert [item.concern for item in page.attention.source.rows] == [Concern.DISPUTE, Concern.VOID]
    assert page.result.remark.text().endswith("adjustments +10.00")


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


def test_the_count_of_what_needs_attention_is_that_of_its_rows(qtbot, window, side):
    side.pay_wrongly(9000)
    deal(side.table)
    side.table.do(do.VoidRound(VoidCause.MISDEAL), Approval(login("Sven"), "Seen"))
    side.table.do(do.Pay())
    page = fresh_overview(qtbot, window)
    figure = page.waiting
    assert figure.value.text() == str(len(page.attention.source.rows)) == "2"
    assert figure.remark.text() == "1 to deal with · 1 void to note"
