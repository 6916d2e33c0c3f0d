"""Asking for a printer and printing one PDF, in a process of its own.

Finding printers and drawing pages both hold Python's lock, so in a window's own process they
would stop the table.
"""

from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.services.reports.printing import save_copy
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.app import App

_NEAREST_PAPER = QPageSize.SizeMatchPolicy.FuzzyMatch
_DOTS_PER_POINT = 300 / 72


def printer_for(document: QPdfDocument, title: str) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setFullPage(True)
    size = document.pagePointSize(0)
    upright = QSizeF(*sorted((size.width(), size.height())))
    printer.setPageSize(QPageSize(upright, QPageSize.Unit.Point, "", _NEAREST_PAPER))
    if size.width() > size.height():
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    return printer


def print_pages(document: QPdfDocument, printer: QPrinter, progress: Progress) -> None:
    chosen = printer.pageRanges()
    pages = [n for n in range(document.pageCount()) if chosen.isEmpty() or chosen.contains(n + 1)]
    if not pages:
        raise Refusal(
            "no_pages", _("This report's pages are 1 to {last}.").format(last=document.pageCount())
        )
    if printer.pageOrder() is QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    if not printer.supportsMultipleCopies():
        pages *= printer.copyCount()
    failure = Refusal(
        "cannot_print", _("The printer did not take the report. Check it, or save it.")
    )
    painter = QPainter()
    if not painter.begin(printer):
        raise failure
    for done, page in enumerate(pages):
        progress(done, len(pages))
        if done:
            printer.newPage()
        size = document.pagePointSize(page)
        fitted = size.scaled(
            painter.viewport().size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio
        )
        image = document.render(page, (size * _DOTS_PER_POINT).toSize())
        painter.drawImage(QRectF(0, 0, fitted.width(), fitted.height()), image)
    if not painter.end() or printer.printerState() is QPrinter.PrinterState.Error:
        raise failure


def ask_and_print(folder: Path, path: Path, title: str, progress: Progress) -> str:
    app = App(folder, current_language())
    document = QPdfDocument()
    document.load(str(path))
    printer = printer_for(document, title)
    dialog = QPrintDialog(printer)
    dialog.setWindowTitle(_("Print: {title}").format(title=title))
    dialog.setMinMax(1, document.pageCount())
    if not app.ask(dialog):
        raise Refusal("not_printed", _("Nothing was printed."))
    return deliver(folder, path, document, printer, progress)


def deliver(
    folder: Path, path: Path, document: QPdfDocument, printer: QPrinter, progress: Progress
) -> str:
    """Print to File gives the PDF itself, since pictures of pages have no signature or evidence."""
    if printer.outputFormat() is not QPrinter.OutputFormat.PdfFormat:
        print_pages(document, printer, progress)
        return _("Sent to the printer.")
    target = Path(printer.outputFileName())
    save_copy(folder, path, target)
    progress(1, 1)
    return _("The whole report is saved as {path}.").format(path=target)
