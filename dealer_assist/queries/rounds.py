"""Rows of the search table `rounds`.

They are read with `db.query`, because `rows_where` would take a dropped table for an empty one.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.index import Flag, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.records import Records
from dealer_assist.text import _

_FINISHED = "status != 'open'"
_DEALT_HERE = f"{_FINISHED} AND NOT flags & {Flag.ENTERED_LATER.value}"
_ENTERED_LATER = f"{_FINISHED} AND flags & {Flag.ENTERED_LATER.value}"
_MOST_AT_ONE_TIME = 50


class LaterRounds(NamedTuple):
    rounds: int
    first: int
    last: int
    day: str
    """That of the first."""


def rounds_where(
    table: Journal,
    where: str,
    arguments: Sequence[object] = (),
    order_by: str = "round",
    limit: int = -1,
) -> list[RoundRow]:
    sql = f"SELECT * FROM rounds WHERE {where} ORDER BY {order_by} LIMIT {limit}"
    return [RoundRow(**row) for row in table.select(sql, arguments)]


def first_round_where(
    table: Journal, where: str, arguments: Sequence[object] = (), order_by: str = "round"
) -> RoundRow | None:
    found = rounds_where(table, where, arguments, order_by, limit=1)
    return found[0] if found else None


def round_row(table: Journal, number: int) -> RoundRow | None:
    return first_round_where(table, "round = ?", [number])


def finished_round(table: Journal, number: int) -> RoundRow | None:
    return first_round_where(table, f"round = ? AND {_FINISHED}", [number])


def finished_on(table: Journal, day: date) -> list[RoundRow]:
    return rounds_where(table, f"day = ? AND {_FINISHED}", [day.isoformat()])


def begun_around(table: Journal, at_ms: int | None, margin_ms: int) -> list[RoundRow]:
    """Finished rounds only."""
    if at_ms is None:
        return []
    where = f"began_ms BETWEEN ? AND ? AND {_FINISHED}"
    span = [at_ms - margin_ms, at_ms + margin_ms]
    return rounds_where(table, where, span, "began_ms", _MOST_AT_ONE_TIME)


def with_digest(table: Journal, digest: str) -> list[RoundRow]:
    return rounds_where(table, "digest = ?", [digest])


def flagged_rounds(table: Journal, flag: Flag, day: date | None = None) -> list[RoundRow]:
    # The first condition is that of the index of flagged rounds. The plus keeps SQLite from
    # walking every round to save itself a sort.
    where, arguments = "flags != 0 AND flags & ?", list[object]([flag.value])
    if day:
        where, arguments = f"{where} AND day = ?", [*arguments, day.isoformat()]
    return rounds_where(table, where, arguments, order_by="+round")


def rounds_in_no_shift(table: Journal, span_ms: range) -> list[int]:
    """Those entered later with a time in this span. A hand sheet names no shift."""
    where = "began_ms >= ? AND began_ms < ? AND shift = 0"
    rows = rounds_where(table, where, (span_ms.start, span_ms.stop), order_by="began_ms")
    return [row.round for row in rows]


def dealt_here(table: Journal, count: int) -> list[int]:
    """The last finished rounds that did not come from a hand sheet, newest first."""
    return [row.round for row in rounds_where(table, _DEALT_HERE, (), "round DESC", count)]


def last_finished(table: Journal) -> int | None:
    """The last round dealt here, or else the last one from a hand sheet."""
    return _number(_last(table, _DEALT_HERE) or _last(table, _FINISHED))


def neighbours(table: Journal, log: RoundLog) -> tuple[int | None, int | None]:
    """The finished rounds before and after this one that were entered in the same way."""
    alike = _ENTERED_LATER if log.start.late else _DEALT_HERE
    before = _last(table, f"{alike} AND round < ?", [log.number])
    after = first_round_where(table, f"{alike} AND round > ?", [log.number])
    return _number(before), _number(after)


def last_open_round(table: Journal) -> int | None:
    return _number(_last(table, "status = 'open'"))


def last_round_with_a_deck(table: Journal) -> RoundRow | None:
    return _last(table, "deck != ''")


def last_began_ms(table: Journal) -> int | None:
    latest = first_round_where(table, "1", order_by="began_ms DESC")
    return latest.began_ms if latest else None


def last_play_ms(records: Records) -> int | None:
    return max(filter(None, map(last_began_ms, records.tables)), default=None)


def rounds_after(table: Journal, day: date) -> LaterRounds | None:
    sql = "SELECT count(*) AS rounds, min(+round) AS first, max(+round) AS last FROM rounds"
    (found,) = table.select(f"{sql} WHERE day > ?", [day.isoformat()])
    first = round_row(table, found["first"]) if found["rounds"] else None
    return LaterRounds(**found, day=first.day) if first else None


def last_day_played(records: Records, today: date) -> date:
    """The latest gaming day with play, up to today. With none, it is today."""
    days = (
        played.day
        for table in records.tables
        if (played := first_round_where(table, "day <= ?", [today.isoformat()], "day DESC"))
    )
    try:
        return date.fromisoformat(max(days, default=today.isoformat()))
    except ValueError as error:
        message = _("A search table holds a day that is no date. Check the records.")
        raise Refusal("damaged", message) from error


def _last(table: Journal, where: str, arguments: Sequence[object] = ()) -> RoundRow | None:
    return first_round_where(table, where, arguments, "round DESC")


def _number(row: RoundRow | None) -> int | None:
    return row.round if row else None
