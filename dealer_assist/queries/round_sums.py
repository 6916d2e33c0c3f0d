"""The boxes of each round, or of each shift, added up. Amounts are from the house's side."""

from collections.abc import Iterator
from typing import NamedTuple

from dealer_assist.game.wagers import STAKED_WAGERS, Wager
from dealer_assist.journal.index import NET_COLUMNS, Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.table_rounds import TableRounds

_LATE_EDITS = (Flag.LATE_EDIT | Flag.CORRECTED).value
_BY_ROUND = """
    SELECT round, began_ms, paid_ms, day, dealer, dealer_cards, status, chosen.flags AS flags,
        count(box) AS boxes, coalesce(-sum(paid), 0) AS paid,
        coalesce(sum(max(paid - computed, 0)), 0) AS overpaid,
        coalesce(sum(max(computed - paid, 0)), 0) AS underpaid,
        coalesce(sum(outcome = 'lose' AND cards = ''), 0) AS swept,
        coalesce(sum(paid != computed), 0) AS wrong_payments,
        coalesce(sum(outcome = 'void'), 0) AS void_boxes, {wagers}
    FROM chosen LEFT JOIN boxes USING (round) GROUP BY round ORDER BY {order}"""
_BY_SHIFT = """
    SELECT shift, -sum(paid) AS paid, min(round) AS first_round, max(round) AS last_round
    FROM rounds JOIN boxes USING (round) WHERE shift BETWEEN ? AND ? GROUP BY shift"""


class RoundSums(NamedTuple):
    table: str
    round: int
    began_ms: int
    paid_ms: int | None
    day: str
    dealer: str
    dealer_cards: str
    status: str
    flags: int
    boxes: int
    paid: int
    overpaid: int
    underpaid: int
    swept: int
    """Hands that lost with their cards not recorded."""
    wrong_payments: int
    void_boxes: int
    stakes: dict[Wager, int]
    """Without void boxes, whose chips went back."""
    results: dict[Wager, int]

    @property
    def staked(self) -> int:
        return sum(self.stakes.values())

    @property
    def computed(self) -> int:
        return sum(self.results.values())

    @property
    def is_finished(self) -> bool:
        return self.paid_ms is not None

    @property
    def is_void(self) -> bool:
        return self.status == "void"

    @property
    def has_late_edit(self) -> bool:
        return bool(self.flags & _LATE_EDITS)

    @property
    def dealt_by(self) -> str:
        """Empty for a round entered later: whoever typed it in did not deal it."""
        return "" if self.is_entered_later else self.dealer

    @property
    def is_entered_later(self) -> bool:
        return bool(self.flags & Flag.ENTERED_LATER.value)


class ShiftSums(NamedTuple):
    shift: int
    paid: int
    first_round: int
    last_round: int


def round_sums(rounds: TableRounds, *, by_time: bool = False) -> Iterator[RoundSums]:
    """In the order of their numbers, unless `by_time`."""
    column, table = rounds.box_column, rounds.journal.name
    terms = {wager.value: f"{column(wager)} * (outcome != 'void')" for wager in STAKED_WAGERS}
    terms |= {name: f"-{column(name)}" for name in NET_COLUMNS.values()}
    sql = _BY_ROUND.format(
        wagers=", ".join(f"coalesce(sum({term}), 0) AS {name}" for name, term in terms.items()),
        order="began_ms,round" if by_time else "round",
    )
    for row in rounds.select(sql):
        stakes: dict[Wager, int] = {wager: row.pop(wager) for wager in STAKED_WAGERS}
        results = {wager: row.pop(name) for wager, name in NET_COLUMNS.items()}
        yield RoundSums(table, stakes=stakes, results=results, **row)


def shift_sums(table: Journal, first: int, last: int) -> list[ShiftSums]:
    return [ShiftSums(**row) for row in table.select(_BY_SHIFT, (first, last))]
