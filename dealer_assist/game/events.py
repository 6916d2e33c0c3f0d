"""What can happen in a round. The journal stores these, so fields are only ever added.

Whatever concerns one box is an event of its own, so that a player's copy of the evidence can
withhold the other boxes.
"""

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from typing import Any, Self

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Card, Cards
from dealer_assist.game.settlement import Outcome
from dealer_assist.game.wagers import PLACED_WAGERS, WAGERS, Wager
from dealer_assist.text import _, pgettext

_each_wager = attrgetter(*WAGERS)


class VoidCause(StrEnum):
    MISDEAL = "misdeal"
    EXPOSED_CARD = "exposed_card"
    FOULED_DECK = "fouled_deck"
    WRONG_COUNT = "wrong_count"
    NOT_DEALT = "not_dealt"
    OTHER = "other"
    NOT_RECORDED = "not_recorded"
    """It was played out while nothing was being entered."""

    @property
    def label(self) -> str:
        return {
            VoidCause.MISDEAL: pgettext("cause of a void", "Misdeal"),
            VoidCause.EXPOSED_CARD: pgettext("cause of a void", "Exposed card"),
            VoidCause.FOULED_DECK: pgettext("cause of a void", "Fouled deck"),
            VoidCause.WRONG_COUNT: pgettext("cause of a void", "Wrong count"),
            VoidCause.NOT_DEALT: pgettext("cause of a void", "Not dealt"),
            VoidCause.OTHER: pgettext("cause of a void", "Other"),
            VoidCause.NOT_RECORDED: pgettext("cause of a void", "Not recorded"),
        }[self]


class ApprovalKind(StrEnum):
    """What a second person is asked to approve."""

    OUTSIDE_LIMITS = "outside_limits"
    LATE_STAKES = "late_stakes"
    LATE_DECISION = "late_decision"
    SHORT_DECK = "short_deck"
    VOID = "void"
    LARGE_WIN = "large_win"
    AFTER_PAYMENT = "after_payment"
    UNDO_APPROVED = "undo_approved"
    CARDS_NOT_RECORDED = "cards_not_recorded"
    UNFINISHED = "unfinished"
    JACKPOT = "jackpot"

    @property
    def is_win(self) -> bool:
        """It checks an amount, and excuses nothing."""
        return self in (ApprovalKind.LARGE_WIN, ApprovalKind.JACKPOT)

    @property
    def label(self) -> str:
        return {
            ApprovalKind.OUTSIDE_LIMITS: _("Stake outside the limits"),
            ApprovalKind.LATE_STAKES: _("Stakes changed after the deal"),
            ApprovalKind.LATE_DECISION: _("Decision changed after the dealer opened"),
            ApprovalKind.SHORT_DECK: _("Too few cards left"),
            ApprovalKind.VOID: pgettext("approval", "Void"),
            ApprovalKind.LARGE_WIN: _("Large win"),
            ApprovalKind.AFTER_PAYMENT: _("Change after payment"),
            ApprovalKind.UNDO_APPROVED: _("Undo of an approved action"),
            ApprovalKind.CARDS_NOT_RECORDED: _("Lost, cards not recorded"),
            ApprovalKind.UNFINISHED: _("Round closed unfinished"),
            ApprovalKind.JACKPOT: _("Jackpot win"),
        }[self]


Matter = ApprovalKind
"""Its name in release 1."""


@dataclass(frozen=True, slots=True)
class LateEntry:
    """Where a round that was not entered at the table came from."""

    label: str
    digest: str
    """Identifies the round, so that importing it twice adds nothing."""
    began_ms: int | None = None


@dataclass(frozen=True, slots=True)
class RoundStarted:
    rules: str
    """The rule set's fingerprint."""
    day: str
    """The gaming day, as YYYY-MM-DD."""
    shift: int = 0
    deck: str = ""
    as_dealt: bool = False
    late: LateEntry | None = None
    showdown_from_lowest: bool = False
    lost_without_supervisor: bool = False


@dataclass(frozen=True, slots=True)
class BoxStaked:
    box: int
    ante: int
    bonus: int = 0
    player: str = ""
    blind: bool = False
    jackpot: int = 0

    @classmethod
    def of(cls, box: Box) -> Self:
        return cls(box.number, **{name: getattr(box, name) for name in _STAKE_FACTS})

    @property
    def facts(self) -> dict[str, Any]:
        """The fields of `Box` that this sets."""
        return {name: getattr(self, name) for name in _STAKE_FACTS}

    @property
    def stakes(self) -> dict[Wager, int]:
        return {wager: getattr(self, wager) for wager in PLACED_WAGERS}


