from dataclasses import replace

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.cards import parse_cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events import shifts as ev
from dealer_assist.journal.events.shifts import ChipCount, ChipMove
from dealer_assist.services import configure, counts
from dealer_assist.services.approval import Approval
from dealer_assist.services.shifts import CountedChips
from dealer_assist.statements.attention import Concern, needs_attention
from tests.closing_support import FIRST, SECOND, close, next_day
from tests.desk_support import collect, desk_beside
from tests.reports.reading import report
from tests.support import counted, live_table, login, play

SVEN = login("Sven")


@pytest.fixture
def side(live):
    with desk_beside(live) as side:
        yield side


def waiting(side):
    side.records.refresh()
    found = needs_attention(side.records, side.cases(), side.station.today(), side.station.clock())
    return [item for item in found if item.concern is Concern.CHIPS]


def shift_with_gap(table, gap, slip="7"):
    if table.shifts.current:
        table.shifts.close()
    table.shifts.open(CountedChips(slip, {100_00: 99, 25_00: 4}), SVEN)
    play(table)
    table.shifts.close(counted(10_000_00 - 110_00 - 300_00 + gap, slip), 300_00, SVEN)


def test_a_large_gap_waits_for_a_manager_and_stays_an_exception(side, folder):
    shift_with_gap(side.table, -4800_00)
    [item] = waiting(side)
    assert item.text == "Table 1, shift 2: The chips are 4,800 short of the logged play."
    side.become("Sven")
    with pytest.raises(Refusal, match="may not"):
        counts.review_chips(side.station, item.chips, "A fill was not entered")
    side.become("Mara")
    counts.review_chips(side.station, item.chips, "Miscounted")
    assert not waiting(side)
    pdf = report(folder, "exceptions")
    assert "Gaps in the chips 1" in pdf
    assert "4,800 short of the logged play. Reviewed by Mara" in pdf
    assert "Opening float 7 99×100 + 4×25 Dana Sven 10,000.00" in report(folder, "shift", number=2)
    counts.correct_count(side.table.station, ChipCount.DROP, 6000_00, Approval(SVEN, "Recount"))
    assert ["900 over" in item.text for item in waiting(side)] == [True]


def test_a_gap_is_unresolved_on_the_day_that_its_shift_opened(side, clock):
    side.table.shifts.close()
    side.table.shifts.open(counted(1000_00), SVEN)
    next_day(clock)
    side.table.shifts.close(counted(200_00), 0, SVEN)
    next_day(clock)
    assert [day.unresolved for day in close(side.station, FIRST, SECOND).ready] == [
        ["Chips: Table 1, shift 2: The chips are 800 short of the logged play."],
        [],
    ]


def test_a_closing_float_that_a_supervisor_adds_can_show_a_gap(side):
    table = side.table
    table.shifts.close()
    table.shifts.open(counted(1000_00), SVEN)
    play(table)
    table.shifts.close(drop=0)
    counts.correct_count(table.station, ChipCount.CLOSING_FLOAT, 200_00, Approval(SVEN, "Skipped"))
    assert ["690 short" in item.text for item in waiting(side)] == [True]


def test_reports_of_results_tell_a_large_gap_in_words(live, folder):
    shift_with_gap(live, 100_00, "1")
    assert "The chips are" not in report(folder, "day")
    shift_with_gap(live, -4800_00, "2")
    for kind in ("shift", "day", "period"):
        told = "Table 1, shift 3: The chips are 4,800 short of the logged play."
        assert told in report(folder, kind)
    for slip in "345":
        shift_with_gap(live, 100_01, slip)
    told = "In 4 shifts, the chips differ from the logged play by more than 100."
    assert told in report(folder, "day")


def test_the_amount_is_the_houses_own(side, folder):
    shift_with_gap(side.table, 100_00)
    assert not waiting(side) and "Gaps in the chips" not in report(folder, "exceptions")
    configure.save_settings(side.station, replace(side.station.house.settings, gap_above=99_99))
    assert len(waiting(side)) == 1


def test_a_counted_shift_that_is_closed_uncounted_is_an_exception(live, folder):
    live.shifts.close()
    live.shifts.open(counted(500_00), SVEN)
    play(live)
    live.shifts.close()
    assert "the closing float or the drop was not" in report(folder, "exceptions")


def test_the_desk_notices_a_slip_that_two_tables_used(side, folder, tmp_path, clock):
    other = live_table(tmp_path / "other", clock, "Table 2")
    for table, slip in ((side.table, "F-12"), (other, "f12")):
        play(table)
        table.shifts.move_chips(ChipMove.FILL, counted(500_00, slip), SVEN)
    collect(other, folder)
    other.station.close()
    [item] = waiting(side)
    assert "Table 2, shift 1: Fill of 500: slip f12 was already used at Table 1" in item.text
    assert "Slips used twice 1" in report(folder, "exceptions", table="Table 2")


def test_counts_as_release_1_recorded_them_are_accused_of_nothing(side, folder):
    table, fill = side.table, ev.ChipsMoved(2, ChipMove.FILL, 500_00)
    table.shifts.close()
    table.station.record(ev.ShiftOpened(2, "2026-03-14", 1000_00), fill, fill)
    play(table)
    table.station.record(ev.ShiftClosed(2))
    pdf = report(folder, "exceptions")
    assert not waiting(side) and "Gaps in the chips" not in pdf and "Slips" not in pdf
    assert "Slips" not in report(folder, "shift", number=2)


def test_a_changed_stake_is_listed_with_its_old_amount(live, folder):
    live.do(do.PlaceStakes((do.Stake(1, 10_00, 1_00), do.Stake(2, 15_00))))
    live.do(do.EnterCards(parse_cards("3s")))
    stakes = (do.Stake(1, 50_00, 1_00), do.Stake(3, 5_00))
    live.do(do.PlaceStakes(stakes), Approval(SVEN, "Misread"))
    pdf = report(folder, "exceptions")
    for told in ("Ante of box 1 was 10.", "Ante of box 2 was 15.", "Box 3 had no stakes before."):
        assert told in pdf
    assert "bonus of box 1" not in pdf
