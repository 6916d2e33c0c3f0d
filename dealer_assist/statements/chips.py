"""Each shift's chip counts, set against the play that was logged in it."""

from typing import NamedTuple

from dealer_assist.journal.lineage import forebears
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import Adjustment
from dealer_assist.queries.round_sums import shift_sums
from dealer_assist.queries.shifts import Shift, shifts_of
from dealer_assist.statements.scope import ReportScope


class ShiftSpan(NamedTuple):
    span_ms: range
    journals: list[str]
    """Chips can move in a shift for a hand from before its table was restored."""

    def holds(self, item: Adjustment) -> bool:
        return item.at_ms in self.span_ms and item.hand.journal in self.journals


def add_span(scope: ReportScope, shift: Shift) -> ShiftSpan:
    """How long the shift lasted, and so which adjustments are its own."""
    ends_ms = shift.closed_ms or _open_until(scope, scope.records.journal(shift.journal))
    journals = forebears(shift.journal, scope.records.journals)
    return ShiftSpan(range(shift.opened_ms, ends_ms + 1), journals)


def _open_until(scope: ReportScope, table: Journal) -> int:
    """A shift that was open when its terminal was lost runs until the restored table opens one."""
    tables, ends = scope.records.tables, []
    for heir in (heir for heir in tables if table.id in forebears(heir.id, tables)[1:]):
        for first in shifts_of(heir)[:1]:
            scope.parts[heir].entries.add(first.entries[0])
            ends.append(first.opened_ms - 1)
    return max(min(ends, default=scope.now_ms), table.head().at_ms)


def add_shifts(scope: ReportScope, table: Journal, shifts: list[Shift]) -> list[Shift]:
    """Returns those that have counts, with all their play, which may run past the period."""
    part = scope.parts[table]
    for shift in shifts:
        part.entries.update(shift.entries)
        part.stretches.append((shift.entries[0], shift.next_opened_seq or table.head().seq))
    counted = {shift.number: shift for shift in shifts if shift.counts}
    if counted:
        for sums in shift_sums(table, min(counted), max(counted)):
            if sums.shift in counted:
                counted[sums.shift].logged = sums.paid
                # A round that was edited into the shift from outside its stretch is one of these.
                part.other_rounds.update((sums.first_round, sums.last_round))
    return list(counted.values())


def counted_shifts(shifts: list[Shift]) -> Shift:
    """The fully counted shifts as one. Its number says how many they are."""
    whole = [shift for shift in shifts if shift.win is not None]
    total = Shift("", len(whole), "", 0, "", logged=sum(shift.logged for shift in whole))
    for shift in whole:
        total.counts.update(shift.counts)
    return total
