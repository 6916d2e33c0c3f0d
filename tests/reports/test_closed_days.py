"""Reports on closed days give the figures that the rounds give, and claim only what was checked."""

import shutil
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from dealer_assist.game import commands as do
from dealer_assist.integrity import verify as integrity
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes, opening
from dealer_assist.services.permissions import Permission
from dealer_assist.statements import to_date
from dealer_assist.statements.checked import check_scope
from dealer_assist.statements.results import period_scope, results_statement
from dealer_assist.statements.scope import ReportScope
from tests.closing_support import FIRST, SECOND, THIRD, close, next_day, states
from tests.desk_support import desk_beside
from tests.integrity.tampering import edit
from tests.reports.reading import report
from tests.support import APPROVED, counted, deal, play, run, second


@pytest.fixture(autouse=True)
def large(monkeypatch):
    monkeypatch.setattr(integrity, "WHOLE_CHECK_ENTRIES", 0)


@pytest.fixture
def side(table, clock):
    """Two finished days, on which the player won 110.00 and then 220.00."""
    for rounds in (1, 2):
        for _ in range(rounds):
            play(table)
        next_day(clock)
    with desk_beside(table) as side:
        yield side


def figures(folder, first=None, last=None):
    with Records(folder) as records:
        scope = ReportScope(records, 2_000_000_000_000)
        subject = period_scope(scope, None, first, last, False)
        told = results_statement(check_scope(scope), subject)
    assert told.heading.verdict.sound
    shifts = [replace(shift, entries=[], next_opened_seq=None) for shift in told.shifts]
    heading, end = replace(told.heading, verdict=None), told.running[-1]
    unsaid = {"running_labels": [], "remarks": (), "has_sealed_totals": False}
    return replace(told, heading=heading, running=[told.running[0], end], shifts=shifts, **unsaid)


@pytest.mark.slow
def test_a_period_has_the_same_figures_whichever_days_are_closed(folder):
    assert run("demo", "--rounds", 300, "--data", folder).exit_code == 0
    before = figures(folder)
    days = [date.fromisoformat(day) for day in before.by_day]
    assert before.shifts and before.adjustments.postings and len(days) == 3
    with opening.open_desk_station(folder) as desk:
        desk.sign_in_to_training(Permission.CLOSE)
        close(desk, days[1])
        assert figures(folder) == before
        close(desk)
    assert figures(folder) == before
    assert "closed days were worked out again" in run("verify", "--data", folder).output


def test_the_pace_large_wins_and_shifts_run_across_the_start_of_a_day(table, clock, folder):
    table.shifts.close()
    clock.set(datetime(2026, 3, 15, 3, 58, tzinfo=UTC))
    table.shifts.open(counted(500_000), second(table))
    for _ in range(4):
        play(table)
        clock.now_ms += 60_000
    deal(table, hands=("Th Jh Qh Kh Ah",), ante=10_000, players=("Ann",))
    table.do(do.ApproveWins(), APPROVED)
    table.do(do.Pay())
    table.do(do.PlaceStakes((do.Stake(1, 1000),)))
    next_day(clock)
    before = figures(folder)
    assert list(before.by_day) == [str(FIRST), str(SECOND)] and before.unfinished
    assert [win.player for win in before.large_wins] == ["Ann"]
    with desk_beside(table) as side:
        close(side.station, FIRST)
        assert figures(folder) == before
        close(side.station)
    assert states(folder) == {14: "closed", 15: "closed"}
    assert figures(folder) == before


def test_a_report_says_that_it_uses_sealed_totals_and_claims_no_more(side, folder):
    close(side.station, FIRST)
    assert "1 of these days is closed, and its sealed totals" in (pdf := report(folder, "period"))
    assert "1 closed day are verified, but not its rounds. The other days' rounds are" in pdf
    close(side.station)
    assert "All of these days are closed" in (pdf := report(folder, "period"))
    assert "The sealed totals of 2 closed days are verified, but not their rounds." in pdf
    assert "The other days" not in pdf
    assert "0 rounds replayed" in pdf and "settlements check" not in pdf
    assert pdf.amounts("As paid", "Totals by wager") == [-33000]


