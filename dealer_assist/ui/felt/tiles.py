"""Tiles, and the strokes that their faces are made of.

A face is an immutable description that can paint itself, so equal faces can share one picture.
"""

from collections.abc import Hashable
from functools import lru_cache
from math import ceil
from typing import NamedTuple, Protocol

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPen,
)

from dealer_assist.ui.widgets.theme import FONT_FAMILY, palette

Area = tuple[float, float, float, float]
"""Left, top, width and height, in design units: pixels on a 1366 × 768 screen."""

LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
CENTRE = Qt.AlignmentFlag.AlignCenter.value
_WRAP = Qt.TextFlag.TextWordWrap.value
_SMALLEST_TEXT = 9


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


def _fits(text: str, size: int, bold: bool, width: float, height: float) -> bool:
    metrics = _font(size, bold)[1]
    if "\n" not in text:
        # Laying a paragraph out costs as much as drawing it, and most fit with room to spare.
        words = [text_width(f"{word} ", size, bold) for word in text.split(" ")]
        if sum(words) <= height // ceil(metrics.height()) * (width - max(words)):
            return True
    return metrics.boundingRect(QRectF(0, 0, width, height), _WRAP, text).height() <= height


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
        while size > _SMALLEST_TEXT and not _fits(text, size, bold, *area[2:]):
            size -= 1
        self._write(area, text, _font(size, bold)[0], colour, align | _WRAP)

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
