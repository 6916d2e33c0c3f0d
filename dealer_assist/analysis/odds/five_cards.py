"""Exchanging all five cards, exactly: every new hand against every dealer's hand.

Each pair of hands is first paid by its ranks alone. Three corrections follow: for the dealer's
flushes, for the player's, and for the two together.
"""

from math import comb

import numpy as np

from dealer_assist.analysis.odds.hands import (
    FINAL_COUNTS,
    FLUSHES,
    HIDDEN,
    MASKS,
    PLAIN,
    SUIT_COUNT,
    UNSEEN,
    mask_in,
    packs_without,
    positions_in,
    suited,
)
from dealer_assist.analysis.odds.ranks import (
    RANK_COUNT,
    Array,
    avoiding,
    blocks,
    containing,
    draws,
    groups,
    place_of,
)
from dealer_assist.analysis.odds.showdown import Payouts, dealer_finals
from dealer_assist.game.cards import HAND_SIZE

_PAIRS = comb(UNSEEN, HAND_SIZE) * comb(UNSEEN - HAND_SIZE, HIDDEN)
_COLUMNS = 32
_SUITED, _FLUSH_MASKS = suited(HAND_SIZE)
_PATTERNS = np.arange(2 << HAND_SIZE)
"""Which of the five discards, and then the up card, share a rank with a flush."""
_UP_CARD = 1 << HAND_SIZE


class FiveCardExchange:
    """The two `prepare` steps are shared by all up cards, and can run side by side."""

    def __init__(self, payouts: Payouts) -> None:
        self._payouts = payouts
        self._by_rank = np.zeros((len(PLAIN), 2, RANK_COUNT))
        """(discards, moment, up card)."""
        self._against_flush = np.empty((len(PLAIN), 2, len(FLUSHES)))
        """(discards, moment, dealer's flush): what it changes, over all new hands."""

    def prepare_flushes(self) -> None:
        left = SUIT_COUNT - FINAL_COUNTS[FLUSHES]
        for block in blocks(len(FLUSHES), _COLUMNS):
            change = self._paid(PLAIN, FLUSHES[block]) - self._paid(PLAIN, _SUITED[block])
            self._against_flush[..., block] = _sum(change, left[block], HAND_SIZE)

    def prepare_ranks(self) -> None:
        left = SUIT_COUNT - FINAL_COUNTS[PLAIN]
        for block in blocks(len(PLAIN), _COLUMNS):
            sums = _sum(self._paid(PLAIN, PLAIN[block]), left[block], HAND_SIZE)
            sums *= draws(HAND_SIZE).take(block).ways(left)[:, None]
            self._by_rank += np.tensordot(sums, FINAL_COUNTS[block].astype(float), 1)
        # Of the cards left in the up card's rank, one is the up card.
        self._by_rank /= np.maximum(left, 1)[:, None]

    def moments(self, hands: Array, up: int) -> Array:
        """For `hands` in order of rank, fee included."""
        discards = place_of(hands % RANK_COUNT)
        showing = np.flatnonzero(_FLUSH_MASKS >> up & 1)
        theirs = _by_pattern(self._against_flush[..., showing], _FLUSH_MASKS[showing], up)
        ours = self._our_flushes(up)
        same_suit, other_suit = self._both_flushes(showing)
        seen, positions = _MASK_PLACE[mask_in(hands, 0)], positions_in(hands, 0)
        total = self._by_rank[discards, :, up] + theirs[discards, :, positions]
        total += ours[discards, :, positions | _UP_CARD] + same_suit[seen]
        for suit in range(1, SUIT_COUNT):
            total += ours[discards, :, positions_in(hands, suit)]
            total += other_suit[:, _MASK_PLACE[mask_in(hands, suit)], seen].T
        return self._payouts.after_fee(total.T / _PAIRS, HAND_SIZE)

    def _paid(self, ours: Array, theirs: Array) -> Array:
        """(ours, moment, theirs)."""
        result = self._payouts.result(ours[:, None], theirs)
        return np.stack([result, result * result], axis=1)

    def _our_flushes(self, up: int) -> Array:
        theirs, left = dealer_finals(up), packs_without(FINAL_COUNTS[FLUSHES], up)
        total = np.zeros((len(PLAIN), 2, len(_PATTERNS)))
        for wide in blocks(len(FLUSHES), 8 * _COLUMNS):
            change = (self._paid(FLUSHES[wide], theirs) - self._paid(_SUITED[wide], theirs)).T
            sums = [
                _sum(np.ascontiguousarray(change[..., block]), left[wide][block], HIDDEN)
                for block in blocks(change.shape[-1], _COLUMNS)
            ]
            total += _by_pattern(np.concatenate(sums, axis=-1), _FLUSH_MASKS[wide], up)
        return total

    def _both_flushes(self, showing: Array) -> tuple[Array, Array]:
        """By the masks of the discards: in one suit, and in the player's and the dealer's."""
        change = np.zeros((len(FLUSHES), 2, len(showing)))
        for ours, sign in ((FLUSHES, 1), (_SUITED, -1)):
            change += sign * self._paid(ours, FLUSHES[showing])
            change -= sign * self._paid(ours, _SUITED[showing])
        their_masks = _FLUSH_MASKS[showing]
        mine, theirs = np.nonzero(_FLUSH_MASKS[:, None] & their_masks == 0)
        used, pair = np.unique(_FLUSH_MASKS[mine] | their_masks[theirs], return_inverse=True)
        by_ranks_used = np.zeros((len(used), 2))
        np.add.at(by_ranks_used, pair, change[mine, :, theirs])
        ours_free, theirs_free = _free(_FLUSH_MASKS), _free(their_masks)
        other_suit = np.zeros((2, len(_SHORT_MASKS), len(_SHORT_MASKS)))
        for size in range(HAND_SIZE + 1):
            rows = np.flatnonzero(size == _MASK_SIZES)
            fitting = int((HAND_SIZE - size >= _MASK_SIZES).sum())
            for moment, table in enumerate(other_suit):
                table[rows, :fitting] = np.linalg.multi_dot(
                    [ours_free[rows], change[:, moment], theirs_free[:fitting].T]
                )
        return _free(used) @ by_ranks_used, other_suit


