"""Times as a report prints them, such that no two moments look alike when the clocks go back."""

from datetime import datetime

from dealer_assist.journal.calendar import Calendar

_DAY_MS = 24 * 60 * 60 * 1000
_MOST_SAMPLES = 400


def local_time(calendar: Calendar, at_ms: int, pattern: str) -> str:
    """A time of day that comes twice is followed by its offset, as in 03:30+02."""
    try:
        moment = calendar.local(at_ms)
        text = moment.strftime(pattern)
        comes_twice = moment.utcoffset() != moment.replace(fold=1 - moment.fold).utcoffset()
    except (ValueError, OverflowError, OSError, TypeError):
        return "unreadable"
    return text + _offset(moment).removesuffix(":00") if comes_twice and "%H" in pattern else text


def zone_text(calendar: Calendar, when_ms: int | range) -> str:
    """The zone, with each offset that it has at this moment or in this period."""
    span_ms = when_ms if isinstance(when_ms, range) else range(when_ms, when_ms)
    step = max(_DAY_MS, (span_ms.stop - span_ms.start) // _MOST_SAMPLES)
    offsets: dict[str, None] = {}
    for at_ms in (span_ms.start, *span_ms[::step], *span_ms[-1:]):
        try:
            offsets[f"UTC{_offset(calendar.local(at_ms))}"] = None
        except (ValueError, OverflowError, OSError):
            continue
    named = " and ".join(offsets)
    return f"{calendar.zone.key} ({named})" if named else calendar.zone.key


def _offset(moment: datetime) -> str:
    digits = moment.strftime("%z")
    return f"{digits[:3]}:{digits[3:5]}"
