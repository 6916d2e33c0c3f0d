"""`settle`, `import`, `export` and `form`."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import click

from dealer_assist.cli.options import (
    DAY,
    data_option,
    progress_bar,
    rules_option,
    sign_in,
    user_option,
)
from dealer_assist.cli.terminal import data_output, echo_warnings
from dealer_assist.data_folder import default_data_folder
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Paper
from dealer_assist.progress import no_progress
from dealer_assist.rule_files import read_rules
from dealer_assist.services import importing
from dealer_assist.services.blank_form import write_blank_form
from dealer_assist.services.exporting import export_sheet, export_text
from dealer_assist.services.opening import is_training
from dealer_assist.services.permissions import Permission
from dealer_assist.sheets.options import Options
from dealer_assist.sheets.reading import read_sheet
from dealer_assist.sheets.results import explained_lines, json_lines
from dealer_assist.text import N_, _

_Command = TypeVar("_Command", bound=Callable[..., None])


def _sheet_to_read(command: _Command) -> _Command:
    for decorate in (
        click.option(
            "--encoding",
            metavar="NAME",
            help=N_("The code page of a file that is not Unicode, such as cp1252 or cp1251."),
        ),
        click.option(
            "--cards",
            type=click.Choice(["latin", "russian"], case_sensitive=False),
            help=N_("Whether a Cyrillic Т is a ten (latin) or an ace (russian)."),
        ),
        click.option(
            "--dates",
            type=click.Choice(["dmy", "mdy", "ymd"], case_sensitive=False),
            help=N_("The order of day, month and year, if the sheet leaves 01/02/2026 open."),
        ),
        click.option(
            "--decimal",
            type=click.Choice(["point", "comma"], case_sensitive=False),
            help=N_("The decimal mark, if the sheet leaves 1.250 open."),
        ),
        click.argument("path", metavar="SHEET", type=click.Path(path_type=Path)),
    ):
        command = decorate(command)
    return command


@click.command(
    "settle",
    help=N_(
        "Settle a hand sheet and explain it. Stores nothing.\n\n"
        "SHEET is a CSV, TSV or xlsx file with one row for each box, and the columns round, "
        "box, ante, decision, cards and dealer. Optional: bonus, player, blind, exchange, "
        "discards, paid, time. Where the rules use them: first_cards, jackpot, meter."
    ),
)
@rules_option
@click.option("--json", "as_json", is_flag=True, help=N_("Print one JSON object for each box."))
@_sheet_to_read
@click.option("--data", hidden=True, expose_value=False)
def settle_command(path: Path, rules_path: Path | None, as_json: bool, **choices: Any) -> None:
    options = Options(**choices)
    rules = read_rules(rules_path, echo_warnings, options.encoding)
    with progress_bar(_("Reading the sheet")) as progress:
        sheet = read_sheet(path, rules, options, progress)
    lines = json_lines(sheet) if as_json else explained_lines(sheet)
    try:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    finally:
        # Last, where a person sees them, and even if the reader of a pipe has left.
        echo_warnings(
            *(_("{doubt} No amount depends on it.").format(doubt=doubt) for doubt in sheet.doubts)
        )
        echo_warnings(*filter(None, (sheet.other_currency, *sheet.findings.warnings)))


@click.command(
    "import",
    help=N_(
        "Record a hand sheet, marked as entered later.\n\n"
        "All of it is recorded or none. Rounds that are already recorded add nothing. Without "
        "--rules, the table's rules in force apply."
    ),
)
@rules_option
@click.option("--training", is_flag=True, help=N_("Record in a training journal, made if need be."))
@_sheet_to_read
@click.option("--day", type=DAY, help=N_("The gaming day of rounds with no date. Default: today."))
@click.option(
    "--repeated-hour",
    type=click.Choice(["first", "second"], case_sensitive=False),
    help=N_("Which is meant, of a time that came twice when the clocks went back."),
)
@user_option
@data_option
def import_command(
    path: Path,
    rules_path: Path | None,
    training: bool,
    user: str | None,
    folder: Path,
    **choices: Any,
) -> None:
    options = Options(**choices)
    rules = read_rules(rules_path, echo_warnings, options.encoding) if rules_path else None
    kind = is_training(folder)
    if kind is None and not training:
        text = _(
            "There are no records in {folder}. Name the table's data folder with --data, run "
            "dealer-assist to set up a live table, or add --training to begin a training journal."
        )
        raise Refusal("no_journal", text.format(folder=folder))
    if training and kind is False:
        text = _(
            "The records in {folder} are live, and training never mixes with them. "
            "Leave out --training, or name an empty folder with --data."
        )
        raise Refusal("live_journal", text.format(folder=folder))
    if kind is None:
        with progress_bar(_("Importing")) as progress:
            done = importing.import_as_training(folder, path, rules, progress, options)
    else:
        with importing.open_for_import(folder) as station:
            sign_in(station, user, Permission.IMPORT)
            with progress_bar(_("Importing")) as progress:
                done = importing.import_sheet(station, path, rules, progress, options)
    echo_warnings(*done.warnings)
    click.echo(done.summary)


@click.command(
    "export",
    help=N_(
        "Write recorded rounds as a hand sheet with their results.\n\n"
        "`settle` reads it back. Amounts are from the player's side. The rounds are checked "
        "first, and only sound ones are written. Exit status 1 means that the record has a "
        "fault."
    ),
)
@click.option("--from", "first_day", type=DAY, help=N_("The first gaming day, as YYYY-MM-DD."))
@click.option("--to", "last_day", type=DAY, help=N_("The last gaming day, which is included."))
@click.option("--table", metavar="NAME", help=N_("One table. Default: all."))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=N_("A .csv, .tsv or .xlsx file. Default: CSV on standard output."),
)
@data_option
def export_command(
    first_day: date | None,
    last_day: date | None,
    table: str | None,
    output: Path | None,
    folder: Path,
) -> None:
    # A bar would be drawn through rows that go to the same terminal.
    quiet = output is None and sys.stdout.isatty()
    with nullcontext(no_progress) if quiet else progress_bar(_("Exporting")) as progress:
        if output is None:
            done = export_text(folder, data_output(), first_day, last_day, table, progress)
        else:
            done = export_sheet(folder, output, first_day, last_day, table, progress)
    for note in done.notes:
        click.echo(_("Note: {note}").format(note=note), err=True)
    if output is not None:
        click.echo(_("Wrote {summary} to {path}.").format(summary=done.summary, path=output))
    if done.faults:
        click.echo("\n".join(done.faults), err=True)
        raise click.exceptions.Exit(1)


@click.command(
    "form",
    help=N_(
        "Make a blank hand sheet. Needs no data folder.\n\n"
        "Once it is filled in, `settle` checks it and `import` records it."
    ),
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    required=True,
    help=N_("An .xlsx file to type into, or a .pdf to print and write on."),
)
@click.option(
    "--paper",
    type=click.Choice([paper.value for paper in Paper], case_sensitive=False),
    default=Paper.A4.value,
    help=N_("The size of the PDF. Default: A4."),
)
@rules_option
@click.option("--data", hidden=True, expose_value=False)
def form_command(output: Path, paper: str, rules_path: Path | None) -> None:
    write_blank_form(
        default_data_folder(), output, read_rules(rules_path, echo_warnings), Paper(paper)
    )
    click.echo(_("Wrote a blank form to {path}.").format(path=output))
