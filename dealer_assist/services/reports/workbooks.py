"""Writing a register as a workbook: a worksheet for each table, and one about the report."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from textwrap import wrap
from typing import Any

from dealer_assist.files import whole_file
from dealer_assist.integrity.wording import Verdict
from dealer_assist.journal.calendar import Calendar, Clock, system_clock
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.records import Records
from dealer_assist.services.output_path import check_output
from dealer_assist.services.reports.registers import register_of
from dealer_assist.services.reports.request import ReportRequest
from dealer_assist.sheets.workbook import Book, CellKind, SheetColumn, new_workbook
from dealer_assist.statements.checked import check_scope
from dealer_assist.statements.registers.register import Register, RegisterTable
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _
from dealer_assist.text.language import current_language

_WIDTHS = {CellKind.MOMENT: 19, CellKind.DAY: 11, CellKind.MONEY: 14}
_WIDEST_TEXT = 60


def write_register(
    folder: Path,
    request: ReportRequest,
    path: Path,
    author: str,
    progress: Progress = no_progress,
    clock: Clock = system_clock,
) -> str:
    """Only reads the records. The file is written whole or not at all.

    Returns a warning if the record has a fault, which a worksheet shows less plainly than a page.
    """

    def write() -> Verdict:
        with Records(folder, salvage=True) as records, records.snapshot():
            checking = partial(check_scope, author=author, progress=progress)
            register = register_of(request, ReportScope(records, clock()), checking)
            _write_book(scratch, register)
        progress(1, 1)
        return register.heading.verdict

    check_output(path, folder)
    with whole_file(path) as scratch:
        scratch.touch()
        verdict = request.in_its_language(write)
    if verdict.sound:
        return ""
    if request.language in ("", current_language()):
        return verdict.headline
    return _("The record is damaged or incomplete. The workbook's first worksheet says how.")


def _write_book(path: Path, register: Register) -> None:
    heading = register.heading
    with new_workbook(path, heading.currency) as book:
        # A workbook opens at its first worksheet, so a warning must be there.
        if heading.marks:
            _about(book, register)
        for table in register.tables:
            _worksheet(book, table, register.calendar)
        if not heading.marks:
            _about(book, register)


def _worksheet(book: Book, table: RegisterTable, calendar: Calendar) -> None:
    # The empty row keeps the total out of sorting and filtering.
    rows = [*table.rows, *([[], table.total] if table.rows and table.total else ())]
    columns = []
    for place, (title, kind, *_paper) in enumerate(table.columns):
        width = _WIDTHS.get(kind, 6)
        if kind is CellKind.TEXT:
            longest = max((len(str(row[place] or "")) for row in rows if row), default=0)
            width = min(longest, _WIDEST_TEXT)
        columns.append(SheetColumn(title, kind, max(width, len(title)) + 2))
    page = book.page(table.title, columns, frozen_columns=1)
    for row in rows:
        page.add([_cell(c.kind, value, calendar) for c, value in zip(columns, row, strict=False)])


def _cell(kind: CellKind, value: Any, calendar: Calendar) -> Any:
    if value is None or kind not in (CellKind.TEXT, CellKind.MOMENT):
        return value
    if kind is CellKind.TEXT:
        return str(value)
    # A damaged entry can hold a time that no calendar has.
    with suppress(ValueError, OverflowError, OSError, TypeError):
        return calendar.local(value).replace(microsecond=0)
    return None


def _about(book: Book, register: Register) -> None:
    heading = register.heading
    columns = [SheetColumn(heading.title, width=26), SheetColumn(heading.casino, width=110)]
    page = book.page(_("About this report"), columns)
    for name, text in _particulars(register):
        # A worksheet does not wrap a long line by itself.
        for place, line in enumerate(wrap(text, 120)):
            page.add(["" if place else name, line])


def _particulars(register: Register) -> Iterator[tuple[str, str]]:
    heading = register.heading
    if heading.training:
        yield _("Warning"), _("TRAINING: NOT A RECORD OF REAL PLAY")
    yield _("Integrity"), heading.verdict.headline
    yield from (("", line) for line in heading.verdict.lines)
    yield from {
        _("Table"): heading.table,
        _("Period"): heading.period,
        _("Time zone"): heading.time_zone,
        _("Currency"): heading.currency.code,
        _("Signs"): heading.side,
        _("Rule set"): heading.rule_sets,
        _("Author"): heading.author,
        _("Written"): heading.printed,
    }.items()
    yield from ((_("Remark"), remark) for remark in register.remarks)
    yield (
        _("Remark"),
        _("A workbook is not signed, and anyone can change it. The PDF is the record."),
    )
    for table in register.tables:
        yield from ((table.title, note) for note in table.notes)
        if not table.rows:
            yield table.title, table.if_empty
