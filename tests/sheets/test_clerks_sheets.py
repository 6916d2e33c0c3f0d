"""Sheets as clerks type them: nothing is dropped unseen, and nothing is guessed."""

from datetime import date, datetime, time

import pytest
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import Calendar
from dealer_assist.sheets.moments import moments_of
from dealer_assist.sheets.options import Options, Unclear
from dealer_assist.sheets.results import json_lines
from tests.sheets.samples import FLUSH, FOLD, QUEENS, WIN, grid, read, save, save_workbook
from tests.support import SETTINGS, run

HEADER = "round,box,player,ante,bonus,decision,cards,dealer"
FIRST = f"1,1,Ozols,10,5,bet,{FLUSH},{QUEENS}"
TIMED = "round,date,time,box,ante,decision"


@pytest.fixture
def typed(tmp_path):
    def read_lines(*lines, **options):
        (tmp_path / "sheet.csv").write_text("\n".join(lines), encoding="utf-8")
        return read(tmp_path / "sheet.csv", **options)

    return read_lines


def _antes(sheet):
    """For each round, those of its boxes."""
    return [[item.box.ante // 100 for item in each.boxes] for each in sheet.rounds]


def _nets(sheet):
    return [line.rpartition('"net": ')[2].strip('"}') for line in json_lines(sheet)]


def _when(sheet, **options):
    """Each round's gaming day of the month, and when it began."""
    calendar = Calendar(SETTINGS)
    return [
        f"{day.day}" + (f" {calendar.local(ms):%d/%H:%M}" if ms else "")
        for day, ms in moments_of(sheet, calendar, date(2026, 4, 1), Options(**options))
    ]


def _styled(folder, change, *rows):
    book = load_workbook(path := save_workbook(folder, Hands=grid(*rows)))
    change(book["Hands"])
    book.save(path)
    return path


def _strike(cells):
    for cell in cells:
        cell.font = Font(strike=True)


@pytest.mark.parametrize(
    "row",
    [
        *("Итого:,,,10,5,,,", ",,,10,5,,,", "Total,1,,10,5,,,", "Summe,,,10,5,,,", "合計,,,10"),
        *("Signed: J. Doe (inspector)", ",,Checked by,,,Thaddeus,14.03.2026,", "a,,,,,,,,z"),
        *("1,2,,,,,,", "1,3,-,-,-,-,-,", "1,2,Bo,0,0,,,", ",7,,,,,,", "2,1,,,,,,"),
        *("1,2,,empty,,,,", "1,2,,x,x,x,x,", "1,2,,,,not played,,"),
        *("Razem,1,,10,5,,,", "Page,1,of,2", "1,2,,/,/,/,/,/", "1,2,,€0.00,€ -,,,", "1,2,,---,,,,"),
    ],
)
def test_a_row_that_is_no_hand_is_left_out_and_named(typed, row):
    sheet = typed(HEADER, FIRST, row)
    [warning] = sheet.findings.warnings
    assert (_nets(sheet), warning[:15]) == (["485.00"], "Row 3: Left out")


@pytest.mark.parametrize("row", ["1,,,10,,fold", "1,2,,,,fold", "1,2,,10,,fld", "1,2,,,5,,"])
def test_a_mistyped_hand_is_not_taken_for_a_remark(typed, row):
    with pytest.raises(Refusal, match="Row 3: "):
        typed(HEADER, FIRST, row)


def test_an_unplayed_box_may_carry_its_rounds_label_and_dealer(typed):
    sheet = typed(HEADER, f"7,1,,,,,,{QUEENS}", f",2,,10,,bet,{FLUSH},", ",3", ",4", "8,1")
    assert _nets(sheet) == ["110.00"]
    assert sheet.findings.warnings == ["Rows 2, 4–6: Left out: nobody played the box."]


def test_a_column_with_no_heading_is_named(tmp_path):
    header, row = grid(WIN)
    path = save_workbook(tmp_path, Hands=[header, [*row, "", 5]])
    assert read(path).findings.warnings == ["Column 8 has no heading, and is ignored."]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda page: setattr(page.row_dimensions[3], "hidden", True), "hidden"),
        (lambda page: _strike(page[3]), "struck out"),
    ],
)
def test_a_hidden_or_struck_row_is_named_and_its_label_still_carries(tmp_path, change, why):
    rows = FOLD, FOLD | {"round": 2, "ante": 20}, FOLD | {"round": "", "box": 2, "ante": 30}
    sheet = read(_styled(tmp_path, change, *rows))
    assert (_antes(sheet), sheet.findings.warnings) == ([[10], [30]], [f"Row 3: Left out: {why}."])
    with pytest.raises(Refusal, match="Row 4: Ante: '〃' is not an amount"):
        read(_styled(tmp_path, change, *rows[:2], rows[2] | {"ante": "〃"}))


