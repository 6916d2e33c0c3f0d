"""A box's cards beside the dealer's, each of which can be tapped."""

from collections.abc import Hashable, Iterator

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QPainter

from dealer_assist.analysis.what_if import Slots
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.ui.felt.faces import CardFace, CardSlot
from dealer_assist.ui.felt.tiled import Tiled
from dealer_assist.ui.felt.tiles import LEFT, Tile, Words, tint
from dealer_assist.ui.widgets.theme import palette


class TwoHands(Tiled):
    OPAQUE = False
    slot_tapped = Signal(int)

    def __init__(self, box: int) -> None:
        super().__init__()
        self._box = box
        self._slots: Slots = ()
        self._chosen: int | None = None
        self.setFixedHeight(108)

    def show_slots(self, slots: Slots, chosen: int | None) -> None:
        self._slots, self._chosen = slots, chosen
        self.refresh()

    def design_size(self) -> tuple[float, float]:
        return 520, 108

    def paint_background(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, tint(palette().felt))

    def tiles(self, width: float, height: float) -> Iterator[Tile]:
        lefts = (12, width - 12 - 238)
        for left, name in zip(lefts, (f"Box {self._box}", "Dealer"), strict=True):
            yield Tile((left, 4, 200, 22), Words(name, 14, "on_felt", LEFT))
        for slot, card in enumerate(self._slots):
            hand, place = divmod(slot, HAND_SIZE)
            chosen = slot == self._chosen
            face = CardFace(card, chosen) if card else CardSlot(chosen)
            yield Tile((lefts[hand] + place * 48, 28, 46, 71), face, slot)

    def tapped(self, target: Hashable) -> None:
        self.slot_tapped.emit(target)
