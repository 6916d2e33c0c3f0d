"""Rounds with their boxes, streamed for an export."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.index import BoxRow, RoundRow
from dealer_assist.queries.table_rounds import TableRounds

_ROUNDS_A_READ = 200
_WITH_DISCARDS = [
    TYPE_NAMES[kind] for kind in (ev.HandDealt, ev.Discarded, ev.BoxRestated, ev.Reshuffled)
]


class ExportedRound(NamedTuple):
    row: RoundRow
    boxes: list[BoxRow]
    may_hold_discards: bool
    """The search tables hold everything but discards, and few rounds have any."""


def exported_rounds(rounds: TableRounds) -> Iterator[ExportedRound]:
    rows = (RoundRow(**row) for row in rounds.select("SELECT * FROM chosen ORDER BY round"))
    while batch := list(islice(rows, _ROUNDS_A_READ)):
        boxes = _boxes(rounds, [row.round for row in batch])
        exchanged = [number for number in boxes if any(box.exchange for box in boxes[number])]
        with_discards = _with_discards(rounds, exchanged)
        for row in batch:
            yield ExportedRound(row, boxes[row.round], row.round in with_discards)


def _boxes(rounds: TableRounds, numbers: list[int]) -> dict[int, list[BoxRow]]:
    boxes, where = defaultdict(list), _among("round", numbers)
    for row in rounds.read(lambda db: db["boxes"].rows_where(where, numbers, "round, box")):
        boxes[row["round"]].append(BoxRow(**row))
    return boxes


def _with_discards(rounds: TableRounds, numbers: list[int]) -> set[int]:
    where = f"{_among('round', numbers)} AND {_among('type', _WITH_DISCARDS)}"
    rows = rounds.journal.select(
        lambda db: db["entries"].rows_where(where, [*numbers, *_WITH_DISCARDS], select="round")
    )
    return {row["round"] for row in rows}


def _among(column: str, values: Sequence[object]) -> str:
    return f"{column} IN ({','.join('?' * len(values))})"
