"""What a manager is shown before a day is closed, and the entry that would close it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.closed_days import Closing
from dealer_assist.journal.events.closing import DayClosed, JournalHead
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.day_changes import days_played
from dealer_assist.queries.day_totals import table_totals
from dealer_assist.queries.entries import start_of
from dealer_assist.queries.shifts import Shift, shifts_of
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.queries.totals import Totals, totals_of
from dealer_assist.statements.attention import Attention, Concern, needs_attention
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.chips import add_shifts
from dealer_assist.statements.days import Days, add_adjustments_of, add_days
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _

_NOT_UNRESOLVED = (Concern.VOID, Concern.REOPENED)


class DayToClose(NamedTuple):
    entry: DayClosed
    totals: Totals
    currency: Currency
    unresolved: list[str]

    @property
    def after_adjustments(self) -> int:
        return self.totals.paid + sum(t.from_players - t.to_players for t in self.entry.tables)


class ClosingSubject(NamedTuple):
    unresolved: dict[str, list[str]]
    """By day."""
    shifts: dict[str, list[Shift]]
    """By table's journal."""
    heads: tuple[JournalHead, ...]
    revision: int
    reopened: tuple[str, ...]


class DayState(NamedTuple):
    day: date
    closing: Closing | None
    totals: Totals | None
    """The sealed ones, if they stand."""
    currency: Currency

    @property
    def is_waiting(self) -> bool:
        """One whose sealed records are not all here is closed again only when it is asked for."""
        return not (self.closing and (self.closing.stands or self.closing.lacks_records))


def day_states(scope: ReportScope) -> list[DayState]:
    """Every finished day with play, a shift, an adjustment or a closing, oldest first."""
    tables, today = scope.records.tables, scope.house.calendar.gaming_day(scope.now_ms)
    ids = {table.id for table in tables}
    posted = (item.day for item in scope.cases.adjustments() if item.hand.journal in ids)
    named = {*scope.closed_days, *posted}
    for table in tables:
        named |= days_played(table) | {shift.day for shift in shifts_of(table)}
    days = []
    for text in named:
        # The search tables may hold anything, which `verify` reports.
        with suppress(TypeError, ValueError):
            days.append(date.fromisoformat(text))
    return [_state_of(scope, day) for day in sorted(days) if day < today]


def _state_of(scope: ReportScope, day: date) -> DayState:
    closing, currency = scope.closed_days.get(day.isoformat()), scope.house.rules.currency
    if not (closing and closing.stands):
        return DayState(day, closing, None, currency)
    tables = closing.sealed.tables
    used = (scope.records.journal(t.journal).rules(key).currency for t in tables for key in t.rules)
    return DayState(day, closing, totals_of(tables), next(used, currency))


def closing_scope(scope: ReportScope, run: Sequence[date]) -> ClosingSubject:
    """Everything from the first of the days to the last, whether it is closed already or not."""
    days, closed, shifts = Days(run[0], run[-1]), scope.closed_days, {}
    add_days(scope, None, days)
    add_adjustments_of(scope, days)
    for table in scope.tables:
        shifts[table.id] = [shift for shift in shifts_of(table) if days.holds(shift.day)]
        add_shifts(scope, table, shifts[table.id])
    return ClosingSubject(
        {day.isoformat(): list(_unresolved(scope, day, shifts)) for day in run},
        shifts,
        tuple(map(_head, scope.records.journals)),
        max((closing.sealed.revision for closing in closed.values()), default=0) + 1,
        tuple(day for day, closing in closed.items() if not closing.stands),
    )


def days_to_close(checked: CheckedRecords, subject: ClosingSubject) -> list[DayToClose]:
    """Only damage stands in the way."""
    if checked.damage:
        raise Refusal("not_verified", _("Its check failed. {fault}").format(fault=checked.damage))
    days, currency = list(subject.unresolved), checked.currency
    sealed = [
        day
        for table in (rounds.journal for rounds in checked.rounds)
        for day in table_totals(table, days, subject.shifts[table.id], checked.adjustments)
    ]
    ready = []
    for day, unresolved in subject.unresolved.items():
        tables = tuple(each.totals for each in sealed if each.day == day)
        entry = DayClosed(
            day, subject.revision, subject.heads, tables, len(unresolved), subject.reopened
        )
        ready.append(DayToClose(entry, totals_of(tables), currency, unresolved))
    return ready


def _head(journal: Journal) -> JournalHead:
    """The last seal, since what follows it is neither published nor sure to be restored."""
    seal = journal.last_seal() or journal.head()
    return JournalHead(journal.id, seal.seq, seal.hash.hex())


def _unresolved(scope: ReportScope, day: date, shifts: Mapping[str, list[Shift]]) -> Iterator[str]:
    if (closing := scope.closed_days.get(day.isoformat())) and closing.lacks_records:
        yield closing.why_reopened
    opened = [s for own in shifts.values() for s in own if s.day == day.isoformat()]
    for table in scope.tables:
        for number in TableRounds.of_days(table, day, day).unfinished():
            text = _("Round {round} at {table} is unfinished, and is in no total.")
            yield text.format(round=number, table=table.name)
        for shift in shifts[table.id]:
            if shift.day == day.isoformat() and (text := _lack_in(shift)):
                yield text.format(shift=shift.number, table=table.name)
    for item in needs_attention(scope.records, scope.cases, day, scope.now_ms, scope.closed_days):
        if item.concern not in _NOT_UNRESOLVED and _is_of_day(scope, item, day, opened):
            yield f"{item.concern.label}: {item.text}"


def _lack_in(shift: Shift) -> str:
    if shift.closed_ms is None:
        return _("Shift {shift} at {table} is not closed.")
    if shift.counts and shift.win is None:
        return _("Shift {shift} at {table} lacks a float or its drop, so it has no win.")
    return ""


def _is_of_day(scope: ReportScope, item: Attention, day: date, opened: Sequence[Shift]) -> bool:
    """What has neither a hand nor a time, such as a silent table, could concern any day."""
    if item.concern is Concern.THRESHOLD:
        # It was worked out for this day, though it may lead to an adjusted hand of an earlier one.
        return True
    if chips := item.chips:
        return any((shift.table, shift.number) == (chips.table, chips.shift) for shift in opened)
    hand = scope.cases.disputes[item.dispute].hand if item.dispute else None
    place = (hand.journal, hand.round) if hand else item.hand
    table = next((t for t in scope.tables if place and t.id == place[0]), None)
    if place and table and (start := start_of(table, place[1])):
        return start.day == day.isoformat()
    return item.at_ms is None or scope.house.calendar.gaming_day(item.at_ms) == day
