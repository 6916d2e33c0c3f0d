"""Finding the rounds that a camera saw, and those whose pictures may go."""

from collections.abc import Iterable
from datetime import date

from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.table_rounds import TableRounds


def rounds_with_readings(rounds: TableRounds) -> list[int]:
    sql = """SELECT round FROM chosen WHERE EXISTS (
        SELECT 1 FROM entries WHERE entries.round = chosen.round AND type = 'hand_read')
        ORDER BY round"""
    return [row["round"] for row in rounds.select(sql)]


def last_finished_before(table: Journal, day: date) -> int:
    """Every round up to this one is finished, and is of an earlier gaming day."""
    sql = """SELECT min(round) AS round FROM (
        SELECT round FROM rounds WHERE day >= ? UNION ALL
        SELECT round FROM rounds WHERE status = 'open' UNION ALL
        SELECT max(round) + 1 FROM rounds)"""
    [first] = table.select(sql, [day.isoformat()])
    return int(first["round"] or 1) - 1


def idle_days(journals: Iterable[Journal], now_ms: int, days_of_use: int) -> int:
    """How many days have no entry, among today and the last `days_of_use` days that have one."""
    today = now_ms // DAY_MS
    sql = f"""SELECT DISTINCT at_ms / {DAY_MS} FROM entries WHERE at_ms < ?
        ORDER BY seq DESC LIMIT ?"""
    used = {day for j in journals for (day,) in j.query(sql, [today * DAY_MS, days_of_use])}
    latest = sorted(used)[-days_of_use:]
    return int(today - min(latest, default=today) - len(latest))


def flagged_rounds(table: Journal) -> list[int]:
    sql = "SELECT round FROM rounds WHERE flags != 0 AND flags & ?"
    return [row["round"] for row in table.select(sql, [Flag.DISPUTED.value])]
