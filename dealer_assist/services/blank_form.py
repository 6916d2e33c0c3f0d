"""Making a blank hand sheet: a workbook to type into, or a page to write on."""

from collections.abc import Sequence
from pathlib import Path

from dealer_assist.files import whole_file
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.journal.calendar import system_clock
from dealer_assist.journal.events.house import Paper
from dealer_assist.services.output_path import check_output
from dealer_assist.sheets.limits import WORKSHEET_ROWS
from dealer_assist.sheets.reading import read_sheet
from dealer_assist.statements.blank_form import FormColumn, form_columns
from dealer_assist.text import _

_TEXT_FORMAT = "@"


def write_blank_form(folder: Path, path: Path, rules: Rules, paper: Paper) -> None:
    """A workbook or a PDF, by the suffix of `path`. The data `folder` need not exist."""
    check_output(path, folder)
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".pdf"):
        cause = _("Cannot write {name}: end its name in .xlsx to type into, or .pdf to print.")
        raise Refusal("bad_format", cause.format(name=path.name))
    if suffix == ".xlsx" and _holds_work(path, rules):
        cause = _(
            "{path} exists, and is not a blank form. Choose another name, so that it is kept."
        )
        raise Refusal("not_blank", cause.format(path=path))
    with whole_file(path) as scratch:
        if suffix == ".xlsx":
            _write_workbook(scratch, form_columns(rules))
        else:
            _write_page(folder, scratch, form_columns(rules), paper)


def _write_page(folder: Path, path: Path, columns: Sequence[FormColumn], paper: Paper) -> None:
    # These, like openpyxl, are slow to load.
    from dealer_assist.integrity.signing.certificates import signing_for
    from dealer_assist.integrity.signing.signatures import sign_pdf
    from dealer_assist_reports.blank_form import write_form_page

    write_form_page(path, columns, paper)
    if signer := signing_for(folder, system_clock()).signer:
        sign_pdf(path, signer)


def _holds_work(path: Path, rules: Rules) -> bool:
    """Last night's form, typed in and not yet imported, is likely to have the same name."""
    if not path.exists() or not path.stat().st_size:
        return False
    try:
        return bool(read_sheet(path, rules).rounds)
    except Refusal:
        return True


def _write_workbook(path: Path, columns: Sequence[FormColumn]) -> None:
    """Guidance pops up beside the chosen cell. In a cell of its own, it would have to be read."""
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    page = book.worksheets[0]
    page.title, page.freeze_panes = _("Hands"), "A2"
    page.sheet_view.selection[0].activeCell = page.sheet_view.selection[0].sqref = "A2"
    for number, column in enumerate(columns, start=1):
        heading = page.cell(1, number, column.heading)
        heading.font = Font(name="Calibri", size=11, bold=True)
        heading.fill = PatternFill("solid", fgColor="DDDDDD")
        letter = heading.column_letter
        # As text, 21.05 does not become a date, nor 1.250 a number, in any row.
        page.column_dimensions[letter].number_format = _TEXT_FORMAT
        page.column_dimensions[letter].width = column.width + 2
        prompt = column.guidance
        if any(map(str.isdigit, column.example[0])) and not column.choices:
            prompt += "\n" + _("For example: {value}").format(value=column.example[0])
        check = DataValidation(promptTitle=column.heading, prompt=prompt, showInputMessage=True)
        if column.choices:
            check.type, check.formula1 = "list", '"{}"'.format(",".join(column.choices))
            check.allowBlank = check.showErrorMessage = True
            # Only a warning, since a sheet may also say such things as "pass".
            check.errorStyle, check.error = "warning", column.guidance
        check.add(f"{letter}2:{letter}{WORKSHEET_ROWS}")
        page.add_data_validation(check)
    book.save(path)
