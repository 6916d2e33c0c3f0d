"""Days and times, with the current language's names. A time is shown in the zone that it has."""

from datetime import date, datetime

from babel.dates import format_date

from dealer_assist.text.language import current_language


def day_text(day: date) -> str:
    """25 Dec 2026."""
    return format_date(day, "d MMM y", current_language())


def long_day_text(day: date) -> str:
    """Friday 25 December 2026."""
    return format_date(day, "EEEE d MMMM y", current_language())


def time_text(moment: datetime, *, seconds: bool = False) -> str:
    """A casino's clocks have 24 hours, in any language."""
    return f"{moment:%H:%M:%S}" if seconds else f"{moment:%H:%M}"


def moment_text(moment: datetime, *, seconds: bool = False) -> str:
    """25 Dec 2026, 21:05."""
    return f"{day_text(moment)}, {time_text(moment, seconds=seconds)}"


def recent_day_text(day: date) -> str:
    """25 Dec, where the year goes without saying."""
    return format_date(day, "dd MMM", current_language())


def recent_moment_text(moment: datetime, *, seconds: bool = False) -> str:
    """25 Dec 21:05."""
    return f"{recent_day_text(moment)} {time_text(moment, seconds=seconds)}"


def sortable_moment_text(moment: datetime, *, seconds: bool = False) -> str:
    """2026-12-25 21:05, for records that may be read in any country."""
    return f"{moment:%Y-%m-%d} {time_text(moment, seconds=seconds)}"
