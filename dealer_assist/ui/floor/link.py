"""The timers that keep a window's sharing and backups going, and the signal that tells of them."""

from PySide6.QtCore import QObject, QTimer, Signal

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import HOUR_MS
from dealer_assist.services.floor.backups import BackupRunner
from dealer_assist.services.floor.sharing import Sharing
from dealer_assist.services.pictures import PictureKeeper
from dealer_assist.services.station import Station
from dealer_assist.text import _

_TICK_MS = 250
_CLOSING_SECONDS = 0.3
_FIRST_BACKUP_MS = 5 * 60_000
"""A desk may never be open for a whole hour."""


class FloorLink(QObject):
    changed = Signal()
    """Records were collected, staff or rules were adopted, or `status` is new."""

    def __init__(self, station: Station, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.status, self.healthy = "", True
        """The status is empty when there is nothing to say."""
        self.sharing = sharing = Sharing(station)
        self.backups = BackupRunner(station)
        self.pictures = PictureKeeper(station)
        self.pictures.start()
        self._ticks, self._hours, self._opened = QTimer(self), QTimer(self), QTimer(self)
        self._ticks.timeout.connect(self.check)
        self._hours.timeout.connect(self.backups.start_if_overdue)
        self._hours.timeout.connect(self.pictures.start)
        self._ticks.start(_TICK_MS)
        self._hours.start(HOUR_MS)
        self._opened.setSingleShot(True)
        self._opened.timeout.connect(self.backups.start_if_overdue)
        self._opened.start(_FIRST_BACKUP_MS)
        self.destroyed.connect(lambda: sharing.stop())

    def shift_closed(self) -> None:
        self.sharing.hurry()
        self.backups.shift_closed()
        self._show(self._summary(), changed=True)

    def back_up(self) -> None:
        self.backups.start()
        self._show(self._summary(), changed=True)

    def stop(self) -> None:
        """Call before closing the station. A backup that is running carries on."""
        self._ticks.stop()
        self._hours.stop()
        self._opened.stop()
        self.sharing.stop(_CLOSING_SECONDS)

    def check(self) -> None:
        if not self._ticks.isActive():
            return
        self.pictures.check()
        try:
            changed = self.sharing.check() | self.backups.check()
        except Refusal as refusal:
            self._show((refusal.message, False), changed=False)
        else:
            self._show(self._summary(), changed=changed)

    def _summary(self) -> tuple[str, bool]:
        if not self.sharing.healthy:
            return self.sharing.status, False
        if self.backups.problem:
            return self.backups.problem, False
        return _("Backing up…") if self.backups.running else self.sharing.status, True

    def _show(self, summary: tuple[str, bool], *, changed: bool) -> None:
        if changed or summary != (self.status, self.healthy):
            self.status, self.healthy = summary
            self.changed.emit()
