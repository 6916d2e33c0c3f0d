"""Writing a hand sheet with its results, as text or as a workbook."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from dealer_assist.game.money import Currency
from dealer_assist.sheets import limits
from dealer_assist.sheets.words import defused, restored


class Exported(NamedTuple):
    """One box. The columns up to `time` are a hand sheet's own, and the rest are results."""

    round: str
    box: int
    player: str
    ante: int
    bonus: int | None
    blind: str
    exchange: int
    discards: str
    reshuffled: str
    decision: str
    cards: str
    dealer: str
    paid: int
    time: str
    outcome: str
    box_rank: str
    dealer_rank: str
    ante_net: int
    bet_net: int
    bonus_net: int
    fee_net: int
    net: int
    ruled: int | None
    day: str
    table: str
    shift: int | None
    dealer_name: str
    entered_by: str
    deck: str
    up_card: str
    flags: str
    rule_set: str
    currency: str
    training: str


def _positions(columns: str) -> list[int]:
    return [Exported._fields.index(column) for column in columns.split()]


_AMOUNTS = _positions("ante bonus paid ante_net bet_net bonus_net fee_net net ruled")
_TYPED_TEXT = _positions("round player table dealer_name entered_by deck rule_set currency")
_WIDTHS = {"cards": 16, "dealer": 16, "player": 18, "time": 25, "box_rank": 15, "dealer_rank": 15}
_WIDTHS |= {"table": 15, "dealer_name": 18, "flags": 18, "rule_set": 24}
_UNFIT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_Rounds = Iterable[Sequence[Exported]]


def write_text(file: TextIO, rounds: _Rounds, currency: Currency, separator: str = ",") -> None:
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(Exported._fields)
    plain = lru_cache(maxsize=4096)(currency.plain)
    for boxes in rounds:
        for box in boxes:
            cells: list[Any] = list(box)
            for position in _AMOUNTS:
                if cells[position] is not None:
                    cells[position] = plain(cells[position])
            for position in _TYPED_TEXT:
                # Unquoted, a lone carriage return would end the row.
                cells[position] = defused(cells[position].replace("\r", "\n"))
            writer.writerow(cells)


def write_workbook(path: Path, rounds: _Rounds, currency: Currency, title: str) -> None:
    """A full worksheet continues on another, between rounds."""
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
        titles = [self._cell(column) for column in Exported._fields]
        for number, title in enumerate(titles, start=1):
            title.font = Font(name="Calibri", size=11, bold=True)
            page.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(
                str(title.value), 11
            )
        page.append(titles)

    def add(self, box: Exported) -> None:
        cells: list[Any] = [None if value == "" else value for value in box]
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
