"""Signing in, or stepping in for one action."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person
from dealer_assist.services.permissions import Permission, may
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _
from dealer_assist.ui.forms.pin_forms import ChangePinDialog, RecoverDialog, SetPinDialog
from dealer_assist.ui.forms.pin_pad import CredentialsPad
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import PadDialog
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, row


class SignInDialog(PadDialog):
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
        title = _("Manager's PIN") if step_in and permission is Permission.MANAGE else _("Sign in")
        super().__init__(parent, title, training=station.training, kept=True)
        self._station, self._permission, self._step_in = station, permission, step_in
        self.credentials: Credentials | None = None
        # Someone may just have been added at the desk. A failure is told when a PIN is tried.
        with suppress(Refusal):
            station.sync_house()
        self.pad = CredentialsPad(station.people_who_may(permission), station.training)
        self.pad.submitted.connect(self._check)
        place = f"{station.house.settings.casino} · {station.journal.title}"
        self.subtitle = Label(place, "muted", wrap=True)
        pins = [
            button(_("Forgot PIN…"), self._forgot_pin),
            button(_("Change PIN…"), self._change_pin),
        ]
        actions = row(
            *([] if station.training else pins), STRETCH, button(_("Cancel"), self.reject)
        )
        self.fill(self.subtitle, (self.pad, 1), actions)
        self.resize(640, self.sizeHint().height())
        self.pad.setFocus()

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
        self.pad.setFocus()
        # "Locked out" would otherwise still be showing once the new PIN has ended it.
        self.pad.show_error("")
        if person := self.pad.person:
            open_forgotten_pin(self._station, person, self)

    def _change_pin(self) -> None:
        self.pad.setFocus()
        if person := self.pad.person:
            ChangePinDialog(self._station, person, self).open()


def open_forgotten_pin(station: Station, person: Person, parent: QWidget) -> QDialog:
    """A manager uses the recovery code. Anyone else calls a manager over."""
    dialog: QDialog
    if may(person, Permission.MANAGE):
        dialog = RecoverDialog(station, person, parent)
    else:
        dialog = asking = SignInDialog(station, Permission.MANAGE, parent, step_in=True)
        asking.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        why = _("A manager must be here to give {name} a new PIN.")
        asking.subtitle.setText(why.format(name=person.name))
        asking.accepted.connect(
            lambda: SetPinDialog(station, person, asking.credentials, parent).open()
        )
    dialog.open()
    return dialog
