"""`dealer-assist report`: each report as a PDF, and the registers as workbooks too."""

import getpass
import os
import re
import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import click

from dealer_assist.cli.options import DAY, data_option, progress_bar, user_option
from dealer_assist.cli.terminal import echo_warnings
from dealer_assist.data_folder import own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Paper
from dealer_assist.queries.cases import DisputeNumber
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.printing import log_printing, may_log_printing, write_report
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import N_, _

_COMMON_OPTIONS = (
    click.option(
        "-o",
        "--output",
        required=True,
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        help=N_("The file to write."),
    ),
    click.option(
        "--paper",
        type=click.Choice([paper.value for paper in Paper], case_sensitive=False),
        help=N_("Default: the house's setting."),
    ),
    user_option,
    data_option,
)
_NUMBER = click.argument("number", metavar="N", type=int)
_NUMBER_OR_LATEST = click.argument("number", metavar="[N]", type=int, required=False)
_DISPUTE = click.argument(
    "number", metavar="[N]", required=False, callback=lambda ctx, param, typed: _dispute(typed)
)
_DAY = click.argument("day", type=DAY, required=False)
_FROM = click.option("--from", "first_day", type=DAY, help=N_("The first gaming day."))
_TO = click.option("--to", "last_day", type=DAY, help=N_("The last gaming day."))
_TABLE = click.option("--table", metavar="NAME", help=N_("One table, by its name."))
_PERIOD = [_FROM, _TO, _TABLE]
_ROUNDS = click.option(
    "--rounds", "every_round", is_flag=True, help=N_("List every round as well.")
)
_DAY_ROUNDS = click.option(
    "--rounds/--no-rounds",
    "every_round",
    default=True,
    help=N_("List every round (default), or not."),
)
_PLAYERS_COPY = click.option(
    "--players-copy", is_flag=True, help=N_("Leave out other players and internal notes.")
)
_COMMANDS = {
    ReportKind.ROUND: (N_("One hand: cards, amounts, rules and timeline."), [_NUMBER, _TABLE]),
    ReportKind.DISPUTE: (
        N_("A dispute and its ruling; by default the latest."),
        [_DISPUTE, _PLAYERS_COPY],
    ),
    ReportKind.SHIFT: (
        N_("A shift's results, chips and checkpoint; by default the latest."),
        [_NUMBER_OR_LATEST, _TABLE],
    ),
    ReportKind.DAY: (
        N_("A gaming day's totals and rounds; by default the latest with play."),
        [_DAY, _DAY_ROUNDS, _TABLE],
    ),
    ReportKind.PERIOD: (
        N_("The totals of any run of days; by default all of them."),
        [_FROM, _TO, _ROUNDS, _TABLE],
    ),
    ReportKind.EXCEPTIONS: (
        N_("Every irregularity; by default of the latest day with play."),
        [_DAY, _FROM, _TO, _TABLE],
    ),
    ReportKind.SIGN: (N_("The limits, pay tables, fees and assumptions in force."), [_TABLE]),
    ReportKind.PROTECTION: (
        N_("Results and cards against chance; by default the last 30 days."),
        [_DAY, _FROM, _TO, _TABLE],
    ),
    ReportKind.DISPUTES: (N_("The register of disputes, as .pdf or .xlsx."), _PERIOD),
    ReportKind.DEALERS: (N_("Each dealer's pace and mistakes, as .pdf or .xlsx."), _PERIOD),
    ReportKind.PLAYERS: (N_("Each player's time, stakes and result, as .pdf or .xlsx."), _PERIOD),
    ReportKind.ACCOUNTS: (
        N_("Chips and results by day, shift and table, as .xlsx or .pdf."),
        _PERIOD,
    ),
    ReportKind.DEALER_SHEET: (N_("A round and its mishaps, on one page. Needs no records."), []),
}


