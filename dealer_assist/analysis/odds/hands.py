"""Hands as arrays.

A card is 13 × suit + rank, and suit 0 is always the up card's, so the up card is just a rank.
A mask has a bit for each rank. A final is a hand as the showdown sees it: its place among the
groups of five ranks, or one of the further numbers that follow those for the flushes.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from dealer_assist.analysis.odds.ranks import (
    COUNTS,
    RANK_COUNT,
    Array,
    Draws,
    draws,
    groups,
    place_of,
)
from dealer_assist.analysis.odds.terms import mixed_suits, one_suit
from dealer_assist.game.cards import HAND_SIZE, SUITS
from dealer_assist.game.ranking import HANDS, hand_of, strength

SUIT_COUNT = len(SUITS)
UNSEEN = 46
"""The cards that are neither the player's first five nor the up card."""
HIDDEN = HAND_SIZE - 1
MASKS = 1 << RANK_COUNT


class Suited(NamedTuple):
    """The groups of one size that a single suit can hold."""

    places: Array
    masks: Array


@cache
def suited(size: int) -> Suited:
    places = np.flatnonzero(~draws(size).repeats.any(axis=1))
    return Suited(places, (1 << draws(size).kinds[places]).sum(axis=1))


_FIVES = [tuple(ranks) for ranks in draws(HAND_SIZE).kinds.tolist()]
PLAIN = np.arange(len(_FIVES))
FLUSHES = len(PLAIN) + np.arange(len(suited(HAND_SIZE).places))
AS_FLUSH = PLAIN.copy()
AS_FLUSH[suited(HAND_SIZE).places] = FLUSHES
FINAL_COUNTS = COUNTS[groups(HAND_SIZE)][np.concatenate([PLAIN, suited(HAND_SIZE).places])]
STRENGTH = np.array(
    [strength(mixed_suits(ranks)) if ranks[0] != ranks[-1] else 0 for ranks in _FIVES]
    + [strength(one_suit(_FIVES[place])) for place in suited(HAND_SIZE).places],
    np.int32,
)
HAND_PLACE = np.array([HANDS.index(hand_of(score)) for score in STRENGTH.tolist()])


def final_of(hands: Array) -> Array:
    plain = place_of(hands % RANK_COUNT)
    return np.where(is_one_suit(hands), AS_FLUSH[plain], plain)


def is_one_suit(hands: Array) -> Array:
    suits = hands // RANK_COUNT
    same: Array = (suits == suits[..., :1]).all(axis=-1)
    return same


def mask_in(hands: Array, suit: Array | int) -> Array:
    """The ranks that each hand holds in a suit."""
    bits = np.int16(1) << hands % RANK_COUNT
    mask: Array = (bits * (hands // RANK_COUNT == np.expand_dims(suit, -1))).sum(axis=-1)
    return mask


def positions_in(hands: Array, suit: Array | int) -> Array:
    """Which of each hand's cards are of a suit, a bit for each position."""
    of_suit: Array = hands // RANK_COUNT == np.expand_dims(suit, -1)
    positions: Array = of_suit @ (1 << np.arange(hands.shape[-1]))
    return positions


def packs_without(counts: Array, up: int) -> Array:
    """The cards left of each rank once `counts` and the up card are out."""
    left: Array = SUIT_COUNT - counts - (np.arange(RANK_COUNT) == up)
    return left


_COPIES = np.repeat([1, SUIT_COUNT - 1], RANK_COUNT).astype(np.int8)


class Pickups(NamedTuple):
    """Draws that tell only the up card's suit from the rest, as only it can make the dealer's
    flush. Kinds 0 to 12 are the ranks in that suit, and 13 to 25 the ranks in any other."""

    draws: Draws
    places: Array
    masks: Array

    def ways(self, hands: Array, up: int) -> Array:
        left = np.tile(_COPIES, (len(hands), 1))
        left[:, up] = 0
        for cards in hands.T:
            kinds = np.minimum(cards, RANK_COUNT + cards % RANK_COUNT)
            left[np.arange(len(hands)), kinds] -= 1
        return self.draws.ways(left)


@cache
def pickups(size: int) -> Pickups:
    every = draws(size, 2 * RANK_COUNT)
    possible = every.take(np.flatnonzero((every.repeats < _COPIES[every.kinds]).all(axis=1)))
    return Pickups(possible, place_of(possible.kinds % RANK_COUNT), mask_in(possible.kinds, 0))


def first_hands() -> tuple[Array, Array]:
    """One hand, in order of rank, for each set that differ only by swapping the other three
    suits; and how many hands each stands for."""
    pack = np.arange(SUIT_COUNT * RANK_COUNT, dtype=np.int8)
    hands = pack[:, None]
    for _ in range(HAND_SIZE - 1):
        rows, cards = np.nonzero(hands[:, -1:] < pack)
        hands = np.column_stack([hands[rows], pack[cards]])
    hands = hands % SUIT_COUNT * RANK_COUNT + hands // SUIT_COUNT
    first, second, third = (mask_in(hands, suit) for suit in (1, 2, 3))
    chosen = (first >= second) & (second >= third)
    equal_suits = (first == second)[chosen].astype(np.intp) + (second == third)[chosen]
    return hands[chosen], np.array([6, 3, 1])[equal_suits]
