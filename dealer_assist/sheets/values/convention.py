"""A value with two readings is decided by the rest of the sheet, or by asking. Never by a guess."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

from dealer_assist.sheets.findings import Place, quoted
from dealer_assist.sheets.options import Unclear

_Value = TypeVar("_Value", bound=Hashable)


class Convention:
    """Which way a sheet writes one kind of value: 12,50 in one row explains 1.250 in another.

    A cell's readings are what it would mean by each way that fits it, such as point and comma.
    """

    def __init__(self, chosen: str | None) -> None:
        self.way = self.chosen = chosen
        """`way` is None while the sheet shows no way, or more than one."""
        self.shown: set[str] = set()
        self.unclear: tuple[Place, str] | None = None
        """The first cell that depends on the way."""

    def learn(self, readings: Mapping[str, Hashable], place: Place, text: str) -> bool:
        """Returns whether this cell depends on the way."""
        if len(readings) == 1 and not self.chosen:
            self.shown.update(readings)
            self.way = next(iter(self.shown)) if len(self.shown) == 1 else None
        if depends := len(readings) > 1 and len(set(readings.values())) > 1:
            self.unclear = self.unclear or (place, text)
        return depends

    def question(self, sentence: str, option: str, readings: Mapping[str, str]) -> Unclear:
        """About the first unclear cell, which `sentence` names as {place} and {text}."""
        assert self.unclear
        place, text = self.unclear
        return Unclear(sentence.format(place=place, text=quoted(text)), option, readings)

    def pick(self, readings: Mapping[str, _Value]) -> _Value:
        return readings.get(self.way or "", next(iter(readings.values())))
