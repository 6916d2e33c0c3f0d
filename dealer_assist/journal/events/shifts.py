"""Entries about a table's shifts, dealers, decks and chips."""

from dataclasses import dataclass
from enum import StrEnum

from dealer_assist.text import _


class ChipMove(StrEnum):
    FILL = "fill"
    """Chips brought from the cage."""
    CREDIT = "credit"
    """Chips sent back to the cage."""
    DROP = "drop"
    """Money put in the drop box for chips."""


class ChipCount(StrEnum):
    OPENING_FLOAT = "opening_float"
    FILL = "fill"
    CREDIT = "credit"
    DROP = "drop"
    CLOSING_FLOAT = "closing_float"

    @property
    def label(self) -> str:
        """Of a shift's total."""
        return {
            ChipCount.OPENING_FLOAT: _("Opening float"),
            ChipCount.FILL: _("Fills"),
            ChipCount.CREDIT: _("Credits"),
            ChipCount.DROP: _("Drop"),
            ChipCount.CLOSING_FLOAT: _("Closing float"),
        }[self]


@dataclass(frozen=True, slots=True)
class ChipSlip:
    """A float, fill or credit as two people counted it. Format 1 has only the amounts."""

    number: str
    chips: tuple[tuple[int, int], ...]
    """Each chip in minor units, highest first, with how many there were."""
    loose: int
    """Coins, and whatever else is no chip of the rules."""
    approver: str


@dataclass(frozen=True, slots=True)
class ShiftOpened:
    shift: int
    day: str
    chip_float: int | None = None
    slip: ChipSlip | None = None


@dataclass(frozen=True, slots=True)
class ShiftClosed:
    shift: int
    chip_float: int | None = None
    slip: ChipSlip | None = None
    logged: int | None = None
    """The house's result as paid, as it stood at the close."""


@dataclass(frozen=True, slots=True)
class ChipsMoved:
    shift: int
    move: ChipMove
    amount: int
    slip: ChipSlip | None = None
    """A drop has none."""


@dataclass(frozen=True, slots=True)
class CountCorrected:
    shift: int
    count: ChipCount
    before: int | None
    amount: int
    """Replaces the shift's total so far."""
    approver: str
    reason: str


@dataclass(frozen=True, slots=True)
class DeckChanged:
    deck: str
    spread_checked: bool
    witness: str
    approver: str = ""
    """The witness's id, if they gave their PIN."""


@dataclass(frozen=True, slots=True)
class DealerChanged:
    """Recorded within the round when one is open."""

    outgoing: str
    incoming: str


@dataclass(frozen=True, slots=True)
class RoundsUnrecorded:
    """Play went on for a while with nothing entered."""

    rounds: int | None
    """About how many, if that is known."""
    approver: str
    reason: str


ShiftEvent = (
    RoundsUnrecorded
    | ShiftOpened
    | ShiftClosed
    | ChipsMoved
    | CountCorrected
    | DeckChanged
    | DealerChanged
)
