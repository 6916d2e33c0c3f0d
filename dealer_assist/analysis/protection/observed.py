"""A round as the checks see it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from dealer_assist.analysis.protection.findings import Hands
from dealer_assist.game.cards import Cards
from dealer_assist.game.rules import Rules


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
    favoured: bool
    """Overpaid, or better off for a late edit."""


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


class By(StrEnum):
    TABLE = "table"
    DEALER = "dealer"
    DECK = "deck"


class Subject(NamedTuple):
    by: By
    name: str

    @property
    def phrase(self) -> str:
        """Begins a sentence."""
        if self.by is By.DECK:
            return f"With {self.name}"
        return f"At {self.name}" if self.by is By.TABLE else f"With {self.name} dealing"


def deck_of(seen: SeenRound) -> Subject:
    deck = f"deck {seen.deck}" if seen.deck else "the unnamed deck"
    return Subject(By.DECK, f"{deck} at {seen.table}")


def subjects_of(seen: SeenRound) -> list[Subject]:
    dealer = [Subject(By.DEALER, seen.dealer)] if seen.dealer else []
    return [Subject(By.TABLE, seen.table), *dealer, deck_of(seen)]


def hands_of(places: Iterable[tuple[str, str, int]]) -> tuple[Hands, ...]:
    """Group (journal, table, round) by table."""
    tables: dict[tuple[str, str], dict[int, None]] = {}
    for journal, table, number in places:
        tables.setdefault((journal, table), {})[number] = None
    return tuple(Hands(*table, tuple(numbers)) for table, numbers in tables.items())
