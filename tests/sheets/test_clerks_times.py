"""Dates and times as clerks type them: each round falls on its own gaming day."""

from datetime import date, datetime, time

import pytest

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import Calendar
from dealer_assist.sheets.moments import moments_of
from dealer_assist.sheets.options import Options
from tests.sheets.samples import (
    FOLD,
    antes,
    grid,
    read,
    save_workbook,
)
from tests.support import SETTINGS

TIMED = "round,date,time,box,ante,decision"


def _when(sheet, **options):
    """Each round's gaming day of the month, and when it began."""
    calendar = Calendar(SETTINGS)
    return [
        f"{day.day}" + (f" {calendar.local(ms):%d/%H:%M}" if ms else "")
        for day, ms in moments_of(sheet, calendar, date(2026, 4, 1), Options(**options))
    ]


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("date", "14.03.2026", "15.03.2026"),
        ("Gaming day", "14.03.2026", "15.03.2026"),
        ("time", "2026-03-14 21:00", "2026-03-15 21:00"),
        ("time", "2026-03-15 01:00", "2026-03-15 21:00"),
        ("Table No.", "P1", "P2"),
    ],
)
def test_a_label_may_start_again_on_another_day_or_table(typed, heading, first, second):
    rows = f"{first},1,1,10,fold", ",,2,20,fold", f"{second},1,3,30,fold", ",1,1,40,fold"
    assert antes(typed(f"{heading},round,box,ante,decision", *rows)) == [[10, 20], [30, 40]]


@pytest.mark.parametrize("second", ["14.03.2026", "15.03.2026", ""])
def test_a_round_may_run_over_midnight(typed, second):
    sheet = typed(TIMED, "1,14.03.2026,23:59,1,10,fold", f"1,{second},00:01,2,20,fold", ",,,3,30,f")
    assert (antes(sheet), _when(sheet)) == ([[10, 20, 30]], ["14 14/23:59"])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["14.03.2026,23:50", "14.03.2026,00:06", ",00:10"], "14/23:50 15/00:06 15/00:10"),
        (["14.03.2026,11:00", ",19:00", ",05:00"], "14/11:00 14/19:00 15/05:00"),
        (["14.03.2026,23:50", "15.03.2026,00:06", ",00:10"], "14/23:50 15/00:06 15/00:10"),
        ([",14.03.2026 23:50", ",23:58", ",00:06"], "14/23:50 14/23:58 15/00:06"),
        ([",14.03.2026 23:50", ",14.03.2026 00:06"], "14/23:50 15/00:06"),
        (["14.03.2026,23:50", ",23:40"], "14/23:50 14/23:40"),
    ],
)
def test_times_that_pass_midnight_stay_on_their_gaming_day(typed, cells, expected):
    sheet = typed(TIMED, *(f"{n},{when},1,10,fold" for n, when in enumerate(cells)))
    assert _when(sheet) == [f"14 {began}" for began in expected.split()]


def test_one_nights_label_before_midnight_is_not_the_next_nights_after_it(typed):
    times = "1,14.03.2026,21:00", "2,,23:58", "1,15.03.2026,21:00", "2,,00:30"
    sheet = typed(TIMED, *(f"{when},1,10,fold" for when in times))
    assert _when(sheet) == ["14 14/21:00", "14 14/23:58", "15 15/21:00", "15 16/00:30"]


def test_a_sheet_with_its_latest_round_first_keeps_its_dates(typed):
    sheet = typed(TIMED, "2,14.03.2026,21:00,1,10,fold", "1,14.03.2026,02:00,1,10,fold")
    assert _when(sheet) == ["14 14/21:00", "13 14/02:00"]
    assert sheet.findings.warnings[0].startswith("Row 3: Read as the night before its date.")


def test_a_round_with_no_time_is_on_the_sheets_own_day(typed):
    rows = "1,,,1,10,fold", "2,,15.03.2026 00:30,1,10,fold", "3,,,1,10,fold"
    assert _when(typed(TIMED, *rows)) == ["14", "14 15/00:30", "14"]
    assert _when(typed(TIMED, *rows), day=date(2026, 3, 2)) == ["2", "14 15/00:30", "2"]
    assert _when(typed(TIMED, "1,15.03.2026,00:30,1,10,f", "2,,,1,10,f")) == ["14 15/00:30", "14"]


def test_a_gaming_day_may_have_a_column_or_a_row_of_its_own(typed):
    header = "round,time,box,ante,decision"
    assert _when(typed(f"{header},Gaming day", "1,00:30,1,10,fold,14.03.2026")) == ["14 15/00:30"]
    sheet = typed(header, "14.03.2026", "1,,1,10,fold", "15.03.2026", "1,,1,10,fold")
    assert (_when(sheet), sheet.findings.warnings) == (["14", "15"], [])
    assert "not a date" in typed(f"{header},Day", "1,,1,10,fold,Saturday").findings.warnings[0]


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (time(21), date(2026, 5, 21), "a date among times"),
        (datetime.fromisoformat("2026-03-14 21:00"), date(2026, 5, 21), "a date among times"),
        (time(21), 21.3, "a number, not a time"),
    ],
)
def test_a_time_that_the_spreadsheet_changed_is_refused(tmp_path, first, second, cause):
    rows = FOLD | {"time": first}, FOLD | {"round": 2, "time": second}
    with pytest.raises(Refusal, match=f"Row 3: Time: .* is {cause}"):
        read(save_workbook(tmp_path, Hands=grid(*rows)))


