"""How often the dealer qualifies and holds each hand, given the up cards.

The dealer opens only if someone bets, and fewer bet against a high up card. Reckoning from the
up card removes that bias.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache, partial

from dealer_assist.analysis.odds.terms import hand_patterns
from dealer_assist.analysis.protection.chance import ChanceTotal, Gauge, Trials
from dealer_assist.analysis.protection.findings import (
    ChanceTest,
    ProtectionCheck,
    ProtectionFinding,
)
from dealer_assist.analysis.protection.observed import Subject
from dealer_assist.game.ranking import HANDS, Hand, hand_of, strength

QUALIFYING = HANDS[1:]
# A player who bets holds cards that the dealer cannot. Heads-up, that moves a rate this much.
_REMOVAL_ALLOWANCE = 0.03


@cache
def chances_by_up_rank() -> dict[str, dict[Hand, float]]:
    """Exact: each hand is counted once for each of its cards that could be the one showing."""
    ways: dict[str, Counter[Hand]] = defaultdict(Counter)
    for cards, count in hand_patterns():
        for card in cards:
            ways[card[0]][hand_of(strength(cards))] += count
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
        return self._total(hands).count_gauge(self._count(hands))

    def tests(self, subject: Subject) -> Iterator[ChanceTest]:
        # Below Ace-King is the same test as qualifying.
        asked = [("qualified", QUALIFYING), *((f"held {_name(h)}", (h,)) for h in QUALIFYING)]
        for what, hands in asked:
            total = self._total(hands)
            above, allowance = self._count(hands) - total.mean, _REMOVAL_ALLOWANCE * total.mean
            finding = partial(self._finding, subject, what, hands)
            yield ChanceTest(total, above - allowance, finding)
            yield ChanceTest(total.negated(), -above - allowance, finding)

    def _count(self, hands: Collection[Hand]) -> int:
        return sum(self._held[hand] for hand in hands)

    def _total(self, hands: Collection[Hand]) -> ChanceTotal:
        chances = chances_by_up_rank()
        return ChanceTotal(
            Trials(count, sum(chances[rank][hand] for hand in hands))
            for rank, count in self._up_ranks.items()
        )

    def _finding(self, subject: Subject, what: str, hands: Collection[Hand]) -> ProtectionFinding:
        gauge = self.gauge(hands)
        sentence = (
            f"{subject.phrase}, the dealer {what} in {gauge.seen:,.0f} of {self.opened:,} hands, "
            f"where chance gives about {gauge.expected:,.1f}."
        )
        return ProtectionFinding(
            ProtectionCheck.DEALER_HANDS, sentence, gauge, f"Times the dealer {what}"
        )


def _name(hand: Hand) -> str:
    if hand is Hand.ACE_KING:
        return hand.label
    bare = hand in (Hand.TWO_PAIR, Hand.THREE_OF_A_KIND, Hand.FOUR_OF_A_KIND)
    return hand.label.lower() if bare else f"a {hand.label.lower()}"
