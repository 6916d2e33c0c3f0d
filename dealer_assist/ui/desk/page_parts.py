"""Pieces that several of the desk's pages share."""

from datetime import timedelta

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.integrity.result import Finding
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.inputs import Choice, DayField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import lay_out

PAGE_MARGINS = (20, 14)
UNVERIFIED = "The record fails its check, so its cards and amounts may be false."


class FaultNotice(Label):
    """Says that a hand's record fails its check, and what the manager can still do."""

    def __init__(self, advice: str) -> None:
        super().__init__(role="fault", wrap=True)
        self._advice = advice
        self.hide()

    def show_fault(self, fault: Finding | None) -> None:
        self.say(f"NOT VERIFIED. {fault}\n{self._advice}" if fault else "")
        self.setVisible(fault is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A form would otherwise squeeze its last line.
        self.setMinimumHeight(0)
        self.setMinimumHeight(max(self.heightForWidth(self.width()), 0))
        super().resizeEvent(event)


class TableAndDays(QWidget):
    """A table or all of them, and a run of `days` that ends with the latest play."""

    def __init__(self, desk: Desk, days: int) -> None:
        super().__init__()
        self._desk, self._earlier = desk, timedelta(days - 1)
        latest = desk.latest_day
        self.table = Choice[str](blank="All tables", name=_("Table"))
        self.first = DayField(latest - self._earlier, name=_("First day"))
        self.last = DayField(latest, name=_("Last day"))
        self.table.setMinimumWidth(170)
        lay_out(self, self.table, Label("from"), self.first, Label("to"), self.last, across=True)

    def refresh(self) -> None:
        latest = self._desk.latest_day
        self.table.offer(self._desk.table_names)
        self.first.suggest(latest - self._earlier)
        self.last.suggest(latest)
