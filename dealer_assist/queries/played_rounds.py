"""Finished rounds with their boxes, for game protection."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from dealer_assist.journal.index import BoxRow, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.rows import rounds_where
from dealer_assist.queries.table_rounds import TableRounds

_BOXES = """
    SELECT round AS number, day, dealer, deck, rules, dealer_cards, chosen.flags AS round_flags,
        boxes.*
    FROM chosen JOIN boxes USING (round) ORDER BY chosen.round, box"""


class PlayedRound(NamedTuple):
    number: int
    day: str
    dealer: str
    deck: str
    rules: str
    dealer_cards: str
    round_flags: int


def played_rounds(rounds: TableRounds) -> Iterator[tuple[PlayedRound, list[BoxRow]]]:
    def take_round(row: dict[str, object]) -> PlayedRound:
        return PlayedRound._make(map(row.pop, PlayedRound._fields))

    for played, rows in groupby(rounds.select(_BOXES), take_round):
        yield played, [BoxRow(**row) for row in rows]


def last_round_with_a_deck(table: Journal) -> RoundRow | None:
    rows = list(rounds_where(table, "deck != ''", order_by="round DESC", limit=1))
    return rows[0] if rows else None
