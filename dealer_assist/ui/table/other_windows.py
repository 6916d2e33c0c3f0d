"""The dialogs, reports and other windows that the table's menu opens."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from dealer_assist.journal.events.house import Person
from dealer_assist.services.reports.request import ReportRequest
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.camera.set_up import camera_set_up
from dealer_assist.ui.floor.dialog import FloorDialog
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.forms.house_pages import HouseDialog
from dealer_assist.ui.forms.pin_forms import ChangePinDialog
from dealer_assist.ui.forms.sign_in import open_forgotten_pin
from dealer_assist.ui.launch import launch
from dealer_assist.ui.preview.window import open_report
from dealer_assist.ui.widgets.inputs import file_kinds


class OtherWindows(QObject):
    dialog_closed = Signal()
    camera_wanted = Signal()
    """A device opens only once, so the table must let go of it."""

    def __init__(self, window: QWidget, station: Station, floor: FloorLink) -> None:
        super().__init__(window)
        self._window, self._station, self._floor = window, station, floor

    def choose_code_map(self) -> Path | None:
        kinds = file_kinds(_("Code maps"), "csv", "tsv", "txt", "xlsx", or_any=True)
        name, _kind = QFileDialog.getOpenFileName(self._window, _("Load a code map"), "", kinds)
        return Path(name) if name else None

    def open_report(self, request: ReportRequest) -> None:
        open_report(self._window, self._station, request)

    def open_house(self) -> None:
        self._open(HouseDialog(self._station, self._window))

    def open_floor(self) -> None:
        self._open(FloorDialog(self._station, self._floor, self._window))

    def open_camera(self) -> None:
        self.camera_wanted.emit()
        self._open(camera_set_up(self._station, self._window))

    def open_desk(self) -> None:
        launch("desk", self._station.folder)

    def open_practice(self) -> None:
        launch("practice", self._station.folder, language=current_language())

    def change_pin(self) -> None:
        if user := self._station.user:
            self._open(ChangePinDialog(self._station, user, self._window))

    def forgot_pin(self, person: Person) -> None:
        open_forgotten_pin(self._station, person, self._window)

    def toggle_full_screen(self) -> None:
        if self._window.isFullScreen():
            self._window.showMaximized()
        else:
            self._window.showFullScreen()

    def _open(self, dialog: QDialog) -> None:
        dialog.finished.connect(self.dialog_closed)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
