"""When the tables were last played, and the rounds that were marked."""

from datetime import date

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.index import Flag, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.records import Records
from dealer_assist.queries.rows import rounds_where
from dealer_assist.text import _


def last_began_ms(table: Journal) -> int | None:
    latest = list(rounds_where(table, "1", order_by="began_ms DESC", limit=1))
    return latest[0].began_ms if latest else None


def last_play_ms(records: Records) -> int | None:
    return max(filter(None, map(last_began_ms, records.tables)), default=None)


def last_day_played(records: Records, today: date) -> date:
    """The latest gaming day with play, up to today. With none, it is today."""
    days = (
        played.day
        for table in records.tables
        for played in rounds_where(table, "day <= ?", [today.isoformat()], "day DESC", limit=1)
    )
    try:
        return date.fromisoformat(max(days, default=today.isoformat()))
    except ValueError as error:
        message = _("A search table holds a day that is no date. Check the records.")
        raise Refusal("damaged", message) from error


def flagged_rounds(table: Journal, flag: Flag, day: date | None = None) -> list[RoundRow]:
    # The first condition is that of the index of flagged rounds. The plus keeps SQLite from
    # walking every round to save itself a sort.
    where, arguments = "flags != 0 AND flags & ?", list[object]([flag.value])
    if day:
        where, arguments = f"{where} AND day = ?", [*arguments, day.isoformat()]
    return list(rounds_where(table, where, arguments, order_by="+round"))
