"""Where a table stands in its shifts."""

from dealer_assist.journal.events.floor import CarriedOn
from dealer_assist.journal.events.shifts import ShiftClosed, ShiftOpened
from dealer_assist.journal.reader import Journal


def open_shift(journal: Journal) -> ShiftOpened | None:
    opened, closed = journal.last(ShiftOpened), journal.last(ShiftClosed)
    return None if opened and closed and closed.shift == opened.shift else opened


def last_shift(journal: Journal) -> int:
    """The highest shift number used so far, here or in the journal that this one continues."""
    if opened := journal.last(ShiftOpened):
        return opened.shift
    carried = journal.last(CarriedOn)
    return carried.last_shift if carried else 0
