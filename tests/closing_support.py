"""Closing days, and reading what reports then say."""

from datetime import date

from dealer_assist.integrity.closed_days import closed_days
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services.closing import check_days, close_days
from dealer_assist.statements.day_close import day_states
from dealer_assist.statements.scope import ReportScope

FIRST, SECOND, THIRD = (date(2026, 3, day) for day in (14, 15, 16))


def next_day(clock):
    clock.now_ms += DAY_MS


def close(station, *days):
    """These days, or else all that are waiting."""
    now_ms = station.clock()
    with Records(station.folder, salvage=True) as records:
        days = days or [s.day for s in day_states(ReportScope(records, now_ms)) if s.is_waiting]
    checked = check_days(station.folder, days, now_ms)
    close_days(station, checked.ready)
    return checked


def states(folder):
    """By day of the month: "closed", or why it is reopened."""
    with Records(folder) as records:
        closings = closed_days(records, Cases(records.journals))
    return {
        int(day[-2:]): closing.reopening.name.lower() if closing.reopening else "closed"
        for day, closing in closings.items()
    }
