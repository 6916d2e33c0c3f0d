"""Fields, and the form that labels them. A field outside a `Form` is given a `name`."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QDate, QRegularExpression, QSignalBlocker, Qt
from PySide6.QtGui import QRegularExpressionValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDateEdit,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QStyledItemDelegate,
    QWidget,
)

from dealer_assist.services.pins import LONGEST_PIN
from dealer_assist.text import _
from dealer_assist.text.language import language_name, languages
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import lay_out
from dealer_assist.ui.widgets.theme import set_role

_Field = TypeVar("_Field", bound=QWidget)
_Value = TypeVar("_Value")
_FIELD_HEIGHT = 32
_WIDEST_LIST = 400
_AROUND_OPTION = 44


class Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setHorizontalSpacing(14)
        self.setVerticalSpacing(8)

    def add(self, name: str, field: _Field, hint: str = "") -> _Field:
        """`name` also names the field, or each field inside it, that has no name of its own."""
        parts: list[QWidget] = [field, *field.findChildren(QWidget)]
        for part in parts:
            takes_input = part.focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_input and not (part.accessibleName() or isinstance(part, QAbstractButton)):
                part.setAccessibleName(name)
        field.setAccessibleDescription(hint)
        caption = Label(name)
        caption.setMinimumHeight(_FIELD_HEIGHT)
        self.addRow(caption, field)
        if hint:
            # Across both columns: beside long captions, the fields' column can be one word wide.
            self.addRow(Label(hint, "hint", wrap=True))
        return field


class TextField(QLineEdit):
    def __init__(self, text: str = "", *, example: str = "", name: str = "") -> None:
        super().__init__(text)
        self.setPlaceholderText(example)
        self.setAccessibleName(name)


class TextArea(QPlainTextEdit):
    def __init__(self, text: str = "", *, example: str = "", name: str = "") -> None:
        super().__init__(text)
        self.setPlaceholderText(example)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)


def reading_area(name: str, text: str = "", role: str = "") -> TextArea:
    """Text of any length, to scroll through and copy."""
    area = TextArea(text, name=name)
    area.setReadOnly(True)
    set_role(area, role)
    return area


class PinField(QLineEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setEchoMode(QLineEdit.EchoMode.Password)
        digits = QRegularExpression(f"[0-9]{{0,{LONGEST_PIN}}}")
        self.setValidator(QRegularExpressionValidator(digits, self))


class Choice(QComboBox, Generic[_Value]):
    """One of several values, each shown by its text.

    `blank` is the text of a first option whose value is None, such as "Any table".
    """

    def __init__(
        self, options: Mapping[_Value, str] | None = None, *, blank: str = "", name: str = ""
    ) -> None:
        super().__init__()
        self._blank = blank
        # Values stay in Python, since Qt would turn an enum into a bare string or number.
        self._options: list[tuple[_Value | None, str]] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(14)
        # Qt's own delegate ignores the style sheet, and can paint the chosen option black on black.
        self.setItemDelegate(QStyledItemDelegate(self))
        self.offer(options or {})

    @property
    def value(self) -> _Value | None:
        return self._options[self.currentIndex()][0] if self._options else None

    @property
    def chosen(self) -> _Value:
        """`value`, for a choice that has options and no blank."""
        assert self.value is not None
        return self.value

    def choose(self, value: _Value | None) -> None:
        """A value that is not on offer chooses the first option."""
        values = [option for option, text in self._options]
        self.setCurrentIndex(values.index(value) if value in values else 0)

    def offer(self, options: Mapping[_Value, str]) -> None:
        """Keeps the chosen value if it is still on offer, and sends no signal."""
        offered = [*([(None, self._blank)] if self._blank else []), *options.items()]
        if offered != self._options:
            chosen, self._options = self.value, offered
            with QSignalBlocker(self):
                self.clear()
                self.addItems([text for value, text in offered])
                self.choose(chosen)
            self.view().setMinimumWidth(
                min(self.view().sizeHintForColumn(0) + _AROUND_OPTION, _WIDEST_LIST)
            )

    def fit_options(self) -> None:
        """For a choice among our own words. People's names may be of any length."""
        self.ensurePolished()
        measure = self.fontMetrics().horizontalAdvance
        self.setMinimumWidth(max(measure(text) for value, text in self._options) + _AROUND_OPTION)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past a choice must not change it.
        event.ignore()


class LanguageChoice(Choice[str]):
    def __init__(self, chosen: str, *, blank: str = "") -> None:
        names = {code: language_name(code) for code in languages()}
        super().__init__(names, blank=blank, name=_("Language"))
        self.choose(chosen)


class DayField(QDateEdit):
    def __init__(self, day: date, *, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDisplayFormat("yyyy-MM-dd")
        self.setCalendarPopup(True)
        self.setMinimumWidth(140)
        self.day = self._suggested = day

    @property
    def day(self) -> date:
        return date(self.date().year(), self.date().month(), self.date().day())

    @day.setter
    def day(self, day: date) -> None:
        self.setDate(QDate(day.year, day.month, day.day))

    def suggest(self, day: date) -> None:
        """A window stays open for weeks, so a day that nobody chose must move on with play."""
        if self.day == self._suggested:
            self.day = self._suggested = day


def file_kinds(name: str, *suffixes: str, or_any: bool = False) -> str:
    """What a file dialog offers, in Qt's notation."""
    kinds = f"{name} ({' '.join(f'*.{suffix}' for suffix in suffixes)})"
    return kinds + ";;" + _("All files") + " (*)" if or_any else kinds


class PathField(QWidget):
    """A folder or, given a `pattern`, a file: typed, or found by browsing."""

    def __init__(self, name: str, pattern: str = "") -> None:
        super().__init__()
        self._name, self._pattern = name, pattern
        self.edit = TextField(name=name)
        self.setFocusProxy(self.edit)
        lay_out(self, (self.edit, 1), button(_("Browse…"), self._browse), gap=6, across=True)

    @property
    def path(self) -> str:
        # Windows puts quotes around a copied path.
        return self.edit.text().strip().strip('"')

    def _browse(self) -> None:
        if self._pattern:
            chosen = QFileDialog.getOpenFileName(self, self._name, "", self._pattern)[0]
        else:
            chosen = QFileDialog.getExistingDirectory(self, self._name)
        if chosen:
            self.edit.setText(str(Path(chosen)))
