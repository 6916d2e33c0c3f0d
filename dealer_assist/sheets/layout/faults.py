"""Rows whose cells cannot be taken as they stand. Each function gives the cause, or None."""

import re

from dealer_assist.sheets.columns import STAKES, Cells
from dealer_assist.sheets.files.cells import CoveredCell, StruckCell, is_filled, stripped
from dealer_assist.sheets.findings import Place, quoted
from dealer_assist.sheets.values.cards import is_like_a_hand
from dealer_assist.sheets.values.words import is_decision, is_nothing
from dealer_assist.text import _

# A stake or a count merged over two boxes could be each one's, or their sum.
_NEVER_SHARED = ("box", *STAKES, "exchange", "discards", "reshuffled", "cards", "paid")


def text_fault(row: list[str], width: int, separator: str, *, is_hand: bool) -> str | None:
    for cell in row if len(row) < width or "\n" in "".join(row).replace("\r", "\n") else ():
        lines = [line.split(separator) for line in f"{cell}.".splitlines()]
        # A mark alone in its cell opens a quotation that begins with a separator or a line's end.
        is_bare = not lines[0][0].strip() and (separator in cell or (lines[1:] and cell is row[-1]))
        holds_rows = any(len(line) > 3 and any(map(is_decision, line)) for line in lines)
        if is_bare or (lines[1:] and (holds_rows or cell.count(separator) >= width - 1)):
            return _(
                'A quotation mark (") is left open, and takes in the cells or rows after it. '
                "If it is a ditto mark, write the value instead."
            )
    if is_hand and is_filled(row[width:]):
        return (
            "It has more cells than the header. "
            f"Put quotation marks round a value that holds {separator!r}."
        )
    return None


def may_be_split(row: list[str], positions: dict[str, int]) -> bool:
    """As 12,50 is by a comma. A decision or a hand further on shows that nothing has moved."""
    return any(
        re.search(r"\d,\d{1,3}(?!\d)", ",".join(row[at : at + 2]))
        and "," not in row[at]
        and not any(is_decision(cell) or is_like_a_hand(cell) for cell in row[at:])
        for at in (positions[column] for column in (*STAKES, "paid") if column in positions)
    )


def as_on_screen(cells: Cells, header: Place) -> str | None:
    """Also gives a merged cell's value to each of its rows."""
    fault = None
    for column, cell in cells.items():
        if type(cell) is CoveredCell and cell.top_row > header.row:
            cells[column] = shown = stripped(cell.shown)
            if column in _NEVER_SHARED and not is_nothing(shown) and shown != "0":
                merged = f"{column.capitalize()} is merged with row {cell.top_row}"
                fault = f"{merged}: give each box its own cell."
        if type(cells[column]) is StruckCell:
            cause = _("{column}: All or part of {text} is struck out. Leave only what counts.")
            fault = cause.format(column=column.capitalize(), text=quoted(cells[column]))
    return fault
