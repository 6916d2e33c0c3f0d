"""Each shift's chip counts, set against the play that was logged in it."""

from collections import Counter
from dataclasses import dataclass, field

from dealer_assist.journal.events.shifts import (
    ChipCount,
    ChipMove,
    ChipsMoved,
    CountCorrected,
    ShiftClosed,
    ShiftOpened,
)
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.round_sums import shift_sums
from dealer_assist.statements.scope import ReportScope


@dataclass(slots=True)
class Shift:
    table: str
    number: int
    day: str
    opened_ms: int
    opened_by: str
    opening_float: int | None
    closed_ms: int | None = None
    closed_by: str = ""
    closing_float: int | None = None
    moves: Counter[ChipMove] = field(default_factory=Counter)
    logged: int = 0
    """The house's result as paid, over the whole shift."""
    entries: list[int] = field(default_factory=list)
    """Those that give its counts, its opening first."""
    next_opened_seq: int | None = None
    corrected: bool = False

    def total(self, count: ChipCount) -> int | None:
        if count is ChipCount.OPENING_FLOAT:
            return self.opening_float
        if count is ChipCount.CLOSING_FLOAT:
            return self.closing_float
        return self.moves.get(ChipMove(count))

    def correct(self, count: ChipCount, amount: int) -> None:
        self.corrected = True
        if count is ChipCount.OPENING_FLOAT:
            self.opening_float = amount
        elif count is ChipCount.CLOSING_FLOAT:
            self.closing_float = amount
        else:
            self.moves[ChipMove(count)] = amount

    @property
    def drop(self) -> int | None:
        return self.moves.get(ChipMove.DROP)

    @property
    def has_counts(self) -> bool:
        return bool(self.moves) or (self.opening_float, self.closing_float) != (None, None)

    @property
    def win(self) -> int | None:
        """Known only once both floats and the drop are."""
        if self.opening_float is None or self.closing_float is None or self.drop is None:
            return None
        cage = self.moves[ChipMove.CREDIT] - self.moves[ChipMove.FILL]
        return self.closing_float - self.opening_float + cage + self.drop

    @property
    def hold(self) -> float | None:
        return self.win / self.drop if self.win is not None and self.drop else None

    @property
    def gap(self) -> int | None:
        """Positive if the chips show more than the logged play does."""
        return None if self.win is None else self.win - self.logged


def shifts_of(table: Journal) -> list[Shift]:
    shifts: dict[int, Shift] = {}
    latest: Shift | None = None
    kinds = (ShiftOpened, ShiftClosed, ChipsMoved, CountCorrected)
    for seq, at_ms, _, actor, event in table.entries(*kinds):
        match event:
            case ShiftOpened(number, day, chip_float):
                if latest:
                    latest.next_opened_seq = seq
                shifts[number] = latest = Shift(table.name, number, day, at_ms, actor, chip_float)
            case ChipsMoved(number, move, amount) if number in shifts:
                shifts[number].moves[move] += amount
            case CountCorrected(number, count, _, amount) if number in shifts:
                shifts[number].correct(count, amount)
            case ShiftClosed(number, chip_float) if number in shifts:
                shift = shifts[number]
                shift.closed_ms, shift.closed_by, shift.closing_float = at_ms, actor, chip_float
            case _:
                continue
        shifts[number].entries.append(seq)
    return list(shifts.values())


def add_shifts(scope: ReportScope, table: Journal, shifts: list[Shift]) -> list[Shift]:
    """Returns those that have counts, with all their play, which may run past the period."""
    part = scope.parts[table]
    for shift in shifts:
        part.entries.update(shift.entries)
        part.stretches.append((shift.entries[0], shift.next_opened_seq or table.head().seq))
    counted = {shift.number: shift for shift in shifts if shift.has_counts}
    if counted:
        for sums in shift_sums(table, min(counted), max(counted)):
            if sums.shift in counted:
                counted[sums.shift].logged = sums.paid
                # A round that was edited into the shift from outside its stretch is one of these.
                part.other_rounds.update((sums.first_round, sums.last_round))
    return list(counted.values())


def all_shifts(shifts: list[Shift]) -> Shift | None:
    """The fully counted shifts as one, if there are several."""
    whole = [shift for shift in shifts if shift.win is not None]
    if len(whole) < 2:
        return None
    total = Shift("", len(whole), "", 0, "", sum(shift.opening_float or 0 for shift in whole))
    total.closing_float = sum(shift.closing_float or 0 for shift in whole)
    total.logged = sum(shift.logged for shift in whole)
    for shift in whole:
        total.moves.update(shift.moves)
    return total
