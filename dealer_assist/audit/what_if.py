"""One box settled on other facts than the recorded ones. Nothing here is stored."""

from typing import NamedTuple

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Card, Cards, card_label
from dealer_assist.game.deck import places
from dealer_assist.game.explanation import verdict
from dealer_assist.game.facts import check_facts
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import Settlement, settle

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

    def with_card(self, slot: int, card: Card | None) -> "WhatIf":
        """A card that is already in either hand changes places with the one in `slot`."""
        slots = [self.slots[slot] if card and held == card else held for held in self.slots]
        slots[slot] = card
        return self._replace(slots=tuple(slots))

    def with_play(self, decision: Decision | None, exchange: int) -> "WhatIf":
        """A decision of None voids the box."""
        box = self.box._replace(
            decision=decision or self.box.decision, void=decision is None, exchange=exchange
        )
        return self._replace(box=box)

    def settled(self) -> tuple[Settlement, str]:
        """The result and why, or a `Refusal` that says what is missing or impossible."""
        ours, dealer = _whole(self.slots[:HAND_SIZE]), _whole(self.slots[HAND_SIZE:])
        if ours is None and any(self.slots[:HAND_SIZE]):
            raise Refusal("cards_missing", f"Give box {self.box.number} all five cards.")
        box = self.box._replace(shown=ours, dealt=None, discards=None, drawn=None)
        check_facts(self.recorded.rules, [box], dealer or ())
        settlement = settle(self.recorded.rules, box, dealer)
        return settlement, verdict(settlement.outcome, box, dealer)

    def clashes(self) -> list[str]:
        """Supposed cards that the record puts in another box: a strong answer to a claim."""
        others = [box for box in self.recorded.boxes if box.number != self.box.number]
        return [
            f"{card_label(card)} is recorded in {place}."
            for card, _, place in places(others, ())
            if card in self.slots
        ]


def _five(cards: Cards) -> Slots:
    return (*(None,) * (HAND_SIZE - len(cards)), *cards)


def _whole(slots: Slots) -> Cards | None:
    cards = tuple(card for card in slots if card)
    return cards if len(cards) == HAND_SIZE else None
