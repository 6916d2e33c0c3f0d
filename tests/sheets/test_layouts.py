"""Headers, headings, worksheets and merged cells: no amount is misread or lost in silence."""

import pytest
from openpyxl import load_workbook

from dealer_assist.sheets import limits
from dealer_assist.sheets.columns import EXPORTED, READ
from dealer_assist.sheets.layout.header import SheetHeader
from tests.sheets.samples import (
    FOLD,
    POWER_CUT,
    QUEENS,
    WIN,
    as_text,
    boxes,
    grid,
    read,
    refused,
    save,
    save_workbook,
    settled,
)
from tests.support import run

SECOND = WIN | {"round": 2}


@pytest.fixture(params=["csv", "xlsx"])
def stacked(request, tmp_path):
    """Each row under a header of its own."""

    def save_stacked(*rows):
        cells = [line for row in rows for line in grid(row)]
        if request.param == "xlsx":
            return save_workbook(tmp_path, Hands=cells)
        (tmp_path / "sheet.csv").write_text(as_text(cells), encoding="utf-8", newline="")
        return tmp_path / "sheet.csv"

    return save_stacked


def _nets(path):
    return [box["net"] for box in settled(path)]


def _warnings(path):
    return read(path).findings.warnings


def _merged(folder, cells, *ranges):
    path = save_workbook(folder, Hands=cells)
    book = load_workbook(path)
    for cell_range in ranges:
        book["Hands"].merge_cells(cell_range)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "order",
    [
        "round box bonus decision cards dealer ante",
        "round box ante decision dealer cards bonus",
        "bonus dealer cards decision ante box round",
        "a b c d e f g h round box ante decision cards dealer bonus",
    ],
)
def test_a_later_header_gives_the_rows_below_its_own_order(stacked, order):
    first = WIN | {"bonus": 2}
    second = {column: (first | {"round": 2}).get(column, "") for column in order.split()}
    path = stacked(first, second, first | {"round": 3})
    assert (_nets(path), _warnings(path)) == (["260.00"] * 3, [])


def test_a_later_header_may_add_a_column_and_is_pointed_out_if_it_drops_one(stacked):
    path = stacked(WIN, SECOND | {"exchange": 2}, WIN | {"round": 3})
    assert _nets(path) == ["110.00", "90.00", "110.00"]
    assert _warnings(path) == ["Row 5: This header has no 'exchange' column, unlike row 3."]


def test_a_round_may_run_on_under_a_later_header(stacked):
    path = stacked(WIN, dict(reversed((FOLD | {"box": 2}).items())))
    assert [len(sheet_round.boxes) for sheet_round in read(path).rounds] == [2]


def test_a_later_header_is_checked_like_the_first(stacked):
    lacking = {"round": 2, "box": 1, "stake": 10, "decision": "fold"}
    assert "Row 3: The header has no 'ante' column" in refused("settle", stacked(WIN, lacking))
    assert "Row 3: Two columns" in refused("settle", stacked(WIN, SECOND | {"Ante": 5}))
    assert "'bonsu' is ignored" in _warnings(stacked(WIN, SECOND | {"bonsu": 5}))[0]


def test_missing_cards_are_traced_to_the_header_above_them(stacked):
    bet = FOLD | {"round": 2, "decision": "bet", "dealer": QUEENS}
    assert "no 'cards' column" in refused("settle", stacked(WIN, bet, WIN | {"round": 3}))
    assert "column" not in refused("settle", stacked(bet | {"cards": ""}, FOLD))


def test_each_worksheet_has_its_own_order(tmp_path):
    path = save_workbook(tmp_path, A=grid(WIN), B=grid(dict(reversed(WIN.items()))))
    assert (_nets(path), _warnings(path)) == (["110.00"] * 2, [])


def test_every_column_is_known_by_its_own_name():
    assert list(map(SheetHeader(READ).positions.get, READ)) == list(range(len(READ)))


