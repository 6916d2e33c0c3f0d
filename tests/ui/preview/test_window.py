import hashlib
from dataclasses import replace
from multiprocessing.context import SpawnProcess
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import ReportPrinted
from dealer_assist.progress import no_progress
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.preview.printer import deliver, print_pages, printer_for
from dealer_assist.ui.preview.window import close_previews, open_report
from tests.background.work import cannot_start
from tests.support import play
from tests.ui.forms.support import opened, shown
from tests.ui.text_check import text_faults

FIRST_ROUND = ReportRequest(ReportKind.ROUND, number=1)


@pytest.fixture
def window(qtbot, live):
    play(live)
    return shown(qtbot, QWidget())


def finished(qtbot, preview):
    qtbot.waitUntil(preview.bar.isHidden, timeout=60_000)
    return preview


def test_a_report_is_built_while_play_goes_on_then_saved_and_printed(qtbot, window, live, tmp_path):
    preview = open_report(window, live.station, FIRST_ROUND)
    assert not preview.isModal() and preview.parent() is None
    assert not preview.save_button.isEnabled()
    play(live)
    assert finished(qtbot, preview).pages.position.text() == "Page 1 of 1"
    assert preview.warning.isHidden()

    preview.save_to(tmp_path / "missing" / "hand.pdf")
    assert "missing" in preview.status.text() and preview.status.property("role") == "error"
    preview.save_to(live.station.journal.path)
    assert preview.status.property("role") == "error"
    preview.save_to(tmp_path / "hand.pdf")
    assert "Dana" in PdfReader(tmp_path / "hand.pdf").pages[0].extract_text()
    [logged] = live.station.journal.events(ReportPrinted)
    assert logged.sha256 == hashlib.sha256((tmp_path / "hand.pdf").read_bytes()).hexdigest()

    live.station.sign_out()
    preview.save_to(tmp_path / "unlogged.pdf")
    assert preview.status.text() == "Sign in first."

    document = preview.pages.document
    printer = printer_for(document, "Round 1")
    printer.setOutputFileName(str(tmp_path / "paper.pdf"))
    print_pages(document, printer, no_progress)
    [page] = PdfReader(tmp_path / "paper.pdf").pages
    assert printer.pageLayout().pageSize().id() is QPageSize.PageSizeId.A4
    assert page["/Resources"]["/XObject"]
    told = deliver(live.station.folder, preview.path, document, printer, no_progress)
    assert "is saved as" in told
    assert (tmp_path / "paper.pdf").read_bytes() == preview.path.read_bytes()
    assert PdfReader(tmp_path / "paper.pdf").attachments["evidence.json"]
    printer.setFromTo(5, 6)
    with pytest.raises(Refusal, match="pages are 1 to 1"):
        print_pages(document, printer, no_progress)

    scratch = preview.path.parent
    window.close()
    assert not scratch.exists()
    # Linux deletes a file that is still open, and Windows does not.
    assert not [
        link for link in Path("/proc/self/fd").glob("*") if scratch in link.resolve().parents
    ]


def test_cancelling_stops_the_process_and_leaves_no_file(window, live):
    preview = open_report(window, live.station, FIRST_ROUND)
    worker, scratch = preview.findChild(Job), preview.path.parent
    assert worker.running
    preview.close_button.click()
    assert not worker.running and not scratch.exists()
    assert live.station.journal.events(ReportPrinted) == []


def test_locking_closes_every_preview(window, live):
    preview = open_report(window, live.station, FIRST_ROUND)
    close_previews()
    assert not preview.isVisible() and window.isVisible()


def test_a_refusal_comes_back_from_the_process(qtbot, window, live):
    preview = open_report(window, live.station, ReportRequest(ReportKind.ROUND, number=9))
    assert "There is no round 9" in finished(qtbot, preview).status.text()
    assert not preview.print_button.isEnabled()


def test_a_process_that_cannot_start_is_reported(qtbot, window, live, monkeypatch):
    monkeypatch.setattr(SpawnProcess, "start", cannot_start)
    preview = finished(qtbot, open_report(window, live.station, FIRST_ROUND))
    assert "could not be started" in preview.status.text()


def test_a_dealer_is_refused_the_exceptions(window, live):
    assert open_report(window, live.station, ReportRequest(ReportKind.EXCEPTIONS)) is None
    assert "may not read the records" in opened(window, QMessageBox).text()


def test_a_name_printed_as_codes_gives_a_warning_that_stays(qtbot, window, live, tmp_path):
    play(live, players=["王小明"])
    preview = open_report(window, live.station, ReportRequest(ReportKind.ROUND, number=2))
    finished(qtbot, preview).save_to(tmp_path / "hand.pdf")
    assert preview.warning.isVisible()
    assert "[U+738B]" in preview.warning.text() and "Extra font" in preview.warning.text()
    preview.close()


def test_a_report_is_shown_again_in_another_language(qtbot, window, live):
    english = open_report(window, live.station, FIRST_ROUND)
    english.language.choose("ru")
    [russian] = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not window]
    assert "подписан" in PdfReader(finished(qtbot, russian).path).pages[0].extract_text()
    assert russian.print_button.text() == "Print…" and not english.path.parent.exists()


def test_the_window_is_whole_in_other_languages(qtbot, window, live, foreign):
    preview = open_report(window, live.station, replace(FIRST_ROUND, language="en"))
    assert text_faults(preview, "English") == []
    preview.close()
