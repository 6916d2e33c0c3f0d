"""`dealer-assist report`: each report as a PDF."""

import getpass
import os
import sys
from collections.abc import Callable
from datetime import date
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dealer_assist.cli.options import DAY, data_option, progress_bar, user_option
from dealer_assist.data_folder import own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Paper
from dealer_assist.services.reports.request import ReportKind, ReportRequest

if TYPE_CHECKING:
    from dealer_assist.services.station import Credentials, Station

_Fields = dict[str, Any]

_table_option = click.option("--table", metavar="NAME", help="One table, by its name.")
_from_option = click.option("--from", "first", type=DAY, help="The first gaming day.")
_to_option = click.option("--to", "last", type=DAY, help="The last gaming day.")


@click.group("report")
def report_command() -> None:
    """Write a report as a PDF."""


def _report(kind: ReportKind) -> Callable[[Callable[..., _Fields]], click.Command]:
    """Make a subcommand of a function that turns its own options into a request's fields."""

    def register(fields: Callable[..., _Fields]) -> click.Command:
        @click.option(
            "-o",
            "--output",
            required=True,
            type=click.Path(path_type=Path, readable=False),
            metavar="FILE",
            help="The PDF to write.",
        )
        @click.option(
            "--paper",
            type=click.Choice([paper.value for paper in Paper], case_sensitive=False),
            help="Default: the house's setting.",
        )
        @user_option
        @data_option
        @wraps(fields)
        def command(
            output: Path, paper: str | None, user: str | None, folder: Path, **own: Any
        ) -> None:
            request = ReportRequest(kind, paper=Paper(paper) if paper else None, **fields(**own))
            _write(folder, request, output, user)

        return report_command.command(kind.value)(command)

    return register


@_report(ReportKind.ROUND)
@click.argument("number", metavar="N", type=int)
@_table_option
def _round(number: int, table: str | None) -> _Fields:
    """One hand: cards, amounts, rules and timeline."""
    return {"number": number, "table": table}


@_report(ReportKind.DISPUTE)
@click.argument("number", metavar="[N]", type=int, required=False)
@click.option("--players-copy", is_flag=True, help="Leave out other players and internal notes.")
def _dispute(number: int | None, players_copy: bool) -> _Fields:
    """A dispute and its ruling; by default the latest."""
    return {"number": number, "players_copy": players_copy}


@_report(ReportKind.SHIFT)
@click.argument("number", metavar="[N]", type=int, required=False)
@_table_option
def _shift(number: int | None, table: str | None) -> _Fields:
    """A shift's results, chips and checkpoint; by default the latest."""
    return {"number": number, "table": table}


@_report(ReportKind.DAY)
@click.argument("day", type=DAY, required=False)
@_table_option
def _day(day: date | None, table: str | None) -> _Fields:
    """A gaming day's totals and rounds; by default the latest with play."""
    return {"first_day": day, "table": table}


@_report(ReportKind.PERIOD)
@_from_option
@_to_option
@click.option("--rounds", "every_round", is_flag=True, help="List every round as well.")
@_table_option
def _period(first: date | None, last: date | None, every_round: bool, table: str | None) -> _Fields:
    """The totals of any run of days; by default all of them."""
    return {"first_day": first, "last_day": last, "every_round": every_round, "table": table}


@_report(ReportKind.EXCEPTIONS)
@click.argument("day", type=DAY, required=False)
@_from_option
@_to_option
@_table_option
def _exceptions(
    day: date | None, first: date | None, last: date | None, table: str | None
) -> _Fields:
    """Every irregularity; by default of the latest day with play."""
    return {**_days(day, first, last), "table": table}


@_report(ReportKind.SIGN)
@_table_option
def _sign(table: str | None) -> _Fields:
    """The limits, pay tables, fees and assumptions in force."""
    return {"table": table}


@_report(ReportKind.PROTECTION)
@click.argument("day", type=DAY, required=False)
@_from_option
@_to_option
@_table_option
def _protection(
    day: date | None, first: date | None, last: date | None, table: str | None
) -> _Fields:
    """Results and cards against chance; by default the last 30 days."""
    return {**_days(day, first, last), "table": table}


def _days(day: date | None, first: date | None, last: date | None) -> _Fields:
    if day and (first or last):
        raise click.UsageError("Give either DAY, or --from and --to.")
    return {"first_day": day or first, "last_day": day or last}


def _write(folder: Path, request: ReportRequest, output: Path, user: str | None) -> None:
    from dealer_assist.services.reports.printing import write_report

    author, who = _author(folder, user) if user else (f"{_account()} (not signed in)", None)
    with progress_bar(request.title) as progress:
        write_report(folder, request, output, author, progress)
    click.echo(f"Wrote {output}")
    if who:
        _log(folder, request, output, who)


def _account() -> str:
    try:
        return f"Computer account {getpass.getuser()}"
    except (OSError, KeyError, ImportError):
        return "Unknown computer account"


def _author(folder: Path, user: str) -> "tuple[str, Credentials | None]":
    """The journal is let go again at once: a long report must not keep its window from opening."""
    from dealer_assist.services.reports.printing import may_log_printing
    from dealer_assist.services.station import Credentials

    unconfirmed = f"{user} (not signed in)", None
    station = _free_station(folder)
    if station is None:
        return unconfirmed
    with station:
        station.sync_house()
        station.find_person(user)
        pin = "" if station.training else os.environ.get("DEALER_ASSIST_PIN")
        if pin is None and not sys.stdin.isatty():
            _not_logged("No PIN was given, at a prompt or in DEALER_ASSIST_PIN.")
            return unconfirmed
        who = Credentials(
            user, click.prompt("PIN", hide_input=True, err=True) if pin is None else pin
        )
        person = station.authenticate(who)
    if may_log_printing(person):
        return person.name, who
    _not_logged(f"{person.name} may not write to the records.")
    return person.name, None


def _log(folder: Path, request: ReportRequest, output: Path, who: "Credentials") -> None:
    from dealer_assist.services.permissions import Permission
    from dealer_assist.services.reports.printing import log_printing

    if station := _free_station(folder):
        with station:
            try:
                station.sign_in(who, Permission.DEAL)
                log_printing(station, request, output)
            except Refusal as refusal:
                _not_logged(refusal.message)


def _free_station(folder: Path) -> "Station | None":
    """The desk's journal, or else the table's. Says why if neither can be written to."""
    from dealer_assist.services.station import Station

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
    click.echo(f"This printing is not logged. {reason}", err=True)
