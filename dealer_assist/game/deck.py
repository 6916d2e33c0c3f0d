"""Where each card is, and how many are left."""

from collections.abc import Iterable, Iterator, Sequence

from dealer_assist.game.box import Box
from dealer_assist.game.cards import DECK, HAND_SIZE, Card, Cards, card_label
from dealer_assist.game.refusal import Refusal

_KNOWN_CARDS = frozenset(DECK)


def places(boxes: Iterable[Box], dealer: Cards) -> Iterator[tuple[Card, int | None, str]]:
    """(card, box, place) for each known card that is out of the deck. Box None is the dealer."""
    for card in dealer:
        yield card, None, "in the dealer's hand"
    for box in boxes:
        for card in _held(box):
            yield card, box.number, f"in box {box.number}"
        if not box.reshuffled:
            for card in box.discards or ():
                yield card, box.number, f"among box {box.number}'s discards"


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


def already_out(card: Card, place: str) -> Refusal:
    return Refusal("card_out", f"{card_label(card)} is already {place}.")


def check_count(cards: Cards, wanted: int, whose: str) -> None:
    """Refuse anything but `wanted` different cards of the pack."""
    for position, card in enumerate(cards):
        if card not in _KNOWN_CARDS:
            raise Refusal("not_a_card", f"{card!r} is not a card.")
        if card in cards[:position]:
            raise Refusal("card_out", f"{card_label(card)} is twice in {whose}.")
    if len(cards) != wanted:
        needed = "1 card" if wanted == 1 else f"{wanted} cards"
        raise Refusal("card_count", f"There must be {needed} in {whose}, not {len(cards)}.")
