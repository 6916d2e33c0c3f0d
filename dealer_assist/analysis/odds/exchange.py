"""Exchanging cards, over every draw, with the better of bet and fold to follow."""

from itertools import combinations
from math import comb

import numpy as np

from dealer_assist.analysis.odds.hands import (
    AS_FLUSH,
    SUIT_COUNT,
    UNSEEN,
    is_one_suit,
    mask_in,
    pickups,
    suited,
)
from dealer_assist.analysis.odds.ranks import RANK_COUNT, Array, blocks, groups, joined, place_of
from dealer_assist.analysis.odds.showdown import Payouts, Showdown
from dealer_assist.game.cards import HAND_SIZE

_DRAWS_AT_ONCE = 50_000


def discard_orders(count: int) -> list[list[int]]:
    """Each choice of discards, as an order of the five positions that puts them last."""
    return [
        [*(place for place in range(HAND_SIZE) if place not in thrown), *thrown]
        for thrown in combinations(range(HAND_SIZE), count)
    ]


def exchange_last(showdown: Showdown, payouts: Payouts, hands: Array, count: int) -> Array:
    """The moments of exchanging each hand's last `count` cards, fee included."""
    keeps, drawn = HAND_SIZE - count, pickups(count)
    ranks, seen = hands % RANK_COUNT, mask_in(hands, 0)[:, None]
    kept = place_of(ranks[:, :keeps])
    discards = groups(count).start + place_of(ranks[:, keeps:])[:, None]

    def total(rows: Array | slice, finals: Array, new_seen: Array, ways: Array) -> Array:
        below = showdown.below(finals, discards[rows], seen[rows] | new_seen)
        sums: Array = np.einsum("mhd,hd->mh", payouts.bet_or_fold(finals, below, count), ways)
        return sums

    moments = np.zeros((2, len(hands)))
    for block in blocks(len(hands), max(_DRAWS_AT_ONCE // len(drawn.places), 1)):
        finals = joined(keeps, count)[kept[block]].take(drawn.places, axis=1)
        moments[:, block] = total(block, finals, drawn.masks, drawn.ways(hands[block], showdown.up))

    # The draws that complete a flush were counted by their ranks alone: put those right.
    places, masks = suited(count)
    for suit in range(SUIT_COUNT):
        flush_draws = np.flatnonzero((hands[:, :keeps] // RANK_COUNT == suit).all(axis=1))
        for block in blocks(len(flush_draws), _DRAWS_AT_ONCE // len(places)):
            rows, in_up_suit = flush_draws[block], int(suit == 0)
            gone = mask_in(hands[rows], suit)[:, None] | in_up_suit << showdown.up
            ways, new_seen = (masks & gone == 0).astype(float), masks * in_up_suit
            finals = joined(keeps, count)[kept[rows]].take(places, axis=1)
            moments[:, rows] += total(rows, AS_FLUSH[finals], new_seen, ways)
            moments[:, rows] -= total(rows, finals, new_seen, ways)
    return payouts.after_fee(moments / comb(UNSEEN, count), count)


class OneCardChoices:
    """Each hand's five choices of discard. Most are worth the same as many others."""

    def __init__(self, hands: Array) -> None:
        choices = np.concatenate([hands[:, order] for order in discard_orders(1)])
        suits = choices // RANK_COUNT
        flush_draw = is_one_suit(choices[:, :-1]) * (1 + (suits[:, 0] == suits[:, -1]))
        flush_draw += 3 * (flush_draw > 0) * (suits[:, 0] == 0)
        key = place_of(choices[:, :-1] % RANK_COUNT) * RANK_COUNT + choices[:, -1] % RANK_COUNT
        key = (key * 6 + flush_draw) << RANK_COUNT | mask_in(choices, 0)
        _, first, kinds = np.unique(key, return_index=True, return_inverse=True)
        self._distinct, self._kinds = choices[first], kinds.reshape(HAND_SIZE, -1)

    def moments(self, showdown: Showdown, payouts: Payouts, rows: Array) -> list[Array]:
        """For each choice of discard, in those hands."""
        possible = (self._distinct != showdown.up).all(axis=1)
        moments = np.zeros((2, len(possible)))
        moments[:, possible] = exchange_last(showdown, payouts, self._distinct[possible], 1)
        return [moments.take(kinds[rows], axis=1) for kinds in self._kinds]