def test_a_days_rounds_are_checked_when_they_are_listed(side, folder):
    close(side.station)
    listed, short = report(folder, "day"), report(folder, "day", every_round=False)
    assert "Every round" in listed and "Rounds 2 to 3 verified" in listed
    assert "Every round" not in short and "Rounds 2 to 3" not in short
    for pdf in (listed, short):
        assert "by Training manager, and these are its sealed totals" in pdf
        assert pdf.amounts("As paid", "Totals by wager") == [-22000]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE boxes SET paid = 5, computed = 5",
        "DELETE FROM rounds WHERE round = 2",
        "UPDATE rounds SET status = 'open', paid_ms = NULL WHERE round = 2",
    ],
)
def test_edited_search_tables_never_reach_the_totals(side, folder, change):
    close(side.station)
    edit(folder, change)
    assert report(folder, "period").amounts("As paid", "Totals by wager") == [-33000]
    assert run("verify", "--data", folder).exit_code == 1


def test_edited_totals_are_not_used(side, folder):
    close(side.station)
    change = (
        "UPDATE entries SET payload = replace(payload, '-11000', '-1') WHERE type = 'day_closed'"
    )
    edit(folder, change, file="desk.db")
    pdf = report(folder, "period")
    assert "NOT VERIFIED" in pdf and pdf.amounts("As paid", "Totals by wager") == [-33000]


def test_a_reopened_day_is_added_up_from_its_rounds_and_says_so(side, folder):
    close(side.station)
    side.table.do(do.VoidBox(1), APPROVED, 1)
    pdf = report(folder, "period")
    assert "2026-03-14 is reopened: a round or a shift at Training table" in pdf
    assert pdf.amounts("Computed", "Totals by wager")[1] == -22000


@pytest.mark.parametrize("closed", [False, True])
def test_the_month_and_year_to_date(table, clock, folder, closed):
    table.shifts.close()
    for day in (date(2026, 3, 31), date(2026, 4, 1), date(2026, 4, 2), date(2026, 4, 3)):
        clock.set(datetime(day.year, day.month, day.day, 18, tzinfo=UTC))
        table.shifts.open(counted(100_000, str(day)), second(table))
        play(table)
        table.shifts.close(counted(50_000 + 100 * day.day), 50_000, second(table))
    with desk_beside(table) as side:
        if closed:
            close(side.station)
    pdf = report(folder, "day", first_day=date(2026, 4, 2))
    assert "This day 1 30.00 −110.00 −110.00 500.00 +2.00 0.4%" in pdf
    assert "Month to date 2 60.00 −220.00 −220.00 1,000.00 +3.00 0.3%" in pdf
    assert "Year to date 3 90.00 −330.00 −330.00 1,500.00 +34.00 2.3%" in pdf


def test_the_first_day_of_a_year_begins_afresh(table, clock, folder):
    for day in (date(2025, 12, 31), date(2026, 1, 1)):
        clock.set(datetime(day.year, day.month, day.day, 18, tzinfo=UTC))
        play(table)
    assert "Year to date 1 30.00 −110.00" in report(folder, "day")


def test_to_date_counts_adjustments_on_their_own_day(side, folder, clock):
    number = side.dispute(1)
    disputes.rule(side.station, side.records, number, Ruling.GOODWILL, "A regular", 500)
    next_day(clock)
    close(side.station)
    assert "Month to date 3 90.00 −330.00 −330.00" in report(folder, "day", first_day=SECOND)
    assert "Month to date 3 90.00 −330.00 −335.00" in report(folder, "day", first_day=THIRD)


def test_to_date_is_whole_and_checked_or_else_left_out(side, folder, monkeypatch, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    edit(copy, "UPDATE boxes SET paid = 5 WHERE round = 1")
    assert "Month to date" not in (pdf := report(copy, "day")) and "NOT VERIFIED" in pdf
    monkeypatch.setattr(to_date, "MOST_OPEN_ROUNDS", 0)
    assert "Month to date" not in (pdf := report(folder, "day")) and "play is not closed" in pdf
    close(side.station, FIRST)
    assert "Year to date 3 90.00 −330.00" in report(folder, "day")
