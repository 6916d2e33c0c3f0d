"""Sums over hands by rank alone.

Up to five ranks, repeats allowed, make a group. Groups are numbered smallest first, and tables
have the axes (group, channel, column): each column is a sum of its own, with its own cards left.
Groups that no pack could hold get meaningless values, which only ever meet a weight of zero.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealer_assist.game.cards import HAND_SIZE, RANKS

Array = NDArray[Any]

RANK_COUNT = len(RANKS)
_FIRST = [0, *(comb(RANK_COUNT + size, size) for size in range(HAND_SIZE + 1))]
_PLACE = (HAND_SIZE + 1) ** np.arange(RANK_COUNT, dtype=np.int64)


class Draws(NamedTuple):
    """Ways to pick some cards, where cards of one kind are not told apart."""

    kinds: Array
    """(draw, card), ascending."""
    repeats: Array
    """How many earlier cards of the draw are of the same kind."""

    def take(self, chosen: Array | slice) -> "Draws":
        return Draws(self.kinds[chosen], self.repeats[chosen])

    def ways(self, left: Array) -> Array:
        """From cards `left` (pack, kind), the number of ways to make each: (pack, draw)."""
        ordered = np.ones((len(left), len(self.kinds)), np.int16)
        for kinds, repeats in zip(self.kinds.T, self.repeats.T, strict=True):
            ordered *= left.take(kinds, axis=1) - repeats
        ways: Array = ordered / (self.repeats + 1).prod(axis=1)
        return ways


@cache
def draws(size: int, kind_count: int = RANK_COUNT) -> Draws:
    kinds = np.array(list(combinations_with_replacement(range(kind_count), size)), np.intp)
    repeats = np.zeros(kinds.shape, np.int8)
    for card in range(1, size):
        repeats[:, card] = (repeats[:, card - 1] + 1) * (kinds[:, card] == kinds[:, card - 1])
    return Draws(kinds, repeats)


def groups(size: int) -> slice:
    return slice(_FIRST[size], _FIRST[size + 1])


_KEYS = np.concatenate([_PLACE[draws(size).kinds].sum(axis=1) for size in range(HAND_SIZE + 1)])
_BY_KEY = np.argsort(_KEYS)
COUNTS: Array = (_KEYS[:, None] // _PLACE % (HAND_SIZE + 1)).astype(np.int8)
"""(group, rank)."""


def _group_of(keys: Array) -> Array:
    return _BY_KEY[np.searchsorted(_KEYS[_BY_KEY], keys)]


def place_of(ranks: Array) -> Array:
    """Where the ranks along the last axis come among the groups of their size."""
    return _group_of(_PLACE[ranks].sum(axis=-1)) - _FIRST[ranks.shape[-1]]


@cache
def joined(size: int, more: int) -> Array:
    """The place of each group of `size` with each group of `more` added."""
    return _group_of(_KEYS[groups(size), None] + _KEYS[groups(more)]) - _FIRST[size + more]


def blocks(count: int, width: int) -> Iterator[slice]:
    """Short runs, whose working arrays stay in the processor's cache."""
    return (slice(start, min(start + width, count)) for start in range(0, count, width))


def containing(values: Array, left: Array, size: int) -> list[Array]:
    """For each size, and each group of it: the sum over the hands that hold those given cards.

    `values` has a row for each hand of `size`, drawn from cards `left` (column, rank).
    """
    left = np.ascontiguousarray(left.T, values.dtype)
    sums = [values]
    for held in reversed(range(size)):
        larger, counts = sums[0], COUNTS[groups(held)].astype(values.dtype)
        if larger.dtype == np.int16 and size - held > 2:
            larger = larger.astype(np.int32)
        total = np.zeros((len(counts), *values.shape[1:]), larger.dtype)
        for rank in range(RANK_COUNT):
            part = larger.take(joined(held, 1)[:, rank], axis=0)
            part *= left[rank] - counts[:, rank, None, None]
            total += part
        # Each hand was reached once through each of its other cards.
        sums.insert(0, total / (size - held) if total.dtype.kind == "f" else total // (size - held))
    return sums


def avoiding(sums: list[Array], most: int) -> Array:
    """From `containing`, for each group of up to `most`: the sum over the hands that hold none
    of those cards. This is inclusion-exclusion, taken one card at a time."""
    table = np.zeros((_FIRST[most + 1], *sums[0].shape[1:]), sums[0].dtype)
    for size, rows in enumerate(sums[: most + 1]):
        table[groups(size)] = rows
    for rows, fewer in _exclusion_steps(most):
        part = table.take(fewer, axis=0)
        part -= table.take(rows, axis=0)
        table[rows] = part
    return table


@cache
def _exclusion_steps(most: int) -> list[tuple[Array, Array]]:
    steps = []
    for rank in range(RANK_COUNT):
        for copies in range(most):
            rows = np.flatnonzero(COUNTS[: _FIRST[most + 1], rank] > copies)
            steps.append((rows, _group_of(_KEYS[rows] - _PLACE[rank])))
    return steps
