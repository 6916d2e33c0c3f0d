"""The gaming days that a report covers, and the scope of a report on them."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from dealer_assist.floor.findings import FloorFindingKind, all_findings
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.missing import missing_journals
from dealer_assist.integrity.stretches import stretch_of_time
from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.entries import first_and_last_days
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.statements.local_time import local_time
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text.dates import sortable_moment_text, time_text

_IN_THE_VERDICT = (
    FloorFindingKind.UNREADABLE,
    FloorFindingKind.MISSING,
    FloorFindingKind.STRAY_KEY,
    FloorFindingKind.TWO_HISTORIES,
)


class Days(NamedTuple):
    first: date
    last: date

    def holds(self, day: str) -> bool:
        return self.first.isoformat() <= day <= self.last.isoformat()

    def span_ms(self, calendar: Calendar) -> range:
        begins = calendar.day_begins_ms
        return range(begins(self.first), begins(self.last + timedelta(days=1)))

    def text(self, calendar: Calendar) -> str:
        span_ms, count = self.span_ms(calendar), (self.last - self.first).days + 1
        which = f"Gaming day {self.first}" if count == 1 else f"{count:,} gaming days"
        show = time_text if count == 1 else sortable_moment_text
        begins = local_time(calendar, span_ms.start, show)
        return f"{which}, {begins} to {local_time(calendar, span_ms.stop, sortable_moment_text)}"


def chosen_days(
    scope: ReportScope, table: str | None, first: date | None, last: date | None
) -> Days:
    """An end that is left out is the first, or the latest, gaming day with play."""
    played = [day for t in scope.records.tables_named(table) for day in first_and_last_days(t)]
    played = played or [scope.house.calendar.gaming_day(scope.now_ms)]
    last = last or max([*played, first or date.min])
    first = first or min([*played, last])
    if first > last:
        raise Refusal("bad_period", f"The period ends on {last}, before it begins on {first}.")
    return Days(first, last)


def one_day(scope: ReportScope, table: str | None, day: date | None) -> Days:
    day = day or chosen_days(scope, table, None, None).last
    return Days(day, day)


def add_days(scope: ReportScope, table: str | None, days: Days) -> None:
    """Their rounds and every entry written in them, at one table or at all."""
    records = scope.records
    scope.tables = records.tables_named(table)
    for journal in scope.tables:
        scope.add_rounds(TableRounds.of_days(journal, *days))
        stretch = stretch_of_time(journal, days.span_ms(scope.house.calendar))
        scope.parts[journal].stretches.append(stretch)
    scope.omissions += [
        f"{lost.text} Whatever it holds is left out here."
        for lost in missing_journals(records.folder, records.journals)
        if table is None or _concerns(lost.table, scope.tables)
    ]


def floor_remarks(records: Records, now_ms: int, table: str | None) -> tuple[str, ...]:
    """Gaps, silent tables and reviewed histories: what totals across tables may lack."""
    tables = records.tables_named(table)
    return tuple(
        finding.text + (f" Reviewed: {finding.review}" if finding.review else "")
        for finding in all_findings(records, now_ms)
        if (finding.review or finding.kind not in _IN_THE_VERDICT)
        and (table is None or _concerns(finding.table, tables))
    )


def _concerns(name: str, tables: Sequence[Journal]) -> bool:
    """What names no table could concern any."""
    return name.casefold() in ("", *(table.name.casefold() for table in tables))
