"""Adding up rounds. Results are from the house's side."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple, Self

from dealer_assist.game.wagers import OPTIONAL_WAGERS, WAGERS, Wager
from dealer_assist.journal.calendar import HOUR_MS, MINUTE_MS
from dealer_assist.journal.events.closing import ChartStep, DealerTotals, Stint, TableTotals
from dealer_assist.progress import Progress
from dealer_assist.queries.round_sums import RoundSums, round_sums
from dealer_assist.queries.table_rounds import TableRounds

LONGEST_PAUSE_MS = 10 * MINUTE_MS
_CHART_POINTS = 300
_began = attrgetter("began_ms")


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
    wrong_payments: int = 0
    """Boxes whose payment differs from the computed result."""
    late_edits: int = 0
    """Rounds with a late edit or a correction."""
    void_boxes: int = 0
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
        self.late_edits += sums.has_late_edit
        self._add_boxes(sums)

    def add(self, other: Self | DealerTotals) -> None:
        self.rounds += other.rounds
        self.void += other.void
        self.entered_later += other.entered_later
        self.dealing_ms += other.dealing_ms
        self.late_edits += other.late_edits
        self._add_boxes(other)

    def _add_boxes(self, more: RoundSums | Self | DealerTotals) -> None:
        self.boxes += more.boxes
        self.paid += more.paid
        self.overpaid += more.overpaid
        self.underpaid += more.underpaid
        self.swept += more.swept
        self.wrong_payments += more.wrong_payments
        self.void_boxes += more.void_boxes
        self.stakes.update(more.stakes)
        self.results.update(more.results)


def totals_of(tables: Iterable[TableTotals]) -> Totals:
    """Of one closed day."""
    whole = Totals()
    for dealer in (dealer for table in tables for dealer in table.dealers):
        whole.add(dealer)
    return whole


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


class SealedDay(NamedTuple):
    """One table's part of a closed day."""

    table: str
    day: str
    totals: TableTotals


class PeriodTotals:
    """One pass over the rounds in order of time, in memory that does not grow with them."""

    def __init__(
        self, scope: Sequence[TableRounds], progress: Progress, sealed: Sequence[SealedDay] = ()
    ) -> None:
        """`scope` has every table of `sealed`, and none of the finished rounds of those days."""
        self.unfinished: list[RoundSums] = []
        self.running: list[ChartPoint] = []
        self._groups: dict[TotalsGroup, Totals] = defaultdict(Totals)
        for table, day, totals in sealed:
            for dealer in totals.dealers:
                self._groups[TotalsGroup(table, day, dealer.dealer)].add(dealer)
        sealed_steps = sorted(step for day in sealed for step in day.totals.chart)
        self._count = len(sealed_steps) + sum(rounds.count for rounds in scope)
        steps = (self._add_up(rounds, sealed) for rounds in scope)
        self._chart(heapq.merge(sealed_steps, *steps, key=_began), progress)
        self.unfinished.sort(key=lambda sums: (sums.began_ms, sums.table))
        self.whole = self.by(lambda _: "").get("", Totals())

    def by(self, key: Callable[[TotalsGroup], str]) -> dict[str, Totals]:
        merged: dict[str, Totals] = defaultdict(Totals)
        for group, totals in self._groups.items():
            merged[key(group)].add(totals)
        return dict(sorted(merged.items()))

    def _add_up(self, rounds: TableRounds, sealed: Sequence[SealedDay]) -> Iterator[ChartStep]:
        """Gives a step for each finished round, as it adds it."""
        own = (day for day in sealed if day.totals.journal == rounds.journal.id)
        stints = {stint: day for day in own if (stint := day.totals.stint)}
        play: Iterable[RoundSums | Stint] = heapq.merge(
            sorted(stints), round_sums(rounds, by_time=True), key=_began
        )
        timer = DealingTimer()
        for played in play:
            if isinstance(played, Stint):
                table, day, _totals = stints[played]
                group = TotalsGroup(table, day, played.first_dealer)
                self._groups[group].dealing_ms += timer.pause_before(played)
            elif played.is_finished:
                group = TotalsGroup(played.table, played.day, played.dealt_by)
                self._groups[group].add_round(played, timer.share_of(played))
                yield ChartStep(played.began_ms, 1, played.computed)
            else:
                self.unfinished.append(played)

    def _chart(self, steps: Iterable[ChartStep], progress: Progress) -> None:
        points: list[ChartPoint] = []
        result = rounds = 0
        for done, step in enumerate(steps, start=1):
            if not rounds:
                self.running.append(ChartPoint(0, step.began_ms, 0))
            result, rounds = result + step.computed, rounds + step.rounds
            points.append(ChartPoint(rounds, step.began_ms, result))
            if len(points) * _CHART_POINTS >= self._count:
                self._keep_extremes(points)
                progress(done, self._count)
        self._keep_extremes(points)

    def _keep_extremes(self, points: list[ChartPoint]) -> None:
        """Thin out the chart without losing a peak."""
        if points:
            result = attrgetter("computed")
            self.running += sorted({min(points, key=result), max(points, key=result), points[-1]})
            points.clear()


class DealingTimer:
    """Shares out one table's time among its finished rounds, which it is given in order of time."""

    def __init__(self) -> None:
        self._previous_ms = 0

    def share_of(self, sums: RoundSums) -> int:
        """The round's own time, and a short pause before it."""
        if sums.paid_ms is None or sums.is_entered_later:
            return 0
        own_ms = min(max(sums.paid_ms - sums.began_ms, 0), LONGEST_PAUSE_MS)
        return own_ms + self.pause_before(Stint(sums.began_ms, sums.dealer, sums.paid_ms))

    def pause_before(self, stint: Stint) -> int:
        pause_ms, self._previous_ms = stint.began_ms - self._previous_ms, stint.paid_ms
        return pause_ms if 0 < pause_ms <= LONGEST_PAUSE_MS else 0
