"""What each named player won or lost in each gaming day, over all the tables that are added."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from dealer_assist.journal.reader import Journal
from dealer_assist.queries.boxes import boxes_of
from dealer_assist.queries.cases import Adjustment, Cases
from dealer_assist.queries.search.names import name_key
from dealer_assist.queries.table_rounds import TableRounds

_BY_PLAYER = """
    SELECT day, player, sum(paid) AS paid, max(began_ms) AS at_ms, round, box
    FROM chosen JOIN boxes USING (round) WHERE player != '' GROUP BY day, player"""


class LatestChange(NamedTuple):
    at_ms: int
    hand: tuple[str, int, int]
    """Journal id, round and box."""


@dataclass(slots=True)
class PlayerDay:
    day: str
    key: str
    name: str
    latest: LatestChange
    result: int = 0
    """From the player's side, as paid and after the day's adjustments."""
    journals: set[str] = field(default_factory=set)


class PlayerDays:
    def __init__(self) -> None:
        self._days: dict[tuple[str, str], PlayerDay] = {}

    def add_day(self, table: Journal, cases: Cases, day: date) -> None:
        """Straight from the records, with nothing checked."""
        self.add_rounds(TableRounds.of_days(table, day, day))
        for item in cases.adjustments():
            if (item.hand.journal, item.day) == (table.id, day.isoformat()):
                self.add_adjustment(item, adjusted_player(table, cases, item))

    def add_rounds(self, rounds: TableRounds) -> None:
        # Beside a lone max(), SQLite gives the round and box of the row that has it.
        for row in rounds.select(_BY_PLAYER):
            hand = (rounds.journal.id, row["round"], row["box"])
            self._add(row["day"], row["player"], row["paid"], LatestChange(row["at_ms"], hand))

    def add_adjustment(self, item: Adjustment, player: str) -> None:
        hand = (item.hand.journal, item.hand.round, item.hand.box)
        self._add(item.day, player, item.amount, LatestChange(item.at_ms, hand))

    def past(self, threshold: int) -> list[PlayerDay]:
        """By day, and the largest first. Nobody passes a threshold of 0, which means none."""
        found = (day for day in self._days.values() if 0 < threshold < abs(day.result))
        return sorted(found, key=lambda day: (day.day, -abs(day.result), day.key))

    def _add(self, day: str, name: str, amount: int, change: LatestChange) -> None:
        if key := name_key(name):
            found = self._days.setdefault((day, key), PlayerDay(day, key, name, change))
            found.result += amount
            found.journals.add(change.hand[0])
            found.latest = max(found.latest, change)


def adjusted_player(table: Journal, cases: Cases, item: Adjustment) -> str:
    """The name on the box, so that an adjustment goes where the hand's result went."""
    hand = item.hand
    boxes = [] if hand in cases.astray else boxes_of(table, hand.round)
    return next((box.player for box in boxes if box.box == hand.box), "")
