"""What was seen, drawn against the range that chance allows."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from dealer_assist.analysis.protection.chance import Gauge
from dealer_assist.statements.ticks import round_ticks
from dealer_assist.ui.felt.tiles import LEFT, RIGHT, Pen

_BAND_OPACITY = 70


def _band_colour(pen: Pen) -> QColor:
    colour = QColor(pen.colours.muted)
    colour.setAlpha(_BAND_OPACITY)
    return colour


def _number(value: float) -> str:
    return f"{value:,.0f}".replace("-", "−")


class GaugeView(QWidget):
    def __init__(self, gauge: Gauge, measure: str) -> None:
        super().__init__()
        self._gauge, self._measure = gauge, measure
        self.setFixedSize(270, 72)
        usual = f"{_number(gauge.low)} to {_number(gauge.high)}"
        self.setAccessibleName(f"{measure}: {_number(gauge.seen)}, usual range {usual}")

    def paintEvent(self, event: QPaintEvent) -> None:
        first, width = min(self._gauge), self.width()
        span = (max(self._gauge) - first) or 1
        seen, expected, low, high = (42 + (v - first) / span * (width - 84) for v in self._gauge)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = Pen(painter)
            colours = pen.colours
            pen.text((0, 0, width, 16), self._measure, 12, colours.muted)
            pen.box((42, 43, width - 84, 2), QColor(colours.border), radius=0)
            pen.box((low, 36, max(high - low, 3), 16), _band_colour(pen), radius=3)
            pen.box((seen - 6, 38, 12, 12), QColor(colours.warning))
            pen.text(
                (seen - 42, 18, 84, 16), _number(self._gauge.seen), 13, colours.text, bold=True
            )
            pen.text((expected - 42, 55, 84, 16), "usual range", 12, colours.muted)


class RunningChart(QWidget):
    """The house's result round by round, inside its usual range."""

    def __init__(self) -> None:
        super().__init__()
        self._points: list[tuple[int, Gauge]] = []
        self.setMinimumHeight(190)
        self.setAccessibleName("House result against chance")

    def show_points(self, points: Sequence[tuple[int, Gauge]], unit: int) -> None:
        self._points = [(n, Gauge(*(value / unit for value in gauge))) for n, gauge in points]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = Pen(painter)
            if self._points:
                self._plot(pen)
            else:
                whole = (0, 0, self.width(), self.height())
                pen.text(whole, "Too little play to draw a range.", 14, pen.colours.muted)

    def _plot(self, pen: Pen) -> None:
        values = [value for _, gauge in self._points for value in gauge]
        ticks, rounds = round_ticks(min(values), max(values)), self._points[-1][0]
        left, top, width, height = 84, 10, self.width() - 92, self.height() - 36
        painter, colours = pen.painter, pen.colours

        def place(number: int, value: float) -> QPointF:
            down = (ticks[-1] - value) / (ticks[-1] - ticks[0])
            return QPointF(left + number / rounds * width, top + down * height)

        for tick in ticks:
            painter.setPen(QColor(colours.raised if tick else colours.muted))
            painter.drawLine(place(0, tick), place(rounds, tick))
            pen.text((0, place(0, tick).y() - 8, 76, 16), _number(tick), 12, colours.muted, RIGHT)
        foot = (left, top + height + 6, width, 18)
        pen.text(
            foot, "Solid: as paid. Dashed: best play. Shaded: usual range.", 12, colours.muted, LEFT
        )
        pen.text(foot, f"{rounds:,} rounds", 12, colours.muted, RIGHT)
        seen, expected, low, high = (
            [place(number, gauge[part]) for number, gauge in self._points] for part in range(4)
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_band_colour(pen))
        painter.drawPolygon(QPolygonF([*low, *reversed(high)]))
        painter.setPen(QPen(QColor(colours.text), 1, Qt.PenStyle.DashLine))
        painter.drawPolyline(QPolygonF(expected))
        painter.setPen(QPen(QColor(colours.accent), 2))
        painter.drawPolyline(QPolygonF(seen))
