"""The gaming days that a report covers, and the scope of a report on them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple

from dealer_assist.floor.findings import FloorFindingKind, all_findings
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.missing import missing_journals
from dealer_assist.integrity.stretches import stretch_of_time
from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.chain import MALFORMED
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import Stamped
from dealer_assist.queries.entries import first_and_last_days
from dealer_assist.queries.records import Records
from dealer_assist.queries.ruling_faults import RulingFaultKind
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.statements.local_time import local_time
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.dates import sortable_moment_text, time_text
from dealer_assist.text.reasons import reason_text

_IN_THE_VERDICT = (
    FloorFindingKind.UNREADABLE,
    FloorFindingKind.MISSING,
    FloorFindingKind.STRAY_KEY,
    FloorFindingKind.TWO_HISTORIES,
    *map(FloorFindingKind, RulingFaultKind),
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
        if count == 1:
            text = _("Gaming day {day}, {begins} to {ends}")
        else:
            text = ngettext(
                "{count} gaming day, {begins} to {ends}",
                "{count} gaming days, {begins} to {ends}",
                count,
            )
        show = time_text if count == 1 else sortable_moment_text
        return text.format(
            day=self.first,
            count=count_text(count),
            begins=local_time(calendar, span_ms.start, show),
            ends=local_time(calendar, span_ms.stop, sortable_moment_text),
        )


def chosen_days(
    scope: ReportScope,
    table: str | None,
    first: date | None,
    last: date | None,
    *,
    with_cases: bool = False,
) -> Days:
    """An end that is left out is the first, or the latest, gaming day with play up to today.

    `with_cases` also counts the days on which a hand was disputed, ruled on or put right.
    """
    tables, today = scope.records.tables_named(table), scope.house.calendar.gaming_day(scope.now_ms)
    played = [day for journal in tables for day in first_and_last_days(journal, today)]
    if with_cases:
        played += [day for day in _days_of_cases(scope, tables) if day <= today]
    played = played or [today]
    last = last or max([*played, first or date.min])
    first = first or min([*played, last])
    if first > last:
        text = _("The period ends on {last}, before it begins on {first}.")
        raise Refusal("bad_period", text.format(first=first, last=last))
    return Days(first, last)


def _days_of_cases(scope: ReportScope, tables: Sequence[Journal]) -> Iterator[date]:
    ids, cases = {table.id for table in tables}, scope.cases
    steps: list[tuple[HandRef, Stamped[Any]]] = [
        (d.hand, d.opened) for d in cases.disputes.values()
    ]
    steps += [(d.hand, ruling) for d in cases.disputes.values() for ruling in d.rulings]
    steps += [(hand, step) for hand, resolved in cases.resolutions.items() for step in resolved]
    for hand, step in steps:
        if hand.journal in ids:
            with suppress(*MALFORMED):
                # An adjustment is posted on the day that it names, whatever the cut-off is today.
                posted = getattr(step.event, "day", None)
                calendar = scope.house.calendar
                yield date.fromisoformat(posted) if posted else calendar.gaming_day(step.at_ms)


def one_day(scope: ReportScope, table: str | None, day: date | None) -> Days:
    day = day or chosen_days(scope, table, None, None).last
    return Days(day, day)


def add_days(scope: ReportScope, table: str | None, days: Days) -> None:
    """Their rounds and every entry written in them, at one table or at all."""
    add_tables(scope, table)
    for journal in scope.tables:
        scope.add_rounds(TableRounds.of_days(journal, *days))
        stretch = stretch_of_time(journal, days.span_ms(scope.house.calendar))
        scope.parts[journal].stretches.append(stretch)


def add_tables(scope: ReportScope, table: str | None) -> None:
    """One or all, and a word on any whose journal is missing."""
    records = scope.records
    scope.tables = records.tables_named(table)
    scope.omissions += [
        lost.text + " " + _("Whatever it holds is left out here.")
        for lost in missing_journals(records.folder, records.journals)
        if table is None or _concerns(lost.table, scope.tables)
    ]


def add_adjustments_of(scope: ReportScope, days: Days) -> None:
    """Those posted on these days, whenever their hands were played. Name the tables first."""
    scope.add_adjustments(item for item in scope.cases.adjustments() if days.holds(item.day))


def totals_remarks(scope: ReportScope, table: str | None, days: Days) -> tuple[str, ...]:
    """Why the days' totals may still grow."""
    remarks = floor_remarks(scope.records, scope.now_ms, table)
    if scope.now_ms in days.span_ms(scope.house.calendar):
        remarks += (_("The gaming day is not over: more play may follow."),)
    return remarks


def floor_remarks(
    records: Records, now_ms: int, table: str | None, *, silences: bool = True
) -> tuple[str, ...]:
    """Gaps, silent tables and reviewed histories: what totals across tables may lack."""
    tables = records.tables_named(table)
    return tuple(
        _("{finding} Reviewed: {note}").format(
            finding=finding.text, note=reason_text(finding.review)
        )
        if finding.review
        else finding.text
        for finding in all_findings(records, now_ms)
        if (finding.review or finding.kind not in _IN_THE_VERDICT)
        and (silences or finding.kind is not FloorFindingKind.SILENT)
        and (table is None or _concerns(finding.table, tables))
    )


def _concerns(name: str, tables: Sequence[Journal]) -> bool:
    """What names no table could concern any."""
    return name.casefold() in ("", *(table.name.casefold() for table in tables))
