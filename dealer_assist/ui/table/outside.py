"""What the table reaches beyond its own window. All of it loads late, to keep start-up quick."""

import logging
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.journal.events.house import Person
from dealer_assist.progress import Progress
from dealer_assist.services.station import Station
from dealer_assist.ui.preferences import toggle_theme

if TYPE_CHECKING:
    from PySide6.QtWidgets import QDialog

    from dealer_assist.queries.cases import Difference
    from dealer_assist.services.reports.request import ReportRequest
    from dealer_assist.ui.floor.link import FloorLink
    from dealer_assist.ui.jobs import Job

# The desk may resolve a difference at any time.
_RECOUNT_MS = 60_000


class Outside(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, station: Station) -> None:
        super().__init__(window)
        self._window, self._station = window, station
        self.link: FloorLink | None = None
        self.differences: list[Difference] = []
        self._counting: Job[list[Difference]] | None = None
        self._stopped = False
        self._recount = QTimer(self, interval=_RECOUNT_MS, singleShot=True)
        self._recount.timeout.connect(self.count_differences)

    def start(self) -> None:
        if not self._stopped:
            self.count_differences()
            self._floor()

    def stop(self) -> None:
        self._stopped = True
        self._recount.stop()
        if self._counting:
            self._counting.cancel()
            self._counting.wait()
        if self.link:
            self.link.stop()

    def count_differences(self) -> None:
        from dealer_assist.ui.jobs import Job

        if self._counting:
            self._counting.cancel()
        work = partial(_open_differences, self._station.folder, self._station.journal.id)
        self._counting = Job(self, work, self._counted, self._not_counted)

    def shift_closed(self) -> None:
        self._floor().shift_closed()

    def toggle_theme(self) -> None:
        toggle_theme(self._station.folder)

    def toggle_full_screen(self) -> None:
        if self._window.isFullScreen():
            self._window.showMaximized()
        else:
            self._window.showFullScreen()

    def choose_code_map(self) -> Path | None:
        from PySide6.QtWidgets import QFileDialog

        kinds = "Code maps (*.csv *.tsv *.txt *.xlsx);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._window, "Load a code map", "", kinds)
        return Path(name) if name else None

    def open_report(self, request: "ReportRequest") -> None:
        from dealer_assist.ui.preview.window import open_report

        open_report(self._window, self._station, request)

    def open_house(self) -> None:
        from dealer_assist.ui.forms.house_pages import HouseDialog

        self._open(HouseDialog(self._station, self._window))

    def open_floor(self) -> None:
        from dealer_assist.ui.floor.dialog import FloorDialog

        self._open(FloorDialog(self._station, self._floor(), self._window))

    def open_desk(self) -> None:
        from dealer_assist.ui.launch import launch

        launch("desk", self._station.folder)

    def change_pin(self) -> None:
        from dealer_assist.ui.forms.pin_forms import ChangePinDialog

        if user := self._station.user:
            self._open(ChangePinDialog(self._station, user, self._window))

    def forgot_pin(self, person: Person) -> None:
        from dealer_assist.ui.forms.sign_in import open_forgotten_pin

        open_forgotten_pin(self._station, person, self._window)

    def _open(self, dialog: "QDialog") -> None:
        dialog.finished.connect(self.changed)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _floor(self) -> "FloorLink":
        if self.link is None:
            from dealer_assist.ui.floor.link import FloorLink

            self.link = FloorLink(self._station, self)
            self.link.changed.connect(self.changed)
        return self.link

    def _counted(self, differences: "list[Difference]") -> None:
        self._counting, self.differences = None, differences
        if differences:
            self._recount.start()
        self.changed.emit()

    def _not_counted(self, refusal: Exception) -> None:
        logging.getLogger(__name__).warning("Open differences were not counted: %s", refusal)
        self._counting = None
        self._recount.start()


def _open_differences(folder: Path, table_id: str, _: Progress) -> "list[Difference]":
    from dealer_assist.queries.cases import Cases
    from dealer_assist.queries.records import Records

    with Records(folder) as records:
        found = Cases(records.journals).open_differences()
    return [difference for difference in found if difference.hand.journal == table_id]
