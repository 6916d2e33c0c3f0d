"""The pages of a PDF, with paging and zoom. Qt draws them on a thread of its own."""

from pathlib import Path

from PySide6.QtCore import QFile, QPointF
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtWidgets import QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out, row

_ZOOM_STEP = 1.25


class PdfPages(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view = QPdfView(self)
        self.view.setAccessibleName(_("Pages of the report"))
        self.document = QPdfDocument(self)
        self._file = QFile(self)
        self.view.setDocument(self.document)
        self.view.setPageMode(QPdfView.PageMode.MultiPage)
        self.view.pageNavigator().currentPageChanged.connect(self._show_position)
        self.position = Label(role="muted")
        self._controls = row(
            button(pgettext("page", "Previous"), lambda: self.turn(-1)),
            button(pgettext("page", "Next"), lambda: self.turn(1)),
            self.position,
            STRETCH,
            button("−", lambda: self.zoom(1 / _ZOOM_STEP), name=_("Zoom out")),
            button(_("Fit width"), self._fit_width),
            button("+", lambda: self.zoom(_ZOOM_STEP), name=_("Zoom in")),
        )
        self._controls.setEnabled(False)
        self._fit_width()
        lay_out(self, (self.view, 1), self._controls)

    @property
    def count(self) -> int:
        return self.document.pageCount()

    def load(self, path: Path) -> None:
        # Given a path, the document would keep the file open even after it is closed.
        self._file.setFileName(str(path))
        if self._file.open(QFile.OpenModeFlag.ReadOnly):
            self.document.load(self._file)
        if self.document.status() is not QPdfDocument.Status.Ready:
            raise Refusal(
                "bad_pdf", _("The report cannot be shown. Check that the disk is not full.")
            )
        self._controls.setEnabled(True)
        self._show_position()
        self.view.setFocus()

    def let_go(self) -> None:
        """Windows cannot delete a file that is open."""
        self.document.close()
        self._file.close()

    def turn(self, step: int) -> None:
        navigator = self.view.pageNavigator()
        page = min(max(navigator.currentPage() + step, 0), self.count - 1)
        navigator.jump(page, QPointF(), navigator.currentZoom())

    def zoom(self, by: float) -> None:
        factor = self.view.zoomFactor()
        if self.view.zoomMode() is not QPdfView.ZoomMode.Custom:
            inches = self.document.pagePointSize(0).width() / 72
            factor = self.view.viewport().width() / (inches * self.screen().logicalDotsPerInch())
        self.view.setZoomMode(QPdfView.ZoomMode.Custom)
        self.view.setZoomFactor(min(max(factor * by, 0.3), 4))

    def _fit_width(self) -> None:
        self.view.setZoomMode(QPdfView.ZoomMode.FitToWidth)

    def _show_position(self) -> None:
        page = self.view.pageNavigator().currentPage() + 1
        position = _("Page {page} of {pages}")
        self.position.setText(position.format(page=count_text(page), pages=count_text(self.count)))
