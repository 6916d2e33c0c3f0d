import shutil
from contextlib import closing

import pytest

from dealer_assist.game.events import HandShown
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.house import ProgramStarted
from dealer_assist.journal.events.shifts import ChipsMoved
from dealer_assist.journal.reader import Journal
from dealer_assist.services import opening
from dealer_assist.services.table import Table
from tests.ui.table.dealers import HANDS, HIDDEN


@pytest.fixture
def other_program(live):
    live.station.journal.connection.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(live.station.journal.path, isolation_level=None)) as connection:
        yield connection


def test_a_locked_journal_stops_play_and_the_hand_is_recorded_once(dealer, other_program):
    dealer.deal()
    dealer.press("The rest bet")
    dealer.cards(HIDDEN)
    other_program.execute("BEGIN IMMEDIATE")
    dealer.cards(HANDS[0])
    assert "Another program has locked the journal" in dealer.text_on(dealer.console.cover)
    assert [button.label for button in dealer.window.showing.buttons] == ["Try again"]
    dealer.press("Try again")
    assert dealer.console.cover.isVisible() and dealer.state.box(1).cards is None
    other_program.execute("ROLLBACK")
    dealer.press("Try again", "Paid")
    assert dealer.state.paid(1) == 11000 and not dealer.console.cover.isVisible()
    assert [type(entry.event) for entry in dealer.table.log.entries].count(HandShown) == 1


def test_between_rounds_the_journal_file_alone_comes_to_hold_the_paid_round(
    qtbot, typist, tmp_path
):
    typist.window.idle_timer.setInterval(1)
    typist.to_payment()
    typist.press("Paid")
    qtbot.waitUntil(lambda: not typist.window.idle_timer.isActive())
    with Journal.read(
        shutil.copyfile(typist.table.station.journal.path, tmp_path / "a.db")
    ) as copy:
        assert copy.round(1).state.paid(1) == 11000


def test_a_full_database_stops_play_and_resumes_by_itself(qtbot, typist):
    window, console = typist.window, typist.console
    connection = typist.table.station.journal.connection
    window.retry_timer.setInterval(1)
    connection.execute("PRAGMA max_page_count = 1")
    typist.stake(1, "10")
    script = [*["Enter", "3", "s", "f", "Enter"] * 30]
    while not console.cover.isVisible():
        typist.key(script.pop(0))
    assert "The disk is full." in typist.text_on(console.cover)
    connection.execute("PRAGMA max_page_count = 100000")
    qtbot.waitUntil(lambda: not console.cover.isVisible())
    for key in script:
        typist.key(key)
    assert (typist.table.log.number, typist.state.closed) == (30, True)


def test_a_failed_write_outside_a_round_is_kept_too(typist, other_program):
    typist.press("Menu", "Dealer and shift", "Drop")
    typist.amount("500")
    other_program.execute("BEGIN IMMEDIATE")
    typist.press("Done")
    assert "PLAY STOPPED" in typist.text_on(typist.console.cover)
    other_program.execute("ROLLBACK")
    typist.press("Try again")
    assert [move.amount for move in typist.table.station.journal.events(ChipsMoved)] == [50000]


@pytest.mark.parametrize("where", ["do", "readiness"])
def test_an_unexpected_fault_is_shown_and_play_can_go_on(typist, monkeypatch, caplog, where):
    typist.stake(1, "10")
    with monkeypatch.context() as patch:
        patch.setattr(Table, where, lambda *_: 1 / 0)
        typist.press("Deal")
    assert "ZeroDivisionError" in typist.text_on(typist.console.cover)
    assert "ZeroDivisionError" in caplog.text
    typist.press("Continue", "Deal")
    assert typist.prompt == "Enter the dealer's up card"


def test_after_a_crash_the_same_round_reopens(typist, seat, folder, tmp_path, clock):
    typist.deal(2)
    typist.press("The rest bet")
    typist.cards(f"{HIDDEN} {HANDS[1]} 2h 5h")
    # The files as a power cut would leave them.
    shutil.copytree(folder, tmp_path / "cut", ignore=shutil.ignore_patterns("*.lock", "*-shm"))
    with opening.open_table_station(tmp_path / "cut", clock) as station:
        after = seat(Table(station))
        after.sign("Dana")
        assert station.journal.last(ProgramStarted).after_crash
        assert after.state == typist.state and "was unfinished" in after.remark
        after.cards(HANDS[0])
        after.press("Paid")
        assert [after.state.paid(1), after.state.paid(2)] == [11000, 3000]
        after.window.close()
