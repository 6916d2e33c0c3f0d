"""What a rule set pays per unit staked, asked of the settlement function itself."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import DECK, HAND_SIZE, RANKS, SUITS, Card, Cards, parse_cards
from dealer_assist.game.ranking import HANDS, Hand, hand_of, strength
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import settle
from dealer_assist.game.wagers import Wager

ALL_HANDS = comb(len(DECK), HAND_SIZE)
# Not translated: these are cards.
_WEAKEST_QUALIFIER = parse_cards("Ac Kd 4c 3d 2c")


class PayTerms(NamedTuple):
    """All that the main game's odds depend on, in Antes. A standoff is worth nothing."""

    fold: Fraction
    no_game: Fraction
    lose: Fraction
    wins: tuple[Fraction, ...]
    """For each of `HANDS`."""
    fees: tuple[Fraction | None, ...]
    """For exchanging one to five cards. None where that is not allowed."""
    forced_bets: tuple[int, ...] = (HAND_SIZE,)
    """The exchanges after which the box may not fold."""

    @property
    def exchanges(self) -> list[int]:
        return [count for count, fee in enumerate(self.fees, start=1) if fee is not None]


class BonusTerms(NamedTuple):
    """What a live bonus brings with each hand, per unit staked."""

    unbeaten: dict[Hand, Fraction]
    beaten: dict[Hand, Fraction]
    """When a qualifying dealer wins."""

    @property
    def depends_on_dealer(self) -> bool:
        return self.unbeaten != self.beaten


def terms_of(rules: Rules, ante: int | None = None) -> PayTerms:
    """The default Ante is the lowest: maximum payouts help the house least there."""
    stake = ante or rules.min_ante
    examples = _census().strongest

    def result(hand: Hand, dealer: Cards, decision: Decision = Decision.BET) -> Fraction:
        box = Box(1, stake, decision=decision, shown=examples[hand])
        return Fraction(settle(rules, box, dealer).net, stake)

    return PayTerms(
        fold=result(Hand.HIGH_CARD, _WEAKEST_QUALIFIER, Decision.FOLD),
        no_game=result(Hand.PAIR, examples[Hand.HIGH_CARD]),
        lose=result(Hand.HIGH_CARD, _WEAKEST_QUALIFIER),
        wins=(Fraction(0), *(result(hand, _WEAKEST_QUALIFIER) for hand in HANDS[1:])),
        fees=tuple(
            Fraction(rules.fee(stake, count), stake) if count in rules.exchange_counts else None
            for count in range(1, HAND_SIZE + 1)
        ),
        forced_bets=tuple(filter(rules.forces_bet, rules.exchange_counts)),
    )


def bonus_terms(rules: Rules, stake: int | None = None) -> BonusTerms:
    bonus, examples = stake or rules.min_bonus, _census().strongest

    def result(hand: Hand, dealer: Cards) -> Fraction:
        box = Box(1, rules.min_ante, bonus, decision=Decision.BET, shown=examples[hand])
        return Fraction(settle(rules, box, dealer).amount(Wager.BONUS), bonus)

    against = (examples[Hand.HIGH_CARD], examples[Hand.ROYAL_FLUSH])
    return BonusTerms(*({hand: result(hand, dealer) for hand in HANDS} for dealer in against))


def hand_counts() -> Mapping[Hand, int]:
    """How many of `ALL_HANDS` make each hand, weakest first."""
    return {hand: _census().counts[hand] for hand in HANDS}


def mixed_suits(ranks: tuple[int, ...]) -> Cards:
    """Cards of these ascending ranks that are no flush."""
    return tuple(Card(RANKS[rank] + SUITS[place % len(SUITS)]) for place, rank in enumerate(ranks))


def one_suit(ranks: tuple[int, ...]) -> Cards:
    return tuple(Card(RANKS[rank] + SUITS[0]) for rank in ranks)


def hand_patterns() -> Iterator[tuple[Cards, int]]:
    """One hand of each strength, with the number of hands that differ from it only by suit."""
    for ranks in combinations_with_replacement(range(len(RANKS)), HAND_SIZE):
        ways = prod(comb(len(SUITS), ranks.count(rank)) for rank in set(ranks))
        if len(set(ranks)) == HAND_SIZE:
            yield one_suit(ranks), len(SUITS)
            ways -= len(SUITS)
        if ways:
            yield mixed_suits(ranks), ways


class _Census(NamedTuple):
    counts: Counter[Hand]
    strongest: dict[Hand, Cards]


@cache
def _census() -> _Census:
    census = _Census(Counter(), {})
    for score, cards, ways in sorted((strength(cards), cards, n) for cards, n in hand_patterns()):
        census.counts[hand_of(score)] += ways
        census.strongest[hand_of(score)] = cards
    return census
