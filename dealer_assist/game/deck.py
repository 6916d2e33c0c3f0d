"""Where each card is, and how many are left."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from dealer_assist.game.box import Box
from dealer_assist.game.cards import DECK, HAND_SIZE, Card, Cards, card_label
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import N_, _, ngettext


class Pile(Enum):
    DEALER = auto()
    UP_CARD = auto()
    HAND = auto()
    FIRST_FIVE = auto()
    DISCARDS = auto()
    REPLACEMENTS = auto()
    ENTRY = auto()
    """Cards that are being entered."""


class CardPlace(NamedTuple):
    pile: Pile
    box: int | None = None


DEALERS_HAND, UP_CARD, ENTRY = map(CardPlace, (Pile.DEALER, Pile.UP_CARD, Pile.ENTRY))
_KNOWN_CARDS = frozenset(DECK)
_ALREADY = {
    Pile.DEALER: N_("{card} is already in the dealer's hand."),
    Pile.UP_CARD: N_("{card} is already the dealer's up card."),
    Pile.HAND: N_("{card} is already in box {box}."),
    Pile.FIRST_FIVE: N_("{card} is already among box {box}'s first five."),
    Pile.DISCARDS: N_("{card} is already among box {box}'s discards."),
}
_TWICE = {
    Pile.DEALER: N_("{card} is twice in the dealer's hand."),
    Pile.HAND: N_("{card} is twice in box {box}'s hand."),
    Pile.FIRST_FIVE: N_("{card} is twice in box {box}'s first five."),
    Pile.DISCARDS: N_("{card} is twice in box {box}'s discards."),
    Pile.REPLACEMENTS: N_("{card} is twice in box {box}'s replacements."),
    Pile.ENTRY: N_("{card} is twice in this entry."),
}


def places(boxes: Iterable[Box], dealer: Cards) -> Iterator[tuple[Card, int | None, CardPlace]]:
    """(card, box, place) for each known card that is out of the deck. Box None is the dealer."""
    for card in dealer:
        yield card, None, DEALERS_HAND
    for box in boxes:
        hand = CardPlace(Pile.HAND, box.number)
        for card in _held(box):
            yield card, box.number, hand
        if not box.reshuffled:
            for card in box.discards or ():
                yield card, box.number, CardPlace(Pile.DISCARDS, box.number)


def _held(box: Box) -> Cards:
    if box.shown and not box.first_five:
        return box.shown
    # Any of the first five may have gone back into the deck when nobody saw which were discarded.
    dealt = () if box.reshuffled and not box.discards else box.first_five or ()
    kept = [card for card in dealt if card not in (box.discards or ())]
    held = (*kept, *(box.drawn or ()))
    return (*held, *(card for card in box.shown or () if card not in held))


def cards_left(boxes: Sequence[Box]) -> int:
    """Cards still in the deck for exchanges."""
    bought = sum(box.exchange for box in boxes if not box.reshuffled)
    return len(DECK) - HAND_SIZE * (len(boxes) + 1) - bought


def already_out(card: Card, place: CardPlace) -> Refusal:
    message = _(_ALREADY[place.pile]).format(card=card_label(card), box=place.box)
    return Refusal("card_out", message)


def check_count(cards: Cards, wanted: int, place: CardPlace) -> None:
    """Refuse anything but `wanted` different cards of the pack."""
    for position, card in enumerate(cards):
        if card not in _KNOWN_CARDS:
            raise Refusal("not_a_card", _("{text!r} is not a card.").format(text=card))
        if card in cards[:position]:
            message = _(_TWICE[place.pile]).format(card=card_label(card), box=place.box)
            raise Refusal("card_out", message)
    if len(cards) != wanted:
        message = _wrong_count(place.pile, wanted)
        raise Refusal("card_count", message.format(count=wanted, box=place.box, given=len(cards)))


def _wrong_count(pile: Pile, count: int) -> str:
    return {
        Pile.DEALER: ngettext(
            "There must be {count} card in the dealer's hand, not {given}.",
            "There must be {count} cards in the dealer's hand, not {given}.",
            count,
        ),
        Pile.HAND: ngettext(
            "There must be {count} card in box {box}'s hand, not {given}.",
            "There must be {count} cards in box {box}'s hand, not {given}.",
            count,
        ),
        Pile.FIRST_FIVE: ngettext(
            "There must be {count} card in box {box}'s first five, not {given}.",
            "There must be {count} cards in box {box}'s first five, not {given}.",
            count,
        ),
        Pile.DISCARDS: ngettext(
            "There must be {count} card in box {box}'s discards, not {given}.",
            "There must be {count} cards in box {box}'s discards, not {given}.",
            count,
        ),
        Pile.REPLACEMENTS: ngettext(
            "There must be {count} card in box {box}'s replacements, not {given}.",
            "There must be {count} cards in box {box}'s replacements, not {given}.",
            count,
        ),
        Pile.ENTRY: ngettext(
            "There must be {count} card in this entry, not {given}.",
            "There must be {count} cards in this entry, not {given}.",
            count,
        ),
    }[pile]
