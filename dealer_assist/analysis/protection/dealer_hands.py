"""How often the dealer qualifies and holds each hand, given the up cards.

The dealer opens only if someone bets, and fewer bet against a high up card. Reckoning from the
up card removes that bias.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import combinations_with_replacement
from math import comb, prod

from dealer_assist.analysis.odds.terms import mixed_suits, one_suit
from dealer_assist.analysis.protection.chance import Gauge, Total, Trials
from dealer_assist.analysis.protection.findings import Check, Finding, Question
from dealer_assist.analysis.protection.observed import Subject
from dealer_assist.game.cards import HAND_SIZE, RANKS, SUITS
from dealer_assist.game.ranking import HANDS, Hand, hand_of, strength

QUALIFYING = HANDS[1:]
# A player who bets holds cards that the dealer cannot. Heads-up, that moves a rate this much.
_REMOVAL_ALLOWANCE = 0.03


@cache
def chances_by_up_rank() -> dict[str, dict[Hand, float]]:
    """Exact: each hand is counted once for each of its cards that could be the one showing."""
    ways: dict[str, Counter[Hand]] = defaultdict(Counter)
    for ranks in combinations_with_replacement(range(len(RANKS)), HAND_SIZE):
        count = prod(comb(len(SUITS), ranks.count(rank)) for rank in set(ranks))
        flushes = len(SUITS) if len(set(ranks)) == HAND_SIZE else 0
        for cards, hands in ((one_suit(ranks), flushes), (mixed_suits(ranks), count - flushes)):
            for card in cards if hands else ():
                ways[card[0]][hand_of(strength(cards))] += hands
    return {
        rank: {hand: counts[hand] / counts.total() for hand in HANDS}
        for rank, counts in ways.items()
    }


class DealerHands:
    def __init__(self) -> None:
        self._up_ranks: Counter[str] = Counter()
        self._held: Counter[Hand] = Counter()

    def add(self, up_rank: str, hand: Hand) -> None:
        self._up_ranks[up_rank] += 1
        self._held[hand] += 1

    @property
    def opened(self) -> int:
        return self._held.total()

    def gauge(self, hands: Collection[Hand]) -> Gauge:
        total = self._total(hands)
        return Gauge.around(self._count(hands), total.mean, total.variance, least=0)

    def questions(self, subject: Subject) -> Iterator[Question]:
        # Below Ace-King is the same question as qualifying.
        asked = {"qualified": QUALIFYING} | {f"held {_name(h)}": (h,) for h in QUALIFYING}
        for what, hands in asked.items():
            total = self._total(hands)
            above, allowance = self._count(hands) - total.mean, _REMOVAL_ALLOWANCE * total.mean
            finding = partial(self._finding, subject, what, hands)
            yield Question(total, above - allowance, finding)
            yield Question(total.negated(), -above - allowance, finding)

    def _count(self, hands: Collection[Hand]) -> int:
        return sum(self._held[hand] for hand in hands)

    def _total(self, hands: Collection[Hand]) -> Total:
        chances = chances_by_up_rank()
        return Total(
            Trials(count, sum(chances[rank][hand] for hand in hands))
            for rank, count in self._up_ranks.items()
        )

    def _finding(self, subject: Subject, what: str, hands: Collection[Hand]) -> Finding:
        gauge = self.gauge(hands)
        sentence = (
            f"{subject.phrase}, the dealer {what} in {gauge.seen:,.0f} of {self.opened:,} hands, "
            f"where chance gives about {gauge.expected:,.1f}."
        )
        return Finding(Check.DEALER_HANDS, sentence, gauge, f"Times the dealer {what}")


def _name(hand: Hand) -> str:
    if hand is Hand.ACE_KING:
        return hand.label
    bare = hand in (Hand.TWO_PAIR, Hand.THREE_OF_A_KIND, Hand.FOUR_OF_A_KIND)
    return hand.label.lower() if bare else f"a {hand.label.lower()}"
