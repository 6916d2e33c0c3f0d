"""The felt: a round as the table, the replay and the desk all show it."""

from collections.abc import Iterable
from functools import partial
from math import ceil

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.game.round import Round
from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.text import _
from dealer_assist.ui.felt.box import BOX_HEIGHT, BOX_WIDTH, BoxLayout
from dealer_assist.ui.felt.canvas import Canvas
from dealer_assist.ui.felt.chips import chip_colours
from dealer_assist.ui.felt.dealer import DEALER_HEIGHT, DEALER_WIDTH, dealer_shapes
from dealer_assist.ui.felt.marks import BoxAt, CardAt, Marks, RecentAt
from dealer_assist.ui.felt.pen import tint
from dealer_assist.ui.widgets.theme import palette

FELT_HEIGHT = 384
_WIDEST_BOX, _GAP = 230, 6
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
        self.chosen_colours: Iterable[tuple[int, str]] = ()
        """The house's colours for its chips, from the next round that is shown."""
        self.chip_colours: dict[int, str] = {}
        self.dealer = Canvas(DEALER_WIDTH, DEALER_HEIGHT, _("Dealer's hand"))
        self.boxes = {n: Canvas(BOX_WIDTH, BOX_HEIGHT) for n in range(1, MOST_BOXES + 1)}
        self._seated: list[int] = []
        for canvas in (self.dealer, *self.boxes.values()):
            canvas.setParent(self)
            canvas.tapped.connect(self._tapped)
            canvas.hide()

    def show_round(self, state: Round | None, marks: Marks = _NO_MARKS, banner: str = "") -> None:
        self.state = state
        self.dealer.setVisible(state is not None)
        seated = {box.number for box in state.boxes} if state else set()
        if state and self._empty_boxes:
            seated.update(range(1, state.rules.boxes + 1))
        if sorted(seated) != self._seated:
            self._seated = sorted(seated)
            self._arrange()
        if state:
            own = marks if marks.box is None else _NO_MARKS
            self.dealer.show_shapes(partial(dealer_shapes, state, own, banner, self._empty_boxes))
            colours = self.chip_colours = chip_colours(state.rules, self.chosen_colours)
            for number in seated:
                self.boxes[number].show_shapes(partial(BoxLayout, state, number, marks, colours))

    def sizeHint(self) -> QSize:
        return QSize(1100, FELT_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(480, 220)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The boxes take one line or two, whichever draws them larger."""
        count = max(len(self._seated), 1)

        def scale_in(lines: int) -> float:
            wide = ceil(count / lines) * (BOX_WIDTH + _GAP) + _GAP
            high = FELT_HEIGHT + (lines - 1) * (BOX_HEIGHT + _GAP)
            return min(self.width() / wide, self.height() / high)

        lines = max((1, 2), key=scale_in)
        across, scale = ceil(count / lines), scale_in(lines)
        gap, top = round(_GAP * scale), round((FELT_HEIGHT - BOX_HEIGHT - _GAP) * scale)
        self.dealer.setGeometry(gap, gap, self.width() - 2 * gap, top - gap)
        wide = min((self.width() - gap) // across, round(_WIDEST_BOX * scale))
        high = (self.height() - top) // lines
        for place, number in enumerate(self._seated):
            line, seat = divmod(place, across)
            left = (self.width() + gap - min(across, count - line * across) * wide) // 2
            self.boxes[number].setGeometry(
                left + seat * wide, top + line * high, wide - gap, high - gap
            )
        for number, box in self.boxes.items():
            box.setVisible(number in self._seated)

    def paintEvent(self, event: QPaintEvent) -> None:
        cloth = QLinearGradient(0, 0, 0, self.height())
        cloth.setColorAt(0.15, tint(palette().felt))
        cloth.setColorAt(1, tint(palette().felt_edge))
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), cloth)

    def _tapped(self, target: CardAt | BoxAt | RecentAt) -> None:
        signals = {CardAt: self.card_tapped, BoxAt: self.box_tapped, RecentAt: self.recent_tapped}
        signals[type(target)].emit(*target)
