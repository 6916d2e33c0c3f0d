"""Pieces that several of the desk's pages use."""

import html
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, TypeVar

from PySide6.QtCore import QDate, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDateEdit,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.progress import Progress
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.widgets.fields import StatusLine, row
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.theme import set_role

_Result = TypeVar("_Result")
_BAR_STEPS = 1000
_LONGEST_TIP = 600
RULING_NAMES = {ruling: ruling.capitalize() for ruling in Ruling} | {Ruling.UPHOLD: "Uphold result"}
"""A bare "uphold" would be taken to mean the player's claim."""


def tip(text: str) -> str:
    """Qt reads a tooltip as markup whenever it looks like any."""
    shown = text if len(text) <= _LONGEST_TIP else text[:_LONGEST_TIP] + "…"
    return f"<p style='white-space: pre-wrap'>{html.escape(shown)}</p>" if text else ""


def movement(amount: int, currency: Currency) -> str:
    if not amount:
        return "No chips move"
    money = f"{currency.column(abs(amount))} {currency.code}"
    return f"Pay the player {money}" if amount > 0 else f"Take {money} back from the player"


def column(owner: QWidget, *, margins: tuple[int, int] = (20, 14), gap: int = 10) -> QVBoxLayout:
    layout = QVBoxLayout(owner)
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(gap)
    return layout


class Line(QLabel):
    """One line of any length, which never widens the window."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_role(self, role)

    def say(self, text: str) -> None:
        self.setText(" ".join(text.split()))
        self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment(), text)


class Choice(QComboBox):
    """Keeps its values in Python, since Qt would turn an enum into a bare string or number."""

    def __init__(self, nothing: str, options: Sequence[tuple[str, Any]] = ()) -> None:
        super().__init__()
        self._nothing = nothing
        self._options: list[tuple[str, Any]] = []
        self.setAccessibleName(nothing)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(14)
        self.offer(options)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][1] if self._options else None

    def offer(self, options: Sequence[tuple[str, Any]]) -> None:
        offered = [*([(self._nothing, None)] if self._nothing else []), *options]
        if offered != self._options:
            chosen = self.currentText()
            with QSignalBlocker(self):
                self._options = offered
                self.clear()
                self.addItems([text for text, _ in offered])
                self.setCurrentIndex(max(self.findText(chosen), 0))
            self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 44, 400))


def day_field(day: date) -> QDateEdit:
    field = QDateEdit()
    field.setDisplayFormat("yyyy-MM-dd")
    field.setCalendarPopup(True)
    field.setMinimumWidth(140)
    offer_day(field, day)
    return field


def offer_day(field: QDateEdit, day: date) -> None:
    """A desk stays open for weeks, so a day that nobody chose must move on with play."""
    if field.property("offered") in (None, field.date()):
        field.setDate(QDate(day.year, day.month, day.day))
        field.setProperty("offered", field.date())


def day_of(field: QDateEdit) -> date:
    return date(field.date().year(), field.date().month(), field.date().day())


class Figure(QFrame):
    """A number, with its name above it and a remark below."""

    def __init__(self, name: str, *, small: bool = False) -> None:
        super().__init__()
        set_role(self, "well" if small else "panel")
        self.value, self.remark = Line("heading" if small else "figure"), Line("hint")
        layout = column(self, margins=(10, 6) if small else (16, 10), gap=1)
        layout.addWidget(label(name, "hint" if small else "muted"))
        layout.addWidget(self.value)
        layout.addWidget(self.remark)
        self.remark.setVisible(not small)

    def show_figure(self, value: str, remark: str = "") -> None:
        self.value.say(value)
        self.remark.say(remark)


class ThreeAmounts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = [Figure(name, small=True) for name in ("Computed", "Paid", "Ruled")]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for figure in self.figures:
            layout.addWidget(figure, 1)

    def show_amounts(self, currency: Currency, *amounts: int | None, sound: bool = True) -> None:
        for figure, amount in zip(self.figures, amounts, strict=True):
            figure.show_figure("—" if amount is None else currency.column(amount, signed=True))
            font = figure.value.font()
            font.setStrikeOut(not sound and amount is not None)
            figure.value.setFont(font)


class Work(QWidget):
    """One piece of long work at a time, with its progress, a way to cancel, and how it went."""

    def __init__(self) -> None:
        super().__init__()
        self.status, self.bar = StatusLine(), QProgressBar()
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cancel = button("Cancel", self._interrupt)
        self.bar.setTextVisible(False)
        self.bar.setFixedHeight(10)
        self._job: Job[Any] | None = None
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.status, 1)
        layout.addWidget(self.bar, 1)
        layout.addWidget(self.cancel)
        self._finish("")

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self, doing: str, work: Callable[[Progress], _Result], done: Callable[[_Result], str]
    ) -> None:
        """`done` runs in the window, and returns what to say."""

        def finished(result: _Result) -> None:
            try:
                self._finish(done(result))
            except Refusal as refusal:
                self.refuse(refusal)

        if not self.busy:
            self._job = Job(self, work, finished, self.refuse, self._progressed)
            self.status.say(doing, "muted")
            self.bar.setRange(0, 0)
            for part in (self, self.bar, self.cancel):
                part.show()

    def refuse(self, refusal: Refusal) -> None:
        self._finish(refusal.message, "muted" if refusal.code == "cancelled" else "error")

    def stop(self, *, wait: bool = False) -> None:
        """For a window that is closing: how the work ended is not told."""
        if job := self._job:
            job.cancel()
            if wait:
                job.wait()
            self._finish("")

    def _interrupt(self) -> None:
        # An import may be past stopping, and must not then be called cancelled.
        if self._job:
            self._job.interrupt()
            self.status.say("Cancelling…", "muted")

    def _progressed(self, done: int, total: int) -> None:
        self.bar.setRange(0, _BAR_STEPS if total else 0)
        self.bar.setValue(done * _BAR_STEPS // total if total else 0)

    def _finish(self, text: str, role: str = "good") -> None:
        self._job = None
        self.status.say(text, role)
        self.setVisible(bool(text))
        self.bar.hide()
        self.cancel.hide()


def show_text(parent: QWidget, title: str, text: str) -> None:
    """For a message that may run to many lines."""
    dialog, page = QDialog(parent), QPlainTextEdit()
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    page.setReadOnly(True)
    page.setPlainText(text)
    layout = column(dialog)
    layout.addWidget(label(title, "title"))
    layout.addWidget(page, 1)
    layout.addWidget(row(None, button("Close", dialog.accept, "primary")))
    dialog.resize(760, 440)
    dialog.open()
