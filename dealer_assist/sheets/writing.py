"""Writing a hand sheet with its results, as text or as a workbook."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache, partial
from operator import itemgetter
from pathlib import Path
from typing import Any, TextIO

from dealer_assist.game.money import Currency
from dealer_assist.sheets import limits
from dealer_assist.sheets.columns import AMOUNTS, EXPORTED
from dealer_assist.sheets.values.words import defused, restored

ExportedBox = dict[str, Any]
"""A value for each column in `EXPORTED`. Amounts are in the smallest unit, or None."""

_in_order = itemgetter(*EXPORTED)
_AMOUNTS = [EXPORTED.index(column) for column in AMOUNTS]
_TYPED = ("round", "player", "table", "dealer_name", "entered_by", "deck", "rule_set", "currency")
_TYPED_TEXT = [EXPORTED.index(column) for column in _TYPED]
_WIDTHS = {"cards": 16, "dealer": 16, "player": 18, "time": 25, "box_rank": 15, "dealer_rank": 15}
_WIDTHS |= {"table": 15, "dealer_name": 18, "flags": 18, "rule_set": 24, "first_cards": 16}
_UNFIT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_Rounds = Iterable[Sequence[ExportedBox]]


def write_text(file: TextIO, rounds: _Rounds, currency: Currency, separator: str = ",") -> None:
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(EXPORTED)
    plain = lru_cache(maxsize=4096)(currency.plain)
    # Unquoted, a lone carriage return would end the row.
    safe = lru_cache(maxsize=4096)(lambda text: defused(text.replace("\r", "\n")))
    for boxes in rounds:
        for box in boxes:
            cells = list(_in_order(box))
            for position in _AMOUNTS:
                if cells[position] is not None:
                    cells[position] = plain(cells[position])
            for position in _TYPED_TEXT:
                cells[position] = safe(cells[position])
            writer.writerow(cells)


def write_workbook(path: Path, rounds: _Rounds, currency: Currency, title: str) -> None:
    """A full worksheet continues on another, between rounds."""
    # openpyxl is slow to load, and CSV does without it.
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    try:
        page = _Page(book.create_sheet(title), currency)
        for boxes in rounds:
            if page.rows + len(boxes) > limits.WORKSHEET_ROWS:
                page = _Page(book.create_sheet(f"{title} {len(book.worksheets) + 1}"), currency)
            for box in boxes:
                page.add(box)
        book.save(path)
    except BaseException:
        _discard(book)
        raise


def _discard(book: Any) -> None:
    """openpyxl keeps each worksheet's rows in a temporary file, which only saving removes."""
    for page in book.worksheets:
        with suppress(Exception):
            page.close()
        with suppress(Exception):
            page._writer.cleanup()


class _Page:
    def __init__(self, page: Any, currency: Currency) -> None:
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Font
        from openpyxl.utils import get_column_letter

        self._page, self._decimals, self.rows = page, currency.decimals, 1
        self._cell: Callable[[Any], Any] = partial(WriteOnlyCell, page)
        self._money_format = f"#,##0.{'0' * currency.decimals}".removesuffix(".")
        page.freeze_panes = "C2"
        titles = [self._cell(column) for column in EXPORTED]
        for number, (column, title) in enumerate(zip(EXPORTED, titles, strict=True), start=1):
            title.font = Font(name="Calibri", size=11, bold=True)
            page.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(column, 11)
        page.append(titles)

    def add(self, box: ExportedBox) -> None:
        cells: list[Any] = [None if value == "" else value for value in _in_order(box)]
        for position in _AMOUNTS:
            if cells[position] is not None:
                cells[position] = self._cell(Decimal(cells[position]).scaleb(-self._decimals))
                cells[position].number_format = self._money_format
        for position in _TYPED_TEXT:
            if cells[position]:
                cells[position] = self._text(cells[position])
        self._page.append(cells)
        self.rows += 1

    def _text(self, text: str) -> Any:
        """Typed as text, which needs no apostrophe. Only one that is really there is doubled."""
        kept = defused(text) if restored(text) != text else text
        cell = self._cell(_UNFIT_FOR_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", kept))
        cell.data_type = "s"
        if defused(text) != text:
            # Without this, editing the cell would turn it into a formula.
            cell.quotePrefix = True
        return cell
