"""Closing gaming days: checking them in full, and sealing their totals in the desk's journal."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from dealer_assist.data_folder import DESK_JOURNAL, TABLE_JOURNAL
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.progress import Progress, no_progress, stage
from dealer_assist.queries.records import Records
from dealer_assist.services.authority import why_only_reads
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.statements.checked import check_scope
from dealer_assist.statements.day_close import DayToClose, closing_scope, days_to_close
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _


class CheckedDays(NamedTuple):
    ready: list[DayToClose]
    refused: list[str]
    """Why each of the others cannot be closed."""


def check_may_close(station: Station) -> None:
    station.require(Permission.CLOSE)
    if not station.journal.is_desk:
        raise Refusal("only_reads", _("Days are closed at the desk."))
    with Records(station.folder, salvage=True) as records:
        if reason := why_only_reads(station, records):
            text = _("Days are closed at the desk that rules. {reason}")
            raise Refusal("only_reads", text.format(reason=reason))


def check_desk_is_here(folder: Path) -> None:
    """A table with no desk elsewhere may begin its own. One that follows a desk must not."""
    with Records(folder, salvage=True) as records:
        has_own = (folder / DESK_JOURNAL).exists() or not (folder / TABLE_JOURNAL).exists()
        if not has_own and records.own[0].events(KeyPinned):
            text = _("{table} follows a desk on another machine. Close days there.")
            raise Refusal("only_reads", text.format(table=records.own[0].name))


def check_days(
    folder: Path, days: Sequence[date], now_ms: int, progress: Progress = no_progress
) -> CheckedDays:
    """Only reads. A day that is damaged does not hold up the others."""
    checked = CheckedDays([], [])
    with Records(folder, salvage=True) as records, records.snapshot():
        today = records.house.calendar.gaming_day(now_ms)
        if early := [day for day in days if day >= today]:
            text = _("The gaming day {day} is not over, so it cannot be closed.")
            raise Refusal("day_not_over", text.format(day=early[0]))
        runs = list(_runs(ReportScope(records, now_ms), days))
        for place, run in enumerate(runs):
            part = stage(progress, place / len(runs), (place + 1) / len(runs))
            _check_run(records, run, now_ms, part, checked)
    return checked


def _runs(scope: ReportScope, days: Sequence[date]) -> Iterator[list[date]]:
    """Days with no closed one between them, since one check of many is the quicker."""
    closed = [day for day, closing in scope.closed_days.items() if closing.stands]
    run: list[date] = []
    for day in sorted(days):
        if run and any(str(run[-1]) < between < str(day) for between in closed):
            yield run
            run = []
        run.append(day)
    yield from filter(None, [run])


def _check_run(
    records: Records, run: Sequence[date], now_ms: int, progress: Progress, checked: CheckedDays
) -> None:
    scope = ReportScope(records, now_ms)
    try:
        subject = closing_scope(scope, run)
        checked.ready.extend(days_to_close(check_scope(scope, progress=progress), subject))
    except Refusal as refusal:
        if len(run) == 1:
            text = _("{day} cannot be closed. {reason}")
            checked.refused.append(text.format(day=run[0], reason=refusal))
            return
        for half in (run[: len(run) // 2], run[len(run) // 2 :]):
            _check_run(records, half, now_ms, lambda *_position: progress(1, 1), checked)


def close_days(station: Station, days: Sequence[DayToClose]) -> None:
    """Whatever a table has written since they were checked reopens them, so nothing is missed."""
    check_may_close(station)
    for day in days:
        # One at a time, so that each has a seal of its own.
        station.record(day.entry)
