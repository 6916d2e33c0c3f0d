"""When each round of a sheet began, in the casino's own time."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dealer_assist.journal.calendar import Calendar
from dealer_assist.sheets.findings import Place
from dealer_assist.sheets.options import Options, Unclear
from dealer_assist.sheets.reading import Sheet
from dealer_assist.sheets.values.times import When
from dealer_assist.text.dates import sortable_moment_text

WATCH_ERROR_MS = 15 * 60 * 1000
"""How far a time on paper may be from the table's clock."""


class Moment(NamedTuple):
    """Both are None for a round with no time at all."""

    day: date | None
    began_ms: int | None = None


def moments_of(sheet: Sheet, calendar: Calendar, today: date, options: Options) -> list[Moment]:
    """One for each round. A time that never was becomes a fault in the sheet's findings."""
    placed = [
        (r.place, _dated(r.when, r.place, calendar, today, options.day)) for r in sheet.rounds
    ]
    local = [w for _, w in placed if isinstance(w, datetime) and w.tzinfo is None]
    folds = iter(_folds_from_order(local, calendar))
    moments = []
    for place, when in placed:
        if not isinstance(when, datetime):
            moments.append(Moment(when))
            continue
        if when.tzinfo is None:
            fold, jump = next(folds), _clock_change(when, calendar)
            if jump < timedelta():
                wall = sortable_moment_text(when)
                cause = f"{wall} never came in {calendar.zone}: the clocks went forward."
                sheet.findings.fault(place, cause)
            elif jump and options.repeated_hour:
                fold = int(options.repeated_hour == "second")
            elif jump and fold is None:
                raise _came_twice(place, when, calendar)
            when = when.replace(tzinfo=calendar.zone, fold=fold or 0)
        began_ms = int(when.timestamp()) * 1000
        moments.append(Moment(calendar.gaming_day(began_ms), began_ms))
    return moments


def _dated(
    when: When | None, place: Place, calendar: Calendar, today: date, day: date | None
) -> date | None:
    if not isinstance(when, time):
        return when or day
    if day is None:
        days = {str(today): "today", str(today - timedelta(days=1)): "yesterday"}
        question = f"{place}: {when:%H:%M} has no date, so its gaming day is needed."
        raise Unclear(question, "day", days)
    after_midnight = when.replace(tzinfo=None) < calendar.cut_off
    return datetime.combine(day + timedelta(days=after_midnight), when)


def _clock_change(when: datetime, calendar: Calendar) -> timedelta:
    """Positive for a time that came twice, and negative for one that was skipped."""
    first, second = (calendar.zone.utcoffset(when.replace(fold=fold)) for fold in (0, 1))
    return (first or timedelta()) - (second or timedelta())


def _folds_from_order(times: list[datetime], calendar: Calendar) -> list[int | None]:
    """In a sheet that is otherwise in order, the one step back shows when the clocks changed."""
    unknown: list[int | None] = [None] * len(times)
    steps: dict[date, int] = {}
    for index in range(1, len(times)):
        before, when = times[index - 1], times[index]
        if when < before:
            repeated = all(_clock_change(t, calendar) > timedelta() for t in (before, when))
            if not repeated or before.date() != when.date() or when.date() in steps:
                return unknown
            steps[when.date()] = index
    return [
        int(index >= steps[when.date()]) if when.date() in steps else None
        for index, when in enumerate(times)
    ]


def _came_twice(place: Place, when: datetime, calendar: Calendar) -> Unclear:
    question = f"{place}: {sortable_moment_text(when)} came twice in {calendar.zone}."
    readings = {"first": "before the clocks went back", "second": "after"}
    return Unclear(question, "repeated_hour", readings)
