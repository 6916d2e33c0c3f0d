"""What every form is made of."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator, QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from dealer_assist.game.refusal import Refusal
from dealer_assist.services.pins import LONGEST_PIN
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.theme import set_role

_FIELD_HEIGHT = 32
_GAP = 10
_Value = TypeVar("_Value")


class StatusLine(QLabel):
    """Says how the last action went, in place, so that nothing typed is lost."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)

    def say(self, text: str, role: str = "good") -> None:
        self.setText(text)
        set_role(self, role)

    def warned(self, warning: str) -> bool:
        """Give `warning`, and say whether it was already showing: the person means it."""
        already = self.text() == warning
        self.say(warning, "warning")
        return already

    def attempt(self, action: Callable[[], object], success: str = "") -> bool:
        try:
            action()
        except Refusal as refusal:
            self.say(refusal.message, "error")
            return False
        self.say(success)
        return True


class Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setHorizontalSpacing(14)
        self.setVerticalSpacing(8)

    def add(self, name: str, field: QWidget, hint: str = "") -> None:
        field.setAccessibleName(name)
        caption = label(name)
        caption.setMinimumHeight(_FIELD_HEIGHT)
        self.addRow(caption, field)
        if hint:
            self.addRow(label(), label(hint, "hint", wrap=True))


class Section(QFrame):
    """A titled panel around a form."""

    def __init__(self, title: str, content: QLayout) -> None:
        super().__init__()
        set_role(self, "panel")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 12, 16, 14)
        layout.addWidget(label(title, "heading"))
        layout.addLayout(content)
        layout.addStretch(0)


class Choice(QComboBox):
    """One of several values, each shown by its name."""

    def __init__(self, names: Mapping[Any, str]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.offer(names)

    def offer(self, names: Mapping[Any, str]) -> None:
        self.clear()
        for value, name in names.items():
            self.addItem(name, str(value))

    @property
    def chosen(self) -> str:
        return str(self.currentData())

    def choose(self, value: str) -> None:
        self.setCurrentIndex(self.findData(str(value)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past a rule must not change it.
        event.ignore()


class PinField(QLineEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setEchoMode(QLineEdit.EchoMode.Password)
        digits = QRegularExpression(f"[0-9]{{0,{LONGEST_PIN}}}")
        self.setValidator(QRegularExpressionValidator(digits, self))


class NewPin:
    """A PIN typed twice."""

    def __init__(self, form: Form, name: str = "New PIN") -> None:
        self.first, self.again = PinField(), PinField()
        self.first.setPlaceholderText(f"4 to {LONGEST_PIN} digits")
        form.add(name, self.first)
        form.add(f"{name} again", self.again)

    def value(self) -> str:
        if self.first.text() != self.again.text():
            raise Refusal("pins_differ", "The two PINs differ. Type them again.")
        return self.first.text()


class PathField(QWidget):
    """A folder or, given a `pattern`, a file: typed, or found by browsing."""

    def __init__(self, title: str, pattern: str = "") -> None:
        super().__init__()
        self._title, self._pattern = title, pattern
        self.edit = QLineEdit()
        self.setFocusProxy(self.edit)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.edit, 1)
        layout.addWidget(button("Browse…", self._browse))

    def value(self) -> str:
        # Windows puts quotes around a copied path.
        return self.edit.text().strip().strip('"')

    def _browse(self) -> None:
        if self._pattern:
            chosen, _ = QFileDialog.getOpenFileName(self, self._title, "", self._pattern)
        else:
            chosen = QFileDialog.getExistingDirectory(self, self._title)
        if chosen:
            self.edit.setText(str(Path(chosen)))


class FormDialog(QDialog):
    """Stays open, saying why, until `submit` passes without a refusal."""

    def __init__(self, parent: QWidget | None, title: str, intro: str, action: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(540)
        self.form, self.status = Form(), StatusLine()
        self.status.setMinimumHeight(38)
        self.confirm = button(action, self._try, "primary")
        self.cancel = button("Cancel", self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(22, 18, 22, 18)
        layout.setSpacing(10)
        layout.addWidget(label(title, "title", wrap=True))
        if intro:
            layout.addWidget(label(intro, "muted", wrap=True))
        layout.addLayout(self.form, 1)
        layout.addWidget(self.status)
        layout.addWidget(row(None, self.cancel, self.confirm))
        self.confirm.setDefault(True)

    def showEvent(self, event: QShowEvent) -> None:
        # Left alone, Qt would focus the default button, which the first space typed would press.
        first = self.form.itemAt(0, QFormLayout.ItemRole.FieldRole)
        if self.focusWidget() is None and first and (field := first.widget()):
            field.setFocus()
        super().showEvent(event)

    def submit(self) -> None:
        """Do what the form asks for. A form that only asks for consent has nothing to do."""

    def _try(self) -> None:
        if self.status.attempt(self.submit):
            self.accept()


def row(*widgets: QWidget | None) -> QWidget:
    """Side by side. None is a gap that takes up the slack, as a status line does."""
    return _holder(QHBoxLayout(), widgets)


def halves(left: QWidget, right: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(_GAP)
    layout.addWidget(left, 1)
    layout.addWidget(right, 1)
    return layout


def column(*widgets: QWidget | None) -> QWidget:
    return _holder(QVBoxLayout(), widgets)


def _holder(layout: QBoxLayout, widgets: tuple[QWidget | None, ...]) -> QWidget:
    holder = QWidget()
    holder.setLayout(layout)
    layout.setSpacing(_GAP)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        if widget is None:
            layout.addStretch(1)
        else:
            across = isinstance(widget, StatusLine) and isinstance(layout, QHBoxLayout)
            layout.addWidget(widget, int(across))
    return holder


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def named(name: str, parse: Callable[[str], _Value], text: str) -> _Value:
    """Read a field, and say which one it is if it is wrong."""
    if not text.strip():
        raise Refusal("missing_text", f"{name}: fill this in.")
    try:
        return parse(text)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{name}: {refusal}") from refusal


def whole_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text.strip()):
        raise Refusal("bad_number", f"{text[:24]!r} is not a whole number.")
    return int(text)