_SHORT_MASKS = np.concatenate([suited(size).masks for size in range(HAND_SIZE + 1)])
_MASK_SIZES = np.bitwise_count(_SHORT_MASKS)
_MASK_PLACE = np.zeros(MASKS, np.intp)
_MASK_PLACE[_SHORT_MASKS] = np.arange(len(_SHORT_MASKS))


def _free(masks: Array) -> Array:
    """(mask of discards, hand): 1 where the discards leave that one-suit hand possible."""
    free: Array = (_SHORT_MASKS[:, None] & masks == 0).astype(float)
    return free


def _sum(values: Array, left: Array, size: int) -> Array:
    """For each group of five discards, over the hands of `size` that hold none of them."""
    return avoiding(containing(values, left, size), HAND_SIZE)[groups(HAND_SIZE)]


def _by_pattern(values: Array, masks: Array, up: int) -> Array:
    """Sum (discards, moment, flush) over the flushes that each pattern leaves possible."""
    holds = (masks >> np.arange(RANK_COUNT)[:, None] & 1).astype(np.uint8)
    patterns = np.tile(holds[up] * np.uint8(_UP_CARD), (len(PLAIN), 1))
    for position, ranks in enumerate(draws(HAND_SIZE).kinds.T):
        patterns |= (holds << position)[ranks]
    cells = (patterns + len(_PATTERNS) * PLAIN[:, None]).ravel()
    sums = [
        np.bincount(cells, values[:, moment].ravel(), len(PLAIN) * len(_PATTERNS))
        for moment in range(2)
    ]
    possible = (_PATTERNS[:, None] & _PATTERNS == 0).astype(float)
    table: Array = np.reshape(sums, (-1, len(_PATTERNS))) @ possible
    return table.reshape(2, len(PLAIN), -1).swapaxes(0, 1)
