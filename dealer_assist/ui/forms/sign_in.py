"""Saying who you are: by touch, by keyboard, or by the numeric pad alone."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person
from dealer_assist.services.permissions import Permission
from dealer_assist.services.pins import LONGEST_PIN
from dealer_assist.services.station import Credentials, Station
from dealer_assist.ui.widgets.parts import button, label, training_badge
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
        self._training = training
        self._pin = ""
        self.names = QListWidget()
        self.names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setMinimumWidth(280)
        set_role(self.names, "choices")
        self.display = label(role="pin")
        self.display.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.display.setFixedHeight(_KEY_SIZE.height())
        self.error = label(role="error", wrap=True)
        # Room for two lines, so that a message never moves the keys under a finger.
        self.error.setMinimumHeight(38)
        self.keys: dict[str, QPushButton] = {}
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.names.currentRowChanged.connect(self._person_chosen)
        self.set_people(people)

    @property
    def person(self) -> Person | None:
        row = self.names.currentRow()
        return self._people[row] if 0 <= row < len(self._people) else None

    def set_people(self, people: list[Person]) -> None:
        self._people = list(people)
        self.names.clear()
        for person in people:
            item = QListWidgetItem(f"{person.name}  ·  {person.role}")
            item.setSizeHint(QSize(0, 46))
            self.names.addItem(item)
        self.names.setCurrentRow(0)
        self.keys["OK"].setEnabled(bool(people))
        self._set_pin("")
        if not people:
            self.show_error("Nobody on the staff may do this. A manager can add someone.")

    def select(self, person_id: str) -> None:
        for row, person in enumerate(self._people):
            if person.id == person_id:
                self.names.setCurrentRow(row)

    def show_error(self, text: str) -> None:
        self._set_pin("")
        self.error.setText(text)

    def submit(self) -> None:
        person, pin = self.person, self._pin
        if person is None:
            return
        if not pin and not self._training:
            # A stray Enter must not use up one of someone's tries.
            self.show_error("Type your PIN first.")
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
            row = self.names.currentRow() + _STEPS[_Key(key)]
            self.names.setCurrentRow(row % len(self._people))
        elif text.isalpha():
            self.names.keyboardSearch(text)
        else:
            event.ignore()

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(6)
        grid.addWidget(self.display, 0, 0, 1, 3)
        actions = {"⌫": self._erase, "OK": self.submit}
        for place, text in enumerate((*"123456789", "⌫", "0", "OK")):
            action = actions.get(text) or partial(self._type, text)
            key = self.keys[text] = button(text, action, "primary" if text == "OK" else "key")
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            key.setFixedSize(_KEY_SIZE)
            key.setEnabled(not self._training)
            grid.addWidget(key, 1 + place // 3, place % 3)
        grid.setRowStretch(5, 1)
        sides = QHBoxLayout()
        sides.setSpacing(14)
        sides.addWidget(self.names, 1)
        sides.addLayout(grid)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(sides, 1)
        hint = "+ and − choose a name" + ("" if self._training else " · digits type the PIN")
        layout.addWidget(label(f"{hint} · Enter confirms", "muted"))
        layout.addWidget(self.error)

    def _person_chosen(self) -> None:
        self.show_error("")

    def _type(self, digits: str) -> None:
        if not self._training:
            self._set_pin((self._pin + digits)[:LONGEST_PIN])

    def _erase(self) -> None:
        self._set_pin(self._pin[:-1])

    def _set_pin(self, pin: str) -> None:
        self._pin = pin
        self.display.setText("●" * len(pin) or ("No PIN in training" if self._training else "PIN"))


class SignInDialog(QDialog):
    """Accepted once someone with `permission` has signed in.

    With `step_in`, whoever is signed in stays so, and `credentials` are for the caller to use.
    """

    def __init__(
        self,
        station: Station,
        permission: Permission,
        parent: QWidget | None = None,
        *,
        step_in: bool = False,
    ) -> None:
        super().__init__(parent)
        self._station, self._permission, self._step_in = station, permission, step_in
        self.credentials: Credentials | None = None
        title = "Manager's PIN" if step_in and permission is Permission.MANAGE else "Sign in"
        self.setWindowTitle(title)
        # Someone may just have been added at the desk. A failure is told when a PIN is tried.
        with suppress(Refusal):
            station.sync_house()
        self.pad = CredentialsPad(station.people_who_may(permission), station.training)
        self.pad.submitted.connect(self._check)
        heading, actions = QHBoxLayout(), QHBoxLayout()
        heading.addWidget(label(title, "title"), 1)
        if station.training:
            heading.addWidget(training_badge())
        else:
            actions.addWidget(button("Forgot PIN…", self._forgot_pin))
            actions.addWidget(button("Change PIN…", self._change_pin))
        actions.addStretch()
        actions.addWidget(button("Cancel", self.reject))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(22, 18, 22, 18)
        layout.addLayout(heading)
        place = f"{station.house.settings.casino} · {station.journal.name}"
        self.subtitle = label(place, "muted", wrap=True)
        layout.addWidget(self.subtitle)
        layout.addSpacing(6)
        layout.addWidget(self.pad, 1)
        layout.addLayout(actions)
        self.resize(640, self.sizeHint().height())
        self.pad.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A numeric pad has no Escape.
        if event.key() == _Key.Key_Slash:
            self.reject()
        else:
            super().keyPressEvent(event)

    def _check(self, who: Credentials) -> None:
        try:
            if self._step_in:
                self._station.require(self._permission, who)
                self.credentials = who
            else:
                self._station.sign_in(who, self._permission)
        except Refusal as refusal:
            self.pad.show_error(refusal.message)
        else:
            self.accept()

    def _forgot_pin(self) -> None:
        from dealer_assist.ui.forms.pin_forms import open_forgotten_pin

        self.pad.setFocus()
        # "Locked out" would otherwise still be showing once the new PIN has ended it.
        self.pad.show_error("")
        if person := self.pad.person:
            open_forgotten_pin(self._station, person, self)

    def _change_pin(self) -> None:
        from dealer_assist.ui.forms.pin_forms import ChangePinDialog

        self.pad.setFocus()
        if person := self.pad.person:
            ChangePinDialog(self._station, person, self).open()
