"""The whole pack as 13 × 4 buttons. A card is always in the same place."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from dealer_assist.game.cards import DECK, RANKS, SUITS, Card, card_label
from dealer_assist.text import _
from dealer_assist.ui.felt.faces import MARKED_CARD, ink_of
from dealer_assist.ui.felt.pen import Area, Pen, tint
from dealer_assist.ui.felt.touch import TouchButton
from dealer_assist.ui.widgets.theme import LIGHT

_CARD_WIDTH, _CARD_HEIGHT = 59, 52


class CardGrid(QWidget):
    picked = Signal(str)
    """A card that is not barred."""
    refused = Signal(str)
    """A barred card, so that its owner can say where it is."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Cards"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.buttons = {card: TouchButton() for card in DECK}
        self._barred = self._lit = frozenset[str]()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for place, (card, button) in enumerate(self.buttons.items()):
            button.setText(card_label(card))
            button.setCheckable(True)
            # The grid paints them all in one pass, which takes half the time.
            button.setUpdatesEnabled(False)
            button.clicked.connect(partial(self._tapped, card))
            grid.addWidget(button, *divmod(place, len(RANKS)))

    def set_barred(self, cards: Iterable[str], lit_rank: str = "") -> None:
        barred = frozenset(cards)
        lit = frozenset(card for card in DECK if card[0] == lit_rank) - barred
        changed = (barred ^ self._barred) | (lit ^ self._lit)
        self._barred, self._lit = barred, lit
        for card, button in self.buttons.items():
            if card in changed:
                # Flat and not disabled, since a tap on it is answered with where the card is.
                button.setFlat(card in barred)
                button.setAccessibleDescription(_("Not available") if card in barred else "")
                button.setChecked(card in lit)
                self.update(button.geometry())

    def sizeHint(self) -> QSize:
        return QSize(len(RANKS) * _CARD_WIDTH, len(SUITS) * _CARD_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() * 0.6

    def paintEvent(self, event: QPaintEvent) -> None:
        usual, wanted = self.sizeHint(), event.region()
        size = round(21 * min(self.width() / usual.width(), self.height() / usual.height()))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = Pen(painter)
            for card, button in self.buttons.items():
                if wanted.intersects(place := button.geometry()):
                    area = (place.x() + 2, place.y() + 2, place.width() - 4, place.height() - 4)
                    self._paint_card(pen, card, area, size)

    def _paint_card(self, pen: Pen, card: Card, area: Area, size: int) -> None:
        colours, barred = pen.colours, card in self._barred
        if card in self._lit:
            pen.box(area, tint(MARKED_CARD), tint(colours.accent), line=3)
        elif not barred:
            # The light theme's window is nearly the colour of a card.
            pen.box(area, tint(colours.card), tint(colours.border) if colours is LIGHT else None)
        ink = colours.border if barred else ink_of(card, pen)
        pen.text(area, card_label(card), size, ink, bold=True)

    def _tapped(self, card: Card) -> None:
        (self.refused if self.buttons[card].isFlat() else self.picked).emit(card)
