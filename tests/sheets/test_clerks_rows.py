"""Rows, columns and cells as clerks type them: nothing is dropped unseen."""

import pytest
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from dealer_assist.game.refusal import Refusal
from tests.sheets.samples import (
    FIRST,
    FLUSH,
    FOLD,
    HEADER,
    QUEENS,
    WIN,
    antes,
    grid,
    nets,
    read,
    save,
    save_workbook,
)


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
    assert (nets(sheet), warning[:15]) == (["485.00"], "Row 3: Left out")


@pytest.mark.parametrize("row", ["1,,,10,,fold", "1,2,,,,fold", "1,2,,10,,fld", "1,2,,,5,,"])
def test_a_mistyped_hand_is_not_taken_for_a_remark(typed, row):
    with pytest.raises(Refusal, match="Row 3: "):
        typed(HEADER, FIRST, row)


def test_an_unplayed_box_may_carry_its_rounds_label_and_dealer(typed):
    sheet = typed(HEADER, f"7,1,,,,,,{QUEENS}", f",2,,10,,bet,{FLUSH},", ",3", ",4", "8,1")
    assert nets(sheet) == ["110.00"]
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
    assert (antes(sheet), sheet.findings.warnings) == ([[10], [30]], [f"Row 3: Left out: {why}."])
    with pytest.raises(Refusal, match="Row 4: Ante: '〃' is not an amount"):
        read(_styled(tmp_path, change, *rows[:2], rows[2] | {"ante": "〃"}))


def test_a_hidden_column_counts_and_is_pointed_out(tmp_path):
    def hide(page):
        page.column_dimensions["G"].hidden = True

    sheet = read(_styled(tmp_path, hide, WIN | {"bonus": 5}))
    assert (nets(sheet), "hidden column" in sheet.findings.warnings[0]) == (["485.00"], True)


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
    assert antes(typed(HEADER, *rows)) == [[10, 20], [30]]


def test_a_label_needs_a_first_row_and_does_not_carry_past_a_total(typed):
    for above in ([], [FIRST, "Total,,,10"]):
        with pytest.raises(Refusal, match="Round is missing"):
            typed(HEADER, *above, ",2,,10,,fold")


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


def test_only_an_export_may_have_an_exports_columns_unnamed(tmp_path):
    sheet = read(save(tmp_path, FOLD | {"day": "2026-03-14", "table": "P1", "shift": "night"}))
    assert sheet.findings.warnings == ["The column 'shift' is ignored."]


@pytest.mark.parametrize("mark", ["-", "—", "=", "↓", "do.", "Idem"])
def test_a_dash_or_an_arrow_is_no_new_round(typed, mark):
    assert antes(typed(HEADER, FIRST, f"{mark},2,,20,,fold")) == [[10, 20]]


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
    assert nets(sheet) == ["-15.00", "-20.00"]
    assert [warning[:24] for warning in sheet.findings.warnings] == ["Row 2: It has more cells"]


def test_a_spare_comma_that_moved_nothing_is_harmless(typed):
    sheet = typed(HEADER, FIRST, "1,2,,20,10,fold,,,")
    assert (nets(sheet)[1], sheet.findings.warnings) == ("-30.00", [])


def test_advice_on_the_decimal_mark_needs_no_command_line(typed):
    warning = typed(HEADER, '1,1,,"1,000",,fold,,').findings.warnings[0]
    assert "write it like 12.50" in warning
    with pytest.raises(Refusal, match=r"'12\.50' does not fit the decimal mark .* which is ','"):
        typed(HEADER, "1,1,,12.50,,fold,,", decimal="comma")


def test_a_closed_box_is_unplayed_but_a_closed_hand_needs_its_ante(typed):
    sheet = typed(HEADER, FIRST, "1,2,,Closed,,,,", "1,3,,closed,closed,closed,,")
    assert sheet.findings.warnings == ["Rows 3–4: Left out: nobody played the box."]
    with pytest.raises(Refusal, match="Row 3: Ante is missing"):
        typed(HEADER, FIRST, "1,2,,,,closed,,")
