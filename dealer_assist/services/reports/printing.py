"""Making a report's PDF, and logging that it was made."""

import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from dealer_assist.files import file_hash, whole_file
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import Clock, system_clock
from dealer_assist.journal.events.house import Paper, Person, ReportPrinted, TerminalSaved
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.records import Records
from dealer_assist.services.output_path import check_output
from dealer_assist.services.permissions import Permission, may
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.services.station import Station
from dealer_assist.text.language import ENGLISH, speaking


def write_report(
    folder: Path,
    request: ReportRequest,
    path: Path,
    author: str,
    progress: Progress = no_progress,
    clock: Clock = system_clock,
) -> str:
    """Only reads the records. The file is written whole or not at all.

    Returns a warning for whoever asked, which is usually empty.
    """
    # These bring ReportLab, which the table's window must not wait for to log a printing.
    from dealer_assist.integrity.signing.certificates import signing_for
    from dealer_assist.services.reports.kinds import prepare
    from dealer_assist.statements.checked import check_scope
    from dealer_assist.statements.dealer_sheet import dealer_sheet
    from dealer_assist.statements.scope import ReportScope
    from dealer_assist_reports.dealer_sheet import lay_out_dealer_sheet
    from dealer_assist_reports.document import document
    from dealer_assist_reports.text import Typeface

    def write() -> Typeface:
        if request.kind is ReportKind.DEALER_SHEET:
            sheet = dealer_sheet(author, clock())
            with document(
                scratch, sheet.heading, request.paper or _paper_of(folder), "", signer
            ) as page:
                lay_out_dealer_sheet(page, sheet)
            return page.typeface
        with Records(folder, salvage=True) as records, records.snapshot():
            progress(0, 1)
            checking = partial(check_scope, author=author, progress=progress)
            statement, lay_out = prepare(request, ReportScope(records, clock()), checking)
            paper, font = request.paper or records.house.settings.paper, _extra_font(records)
            with document(scratch, statement.heading, paper, font, signer) as page:
                lay_out(page, statement)
                progress(1, 1)
        return page.typeface

    check_output(path, folder)
    with whole_file(path) as scratch:
        # An output that cannot be written is better found before the long work than after it.
        scratch.touch()
        signer, warning = signing_for(folder, clock())
        typeface = request.in_its_language(write)
    return " ".join(filter(None, (warning, typeface.warning())))


def save_copy(folder: Path, report: Path, path: Path) -> None:
    """Byte for byte, so that its signature and its evidence stay."""
    check_output(path, folder)
    with whole_file(path) as scratch:
        shutil.copyfile(report, scratch)


def _paper_of(folder: Path) -> Paper:
    """The house's, if there are records to say."""
    with suppress(Refusal), Records(folder, salvage=True) as records:
        return records.house.settings.paper
    return Paper.A4


def _extra_font(records: Records) -> str:
    saved = (journal.last(TerminalSaved) for journal in reversed(records.own))
    return next((terminal.extra_font for terminal in saved if terminal), "")


def may_log_printing(person: Person | None) -> bool:
    return person is not None and (may(person, Permission.DEAL) or may(person, Permission.RECORD))


def log_printing(station: Station, request: ReportRequest, path: Path) -> bool:
    """Record who made the file, and its hash, if that person may write. Say whether they may."""
    if not may_log_printing(station.user):
        return False
    digest = file_hash(path)
    with speaking(ENGLISH):
        subject = ", ".join(filter(None, (request.title, request.table)))
    station.record(ReportPrinted(request.kind.value, subject, digest))
    return True
