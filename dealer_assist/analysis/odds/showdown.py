"""How the dealer's possible hands fall against each final hand, and what that pays."""

from collections.abc import Iterator
from math import comb

import numpy as np

from dealer_assist.analysis.odds.hands import (
    AS_FLUSH,
    FINAL_COUNTS,
    HAND_PLACE,
    HIDDEN,
    MASKS,
    PLAIN,
    STRENGTH,
    SUIT_COUNT,
    UNSEEN,
    packs_without,
    suited,
)
from dealer_assist.analysis.odds.ranks import (
    RANK_COUNT,
    Array,
    avoiding,
    blocks,
    containing,
    groups,
    joined,
)
from dealer_assist.analysis.odds.terms import PayTerms
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.ranking import LOWEST_QUALIFIER

# Below the first cut the dealer has no game, below the second loses, and below the third ties.
_CUTS = np.maximum(np.stack([0 * STRENGTH, STRENGTH, STRENGTH + 1]), LOWEST_QUALIFIER)


def dealer_hands(discards: int) -> int:
    return comb(UNSEEN - discards, HIDDEN)


def dealer_finals(up: int) -> Array:
    """The dealer's final, flushes aside, for each group of four hidden ranks."""
    return joined(HIDDEN, 1)[:, up]


class Showdown:
    """Counts of the dealer's hands behind one up card. No rule of payment comes into them."""

    def __init__(self, up: int, by_rank: Array) -> None:
        self.up = up
        self.by_rank = by_rank
        """(cut, group of discards, final), as though the dealer's flushes were not flushes."""
        places, masks = suited(HIDDEN)
        possible = masks >> up & 1 == 0
        plain, masks = dealer_finals(up)[places[possible]], masks[possible]
        self._as_plain = _SuitedHands(STRENGTH[plain], masks)
        self._as_flush = _SuitedHands(STRENGTH[AS_FLUSH[plain]], masks)

    def below(self, finals: Array, discards: Array | int, seen: Array) -> Array:
        """The dealer's hands below each cut. `seen` masks the player's cards of the up card's
        suit, discards included."""
        cells = discards * len(STRENGTH) + finals
        counts: Array = self.by_rank.reshape(len(_CUTS), -1).take(cells, axis=1)
        counts += self._as_flush.below(finals, seen)
        counts -= self._as_plain.below(finals, seen)
        return counts


def showdown_with_discards(up: int, most: int = HIDDEN) -> Showdown:
    theirs = STRENGTH[dealer_finals(up), None, None]
    left = packs_without(FINAL_COUNTS, up)
    table = np.empty((len(_CUTS), groups(most).stop, len(STRENGTH)), np.int32)
    for finals in blocks(len(STRENGTH), 128):
        sums = containing((theirs < _CUTS[:, finals]).astype(np.int16), left[finals], HIDDEN)
        table[..., finals] = avoiding(sums, most).swapaxes(0, 1)
    return Showdown(up, table)


def showdowns_without_discards() -> Iterator[Showdown]:
    """For each up card. One pass over the dealer's whole hands serves them all."""
    # Comparing small integers is quicker.
    order = np.unique(STRENGTH)
    theirs = np.searchsorted(order, STRENGTH[PLAIN, None, None]).astype(np.int16)
    cuts, left = np.searchsorted(order, _CUTS).astype(np.int16), SUIT_COUNT - FINAL_COUNTS
    table = np.empty((RANK_COUNT, len(_CUTS), len(STRENGTH)), np.int32)
    for finals in blocks(len(STRENGTH), 128):
        below = (theirs < cuts[:, finals]).astype(np.int16)
        table[..., finals] = containing(below, left[finals], HAND_SIZE)[1]
    return (Showdown(up, counts[:, None]) for up, counts in enumerate(table))


class _SuitedHands:
    """Running counts of the dealer's one-suit hands, weakest first, by the mask of cards out."""

    def __init__(self, strengths: Array, masks: Array) -> None:
        order, out = np.argsort(strengths), np.arange(MASKS, dtype=np.int16)
        self._running = np.zeros((len(order) + 1, MASKS), np.int16)
        for place, mask in enumerate(masks[order].tolist()):
            np.add(self._running[place], out & mask == 0, out=self._running[place + 1])
        self._rows = np.searchsorted(strengths[order], _CUTS) * MASKS

    def below(self, finals: Array, seen: Array) -> Array:
        cells = self._rows.take(finals, axis=1)
        cells += seen
        counts: Array = self._running.take(cells)
        return counts


class Payouts:
    """PayTerms as arrays. Moments are a result's mean and mean square, along the first axis."""

    def __init__(self, terms: PayTerms) -> None:
        self.fold, self.no_game, self.lose = map(float, (terms.fold, terms.no_game, terms.lose))
        self.wins: Array = np.array(terms.wins, float)[HAND_PLACE]
        self._fees, self._forced_bets = terms.fees, terms.forced_bets

    def result(self, ours: Array, theirs: Array) -> Array:
        """Of a bet, from the two finals."""
        lead = STRENGTH[ours] - STRENGTH[theirs]
        contested = np.where(lead > 0, self.wins[ours], np.where(lead < 0, self.lose, 0))
        return np.where(STRENGTH[theirs] < LOWEST_QUALIFIER, self.no_game, contested)

    def betting(self, finals: Array, below: Array, discards: int, power: int = 1) -> Array:
        """The mean of a bet's result raised to `power`."""
        hands = dealer_hands(discards)
        total: Array = (below[1] - below[0]) * (self.wins**power).take(finals)
        total += below[0] * self.no_game**power
        total += (hands - below[2]) * self.lose**power
        total /= hands
        return total

    def bet_or_fold(self, finals: Array, below: Array, discards: int) -> Array:
        """The moments of whichever is better, and allowed."""
        mean, square = (self.betting(finals, below, discards, power) for power in (1, 2))
        least = self.least(discards)
        return np.stack([np.maximum(mean, least), np.where(mean < least, self.fold**2, square)])

    def least(self, discards: int) -> float:
        """What the box can settle for instead of betting."""
        return -np.inf if discards in self._forced_bets else self.fold

    def fee(self, discards: int) -> float:
        fee = self._fees[discards - 1]
        assert fee is not None
        return float(fee)

    def after_fee(self, moments: Array, discards: int) -> Array:
        (mean, square), fee = moments, self.fee(discards)
        return np.stack([mean - fee, square - 2 * fee * mean + fee**2])
