"""Widgets made of painted tiles, which scale with the window and repaint only what changed.

A face is an immutable description that can paint itself. Equal faces share one picture, drawn at
the screen's own resolution, so most repaints are a few copies.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from dealer_assist.ui.theme import FONT_FAMILY, palette

Area = tuple[float, float, float, float]
"""Left, top, width and height, in design units: pixels on a 1366 × 768 screen."""

LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
CENTRE = Qt.AlignmentFlag.AlignCenter.value
_WRAP = Qt.TextFlag.TextWordWrap.value
_SMALLEST_TEXT = 9
_KEPT_AREA = 1_500_000
_MOST_PIECES = 40
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Face(Hashable, Protocol):
    def paint(self, pen: "Pen", width: float, height: float) -> None: ...


class Tile(NamedTuple):
    area: Area
    face: Face
    target: Hashable = None
    """What a tap on it means, if anything."""


@lru_cache(maxsize=128)
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(FONT_FAMILY)
    font.setPixelSize(size)
    font.setBold(bold)
    # Hinting would fit the letters to design units, not to the screen's pixels.
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return _font(size, bold)[1].horizontalAdvance(text)


@lru_cache(maxsize=256)
def tint(colour: str, opacity: float = 1) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


class Pen:
    """The few strokes that faces are made of. Text is always plain, and shrinks to fit."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        self.colours = palette()

    def box(
        self,
        area: Area,
        fill: QColor | None,
        edge: QColor | None = None,
        radius: float = 6,
        line: float = 1,
    ) -> None:
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        self.painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, line))
        inset = line / 2
        rect = QRectF(*area).adjusted(inset, inset, -inset, -inset)
        self.painter.drawRoundedRect(rect, radius, radius)

    def text(
        self, area: Area, text: str, size: int, colour: str, align: int = CENTRE, bold: bool = False
    ) -> None:
        font, metrics = _font(size, bold)
        if (wanted := text_width(text, size, bold)) > area[2]:
            fitted = max(int(size * area[2] / wanted), size * 2 // 3, _SMALLEST_TEXT)
            font, metrics = _font(fitted, bold)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area[2] + 1)
        self._write(area, text, font, colour, align | Qt.TextFlag.TextSingleLine.value)

    def figure(self, area: Area, text: str, size: int, colour: str, bold: bool = True) -> None:
        """At the right, and never cut short: an amount must be whole, however small."""
        while size > 1 and text_width(text, size, bold) > area[2]:
            size -= 1
        self._write(area, text, _font(size, bold)[0], colour, RIGHT)

    def paragraph(
        self, area: Area, text: str, size: int, colour: str, align: int = LEFT, bold: bool = False
    ) -> None:
        rect = QRectF(*area)
        font, metrics = _font(size, bold)
        while size > _SMALLEST_TEXT and metrics.boundingRect(rect, _WRAP, text).height() > area[3]:
            size -= 1
            font, metrics = _font(size, bold)
        self._write(area, text, font, colour, align | _WRAP)

    def _write(self, area: Area, text: str, font: QFont, colour: str, flags: int) -> None:
        self.painter.setFont(font)
        self.painter.setPen(tint(colour))
        self.painter.drawText(QRectF(*area), flags, text)


class Words(NamedTuple):
    text: str
    size: int
    colour: str
    """The name of one of the palette's colours."""
    align: int = CENTRE
    bold: bool = False
    wrap: bool = False

    def paint(self, pen: Pen, width: float, height: float) -> None:
        write = pen.paragraph if self.wrap else pen.text
        colour = getattr(pen.colours, self.colour)
        write((0, 0, width, height), self.text, self.size, colour, self.align, self.bold)