def _dispute(typed: str | None) -> DisputeNumber | None:
    if typed is None or re.fullmatch("[0-9]+-[0-9a-f]{6}", typed):
        return typed
    number: int = click.INT(typed)
    return number


def _command(kind: ReportKind) -> click.Command:
    def write(day: date | None = None, **options: Any) -> None:
        if day and (options.get("first_day") or options.get("last_day")):
            raise click.UsageError(_("Give either DAY, or --from and --to."))
        if day:
            options.update(first_day=day, last_day=day)
        _write(kind, **options)

    summary, own_options = _COMMANDS[kind]
    for add_option in reversed((*_COMMON_OPTIONS, *own_options)):
        add_option(write)
    return click.command(kind.value, help=summary)(write)


def _write(
    kind: ReportKind, output: Path, paper: str | None, user: str | None, folder: Path, **fields: Any
) -> None:
    """`fields` are the command's own options, which are named as in `ReportRequest`."""
    request = ReportRequest(kind, paper=Paper(paper) if paper else None, **fields)
    write = _writer(kind, output)
    author, who = _author(folder, user) if user else (_unconfirmed(_account()), None)
    with progress_bar(request.title) as progress:
        warning = write(folder, request, output, author, progress)
    click.echo(_("Wrote {path}").format(path=output))
    if warning:
        echo_warnings(warning)
    if who:
        _log(folder, request, output, who)


def _writer(kind: ReportKind, output: Path) -> Callable[..., str]:
    suffix = output.suffix.lower()
    if not kind.is_register or suffix == ".pdf":
        return write_report
    if suffix != ".xlsx":
        text = _("End the file's name with .pdf for a page, or with .xlsx for a workbook.")
        raise Refusal("bad_output", text)
    # It brings every register, which no other report should wait for.
    from dealer_assist.services.reports.workbooks import write_register

    return write_register


def _account() -> str:
    try:
        return _("Computer account {name}").format(name=getpass.getuser())
    except (OSError, KeyError, ImportError):
        return _("Unknown computer account")


def _unconfirmed(name: str) -> str:
    return _("{name} (not signed in)").format(name=name)


def _author(folder: Path, user: str) -> tuple[str, Credentials | None]:
    """The journal is let go again at once: a long report must not keep its window from opening."""
    unconfirmed = _unconfirmed(user), None
    station = _free_station(folder)
    if station is None:
        return unconfirmed
    with station:
        station.sync_house()
        station.find_person(user)
        pin = "" if station.training else os.environ.get("DEALER_ASSIST_PIN")
        if pin is None and not sys.stdin.isatty():
            _not_logged(_("No PIN was given, at a prompt or in DEALER_ASSIST_PIN."))
            return unconfirmed
        who = Credentials(
            user, click.prompt(_("PIN"), hide_input=True, err=True) if pin is None else pin
        )
        person = station.authenticate(who)
    if may_log_printing(person):
        return person.name, who
    _not_logged(_("{name} may not write to the records.").format(name=person.name))
    return person.name, None


def _log(folder: Path, request: ReportRequest, output: Path, who: Credentials) -> None:
    if station := _free_station(folder):
        with station:
            try:
                station.act_as(who, Permission.DEAL)
                log_printing(station, request, output)
            except Refusal as refusal:
                _not_logged(refusal.message)


def _free_station(folder: Path) -> Station | None:
    """The desk's journal, or else the table's. Says why if neither can be written to."""
    reasons = []
    for path in reversed(own_journals(folder)):
        try:
            return Station(path)
        except Refusal as refusal:
            reasons.append(refusal.message)
    if reasons:
        _not_logged(reasons[0])
    return None


def _not_logged(reason: str) -> None:
    click.echo(_("This printing is not logged. {reason}").format(reason=reason), err=True)


report_command = click.Group(
    "report",
    [_command(kind) for kind in _COMMANDS],
    help=N_("Write a report as a PDF or a workbook."),
)
