"""The columns of a hand sheet, and where a header puts them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dealer_assist.sheets.findings import quoted
from dealer_assist.sheets.headings import MONEY_COLUMNS, hinted_at, meaning_of, misspelt
from dealer_assist.sheets.writing import Exported


class Cells(NamedTuple):
    """One row's text. The last five are only compared: an export writes them."""

    round: str
    box: str
    ante: str
    bonus: str
    player: str
    blind: str
    exchange: str
    discards: str
    reshuffled: str
    decision: str
    cards: str
    dealer: str
    paid: str
    time: str
    date: str
    net: str
    table: str
    rule_set: str
    currency: str
    training: str


REQUIRED = ("round", "box", "ante", "decision")
INPUTS = Cells._fields[:-5]


class Header:
    """What one row would mean if it were the header."""

    def __init__(self, titles: Sequence[str]) -> None:
        self.titles = titles
        self.candidates: dict[str, list[int]] = {}
        """For each column, every position whose heading could mean it, the likeliest first."""
        self.twice: list[str] = []
        self.currencies: list[str] = []
        meanings = sorted(
            (meaning.column, meaning.rank, position, meaning.currency)
            for position, title in enumerate(titles)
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

    @property
    def missing(self) -> list[str]:
        return [column for column in REQUIRED if column not in self.positions]

    @property
    def inputs_found(self) -> int:
        return sum(column in self.positions for column in INPUTS)

    def doubts(self) -> Iterator[str]:
        """Unknown columns are ignored, which for "bonsu" would change the money."""
        absent = [column for column in INPUTS if column not in self.positions]
        for title in self.titles:
            if meaning_of(title) or title in Exported._fields:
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
