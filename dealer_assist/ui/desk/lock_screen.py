"""What the window shows while nobody is signed in."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.ui.forms.sign_in import SignInDialog
from dealer_assist.ui.widgets.desk_parts import column
from dealer_assist.ui.widgets.parts import button, label, training_badge


class LockScreen(QWidget):
    unlocked = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__()
        self._station = station
        self._sign_in = button("Sign in…", self.ask, "primary")
        layout = column(self, gap=16)
        layout.addStretch()
        badge = [training_badge()] if station.training else []
        for widget in (*badge, label("The desk is locked", "title"), self._sign_in):
            layout.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch()

    def ask(self) -> None:
        self._sign_in.setFocus()
        dialog = SignInDialog(self._station, Permission.READ, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(self.unlocked)
        dialog.open()
