"""Rows whose cells cannot be taken as they stand. Each function gives the cause, or None."""

import re

from dealer_assist.sheets.columns import STAKES, WRITTEN_AMOUNTS, Cells
from dealer_assist.sheets.files.cells import CoveredCell, StruckCell, is_filled, stripped
from dealer_assist.sheets.findings import MOST_FAULTS, Place, SheetFindings, quoted
from dealer_assist.sheets.layout.header import SheetHeader
from dealer_assist.sheets.values.cards import is_like_a_hand
from dealer_assist.sheets.values.words import is_decision, is_nothing
from dealer_assist.text import _

# A stake or a count merged over two boxes could be each one's, or their sum.
_NEVER_SHARED = (
    "box",
    *STAKES,
    "exchange",
    "discards",
    "reshuffled",
    "cards",
    "paid",
    "first_cards",
    "meter",
)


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
        return _(
            "It has more cells than the header. "
            "Put quotation marks round a value that holds {separator!r}."
        ).format(separator=separator)
    return None


def as_on_screen(cells: Cells, header: Place, findings: SheetFindings) -> str | None:
    """Also gives a merged cell's value to each of its rows."""
    fault = None
    for column, cell in cells.items():
        if type(cell) is CoveredCell and cell.top_row > header.row:
            cells[column] = shown = stripped(cell.shown)
            if column in _NEVER_SHARED and not is_nothing(shown) and shown != "0":
                cause = _("{column} is merged with row {row}: give each box its own cell.")
                fault = cause.format(column=findings.column_name(header, column), row=cell.top_row)
        if type(cells[column]) is StruckCell:
            cause = _("{column}: All or part of {text} is struck out. Leave only what counts.")
            name = findings.column_name(header, column)
            fault = cause.format(column=name, text=quoted(cells[column]))
    return fault


class SplitAmounts:
    """Rows with a spare, empty cell at the end, in which a comma may have split 12,50."""

    def __init__(self, header: SheetHeader, separator: str | None) -> None:
        self._width, self._by_width = len(header.titles), dict[int, list[Place]]()
        columns = WRITTEN_AMOUNTS if separator == "," else ()
        self._amounts = [at for column, at in header.positions.items() if column in columns]

    def survey(self, row: list[str], place: Place) -> None:
        found = self._by_width.setdefault(len(row), [])
        if len(row) > self._width and len(found) < MOST_FAULTS:
            # A decision or a hand further on shows that no cell has moved.
            found += [place] * any(
                re.fullmatch(r"[^,]*\d,\d{1,3}\D*", ",".join(row[at : at + 2]))
                and not any(is_decision(cell) or is_like_a_hand(cell) for cell in row[at:])
                for at in self._amounts
            )

    def tell(self, findings: SheetFindings) -> None:
        cause = _("It has more cells than the header. Has a comma split an amount, like 12,50?")
        for width, places in self._by_width.items():
            # A comma at the end of every row may be only a habit.
            tell = findings.fault if width > min(self._by_width) else findings.warn_of_row
            for place in places:
                tell(place, cause)
