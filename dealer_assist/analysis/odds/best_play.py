"""Best play with exchanges: the best choice for every hand against every up card."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from dealer_assist.analysis.odds.ceiling import Ceilings
from dealer_assist.analysis.odds.exchange import OneCardChoices, exchange_last
from dealer_assist.analysis.odds.figures import FullOdds, Return
from dealer_assist.analysis.odds.five_cards import FiveCardExchange
from dealer_assist.analysis.odds.hands import HIDDEN, final_of, first_hands, mask_in
from dealer_assist.analysis.odds.ranks import RANK_COUNT, Array
from dealer_assist.analysis.odds.showdown import Payouts, Showdown, showdown_with_discards
from dealer_assist.analysis.odds.terms import PayTerms
from dealer_assist.background.threads import side_by_side
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.progress import Progress

# Each thread holds its own tables, so memory sets this limit.
_MOST_THREADS = 2
_SAMPLES_PER_UP_CARD = 600
_Z_95 = 1.96


class UpCardOdds(NamedTuple):
    one_card: Array
    best_play: Array
    sampling_variance: float
    shortfall: float | None


class Solver:
    """Holds what the up cards share. Run `preparations` first."""

    def __init__(self, terms: PayTerms, hands: Array, weights: Array) -> None:
        self._payouts, self._hands, self._weights = Payouts(terms), hands, weights
        self._allowed = terms.exchanges
        # Five cards can be added up whole only if the player has no choice left after them.
        is_blind = HAND_SIZE in terms.forced_bets
        self._searched = [n for n in self._allowed if n > 1 and not (n == HAND_SIZE and is_blind)]
        self.most_discards = max(self._searched, default=1)
        self.five_cards = FiveCardExchange(self._payouts) if is_blind else None
        five = self.five_cards
        self.preparations: list[Callable[[], None]] = [
            *((five.prepare_ranks, five.prepare_flushes) if five else ()),
            self._list_choices,
        ]

    def _list_choices(self) -> None:
        self._one_card = OneCardChoices(self._hands)
        self._ceilings = Ceilings(self._hands, self._searched)

    def solve(self, up: int, samples: int = _SAMPLES_PER_UP_CARD) -> UpCardOdds:
        payouts = self._payouts
        rows = np.flatnonzero((self._hands != up).all(axis=1))
        hands, chances = self._hands[rows], self._weights[rows] / self._weights[rows].sum()
        five_cards = self.five_cards.moments(hands, up) if self.five_cards else None
        showdown, finals = showdown_with_discards(up, self.most_discards), final_of(hands)
        best = payouts.bet_or_fold(finals, showdown.below(finals, 0, mask_in(hands, 0)), 0)
        if 1 in self._allowed:
            for choice in self._one_card.moments(showdown, payouts, rows):
                best = _better(best, choice)
        one_card = best @ chances
        if five_cards is not None:
            best = _better(best, five_cards)
        if not self._searched:
            return UpCardOdds(one_card, best @ chances, 0, None)

        ceilings = self._ceilings.of(showdown, payouts, rows)
        room = ceilings.max(axis=0) - best[0]
        doubtful = np.flatnonzero(room > 0)

        def gains(picked: Array) -> Array:
            at = doubtful[picked]
            found = self._search(showdown, hands[at], best[:, at], ceilings[:, at])
            return np.asarray(found - best[:, at])

        gain, variance = sum_gains(gains, chances[doubtful], room[doubtful], samples, up)
        return UpCardOdds(one_card, best @ chances + gain, variance, -float(room.max()))

    def _search(self, showdown: Showdown, hands: Array, best: Array, ceilings: Array) -> Array:
        """Try exchanges exactly, highest ceiling first, until none left could beat the best."""
        for choices in np.argsort(-ceilings, axis=0):
            hopeful = ceilings[choices, np.arange(len(hands))] > best[0]
            for choice in np.unique(choices[hopeful]):
                (count, order), rows = self._ceilings.choices[choice], hopeful & (choices == choice)
                moments = exchange_last(showdown, self._payouts, hands[rows][:, order], count)
                best[:, rows] = _better(best[:, rows], moments)
        return best


def _better(best: Array, choice: Array) -> Array:
    return np.where(choice[0] > best[0], choice, best)


def sum_gains(
    gains: Callable[[Array], Array], chances: Array, room: Array, samples: int, seed: int
) -> tuple[Array, float]:
    """What the searched exchanges add to the moments, and the sampling variance of the mean.

    The ceilings' total is known, so only the small gap between gain and `room` is sampled.
    """
    if len(chances) <= samples:
        return gains(np.arange(len(chances))) @ chances, 0
    # The gap grows with the size of the prize, so large prizes are picked more often.
    shares = chances * (1 + room) / (chances @ (1 + room))
    picked = np.random.default_rng(seed).choice(len(shares), samples, p=shares)
    gaps = gains(picked)
    gaps[0] -= room[picked]
    gaps *= chances[picked] / shares[picked]
    total = gaps.mean(axis=1)
    total[0] += chances @ room
    return total, float(gaps[0].var(ddof=1)) / samples


def work_out_best_play(terms: PayTerms, progress: Progress) -> FullOdds:
    solver = Solver(terms, *first_hands())
    before, steps = len(solver.preparations), len(solver.preparations) + RANK_COUNT
    threads = min(1 if solver.most_discards > HIDDEN else _MOST_THREADS, os.cpu_count() or 1)
    side_by_side(solver.preparations, threads, lambda done, _: progress(done, steps))
    results = side_by_side(
        [partial(solver.solve, up) for up in range(RANK_COUNT)],
        threads,
        lambda done, _: progress(before + done, steps),
    )
    spread = sum(result.sampling_variance for result in results) ** 0.5 / RANK_COUNT
    return FullOdds(
        one_card=_averaged([result.one_card for result in results]),
        best_play=_averaged([result.best_play for result in results]),
        best_play_error=100 * _Z_95 * spread,
        shortfall=min((r.shortfall for r in results if r.shortfall is not None), default=None),
    )


def _averaged(moments: list[Array]) -> Return:
    mean, square = map(float, np.mean(moments, axis=0))
    return Return(mean, square - mean**2)
