"""Finding a worksheet's header, and where it puts each column."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dealer_assist.sheets import limits
from dealer_assist.sheets.columns import EXPORTED, INPUTS, READ, REQUIRED
from dealer_assist.sheets.files.cells import is_filled
from dealer_assist.sheets.findings import quoted, with_alphabet
from dealer_assist.sheets.layout.headings import exported_column, meaning_of, misspelt
from dealer_assist.sheets.vocabulary import (
    written_heading,
)
from dealer_assist.text import _
from dealer_assist.text.phrases import listed

NumberedRows = Iterator[tuple[int, list[str]]]


class SheetHeader:
    """What one row would mean if it were the header."""

    def __init__(self, row: Sequence[str]) -> None:
        self.titles = row[: limits.MOST_COLUMNS]
        self.candidates: dict[str, list[int]] = {}
        """For each column, every position whose heading could mean it, the likeliest first."""
        self.twice: list[str] = []
        self.currencies: list[str] = []
        self._unused: Collection[str] = ()
        meanings = sorted(
            (meaning.column, meaning.rank, position, meaning.currency)
            for position, title in enumerate(self.titles)
            if (meaning := meaning_of(title))
        )
        best: dict[str, tuple[int, bool]] = {}
        for column, rank, position, currency in meanings:
            self.candidates.setdefault(column, []).append(position)
            if column not in best:
                best[column] = rank
                if currency and column in INPUTS:
                    self.currencies.append(currency)
            elif best[column] == rank and column in INPUTS:
                self.twice.append(column)
        self.positions = {column: found[0] for column, found in self.candidates.items()}
        self.missing = [column for column in REQUIRED if column not in self.positions]
        self.inputs_found = sum(column in self.positions for column in INPUTS)

    @property
    def fit(self) -> int:
        """How near it comes to a header. All whole ones are equal."""
        return self.inputs_found if self.missing else len(READ)

    @property
    def headings(self) -> dict[str, str]:
        """Of each column that is read, as the sheet spells it."""
        return {column: self.titles[at].strip() for column, at in self.positions.items()}

    def leave_out(self, unused: Collection[str]) -> None:
        self._unused = unused
        self.positions = {name: at for name, at in self.positions.items() if name not in unused}
        self.twice = [name for name in self.twice if name not in unused]

    def fault(self) -> str | None:
        if self.missing:
            lacks = listed((repr(written_heading(column)) for column in self.missing), "or")
            unknown = (n for n, title in enumerate(self.titles) if title and not meaning_of(title))
            cause = _("The header has no {columns} column.").format(columns=lacks)
            return " ".join([cause, *map(self.not_read, unknown)])
        if self.twice:
            return _("Two columns are both {title}.").format(
                title=quoted(self.headings[self.twice[0]])
            )
        return None

    def accounted_for(self) -> set[int]:
        """The positions that are read, and in an export those of its results."""
        used = {at for column, at in self.positions.items() if column != "net"}
        titles = list(map(exported_column, self.titles))
        is_export = "rule_set" in titles or "ante_net" in titles
        results = set(EXPORTED).difference(self._unused) if is_export else set()
        return used | {at for at, title in enumerate(titles) if title in results}

    def not_read(self, position: int) -> str:
        title = "".join(self.titles[position : position + 1]).strip()
        if not title:
            return _("Column {number} has no heading, and is ignored.").format(number=position + 1)
        cause = _("The column {title} is ignored.").format(title=quoted(title))
        lacking = [name for name in INPUTS if name not in (*self.positions, *self._unused)]
        if (meaning := meaning_of(title)) and meaning.column in self._unused:
            cause += " " + _("These rules have no use for it.")
        elif column := misspelt(title, lacking):
            cause += " " + _("Should it be {column!r}?").format(column=column)
        return with_alphabet(cause, title)


class WorksheetTop(NamedTuple):
    """A worksheet as far as its header. If it has none, the row that comes closest."""

    number: int
    header: SheetHeader
    filled_above: Sequence[int] = ()


def read_top(rows: NumberedRows) -> WorksheetTop:
    best, filled = WorksheetTop(0, SheetHeader([])), list[int]()
    for number, row in islice(rows, limits.HEADER_WITHIN_ROWS):
        header = SheetHeader(row)
        if not header.missing:
            return WorksheetTop(number, header, filled)
        if header.fit > best.header.fit:
            best = WorksheetTop(number, header)
        # Excel reads a first line such as "sep=;" as the separator.
        if is_filled(row) and not row[0].startswith("sep="):
            filled.append(number)
    return best._replace(filled_above=filled)


def header_fit(rows: Iterable[list[str]]) -> int:
    return read_top(enumerate(rows)).header.fit
