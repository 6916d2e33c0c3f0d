"""How unlikely a total is, by Chernoff's bound.

The bound never understates a chance, however rare or lopsided the events. A normal curve would:
one royal flush on the bonus lies dozens of standard deviations out.
"""

from collections.abc import Iterable
from math import exp, log, sqrt
from typing import NamedTuple

_ORDINARY_DEVIATIONS = 1.96


class Trials(NamedTuple):
    """`tries` independent tries, each adding `weight` with this `chance`."""

    tries: float
    chance: float
    weight: float = 1


class Gauge(NamedTuple):
    """What was seen, beside the range in which chance leaves about 19 totals in 20."""

    seen: float
    expected: float
    low: float
    high: float

    @staticmethod
    def around(
        seen: float, expected: float, variance: float, least: float | None = None
    ) -> "Gauge":
        reach = _ORDINARY_DEVIATIONS * sqrt(max(variance, 0))
        low = expected - reach if least is None else max(expected - reach, least)
        return Gauge(seen, expected, low, expected + reach)


class ChanceTotal:
    """A sum of trials, and of a bell-shaped part with mean zero."""

    def __init__(self, trials: Iterable[Trials], bell_variance: float = 0) -> None:
        self._trials = [t for t in trials if t.tries and t.weight and t.chance > 0]
        self._bell_variance = bell_variance
        self.mean = sum(n * p * w for n, p, w in self._trials)
        self.variance = bell_variance + sum(n * p * (1 - p) * w * w for n, p, w in self._trials)

    def count_gauge(self, count: int) -> Gauge:
        """For a total that counts things, and so is never below zero."""
        return Gauge.around(count, self.mean, self.variance, least=0)

    def negated(self) -> "ChanceTotal":
        return ChanceTotal(
            (t._replace(weight=-t.weight) for t in self._trials), self._bell_variance
        )

    def surprise(self, excess: float) -> float:
        """Minus the log of a bound on the chance of coming `excess` or more above the mean."""
        if excess <= 0 or self.variance <= 0:
            return 0.0
        # Every tilt gives a valid bound, and the bound is concave in it: double, then narrow.
        high = 1 / sqrt(self.variance)
        for _ in range(40):
            if self._bound(2 * high, excess) <= self._bound(high, excess):
                break
            high *= 2
        low, high = 0.0, 2 * high
        for _ in range(24):
            third = (high - low) / 3
            if self._bound(low + third, excess) < self._bound(high - third, excess):
                low += third
            else:
                high -= third
        return max(self._bound(low, excess), 0.0)

    def _bound(self, tilt: float, excess: float) -> float:
        cumulant = tilt * tilt * self._bell_variance / 2
        for tries, chance, weight in self._trials:
            power = tilt * weight
            if power > 0:
                cumulant += tries * (power + log(chance + (1 - chance) * exp(-power)))
            else:
                cumulant += tries * (log(1 - chance + chance * exp(power)) if chance < 1 else power)
        return tilt * (self.mean + excess) - cumulant
