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
_RARE = (
    *(ev.Undone, ev.CardReplaced, ev.BoxRestated, ev.BoxCleared, ev.BoxVoided, ev.RoundVoided),
    *(ev.Reshuffled, ev.ExchangeRefused, ev.PaymentRecorded, ev.HandClaimed, ev.MeterRead),
)
_OUT_OF_ROUTINE = """
    SELECT round FROM entries WHERE round < 1e18 AND round IN (
        SELECT round FROM rounds WHERE {chosen} UNION
        SELECT +round FROM entries WHERE seq BETWEEN ? AND ? AND at_ms >= ? AND at_ms < ?)
    GROUP BY round HAVING max(type IN ({rare}))
        -- A jackpot's stake and its net cancel out, unless it won a prize.
        OR total(json_extract(payload, '$.jackpot')) FILTER (
            WHERE type IN ('box_staked', 'box_settled')
                AND payload GLOB '*"jackpot":[-1-9]*' AND json_valid(payload)) != 0
        OR max(type = 'hand_swept')
            > max(type = 'round_started' AND payload GLOB '*"lost_without_supervisor":true*')
        OR sum(type = 'box_staked') > count(DISTINCT box) FILTER (WHERE type = 'box_staked')
        OR sum(type = 'box_settled') > count(DISTINCT box) FILTER (WHERE type = 'box_settled')
        OR max(seq) FILTER (WHERE type = 'box_staked')
            > min(seq) FILTER (WHERE type IN ('hand_dealt', 'up_card_shown', 'dealer_opened'))
        OR max(seq) FILTER (WHERE type IN ('decided', 'exchanged'))
            > min(seq) FILTER (WHERE type = 'dealer_opened')
        OR max(seq) FILTER (WHERE type != 'sealed') > min(seq) FILTER (WHERE type = 'round_paid')"""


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


def out_of_routine(rounds: TableRounds, stretch: tuple[int, int], span_ms: range) -> set[int]:
    """Those with a rare entry, or one that is repeated or out of order, whatever their flags.

    It looks at these rounds, and at any other that has an entry in this stretch and this time.
    """
    rare = ", ".join(f"'{TYPE_NAMES[kind]}'" for kind in _RARE)
    sql = _OUT_OF_ROUTINE.format(chosen=rounds.where, rare=rare)
    rows = rounds.journal.select(sql, [*rounds.arguments, *stretch, span_ms.start, span_ms.stop])
    return {row["round"] for row in rows}


def may_hold_discards(table: Journal, number: int) -> bool:
    """The search tables hold everything but discards, and few rounds have any."""
    places = ",".join("?" * len(_WITH_DISCARDS))
    sql = f"SELECT seq FROM entries WHERE round = ? AND type IN ({places})"
    return bool(list(table.select(sql, [number, *_WITH_DISCARDS])))


def _starts_where(table: Journal, where: str, arguments: Sequence[object]) -> list[RoundStart]:
    rows = table.select(_STARTS + where, arguments)
    return [RoundStart(**row) for row in rows]
