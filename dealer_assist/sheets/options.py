"""What a person can say about a sheet that the sheet itself leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import reduce
from typing import Any

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.findings import quoted
from dealer_assist.text import _


@dataclass(frozen=True, slots=True)
class Options:
    """Each is None unless someone chose it. The names are those of the command line."""

    decimal: str | None = None
    """point or comma."""
    dates: str | None = None
    """dmy, mdy or ymd."""
    encoding: str | None = None
    repeated_hour: str | None = None
    """first or second."""
    day: date | None = None
    """The gaming day of rounds that have no date."""
    cards: str | None = None
    """latin or russian: whether a Cyrillic Т is a ten or an ace."""

    def __post_init__(self) -> None:
        try:
            b"a".decode(self.encoding or "ascii", "replace")
        except (LookupError, ValueError) as error:
            cause = _("{name} is not an encoding. Try cp1252, cp1250 or cp1251.")
            raise Refusal("bad_encoding", cause.format(name=quoted(str(self.encoding)))) from error


NO_OPTIONS = Options()


class Unclear(Refusal):
    """A value can be read in several ways. A window asks `question`, and offers `readings`."""

    def __init__(self, question: str, option: str, readings: Mapping[str, str]) -> None:
        flag = "--" + option.replace("_", "-")
        way, either = _("{option} for {reading}"), _("{one}, or {other}")
        ways = (way.format(option=f"{flag} {key}", reading=text) for key, text in readings.items())
        choice = reduce(lambda one, other: either.format(one=one, other=other), ways)
        advice = _("Give {options}.").format(options=choice)
        super().__init__("unclear_sheet", f"{question} {advice}")
        self.question, self.option, self.readings = question, option, readings

    def answered(self, options: Options, value: str) -> Options:
        """`options` with one of the keys of `readings` chosen."""
        answer: dict[str, Any] = {
            self.option: date.fromisoformat(value) if self.option == "day" else value
        }
        return replace(options, **answer)
