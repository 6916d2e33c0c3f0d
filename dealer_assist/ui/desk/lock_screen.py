"""What the window shows while nobody is signed in."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.ui.forms.sign_in import SignInDialog
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label, training_badge
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out, row


class LockScreen(QWidget):
    unlocked = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__()
        self._station = station
        self._badge, self._title = training_badge(station.training), Label(role="title")
        self._sign_in = button("", self.ask, "primary")
        notice = column(self._badge, self._title, self._sign_in, gap=16)
        lay_out(self, STRETCH, row(STRETCH, notice, STRETCH), STRETCH)
        self._say()

    def ask(self) -> None:
        self._say()
        self._sign_in.setFocus()
        dialog = SignInDialog(self._station, Permission.READ, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(self.unlocked)
        dialog.open()

    def _say(self) -> None:
        self._badge.say(_("TRAINING"))
        self._title.say(_("The desk is locked"))
        self._sign_in.setText(_("Sign in…"))
