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
from dealer_assist.cli.terminal import data_output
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
from dealer_assist.text import _

_Command = TypeVar("_Command", bound=Callable[..., None])


def _sheet_to_read(command: _Command) -> _Command:
    for decorate in (
        click.option(
            "--encoding",
            metavar="NAME",
            help="The code page of a file that is not Unicode, such as cp1252 or cp1251.",
        ),
        click.option(
            "--cards",
            type=click.Choice(["latin", "russian"], case_sensitive=False),
            help="Whether a Cyrillic Т is a ten (latin) or an ace (russian).",
        ),
        click.option(
            "--dates",
            type=click.Choice(["dmy", "mdy", "ymd"], case_sensitive=False),
            help="The order of day, month and year, if the sheet leaves 01/02/2026 open.",
        ),
        click.option(
            "--decimal",
            type=click.Choice(["point", "comma"], case_sensitive=False),
            help="The decimal mark, if the sheet leaves 1.250 open.",
        ),
        click.argument("path", metavar="SHEET", type=click.Path(path_type=Path)),
    ):
        command = decorate(command)
    return command


def _warn(*warnings: str) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


@click.command("settle")
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each box.")
@_sheet_to_read
@click.option("--data", hidden=True, expose_value=False)
def settle_command(path: Path, rules_path: Path | None, as_json: bool, **choices: Any) -> None:
    """Settle a hand sheet and explain it. Stores nothing.

    SHEET is a CSV, TSV or xlsx file with one row for each box, and the columns round, box, ante,
    decision, cards and dealer. Optional: bonus, player, blind, exchange, discards, paid, time.
    Where the rules use them: first_cards, jackpot, meter.
    """
    options = Options(**choices)
    rules = read_rules(rules_path, _warn, options.encoding)
    with progress_bar("Reading the sheet") as progress:
        sheet = read_sheet(path, rules, options, progress)
    lines = json_lines(sheet) if as_json else explained_lines(sheet)
    try:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    finally:
        # Last, where a person sees them, and even if the reader of a pipe has left.
        _warn(*(f"{doubt} No amount depends on it." for doubt in sheet.doubts))
        _warn(*filter(None, (sheet.other_currency, *sheet.findings.warnings)))


@click.command("import")
@rules_option
@click.option("--training", is_flag=True, help="Record in a training journal, made if need be.")
@_sheet_to_read
@click.option("--day", type=DAY, help="The gaming day of rounds with no date. Default: today.")
@click.option(
    "--repeated-hour",
    type=click.Choice(["first", "second"], case_sensitive=False),
    help="Which is meant, of a time that came twice when the clocks went back.",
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
    """Record a hand sheet, marked as entered later.

    All of it is recorded or none. Rounds that are already recorded add nothing. Without --rules,
    the table's rules in force apply.
    """
    options = Options(**choices)
    rules = read_rules(rules_path, _warn, options.encoding) if rules_path else None
    kind = is_training(folder)
    if kind is None and not training:
        raise Refusal(
            "no_journal",
            f"There are no records in {folder}. Name the table's data folder with --data, run "
            "dealer-assist to set up a live table, or add --training to begin a training journal.",
        )
    if training and kind is False:
        raise Refusal(
            "live_journal",
            f"The records in {folder} are live, and training never mixes with them. "
            "Leave out --training, or name an empty folder with --data.",
        )
    if kind is None:
        with progress_bar("Importing") as progress:
            done = importing.import_as_training(folder, path, rules, progress, options)
    else:
        with importing.open_for_import(folder) as station:
            sign_in(station, user, Permission.IMPORT)
            with progress_bar("Importing") as progress:
                done = importing.import_sheet(station, path, rules, progress, options)
    _warn(*done.warnings)
    click.echo(done.summary)


@click.command("export")
@click.option("--from", "first_day", type=DAY, help="The first gaming day, as YYYY-MM-DD.")
@click.option("--to", "last_day", type=DAY, help="The last gaming day, which is included.")
@click.option("--table", metavar="NAME", help="One table. Default: all.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A .csv, .tsv or .xlsx file. Default: CSV on standard output.",
)
@data_option
def export_command(
    first_day: date | None,
    last_day: date | None,
    table: str | None,
    output: Path | None,
    folder: Path,
) -> None:
    """Write recorded rounds as a hand sheet with their results.

    `settle` reads it back. Amounts are from the player's side. The rounds are checked first, and
    only sound ones are written. Exit status 1 means that the record has a fault.
    """
    # A bar would be drawn through rows that go to the same terminal.
    quiet = output is None and sys.stdout.isatty()
    with nullcontext(no_progress) if quiet else progress_bar("Exporting") as progress:
        if output is None:
            done = export_text(folder, data_output(), first_day, last_day, table, progress)
        else:
            done = export_sheet(folder, output, first_day, last_day, table, progress)
    for note in done.notes:
        click.echo(f"Note: {note}", err=True)
    if output is not None:
        click.echo(f"Wrote {done.summary} to {output}.")
    if done.faults:
        click.echo("\n".join(done.faults), err=True)
        raise click.exceptions.Exit(1)


@click.command("form")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    required=True,
    help="An .xlsx file to type into, or a .pdf to print and write on.",
)
@click.option(
    "--paper",
    type=click.Choice([paper.value for paper in Paper], case_sensitive=False),
    default=Paper.A4.value,
    help="The size of the PDF. Default: A4.",
)
@rules_option
@click.option("--data", hidden=True, expose_value=False)
def form_command(output: Path, paper: str, rules_path: Path | None) -> None:
    """Make a blank hand sheet. Needs no data folder.

    Once it is filled in, `settle` checks it and `import` records it.
    """
    write_blank_form(default_data_folder(), output, read_rules(rules_path, _warn), Paper(paper))
    click.echo(_("Wrote a blank form to {path}.").format(path=output))
