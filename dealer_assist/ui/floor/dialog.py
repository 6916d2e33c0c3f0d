"""A table's place on the floor: its key, its share, its backups and the desk that it follows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from dealer_assist.floor.following import accept_desk
from dealer_assist.floor.notices import Notice
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.floor.panels import BackupPanel, KeyPanel, SharePanel, StatePanel
from dealer_assist.ui.forms.sign_in import SignInDialog
from dealer_assist.ui.widgets.fields import StatusLine, halves, row
from dealer_assist.ui.widgets.parts import button, label, training_badge


class FloorDialog(QDialog):
    def __init__(self, station: Station, link: FloorLink, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Floor")
        self._station, self._link = station, link
        self._turn = 0
        self.share, self.backup = SharePanel(station, link), BackupPanel(station, link)
        self.desk, self.status = StatePanel("Desk"), StatusLine()
        self.accept_button = button("Accept…", self._ask_manager, "primary")
        self.next_button = button("Next", self._next_desk)
        self.desk.top.addWidget(self.next_button)
        self.desk.top.addWidget(self.accept_button)
        key = KeyPanel(
            station, "This table's key", "The desk shows this when it accepts the table."
        )
        heading = QHBoxLayout()
        heading.addWidget(label(f"{station.journal.name} on the floor", "title", wrap=True), 1)
        if station.training:
            heading.addWidget(training_badge())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(22, 18, 22, 18)
        layout.setSpacing(10)
        layout.addLayout(heading)
        layout.addLayout(halves(key, self.desk), 1)
        layout.addLayout(halves(self.share, self.backup), 1)
        layout.addWidget(row(self.status, button("Close", self.reject)))
        self.resize(900, 400)
        link.changed.connect(self.refresh)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A numeric pad has no Escape.
        if event.key() == Qt.Key.Key_Slash:
            self.reject()
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        self.share.refresh()
        self.backup.refresh()
        waiting, pin = self._link.waiting_desks, self._station.journal.last(KeyPinned)
        self._offered = offered = waiting[self._turn % len(waiting)] if waiting else None
        self.accept_button.setVisible(offered is not None)
        self.next_button.setVisible(len(waiting) > 1)
        following = f"Following key {key_fingerprint(pin.public_key)}" if pin else ""
        if offered:
            advice = (
                "Accept it only if the desk's Floor page shows the same key. That desk will then "
                "set this table's staff and rules."
            )
            now = f" {following} until then." if following else ""
            self.desk.say(f"A desk offers key {offered.fingerprint}", "warning", advice + now)
        elif pin:
            self.desk.say(following, "good", "Its staff and rules apply from the next round.")
        else:
            self.desk.say("None is followed", "", "Staff and rules are set on this machine.")

    def _next_desk(self) -> None:
        self._turn += 1
        self.refresh()

    def _ask_manager(self) -> None:
        if self._offered:
            self.gate = SignInDialog(self._station, Permission.MANAGE, self, step_in=True)
            self.gate.accepted.connect(partial(self._accept_desk, self._offered))
            self.gate.open()

    def _accept_desk(self, notice: Notice) -> None:
        who, self.gate.credentials = self.gate.credentials, None
        done = "This table now takes its staff and rules from the desk."
        self.status.attempt(lambda: accept_desk(self._station, notice, who), done)
        self._link.check()
        self.refresh()
