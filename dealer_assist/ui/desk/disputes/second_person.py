"""Asking a second person at the desk for their PIN."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.services.large_decisions import SecondPersonNeeded
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _
from dealer_assist.ui.forms.pin_pad import CredentialsPad
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import PadDialog
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, row


class SecondPersonDialog(PadDialog):
    """Accepted once `attempt` has passed with someone's name and PIN."""

    def __init__(
        self,
        parent: QWidget,
        station: Station,
        needed: SecondPersonNeeded,
        what: str,
        attempt: Callable[[Credentials], object],
    ) -> None:
        super().__init__(parent, _("Second person: approve"), training=station.training)
        self._attempt = attempt
        people = station.people_who_may(Permission.APPROVE)
        self.pad = CredentialsPad(
            [p for p in people if p.id not in needed.barred], station.training
        )
        self.pad.submitted.connect(self._approve)
        self.fill(
            Label(what, "heading", wrap=True),
            Label(needed.message, "muted", wrap=True),
            (self.pad, 1),
            row(STRETCH, button(_("Cancel"), self.reject)),
        )
        self.resize(640, self.sizeHint().height())
        self.pad.setFocus()

    def _approve(self, who: Credentials) -> None:
        try:
            self._attempt(who)
        except Refusal as refusal:
            self.pad.show_error(refusal.message)
        else:
            self.accept()