def test_a_hidden_column_counts_and_is_pointed_out(tmp_path):
    def hide(page):
        page.column_dimensions["G"].hidden = True

    sheet = read(_styled(tmp_path, hide, WIN | {"bonus": 5}))
    assert (_nets(sheet), "hidden column" in sheet.findings.warnings[0]) == (["485.00"], True)


def test_a_cell_that_is_struck_out_in_whole_or_part_is_refused(tmp_path):
    def mend(page):
        page["C2"] = CellRichText(TextBlock(InlineFont(strike=True), "10"), "25")

    for change in (mend, lambda page: _strike([page["C2"]])):
        with pytest.raises(Refusal, match=r"Row 2: Ante: .* is struck out"):
            read(_styled(tmp_path, change, FOLD))


@pytest.mark.parametrize(
    "rows",
    [
        ['1,2,",100,5,fold,,', '1,3,",10,,fold,,'],
        ['1,2,"Bo,100,5,fold,,', '1,3,Al",10,,fold,,'],
        ['1,2,Bo,10,,fold,,"', '1,3,Al,10,,fold,,"'],
        ['1,2,Bo,10,,fold,,"'],
        ['1,2,",10,",fold,,'],
        ['"Note: see below', "1,3,Al,10,,fold,,"],
    ],
)
def test_a_quotation_mark_swallows_nothing(typed, rows):
    with pytest.raises(Refusal, match="Row 3: A quotation mark"):
        typed(HEADER, FIRST, *rows)


@pytest.mark.parametrize("mark", ["〃", '""""', "”", "-//-", '"-""-"', "''", "ditto"])
def test_a_ditto_mark_repeats_the_cell_above(typed, mark):
    [only] = typed(HEADER, FIRST, f"{mark},2,{mark},{mark},{mark},fold,,{mark}").rounds
    box = only.boxes[1].box
    assert (box.player, box.ante, box.bonus) == ("Ozols", 1000, 500)


@pytest.mark.parametrize(
    "labels",
    [("1", ""), ("1", "01"), ("1", "1."), ("1", "1.0"), ("№ 1", "1)"), ("A1", "а 1"), ("1", "#1")],
)
def test_a_label_carries_down_and_is_known_in_any_spelling(typed, labels):
    rows = (f"{label},{box},,{box}0,,fold" for box, label in enumerate((*labels, "1.1"), start=1))
    assert _antes(typed(HEADER, *rows)) == [[10, 20], [30]]


def test_a_label_needs_a_first_row_and_does_not_carry_past_a_total(typed):
    for above in ([], [FIRST, "Total,,,10"]):
        with pytest.raises(Refusal, match="Round is missing"):
            typed(HEADER, *above, ",2,,10,,fold")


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
    assert _antes(typed(f"{heading},round,box,ante,decision", *rows)) == [[10, 20], [30, 40]]


@pytest.mark.parametrize("second", ["14.03.2026", "15.03.2026", ""])
def test_a_round_may_run_over_midnight(typed, second):
    sheet = typed(TIMED, "1,14.03.2026,23:59,1,10,fold", f"1,{second},00:01,2,20,fold", ",,,3,30,f")
    assert (_antes(sheet), _when(sheet)) == ([[10, 20, 30]], ["14 14/23:59"])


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


