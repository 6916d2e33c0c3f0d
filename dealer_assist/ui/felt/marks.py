"""What the felt shows beyond the recorded round, and what a tap on it can mean."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from dealer_assist.game.cards import Card, Cards
from dealer_assist.game.round import Stage
from dealer_assist.game.wagers import Wager
from dealer_assist.ui.felt.canvas import Face, Shape
from dealer_assist.ui.felt.faces import CardFace, CardSlot
from dealer_assist.ui.felt.pen import Area


class Marks(NamedTuple):
    """What the dealer is doing that is not recorded yet."""

    box: int | None = None
    """The box in hand. While cards are entered, None is the dealer."""
    entering: Stage | None = None
    cards: Cards = ()
    rank: str = ""
    replacing: Card | None = None
    editing: Wager | None = None
    typed: str = ""
    kept: Collection[tuple[int, Wager]] = ()
    """The stakes that stand from the round before, and that nobody has touched."""
    recent: Mapping[int, Sequence[int]] = MappingProxyType({})
    """By box: the Antes to offer for one tap."""

    def faces(self, held: Cards) -> list[Face]:
        return [CardFace(card, card == self.replacing) for card in held]

    def entry_faces(self, wanted: int) -> list[Face]:
        """The cards entered so far, then slots for the rest."""
        slots = [CardSlot(True, self.rank), *[CardSlot()] * wanted]
        return [*self.faces(self.cards), *slots][:wanted]


class CardAt(NamedTuple):
    box: int | None
    card: Card


class BoxAt(NamedTuple):
    box: int
    wager: Wager | None = None


class RecentAt(NamedTuple):
    box: int
    ante: int


def card_shape(area: Area, face: Face, box: int | None) -> Shape:
    target = CardAt(box, Card(face.card)) if isinstance(face, CardFace) else None
    return Shape(area, face, target)
