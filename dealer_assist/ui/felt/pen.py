"""The few strokes that painted widgets are made of. Text is always plain, and shrinks to fit."""

from functools import cache, lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from dealer_assist.ui.widgets.theme import FONT_FAMILY, palette

Area = tuple[float, float, float, float]
"""Left, top, width and height."""

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
SMALLEST_TEXT = 9
_ONE_LINE = int(Qt.TextFlag.TextSingleLine)


@cache
def font_of(size: int, bold: bool = False) -> QFont:
    font = QFont(FONT_FAMILY)
    font.setPixelSize(size)
    font.setBold(bold)
    # Full hinting would fit the letters to the drawing's units, not to the screen's pixels.
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return QFontMetricsF(font_of(size, bold)).horizontalAdvance(text)


def fitted_size(text: str, size: int, bold: bool, width: float) -> int:
    """The largest, up to `size`, at which the text is whole. Its width grows with its size."""
    wanted = text_width(text, size, bold)
    return size if wanted <= width else max(int(size * width / (wanted or 1)), 1)


def fitted_line(text: str, size: int, bold: bool, width: float) -> tuple[str, QFont]:
    """Smaller by up to a third, and after that cut short."""
    if (wanted := text_width(text, size, bold)) <= width:
        return text, font_of(size, bold)
    font = font_of(max(int(size * width / (wanted or 1)), size * 2 // 3, SMALLEST_TEXT), bold)
    return QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width + 1), font


@lru_cache(maxsize=1024)
def wrapping_font(text: str, size: int, bold: bool, width: int, height: int) -> QFont | None:
    """The largest, up to `size`, in which the wrapped text fits."""
    room = QRectF(0, 0, width, height)
    for tried in range(size, SMALLEST_TEXT - 1, -1):
        font = font_of(tried, bold)
        needed = QFontMetricsF(font).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
        if needed.height() <= height and needed.width() <= width:
            return font
    return None


@cache
def tint(colour: str, opacity: float = 1) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


class Pen:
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
        left, top, width, height = area
        inside = QRectF(left + line / 2, top + line / 2, width - line, height - line)
        self.painter.drawRoundedRect(inside, radius, radius)

    def text(
        self,
        area: Area,
        text: str,
        size: int,
        colour: str,
        align: Qt.AlignmentFlag = CENTRE,
        bold: bool = False,
    ) -> None:
        self._write(area, *fitted_line(text, size, bold, area[2]), colour, align)

    def figure(
        self,
        area: Area,
        text: str,
        size: int,
        colour: str,
        bold: bool = True,
        align: Qt.AlignmentFlag = RIGHT,
    ) -> None:
        """Never cut short: an amount must be whole, however small."""
        font = font_of(fitted_size(text, size, bold, area[2]), bold)
        self._write(area, text, font, colour, align)

    def paragraph(
        self,
        area: Area,
        text: str,
        size: int,
        colour: str,
        align: Qt.AlignmentFlag = CENTRE,
        bold: bool = False,
    ) -> None:
        """In as many lines as it needs. Only words that cannot be made to fit are cut short."""
        if font := wrapping_font(text, size, bold, int(area[2]), int(area[3])):
            self._write(area, text, font, colour, align, Qt.TextFlag.TextWordWrap)
        else:
            self.text(area, text, size, colour, align, bold)

    def _write(
        self, area: Area, text: str, font: QFont, colour: str, align: int, lines: int = _ONE_LINE
    ) -> None:
        self.painter.setFont(font)
        self.painter.setPen(tint(colour))
        self.painter.drawText(QRectF(*area), int(align) | lines, text)
