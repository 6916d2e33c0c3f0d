"""A round as the checks see it."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from dealer_assist.analysis.protection.findings import CitedRounds
from dealer_assist.game.cards import Cards
from dealer_assist.game.rules import Rules

Place = tuple[str, str, int]
"""A round's journal, table and number."""


class SeenBox(NamedTuple):
    player: str
    ante: int
    bonus: int
    blind: bool
    bet: bool
    cards: Cards
    """Empty unless shown."""
    bonus_won: bool
    paid: int
    """Without the jackpot, whose stakes and prizes pass through the meter."""
    favoured: bool
    """Overpaid, or better off for a late edit."""
    swept: bool = False
    """Lost, with its cards not recorded."""
    jackpot: bool = False
    jackpot_won: bool = False


class SeenRound(NamedTuple):
    journal: str
    table: str
    number: int
    day: str
    dealer: str
    """A name. Empty for a round entered later."""
    deck: str
    rules: Rules
    dealer_cards: Cards
    """All five with the up card last, the up card alone, or none."""
    boxes: tuple[SeenBox, ...]
    """Those that were not void."""
    voided: tuple[SeenBox, ...] = ()

    @property
    def place(self) -> Place:
        return self.journal, self.table, self.number


class SubjectKind(Enum):
    TABLE = auto()
    DEALER = auto()
    DECK = auto()


class Subject(NamedTuple):
    """Whose play a check looks at."""

    kind: SubjectKind
    name: str

    @property
    def heading(self) -> str:
        """For the first column of a table. A person's or a table's name stays as it was typed."""
        is_deck = self.kind is SubjectKind.DECK
        return self.name[:1].upper() + self.name[1:] if is_deck else self.name

    @property
    def phrase(self) -> str:
        """Begins a sentence."""
        if self.kind is SubjectKind.DECK:
            return f"With {self.name}"
        return f"At {self.name}" if self.kind is SubjectKind.TABLE else f"With {self.name} dealing"


def deck_of(seen: SeenRound) -> Subject:
    deck = f"deck {seen.deck}" if seen.deck else "the unnamed deck"
    return Subject(SubjectKind.DECK, f"{deck} at {seen.table}")


def subjects_of(seen: SeenRound) -> list[Subject]:
    dealer = [Subject(SubjectKind.DEALER, seen.dealer)] if seen.dealer else []
    return [Subject(SubjectKind.TABLE, seen.table), *dealer, deck_of(seen)]


def cited_rounds(places: Iterable[Place]) -> tuple[CitedRounds, ...]:
    tables: dict[tuple[str, str], dict[int, None]] = {}
    for journal, table, number in places:
        tables.setdefault((journal, table), {})[number] = None
    return tuple(CitedRounds(*table, tuple(numbers)) for table, numbers in tables.items())
