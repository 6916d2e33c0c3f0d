"""A box's cards beside the dealer's, each of which can be tapped."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal

from dealer_assist.analysis.what_if import Slots
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.text import _
from dealer_assist.ui.felt.canvas import Canvas, Shape
from dealer_assist.ui.felt.faces import CardFace, CardSlot, Cloth, Lettering
from dealer_assist.ui.felt.pen import LEFT


class TwoHands(Canvas):
    slot_tapped = Signal(int)

    def __init__(self, box: int) -> None:
        super().__init__(520, 108)
        self._box = box
        self.setFixedHeight(108)
        self.tapped.connect(lambda slot: self.slot_tapped.emit(slot))

    def show_slots(self, slots: Slots, chosen: int | None) -> None:
        self.show_shapes(partial(self._hands, slots, chosen))

    def _hands(
        self, slots: Slots, chosen: int | None, width: float, height: float
    ) -> Iterator[Shape]:
        yield Shape((0, 0, width, height), Cloth())
        names = (_("Box {box}").format(box=self._box), _("Dealer"))
        for hand, (name, left) in enumerate(zip(names, (12, width - 12 - 238), strict=True)):
            yield Shape((left, 4, 200, 22), Lettering(name, 14, "on_felt", LEFT))
            for place in range(HAND_SIZE):
                slot = hand * HAND_SIZE + place
                card, marked = slots[slot], slot == chosen
                face = CardFace(card, marked) if card else CardSlot(marked)
                yield Shape((left + place * 48, 28, 46, 71), face, slot)
