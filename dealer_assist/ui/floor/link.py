"""A window's tie to the rest of the floor. Nothing here waits for the share or for a backup."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from dealer_assist.data_folder import BACKUPS, TABLE_JOURNAL
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.floor import BackupMade, KeyPinned
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.services.station import Station

# A table that stands alone never needs these, and starts sooner without them.
if TYPE_CHECKING:
    from dealer_assist.floor.backup_process import BackupProcess
    from dealer_assist.floor.notices import Notice
    from dealer_assist.floor.watcher import Watcher

_TICK_MS = 250
_CLOSING_SECONDS = 0.3
_HOUR_MS = 60 * 60 * 1000


def _finish(watchers: "list[Watcher]") -> None:
    while watchers:
        watchers.pop().finish()


class FloorLink(QObject):
    changed = Signal()
    """Records were collected, staff or rules were adopted, or `status` is new."""

    def __init__(self, station: Station, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.status = ""
        """Empty when there is nothing to say."""
        self.healthy = True
        self.share_status, self.share_is_well = "", True
        self.backup_problem = ""
        self._station = station
        self._is_desk = station.journal.identity.kind is JournalKind.DESK
        self._watcher: Watcher | None = None
        self._collections = 0
        self._followed: tuple[Notice, ...] = ()
        self._follow_problem = ""
        self._waiting: list[str] = []
        self._backup: BackupProcess | None = None
        self._backup_due = False
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.check)
        self._timer.start()
        self._daily = QTimer(self, interval=_HOUR_MS)
        self._daily.timeout.connect(self.back_up_if_overdue)
        self._daily.start()
        # The list outlives this object, so the thread ends even if `stop` is never called.
        self._watchers: list[Watcher] = []
        watchers = self._watchers
        self.destroyed.connect(lambda: _finish(watchers))

    @property
    def backing_up(self) -> bool:
        return self._backup is not None

    @property
    def backup_folder(self) -> Path:
        chosen = self._station.terminal.backup_folder
        return Path(chosen) if chosen else self._station.folder / BACKUPS

    @property
    def waiting_desks(self) -> "list[Notice]":
        """The desks in the share that this table could follow instead, or at all."""
        news = self._watcher.news if self._watcher else None
        notices = [n for n in news.notices if self._is_alike(n)] if news else []
        past = {notice.desk.continues.journal for notice in notices if notice.desk.continues}
        pin = self._station.journal.last(KeyPinned) if notices else None
        return [n for n in notices if n.desk.journal not in (*past, pin and pin.journal)]

    def shift_closed(self) -> None:
        if self._watcher:
            self._watcher.hurry()
        # A backup that is already running began too early to hold the close.
        self._backup_due = self.backing_up
        self.back_up(automatic=True)

    def back_up(self, destination: Path | None = None, *, automatic: bool = False) -> None:
        from dealer_assist.floor.backup_process import BackupProcess

        if self._backup is None:
            try:
                destination = destination or self.backup_folder
                self._backup = BackupProcess(self._station.folder, destination, automatic=automatic)
            except OSError as error:
                self.backup_problem = f"The backup could not start: {error.strerror}."
            self._show(changed=True)

    def back_up_if_overdue(self) -> None:
        """A desk on a machine of its own has no shifts to close, so it backs up daily."""
        station = self._station
        if self._is_desk and not (station.folder / TABLE_JOURNAL).exists():
            last = station.journal.last_entry(BackupMade)
            if last is None or station.clock() - last.at_ms > 24 * _HOUR_MS:
                self.back_up(automatic=True)

    def stop(self) -> None:
        """Call before closing the station. A backup that is running carries on."""
        self._timer.stop()
        self._daily.stop()
        if watcher := self._watcher:
            self._watcher = None
            _finish(self._watchers)
            watcher.join(_CLOSING_SECONDS)

    def check(self) -> None:
        """Take in what the background has done."""
        try:
            self._watch(self._station.terminal.share_folder)
            self._show(changed=self._take_news() | self._take_backup())
        except Refusal as refusal:
            self._set(refusal.message, healthy=False, changed=False)

    def _watch(self, share: str) -> None:
        if self._watcher and (not share or self._watcher.share != Path(share)):
            _finish(self._watchers)
            self._watcher, self._collections = None, 0
        if share and self._watcher is None and self._timer.isActive():
            from dealer_assist.floor.watcher import Watcher

            journal = self._station.journal
            self._watcher = Watcher(
                journal.path, Path(share), journal.key if self._is_desk else None
            )
            self._watchers.append(self._watcher)
            self._watcher.start()

    def _take_news(self) -> bool:
        news = self._watcher.news if self._watcher else None
        if news is None:
            return False
        changed, self._collections = news.collections != self._collections, news.collections
        if news.notices is not self._followed and news.notices:
            from dealer_assist.floor.following import follow

            # Tried once: waiting on a locked journal at every tick would slow the window.
            # The watcher reads the notices afresh each minute.
            self._followed, self._follow_problem = news.notices, ""
            try:
                for notice in news.notices:
                    changed |= follow(self._station, notice)
            except Refusal as refusal:
                self._follow_problem = f"The desk's changes were not taken. {refusal}"
        return changed

    def _take_backup(self) -> bool:
        outcome = self._backup.outcome() if self._backup else None
        if outcome is None:
            return False
        self._backup, self.backup_problem = None, outcome.problem
        if outcome.path:
            # The backup stands even if the journal cannot note it, and play will say why.
            with suppress(Refusal):
                self._station.journal.append("", [BackupMade(outcome.path, outcome.seq)])
        if self._backup_due:
            self._backup_due = False
            self.back_up(automatic=True)
        return True

    def _show(self, *, changed: bool) -> None:
        before = self.share_status, self._waiting
        self.share_status, self.share_is_well = self._share_status()
        self._waiting = [notice.desk.journal for notice in self.waiting_desks]
        changed |= before != (self.share_status, self._waiting)
        if not self.share_is_well or self.backup_problem:
            status = self.backup_problem if self.share_is_well else self.share_status
            self._set(status, healthy=False, changed=changed)
        else:
            status = "Backing up…" if self.backing_up else self.share_status
            self._set(status, healthy=True, changed=changed)

    def _share_status(self) -> tuple[str, bool]:
        watcher = self._watcher
        if watcher is None:
            return "", True
        if watcher.hung:
            return "The share folder is not answering. It will catch up.", False
        if watcher.news is None:
            return "Catching up with the share…", True
        if problem := watcher.news.problem or self._follow_problem:
            return problem, False
        if self._needs_desk():
            return "Floor: a manager must accept the desk's key", False
        return "Watching the share" if self._is_desk else "Shared with the desk", True

    def _needs_desk(self) -> bool:
        waiting = self.waiting_desks
        pin = self._station.journal.last(KeyPinned) if waiting else None
        continued = [notice.desk.continues.journal for notice in waiting if notice.desk.continues]
        return bool(waiting) and (pin is None or pin.journal in continued)

    def _is_alike(self, notice: "Notice") -> bool:
        return notice.desk.training == self._station.training

    def _set(self, status: str, *, healthy: bool, changed: bool) -> None:
        if changed or (status, healthy) != (self.status, self.healthy):
            self.status, self.healthy = status, healthy
            self.changed.emit()
