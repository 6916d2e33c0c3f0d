"""Finding a worksheet's header, and where it puts each column."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dealer_assist.sheets import limits
from dealer_assist.sheets.columns import EXPORTED, INPUTS, READ, REQUIRED
from dealer_assist.sheets.files.cells import is_filled
from dealer_assist.sheets.findings import quoted
from dealer_assist.sheets.layout.headings import MONEY_COLUMNS, hinted_at, meaning_of, misspelt
from dealer_assist.sheets.values.words import is_decision

NumberedRows = Iterator[tuple[int, list[str]]]


class SheetHeader:
    """What one row would mean if it were the header."""

    def __init__(self, row: Sequence[str]) -> None:
        self.titles = row[: limits.MOST_COLUMNS]
        self.candidates: dict[str, list[int]] = {}
        """For each column, every position whose heading could mean it, the likeliest first."""
        self.twice: list[str] = []
        self.currencies: list[str] = []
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

    def fault(self) -> str | None:
        if self.missing:
            lacks = " or ".join(map(repr, self.missing))
            return " ".join([f"The header has no {lacks} column.", *self.ignored_columns()])
        return f"Two columns are both {self.twice[0]!r}." if self.twice else None

    def ignored_columns(self) -> Iterator[str]:
        """A sentence for each that may matter: to ignore "bonsu" would change the money."""
        absent = [column for column in INPUTS if column not in self.positions]
        for title in self.titles:
            if meaning_of(title) or title in EXPORTED:
                continue
            ignored = f"The column {quoted(title)} is ignored."
            if column := hinted_at(title, absent):
                yield f"{ignored} If it holds {MONEY_COLUMNS[column]}, head it {column!r}."
            elif column := misspelt(title, absent):
                yield f"{ignored} Should it be {column!r}?"
        for column, meaning in MONEY_COLUMNS.items():
            titles = [quoted(self.titles[at]) for at in self.candidates.get(column, ())]
            for title in titles[1:]:
                yield f"The column {title} is ignored: {titles[0]} is read as {meaning}."


class WorksheetTop(NamedTuple):
    """A worksheet as far as its header. If it has none, the row that comes closest."""

    number: int
    header: SheetHeader
    is_filled: bool = False
    play_above: Sequence[int] = ()


def read_top(rows: NumberedRows) -> WorksheetTop:
    best, filled, play = WorksheetTop(0, SheetHeader([])), False, list[int]()
    for number, row in islice(rows, limits.HEADER_WITHIN_ROWS):
        header = SheetHeader(row)
        if not header.missing:
            return WorksheetTop(number, header, is_filled=True, play_above=play)
        if header.fit > best.header.fit:
            best = WorksheetTop(number, header)
        filled = filled or is_filled(row)
        if _looks_like_play(header.titles):
            play.append(number)
    return best._replace(is_filled=filled)


def header_fit(rows: Iterable[list[str]]) -> int:
    return read_top(enumerate(rows)).header.fit


def _looks_like_play(row: Sequence[str]) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    has_box = any(map(str.isdigit, cells))
    return len(cells) >= len(REQUIRED) and has_box and any(map(is_decision, cells))
