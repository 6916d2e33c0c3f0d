"""The rounds that a report covers, table by table, checked before anything is added up."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.integrity.wording import counted
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.chain import MALFORMED, Row, entry_of, follows
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.house import Sealed
from dealer_assist.journal.index import put_index_rows
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.schema import create_search_tables
from dealer_assist.journal.seals import seal_holds
from dealer_assist.progress import Progress
from dealer_assist.queries.round_starts import (
    belongs_by_entries,
    first_and_last_days,
    numbers_by_entries,
)
from dealer_assist.queries.table_rounds import TableRounds as TableRounds
from dealer_assist.statements.inquiry import Inquiry, portion
from dealer_assist.text.dates import sortable_moment_text, time_text

CHECKED = 0.5
"""How much of a report's work is done once its rounds are checked."""
_MOST_NAMED = 20


class Days(NamedTuple):
    first: date
    last: date

    def holds(self, day: str) -> bool:
        return self.first.isoformat() <= day <= self.last.isoformat()


def chosen_days(
    inquiry: Inquiry, tables: Sequence[Journal], first: date | None, last: date | None
) -> Days:
    """An end that is left out is the first, or the latest, gaming day with play."""
    played = [day for table in tables for day in first_and_last_days(table)]
    played = played or [inquiry.calendar.gaming_day(inquiry.now_ms)]
    last = last or max([*played, first or date.min])
    first = first or min([*played, last])
    if first > last:
        raise Refusal("bad_period", f"The period ends on {last}, before it begins on {first}.")
    return Days(first, last)


def one_day(inquiry: Inquiry, tables: Sequence[Journal], day: date | None) -> Days:
    day = day or chosen_days(inquiry, tables, None, None).last
    return Days(day, day)


def days_text(inquiry: Inquiry, days: Days) -> str:
    begins_ms, ends_ms = inquiry.span_ms(*days)
    count = (days.last - days.first).days + 1
    which = f"Gaming day {days.first}" if count == 1 else f"{count:,} gaming days"
    begins = inquiry.time(begins_ms, time_text if count == 1 else sortable_moment_text)
    return f"{which}, {begins} to {inquiry.time(ends_ms, sortable_moment_text)}"


def rounds_of_days(inquiry: Inquiry, tables: Sequence[Journal], days: Days) -> list[TableRounds]:
    for table in tables:
        inquiry.sources.add_period(table, range(*inquiry.span_ms(*days)))
    share = CHECKED / max(len(tables), 1)
    with Workers() as workers:
        return [
            _checked(
                inquiry,
                TableRounds.of_days(table, *days),
                portion(inquiry.progress, n * share, (n + 1) * share),
                workers,
            )
            for n, table in enumerate(tables)
        ]


def rounds_of_shift(inquiry: Inquiry, table: Journal, shift: int) -> TableRounds:
    rounds = TableRounds.of_shift(table, shift)
    return _checked(inquiry, rounds, portion(inquiry.progress, 0, CHECKED))


def rule_sets(scope: Sequence[TableRounds]) -> dict[str, Rules]:
    return {key: rules for rounds in scope for key, rules in rounds.rule_sets().items()}


def _checked(
    inquiry: Inquiry, rounds: TableRounds, progress: Progress, workers: Workers | None = None
) -> TableRounds:
    journal = rounds.journal
    after_the_last = journal.last_round() + 1
    extent = rounds.extent() or range(after_the_last, after_the_last)
    first, last = _with_strays(rounds, extent.start, extent.stop - 1)
    if inquiry.check(journal, first, last, progress, workers).ok:
        return rounds
    by_entries = numbers_by_entries(rounds)
    rebuilt, left_out = _index_of(journal, sorted({*by_entries, *range(first, last + 1)}), progress)
    named = ", ".join(map(str, left_out[:_MOST_NAMED])) + ("…" if left_out[_MOST_NAMED:] else "")
    inquiry.remark(
        f"The figures for {journal.name} count only rounds whose own hashes and seals hold."
        + (f" They leave out {counted(len(left_out), 'round')}: {named}." if left_out else "")
    )
    return rounds.read_from(rebuilt)


def _with_strays(rounds: TableRounds, first: int, last: int) -> tuple[int, int]:
    """Widen the range over neighbours that belong in it by their entries.

    Otherwise, editing the search tables could hide the first or last rounds from the check.
    """
    journal = rounds.journal
    first, last = max(first, journal.identity.first_round), min(last, journal.last_round())
    while belongs_by_entries(rounds, first - 1):
        first -= 1
    while belongs_by_entries(rounds, last + 1):
        last += 1
    return first, last


def _index_of(
    journal: Journal, numbers: Sequence[int], progress: Progress
) -> tuple[sqlite3.Connection, list[int]]:
    # With no name, SQLite keeps the database in a temporary file, and deletes it afterwards.
    index, left_out = sqlite3.connect(""), []
    create_search_tables(index)
    for number in numbers:
        progress(1, 1)
        with suppress(Refusal, LookupError, *MALFORMED):
            if all(_holds(journal, row) for row in list(journal.rows("round = ?", [number]))):
                put_index_rows(index, journal.round(number))
                continue
        left_out.append(number)
    return index, left_out


def _holds(journal: Journal, row: Row) -> bool:
    previous = journal.hash_at(row.seq - 1) or b""
    if not follows(previous, row):
        return False
    event = entry_of(row).event
    return not isinstance(event, Sealed) or seal_holds(journal.identity, row, previous, event)
