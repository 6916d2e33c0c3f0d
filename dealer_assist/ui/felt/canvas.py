"""A painted widget. One list of shapes says what to paint, what a tap hit and what to read out."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import NamedTuple, Protocol

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.ui.felt.pen import Area, Pen

_SPILL = 4
"""How far a face may paint above or below its area."""


class Face(Protocol):
    """Something that can be painted at any place."""

    @property
    def text(self) -> str:
        """What a screen reader says for it."""

    def paint(self, pen: Pen, width: float, height: float) -> None: ...


class Shape(NamedTuple):
    area: Area
    face: Face
    target: object = None
    """What a tap on it means, if anything."""


LayOut = Callable[[float, float], Iterable[Shape]]
"""From the width and height that there is room for, the shapes from back to front."""


class Canvas(QWidget):
    """Scales so that its shapes always have `least_width` × `least_height` units of room."""

    tapped = Signal(object)
    """A shape's target."""

    def __init__(self, least_width: float, least_height: float, name: str = "") -> None:
        """A screen reader says `name`, and then what the shapes show."""
        super().__init__()
        self._name = name
        self.setAccessibleName(name)
        self.least_size = least_width, least_height
        self._lay_out: LayOut = lambda width, height: ()
        self._scale = 1.0
        self.shapes: list[Shape] = []

    def show_shapes(self, lay_out: LayOut) -> None:
        self._lay_out = lay_out
        width, height = max(self.width(), 1), max(self.height(), 1)
        self._scale = min(width / self.least_size[0], height / self.least_size[1])
        shapes = list(lay_out(width / self._scale, height / self._scale))
        if shapes != self.shapes:
            self._repaint_what_changes(shapes)
            self.shapes = shapes
            words = (self._name, *(shape.face.text for shape in shapes))
            self.setAccessibleName(", ".join(filter(None, words)))

    def rect_of(self, shape: Shape) -> QRectF:
        return QRectF(*(length * self._scale for length in shape.area))

    def _repaint_what_changes(self, shapes: list[Shape]) -> None:
        """Most keys change one card, so only a band of the canvas is painted again."""
        pairs = zip_longest(shapes, self.shapes)
        areas = [shape.area for pair in pairs if pair[0] != pair[1] for shape in pair if shape]
        top = min(area[1] for area in areas) - _SPILL
        foot = max(area[1] + area[3] for area in areas) + _SPILL
        self.update(0, int(top * self._scale), self.width(), int((foot - top) * self._scale))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_shapes(self._lay_out)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._scale, self._scale)
            pen = Pen(painter)
            band_top, band_foot = (
                y / self._scale for y in (event.rect().top(), event.rect().bottom())
            )
            for (left, top, width, height), face, _target in self.shapes:
                if top - _SPILL <= band_foot and band_top <= top + height + _SPILL:
                    painter.translate(left, top)
                    face.paint(pen, width, height)
                    painter.translate(-left, -top)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            for shape in reversed(self.shapes):
                if shape.target is not None and self.rect_of(shape).contains(event.position()):
                    self.tapped.emit(shape.target)
                    return
