"""The felt: a round as the table, the replay and the desk all show it."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from dealer_assist.game.round import Round
from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.text import _
from dealer_assist.ui.felt.box import BOX_HEIGHT, BOX_WIDTH, BoxLayout
from dealer_assist.ui.felt.canvas import Canvas
from dealer_assist.ui.felt.dealer import DEALER_HEIGHT, DEALER_WIDTH, dealer_shapes
from dealer_assist.ui.felt.marks import BoxAt, CardAt, Marks, RecentAt
from dealer_assist.ui.felt.pen import tint
from dealer_assist.ui.widgets.theme import palette

FELT_HEIGHT = 384
_WIDEST_BOX = 224
_NO_MARKS = Marks()


class RoundView(QWidget):
    card_tapped = Signal(object, str)
    """The box, or None for the dealer, and the card."""
    box_tapped = Signal(int, object)
    """The box, and the `Wager` if the tap was on a stake being edited."""
    recent_tapped = Signal(int, object)
    """The box, and one of its recent Antes."""

    def __init__(self, *, empty_boxes: bool = False) -> None:
        """With `empty_boxes` it shows the whole table and its limits, as a dealer needs them."""
        super().__init__()
        self.setAccessibleName(_("Felt"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._empty_boxes = empty_boxes
        self.state: Round | None = None
        self.dealer = Canvas(DEALER_WIDTH, DEALER_HEIGHT, _("Dealer's hand"))
        self.boxes = {n: Canvas(BOX_WIDTH, BOX_HEIGHT) for n in range(1, MOST_BOXES + 1)}
        self._rows, self._seats = QVBoxLayout(self), QHBoxLayout()
        self._rows.setSpacing(0)
        self._rows.addWidget(self.dealer, DEALER_HEIGHT)
        self._rows.addLayout(self._seats, BOX_HEIGHT)
        self._seats.addStretch()
        for box in self.boxes.values():
            self._seats.addWidget(box, 1)
        self._seats.addStretch()
        for canvas in (self.dealer, *self.boxes.values()):
            canvas.tapped.connect(self._tapped)
        self.show_round(None)

    def show_round(self, state: Round | None, marks: Marks = _NO_MARKS, banner: str = "") -> None:
        self.state = state
        self.dealer.setVisible(state is not None)
        if state:
            own = marks if marks.box is None else _NO_MARKS
            self.dealer.show_shapes(partial(dealer_shapes, state, own, banner, self._empty_boxes))
        for number, box in self.boxes.items():
            if state and (
                state.find_box(number) or (self._empty_boxes and number <= state.rules.boxes)
            ):
                box.show_shapes(partial(BoxLayout, state, number, marks))
                box.show()
            else:
                box.hide()

    def sizeHint(self) -> QSize:
        return QSize(1100, FELT_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(480, 220)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = self.height() / FELT_HEIGHT
        self._rows.setContentsMargins(*(round(margin * scale) for margin in (9, 8, 9, 6)))
        self._seats.setSpacing(round(6 * scale))
        for box in self.boxes.values():
            box.setMaximumWidth(round(_WIDEST_BOX * scale))

    def paintEvent(self, event: QPaintEvent) -> None:
        cloth = QLinearGradient(0, 0, 0, self.height())
        cloth.setColorAt(0.15, tint(palette().felt))
        cloth.setColorAt(1, tint(palette().felt_edge))
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), cloth)

    def _tapped(self, target: CardAt | BoxAt | RecentAt) -> None:
        signals = {CardAt: self.card_tapped, BoxAt: self.box_tapped, RecentAt: self.recent_tapped}
        signals[type(target)].emit(*target)
