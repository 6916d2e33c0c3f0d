"""The share and the backups at a glance, for the desk's Floor page and the table's dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout

from dealer_assist.journal.events.floor import BackupMade
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services.station import Station
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.theme import set_role

_MINUTE_MS = 60_000


def how_long_ago(station: Station, at_ms: int) -> str:
    minutes = (station.clock() - at_ms) // _MINUTE_MS
    if -1 <= minutes < 60:
        return f"{minutes} min ago" if minutes > 0 else "just now"
    return f"{station.house.calendar.local(at_ms):%Y-%m-%d %H:%M}"


class StatePanel(QFrame):
    """A heading, how things stand, and a line of detail."""

    def __init__(self, title: str) -> None:
        super().__init__()
        set_role(self, "panel")
        self.state, self.detail = label(wrap=True), label(role="muted", wrap=True)
        for text in (self.state, self.detail):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            # A long path must not widen the window.
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            text.setMinimumWidth(250)
        heading = label(title, "heading")
        heading.setMinimumHeight(36)
        self.top = QHBoxLayout()
        self.top.addWidget(heading, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 10, 16, 12)
        layout.addLayout(self.top)
        layout.addWidget(self.state)
        layout.addWidget(self.detail)
        layout.addStretch()

    def say(self, state: str, role: str, detail: str) -> None:
        self.state.setText(state)
        set_role(self.state, role)
        self.detail.setText(detail)


class KeyPanel(StatePanel):
    def __init__(self, station: Station, title: str, advice: str) -> None:
        super().__init__(title)
        self.say(key_fingerprint(station.journal.identity.public_key), "heading", advice)


class SharePanel(StatePanel):
    def __init__(self, station: Station, link: FloorLink) -> None:
        super().__init__("Share folder")
        self._station, self._link = station, link

    def refresh(self) -> None:
        link = self._link
        if share := self._station.terminal.share_folder:
            role = "good" if link.share_is_well else "error"
            self.say(link.share_status or "Connecting…", role, share)
        else:
            self.say("None is set", "", "Choose a network folder or a USB stick under Settings.")


class BackupPanel(StatePanel):
    def __init__(self, station: Station, link: FloorLink) -> None:
        super().__init__("Backup")
        self._station, self._link = station, link
        self.back_up_button = button("Back up now", link.back_up)
        self.top.addWidget(self.back_up_button)

    def refresh(self) -> None:
        link, where = self._link, str(self._link.backup_folder)
        made = (journal.last_entry(BackupMade) for journal in self._station.journals)
        last_ms = max((entry.at_ms for entry in made if entry), default=None)
        self.back_up_button.setEnabled(not link.backing_up)
        if link.backing_up:
            self.say("Copying and checking…", "", where)
        elif link.backup_problem:
            self.say(link.backup_problem, "error", where)
        elif last_ms is None:
            self.say("None yet", "warning", where)
        else:
            self.say(f"Last made {how_long_ago(self._station, last_ms)}", "good", where)
