"""Writing a hand sheet with its results, as text or as a workbook."""

import csv
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any, TextIO

from dealer_assist.game.money import Currency
from dealer_assist.sheets import limits
from dealer_assist.sheets.columns import AMOUNTS, EXPORTED
from dealer_assist.sheets.values.words import defused, restored
from dealer_assist.sheets.vocabulary import (
    written_heading,
)
from dealer_assist.sheets.workbook import CellKind, SheetColumn, new_workbook

ExportedBox = dict[str, Any]
"""A value for each column in `EXPORTED`. Amounts are in the smallest unit, or None."""

_in_order = itemgetter(*EXPORTED)
_AMOUNTS = [EXPORTED.index(column) for column in AMOUNTS]
_TYPED: tuple[str, ...] = (
    "round",
    "player",
    "table",
    "dealer_name",
    "entered_by",
    "deck",
    "rule_set",
    "currency",
)
_TYPED += ("adjustment_for",)
_TYPED_TEXT = [EXPORTED.index(column) for column in _TYPED]
_WIDTHS = {"cards": 16, "dealer": 16, "player": 18, "time": 25, "box_rank": 15, "dealer_rank": 15}
_WIDTHS |= {"table": 15, "dealer_name": 18, "flags": 18, "rule_set": 24, "first_cards": 16}
_WIDTHS |= {"adjustment": 12, "adjustment_day": 15, "adjustment_for": 36}
_COUNTS = ("box", "exchange", "shift")
_Rounds = Iterable[Sequence[ExportedBox]]


def write_text(
    file: TextIO, rounds: _Rounds, currency: Currency, language: str, separator: str = ","
) -> None:
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(written_heading(column, language) for column in EXPORTED)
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


def write_workbook(
    path: Path, rounds: _Rounds, currency: Currency, language: str, title: str
) -> None:
    """A full worksheet continues on another, between rounds."""
    columns = [_column(name, language) for name in EXPORTED]
    # A cell that is typed as text needs no apostrophe. Only one that is really there is doubled.
    kept = lru_cache(maxsize=4096)(lambda text: defused(text) if restored(text) != text else text)
    with new_workbook(path, currency) as book:
        pages = [book.page(title, columns, frozen_columns=2)]
        for boxes in rounds:
            if pages[-1].rows + len(boxes) > limits.WORKSHEET_ROWS:
                pages.append(book.page(f"{title} {len(pages) + 1}", columns, frozen_columns=2))
            for box in boxes:
                cells = list(_in_order(box))
                for position in _TYPED_TEXT:
                    cells[position] = kept(cells[position])
                pages[-1].add(cells)


def _column(column: str, language: str) -> SheetColumn:
    heading = written_heading(column, language)
    return SheetColumn(heading, _kind(column), max(_WIDTHS.get(column, 11), len(heading) + 1))


def _kind(column: str) -> CellKind:
    if column in AMOUNTS:
        return CellKind.MONEY
    return CellKind.COUNT if column in _COUNTS else CellKind.TEXT
