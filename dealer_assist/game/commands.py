"""What can be asked of a round. `decide` turns each into events, or refuses it."""

from dataclasses import dataclass

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Card, Cards
from dealer_assist.game.events import BoxStaked, VoidCause

Stake = BoxStaked


@dataclass(frozen=True, slots=True)
class PlaceStakes:
    """Every box in play. A box that was staked before and is left out here is cleared."""

    stakes: tuple[Stake, ...]


@dataclass(frozen=True, slots=True)
class EnterCards:
    """The cards that `next_step` asks for. In face-up play, () records "not shown"."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class ShowHand:
    """Any box's final five once the dealer is open, in any order and needed or not."""

    box: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Muck:
    """With no game: the box was seen to hold no bonus hand."""

    box: int


@dataclass(frozen=True, slots=True)
class Sweep:
    """Against a qualifying dealer: the box lost, and its cards were not recorded."""

    box: int


@dataclass(frozen=True, slots=True)
class ReadMeter:
    """The jackpot meter's reading, for a box that wins a share of it."""

    box: int
    meter: int


@dataclass(frozen=True, slots=True)
class Decide:
    box: int
    decision: Decision


@dataclass(frozen=True, slots=True)
class RestBet:
    pass


@dataclass(frozen=True, slots=True)
class Exchange:
    box: int
    count: int
    reshuffle: bool = False
    """Put the discards back first, because too few cards are left."""
    first_cards: Cards = ()
    """Shown to claim a side wager, where the rules pay that before the exchange."""


@dataclass(frozen=True, slots=True)
class AmendClaim:
    """Put right the five that a box showed before its exchange. No cards means no claim."""

    box: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class RefuseExchange:
    box: int
    count: int


@dataclass(frozen=True, slots=True)
class AmendDecision:
    """Put right both what a box exchanged and what it then did."""

    box: int
    exchange: int
    decision: Decision


@dataclass(frozen=True, slots=True)
class ReplaceCard:
    box: int | None
    """None is the dealer."""
    old: Card
    new: Card


@dataclass(frozen=True, slots=True)
class SwapCards:
    """Two cards that were entered in each other's places."""

    first: Card
    second: Card


@dataclass(frozen=True, slots=True)
class VoidBox:
    box: int
    cause: VoidCause = VoidCause.WRONG_COUNT


@dataclass(frozen=True, slots=True)
class VoidRound:
    cause: VoidCause


@dataclass(frozen=True, slots=True)
class Abandon:
    """Close a round in which no card was ever entered."""


@dataclass(frozen=True, slots=True)
class CloseUnfinished:
    """Play went on unrecorded. Keep the boxes that can be settled, and clear the others."""


@dataclass(frozen=True, slots=True)
class RecordPayment:
    box: int
    net: int


@dataclass(frozen=True, slots=True)
class ApproveWins:
    """Have the large wins checked. The round stays open while their chips are counted out."""


@dataclass(frozen=True, slots=True)
class PayBoxes:
    """The dealer has moved on to the next hand, so the boxes in hand are paid."""


@dataclass(frozen=True, slots=True)
class Pay:
    """Pay the boxes still in hand, and end the round."""


@dataclass(frozen=True, slots=True)
class Correct:
    """After payment: these boxes, and the dealer's five if given, as they really were."""

    boxes: tuple[Box, ...] = ()
    dealer: Cards | None = None


@dataclass(frozen=True, slots=True)
class FlagDispute:
    box: int | None = None


@dataclass(frozen=True, slots=True)
class WithdrawDispute:
    box: int | None = None


Command = (
    PlaceStakes
    | EnterCards
    | ShowHand
    | Muck
    | Decide
    | RestBet
    | Exchange
    | RefuseExchange
    | AmendDecision
    | ReplaceCard
    | SwapCards
    | VoidBox
    | VoidRound
    | Abandon
    | RecordPayment
    | ApproveWins
    | Pay
    | Correct
    | FlagDispute
    | WithdrawDispute
    | Sweep
    | PayBoxes
    | CloseUnfinished
    | AmendClaim
    | ReadMeter
)


@dataclass(frozen=True, slots=True)
class Undo:
    """Planned by `history.plan_undo`, since it needs the round's past and not only its state."""
