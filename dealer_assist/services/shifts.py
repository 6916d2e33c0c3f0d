"""A table's shifts, decks and chip counts."""

from dealer_assist.game.money import LARGEST_AMOUNT
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.shifts import (
    ChipMove,
    ChipsMoved,
    DeckChanged,
    ShiftClosed,
    ShiftOpened,
)
from dealer_assist.queries.shifts import last_shift, open_shift
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.services.typed_text import optional, required


class Shifts:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._journal = station.journal

    @property
    def current(self) -> ShiftOpened | None:
        return open_shift(self._journal)

    @property
    def deck(self) -> DeckChanged | None:
        return self._journal.last(DeckChanged)

    def open(self, chip_float: int | None = None) -> None:
        self._station.require(Permission.DEAL)
        if current := self.current:
            raise Refusal("shift_open", f"Shift {current.shift} is still open.")
        check_count(chip_float)
        day = self._station.today().isoformat()
        self._station.record(ShiftOpened(last_shift(self._journal) + 1, day, chip_float))

    def close(self, chip_float: int | None = None, drop: int | None = None) -> int:
        """Return the number of the shift that was closed."""
        self._station.require(Permission.DEAL)
        shift = self._current_number()
        self._check_between_rounds("close the shift")
        check_count(chip_float)
        check_count(drop)
        counted = () if drop is None else (ChipsMoved(shift, ChipMove.DROP, drop),)
        self._station.record(*counted, ShiftClosed(shift, chip_float))
        return shift

    def move_chips(self, move: ChipMove, amount: int) -> None:
        self._station.require(Permission.DEAL)
        check_count(amount)
        if not amount:
            raise Refusal("bad_amount", f"A {move} must be above zero.")
        self._station.record(ChipsMoved(self._current_number(), move, amount))

    def change_deck(self, deck: str, spread_checked: bool, witness: str) -> None:
        dealer = self._station.require(Permission.DEAL)
        self._check_between_rounds("change the deck")
        deck, witness = required(deck, "the deck's id"), optional(witness, "the witness's name")
        if spread_checked:
            required(witness, "who witnessed the spread")
        if witness.casefold() == dealer.name.casefold():
            raise Refusal("own_witness", "The witness must be someone other than the dealer.")
        self._station.record(DeckChanged(deck, spread_checked, witness))

    def _current_number(self) -> int:
        current = self.current
        if current is None:
            raise Refusal("no_shift", "No shift is open.")
        return current.shift

    def _check_between_rounds(self, action: str) -> None:
        if log := self._journal.open_round():
            raise Refusal("round_open", f"Finish or void round {log.number}, then {action}.")


def check_count(amount: int | None) -> None:
    if amount is not None and not 0 <= amount <= LARGEST_AMOUNT:
        raise Refusal("bad_amount", "A count of chips cannot be negative or that large.")
