"""When each round of a sheet began, in the casino's own time."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dealer_assist.journal.calendar import Calendar
from dealer_assist.sheets.findings import Place, SheetFindings
from dealer_assist.sheets.layout.labels import label_key
from dealer_assist.sheets.options import Options, Unclear
from dealer_assist.sheets.reading import Sheet
from dealer_assist.sheets.rounds import SheetRound
from dealer_assist.text import _
from dealer_assist.text.dates import sortable_moment_text

WATCH_ERROR_MS = 15 * 60 * 1000
"""How far a time on paper may be from the table's clock."""
_DAY = timedelta(days=1)


class Moment(NamedTuple):
    """Both are None for a round with no time at all."""

    day: date | None
    began_ms: int | None = None


def moments_of(sheet: Sheet, calendar: Calendar, today: date, options: Options) -> list[Moment]:
    """One for each round. A time that never was becomes a fault in the sheet's findings."""
    firsts: dict[int, date] = {}
    for r in sheet.rounds:
        if first := r.when if isinstance(r.when, date) else r.day:
            firsts.setdefault(r.place.page, first)
    days = _Days(sheet.findings, calendar.cut_off, firsts)
    placed = [(r.place, days.dated(r, options.day, today)) for r in sheet.rounds]
    local = [w for _place, w in placed if isinstance(w, datetime) and w.tzinfo is None]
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
                cause = _("{time} never came in {zone}: the clocks went forward.")
                sheet.findings.fault(place, cause.format(time=wall, zone=calendar.zone))
            elif jump and options.repeated_hour:
                fold = int(options.repeated_hour == "second")
            elif jump and fold is None:
                raise _came_twice(place, when, calendar)
            when = when.replace(tzinfo=calendar.zone, fold=fold or 0)
        began_ms = int(when.timestamp()) * 1000
        moments.append(Moment(calendar.gaming_day(began_ms), began_ms))
    return moments


class _Days:
    """Takes a sheet's rounds in order. One with no date is on the gaming day of the last."""

    def __init__(self, findings: SheetFindings, cut_off: time, firsts: dict[int, date]) -> None:
        self._findings, self._cut_off, self._firsts = findings, cut_off, firsts
        self._page, self._label = -1, label_key("")
        self._day: date | None = None
        self._written: date | None = None
        self._last: datetime | None = None

    def dated(self, sheet_round: SheetRound, chosen: date | None, today: date) -> date | None:
        when, place, label = sheet_round.when, sheet_round.place, label_key(sheet_round.label)
        given = sheet_round.day or chosen
        if place.page != self._page:
            # A night runs on into the next worksheet only under the same date.
            self._page, self._day = place.page, self._gaming_day(self._firsts.get(place.page))
            is_same_date = isinstance(when, datetime) and when.date() == self._written
            self._last = self._last if is_same_date else None
        goes_back = isinstance(label, int) and isinstance(self._label, int) and label < self._label
        runs_on = self._last and not goes_back and not sheet_round.exported_from
        if isinstance(when, time):
            if not (day := given or self._day):
                days = {str(today): _("today"), str(today - _DAY): _("yesterday")}
                question = _("{place}: {time} has no date, so its gaming day is needed.")
                raise Unclear(question.format(place=place, time=f"{when:%H:%M}"), "day", days)
            when = datetime.combine(day + _DAY * (when.replace(tzinfo=None) < self._cut_off), when)
            when += _DAY * bool(runs_on and not given and self._passed_midnight(when))
        elif when:
            written = when.date() if isinstance(when, datetime) else when
            when = self._under_its_date(when, sheet_round, written == self._written, bool(runs_on))
            self._written = written
        when = when or given or self._day
        self._day, self._label = self._gaming_day(when), label
        if sheet_round.day and self._gaming_day(sheet_round.day) != self._day:
            cause = _("Its gaming day is not used, because its date or time gives another.")
            self._findings.warn_of_row(place, cause)
        self._last = when if isinstance(when, datetime) and not when.tzinfo else self._last
        return when

    def _under_its_date(
        self, when: date, played: SheetRound, is_as_above: bool, runs_on: bool
    ) -> date | None:
        if not isinstance(when, datetime):
            return self._day if is_as_above and runs_on else when
        place, is_early = played.place, when.time() < self._cut_off
        steps_back = is_as_above and self._passed_midnight(when)
        is_told = is_early and not when.tzinfo and when.date() == played.day
        if is_told or (steps_back and runs_on):
            self._findings.warn_of_row(place, _("Read as the night that follows its date."))
            return when + _DAY
        is_new_day = steps_back or not self._last or self._gaming_day(when) != self._day
        is_in_doubt = steps_back or self._findings.has_column(place, "date")
        if is_early and is_new_day and is_in_doubt and not (played.day or played.exported_from):
            cause = _("Read as the night before its date. If not, write the next day's date.")
            self._findings.warn_of_row(place, cause)
        return when

    def _gaming_day(self, when: date | None) -> date | None:
        is_early = isinstance(when, datetime) and when.time() < self._cut_off
        return when.date() - _DAY * is_early if isinstance(when, datetime) else when

    def _passed_midnight(self, when: datetime) -> bool:
        """The clock has stepped back by half a day, or from an evening into the night before."""
        last = self._last
        if last is None or when.tzinfo or when >= last:
            return False
        return last - when > _DAY / 2 or (when.time() < self._cut_off and last.hour >= 12)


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
    question = _("{place}: {time} came twice in {zone}.").format(
        place=place, time=sortable_moment_text(when), zone=calendar.zone
    )
    readings = {
        "first": _("before the clocks went back"),
        "second": _("after the clocks went back"),
    }
    return Unclear(question, "repeated_hour", readings)
