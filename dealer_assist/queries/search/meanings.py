"""Everything that the typed text could stand for. A search looks for all of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from dealer_assist.game.cards import HAND_SIZE, Cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.typed_cards import parse_typed_cards
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import DisputeNumber, given_number
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import round_row
from dealer_assist.queries.search.names import (
    decks_of,
    names_containing,
    names_with_words,
    players_of,
    searchable,
)

_NUMBER = re.compile(r"[#№]? ?(\d{1,15})")


@dataclass
class Meanings:
    """Only names and numbers that are in the records are kept."""

    text: str
    round: int | None = None
    dispute: int | None = None
    cards: Cards = ()
    players: set[str] = field(default_factory=set)
    dealers: set[str] = field(default_factory=set)
    decks: set[str] = field(default_factory=set)

    @staticmethod
    def of(text: str, records: Records, disputes: Mapping[DisputeNumber, HandRef]) -> "Meanings":
        """What the text means at any table. `look_in` adds the rest."""
        number = _number(text)
        return Meanings(
            text,
            dispute=number if number in [given_number(known) for known in disputes] else None,
            cards=_cards(text),
            # A dealer has thousands of hands, so a part of a word is not enough.
            dealers=names_with_words(text, records.people.values()),
        )

    def look_in(self, table: Journal) -> None:
        number = _number(self.text)
        if number is not None and round_row(table, number):
            self.round = number
        self.players |= names_containing(self.text, players_of(table))
        self.decks |= {d for d in decks_of(table) if searchable(d) == searchable(self.text)}

    @property
    def is_nothing(self) -> bool:
        return self == Meanings(self.text)


def _number(text: str) -> int | None:
    typed = _NUMBER.fullmatch(text)
    return int(typed[1]) if typed else None


def _cards(text: str) -> Cards:
    """Cards that one hand could hold."""
    try:
        cards = parse_typed_cards(text)
    except Refusal:
        return ()
    return cards if len(set(cards)) == len(cards) <= HAND_SIZE else ()
