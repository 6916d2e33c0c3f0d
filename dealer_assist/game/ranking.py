"""The strength of five cards, as one number: the higher wins and equal is a standoff."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import combinations

from dealer_assist.game.cards import DECK, RANKS, Cards
from dealer_assist.text import N_, _


class Hand(StrEnum):
    HIGH_CARD = "high_card"
    ACE_KING = "ace_king"
    PAIR = "pair"
    TWO_PAIR = "two_pair"
    THREE_OF_A_KIND = "three_of_a_kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    STRAIGHT_FLUSH = "straight_flush"
    ROYAL_FLUSH = "royal_flush"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    Hand.HIGH_CARD: N_("High card"),
    Hand.ACE_KING: N_("Ace-King"),
    Hand.PAIR: N_("Pair"),
    Hand.TWO_PAIR: N_("Two pair"),
    Hand.THREE_OF_A_KIND: N_("Three of a kind"),
    Hand.STRAIGHT: N_("Straight"),
    Hand.FLUSH: N_("Flush"),
    Hand.FULL_HOUSE: N_("Full house"),
    Hand.FOUR_OF_A_KIND: N_("Four of a kind"),
    Hand.STRAIGHT_FLUSH: N_("Straight flush"),
    Hand.ROYAL_FLUSH: N_("Royal flush"),
}
HANDS = tuple(Hand)
"""Weakest first."""

# A strength is six base-16 digits: the hand, then its ranks (2 to 14) in order of importance.
_HAND_SHIFT = 20
_ACE, _KING = 14, 13
_BASE = {hand: place << _HAND_SHIFT for place, hand in enumerate(HANDS)}
LOWEST_QUALIFIER = _BASE[Hand.ACE_KING]

# No rank occurs five times, so a sum of powers of five names the ranks exactly.
_POWER = {rank: 5 ** (rank - 2) for rank in range(2, _ACE + 1)}
_WEIGHT = {card: _POWER[RANKS.index(card[0]) + 2] for card in DECK}


def _rank_patterns() -> Iterator[tuple[Hand, tuple[int, ...]]]:
    """Every hand that repeats a rank."""
    descending = range(_ACE, 1, -1)
    for main in descending:
        others = [rank for rank in descending if rank != main]
        for other in others:
            yield Hand.FOUR_OF_A_KIND, (main, main, main, main, other)
            yield Hand.FULL_HOUSE, (main, main, main, other, other)
        for two in combinations(others, 2):
            yield Hand.THREE_OF_A_KIND, (main, main, main, *two)
            yield Hand.TWO_PAIR, (two[0], two[0], two[1], two[1], main)
        for three in combinations(others, 3):
            yield Hand.PAIR, (main, main, *three)


def _build_tables() -> tuple[dict[int, int], dict[int, int]]:
    mixed, suited = {}, {}
    power = _POWER
    for hand, (a, b, c, d, e) in _rank_patterns():
        key = power[a] + power[b] + power[c] + power[d] + power[e]
        mixed[key] = _BASE[hand] | a << 16 | b << 12 | c << 8 | d << 4 | e
    for a, b, c, d, e in combinations(range(_ACE, 1, -1), 5):
        key = power[a] + power[b] + power[c] + power[d] + power[e]
        ranks = a << 16 | b << 12 | c << 8 | d << 4 | e
        if ranks == 0xE5432:
            plain, flush, ranks = Hand.STRAIGHT, Hand.STRAIGHT_FLUSH, 0x54321
        elif a - e == 4:
            plain, flush = Hand.STRAIGHT, Hand.ROYAL_FLUSH if a == _ACE else Hand.STRAIGHT_FLUSH
        else:
            plain, flush = Hand.ACE_KING if b == _KING else Hand.HIGH_CARD, Hand.FLUSH
        mixed[key], suited[key] = _BASE[plain] | ranks, _BASE[flush] | ranks
    return mixed, suited


_MIXED, _SUITED = _build_tables()


def strength(cards: Cards) -> int:
    """Rank five different cards."""
    a, b, c, d, e = cards
    key = _WEIGHT[a] + _WEIGHT[b] + _WEIGHT[c] + _WEIGHT[d] + _WEIGHT[e]
    if a[1] == b[1] == c[1] == d[1] == e[1]:
        return _SUITED[key]
    return _MIXED[key]


def hand_of(hand_strength: int) -> Hand:
    return HANDS[hand_strength >> _HAND_SHIFT]


def ranks_of(hand_strength: int) -> tuple[int, ...]:
    """The five ranks in the order that decides a tie. The ace of A-2-3-4-5 is 1."""
    return tuple(hand_strength >> shift & 15 for shift in (16, 12, 8, 4, 0))


def qualifies(cards: Cards) -> bool:
    return strength(cards) >= LOWEST_QUALIFIER