@pytest.mark.parametrize(
    ("cards", "dealer", "net"),
    [
        ("Т♠ 10♥ 9♦ 5♣ 2♠", "4♠ 4♦ 8♣ 6♦ 3♠", "-30.00"),
        ("Т♥ К♥ Д♥ В♥ 10♥", "9♠ 9♦ 8♣ 6♦ 3♠", "2010.00"),
        ("т♠ т♥ 9♦ 5♣ 2♠", "д♠ д♦ 8♣ 6♦ 3♠", "30.00"),
        ("Тs Тh 9d 5с 2s", "Кs Кd Аc 6d 3s", "-30.00"),
        ("2❤️ 5❤️ 9❤️ J❤️ K❤️", "Q♠️ Q♦️ 8♣️ 6♦️ 3♠️", "110.00"),
    ],
)
def test_the_sheets_other_cards_decide_a_cyrillic_t(tmp_path, cards, dealer, net):
    assert _nets(read(save(tmp_path, WIN | {"cards": cards, "dealer": dealer}))) == [net]


@pytest.mark.parametrize("dealer", ["К♠ К♦ 8♣ 6♦ 3♠", "Q♠ Q♦ 8♣ 6♦ 3♠", "K♠ K♦ 10♣ A♦ 3♠"])
def test_a_cyrillic_t_that_nothing_decides_is_a_question(tmp_path, dealer):
    path = save(tmp_path, WIN | {"cards": "Т♠ Т♥ 9♦ 5♣ 2♠", "dealer": dealer})
    with pytest.raises(Unclear, match=r"Row 2: .*Т♠ Т♥.* --cards latin .* --cards russian"):
        read(path)
    nets = [_nets(read(path, cards=way)) for way in ("latin", "russian")]
    assert nets == [["-30.00"], ["30.00"]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (WIN | {"cards": "T♥ К♥ Д♥ В♥ 9♥"}, "the Latin T"),
        (WIN | {"cards": "2Н 5Н 9Н JН KН"}, "'Н' is Cyrillic"),
        (WIN | {"cards": "2h 5h 9h Jh Κh"}, "'Κ' is Greek"),
        (WIN | {"decision": "bеt"}, "'е' is Cyrillic"),
        ({"round": 1, "box": 1, "Аnte": 10, "decision": "fold"}, "'А' is Cyrillic"),
    ],
)
def test_a_letter_that_only_looks_right_is_named(tmp_path, row, cause):
    with pytest.raises(Refusal, match=cause):
        read(save(tmp_path, row))


@pytest.mark.parametrize(
    "lines",
    [
        [HEADER, f"1,1,,10,,bet,{FLUSH},", f"1,,,,,,,{QUEENS}"],
        [HEADER, f"1,1,,10,,bet,{FLUSH},", f"1,Dealer,,,,,{QUEENS},"],
        ["round,box,ante,decision,Card 1,Card 2,Dealer 1", "1,1,10,bet,2h,5h,Qs"],
        ["round,Box 1 ante,Box 2 ante,dealer", f"1,10,10,{QUEENS}"],
    ],
)
def test_another_layout_is_pointed_to_the_form(typed, lines):
    with pytest.raises(Refusal, match=r"one row for each box.*Reports page.*dealer-assist form"):
        typed(*lines)


def test_a_lost_hand_is_settled_explained_and_recorded_once(tmp_path, folder):
    path = save(tmp_path, WIN | {"cards": "Lost", "bonus": 5})
    [line] = json_lines(read(path))
    assert '"outcome": "lose", "hand": null' in line
    assert _nets(read(path)) == ["-35.00"]
    assert "not recorded" in run("settle", path).stdout
    for summary in ("Recorded 1 round", "1 round was already recorded"):
        done = run("import", path, "--training", "--data", folder)
        assert (summary in done.stdout, "Row 2" in done.stderr) == (True, False)
    run("export", "--data", folder, "-o", path)
    assert (_nets(read(path)), read(path).findings.warnings) == (["-35.00"], [])


def test_only_an_export_may_have_an_exports_columns_unnamed(tmp_path):
    sheet = read(save(tmp_path, FOLD | {"day": "2026-03-14", "table": "P1", "shift": "night"}))
    assert sheet.findings.warnings == ["The column 'shift' is ignored."]


@pytest.mark.parametrize("mark", ["-", "—", "=", "↓", "do.", "Idem"])
def test_a_dash_or_an_arrow_is_no_new_round(typed, mark):
    assert _antes(typed(HEADER, FIRST, f"{mark},2,,20,,fold")) == [[10, 20]]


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


