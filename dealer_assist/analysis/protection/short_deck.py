"""A card that has stayed out of sight for too long.

Shown hands favour some ranks, and more so where losing hands are swept unrecorded. But nothing in
the game favours a suit. So each time a rank is seen, its missing suit was as likely to be there as
any other, however the players chose and whichever hands lost.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from dealer_assist.analysis.protection.chance import Gauge
from dealer_assist.analysis.protection.findings import (
    FALSE_ALERTS_PER_CHECK,
    ProtectionCheck,
    ProtectionFinding,
)
from dealer_assist.analysis.protection.observed import Place, SeenRound, Subject, cited_rounds
from dealer_assist.game.cards import DECK, HAND_SIZE, RANKS, SUITS, Card, card_label, rank_label
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text, number_text

FEWEST_DECK_ROUNDS = 50
# An absence is the same whenever it is looked at, so what is shared out here is not looks but
# absences: in a month of play without a break, each round could begin one for every card.
_SURPRISE_NEEDED = log(30_000 * (len(DECK) + len(RANKS)) / FALSE_ALERTS_PER_CHECK)
_BY_SUITS_SEEN = [log(len(SUITS) / (len(SUITS) - seen)) for seen in range(len(SUITS))] + [0.0]
# A whole rank is judged by the dealer's four hidden cards, which lack it 71 times in 100. This
# allows for players who bet only when they hold that rank themselves.
_BY_DEALER_HAND = -log(0.8)
_RANK_IN_HIDDEN_CARDS = 4 * 4 / 51


class _Sighting(NamedTuple):
    """The running sums when a card or rank was last seen."""

    rounds: int = 0
    surprise: float = 0
    due: float = 0


_Absence = tuple[str, _Sighting, _Sighting]
"""Of a card or rank, from one sighting until another or until now."""


class DeckWatch:
    def __init__(self) -> None:
        self.rounds: list[Place] = []
        self._surprise, self._due = dict.fromkeys(RANKS, 0.0), dict.fromkeys(RANKS, 0.0)
        self._dealer_hands = 0
        self._last_seen = dict.fromkeys((*RANKS, *DECK), _Sighting())
        self._ended: list[_Absence] = []

    def add(self, seen: SeenRound) -> None:
        cards = {*seen.dealer_cards, *(card for box in seen.boxes for card in box.cards)}
        ranks = Counter(card[0] for card in cards)
        self._ended += self._long_absences((*cards, *ranks))
        self.rounds.append(seen.place)
        self._dealer_hands += len(seen.dealer_cards) == HAND_SIZE
        for rank, suits in ranks.items():
            self._surprise[rank] += _BY_SUITS_SEEN[suits]
            self._due[rank] += suits / len(SUITS)
        for card_or_rank in (*cards, *ranks):
            self._last_seen[card_or_rank] = self._now(card_or_rank)

    def findings(self, deck: Subject) -> list[ProtectionFinding]:
        absences = (*self._ended, *self._long_absences(self._last_seen))
        return [self._finding(deck, *absence) for absence in absences]

    def _long_absences(self, cards_or_ranks: Iterable[str]) -> Iterator[_Absence]:
        for card_or_rank in cards_or_ranks:
            since = self._last_seen[card_or_rank]
            if self._surprise_of(card_or_rank) - since.surprise >= _SURPRISE_NEEDED:
                yield card_or_rank, since, self._now(card_or_rank)

    def _surprise_of(self, card_or_rank: str) -> float:
        is_rank = len(card_or_rank) == 1
        return self._dealer_hands * _BY_DEALER_HAND if is_rank else self._surprise[card_or_rank[0]]

    def _now(self, card_or_rank: str) -> _Sighting:
        due = (
            self._dealer_hands * _RANK_IN_HIDDEN_CARDS
            if len(card_or_rank) == 1
            else self._due[card_or_rank[0]]
        )
        return _Sighting(len(self.rounds), self._surprise_of(card_or_rank), due)

    def _finding(
        self, deck: Subject, card_or_rank: str, since: _Sighting, until: _Sighting
    ) -> ProtectionFinding:
        first, last = self.rounds[since.rounds][2], self.rounds[until.rounds - 1][2]
        rounds, due = until.rounds - since.rounds, until.due - since.due
        gauge, dealt = Gauge.around(0, due, due, least=0), cited_rounds(self.rounds)
        return _ShortDeck(deck, card_or_rank, rounds, first, last, gauge=gauge, hands=dealt)


@dataclass(frozen=True)
class _ShortDeck(ProtectionFinding):
    check = ProtectionCheck.SHORT_DECK
    deck: Subject
    card_or_rank: str
    rounds: int
    first: int
    last: int

    @property
    def sentence(self) -> str:
        is_rank = len(self.card_or_rank) == 1
        return (
            ngettext(
                "{subject}, nobody saw any {card} in {count} round ({first} to {last}), "
                "where at least {due} sightings were due: the deck may be short.",
                "{subject}, nobody saw any {card} in {count} rounds ({first} to {last}), "
                "where at least {due} sightings were due: the deck may be short.",
                self.rounds,
            )
            if is_rank
            else ngettext(
                "{subject}, nobody saw the {card} in {count} round ({first} to {last}), "
                "where at least {due} sightings were due: the deck may be short.",
                "{subject}, nobody saw the {card} in {count} rounds ({first} to {last}), "
                "where at least {due} sightings were due: the deck may be short.",
                self.rounds,
            )
        ).format(
            subject=self.deck.phrase,
            card=rank_label(self.card_or_rank) if is_rank else card_label(Card(self.card_or_rank)),
            count=count_text(self.rounds),
            first=self.first,
            last=self.last,
            due=number_text(self.gauge.expected, 0),
        )

    @property
    def measure(self) -> str:
        return _("Sightings")

    @property
    def hands_title(self) -> str:
        return _("Dealt from it")
