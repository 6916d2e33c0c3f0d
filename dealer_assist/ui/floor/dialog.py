"""A table's place on the floor: its key, its share, its backups and the desk that it follows."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dealer_assist.floor.notices import DeskNotice
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services.floor.following import accept_desk
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.floor.panels import BackupPanel, KeyPanel, SharePanel, StatePanel
from dealer_assist.ui.forms.sign_in import SignInDialog
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import PadDialog
from dealer_assist.ui.widgets.labels import StatusLine
from dealer_assist.ui.widgets.layout import row, size_within_screen


class FloorDialog(PadDialog):
    def __init__(self, station: Station, link: FloorLink, parent: QWidget | None = None) -> None:
        title = _("{table} on the floor").format(table=station.journal.name)
        super().__init__(parent, title, training=station.training)
        self._station, self._link = station, link
        self._turn = 0
        self.accept_button = button(_("Accept…"), self._ask_manager, "primary")
        self.next_button = button(_("Next"), self._next_desk, name=_("Next desk"))
        self.desk = StatePanel(_("Desk"), self.next_button, self.accept_button)
        self.share, self.backup = SharePanel(station, link), BackupPanel(station, link)
        self.status = StatusLine()
        advice = _("The desk shows this when it accepts the table.")
        key = KeyPanel(station, _("This table's key"), advice)
        self.fill(
            (row((key, 1), (self.desk, 1)), 1),
            (row((self.share, 1), (self.backup, 1)), 1),
            row((self.status, 1), button(_("Close"), self.reject)),
        )
        size_within_screen(self, 900, 400)
        link.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.share.refresh()
        self.backup.refresh()
        waiting, pin = self._link.sharing.waiting_desks, self._station.journal.last(KeyPinned)
        self._offered = offered = waiting[self._turn % len(waiting)] if waiting else None
        self.accept_button.setVisible(offered is not None)
        self.next_button.setVisible(len(waiting) > 1)
        followed = key_fingerprint(pin.public_key) if pin else ""
        if offered:
            advice = _(
                "Accept it only if the desk's Floor page shows the same key. That desk will then "
                "set this table's staff and rules."
            )
            if followed:
                advice += " " + _("Following key {key} until then.").format(key=followed)
            offer = _("A desk offers key {key}").format(key=offered.fingerprint)
            self.desk.say(offer, "warning", advice)
        elif followed:
            following = _("Following key {key}").format(key=followed)
            self.desk.say(following, "good", _("Its staff and rules apply from the next round."))
        else:
            self.desk.say(_("None is followed"), "", _("Staff and rules are set on this machine."))

    def _next_desk(self) -> None:
        self._turn += 1
        self.refresh()

    def _ask_manager(self) -> None:
        if self._offered:
            self.gate = SignInDialog(self._station, Permission.MANAGE, self, step_in=True)
            self.gate.accepted.connect(partial(self._accept_desk, self._offered))
            self.gate.open()

    def _accept_desk(self, notice: DeskNotice) -> None:
        who, self.gate.credentials = self.gate.credentials, None
        done = _("This table now takes its staff and rules from the desk.")
        self.status.attempt(lambda: accept_desk(self._station, notice, who), done)
        self._link.check()
        self.refresh()
