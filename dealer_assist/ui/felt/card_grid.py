"""The whole pack as 13 × 4 buttons. A card is always in the same place."""

from collections.abc import Iterable
from functools import partial
from string import Template

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from dealer_assist.game.cards import DECK, RANKS, SUITS, Card, card_label
from dealer_assist.text import _
from dealer_assist.ui.felt.faces import MARKED_CARD, is_red
from dealer_assist.ui.felt.touch import TouchButton, restyle

_CARD_WIDTH, _CARD_HEIGHT = 59, 52
# A barred card is flat and not disabled, since a tap on it is answered with where it is.
_STYLE = Template(f"""
TouchButton {{ background: $card; color: $card_black; border: 1px solid $border;
    border-radius: 6px; margin: 2px; padding: 0; font-size: 21px; font-weight: bold; }}
TouchButton[red="true"] {{ color: $card_red; }}
TouchButton:checked {{ background: {MARKED_CARD}; border: 3px solid $accent; }}
TouchButton[red]:flat {{ background: $window; color: $border; border-color: $raised; }}
""")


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
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for place, (card, button) in enumerate(self.buttons.items()):
            button.setText(card_label(card))
            button.setProperty("red", is_red(card))
            button.setCheckable(True)
            button.clicked.connect(partial(self._tapped, card))
            grid.addWidget(button, *divmod(place, len(RANKS)))

    def set_barred(self, cards: Iterable[str], lit_rank: str = "") -> None:
        self._restyle()
        barred = frozenset(cards)
        for card, button in self.buttons.items():
            if button.isFlat() != (card in barred):
                button.setFlat(card in barred)
                button.setAccessibleDescription(_("Not available") if card in barred else "")
            button.setChecked(card[0] == lit_rank and card not in barred)

    def sizeHint(self) -> QSize:
        return QSize(len(RANKS) * _CARD_WIDTH, len(SUITS) * _CARD_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() * 0.6

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def _restyle(self) -> None:
        usual = self.sizeHint()
        restyle(self, _STYLE, min(self.width() / usual.width(), self.height() / usual.height()))

    def _tapped(self, card: Card) -> None:
        (self.refused if self.buttons[card].isFlat() else self.picked).emit(card)
