"""Times as a report prints them, such that no two moments look alike when the clocks go back."""

from collections.abc import Callable
from datetime import datetime

from dealer_assist.journal.calendar import DAY_MS, Calendar
from dealer_assist.text import _
from dealer_assist.text.dates import sortable_moment_text
from dealer_assist.text.phrases import listed

MomentText = Callable[[datetime], str]
"""One of the functions in `text.dates`, or one like them."""

_MOST_SAMPLES = 400
_IMPOSSIBLE_TIME = (ValueError, OverflowError, OSError, TypeError)


def local_time(calendar: Calendar, at_ms: int, show: MomentText) -> str:
    """A time of day that comes twice is followed by its offset, as in 03:30+02."""
    try:
        moment = calendar.local(at_ms)
        text = show(moment)
        comes_twice = moment.utcoffset() != moment.replace(fold=1 - moment.fold).utcoffset()
    except _IMPOSSIBLE_TIME:
        return _("unreadable")
    return text + _offset(moment).removesuffix(":00") if comes_twice else text


def local_stamp(calendar: Calendar, at_ms: int) -> str:
    return local_time(calendar, at_ms, lambda moment: sortable_moment_text(moment, seconds=True))


def local_day(calendar: Calendar, at_ms: int) -> str:
    try:
        return calendar.local(at_ms).date().isoformat()
    except _IMPOSSIBLE_TIME:
        return _("unreadable")


def zone_text(calendar: Calendar, when_ms: int | range) -> str:
    """The zone, with each offset that it has at this moment or in this period."""
    span_ms = when_ms if isinstance(when_ms, range) else range(when_ms, when_ms)
    step = max(DAY_MS, (span_ms.stop - span_ms.start) // _MOST_SAMPLES)
    offsets: dict[str, None] = {}
    for at_ms in (span_ms.start, *span_ms[::step], *span_ms[-1:]):
        try:
            offsets[f"UTC{_offset(calendar.local(at_ms))}"] = None
        except _IMPOSSIBLE_TIME:
            continue
    named = listed(offsets)
    return f"{calendar.zone.key} ({named})" if named else calendar.zone.key


def _offset(moment: datetime) -> str:
    digits = moment.strftime("%z")
    return f"{digits[:3]}:{digits[3:5]}"
