"""Attaching a file to a dispute, and getting it back. A video can be large, so both run aside."""

import re
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QTemporaryDir, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import FileAttached
from dealer_assist.queries.cases import DisputeNumber
from dealer_assist.services.attachments import copy_attachment
from dealer_assist.services.disputes import Attaching
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.work_bar import WorkBar

# Opening any other kind of file might run it.
_VIEWABLE = re.compile(r"\.(pdf|txt|png|jpe?g|gif|bmp|webp|mp4|mov|avi|mkv|webm|mp3|wav)", re.I)


class AttachedFiles(WorkBar):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    @cached_property
    def _scratch(self) -> QTemporaryDir:
        return QTemporaryDir()

    def attach(self, number: DisputeNumber) -> None:
        chosen = QFileDialog.getOpenFileName(
            self, _("Attach a file to dispute {number}").format(number=number)
        )[0]
        if not chosen:
            return
        try:
            attaching = Attaching(self._desk.station, self._desk.records, number, Path(chosen))
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.start(_("Copying the file…"), attaching.copy, partial(self._record, attaching))

    def fetch(self, file: FileAttached, to_keep: bool) -> None:
        name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", file.name)
        viewing = not to_keep and bool(_VIEWABLE.fullmatch(Path(name).suffix))
        if viewing:
            chosen = self._scratch.filePath(name)
        else:
            chosen = QFileDialog.getSaveFileName(self, _("Save a copy"), name)[0]

        def checked(nothing: None) -> str:
            if viewing and not QDesktopServices.openUrl(QUrl.fromLocalFile(chosen)):
                return _("The file matches its hash, but no program here opens it. Save a copy.")
            return _("{file} matches the hash in the journal.").format(file=file.name)

        if chosen:
            work = partial(copy_attachment, self._desk.station.folder, file, Path(chosen))
            self.start(_("Checking the file…"), work, checked)

    def _record(self, attaching: Attaching, stored: FileAttached) -> str:
        attaching.record(stored)
        self._desk.refresh()
        return _("{file} is attached.").format(file=stored.name)
