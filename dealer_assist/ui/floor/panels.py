"""The share and the backups at a glance, for the desk's Floor page and the table's dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from dealer_assist.journal.calendar import MINUTE_MS
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services.station import Station
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.dates import sortable_moment_text
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, row


def how_long_ago(station: Station, at_ms: int) -> str:
    minutes = (station.clock() - at_ms) // MINUTE_MS
    if not -1 <= minutes < 60:
        return sortable_moment_text(station.house.calendar.local(at_ms))
    if minutes < 1:
        return _("just now")
    return ngettext("{minutes} min ago", "{minutes} min ago", minutes).format(minutes=minutes)


class StatePanel(Panel):
    """A heading with its buttons, how things stand, and a line of detail."""

    def __init__(self, title: str, *buttons: QPushButton) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.state, self.detail = Label(wrap=True), Label(role="muted", wrap=True)
        for text in (self.state, self.detail):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            # A long path must not widen the window.
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            text.setMinimumWidth(220)
        heading = Label(title, "heading")
        heading.setMinimumHeight(36)
        self.fill(row((heading, 1), *buttons), self.state, self.detail, STRETCH, gap=6)

    def say(self, state: str, role: str, detail: str) -> None:
        self.state.say(state, role)
        self.detail.say(detail)


class KeyPanel(StatePanel):
    def __init__(self, station: Station, title: str, advice: str) -> None:
        super().__init__(title)
        self.say(key_fingerprint(station.journal.identity.public_key), "heading", advice)


class SharePanel(StatePanel):
    def __init__(self, station: Station, link: FloorLink) -> None:
        super().__init__(pgettext("of the floor", "Share"))
        self._station, self._sharing = station, link.sharing

    def refresh(self) -> None:
        terminal = self._station.terminal
        if share := terminal.server or terminal.share_folder:
            role = "good" if self._sharing.healthy else "error"
            self.say(self._sharing.status or _("Connecting…"), role, share)
        else:
            advice = _("Choose a network folder, a USB stick or a server under Settings.")
            self.say(pgettext("share", "None is set"), "", advice)


class BackupPanel(StatePanel):
    def __init__(self, station: Station, link: FloorLink) -> None:
        self.back_up_button = button(_("Back up now"), link.back_up)
        super().__init__(_("Backup"), self.back_up_button)
        self._station, self._backups = station, link.backups

    def refresh(self) -> None:
        backups, where = self._backups, str(self._backups.destination)
        self.back_up_button.setEnabled(not backups.running)
        if backups.running:
            self.say(_("Copying and checking…"), "", where)
        elif backups.problem:
            self.say(backups.problem, "error", where)
        elif (last_ms := backups.last_made_ms) is None:
            self.say(pgettext("backup", "None yet"), "warning", where)
        else:
            when = how_long_ago(self._station, last_ms)
            self.say(_("Last made {when}").format(when=when), "good", where)
