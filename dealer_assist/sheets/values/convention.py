"""A value with two readings is decided by the rest of the sheet, or by asking. Never by a guess."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

_Value = TypeVar("_Value", bound=Hashable)


class Convention:
    """Which way a sheet writes one kind of value: 12,50 in one row explains 1.250 in another.

    A cell's readings are what it would mean by each way that fits it, such as point and comma.
    """

    def __init__(self, chosen: str | None) -> None:
        self.way = self.chosen = chosen
        """`way` is None while the sheet shows no way, or more than one."""
        self.shown: set[str] = set()

    def learn(self, readings: Mapping[str, Hashable]) -> bool:
        """Returns whether this cell depends on the way."""
        if len(readings) == 1 and not self.chosen:
            self.shown.update(readings)
            self.way = next(iter(self.shown)) if len(self.shown) == 1 else None
        return len(readings) > 1 and len(set(readings.values())) > 1

    def pick(self, readings: Mapping[str, _Value]) -> _Value:
        return readings.get(self.way or "", next(iter(readings.values())))
