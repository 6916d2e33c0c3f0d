"""Entries about disputes and wrong payments. They cite a hand in any table's journal."""

from dataclasses import dataclass
from enum import StrEnum

from dealer_assist.game.money import Currency
from dealer_assist.text import _
from dealer_assist.text.reasons import reason_text


class Ruling(StrEnum):
    UPHOLD = "uphold"
    """The computed result stands."""
    ADJUST = "adjust"
    VOID = "void"
    GOODWILL = "goodwill"
    """The computed result stands, and the house pays something on top."""


@dataclass(frozen=True, slots=True)
class HandRef:
    journal: str
    round: int
    box: int


@dataclass(frozen=True, slots=True)
class HandSeen:
    """The hand as it stood when someone wrote about it. A round's number can be used again."""

    seq: int
    hash: str
    """Of the round's latest entry, which through the chain stands for all of it."""
    decisions: int
    """How many rulings and resolutions on the hand were known."""


@dataclass(frozen=True, slots=True)
class DisputeOpened:
    dispute: int
    """One more than the highest that the desk knew."""
    hand: HandRef
    player: str
    claim: str
    amount: int = 0
    contact: str = ""
    staff: str = ""
    witnesses: str = ""
    video: str = ""
    seen: HandSeen | None = None


@dataclass(frozen=True, slots=True)
class DisputeNoted:
    """Internal: left out of the player's copy."""

    dispute: int
    text: str
    opened_in: str = ""
    """The journal that opened the dispute. Empty for this one, or one that it continues."""


@dataclass(frozen=True, slots=True)
class FileAttached:
    dispute: int
    name: str
    sha256: str
    size: int
    opened_in: str = ""


@dataclass(frozen=True, slots=True)
class DisputeRuled:
    dispute: int
    ruling: Ruling
    reason: str
    ruled: int
    """The player's net for the hand, as ruled."""
    adjustment: int
    """What moves to the player now (from the player, if negative)."""
    day: str
    """The gaming day on which the adjustment posts."""
    computed: int | None = None
    """The computed result that the manager had before them."""
    opened_in: str = ""
    seen: HandSeen | None = None
    approver: str = ""
    """The second person, whom a large amount needs."""
    hand: HandRef | None = None
    """So that a player's evidence can show the ruling without the dispute's private opening."""
    stated_paid: int | None = None
    """The player's net before this ruling, on the manager's word, if the hand's record failed."""

    def reason_in_full(self, currency: Currency) -> str:
        """The reason as it is shown."""
        reason = reason_text(self.reason)
        if self.stated_paid is None:
            return reason
        stated = _(
            "The hand's record failed its check. The manager stated the player's net before "
            "this ruling as {amount} {currency}."
        ).format(amount=currency.column(self.stated_paid, signed=True), currency=currency.code)
        return f"{reason}\n{stated}"


@dataclass(frozen=True, slots=True)
class RegulatorNotified:
    dispute: int
    reference: str
    opened_in: str = ""


@dataclass(frozen=True, slots=True)
class DifferenceResolved:
    hand: HandRef
    difference: int
    """The part of paid less computed that this accounts for."""
    adjustment: int
    """What moves to the player now: minus `difference` if put right, 0 if written off."""
    note: str
    day: str
    by: str
    seen: HandSeen | None = None
    approver: str = ""


@dataclass(frozen=True, slots=True)
class DecidedAtDesk:
    """A table's note that a desk elsewhere has ruled on or resolved one of its hands."""

    hand: HandRef
    desk: str
    decisions: int = 1
    """How many that desk's journal holds, with the journals that it continues."""


@dataclass(frozen=True, slots=True)
class FlagCleared:
    """A round flagged at the table turned out to need no dispute."""

    journal: str
    round: int
    note: str


CaseEvent = (
    DisputeOpened
    | DisputeNoted
    | FileAttached
    | DisputeRuled
    | RegulatorNotified
    | DifferenceResolved
    | DecidedAtDesk
    | FlagCleared
)