@pytest.mark.parametrize(
    "heading",
    [
        *("Exchanged cards", "No. of cards exchanged", "Exchange count", "Exch.", "Cards drawn"),
        *("# of cards bought", "Number exchanged", "Exchange (0-5)", "exchange_qty"),
    ],
)
def test_headings_of_the_exchange(tmp_path, heading):
    path = save(tmp_path, WIN | {heading: 2})
    assert (settled(path)[0]["fee"], _warnings(path)) == ("-20.00", [])


@pytest.mark.parametrize(
    "heading",
    [
        *("Bonus SEK", "Bonus wager", "Bonus, руб", "Bonus stake in EUR", "€ Bonus", "Bonus$"),
        *("bonus_amount_eur", "Side bet, kr.", "Bonus (optional)", "Bonus US$", "Bonus [zł]"),
    ],
)
def test_headings_of_the_bonus(tmp_path, heading):
    path = save(tmp_path, WIN | {heading: 2})
    assert (settled(path)[0]["bonus"], _warnings(path)) == ("150.00", [])


@pytest.mark.parametrize(
    ("heading", "net"),
    [("Bonus (pays 100:1)", "185.00"), ("Exchange (0-5; fee applies)", "100.00")],
)
def test_an_aside_that_describes_a_wager_does_not_hide_it(tmp_path, heading, net):
    assert _nets(save(tmp_path, WIN | {heading: 1})) == [net]


def test_a_currency_in_a_heading_counts_as_in_a_cell(tmp_path):
    assert read(save(tmp_path, WIN | {"Paid, €": 100})).other_currency is None
    foreign = read(save(tmp_path, WIN | {"Bonus SEK": 2})).other_currency
    assert foreign == "Row 1: The sheet has amounts in 'SEK', and the rules are in EUR."


@pytest.mark.parametrize(
    "heading",
    [
        *("Bonus win", "Bonus net", "Bonus (won)", "Bonus +/-", "Bonus paid, EUR", "Draw"),
        *("Exchange fee", "Exchange (€)", "Exchange (cost)", "Swaps", "Blind or open", "Paid out"),
        *("Tausch", "Payout", "Выплата", "Notes", "net", "outcome", "shift"),
    ],
)
def test_a_column_that_is_not_read_is_named_if_it_holds_something(tmp_path, heading):
    path = save(tmp_path, WIN | {heading: 2})
    [warning] = _warnings(path)
    assert warning.startswith(f"The column {heading!r} is ignored.")
    assert (_nets(path), boxes(path)[0].paid) == (["110.00"], None)
    assert _warnings(save(tmp_path, WIN | {heading: ""})) == []


def test_of_two_headings_for_one_amount_the_ignored_one_is_named(tmp_path):
    path = save(tmp_path, WIN | {"Exchanged cards": "2c 3c", "Exchange count": 2})
    assert _nets(path) == ["90.00"]
    assert _warnings(path) == ["The column 'Exchanged cards' is ignored."]


def test_an_exports_results_and_unrelated_columns_are_ignored_in_silence(tmp_path):
    results = EXPORTED[EXPORTED.index("outcome") :]
    others = dict.fromkeys((*results, "Buy-in", "Cash drawer", "Notes"), "")
    assert _warnings(save(tmp_path, WIN | others)) == []


@pytest.mark.parametrize(
    "columns",
    [
        {"Dealer": "Thaddeus", "Dealer hand": QUEENS},
        {"Dealer's hand": QUEENS, "Dealer": "KD"},
        {"Dealer": "Ilze", "Dealer cards": QUEENS},
        {"dealer": QUEENS, "dealer_hand": "pair"},
    ],
)
def test_the_dealers_cards_are_told_from_a_name_and_from_a_rank(tmp_path, stacked, columns):
    named = {title: "" if cell == QUEENS else cell for title, cell in columns.items()}
    win = FOLD | {"round": 2, "decision": "bet", "cards": WIN["cards"]} | columns
    assert _nets(save(tmp_path, FOLD | named, win)) == ["-10.00", "110.00"]
    assert _nets(stacked(FOLD | named, dict(reversed(win.items())))) == ["-10.00", "110.00"]


