"""Widgets made of painted tiles, which scale with the window and repaint only what changed.

A face is an immutable description that can paint itself. Equal faces share one picture, drawn at
the screen's own resolution, so most repaints are a few copies.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, Protocol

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
_KEPT_SCREENS = 12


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
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font, QFontMetricsF(font)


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
        if (wanted := metrics.horizontalAdvance(text)) > area[2]:
            fitted = max(int(size * area[2] / wanted), size * 2 // 3, _SMALLEST_TEXT)
            font, metrics = _font(fitted, bold)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area[2] + 1)
        self._write(area, text, font, colour, align | Qt.TextFlag.TextSingleLine.value)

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


class Tiled(QWidget):
    """Subclasses give `design_size` and `tiles`, and call `refresh` when what they show changes."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._scale = 1.0
        self._shown: dict[Tile, QRect] = {}
        self._pictures: dict[Hashable, QPixmap] = {}
        self._kept_pixels = 0
        self._look = (palette(), self.devicePixelRatioF())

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
        return self._shown

    def refresh(self) -> None:
        least_width, least_height = self.design_size()
        width, height = max(self.width(), 1), max(self.height(), 1)
        scale = min(width / least_width, height / least_height)
        if scale != self._scale:
            self._scale = scale
            self._forget()
        before, self._shown = self._shown, {}
        for tile in self.tiles(width / scale, height / scale):
            rect = before.pop(tile, None)
            if rect is None:
                rect = QRect(*(round(length * scale) for length in tile.area))
                self.update(rect)
            self._shown[tile] = rect
        for rect in before.values():
            self.update(rect)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._look != (look := (palette(), self.devicePixelRatioF())):
            self._look, self._pictures, self._kept_pixels = look, {}, 0
        touches = event.region().intersects
        with QPainter(self) as painter:
            self.paint_background(painter, event.rect())
            for tile, rect in self._shown.items():
                if touches(rect):
                    painter.drawPixmap(rect.topLeft(), self.picture(tile))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point = event.position().toPoint()
        for tile, rect in reversed(self._shown.items()):
            if tile.target is not None and rect.contains(point):
                self.tapped(tile.target)
                return

    def picture(self, tile: Tile) -> QPixmap:
        _, _, width, height = tile.area
        key = (type(tile.face), tile.face, width, height)
        picture = self._pictures.get(key)
        if picture is None:
            picture = self._draw(tile.face, width, height)
            self._kept_pixels += picture.width() * picture.height()
            screen = self.width() * self.height() * self.devicePixelRatioF() ** 2
            if self._kept_pixels > _KEPT_SCREENS * screen:
                self._pictures, self._kept_pixels = {}, 0
            self._pictures[key] = picture
        return picture

    def _draw(self, face: Face, width: float, height: float) -> QPixmap:
        ratio = self.devicePixelRatioF()
        across, down = (max(int(round(n * self._scale) * ratio), 1) for n in (width, height))
        picture = QPixmap(across, down)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._scale * ratio, self._scale * ratio)
            face.paint(Pen(painter), width, height)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _forget(self) -> None:
        self._shown, self._pictures, self._kept_pixels = {}, {}, 0
        self.update()
