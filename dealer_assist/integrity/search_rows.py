"""Comparing the search tables with the rows that the entries give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from dealer_assist.integrity.result import Finding, Kind
from dealer_assist.integrity.storage import raw_query
from dealer_assist.journal.faults import Unreadable
from dealer_assist.journal.index import BoxRow, RoundRow, index_rows
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.text import _


def false_search_rows(journal: Journal, logs: Sequence[RoundLog]) -> Iterator[Finding]:
    bounds = min(log.number for log in logs), max(log.number for log in logs)
    try:
        rounds = _stored(journal, "rounds", RoundRow, bounds)
        boxes = _stored(journal, "boxes", BoxRow, bounds)
    except Unreadable:
        yield Finding(
            Kind.SEARCH, _("The search tables cannot be read from here."), None, bounds[0]
        )
        return
    for log in logs:
        number, (row, box_rows) = log.number, index_rows(log)
        if (stored := rounds[number]) != [row]:
            yield Finding(Kind.SEARCH, _difference("rounds", [row], stored), None, number)
        stored = boxes[number]
        if stored != box_rows and Counter(stored) != Counter(box_rows):
            yield Finding(Kind.SEARCH, _difference("boxes", box_rows, stored), None, number)


def _stored(
    journal: Journal, table: str, kind: type[RoundRow | BoxRow], bounds: tuple[int, int]
) -> dict[int, list[Any]]:
    """A journal of an older format lacks the last columns, and their defaults stand in."""
    by_round, width = defaultdict(list), len(kind._fields)
    for row in raw_query(journal, f"SELECT * FROM {table} WHERE round BETWEEN ? AND ?", bounds):
        by_round[row[0]].append(row if len(row) == width else kind(*row))
    return by_round


def _difference(table: str, wanted: Sequence[RoundRow | BoxRow], stored: list[Any]) -> str:
    if len(stored) != len(wanted):
        text = (
            _("The search table '{table}' lacks a row for this round.")
            if len(stored) < len(wanted)
            else _("The search table '{table}' has a row too many for this round.")
        )
        return text.format(table=table)
    right, column, value, found = next(
        (right, column, value, found)
        for right, row in zip(wanted, stored, strict=True)
        for column, value, found in zip(right._fields, right, row, strict=True)
        if value != found
    )
    box = right.box if isinstance(right, BoxRow) else None
    text = (
        _(
            "The search table '{table}' was edited: '{column}' is {found}, "
            "but the entries give {value}."
        )
        if box is None
        else _(
            "The search table '{table}' was edited: '{column}' for box {box} is {found}, "
            "but the entries give {value}."
        )
    )
    return text.format(
        table=table, column=column, box=box, found=f"{found!r:.40}", value=f"{value!r:.40}"
    )
