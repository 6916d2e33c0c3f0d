"""The live picture, on which zones are drawn with a finger, a mouse or the keys."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform

from dealer_assist.camera.zones import Area, Zones
from dealer_assist.text import _
from dealer_assist.ui.widgets.photo import Photo
from dealer_assist.ui.widgets.theme import DARK

_SMALLEST = 40
_STEP = 10
_ARROWS: dict[int, QPoint] = {
    Qt.Key.Key_Left: QPoint(-_STEP, 0),
    Qt.Key.Key_Right: QPoint(_STEP, 0),
    Qt.Key.Key_Up: QPoint(0, -_STEP),
    Qt.Key.Key_Down: QPoint(0, _STEP),
}


class ZoneEditor(Photo):
    """It only reports what was drawn. Zones are in the camera's own pixels."""

    drawn = Signal(object, bool)
    """The `Area` for the chosen hand, and whether it was dragged, not nudged with a key."""

    def __init__(self) -> None:
        super().__init__(_("Live picture and zones"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(480, 270)
        self.camera_frame = QRect()
        self._zones: Zones = {}
        self._captions: Mapping[int | None, tuple[str, str]] = {}
        self._chosen: int | None = None
        self._drag: tuple[QPointF, QPointF] | None = None

    def show_zones(
        self,
        zones: Zones,
        captions: Mapping[int | None, tuple[str, str]],
        chosen: int | None,
    ) -> None:
        """A caption is the zone's name, and the cards that are read in it."""
        self._zones, self._captions, self._chosen = zones, captions, chosen
        self.update()

    @property
    def to_screen(self) -> QTransform:
        frame = self.frame
        scale = frame.width() / self.camera_frame.width()
        return QTransform(scale, 0, 0, scale, frame.left(), frame.top())

    @property
    def _is_live(self) -> bool:
        return not (self.image.isNull() or self.camera_frame.isEmpty())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = (event.position(), event.position()) if self._is_live else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = self._drag[0], event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and self._is_live:
            on_screen = QRectF(drag[0], event.position()).normalized()
            self._report(self.to_screen.inverted()[0].mapRect(on_screen).toRect(), dragged=True)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _ARROWS.get(event.key())
        if step is None or not self._is_live:
            super().keyPressEvent(event)
            return
        width, height = self.camera_frame.width(), self.camera_frame.height()
        middle = Area(width * 3 // 7, height * 3 // 8, width // 7, height // 4)
        zone = QRect(*self._zones.get(self._chosen, middle))
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            zone.setBottomRight(zone.bottomRight() + step)
        else:
            zone.translate(step)
        self._report(zone, dragged=False)

    def _report(self, zone: QRect, *, dragged: bool) -> None:
        zone = zone.intersected(self.camera_frame)
        # A stray tap must not replace a zone.
        if min(zone.width(), zone.height()) >= _SMALLEST:
            self.drawn.emit(Area(zone.x(), zone.y(), zone.width(), zone.height()), dragged)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._is_live:
            return
        with QPainter(self) as painter:
            for box, zone in self._zones.items():
                ink = DARK.accent if box == self._chosen else DARK.on_felt
                outline = self.to_screen.mapRect(QRectF(*zone))
                painter.setPen(QPen(QColor(ink), 3 if box == self._chosen else 1.5))
                painter.drawRect(outline)
                name, cards = self._captions[box]
                _caption(painter, name, outline.topLeft(), ink, above=True)
                _caption(painter, cards, outline.bottomLeft(), ink, above=False)
            if self._drag:
                painter.setPen(QPen(QColor(DARK.accent), 2, Qt.PenStyle.DashLine))
                painter.drawRect(QRectF(*self._drag).normalized())


def _caption(painter: QPainter, text: str, corner: QPointF, ink: str, *, above: bool) -> None:
    """Its colours suit a photograph, whatever the theme."""
    if text:
        font = painter.font()
        font.setPixelSize(11)
        painter.setFont(font)
        width, height = painter.fontMetrics().horizontalAdvance(text) + 6, 16
        top = min(max(corner.y() - height * above, 0), painter.window().height() - height)
        label = QRectF(corner.x(), top, width, height)
        painter.fillRect(label, QColor(DARK.window))
        painter.setPen(QColor(ink))
        painter.drawText(label, Qt.AlignmentFlag.AlignCenter, text)
