"""Pieces that several of the desk's pages share."""

from datetime import timedelta

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from dealer_assist.game.money import Currency
from dealer_assist.integrity.result import Finding
from dealer_assist.text import N_, _, pgettext
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.inputs import Choice, DayField
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import lay_out
from dealer_assist.ui.widgets.theme import set_role

PAGE_MARGINS = (20, 14)
UNVERIFIED = N_("The record fails its check, so its cards and amounts may be false.")
_LONGEST_IN_BOLD = len("+99,999.99")
"""A longer amount fits a small card only in plain type."""


class FigureCard(QFrame):
    """A number, with its name above it and a remark below."""

    def __init__(self, name: str, *, small: bool = False) -> None:
        super().__init__()
        self._is_small = small
        set_role(self, "well" if small else "panel")
        self.value = ElidedLabel(role="heading" if small else "figure")
        self.remark = Label(role="hint", wrap=True)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        caption = Label(name, "hint" if small else "muted")
        lay_out(
            self,
            caption,
            self.value,
            (self.remark, 1),
            margins=(10, 6) if small else (16, 10),
            gap=1,
        )
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remark.setVisible(not small)

    def show_figure(self, value: str, remark: str = "") -> None:
        small_role = "heading" if len(value) <= _LONGEST_IN_BOLD else ""
        self.value.say(value, small_role if self._is_small else None)
        self.remark.say(remark)


class ThreeAmounts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = [
            FigureCard(name, small=True) for name in (_("Computed"), _("Paid"), _("Ruled"))
        ]
        lay_out(self, *((figure, 1) for figure in self.figures), gap=6, across=True)

    def show_amounts(self, currency: Currency, *amounts: int | None, sound: bool = True) -> None:
        """Amounts from a record that is not `sound` are struck through."""
        for figure, amount in zip(self.figures, amounts, strict=True):
            figure.show_figure("—" if amount is None else currency.column(amount, signed=True))
            font = figure.value.font()
            font.setStrikeOut(not sound and amount is not None)
            figure.value.setFont(font)


class FaultNotice(Label):
    """Says that a hand's record fails its check, and what the manager can still do."""

    def __init__(self, advice: str) -> None:
        super().__init__(role="fault", wrap=True)
        self._advice = advice
        self.hide()

    def show_fault(self, fault: Finding | None) -> None:
        verdict = _("NOT VERIFIED. {fault}").format(fault=fault)
        self.say(f"{verdict}\n{self._advice}" if fault else "")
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
        self.table = Choice[str](blank=_("All tables"), name=_("Table"))
        self.first = DayField(latest - self._earlier, name=_("First day"))
        self.last = DayField(latest, name=_("Last day"))
        self.table.setMinimumWidth(170)
        lay_out(
            self,
            self.table,
            Label(pgettext("before a day", "from")),
            self.first,
            Label(pgettext("before a day", "to")),
            self.last,
            across=True,
        )

    def refresh(self) -> None:
        latest = self._desk.latest_day
        self.table.offer(self._desk.table_names)
        self.first.suggest(latest - self._earlier)
        self.last.suggest(latest)
