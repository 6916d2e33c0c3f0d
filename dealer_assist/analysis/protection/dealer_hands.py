"""How often the dealer qualifies and holds each hand, given the up cards.

The dealer opens only if someone bets, and fewer bet against a high up card. Reckoning from the
up card removes that bias.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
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
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text, number_text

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
        for hands in (QUALIFYING, *((hand,) for hand in QUALIFYING)):
            total = self._total(hands)
            above, allowance = self._count(hands) - total.mean, _REMOVAL_ALLOWANCE * total.mean
            finding = partial(self._finding, subject, hands)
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

    def _finding(self, subject: Subject, hands: tuple[Hand, ...]) -> ProtectionFinding:
        hand = None if hands == QUALIFYING else hands[0]
        return _OddDealerHands(subject, hand, self.opened, gauge=self.gauge(hands))


@dataclass(frozen=True)
class _OddDealerHands(ProtectionFinding):
    check = ProtectionCheck.DEALER_HANDS
    subject: Subject
    hand: Hand | None
    """None is any hand that qualifies."""
    opened: int

    @property
    def sentence(self) -> str:
        return (
            ngettext(
                "{subject}, the dealer held {hand} in {seen} of {count} hand, "
                "where chance gives about {mean}.",
                "{subject}, the dealer held {hand} in {seen} of {count} hands, "
                "where chance gives about {mean}.",
                self.opened,
            )
            if self.hand
            else ngettext(
                "{subject}, the dealer qualified in {seen} of {count} hand, "
                "where chance gives about {mean}.",
                "{subject}, the dealer qualified in {seen} of {count} hands, "
                "where chance gives about {mean}.",
                self.opened,
            )
        ).format(
            subject=self.subject.phrase,
            hand=self.hand and _name(self.hand),
            seen=number_text(self.gauge.seen, 0),
            count=count_text(self.opened),
            mean=number_text(self.gauge.expected, 1),
        )

    @property
    def measure(self) -> str:
        if not self.hand:
            return _("Times the dealer qualified")
        return _("Times the dealer held {hand}").format(hand=_name(self.hand))


def _name(hand: Hand) -> str:
    return {
        Hand.ACE_KING: pgettext("within a sentence", "Ace-King"),
        Hand.PAIR: pgettext("within a sentence", "a pair"),
        Hand.TWO_PAIR: pgettext("within a sentence", "two pair"),
        Hand.THREE_OF_A_KIND: pgettext("within a sentence", "three of a kind"),
        Hand.STRAIGHT: pgettext("within a sentence", "a straight"),
        Hand.FLUSH: pgettext("within a sentence", "a flush"),
        Hand.FULL_HOUSE: pgettext("within a sentence", "a full house"),
        Hand.FOUR_OF_A_KIND: pgettext("within a sentence", "four of a kind"),
        Hand.STRAIGHT_FLUSH: pgettext("within a sentence", "a straight flush"),
        Hand.ROYAL_FLUSH: pgettext("within a sentence", "a royal flush"),
    }[hand]
