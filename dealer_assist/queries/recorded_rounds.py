"""The finished rounds that a hand sheet's round could be."""

from datetime import date

from dealer_assist.journal.index import BoxRow, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.rows import boxes_where, rounds_where

_MOST_AT_ONE_TIME = 50


def with_digest(table: Journal, digest: str) -> list[RoundRow]:
    return list(rounds_where(table, "digest = ?", [digest]))


def numbered(table: Journal, number: int) -> list[RoundRow]:
    """That round, or none."""
    return list(rounds_where(table, "round = ? AND status != 'open'", [number]))


def of_day(table: Journal, day: date) -> list[RoundRow]:
    return list(rounds_where(table, "day = ? AND status != 'open'", [str(day)]))


def begun_around(table: Journal, at_ms: int | None, margin_ms: int) -> list[RoundRow]:
    if at_ms is None:
        return []
    where, span = (
        "began_ms BETWEEN ? AND ? AND status != 'open'",
        [at_ms - margin_ms, at_ms + margin_ms],
    )
    return list(rounds_where(table, where, span, "began_ms", _MOST_AT_ONE_TIME))


def boxes_of(table: Journal, number: int) -> list[BoxRow]:
    return list(boxes_where(table, "round = ?", [number]))
