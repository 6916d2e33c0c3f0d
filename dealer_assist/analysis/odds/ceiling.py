"""A ceiling on what each exchange of two or more cards is worth.

It is exact but for the dealer's flushes, at most 0.45% of hands, which it lets fall the player's
way. That leaves a sum over ranks, which is cheap enough to take for every hand.
"""

from collections.abc import Sequence
from math import comb

import numpy as np

from dealer_assist.analysis.odds.exchange import discard_orders
from dealer_assist.analysis.odds.hands import (
    FLUSHES,
    HIDDEN,
    PLAIN,
    STRENGTH,
    SUIT_COUNT,
    UNSEEN,
    packs_without,
    positions_in,
    suited,
)
from dealer_assist.analysis.odds.ranks import (
    COUNTS,
    RANK_COUNT,
    Array,
    blocks,
    containing,
    draws,
    groups,
    place_of,
)
from dealer_assist.analysis.odds.showdown import Payouts, Showdown, dealer_hands
from dealer_assist.game.cards import HAND_SIZE

_MOST_DEALER_FLUSHES = comb(RANK_COUNT - 1, HIDDEN)


class Ceilings:
    def __init__(self, hands: Array, counts: Sequence[int] = (2, 3, 4)) -> None:
        self._counts = counts
        self.choices = [(count, order) for count in counts for order in discard_orders(count)]
        self._cells = [_cells(hands[:, order], count) for count, order in self.choices]

    def of(self, showdown: Showdown, payouts: Payouts, rows: Array) -> Array:
        """(choice, hand), fee included."""
        tables = {count: _table(showdown, payouts, count) for count in self._counts}
        ceilings = np.empty((len(self.choices), len(rows)))
        for ceiling, (count, _), cells in zip(ceilings, self.choices, self._cells, strict=True):
            table = tables[count]
            table.take(cells[0][rows], out=ceiling)
            # Each further suit adds its flushes, less the part of the cell that is by rank alone.
            for more in cells[1:]:
                ceiling += table.take(more[rows]) - table.take(more[rows] % table[0].size)
        return ceilings


def _shape(count: int) -> tuple[int, int, int]:
    """(flush draw, discards, kept cards). Flush draw 0 is none. The others say which discards
    are of the suit drawn to, and in the next bit whether the up card is."""
    return 1 + (2 << count), len(draws(count).kinds), len(draws(HAND_SIZE - count).kinds)


def _cells(hands: Array, count: int) -> list[Array]:
    """One for each suit that could be drawn to: that of the kept cards, or any if none is kept."""
    kept, discards = hands[:, :-count], hands[:, -count:]
    by_rank = (place_of(discards % RANK_COUNT), place_of(kept % RANK_COUNT))

    def drawing_to(suit: Array) -> Array:
        is_draw = (kept // RANK_COUNT == suit[:, None]).all(axis=1)
        flush_draw = is_draw * (1 + positions_in(discards, suit) + ((suit == 0) << count))
        return np.asarray(np.ravel_multi_index((flush_draw, *by_rank), _shape(count)), np.int32)

    if count < HAND_SIZE:
        return [drawing_to(hands[:, 0] // RANK_COUNT)]
    return [drawing_to(np.full(len(hands), suit)) for suit in range(SUIT_COUNT)]


def _table(showdown: Showdown, payouts: Payouts, count: int) -> Array:
    finals, keeps = np.arange(len(STRENGTH)), HAND_SIZE - count
    # A dealer's flush beats anything less. Against the rest it may turn no game into a win.
    allowance = np.maximum(payouts.wins - payouts.no_game, 0) * (
        STRENGTH[FLUSHES].min() <= STRENGTH
    )
    allowance *= _MOST_DEALER_FLUSHES / dealer_hands(count)
    places, masks = suited(HAND_SIZE)
    completes = (COUNTS[groups(HAND_SIZE)][places, None] >= COUNTS[groups(keeps)]).all(axis=-1)
    completes = completes.astype(float)
    left = packs_without(COUNTS[groups(count)], showdown.up)
    table = np.empty(_shape(count))
    for block in blocks(len(left), 32):
        below = showdown.by_rank[:, groups(count)][:, block]
        best = np.maximum(payouts.betting(finals, below, count) + allowance, payouts.least(count))
        by_rank = np.ascontiguousarray(best[:, PLAIN].T)[:, None]
        table[:, block] = containing(by_rank, left[block], HAND_SIZE)[keeps][:, 0].T
        gain = best[:, FLUSHES] - best[:, places]
        possible = _gone(draws(count).kinds[block], showdown.up)[..., None] & masks.astype(np.int16)
        table[1:, block] += np.tensordot(gain * (possible == 0), completes, 1)
    return table / comb(UNSEEN, count) - payouts.fee(count)


def _gone(discards: Array, up: int) -> Array:
    """(flush draw, discards): the mask of the ranks that the suit has lost."""
    ranks = np.column_stack([discards, np.full(len(discards), up)])
    lost = np.arange(1 << ranks.shape[1])[:, None, None] >> np.arange(ranks.shape[1]) & 1
    gone: Array = np.bitwise_or.reduce(lost << ranks, axis=-1).astype(np.int16)
    return gone
