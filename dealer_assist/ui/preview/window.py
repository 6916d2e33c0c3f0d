"""A report in a window of its own: built, shown, printed and saved while play goes on."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QStandardPaths, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QWidget

from dealer_assist.background.processes import in_process
from dealer_assist.background.threads import TaskWork
from dealer_assist.game.refusal import Refusal
from dealer_assist.services.reports.access import permitted_request
from dealer_assist.services.reports.printing import log_printing, save_copy, write_report
from dealer_assist.services.reports.request import ReportRequest
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.system_check import check_qt
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import tell
from dealer_assist.ui.widgets.inputs import LanguageChoice
from dealer_assist.ui.widgets.labels import Label, StatusLine, training_badge
from dealer_assist.ui.widgets.layout import lay_out, row
from dealer_assist.ui.widgets.work_bar import ProgressBar

_LETTING_GO_SECONDS = 1
_open_previews: set["PdfPreview"] = set()


def open_report(
    parent: QWidget, station: Station, request: ReportRequest
) -> "ReportPreview | None":
    """Return at once. If the report is not allowed, say why and return None."""
    try:
        check_qt("QtPdfWidgets")
        preview = ReportPreview(parent, station, permitted_request(station, request))
    except Refusal as refusal:
        tell(parent, request.title, refusal.message)
        return None
    preview.show()
    return preview


def close_previews() -> None:
    """For a window that is being locked: its reports must not stay on the screen."""
    for preview in list(_open_previews):
        preview.abandon()


class PdfSource(NamedTuple):
    title: str
    file_name: str
    writing: Callable[[Path], TaskWork[object]]
    """The work that writes it there, in another process. That returns a warning, or ""."""
    training: bool = False


class PdfPreview(QWidget):
    def __init__(
        self, opener: QWidget, folder: Path, pdf: PdfSource, options: Sequence[QWidget] = ()
    ) -> None:
        try:
            self._scratch = tempfile.TemporaryDirectory(
                prefix="dealer-assist-", ignore_cleanup_errors=True
            )
        except OSError as error:
            raise Refusal(
                "cannot_write", _("There is no room for the report: {error}.").format(error=error)
            ) from error
        # With a parent, its file dialog would block the table. With none, a modal opener blocks it.
        super().__init__(
            opener.window() if opener.window().isModal() else None, Qt.WindowType.Window
        )
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        _open_previews.add(self)
        self._folder, self._pdf, self._options = folder, pdf, options
        self.path = Path(self._scratch.name) / pdf.file_name
        self._printing = self._print_logged = False
        self._lay_out()
        owner = opener.window()
        while not self.parent() and (above := owner.parentWidget()):
            owner = above.window()
        owner.installEventFilter(self)
        work = pdf.writing(self.path)
        self._job: Job[object] = Job(
            self, work, self._show_pages, self._failed, self.bar.show_progress, run=in_process
        )
        self._set_busy(True)
        self.status.say(_("Preparing the report…"), "muted")

    def print(self) -> None:
        if not self.status.attempt(self._check_allowed):
            return
        # Qt's printing and PDF libraries are heavy.
        from dealer_assist.ui.preview.printer import ask_and_print

        work = partial(ask_and_print, self._folder, self.path, self._pdf.title)
        run = partial(in_process, low_priority=False)
        self._job = Job(self, work, self._printed, self._failed, self._note_printing, run=run)
        self._set_busy(True)
        self.status.say(_("Choose a printer in the window that opens."), "muted")

    def save_to(self, path: Path) -> None:
        def save() -> None:
            self._check_allowed()
            save_copy(self._folder, self.path, path)
            self._log(_("Saved, but not logged."))

        self.status.attempt(save, _("Saved as {path}.").format(path=path))

    def abandon(self) -> None:
        """Close, even in the middle of printing."""
        self._printing = False
        self.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The station closes with the window that opened this. Minimising is spontaneous.
        if event.type() is QEvent.Type.Hide and not event.spontaneous():
            self.abandon()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._printing:
            self.status.say(_("Still printing. Close this when it has finished."), "warning")
            event.ignore()
            return
        self._stop_job()
        self.pages.let_go()
        self._scratch.cleanup()
        _open_previews.discard(self)

    def _lay_out(self) -> None:
        # Qt's PDF library is heavy, and `check_qt` must first find that it loads.
        from dealer_assist.ui.preview.pages import PdfPages

        self.setWindowTitle(self._pdf.title)
        self.pages, self.status, self.bar = PdfPages(), StatusLine(), ProgressBar()
        self.warning = Label(role="warning", wrap=True)
        self.warning.hide()
        self.print_button = button(_("Print…"), self.print, "primary")
        self.save_button = button(_("Save…"), self._ask_where)
        self.close_button = button(_("Cancel"), self._cancel_or_close)
        title, badge = (
            Label(self._pdf.title, "heading", wrap=True),
            training_badge(self._pdf.training),
        )
        buttons = (self.save_button, self.print_button, self.close_button)
        top = row((title, 1), badge, *self._options, *buttons)
        lay_out(self, top, self.warning, self.status, self.bar, (self.pages, 1), margins=(12, 12))
        # Not translated: these are keys.
        for keys, target in zip(("Ctrl+S", "Ctrl+P", "Esc"), buttons, strict=True):
            QShortcut(QKeySequence(keys), self).activated.connect(target.click)
        room = self.screen().availableGeometry()
        self.resize(min(920, room.width()), min(1100, room.height() - 60))

    def _stop_job(self) -> None:
        """Windows cannot delete a file that the process still has open."""
        self._job.cancel()
        self._job.wait(_LETTING_GO_SECONDS)

    def _set_busy(self, busy: bool) -> None:
        self._printing = False
        self.bar.show_progress(0, 0)
        self.bar.setVisible(busy)
        self.close_button.setText(_("Cancel") if busy else _("Close"))
        for action in (self.print_button, self.save_button):
            action.setEnabled(not busy and self.pages.count > 0)
        for option in self._options:
            option.setEnabled(not (busy and self.pages.count))

    def _cancel_or_close(self) -> None:
        if self._job.running and self.pages.count:
            self._stop_job()
            self._failed(Refusal("cancelled", _("Printing was cancelled.")))
        else:
            self.close()

    def _failed(self, refusal: Refusal) -> None:
        self._set_busy(False)
        self.status.say(refusal.message, "error")

    def _show_pages(self, warning: object) -> None:
        self.warning.say(str(warning))
        self.warning.setVisible(bool(warning))
        self.status.attempt(lambda: self.pages.load(self.path))
        self._set_busy(False)

    def _note_printing(self, done: int, total: int) -> None:
        """Logged at the first page, since paper may come out even if the rest is cancelled."""
        self.bar.show_progress(done, total)
        if not self._printing:
            self._printing = True
            log = partial(self._log, _("Printed, but not logged."))
            self._print_logged = self.status.attempt(log, _("Printing…"))

    def _printed(self, result: object) -> None:
        self._set_busy(False)
        if self._print_logged:
            self.status.say(str(result))

    def _ask_where(self) -> None:
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        start = Path(QStandardPaths.writableLocation(documents)) / self._pdf.file_name
        dialog = QFileDialog(self, _("Save the report"), str(start), "PDF (*.pdf)")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("pdf")
        dialog.fileSelected.connect(lambda chosen: self.save_to(Path(chosen)))
        dialog.open()

    def _check_allowed(self) -> None:
        """Refuse, if it may not be saved or printed now."""

    def _log(self, if_it_fails: str) -> None:
        """It has been saved or printed."""


class ReportPreview(PdfPreview):
    """A report from the records: it needs permission, and each copy is logged."""

    def __init__(self, opener: QWidget, station: Station, request: ReportRequest) -> None:
        self._station, self._request = station, request
        author = station.user.name if station.user else ""
        pdf = PdfSource(
            request.title,
            request.file_name,
            lambda path: partial(write_report, station.folder.resolve(), request, path, author),
            station.training,
        )
        language = LanguageChoice(request.language or current_language())
        language.fit_options()
        super().__init__(opener, station.folder, pdf, [language])
        self.language, self._opener = language, opener.window()
        language.currentIndexChanged.connect(self._open_in_chosen_language)

    def _open_in_chosen_language(self) -> None:
        request = replace(self._request, language=self.language.chosen)
        if successor := open_report(self._opener, self._station, request):
            successor.setGeometry(self.geometry())
        self.close()

    def _check_allowed(self) -> None:
        """Whoever opened the report may have signed out since."""
        permitted_request(self._station, self._request)

    def _log(self, if_it_fails: str) -> None:
        try:
            log_printing(self._station, self._request, self.path)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{if_it_fails} {refusal}") from refusal
