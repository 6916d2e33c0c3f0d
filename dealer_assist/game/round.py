"""The state of a round, and what it asks for next."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import DECK, HAND_SIZE, Card, Cards
from dealer_assist.game.deck import (
    UP_CARD,
    already_out,
    places,
)
from dealer_assist.game.events import BoxSettled, VoidCause
from dealer_assist.game.plan import settled_event
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Settlement, needs_cards, needs_meter, settle
from dealer_assist.text import _


class Stage(StrEnum):
    STAKES = "stakes"
    DEAL = "deal"
    UP_CARD = "up_card"
    DECISIONS = "decisions"
    DISCARDS = "discards"
    DRAW = "draw"
    DEALER = "dealer"
    SHOWDOWN = "showdown"
    PAYMENT = "payment"
    CLOSED = "closed"
    METER = "meter"
    """A box has won a share of the jackpot, and a supervisor must read the meter."""


class Step(NamedTuple):
    stage: Stage
    box: int | None = None
    cards_wanted: int = 0


class Round(NamedTuple):
    rules: Rules
    as_dealt: bool = False
    boxes: tuple[Box, ...] = ()
    """In table order."""
    up_card: Card | None = None
    dealer: Cards | None = None
    """All five, up card last."""
    void_cause: VoidCause | None = None
    computed: Mapping[int, BoxSettled] = MappingProxyType({})
    """By box: the result of the facts as they now stand."""
    computed_at_payment: Mapping[int, BoxSettled] = MappingProxyType({})
    """By box: the result that was on screen when its chips moved. Only paid boxes have one."""
    paid_differently: Mapping[int, int] = MappingProxyType({})
    approved_wins: Mapping[int, int] = MappingProxyType({})
    """By box: the large win that a second person checked. Any other amount needs them again."""
    closed: bool = False
    disputed: frozenset[int | None] = frozenset()
    """The boxes flagged for the manager. None is the whole round."""
    # An undo leaves these two set, or it would be a way round the supervisor.
    was_dealt: bool = False
    was_opened: bool = False
    showdown_from_lowest: bool = False
    lost_without_supervisor: bool = False
    last_opened: int | None = None
    """The box whose cards were last turned over."""

    def find_box(self, number: int) -> Box | None:
        for box in self.boxes:
            if box.number == number:
                return box
        return None

    def box(self, number: int) -> Box:
        box = self.find_box(number)
        if box is None:
            raise Refusal("no_such_box", _("Box {box} is not in this round.").format(box=number))
        return box

    def is_paid(self, number: int) -> bool:
        return self.closed or number in self.computed_at_payment

    def is_corrected(self, number: int) -> bool:
        """The box is paid, and its result is not the one that it was paid on."""
        paid_on = self.computed_at_payment.get(number)
        return self.is_paid(number) and self.computed.get(number) != paid_on

    @property
    def in_hand(self) -> list[int]:
        """The boxes whose result is showing and not yet paid, in the dealer's order."""
        waiting = (number for number in self.computed if not self.is_paid(number))
        return sorted(waiting, reverse=not self.showdown_from_lowest)

    @property
    def showdown_order(self) -> list[Box]:
        """Every box, going round from the neighbour of the one last opened."""
        boxes = list(self.boxes if self.showdown_from_lowest else reversed(self.boxes))
        after = next((i + 1 for i, box in enumerate(boxes) if box.number == self.last_opened), 0)
        return boxes[after:] + boxes[:after]

    def paid(self, number: int) -> int | None:
        """The box's net as really paid, or None before payment. Corrections never change it."""
        if number in self.paid_differently:
            return self.paid_differently[number]
        if not self.is_paid(number):
            return None
        shown = self.computed_at_payment.get(number)
        return shown.net if shown else 0

    def winnings(self, number: int) -> int:
        """What a box wins before its losses, or what it was paid if that is more."""
        result = self.computed.get(number) or settled_event(self.settlement(number))
        return max(result.won, self.paid(number) or 0)

    def settlement(self, number: int) -> Settlement:
        return settle(self.rules, self.box(number), self.dealer)

    @property
    def dealer_cards(self) -> Cards:
        """As many of the dealer's cards as are known."""
        return self.dealer or ((self.up_card,) if self.up_card else ())


def next_step(state: Round) -> Step:
    if state.closed:
        return Step(Stage.CLOSED)
    if not state.boxes:
        return Step(Stage.STAKES)
    live = [box for box in state.boxes if not box.void]
    if not live:
        return Step(Stage.PAYMENT)
    if state.as_dealt and (step := _face_up_step(live)):
        return step
    for box in live if state.rules.jackpot else ():
        if (box.exchange or state.dealer) and needs_meter(state.rules, box):
            return Step(Stage.METER, box.number)
    # A hand sheet gives no dealer's cards for a round in which every box folded.
    if state.up_card is None and any(box.decision is not Decision.FOLD for box in live):
        return Step(Stage.UP_CARD, None, 1)
    for box in live:
        if box.decision is None:
            return Step(Stage.DECISIONS, box.number)
    if state.dealer is None:
        anyone_bet = any(box.decision is Decision.BET for box in live)
        return Step(Stage.DEALER, None, HAND_SIZE - 1) if anyone_bet else Step(Stage.PAYMENT)
    # A correction's hands come first, while their players can still be put right.
    for box in sorted(state.showdown_order, key=lambda box: not state.is_paid(box.number)):
        if needs_cards(box, state.dealer):
            return Step(Stage.SHOWDOWN, box.number, HAND_SIZE)
    return Step(Stage.PAYMENT)


def _face_up_step(boxes: list[Box]) -> Step | None:
    for box in boxes:
        if box.dealt is None and not box.shown:
            return Step(Stage.DEAL, box.number, HAND_SIZE)
        if box.dealt and box.exchange and box.discards is None:
            return Step(Stage.DISCARDS, box.number, box.exchange)
        if box.dealt and box.discards and box.drawn is None:
            return Step(Stage.DRAW, box.number, box.exchange)
    return None


def barred_cards(state: Round, step: Step) -> Mapping[Card, Refusal]:
    """The cards that cannot be entered at `step`, each with the reason to show."""
    own: set[Card] = set()
    if step.box is not None and step.stage in (Stage.DISCARDS, Stage.SHOWDOWN):
        box = state.box(step.box)
        if step.stage is Stage.DISCARDS:
            refusal = Refusal(
                "not_in_hand", _("Box {box} was not dealt that card.").format(box=box.number)
            )
            return {card: refusal for card in DECK if card not in (box.dealt or ())}
        own = {*(box.first_five or ()), *(box.drawn or ()), *(box.shown or ())}
        own.difference_update(box.discards or ())
    return {
        card: already_out(card, UP_CARD if card == state.up_card else place)
        for card, _box, place in places(state.boxes, state.dealer_cards)
        if card not in own
    }
