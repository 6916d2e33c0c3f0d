"""The month and the year up to a day, for that day's report. Results are from the house's side."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from dealer_assist.integrity.closed_days import Closing
from dealer_assist.progress import no_progress
from dealer_assist.queries.cases import Adjustment
from dealer_assist.queries.shifts import Shift
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.queries.totals import PeriodTotals, SealedDay, Totals
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.chips import counted_shifts
from dealer_assist.statements.closed import add_sources, open_rounds
from dealer_assist.statements.days import Days
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _

MOST_OPEN_ROUNDS = 2_000
"""Earlier days that are not closed must be checked first. This many rounds take about a second."""


class EarlierDays(NamedTuple):
    """Those before `day` in its year or, if that is too much to check, in its month."""

    day: date
    first: date | None
    """None if even the month is too much."""
    rounds: Sequence[TableRounds] = ()
    sealed: Sequence[SealedDay] = ()
    shifts: Sequence[Shift] = ()
    adjustments: Sequence[Adjustment] = ()
    lacking: Sequence[Closing] = ()
    """Those that were closed with records which are not here."""


class ToDateRow(NamedTuple):
    name: str
    totals: Totals
    after_adjustments: int
    chips: Shift
    """The fully counted shifts as one."""


class ToDate(NamedTuple):
    rows: list[ToDateRow]
    """The day, and then the month and the year, each only if it is whole."""
    remark: str


def add_earlier_days(scope: ReportScope, day: date) -> EarlierDays:
    for first in (day.replace(month=1, day=1), day.replace(day=1)):
        days = Days(first, day - timedelta(days=1))
        rounds = [open_rounds(scope, table, days) for table in scope.tables]
        extents = [each.extent() for each in rounds]
        if sum(extent.stop - extent.start for extent in extents) <= MOST_OPEN_ROUNDS:
            for each in rounds:
                scope.add_other_rounds(each)
            ids = {table.id for table in scope.tables}
            posted = (item for item in scope.cases.adjustments() if days.holds(item.day))
            adjustments = [item for item in posted if item.hand.journal in ids]
            for item in adjustments:
                scope.add_hand(item.hand)
            lacking = [c for d, c in scope.closed_days.items() if days.holds(d) and c.lacks_records]
            return EarlierDays(day, first, rounds, *add_sources(scope, days), adjustments, lacking)
    return EarlierDays(day, None)


def to_date(
    checked: CheckedRecords, earlier: EarlierDays, totals: Totals, shifts: Sequence[Shift]
) -> ToDate:
    """`totals` and `shifts` are the day's own."""
    if checked.damage:
        return ToDate([], _("They are not given, because the record fails its check."))
    by_day = PeriodTotals(earlier.rounds, no_progress, earlier.sealed).by(lambda group: group.day)
    day, rows = earlier.day, list[ToDateRow]()
    spans = (
        (_("This day"), day),
        (_("Month to date"), day.replace(day=1)),
        (_("Year to date"), day.replace(month=1, day=1)),
    )
    for name, first in spans:
        days = Days(first, day)
        if first < (earlier.first or day):
            text = _(
                "Too much earlier play is not closed. For more, close it and print at the desk."
            )
            return ToDate(rows, text)
        if lacking := [c.why_reopened for c in earlier.lacking if days.holds(c.sealed.day)]:
            return ToDate(rows, _("{reason} So no more is given.").format(reason=lacking[0]))
        if len(_currencies(checked, earlier, days)) > 1:
            return ToDate(rows, _("Earlier play is in another currency, so no more is given."))
        whole = Totals()
        for more in (totals, *(each for when, each in by_day.items() if days.holds(when))):
            whole.add(more)
        posted = (*checked.adjustments, *earlier.adjustments)
        moved = sum(item.amount for item in posted if days.holds(item.day))
        chips = counted_shifts([s for s in (*earlier.shifts, *shifts) if days.holds(s.day)])
        rows.append(ToDateRow(name, whole, whole.paid - moved, chips))
    sealed = _("Earlier days that are closed are taken from their sealed totals.")
    return ToDate(rows, sealed if earlier.sealed else "")


def _currencies(checked: CheckedRecords, earlier: EarlierDays, days: Days) -> set[str]:
    rule_sets = list(checked.rule_sets().values())
    for rounds in earlier.rounds:
        rule_sets += rounds.since(days.first).rule_sets().values()
    rule_sets += checked.sealed_rules([s for s in earlier.sealed if days.holds(s.day)]).values()
    return {rules.currency.code for rules in rule_sets}
