"""The day so far, across all tables. It is added up as the day report adds it up."""

from datetime import date
from typing import NamedTuple

from dealer_assist.integrity.witnesses import Witnesses
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import last_began_ms, last_day_played
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.queries.totals import ChartPoint, PeriodTotals, Totals
from dealer_assist.statements.attention import Attention, needs_attention


class TableDay(NamedTuple):
    name: str
    totals: Totals
    last_ms: int | None


class LastCheck(NamedTuple):
    at_ms: int
    """Of the journal that was checked longest ago."""
    faults: int
    unchecked: list[str]


class Overview(NamedTuple):
    day: date
    """Today, or else the latest gaming day with play."""
    is_today: bool
    totals: Totals
    adjustments: int
    """Posted on the day, from the house's side."""
    tables: list[TableDay]
    running: list[ChartPoint]
    attention: list[Attention]
    check: LastCheck | None


def overview_of(records: Records, now_ms: int, progress: Progress = no_progress) -> Overview:
    today = records.house.calendar.gaming_day(now_ms)
    day = last_day_played(records, today)
    rounds = [TableRounds.of_days(table, day, day) for table in records.tables]
    totals, cases = PeriodTotals(rounds, progress), Cases(records.journals)
    by_table = totals.by(lambda group: group.table)
    # A replaced terminal's journal comes after its predecessor's, and so speaks for the table.
    last_played = {table.name: last_began_ms(table) for table in records.tables}
    return Overview(
        day,
        day == today,
        totals.whole,
        -sum(item.amount for item in cases.adjustments() if item.day == day.isoformat()),
        [TableDay(name, by_table.get(name, Totals()), ms) for name, ms in last_played.items()],
        totals.running,
        needs_attention(records, cases, day, now_ms),
        _last_check(records),
    )


def _last_check(records: Records) -> LastCheck | None:
    witnesses = Witnesses(records.journals, records.own)
    checks = [(journal.title, witnesses.last_check(journal)) for journal in records.journals]
    done = [check for _name, check in checks if check]
    if not done:
        return None
    unchecked = [name for name, check in checks if not check]
    return LastCheck(min(c.at_ms for c in done), sum(c.seen.faults for c in done), unchecked)