_STAKE_FACTS = [field.name for field in fields(BoxStaked) if field.name != "box"]


@dataclass(frozen=True, slots=True)
class BoxCleared:
    box: int


@dataclass(frozen=True, slots=True)
class HandDealt:
    box: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class UpCardShown:
    card: Card


@dataclass(frozen=True, slots=True)
class Exchanged:
    box: int
    count: int


@dataclass(frozen=True, slots=True)
class HandClaimed:
    """The five as dealt were shown before the exchange. With no cards, the claim is withdrawn."""

    box: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Discarded:
    box: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Drawn:
    box: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class ExchangeRefused:
    box: int
    count: int


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """All discards so far went back into the deck."""


@dataclass(frozen=True, slots=True)
class Decided:
    box: int
    decision: Decision


@dataclass(frozen=True, slots=True)
class DealerOpened:
    cards: Cards
    """All five, up card last."""


@dataclass(frozen=True, slots=True)
class HandShown:
    box: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class HandMucked:
    box: int


@dataclass(frozen=True, slots=True)
class HandSwept:
    """Lost, cards not recorded."""

    box: int


@dataclass(frozen=True, slots=True)
class MeterRead:
    """Whoever approves the reading approves the win that follows from it."""

    box: int
    meter: int


@dataclass(frozen=True, slots=True)
class CardReplaced:
    box: int | None
    """None is the dealer."""
    old: Card
    new: Card


@dataclass(frozen=True, slots=True)
class BoxVoided:
    box: int
    cause: VoidCause


@dataclass(frozen=True, slots=True)
class RoundVoided:
    cause: VoidCause


@dataclass(frozen=True, slots=True)
class BoxRestated:
    """All of a box's facts at once, from a correction or a hand sheet. Fields are `Box`'s."""

    box: int
    ante: int
    bonus: int = 0
    player: str = ""
    blind: bool = False
    exchange: int = 0
    decision: Decision | None = None
    void: bool = False
    shown: Cards | None = None
    mucked: bool = False
    dealt: Cards | None = None
    discards: Cards | None = None
    drawn: Cards | None = None
    reshuffled: bool = False
    lost: bool = False
    first_cards: Cards | None = None
    jackpot: int = 0
    meter: int | None = None

    @classmethod
    def of(cls, box: Box) -> Self:
        facts = box._asdict()
        return cls(facts.pop("number"), **facts)

    @property
    def restated(self) -> Box:
        return Box(self.box, **{name: getattr(self, name) for name in Box._fields[1:]})


@dataclass(frozen=True, slots=True)
class BoxSettled:
    """The result as it was shown. An audit settles again and compares; it replaces nothing."""

    box: int
    outcome: Outcome
    ante: int = 0
    bet: int = 0
    bonus: int = 0
    fee: int = 0
    jackpot: int = 0

    @property
    def amounts(self) -> dict[Wager, int]:
        return dict(zip(WAGERS, _each_wager(self), strict=True))

    @property
    def net(self) -> int:
        total: int = sum(_each_wager(self))
        return total

    @property
    def won(self) -> int:
        """Before any losses are taken off."""
        return sum([amount for amount in _each_wager(self) if amount > 0])


@dataclass(frozen=True, slots=True)
class PaymentRecorded:
    """The player's net as really paid, fees included."""

    box: int
    net: int


@dataclass(frozen=True, slots=True)
class BoxPaid:
    box: int


@dataclass(frozen=True, slots=True)
class RoundPaid:
    """Every box that was not yet paid is paid, and the round is over."""


@dataclass(frozen=True, slots=True)
class Approved:
    matter: ApprovalKind
    approver: str
    reason: str
    box: int | None = None


@dataclass(frozen=True, slots=True)
class Undone:
    entries: tuple[int, ...]
    """The sequence numbers that no longer count."""


@dataclass(frozen=True, slots=True)
class DisputeFlagged:
    box: int | None = None


@dataclass(frozen=True, slots=True)
class DisputeWithdrawn:
    box: int | None = None


RoundEvent = (
    RoundStarted
    | BoxStaked
    | BoxCleared
    | HandDealt
    | UpCardShown
    | Exchanged
    | Discarded
    | Drawn
    | ExchangeRefused
    | Reshuffled
    | Decided
    | DealerOpened
    | HandShown
    | HandMucked
    | CardReplaced
    | BoxVoided
    | RoundVoided
    | BoxRestated
    | BoxSettled
    | PaymentRecorded
    | RoundPaid
    | Approved
    | Undone
    | DisputeFlagged
    | DisputeWithdrawn
    | HandSwept
    | BoxPaid
    | HandClaimed
    | MeterRead
)
