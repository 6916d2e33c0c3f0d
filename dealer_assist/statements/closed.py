"""Totals for a report on days: sealed ones where a day is closed, and the rounds' elsewhere."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from dealer_assist.integrity.closed_days import Closing, Reopening
from dealer_assist.integrity.stretches import stretch_of_time
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.day_totals import sealed_shifts
from dealer_assist.queries.shifts import Shift, shifts_of
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.queries.totals import SealedDay
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.chips import add_shifts
from dealer_assist.statements.days import Days, add_tables
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, ngettext

_MOST_REOPENED_NAMED = 5


class DaySources(NamedTuple):
    sealed: list[SealedDay]
    shifts: list[Shift]
    """Those that have counts, by table and then in order."""


def add_totals(
    scope: ReportScope, table: str | None, days: Days, *, every_round: bool = False
) -> list[Shift]:
    """Use it in place of `add_days`, and then ask for `CheckedRecords.totals`.

    The rounds of closed days are checked only with `every_round`. Returns the counted shifts.
    """
    add_tables(scope, table)
    scope.closings = {day: c for day, c in scope.closed_days.items() if days.holds(day)}
    scope.lists_closed_rounds = every_round
    scope.omissions += [
        closing.why_reopened
        for closing in scope.closings.values()
        if closing.reopening is Reopening.REPLACED
    ]
    for journal in scope.tables:
        every = TableRounds.of_days(journal, *days)
        scope.add_rounds(every if every_round else open_rounds(scope, journal, days))
    scope.sealed, shifts = add_sources(scope, days)
    return shifts


def open_rounds(scope: ReportScope, table: Journal, days: Days) -> TableRounds:
    """Those that are in no sealed total."""
    return TableRounds.of_days(table, *days).outside(_standing(scope, days))


def add_sources(scope: ReportScope, days: Days) -> DaySources:
    """All that the days' totals rest on at the scope's tables, except for `open_rounds`."""
    standing, sources = _standing(scope, days), DaySources([], [])
    runs = list(_open_runs(days, standing))
    for table in scope.tables:
        part = scope.parts[table]
        part.stretches += [stretch_of_time(table, r.span_ms(scope.house.calendar)) for r in runs]
        # Every head was compared already. The last one's seal shows whose journal this is.
        heads = (h.seq for c in standing.values() for h in c.sealed.heads if h.journal == table.id)
        part.entries.add(max(heads, default=1))
        sealed = [
            SealedDay(table.name, day, totals)
            for day, closing in standing.items()
            for totals in closing.sealed.tables
            if totals.journal == table.id
        ]
        every = shifts_of(table) if runs else []
        shifts = add_shifts(scope, table, [s for s in every if any(r.holds(s.day) for r in runs)])
        shifts += [shift for day in sealed for shift in sealed_shifts(day) if shift.counts]
        sources.sealed.extend(sealed)
        sources.shifts.extend(sorted(shifts, key=lambda shift: shift.number))
    return sources


def _standing(scope: ReportScope, days: Days) -> dict[str, Closing]:
    return {day: c for day, c in scope.closed_days.items() if c.stands and days.holds(day)}


def _open_runs(days: Days, standing: Mapping[str, Closing]) -> Iterator[Days]:
    first, one_day = days.first, timedelta(days=1)
    for closed in (*map(date.fromisoformat, standing), days.last + one_day):
        if first < closed:
            yield Days(first, closed - one_day)
        first = closed + one_day


def closing_remarks(checked: CheckedRecords, days: Days) -> list[str]:
    """Which of the days are closed or reopened. Nothing, for a house that closes none."""
    standing = [closing for closing in checked.closings.values() if closing.stands]
    reopened = [c.why_reopened for c in checked.closings.values() if not c.stands]
    if more := len(reopened[_MOST_REOPENED_NAMED:]):
        text = ngettext("{count} more day is reopened.", "{count} more days are reopened.", more)
        reopened[_MOST_REOPENED_NAMED:] = [text.format(count=more)]
    if reopened:
        reopened.append(_("A reopened day is added up from its rounds until it is closed again."))
    return [*([_closed(checked, days, standing)] if standing else ()), *reopened]


def _closed(checked: CheckedRecords, days: Days, standing: Sequence[Closing]) -> str:
    count = len(standing)
    if days.first == days.last:
        [closing] = standing
        text = _("This day was closed on {moment} by {name}, and these are its sealed totals.")
        text = text.format(moment=checked.stamp(closing.at_ms), name=checked.name_of(closing.by))
        if left := closing.sealed.unresolved:
            text += " " + ngettext(
                "{count} matter was unresolved then.", "{count} matters were unresolved then.", left
            ).format(count=left)
        return text
    if count > (days.last - days.first).days:
        return _("All of these days are closed, and these are their sealed totals.")
    return ngettext(
        "{count} of these days is closed, and its sealed totals are used. "
        "Any other play is added up from its rounds.",
        "{count} of these days are closed, and their sealed totals are used. "
        "Any other play is added up from its rounds.",
        count,
    ).format(count=count)
