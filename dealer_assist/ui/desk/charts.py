"""The desk's charts. They draw figures that were worked out elsewhere."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from dealer_assist.analysis.protection.chance import Gauge
from dealer_assist.game.money import Currency
from dealer_assist.statements.ticks import round_ticks
from dealer_assist.text import _
from dealer_assist.text.amounts import count_text
from dealer_assist.ui.widgets.theme import colour

_Align = Qt.AlignmentFlag
_BAND_OPACITY = 0.27
_LINE_HEIGHT = 16


class _Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        font = self.font()
        font.setPixelSize(12)
        self.setFont(font)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError


class GaugeChart(_Chart):
    """What was seen, against the range that chance allows."""

    def __init__(self, gauge: Gauge, measure: str) -> None:
        seen, low, high = (count_text(round(n)) for n in (gauge.seen, gauge.low, gauge.high))
        name = _("{measure}: {seen}, where the usual range is {low} to {high}.")
        super().__init__(name.format(measure=measure, seen=seen, low=low, high=high))
        self._gauge, self._measure, self._seen = gauge, measure, seen
        self.setFixedSize(max(270, self.fontMetrics().horizontalAdvance(measure) + 2), 72)

    def draw(self, painter: QPainter) -> None:
        least, width = min(self._gauge), self.width()
        span = (max(self._gauge) - least) or 1
        seen, expected, low, high = (42 + (n - least) / span * (width - 84) for n in self._gauge)
        painter.fillRect(QRectF(42, 43, width - 84, 2), colour("border"))
        painter.fillRect(QRectF(low, 36, max(high - low, 3), 16), colour("muted", _BAND_OPACITY))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("warning"))
        painter.drawEllipse(QPointF(seen, 44), 6, 6)
        caption = _("usual range")
        usual = self.fontMetrics().horizontalAdvance(caption) + 2
        expected = min(max(expected, usual / 2), width - usual / 2)
        _write(painter, (0, 0, width), self._measure)
        _write(painter, (seen - 42, 18, 84), self._seen, ink="text")
        _write(painter, (expected - usual / 2, 55, usual), caption)


class RunningChart(_Chart):
    """The house's result round by round, with or without the range that chance allows."""

    def __init__(self, name: str, when_empty: str) -> None:
        super().__init__(name)
        self._when_empty = when_empty
        self._points: Sequence[tuple[int, Gauge]] = ()
        self.setMinimumHeight(90)

    def show_points(
        self, points: Sequence[tuple[int, Gauge]], currency: Currency, captions: tuple[str, str]
    ) -> None:
        """Each point is a count of rounds and its amounts. `captions` go under the two ends."""
        self._points, self._currency, self._captions = points, currency, captions
        if points:
            result = currency.text(round(points[-1][1].seen), signed=True)
            self.setAccessibleDescription(_("It ends at {amount}.").format(amount=result))
        self.update()

    def draw(self, painter: QPainter) -> None:
        if len(self._points) < 2:
            _write(painter, (0, (self.height() - _LINE_HEIGHT) / 2, self.width()), self._when_empty)
            return
        amounts = [amount for rounds, gauge in self._points for amount in gauge]
        ticks = round_ticks(min(amounts), max(*amounts, min(amounts) + self._currency.unit * 5))
        names = {tick: self._currency.text(round(tick)) for tick in ticks}
        left = max(map(self.fontMetrics().horizontalAdvance, names.values())) + 10
        plot = QRectF(left, 8, self.width() - left - 2, self.height() - 32)
        last = self._points[-1][0]

        def place(rounds: int, amount: float) -> QPointF:
            down = (ticks[-1] - amount) / (ticks[-1] - ticks[0])
            return QPointF(left + rounds / last * plot.width(), plot.top() + down * plot.height())

        crowded = plot.height() / (len(ticks) - 1) < _LINE_HEIGHT
        for tick in ticks:
            painter.setPen(colour("raised" if tick else "muted"))
            painter.drawLine(place(0, tick), place(last, tick))
            if not (crowded and round(tick / (ticks[1] - ticks[0])) % 2):
                _write(
                    painter, (0, place(0, tick).y() - 8, left - 6), names[tick], _Align.AlignRight
                )
        for caption, side in zip(
            self._captions, (_Align.AlignLeft, _Align.AlignRight), strict=True
        ):
            _write(painter, (left, plot.bottom() + 6, plot.width()), caption, side)
        seen, expected, low, high = (
            [place(rounds, gauge[part]) for rounds, gauge in self._points] for part in range(4)
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("muted", _BAND_OPACITY))
        painter.drawPolygon(QPolygonF([*low, *reversed(high)]))
        painter.setPen(QPen(colour("text"), 1, Qt.PenStyle.DashLine))
        painter.drawPolyline(QPolygonF(expected))
        painter.setPen(QPen(colour("accent"), 2))
        painter.drawPolyline(QPolygonF(seen))


def _write(
    painter: QPainter,
    left_top_width: tuple[float, float, float],
    text: str,
    side: Qt.AlignmentFlag = _Align.AlignHCenter,
    ink: str = "muted",
) -> None:
    painter.setPen(colour(ink))
    painter.drawText(QRectF(*left_top_width, _LINE_HEIGHT), side | _Align.AlignVCenter, text)
