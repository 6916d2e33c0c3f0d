"""This table's unresolved differences, counted on another thread so that no key waits."""

import logging
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from dealer_assist.progress import Progress
from dealer_assist.queries.cases import Cases, Difference
from dealer_assist.queries.records import Records
from dealer_assist.services.station import Station
from dealer_assist.ui.jobs import Job

# The desk may resolve a difference at any time.
_RECOUNT_MS = 60_000


class OpenDifferences(QObject):
    counted = Signal()

    def __init__(self, parent: QObject, station: Station) -> None:
        super().__init__(parent)
        self.found: list[Difference] = []
        self._read = partial(_read_differences, station.folder, station.journal.id)
        self._job: Job[list[Difference]] | None = None
        self._timer = QTimer(self, interval=_RECOUNT_MS, singleShot=True)
        self._timer.timeout.connect(self.recount)

    def recount(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = Job(self, self._read, self._done, self._failed)

    def stop(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
            self._job.wait()

    def _done(self, found: list[Difference]) -> None:
        self._job, self.found = None, found
        if found:
            self._timer.start()
        self.counted.emit()

    def _failed(self, refusal: Exception) -> None:
        logging.getLogger(__name__).warning("Open differences were not counted: %s", refusal)
        self._job = None
        self._timer.start()


def _read_differences(folder: Path, table_id: str, _progress: Progress) -> list[Difference]:
    with Records(folder) as records:
        found = Cases(records.journals).open_differences()
    return [difference for difference in found if difference.hand.journal == table_id]
