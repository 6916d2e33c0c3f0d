"""An open window's backups. Each runs in a process that finishes even if the window closes."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from dealer_assist.background.processes import in_process
from dealer_assist.background.threads import Task
from dealer_assist.data_folder import BACKUPS, TABLE_JOURNAL
from dealer_assist.floor.backup import UncheckedBackup, back_up
from dealer_assist.floor.manifest import Backup
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.events.floor import BackupMade
from dealer_assist.progress import Progress
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.text.language import current_language

_LONGEST_FAULT = 300


class BackupRunner:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._problem = self._language = ""
        self._task: Task[tuple[Backup, str]] | None = None
        self._another_is_due = False

    @property
    def problem(self) -> str:
        """What was wrong with the last backup, if anything.

        It is in the words of whoever started the backup, whom the next reader may not understand.
        """
        if self._problem and self._language != current_language():
            return " ".join((_("The last backup went wrong."), self._problem))
        return self._problem

    @property
    def running(self) -> bool:
        return self._task is not None

    @property
    def destination(self) -> Path:
        chosen = self._station.terminal.backup_folder
        return Path(chosen) if chosen else self._station.folder / BACKUPS

    @property
    def last_made_ms(self) -> int | None:
        made = (journal.last_entry(BackupMade) for journal in self._station.journals)
        return max((entry.at_ms for entry in made if entry), default=None)

    def start(self, *, automatic: bool = False) -> None:
        if self._task is None:
            work = partial(_back_up, self._station.folder, self.destination, automatic)
            self._task = in_process(work, outlives=True)
            self._language = current_language()

    def shift_closed(self) -> None:
        # A backup that is already running began too early to hold the close.
        self._another_is_due = self.running
        self.start(automatic=True)

    def start_if_overdue(self) -> None:
        """A desk on a machine of its own has no shifts to close, so it backs up daily."""
        station = self._station
        if not (station.folder / TABLE_JOURNAL).exists():
            last_ms = self.last_made_ms
            # A backup made while the clock was fast must not put off the next.
            if last_ms is None or abs(station.clock() - last_ms) > DAY_MS:
                self.start(automatic=True)

    def check(self) -> bool:
        """Note a backup that has ended, and say whether one had."""
        if self._task is None or self._task.running:
            return False
        task, self._task = self._task, None
        try:
            self._note(*task.result())
        except Refusal as refusal:
            self._problem = refusal.message
            if refusal.code in ("cannot_start", "unexpected"):
                self._problem = _("No backup was made. {reason}").format(reason=refusal)
        if self._another_is_due:
            self.shift_closed()
        return True

    def _note(self, made: Backup, problem: str) -> None:
        self._problem = problem
        # The backup stands even if the journal cannot note it, and play will say why.
        with suppress(Refusal):
            self._station.journal.append("", [BackupMade(str(made.path), made.manifest.seq)])


def _back_up(
    folder: Path, destination: Path, automatic: bool, progress: Progress
) -> tuple[Backup, str]:
    """Gives the backup, and what is wrong with it, if anything."""
    # Where a drive has gone, making the folder would put the backup on the table's own disk.
    if destination != folder / BACKUPS and not destination.exists():
        text = _("No backup was made: {destination} cannot be reached.")
        raise Refusal("cannot_write", text.format(destination=destination))
    try:
        made = back_up(folder, destination, progress, automatic=automatic)
    except UncheckedBackup as unchecked:
        return unchecked.made, unchecked.message
    if faults := made.manifest.faults:
        return made, _("The backup holds damaged records. {fault}").format(
            fault=faults[0][:_LONGEST_FAULT]
        )
    return made, ""