@pytest.mark.parametrize("cards", ["Т♠ T♥ 10♦ 5♣ 2♠", "T♠ T♥ 10♦ К♣ 2♠"])
def test_a_latin_t_is_unclear_beside_russian_ranks_and_a_10(tmp_path, cards):
    with pytest.raises(Refusal, match="the Latin T"):
        read(save(tmp_path, WIN | {"cards": cards}))


def test_comments_on_cells_are_named(tmp_path):
    def remark(page):
        page["C2"].comment = Comment("Really 25", "Clerk")

    [warning] = read(_styled(tmp_path, remark, FOLD)).findings.warnings
    assert "comments" in warning


@pytest.mark.parametrize("amounts", ["12,50,,", "1,000,,", "€12,5,,", "10,2,50,", "10,,-10,50"])
@pytest.mark.parametrize("step", [1, -1])
def test_an_amount_split_by_a_comma_is_refused(typed, amounts, step):
    rows = [f"1,1,fold,{amounts}", "1,2,fold,10,,"][::step]
    with pytest.raises(Refusal, match=r"1 bad row.*\n.*more cells than the header"):
        typed("round,box,decision,ante,bonus,paid", *rows)


def test_a_spare_comma_on_every_row_is_pointed_out(typed):
    sheet = typed("round,box,decision,ante,bonus", "1,1,fold,10,5,", "1,2,fold,20,,")
    assert _nets(sheet) == ["-15.00", "-20.00"]
    assert [warning[:24] for warning in sheet.findings.warnings] == ["Row 2: It has more cells"]


def test_a_spare_comma_that_moved_nothing_is_harmless(typed):
    sheet = typed(HEADER, FIRST, "1,2,,20,10,fold,,,")
    assert (_nets(sheet)[1], sheet.findings.warnings) == ("-30.00", [])


@pytest.mark.parametrize("first", ["14.03.2026,21:00", "14.03.2026,"])
@pytest.mark.parametrize("later", [",21:02", "14.03.2026 21:20,"])
def test_a_new_time_needs_a_label(typed, first, later):
    with pytest.raises(Refusal, match="Row 4: It has a new time but no round"):
        typed(TIMED, f"1,{first},1,10,fold", ",,,2,15,fold", f",{later},3,20,fold")


@pytest.mark.parametrize("later", [",,21.00", ",14.03.2026,", "1,,21:02", "〃,,21:02", ",,〃"])
def test_the_same_time_or_a_label_keeps_a_row_in_its_round(typed, later):
    assert _antes(typed(TIMED, "1,14.03.2026,21:00,1,10,f", f"{later},2,15,f")) == [[10, 15]]


@pytest.mark.parametrize(("clock", "began"), [("23:59", "14 14/23:59"), ("00:06", "14 15/00:06")])
@pytest.mark.parametrize("label", ["2", ""])
def test_the_next_days_date_does_not_split_a_round_at_midnight(typed, clock, began, label):
    rows = [f"2,,{clock},1,10,f", f"{label},15.03.2026,,2,15,f", ",,,3,20,f"]
    sheet = typed(TIMED, "1,14.03.2026,23:50,1,5,f", *rows)
    assert (_antes(sheet), _when(sheet)[1]) == ([[5], [10, 15, 20]], began)


def test_advice_on_the_decimal_mark_needs_no_command_line(typed):
    warning = typed(HEADER, '1,1,,"1,000",,fold,,').findings.warnings[0]
    assert "write it like 12.50" in warning
    with pytest.raises(Refusal, match=r"'12\.50' does not fit the decimal mark .* which is ','"):
        typed(HEADER, "1,1,,12.50,,fold,,", decimal="comma")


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


def test_a_closed_box_is_unplayed_but_a_closed_hand_needs_its_ante(typed):
    sheet = typed(HEADER, FIRST, "1,2,,Closed,,,,", "1,3,,closed,closed,closed,,")
    assert sheet.findings.warnings == ["Rows 3–4: Left out: nobody played the box."]
    with pytest.raises(Refusal, match="Row 3: Ante is missing"):
        typed(HEADER, FIRST, "1,2,,,,closed,,")
