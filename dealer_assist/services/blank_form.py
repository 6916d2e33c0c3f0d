"""Making a blank hand sheet: a workbook to type into, or a page to write on."""

from collections.abc import Sequence
from pathlib import Path

from dealer_assist.files import whole_file
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.journal.calendar import system_clock
from dealer_assist.journal.events.house import Paper
from dealer_assist.services.output_path import check_output
from dealer_assist.sheets.reading import read_sheet
from dealer_assist.sheets.workbook import GuidedColumn, new_workbook
from dealer_assist.statements.blank_form import FormColumn, form_columns
from dealer_assist.text import _, pgettext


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
            _write_workbook(scratch, form_columns(rules), rules.currency)
        else:
            _write_page(folder, scratch, form_columns(rules), paper)


def _write_page(folder: Path, path: Path, columns: Sequence[FormColumn], paper: Paper) -> None:
    # These are slow to load.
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


def _write_workbook(path: Path, columns: Sequence[FormColumn], currency: Currency) -> None:
    guided = []
    for column in columns:
        prompt = column.guidance
        if any(map(str.isdigit, column.example[0])) and not column.choices:
            prompt += "\n" + _("For example: {value}").format(value=column.example[0])
        width = max(column.width, *map(len, (column.heading, *column.choices))) + 2
        guided.append(GuidedColumn(column.heading, width, prompt, column.choices))
    with new_workbook(path, currency) as book:
        book.form(pgettext("worksheet", "Hands"), guided)