class Recent(Generic[_Key, _Value]):
    """A cache that keeps what was used lately, up to about twice `room` in weight."""

    def __init__(self, room: float) -> None:
        self._room, self._weight = room, 0.0
        self._new: dict[_Key, _Value] = {}
        self._old: dict[_Key, _Value] = {}

    def get(self, key: _Key, make: Callable[[], _Value], weight: float = 1) -> _Value:
        value = self._new.get(key)
        if value is None:
            value = self._old[key] if key in self._old else make()
            if self._weight > self._room:
                self._new, self._old, self._weight = {}, self._new, 0
            self._new[key] = value
            self._weight += weight
        return value


class Tiled(QWidget):
    """Subclasses give `design_size` and `tiles`, and call `refresh` when what they show changes."""

    OPAQUE = True
    """Whether tiles lie side by side on the plain window, and so need no blending."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._scale = 1.0
        self._look = (palette(), self.devicePixelRatioF())
        self._pictures: Recent[Hashable, QPixmap] = Recent(_KEPT_AREA)
        self._placed: dict[Tile, tuple[QRect, QPixmap]] = {}
        self._rects: dict[Area, QRect] = {}

    def design_size(self) -> tuple[float, float]:
        """The least room that the tiles need. A widget of another shape gives them more."""
        raise NotImplementedError

    def tiles(self, width: float, height: float) -> Iterable[Tile]:
        """Back to front."""
        raise NotImplementedError

    def tapped(self, target: Hashable) -> None:
        """A tile with a target was pressed."""

    def paint_background(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, tint(palette().window))

    @property
    def shown(self) -> dict[Tile, QRect]:
        """What is on screen, and where."""
        return {tile: rect for tile, (rect, _) in self._placed.items()}

    def refresh(self) -> None:
        # Until then the widget has no real size, and would draw everything twice.
        if not self.testAttribute(Qt.WidgetAttribute.WA_PendingResizeEvent):
            self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rects = {}
        self._place()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._look != (palette(), self.devicePixelRatioF()):
            self._place()
        touches = event.region().intersects
        with QPainter(self) as painter:
            self.paint_background(painter, event.rect())
            draw = painter.drawPixmap
            for rect, picture in self._placed.values():
                if touches(rect):
                    draw(rect.topLeft(), picture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point = event.position().toPoint()
        for tile, rect in reversed(self.shown.items()):
            if tile.target is not None and rect.contains(point):
                self.tapped(tile.target)
                return

    def _place(self) -> None:
        least_width, least_height = self.design_size()
        width, height = max(self.width(), 1), max(self.height(), 1)
        scale = min(width / least_width, height / least_height)
        look = (palette(), self.devicePixelRatioF())
        if (scale, look) != (self._scale, self._look):
            self._scale, self._look, self._pictures = scale, look, Recent(_KEPT_AREA)
            self._placed, self._rects = {}, {}
            self.update()
        before, now, changed = self._placed, {}, []
        for tile in self.tiles(width / scale, height / scale):
            placed = before.pop(tile, None)
            if placed is None:
                placed = (self._rect(tile.area), self._picture(tile))
                changed.append(placed[0])
            now[tile] = placed
        self._placed = now
        changed += [rect for rect, _ in before.values()]
        # Painting through a region of many pieces costs more than painting everything.
        for rect in changed if len(changed) < _MOST_PIECES else (self.rect(),):
            self.update(rect)

    def _rect(self, area: Area) -> QRect:
        rect = self._rects.get(area)
        if rect is None:
            rect = self._rects[area] = QRect(*(round(length * self._scale) for length in area))
        return rect

    def _picture(self, tile: Tile) -> QPixmap:
        (_, _, width, height), face, _ = tile
        draw = partial(self._draw, face, width, height)
        return self._pictures.get((type(face), face, width, height), draw, width * height)

    def _draw(self, face: Face, width: float, height: float) -> QPixmap:
        colours, ratio = self._look
        across, down = (max(int(round(n * self._scale) * ratio), 1) for n in (width, height))
        picture = QPixmap(across, down)
        picture.fill(tint(colours.window, 1 if self.OPAQUE else 0))
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._scale * ratio, self._scale * ratio)
            face.paint(Pen(painter), width, height)
        picture.setDevicePixelRatio(ratio)
        return picture
