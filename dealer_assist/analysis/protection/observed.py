"""A round as the checks see it."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from dealer_assist.analysis.protection.findings import CitedRounds
from dealer_assist.game.cards import Cards
from dealer_assist.game.rules import Rules
from dealer_assist.text import _, pgettext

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
    table: str = ""
    """Of a deck, since two tables may give theirs the same name, or none."""

    @property
    def heading(self) -> str:
        """For the first column of a table."""
        if self.kind is not SubjectKind.DECK:
            return self.name
        text = _("Deck {deck} at {table}") if self.name else _("The unnamed deck at {table}")
        return text.format(deck=self.name, table=self.table)

    @property
    def phrase(self) -> str:
        """Stands before a finding, which is a whole sentence without it."""
        if self.kind is SubjectKind.TABLE:
            text = pgettext("before a finding", "At {name}")
        elif self.kind is SubjectKind.DEALER:
            text = pgettext("before a finding", "With {name} dealing")
        elif self.name:
            text = pgettext("before a finding", "With deck {name} at {table}")
        else:
            text = pgettext("before a finding", "With the unnamed deck at {table}")
        return text.format(name=self.name, table=self.table)


def deck_of(seen: SeenRound) -> Subject:
    return Subject(SubjectKind.DECK, seen.deck, seen.table)


def subjects_of(seen: SeenRound) -> list[Subject]:
    dealer = [Subject(SubjectKind.DEALER, seen.dealer)] if seen.dealer else []
    return [Subject(SubjectKind.TABLE, seen.table), *dealer, deck_of(seen)]


def cited_rounds(places: Iterable[Place]) -> tuple[CitedRounds, ...]:
    tables: dict[tuple[str, str], dict[int, None]] = {}
    for journal, table, number in places:
        tables.setdefault((journal, table), {})[number] = None
    return tuple(CitedRounds(*table, tuple(numbers)) for table, numbers in tables.items())