def test_a_time_that_became_another_days_midnight_is_refused_beside_a_date(typed):
    with pytest.raises(Refusal, match=r"Row 2: Time: .* is a date among times"):
        typed(TIMED, "1,14.03.2026,2026-05-21 00:00,1,10,fold")
    assert _when(typed(TIMED, "1,14.03.2026,2026-03-15 00:00,1,10,fold")) == ["14 15/00:00"]


def test_a_signatures_date_does_not_carry_down(typed):
    sheet = typed(TIMED, "1,14.03.2026,21:00,1,10,fold", "Checked,16.03.2026", "2,,21:10,1,10,fold")
    assert _when(sheet) == ["14 14/21:00", "14 14/21:10"]


def test_a_spanish_afternoon(typed):
    assert _when(typed(TIMED, "1,,14/03/2026 9:05:00 p. m.,1,10,fold")) == ["14 14/21:05"]


@pytest.mark.parametrize("row", ["Date: 15.03.2026", "Дата:,15.03.2026", ",Gaming day 15 Mar 2026"])
def test_a_row_that_names_a_date_dates_the_rows_below(typed, row):
    sheet = typed(TIMED, "1,14.03.2026,,1,10,fold", row, "1,,9.30 pm,1,10,fold")
    assert (_when(sheet), sheet.findings.warnings) == (["14", "15 15/21:30"], [])


@pytest.mark.parametrize("row", ["Night shift 15.03.2026", ",15.03.2026,,,,Signed"])
def test_a_date_in_a_remark_is_said_to_be_unused(typed, row):
    sheet = typed(TIMED, "1,14.03.2026,,1,10,fold", row, "2,,,1,10,fold")
    assert _when(sheet) == ["14", "14"]
    assert sheet.findings.warnings == ["Row 3: Left out as a remark. Its date is not used."]


def test_a_time_under_date_does_not_carry_down(typed):
    sheet = typed("round,date,box,ante,decision", "1,14.03.2026 23:50,1,10,f", "2,,1,10,f")
    assert _when(sheet) == ["14 14/23:50", "14"]


@pytest.mark.parametrize(
    ("cells", "expected", "warnings"),
    [
        ("14.03.2026,00:06", "14 15/00:06", ["Row 2: Read as the night that"]),
        (",14.03.2026 00:06", "14 15/00:06", ["Row 2: Read as the night that"]),
        ("15.03.2026,00:06", "14 15/00:06", []),
        ("15.03.2026,21:00", "15 15/21:00", ["Row 2: Its gaming day is not "]),
    ],
)
def test_a_gaming_day_is_never_overruled_unseen(typed, cells, expected, warnings):
    sheet = typed(f"{TIMED},Gaming day", f"1,{cells},1,10,fold,14.03.2026")
    assert _when(sheet) == [expected]
    assert [warning[:29] for warning in sheet.findings.warnings] == warnings


def test_a_night_runs_on_into_the_next_worksheet(tmp_path):
    evening = FOLD | {"date": "14.03.2026", "time": "23:50"}
    night = evening | {"round": 2, "time": "00:10"}
    sheet = read(save_workbook(tmp_path, One=grid(evening), Two=grid(night)))
    assert _when(sheet) == ["14 14/23:50", "14 15/00:10"]


def test_a_step_back_into_the_night_before_is_pointed_out(typed):
    sheet = typed(TIMED.replace("date,", ""), "9,14.03.2026 23:50,1,5,f", "1,14.03.2026 0:10,1,5,f")
    assert _when(sheet) == ["14 14/23:50", "13 14/00:10"]
    assert sheet.findings.warnings[0].startswith("Row 3: Read as the night before its date.")


@pytest.mark.parametrize("first", ["14.03.2026,21:00", "14.03.2026,"])
@pytest.mark.parametrize("later", [",21:02", "14.03.2026 21:20,"])
def test_a_new_time_needs_a_label(typed, first, later):
    with pytest.raises(Refusal, match="Row 4: It has a new time but no round"):
        typed(TIMED, f"1,{first},1,10,fold", ",,,2,15,fold", f",{later},3,20,fold")


@pytest.mark.parametrize("later", [",,21.00", ",14.03.2026,", "1,,21:02", "〃,,21:02", ",,〃"])
def test_the_same_time_or_a_label_keeps_a_row_in_its_round(typed, later):
    assert antes(typed(TIMED, "1,14.03.2026,21:00,1,10,f", f"{later},2,15,f")) == [[10, 15]]


@pytest.mark.parametrize(("clock", "began"), [("23:59", "14 14/23:59"), ("00:06", "14 15/00:06")])
@pytest.mark.parametrize("label", ["2", ""])
def test_the_next_days_date_does_not_split_a_round_at_midnight(typed, clock, began, label):
    rows = [f"2,,{clock},1,10,f", f"{label},15.03.2026,,2,15,f", ",,,3,20,f"]
    sheet = typed(TIMED, "1,14.03.2026,23:50,1,5,f", *rows)
    assert (antes(sheet), _when(sheet)[1]) == ([[5], [10, 15, 20]], began)


@pytest.mark.parametrize(
    ("cells", "began"),
    [
        ("14.03.2026,24:06", "14 15/00:06"),
        (",2026-03-14T24:00", "14 15/00:00"),
        ("14.03.2026 24:06,", "14 15/00:06"),
        ("14.03.2026,21:20 Uhr", "14 14/21:20"),
        (",14.03.2026 21.20h", "14 14/21:20"),
    ],
)
@pytest.mark.parametrize("above", [[], ["1,14.03.2026,21:00,1,5,f"]])
def test_hour_24_and_a_word_after_the_time_are_read(typed, cells, began, above):
    sheet = typed(TIMED, *above, f"2,{cells},1,10,fold")
    assert (_when(sheet)[-1], sheet.findings.warnings) == (began, [])
