"""A table's shifts, decks and chip counts."""

from collections.abc import Mapping
from typing import NamedTuple

from dealer_assist.game.money import LARGEST_AMOUNT
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.shifts import (
    ChipCount,
    ChipMove,
    ChipSlip,
    ChipsMoved,
    DeckChanged,
    ShiftClosed,
    ShiftOpened,
)
from dealer_assist.queries.round_sums import shift_sums
from dealer_assist.queries.shifts import last_shift, open_shift
from dealer_assist.queries.slips import slip_key, slips_of
from dealer_assist.services.approval import second_person
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import required
from dealer_assist.text import _


class CountedChips(NamedTuple):
    slip: str
    chips: Mapping[int, int]
    """How many there are of each chip."""
    loose: int = 0

    @property
    def stacks(self) -> tuple[tuple[int, int], ...]:
        return tuple(sorted((stack for stack in self.chips.items() if stack[1]), reverse=True))

    @property
    def total(self) -> int:
        return sum(chip * count for chip, count in self.chips.items()) + self.loose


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

    def open(self, chip_float: CountedChips | None = None, who: Credentials | None = None) -> None:
        """`who` is the second person, here and below, whom every count needs."""
        self._station.require(Permission.DEAL)
        if current := self.current:
            text = _("Shift {shift} is still open.")
            raise Refusal("shift_open", text.format(shift=current.shift))
        amount, slip = self._checked(ChipCount.OPENING_FLOAT, chip_float, who)
        day = self._station.today().isoformat()
        self._station.record(ShiftOpened(last_shift(self._journal) + 1, day, amount, slip))

    def close(
        self,
        chip_float: CountedChips | None = None,
        drop: int | None = None,
        who: Credentials | None = None,
    ) -> int:
        """Return the number of the shift that was closed."""
        self._station.require(Permission.DEAL)
        shift = self._current_number()
        self._check_between_rounds(_("Finish or void round {round}, then close the shift."))
        check_count(drop)
        amount, slip = self._checked(ChipCount.CLOSING_FLOAT, chip_float, who)
        logged = sum(sums.paid for sums in shift_sums(self._journal, shift, shift))
        dropped = () if drop is None else (ChipsMoved(shift, ChipMove.DROP, drop),)
        self._station.record(*dropped, ShiftClosed(shift, amount, slip, logged))
        return shift

    def move_chips(self, move: ChipMove, chips: CountedChips, who: Credentials | None) -> None:
        """A fill or a credit."""
        self._station.require(Permission.DEAL)
        shift = self._current_number()
        _check_above_zero(chips.total)
        _amount, slip = self._checked(ChipCount(move), chips, who)
        self._station.record(ChipsMoved(shift, move, chips.total, slip))

    def add_drop(self, amount: int) -> None:
        self._station.require(Permission.DEAL)
        check_count(amount)
        _check_above_zero(amount)
        self._station.record(ChipsMoved(self._current_number(), ChipMove.DROP, amount))

    def change_deck(self, deck: str, witness: Credentials | None = None) -> None:
        """With no witness, the deck counts as not checked."""
        dealer = self._station.require(Permission.DEAL)
        self._check_between_rounds(_("Finish or void round {round}, then change the deck."))
        deck = required(deck, _("Enter the deck's id."))
        if witness is None:
            self._station.record(DeckChanged(deck, False, ""))
        else:
            second = second_person(self._station, dealer, witness, Permission.DEAL)
            self._station.record(DeckChanged(deck, True, second.name, second.id))

    def new_slip(self, kind: ChipCount, number: str) -> str:
        """The number as it is recorded. Only the desk can see one that another table has used."""
        number = required(number, _("Enter the slip's number."))
        if not any(map(str.isalnum, number)):
            raise Refusal("bad_slip", _("A slip's number needs a digit or a letter."))
        key = slip_key(kind, number)
        if used := next((use for use in slips_of(self._journal) if use.key == key), None):
            text = _("Slip {slip} is already recorded in shift {shift}, for {amount}.")
            amount = self._station.house.rules.currency.text(used.amount)
            raise Refusal("slip_used", text.format(slip=number, shift=used.shift, amount=amount))
        return number

    def _checked(
        self, kind: ChipCount, counted: CountedChips | None, who: Credentials | None
    ) -> tuple[int | None, ChipSlip | None]:
        if counted is None:
            return None, None
        for amount in (*counted.chips.values(), counted.loose, counted.total):
            check_count(amount)
        rules = self._station.house.rules
        if strange := counted.chips.keys() - set(rules.chips):
            text = _("This table has no chip of {chip}.")
            raise Refusal("bad_amount", text.format(chip=rules.currency.text(min(strange))))
        number = self.new_slip(kind, counted.slip)
        second = second_person(self._station, self._station.require(Permission.DEAL), who)
        return counted.total, ChipSlip(number, counted.stacks, counted.loose, second.id)

    def _current_number(self) -> int:
        current = self.current
        if current is None:
            raise Refusal("no_shift", _("No shift is open."))
        return current.shift

    def _check_between_rounds(self, if_open: str) -> None:
        if log := self._journal.open_round():
            raise Refusal("round_open", if_open.format(round=log.number))


def _check_above_zero(amount: int) -> None:
    if not amount:
        raise Refusal("bad_amount", _("The amount must be above zero."))


def check_count(amount: int | None) -> None:
    if amount is not None and not 0 <= amount <= LARGEST_AMOUNT:
        raise Refusal("bad_amount", _("A count of chips cannot be negative or that large."))
