"""Adding up rounds. Results are from the house's side."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple, Self

from dealer_assist.game.wagers import OPTIONAL_WAGERS, WAGERS, Wager
from dealer_assist.journal.calendar import HOUR_MS, MINUTE_MS
from dealer_assist.progress import Progress
from dealer_assist.queries.round_sums import RoundSums, round_sums
from dealer_assist.queries.table_rounds import TableRounds

LONGEST_PAUSE_MS = 10 * MINUTE_MS
_CHART_POINTS = 300


@dataclass(slots=True)
class Totals:
    rounds: int = 0
    """Finished ones, void or not."""
    void: int = 0
    entered_later: int = 0
    dealing_ms: int = 0
    boxes: int = 0
    paid: int = 0
    overpaid: int = 0
    underpaid: int = 0
    swept: int = 0
    stakes: Counter[Wager] = field(default_factory=Counter)
    """Without void boxes, whose chips went back."""
    results: Counter[Wager] = field(default_factory=Counter)

    @property
    def staked(self) -> int:
        return self.stakes.total()

    @property
    def computed(self) -> int:
        return self.results.total()

    @property
    def wagers(self) -> list[Wager]:
        """Those worth a line. A wager that only some houses offer has none unless it was played."""
        return [wager for wager in WAGERS if wager not in OPTIONAL_WAGERS or self.stakes[wager]]

    @property
    def pace(self) -> float | None:
        """Rounds an hour. One round alone has no pace."""
        dealt = self.rounds - self.entered_later
        return dealt * HOUR_MS / self.dealing_ms if self.dealing_ms and dealt > 1 else None

    def add_round(self, sums: RoundSums, dealing_ms: int) -> None:
        self.rounds += 1
        self.void += sums.is_void
        self.entered_later += sums.is_entered_later
        self.dealing_ms += dealing_ms
        self._add_boxes(sums)

    def add(self, other: Self) -> None:
        self.rounds += other.rounds
        self.void += other.void
        self.entered_later += other.entered_later
        self.dealing_ms += other.dealing_ms
        self._add_boxes(other)

    def _add_boxes(self, more: RoundSums | Self) -> None:
        self.boxes += more.boxes
        self.paid += more.paid
        self.overpaid += more.overpaid
        self.underpaid += more.underpaid
        self.swept += more.swept
        self.stakes.update(more.stakes)
        self.results.update(more.results)


class TotalsGroup(NamedTuple):
    table: str
    day: str
    dealer: str
    """Empty for rounds entered later."""


class ChartPoint(NamedTuple):
    """The running result after so many rounds."""

    rounds: int
    at_ms: int
    computed: int


class PeriodTotals:
    """One pass over the rounds in order of time, in memory that does not grow with them."""

    def __init__(self, scope: Sequence[TableRounds], progress: Progress) -> None:
        self.count = sum(rounds.count for rounds in scope)
        self.unfinished: list[RoundSums] = []
        self.running: list[ChartPoint] = []
        self._groups: dict[TotalsGroup, Totals] = defaultdict(Totals)
        self._add_up(scope, progress)
        self.whole = self.by(lambda _: "").get("", Totals())

    def by(self, key: Callable[[TotalsGroup], str]) -> dict[str, Totals]:
        merged: dict[str, Totals] = defaultdict(Totals)
        for group, totals in self._groups.items():
            merged[key(group)].add(totals)
        return dict(sorted(merged.items()))

    def _add_up(self, scope: Sequence[TableRounds], progress: Progress) -> None:
        points: list[ChartPoint] = []
        result = done = 0
        timed = heapq.merge(*map(_with_dealing_time, scope), key=lambda pair: pair[0].began_ms)
        for sums, dealing_ms in timed:
            if not sums.is_finished:
                self.unfinished.append(sums)
                continue
            if not done:
                self.running.append(ChartPoint(0, sums.began_ms, 0))
            group = TotalsGroup(sums.table, sums.day, sums.dealt_by)
            self._groups[group].add_round(sums, dealing_ms)
            result, done = result + sums.computed, done + 1
            points.append(ChartPoint(done, sums.began_ms, result))
            if len(points) * _CHART_POINTS >= self.count:
                self._keep_extremes(points)
                progress(done, self.count)
        self._keep_extremes(points)

    def _keep_extremes(self, points: list[ChartPoint]) -> None:
        """Thin out the chart without losing a peak."""
        if points:
            result = attrgetter("computed")
            self.running += sorted({min(points, key=result), max(points, key=result), points[-1]})
            points.clear()


def _with_dealing_time(rounds: TableRounds) -> Iterator[tuple[RoundSums, int]]:
    """Each round with its share of the time at the table: its own, and a short pause before it."""
    previous_ms = 0
    for sums in round_sums(rounds, by_time=True):
        dealing_ms = 0
        if sums.paid_ms is not None and not sums.is_entered_later:
            pause_ms = sums.began_ms - previous_ms
            dealing_ms = min(max(sums.paid_ms - sums.began_ms, 0), LONGEST_PAUSE_MS)
            dealing_ms += pause_ms if 0 < pause_ms <= LONGEST_PAUSE_MS else 0
            previous_ms = sums.paid_ms
        yield sums, dealing_ms
