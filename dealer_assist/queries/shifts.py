"""A table's shifts, with their chip counts."""

from collections import Counter
from dataclasses import dataclass, field

from dealer_assist.journal.events import shifts as ev
from dealer_assist.journal.events.floor import CarriedOn
from dealer_assist.journal.events.shifts import ChipCount, ShiftClosed, ShiftOpened
from dealer_assist.journal.reader import Journal


@dataclass(slots=True)
class Shift:
    table: str
    number: int
    day: str
    opened_ms: int
    opened_by: str
    closed_ms: int | None = None
    closed_by: str = ""
    counts: Counter[ChipCount] = field(default_factory=Counter)
    """Only those that were entered."""
    logged: int = 0
    """The house's result as paid, over the whole shift."""
    entries: list[int] = field(default_factory=list)
    """Those that give its counts, its opening first."""
    next_opened_seq: int | None = None
    corrected: bool = False
    journal: str = ""

    @property
    def drop(self) -> int | None:
        return self.counts.get(ChipCount.DROP)

    @property
    def win(self) -> int | None:
        """Known only once both floats and the drop are."""
        counts = self.counts
        if not counts.keys() >= {ChipCount.OPENING_FLOAT, ChipCount.CLOSING_FLOAT, ChipCount.DROP}:
            return None
        floats = counts[ChipCount.CLOSING_FLOAT] - counts[ChipCount.OPENING_FLOAT]
        return floats + counts[ChipCount.CREDIT] - counts[ChipCount.FILL] + counts[ChipCount.DROP]

    @property
    def hold(self) -> float | None:
        return self.win / self.drop if self.win is not None and self.drop else None

    def has_gap_above(self, amount: int) -> bool:
        return abs(self.gap or 0) > amount

    @property
    def gap(self) -> int | None:
        """Positive if the chips show more than the logged play does."""
        return None if self.win is None else self.win - self.logged


def shifts_of(table: Journal) -> list[Shift]:
    shifts: dict[int, Shift] = {}
    latest: Shift | None = None
    kinds = (ev.ShiftOpened, ev.ShiftClosed, ev.ChipsMoved, ev.CountCorrected)
    for seq, at_ms, _, actor, event in table.entries(*kinds):
        match event:
            case ev.ShiftOpened(number, day, chip_float):
                if latest:
                    latest.next_opened_seq = seq
                latest = Shift(table.name, number, day, at_ms, actor, journal=table.id)
                shifts[number] = latest
                if chip_float is not None:
                    latest.counts[ChipCount.OPENING_FLOAT] = chip_float
            case ev.ChipsMoved(number, move, amount) if number in shifts:
                shifts[number].counts[ChipCount(move)] += amount
            case ev.CountCorrected(number, count, _, amount) if number in shifts:
                shifts[number].counts[count], shifts[number].corrected = amount, True
            case ev.ShiftClosed(number, chip_float) if number in shifts:
                shifts[number].closed_ms, shifts[number].closed_by = at_ms, actor
                if chip_float is not None:
                    shifts[number].counts[ChipCount.CLOSING_FLOAT] = chip_float
            case _:
                continue
        shifts[number].entries.append(seq)
    return list(shifts.values())


def open_shift(journal: Journal) -> ShiftOpened | None:
    opened, closed = journal.last(ShiftOpened), journal.last(ShiftClosed)
    return None if opened and closed and closed.shift == opened.shift else opened


def last_shift(journal: Journal) -> int:
    """The highest shift number used so far, here or in the journal that this one continues."""
    if opened := journal.last(ShiftOpened):
        return opened.shift
    carried = journal.last(CarriedOn)
    return carried.last_shift if carried else 0
