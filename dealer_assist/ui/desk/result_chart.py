"""The house's running result through a day."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from dealer_assist.statements.totals import Step
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.felt.tiles import LEFT, RIGHT, Pen, text_width, tint

_TEXT = 12


class ResultChart(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._steps: Sequence[Step] = ()
        self.setMinimumHeight(90)

    def show_steps(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = Pen(painter)
            if len(self._steps) > 1:
                self._plot(pen)
            else:
                pen.text((0, 0, self.width(), self.height()), "No play yet", 14, pen.colours.muted)

    def _plot(self, pen: Pen) -> None:
        steps, colours, painter = self._steps, pen.colours, pen.painter
        low, high = (pick(step.computed for step in steps) for pick in (min, max))
        names = {n: self._desk.currency.text(n, signed=True) for n in (0, high, low)}
        left = max(text_width(name, _TEXT) for name in names.values()) + 10
        plot = QRectF(left, 8, self.width() - left - 2, self.height() - 30)

        def level(amount: int) -> float:
            return plot.bottom() - plot.height() * (amount - low) / (high - low or 1)

        for amount, name in names.items():
            if not amount or abs(level(amount) - level(0)) > _TEXT:
                painter.setPen(QPen(tint(colours.raised if amount else colours.border), 1))
                painter.drawLine(QPointF(left, level(amount)), QPointF(plot.right(), level(amount)))
                pen.text((0, level(amount) - 8, left - 6, 16), name, _TEXT, colours.muted, RIGHT)
        pitch = plot.width() / steps[-1].rounds
        line = [QPointF(left + step.rounds * pitch, level(step.computed)) for step in steps]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint(colours.accent, 0.14))
        painter.drawPolygon(QPolygonF([*line, QPointF(plot.right(), level(0))]))
        painter.setPen(QPen(tint(colours.accent), 1.6))
        painter.drawPolyline(QPolygonF(line))
        for step, side in ((steps[0], LEFT), (steps[-1], RIGHT)):
            area = (left, plot.bottom() + 5, plot.width(), 16)
            pen.text(area, self._desk.clock_time(step.at_ms)[:5], _TEXT, colours.muted, side)
