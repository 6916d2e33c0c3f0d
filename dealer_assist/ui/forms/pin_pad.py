"""Choosing a name and typing a PIN: by touch, by keyboard, or by the numeric pad alone."""

from functools import partial
from string import digits

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from dealer_assist.journal.events.house import Person
from dealer_assist.services.pins import LONGEST_PIN
from dealer_assist.services.station import Credentials
from dealer_assist.text import _
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import lay_out, row
from dealer_assist.ui.widgets.theme import set_role

_Key = Qt.Key
_KEY_SIZE = QSize(84, 52)
_STEPS = {_Key.Key_Up: -1, _Key.Key_Minus: -1, _Key.Key_Down: 1, _Key.Key_Plus: 1}
_ERASERS = (_Key.Key_Backspace, _Key.Key_Delete, _Key.Key_Period, _Key.Key_Comma)
# What the numeric pad's 0 to 9 send while Num Lock is off.
_UNLOCKED_DIGITS = (
    *(_Key.Key_Insert, _Key.Key_End, _Key.Key_Down, _Key.Key_PageDown, _Key.Key_Left),
    *(_Key.Key_Clear, _Key.Key_Right, _Key.Key_Home, _Key.Key_Up, _Key.Key_PageUp),
)


class CredentialsPad(QWidget):
    """Collects a person and a PIN, and checks neither. Other keys go to its parent."""

    submitted = Signal(object)

    def __init__(self, people: list[Person], training: bool) -> None:
        super().__init__()
        self._people, self._training = people, training
        self._pin = ""
        self.setAccessibleName(_("Name and PIN"))
        self.names = QListWidget()
        self.names.setAccessibleName(_("Name"))
        self.names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setMinimumWidth(280)
        set_role(self.names, "choices")
        self.display = Label(role="pin")
        self.display.setFixedHeight(_KEY_SIZE.height())
        self.error = Label(role="error", wrap=True)
        # Room for two lines, so that a message never moves the keys under a finger.
        self.error.setMinimumHeight(38)
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.names.currentRowChanged.connect(lambda: self.show_error(""))
        for person in people:
            item = QListWidgetItem(f"{person.name}  ·  {person.role.label.lower()}")
            item.setSizeHint(QSize(0, 46))
            self.names.addItem(item)
        self.names.setCurrentRow(0)
        self.keys["OK"].setEnabled(bool(people))
        if not people:
            self.show_error(_("Nobody on the staff may do this. A manager can add someone."))

    @property
    def person(self) -> Person | None:
        place = self.names.currentRow()
        return self._people[place] if place >= 0 else None

    def show_error(self, text: str) -> None:
        self._set_pin("")
        self.error.setText(text)

    def submit(self) -> None:
        person, pin = self.person, self._pin
        if person is None:
            return
        if not pin and not self._training:
            # A stray Enter must not use up one of someone's tries.
            self.show_error(_("Type your PIN first."))
            return
        self.show_error("")
        self.submitted.emit(Credentials(person.id, pin))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text = event.key(), event.text()
        on_pad = bool(event.modifiers() & Qt.KeyboardModifier.KeypadModifier)
        if on_pad and key in _UNLOCKED_DIGITS:
            text = str(_UNLOCKED_DIGITS.index(key))
        if event.isAutoRepeat():
            return
        if text.isascii() and text.isdigit():
            self._type(text)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.submit()
        elif key in _ERASERS:
            self._erase()
        elif key in _STEPS and self._people:
            place = self.names.currentRow() + _STEPS[_Key(key)]
            self.names.setCurrentRow(place % len(self._people))
        elif text.isalpha():
            self.names.keyboardSearch(text)
        else:
            event.ignore()

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(6)
        grid.addWidget(self.display, 0, 0, 1, 3)
        self.keys = {digit: button(digit, partial(self._type, digit), "key") for digit in digits}
        self.keys["⌫"] = button("⌫", self._erase, "key", name=_("Erase"))
        self.keys["OK"] = button(_("OK"), self.submit, "primary")
        for place, sign in enumerate((*"123456789", "⌫", "0", "OK")):
            key = self.keys[sign]
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            key.setFixedSize(_KEY_SIZE)
            key.setEnabled(not self._training)
            grid.addWidget(key, 1 + place // 3, place % 3)
        grid.setRowStretch(5, 1)
        digits_hint = [] if self._training else [_("digits type the PIN")]
        hint = " · ".join([_("+ and − choose a name"), *digits_hint, _("Enter confirms")])
        sides = row((self.names, 1), grid, gap=14)
        lay_out(self, (sides, 1), Label(hint, "muted", wrap=True), self.error, gap=6)

    def _type(self, digit: str) -> None:
        if not self._training:
            self._set_pin((self._pin + digit)[:LONGEST_PIN])

    def _erase(self) -> None:
        self._set_pin(self._pin[:-1])

    def _set_pin(self, pin: str) -> None:
        self._pin = pin
        self.display.setText(
            "●" * len(pin) or (_("No PIN in training") if self._training else _("PIN"))
        )
