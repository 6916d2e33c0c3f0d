"""`close`: closing gaming days."""

from datetime import date
from pathlib import Path

import click

from dealer_assist.cli.options import DAY, data_option, progress_bar, sign_in, user_option
from dealer_assist.cli.terminal import echo_lines
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.faults import InUse
from dealer_assist.queries.records import Records
from dealer_assist.services.closing import (
    check_days,
    check_desk_is_here,
    check_may_close,
    close_days,
)
from dealer_assist.services.opening import open_desk_station
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.statements.day_close import DayToClose, day_states
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import N_, _
from dealer_assist.text.phrases import rounds_text


@click.command(
    "close",
    short_help=N_("Check finished gaming days, and seal their totals."),
    help=N_(
        "As a manager, close every finished gaming day up to DAY; by default, all of them.\n\n"
        "Each is checked in full, and its totals are sealed. What is unresolved is listed, "
        "and does not stand in the way. A day that was reopened is closed again. Training "
        "needs no PIN.\n\n"
        "Exit status 1 means that a day could not be closed."
    ),
)
@click.argument("day", type=DAY, required=False)
@data_option
@user_option
def close_command(day: date | None, folder: Path, user: str | None) -> None:
    check_desk_is_here(folder)
    with _open_desk(folder) as station:
        sign_in(station, user, Permission.CLOSE)
        check_may_close(station)
        now_ms, today = station.clock(), station.today()
        with Records(folder, salvage=True) as records:
            states = [
                s for s in day_states(ReportScope(records, now_ms)) if s.day <= (day or today)
            ]
        days = [state.day for state in states if state.is_waiting]
        with progress_bar(_("Checking")) as progress:
            ready, refused = check_days(folder, days, now_ms, progress)
        close_days(station, ready)
    told: set[str] = set()
    for closed in ready:
        # What could concern any day, such as a silent table, is said once.
        news = [matter for matter in closed.unresolved if matter not in told]
        echo_lines(_summary(closed), *(f"  - {matter}" for matter in news))
        told.update(news)
    advice = _("{reason} Collect the records, or else close that day at the desk.")
    lacking = (s.closing for s in states if s.closing and s.closing.lacks_records)
    refused += [advice.format(reason=closing.why_reopened) for closing in lacking]
    if not (ready or refused):
        echo_lines(_("No finished gaming day is waiting to be closed."))
    if day and day >= today:
        echo_lines(_("The gaming day {day} is not over, so it stays open.").format(day=today))
    if refused:
        echo_lines(*refused)
        click.get_current_context().exit(1)


def _summary(closed: DayToClose) -> str:
    text = _("Closed {day}: {rounds}, house result {result} as paid.")
    if closed.unresolved:
        text = _("Closed {day}: {rounds}, house result {result} as paid. Unresolved: {count}.")
    return text.format(
        day=closed.entry.day,
        rounds=rounds_text(closed.totals.rounds),
        result=closed.currency.column(closed.totals.paid, signed=True),
        count=len(closed.unresolved),
    )


def _open_desk(folder: Path) -> Station:
    try:
        return open_desk_station(folder)
    except InUse as error:
        text = _("The desk in {folder} is open elsewhere. Close days from its Overview page.")
        raise Refusal("in_use", text.format(folder=folder)) from error