def test_a_slip_in_the_dealers_hand_is_not_blamed_on_the_name(tmp_path):
    path = save(tmp_path, FOLD | {"Dealer": "Ilze", "Dealer hand": "Qs Qd 8c 6d 1s"})
    assert "'1s' is not a card" in refused("settle", path)


def test_every_worksheet_that_is_left_out_is_named(tmp_path, folder):
    path = save_workbook(
        tmp_path,
        Hands=grid(WIN),
        More=grid(SECOND)[1:],
        Low=[*[[]] * limits.HEADER_WITHIN_ROWS, *grid(SECOND)],
        Stakes=[["round", "box", "ante"]],
        Old=grid(SECOND),
        Blank=[[" "]],
        Spare=[],
    )
    book = load_workbook(path)
    book["Old"].sheet_state = book["Spare"].sheet_state = "hidden"
    book.save(path)
    expected = [
        "Worksheet 'Old' is left out: it is hidden.",
        "Worksheet 'More' is left out: it has no header.",
        "Worksheet 'Low' is left out: it has no header.",
        "Worksheet 'Stakes' is left out: it has no decision column.",
    ]
    assert _warnings(path) == expected
    for command in (["settle"], ["import", "--training", "--data", folder]):
        said = run(*command, path).stderr
        assert all(note in said for note in expected)


def test_an_export_over_several_worksheets_reads_back_in_silence(tmp_path, folder, monkeypatch):
    run("import", POWER_CUT, "--training", "--data", folder)
    monkeypatch.setattr(limits, "WORKSHEET_ROWS", 8)
    run("export", "--data", folder, "-o", path := tmp_path / "export.xlsx")
    assert len(load_workbook(path).worksheets) > 1
    assert (len(boxes(path)), _warnings(path)) == (16, [])


def test_whatever_is_above_the_header_is_pointed_out(tmp_path):
    path = save_workbook(tmp_path, Hands=[["Table", 3], grid(SECOND)[1], *grid(WIN)])
    assert _warnings(path) == ["Rows 1–2: Left out: above the header."]


def test_what_boxes_share_may_be_merged_down_their_rows(tmp_path):
    first = WIN | {"round": 7, "player": "Ilze", "time": "2026-03-01 20:00"}
    below = {"box": 2, "ante": 20, "decision": "fold"}
    cells = grid(first, below, FOLD | {"round": 8}, {"box": 2, "ante": 30})
    path = _merged(tmp_path, cells, "A2:A3", "F2:F3", "G2:G3", "H2:H3", "A4:A9", "D4:D5")
    assert [(box["round"], box["net"]) for box in settled(path)] == [
        ("7", "110.00"),
        ("7", "-20.00"),
        ("8", "-10.00"),
        ("8", "-30.00"),
    ]
    assert [item.box.player for item in boxes(path)] == ["Ilze", "Ilze", "", ""]


def test_a_merged_cell_reaches_no_further_than_its_rows(tmp_path):
    cells = grid(FOLD, *(FOLD | {"decision": "", "box": box} for box in (2, 3)))
    message = refused("settle", _merged(tmp_path, cells, "D2:D3"))
    assert "1 bad row" in message
    assert "Row 4: Decision is missing" in message


def test_rows_merged_for_height_are_one_row(tmp_path):
    header, row = grid(FOLD)
    ranges = [f"{letter}{top}:{letter}{top + 1}" for letter in "ABCD" for top in (1, 3)]
    assert _nets(_merged(tmp_path, [header, [], row, []], *ranges)) == ["-10.00"]


@pytest.mark.parametrize("column", ["bonus", "exchange", "paid"])
def test_an_amount_merged_over_two_boxes_is_refused(tmp_path, column):
    path = _merged(tmp_path, grid(FOLD | {column: 2}, FOLD | {"box": 2}), "E2:E3")
    assert f"Row 3: {column.capitalize()} is merged with row 2" in refused("settle", path)
