"""What the entries themselves say of a round, which holds even if the search tables do not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.table_rounds import TableRounds

_STARTS = """
    SELECT round, seq, day FROM (
        SELECT round, seq, json_extract(payload, '$.day') AS day,
            json_extract(payload, '$.shift') AS shift
        FROM entries WHERE type = 'round_started' AND round < 1e18 AND json_valid(payload)
    ) WHERE """
_WITH_DISCARDS = [
    TYPE_NAMES[kind] for kind in (ev.HandDealt, ev.Discarded, ev.BoxRestated, ev.Reshuffled)
]
_END_DAYS = (
    "SELECT min(day) AS day FROM rounds UNION ALL SELECT max(day) FROM rounds WHERE day <= ?"
)


class RoundStart(NamedTuple):
    round: int
    seq: int
    day: str


def start_of(table: Journal, number: int) -> RoundStart | None:
    starts = _starts_where(table, "round = ?", [number])
    return starts[0] if starts else None


def numbers_by_entries(rounds: TableRounds) -> set[int]:
    """Which rounds belong to these days or this shift. It reads the whole journal."""
    return {start.round for start in _starts_where(rounds.journal, rounds.where, rounds.arguments)}


def belongs_by_entries(rounds: TableRounds, number: int) -> bool:
    where = f"round = ? AND {rounds.where}"
    return bool(_starts_where(rounds.journal, where, [number, *rounds.arguments]))


def first_and_last_days(table: Journal, today: date) -> Iterator[date]:
    """Up to today. The last round's own word is taken too, in case the search tables lost it."""
    days = [row["day"] for row in table.select(_END_DAYS, [today.isoformat()])]
    if last := start_of(table, table.last_round()):
        days.append(last.day)
    for day in days:
        with suppress(TypeError, ValueError):
            if (played := date.fromisoformat(day)) <= today:
                yield played


def rounds_touched(table: Journal, span_ms: range) -> set[int]:
    """Rounds of any day that were approved, flagged or entered, and have an entry in this time."""
    sql = """SELECT round FROM rounds WHERE flags != 0 AND flags & ? AND EXISTS (
        SELECT 1 FROM entries WHERE entries.round = rounds.round AND at_ms >= ? AND at_ms < ?)"""
    flags = Flag.APPROVED | Flag.DISPUTED | Flag.DISPUTE_WITHDRAWN | Flag.ENTERED_LATER
    rows = table.select(sql, (flags.value, span_ms.start, span_ms.stop))
    return {row["round"] for row in rows}


def may_hold_discards(table: Journal, number: int) -> bool:
    """The search tables hold everything but discards, and few rounds have any."""
    places = ",".join("?" * len(_WITH_DISCARDS))
    sql = f"SELECT seq FROM entries WHERE round = ? AND type IN ({places})"
    return bool(list(table.select(sql, [number, *_WITH_DISCARDS])))


def _starts_where(table: Journal, where: str, arguments: Sequence[object]) -> list[RoundStart]:
    rows = table.select(_STARTS + where, arguments)
    return [RoundStart(**row) for row in rows]
