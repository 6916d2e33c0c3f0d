"""The rounds and players that a dealer looks back at."""

from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.rows import boxes_where, rounds_where

_FINISHED = "status != 'open'"
_DEALT_HERE = f"{_FINISHED} AND NOT flags & {Flag.ENTERED_LATER.value}"
_ENTERED_LATER = f"{_FINISHED} AND flags & {Flag.ENTERED_LATER.value}"


def dealt_here(table: Journal, count: int) -> list[int]:
    """The last finished rounds that did not come from a hand sheet, newest first."""
    return [row.round for row in rounds_where(table, _DEALT_HERE, (), "round DESC", count)]


def last_finished(table: Journal) -> int | None:
    """The last round dealt here, or else the last one from a hand sheet."""
    return _first(table, _DEALT_HERE, "round DESC") or _first(table, _FINISHED, "round DESC")


def neighbours(table: Journal, log: RoundLog) -> tuple[int | None, int | None]:
    """The finished rounds before and after this one that were entered in the same way."""
    alike = _ENTERED_LATER if log.start.late else _DEALT_HERE
    return (
        _first(table, f"{alike} AND round < ?", "round DESC", log.number),
        _first(table, f"{alike} AND round > ?", "round", log.number),
    )


def players_since(table: Journal, number: int) -> list[str]:
    """The names in the rounds after this one, newest first."""
    rows = boxes_where(table, "round > ? AND player != ''", (number,), "round DESC, box")
    return list(dict.fromkeys(row.player for row in rows))


def _first(table: Journal, where: str, order_by: str, *arguments: int) -> int | None:
    found = [row.round for row in rounds_where(table, where, arguments, order_by, 1)]
    return found[0] if found else None
