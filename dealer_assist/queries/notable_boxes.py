"""Boxes that stand out from ordinary play. Amounts are from the player's side."""

from collections.abc import Sequence
from typing import NamedTuple

from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.rows import boxes_where
from dealer_assist.queries.table_rounds import TableRounds

_BOXES = """
    SELECT round, box, began_ms, dealer, digest IS NOT NULL AS is_entered_later,
        player, cards, hand, computed, paid, boxes.flags AS flags
    FROM chosen JOIN boxes USING (round) WHERE {} ORDER BY round, box"""


class NotableBox(NamedTuple):
    round: int
    box: int
    began_ms: int
    dealer: str
    is_entered_later: bool
    player: str
    cards: str
    hand: str | None
    computed: int
    paid: int
    flags: int


def large_wins(rounds: TableRounds) -> list[NotableBox]:
    return _boxes(rounds, "chosen.flags & ? AND boxes.flags & ?", [Flag.LARGE_WIN.value] * 2)


def paid_differently(rounds: TableRounds) -> list[NotableBox]:
    return _boxes(rounds, "paid != computed")


def flagged_as_disputed(table: Journal) -> list[HandRef]:
    boxes = boxes_where(table, "flags & ?", [Flag.DISPUTED.value])
    return [HandRef(table.id, box.round, box.box) for box in boxes]


def _boxes(rounds: TableRounds, where: str, arguments: Sequence[object] = ()) -> list[NotableBox]:
    return [NotableBox(**row) for row in rounds.select(_BOXES.format(where), arguments)]
