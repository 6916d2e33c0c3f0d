"""Adding up rounds. Results are from the house's side."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import add, attrgetter
from typing import NamedTuple

from dealer_assist.journal.index import Flag
from dealer_assist.progress import Progress
from dealer_assist.statements.scope import TableRounds

LONGEST_PAUSE_MS = 10 * 60_000
_HOUR_MS = 3_600_000
_CHART_STEPS = 300


class Totals(NamedTuple):
    """Stakes leave out void boxes, whose chips went back."""

    rounds: int = 0
    """Finished ones, void or not."""
    void: int = 0
    entered_later: int = 0
    boxes: int = 0
    ante_staked: int = 0
    bet_staked: int = 0
    bonus_staked: int = 0
    ante: int = 0
    bet: int = 0
    bonus: int = 0
    fees: int = 0
    paid: int = 0
    overpaid: int = 0
    underpaid: int = 0
    dealing_ms: int = 0

    @property
    def staked(self) -> int:
        return self.ante_staked + self.bet_staked + self.bonus_staked

    @property
    def computed(self) -> int:
        return self.ante + self.bet + self.bonus + self.fees

    @property
    def pace(self) -> float | None:
        """Rounds an hour. One round alone has no pace."""
        dealt = self.rounds - self.entered_later
        return dealt * _HOUR_MS / self.dealing_ms if self.dealing_ms and dealt > 1 else None

    def plus(self, other: "Totals") -> "Totals":
        return Totals._make(map(add, self, other))


class RoundTotals(NamedTuple):
    table: str
    number: int
    began_ms: int
    day: str
    dealer: str
    """Empty for a round entered later: whoever typed it in did not deal it."""
    finished: bool
    dealer_cards: str
    flags: int
    totals: Totals


_LATE = Flag.ENTERED_LATER.value
_STAKED = (f"coalesce(sum({name} * (outcome != 'void')), 0)" for name in ("ante", "bet", "bonus"))
_WON = (
    f"coalesce(-sum({name}), 0)" for name in ("ante_net", "bet_net", "bonus_net", "fee_net", "paid")
)
_PER_ROUND = f"""
    SELECT round, began_ms, paid_ms, day, dealer, dealer_cards, chosen.flags,
        status != 'open', status = 'void', chosen.flags & {_LATE} != 0, count(box),
        {", ".join(_STAKED)}, {", ".join(_WON)},
        coalesce(sum(max(paid - computed, 0)), 0), coalesce(sum(max(computed - paid, 0)), 0)
    FROM chosen LEFT JOIN boxes USING (round) GROUP BY round ORDER BY """


def each_round(rounds: TableRounds, order: str = "round") -> Iterator[RoundTotals]:
    table, previous_ms = rounds.journal.name, 0
    for number, began_ms, paid_ms, day, dealer, cards, flags, *sums in rounds.query(
        _PER_ROUND + order
    ):
        late, dealing_ms = flags & _LATE, 0
        if paid_ms is not None and not late:
            pause_ms = began_ms - previous_ms
            dealing_ms = min(max(paid_ms - began_ms, 0), LONGEST_PAUSE_MS)
            dealing_ms += pause_ms if 0 < pause_ms <= LONGEST_PAUSE_MS else 0
            previous_ms = paid_ms
        totals = Totals._make((*sums, dealing_ms))
        dealer, finished = "" if late else dealer, paid_ms is not None
        yield RoundTotals(table, number, began_ms, day, dealer, finished, cards, flags, totals)


class Group(NamedTuple):
    table: str
    day: str
    dealer: str


class Step(NamedTuple):
    """A point of the running result."""

    rounds: int
    at_ms: int
    computed: int


class Tally:
    """One pass over the rounds in order of time, in memory that does not grow with them."""

    def __init__(self, scope: Sequence[TableRounds], progress: Progress) -> None:
        self.count = sum(rounds.count for rounds in scope)
        self.unfinished: list[RoundTotals] = []
        self.running: list[Step] = []
        self._groups: dict[Group, Totals] = defaultdict(Totals)
        streams = [each_round(rounds, "began_ms, round") for rounds in scope]
        self._add(heapq.merge(*streams, key=attrgetter("began_ms")), progress)
        self.whole = self.by(lambda _: "").get("", Totals())

    def by(self, key: Callable[[Group], str]) -> dict[str, Totals]:
        merged: dict[str, Totals] = defaultdict(Totals)
        for group, totals in self._groups.items():
            merged[key(group)] = merged[key(group)].plus(totals)
        return dict(sorted(merged.items()))

    def _add(self, rounds: Iterable[RoundTotals], progress: Progress) -> None:
        steps: list[Step] = []
        result = done = 0
        for line in rounds:
            if not line.finished:
                self.unfinished.append(line)
                continue
            if not done:
                self.running.append(Step(0, line.began_ms, 0))
            group = Group(line.table, line.day, line.dealer)
            self._groups[group] = self._groups[group].plus(line.totals)
            result, done = result + line.totals.computed, done + 1
            steps.append(Step(done, line.began_ms, result))
            if len(steps) * _CHART_STEPS >= self.count:
                self._keep_extremes(steps)
                progress(done, self.count)
        self._keep_extremes(steps)

    def _keep_extremes(self, steps: list[Step]) -> None:
        """Thin out the chart without losing a peak."""
        if steps:
            result = attrgetter("computed")
            self.running += sorted({min(steps, key=result), max(steps, key=result), steps[-1]})
            steps.clear()
