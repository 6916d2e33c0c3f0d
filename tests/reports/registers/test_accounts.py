"""The workbook is held to the printed shift, day and period reports."""

import re
import shutil
from datetime import datetime

import pytest

from dealer_assist.demo.week import make_demo
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services import disputes, opening
from dealer_assist.services.permissions import Permission
from tests.closing_support import close, next_day
from tests.desk_support import desk_beside
from tests.reports.reading import cents, report
from tests.reports.registers.workbooks import picked, workbook
from tests.support import FakeClock, play

SHEETS = ("By table", "By day", "By day and table", "By shift")
CHIPS = ("Opening float", "Fills", "Credits", "Closing float", "Drop", "Win")


@pytest.fixture(scope="module", params=[200, pytest.param(1400, marks=pytest.mark.slow)])
def week(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("week") / "data"
    make_demo(folder, request.param, seed=1, clock=FakeClock())
    return folder


def in_cents(row, *titles):
    return [round(100 * amount) for amount in picked(row, *titles)]


def assert_agrees(row, pdf):
    printed = [
        pdf.amounts(label, "Totals by wager")[0] for label in ("As paid", "After adjustments")
    ]
    assert in_cents(row, "Logged result", "After adjustments") == printed
    # The last line of the chips is the one shift's, or the total.
    section = pdf.section("Chips against logged play", "Win = ")
    *chips, hold, _logged, gap = re.findall(r"[+−]?[\d,]+\.(?:\d\d\b|\d%)", section)[-9:]
    assert in_cents(row, *CHIPS, "Gap") == [*map(cents, chips), cents(gap)]
    assert f"{row['Hold']:.1%}" == hold.replace("−", "-")


def test_the_demo_agrees_to_the_cent(week):
    sheets = workbook(week, "accounts")
    total = sheets.by_name("By table")["Total"]
    assert total["Adjustments"]
    assert_agrees(total, report(week, "period"))
    for row in sheets.rows("By day"):
        day = row["Gaming day"].date()
        assert_agrees(row, report(week, "day", first_day=day, every_round=False))
    for row in sheets.rows("By shift"):
        assert_agrees(row, report(week, "shift", number=row["Shift"]))
        assert type(row["Opened"]) is type(row["Closed"]) is datetime


def test_closing_the_days_changes_no_figure(week, folder):
    shutil.copytree(week, folder)
    before = workbook(folder, "accounts")
    with opening.open_desk_station(folder, FakeClock()) as desk:
        desk.sign_in_to_training(Permission.MANAGE)
        close(desk)
    after = workbook(folder, "accounts")
    assert "sealed totals" in after.about
    assert [after.rows(title) for title in SHEETS] == [before.rows(title) for title in SHEETS]


@pytest.mark.parametrize("shift_is_closed", [False, True])
def test_a_shift_with_no_counts_has_a_result_and_no_win(live, folder, clock, shift_is_closed):
    play(live)
    if shift_is_closed:
        live.shifts.close()
    next_day(clock)
    with desk_beside(live) as desk:
        disputes.rule(desk.station, desk.records, desk.dispute(), Ruling.GOODWILL, "Kind", 5_00)
        close(desk.station)
    sheets = workbook(folder, "accounts")
    titles = ("Logged result", "Adjustments", "Fills", "Win")
    assert [picked(row, *titles) for row in sheets.rows("By day")] == [
        [-110, 0, None, None],
        [0, -5, None, None],
    ]
    [shift] = sheets.rows("By shift")
    assert picked(shift, *titles) == [-110, 0 if shift_is_closed else -5, None, None]


def test_a_workbook_says_what_was_checked(live, folder):
    play(live)
    sheets = workbook(folder, "accounts")
    assert (sheets.book.sheetnames[0], sheets.warning) == ("By table", "")
    assert all(text in sheets.about for text in ("verified", "re-hashed", "Europe/Riga", "EUR"))


@pytest.mark.parametrize("kind", ["accounts", "dealers", "disputes"])
def test_a_workbook_opens_at_a_fault(live, folder, kind):
    play(live)
    with desk_beside(live) as desk:
        desk.dispute()
    live.station.journal.connection.execute("UPDATE boxes SET paid = 1")
    sheets = workbook(folder, kind)
    assert sheets.book.sheetnames[0] == "About this report"
    assert "NOT VERIFIED" in sheets.warning
    assert sheets.warning in sheets.about
