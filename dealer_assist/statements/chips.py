"""Each shift's chip counts, set against the play that was logged in it."""

from dealer_assist.journal.reader import Journal
from dealer_assist.queries.round_sums import shift_sums
from dealer_assist.queries.shifts import Shift
from dealer_assist.statements.scope import ReportScope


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
