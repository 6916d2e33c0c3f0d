"""One box settled on other facts than the recorded ones. Nothing here is stored."""

from typing import NamedTuple

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Card, Cards, card_label
from dealer_assist.game.deck import Pile, places
from dealer_assist.game.explanation import verdict
from dealer_assist.game.facts import check_facts
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import Settlement, settle, side_cards
from dealer_assist.text import _

Slots = tuple[Card | None, ...]


class WhatIf(NamedTuple):
    recorded: Round
    box: Box
    slots: Slots
    """The box's final five, then the dealer's. None is a card that nobody saw."""

    @staticmethod
    def of(state: Round, number: int) -> "WhatIf":
        """The recorded facts, ready to be changed."""
        box = state.box(number)
        return WhatIf(state, box, (*_five(box.cards or ()), *_five(state.dealer_cards)))

    def with_card(self, slot: int, card: Card) -> "WhatIf":
        """A card taken from the other hand leaves a gap there, and so cannot go unnoticed."""
        slots = list(self.slots)
        if card in slots:
            before = slots.index(card)
            slots[before] = slots[slot] if before // HAND_SIZE == slot // HAND_SIZE else None
        slots[slot] = card
        return self._replace(slots=tuple(slots))

    def with_play(self, decision: Decision | None, exchange: int) -> "WhatIf":
        """A decision of None voids the box."""
        box = self.box._replace(
            decision=decision or self.box.decision, void=decision is None, exchange=exchange
        )
        return self._replace(box=box)

    def with_meter(self, meter: int | None) -> "WhatIf":
        return self._replace(box=self.box._replace(meter=meter))

    def settled(self) -> tuple[Settlement, str]:
        """The result and why, or a `Refusal` that says what is missing or impossible."""
        ours, dealer = _whole(self.slots[:HAND_SIZE]), _whole(self.slots[HAND_SIZE:])
        if ours is None and any(self.slots[:HAND_SIZE]):
            message = _("Give box {box} all five cards.")
            raise Refusal("cards_missing", message.format(box=self.box.number))
        # A swept hand is known to lose only to the cards that the dealer really held.
        lost = self.box.lost and ours is None and dealer == self.recorded.dealer
        first = side_cards(self.recorded.rules, self.box) if self.box.exchange else None
        box = self.box._replace(
            shown=ours, dealt=None, discards=None, drawn=None, lost=lost, first_cards=first
        )
        check_facts(self.recorded.rules, [box], dealer or ())
        settlement = settle(self.recorded.rules, box, dealer)
        return settlement, verdict(settlement.outcome, box, dealer)

    def gain_over(self, other: "WhatIf") -> int | None:
        """What the player is better off by, unless either cannot be settled."""
        try:
            return self.settled()[0].net - other.settled()[0].net
        except Refusal:
            return None

    def clashes(self) -> list[str]:
        """Supposed cards that the record puts elsewhere: a strong answer to a claim."""
        state, number = self.recorded, self.box.number
        supposed = dict.fromkeys(self.slots[HAND_SIZE:]) | dict.fromkeys(
            self.slots[:HAND_SIZE], number
        )
        sentences = {
            Pile.DEALER: _("{card} is recorded in the dealer's hand."),
            Pile.HAND: _("{card} is recorded in box {box}."),
            Pile.DISCARDS: _("{card} is recorded among box {box}'s discards."),
        }
        return [
            sentences[place.pile].format(card=card_label(card), box=holder)
            for card, holder, place in places(state.boxes, state.dealer_cards)
            if supposed.get(card, holder) != holder
        ]


def _five(cards: Cards) -> Slots:
    return (*(None,) * (HAND_SIZE - len(cards)), *cards)


def _whole(slots: Slots) -> Cards | None:
    cards = tuple(card for card in slots if card)
    return cards if len(cards) == HAND_SIZE else None
