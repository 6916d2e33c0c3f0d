"""Entries about disputes and wrong payments. They cite a hand in any table's journal."""

from dataclasses import dataclass
from enum import StrEnum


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
class DisputeOpened:
    dispute: int
    """Numbered from 1 in the journal that holds it."""
    hand: HandRef
    player: str
    claim: str
    amount: int = 0
    contact: str = ""
    staff: str = ""
    witnesses: str = ""
    video: str = ""


@dataclass(frozen=True, slots=True)
class DisputeNoted:
    """Internal: left out of the player's copy."""

    dispute: int
    text: str


@dataclass(frozen=True, slots=True)
class FileAttached:
    dispute: int
    name: str
    sha256: str
    size: int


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


@dataclass(frozen=True, slots=True)
class RegulatorNotified:
    dispute: int
    reference: str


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


@dataclass(frozen=True, slots=True)
class DecidedAtDesk:
    """A table's note that a desk elsewhere has ruled on or resolved one of its hands."""

    hand: HandRef
    desk: str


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
