"""Changing a PIN, and the ways back from a forgotten one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person
from dealer_assist.services import staff
from dealer_assist.services.pins import LONGEST_PIN, bare_code
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _
from dealer_assist.ui.widgets.dialogs import FormDialog
from dealer_assist.ui.widgets.inputs import Form, PinField, TextField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out


def code_warning() -> str:
    return _("The code cannot be shown again. Close once more to lose it.")


class NewPin:
    def __init__(self, form: Form, name: str = "") -> None:
        self.first = form.add(name or _("New PIN"), PinField())
        self.again = form.add(_("The same PIN again"), PinField())
        self.first.setPlaceholderText(_("Digits: 4 to {most}").format(most=LONGEST_PIN))

    def value(self) -> str:
        if self.first.text() != self.again.text():
            raise Refusal("pins_differ", _("The two PINs differ. Type them again."))
        return self.first.text()


class ChangePinDialog(FormDialog):
    def __init__(self, station: Station, person: Person, parent: QWidget | None) -> None:
        intro = _("For {name}.").format(name=person.name)
        super().__init__(parent, _("Change your PIN"), intro, _("Change PIN"))
        self._station, self._person = station, person
        self.old_pin = self.form.add(_("Present PIN"), PinField())
        self.new_pin = NewPin(self.form)

    def submit(self) -> None:
        if not self.old_pin.text():
            raise Refusal("missing_text", _("Type your present PIN."))
        who = Credentials(self._person.id, self.old_pin.text())
        staff.change_own_pin(self._station, who, self.new_pin.value())


class SetPinDialog(FormDialog):
    """A manager's authority for someone's new PIN."""

    pin_set = Signal(object)

    def __init__(
        self, station: Station, person: Person, who: Credentials | None, parent: QWidget | None
    ) -> None:
        intro = _("Let {name} type it, so that nobody else knows it. This ends any lock-out.")
        super().__init__(parent, _("Set a new PIN"), intro.format(name=person.name), _("Set PIN"))
        self._station, self._person, self._who = station, person, who
        self.new_pin = NewPin(self.form)

    def submit(self) -> None:
        pin = self.new_pin.value()
        staff.set_pin(self._station, self._person.id, pin, self._who)
        self.pin_set.emit(Credentials(self._person.id, pin))


class RecoverDialog(FormDialog):
    def __init__(self, station: Station, manager: Person, parent: QWidget | None) -> None:
        intro = _(
            "Another manager can set a new PIN for {name} on the Staff page. "
            "If there is none, type the recovery code that was written down at set-up."
        )
        super().__init__(parent, _("Forgotten PIN"), intro.format(name=manager.name), _("Set PIN"))
        self._station, self._manager = station, manager
        self.code = self.form.add(_("Recovery code"), TextField(example="XXXX-XXXX-XXXX-XXXX-XXXX"))
        self.new_pin = NewPin(self.form)

    def submit(self) -> None:
        pin = self.new_pin.value()
        next_code = staff.recover(self._station, self._manager.id, self.code.text(), pin)
        RecoveryCodeDialog(next_code, self.parentWidget()).open()


class RecoveryCodeView(QWidget):
    """Shows a code, and has it typed back so that it is known to be written down."""

    def __init__(self) -> None:
        super().__init__()
        self.code = Label(role="code")
        form = Form()
        self.typed = form.add(_("The code again"), TextField(example=_("Type it from your paper")))
        self.setFocusProxy(self.typed)
        advice = _(
            "Write this code down and keep it in the safe. It is shown only now. "
            "Whoever holds it can give a manager a new PIN, once."
        )
        lay_out(self, Label(advice, wrap=True), self.code, form, STRETCH, gap=14)

    def check(self) -> None:
        if bare_code(self.typed.text()) != bare_code(self.code.text()):
            raise Refusal(
                "code_differs", _("That is not the code above. Check what you wrote down.")
            )


class RecoveryCodeDialog(FormDialog):
    def __init__(self, code: str, parent: QWidget | None) -> None:
        super().__init__(
            parent, _("New recovery code"), _("The old code no longer works."), _("Done")
        )
        self.view = RecoveryCodeView()
        self.view.code.say(code)
        self.form.addRow(self.view)
        self.cancel.hide()
        self.view.setFocus()

    def submit(self) -> None:
        self.view.check()

    def reject(self) -> None:
        if self.status.warned(code_warning()):
            super().reject()
