"""Some of one table's rounds: those of a run of days, a shift or a deck."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from dealer_assist.game.rules import Rules
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.shifts import DealerChanged
from dealer_assist.journal.index import BoxRow, Flag, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.boxes import box_column

if TYPE_CHECKING:
    from sqlite_utils import Database

_ROUNDS_A_READ = 200
_NOTABLE_BOXES = """
    SELECT round, box, began_ms, dealer, digest IS NOT NULL AS is_entered_later,
        player, cards, hand, computed, paid, boxes.flags AS flags
    FROM chosen JOIN boxes USING (round) WHERE {} ORDER BY round, box"""


class NotableBox(NamedTuple):
    """One that stands out from ordinary play. Amounts are from the player's side."""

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


@dataclass(frozen=True, slots=True)
class TableRounds:
    journal: Journal
    where: str
    """A condition on `rounds`, with a `?` for each of the arguments."""
    arguments: Sequence[object] = ()
    rebuilt: "Database | None" = None
    """In place of a faulty journal's search tables: those that its sound entries give."""

    @classmethod
    def of_days(cls, table: Journal, first: date, last: date) -> Self:
        return cls(table, "day BETWEEN ? AND ?", (first.isoformat(), last.isoformat()))

    @classmethod
    def of_shift(cls, table: Journal, shift: int) -> Self:
        return cls(table, "shift = ?", (shift,))

    @classmethod
    def of_deck(cls, table: Journal, deck: str, after_round: int) -> Self:
        return cls(table, "deck = ? AND round > ?", (deck, after_round))

    def outside(self, closed_days: Collection[str]) -> Self:
        """Without the finished rounds of these days."""
        if not closed_days:
            return self
        listed = "(SELECT value FROM json_each(?))"
        where = f"{self.where} AND (day NOT IN {listed} OR round IN {listed})"
        more = json.dumps(list(closed_days)), json.dumps(self.unfinished())
        return replace(self, where=where, arguments=[*self.arguments, *more])

    def since(self, first: date) -> Self:
        arguments = [*self.arguments, first.isoformat()]
        return replace(self, where=f"{self.where} AND day >= ?", arguments=arguments)

    def flagged_and_finished(self) -> Self:
        return replace(self, where=f"{self.where} AND flags != 0 AND status != 'open'")

    def relieved(self) -> Self:
        """Those in which another dealer took over."""
        change = "SELECT 1 FROM entries WHERE entries.round = rounds.round AND type = ?"
        where = f"{self.where} AND EXISTS ({change})"
        return replace(self, where=where, arguments=[*self.arguments, TYPE_NAMES[DealerChanged]])

    def read_from(self, search_tables: sqlite3.Connection) -> Self:
        """The same rounds, from search tables that were rebuilt in a scratch database."""
        # sqlite-utils is slow to import, and a report on one hand does without it.
        from sqlite_utils import Database

        return replace(self, rebuilt=Database(search_tables, execute_plugins=False))

    def select(self, sql: str, arguments: Sequence[object] = ()) -> Iterator[dict[str, Any]]:
        """For `queries` alone. In `sql`, the table `chosen` is `rounds` with only these rounds."""
        sql = f"WITH chosen AS (SELECT * FROM rounds WHERE {self.where}) {sql}"
        arguments = [*self.arguments, *arguments]
        if self.rebuilt:
            return self.rebuilt.query(sql, arguments)
        return self.journal.select(sql, arguments)

    def box_column(self, name: str) -> str:
        return name if self.rebuilt else box_column(self.journal, name)

    @property
    def count(self) -> int:
        (found,) = self.select("SELECT count(*) AS rounds FROM chosen")
        return int(found["rounds"])

    def extent(self) -> range:
        """From the lowest round number to the highest. Others may lie in between."""
        (ends,) = self.select("SELECT min(round) AS low, max(round) AS high FROM chosen")
        return range(0) if ends["low"] is None else range(ends["low"], ends["high"] + 1)

    def unfinished(self) -> list[int]:
        sql = "SELECT round FROM chosen WHERE status = 'open'"
        return [row["round"] for row in self.select(sql)]

    def rule_sets(self, *, finished: bool = False) -> dict[str, Rules]:
        """By fingerprint, in the order of their first use."""
        where = "WHERE status != 'open'" if finished else ""
        used = list(self.select(f"SELECT rules FROM chosen {where} GROUP BY 1 ORDER BY min(round)"))
        return {row["rules"]: self.journal.rules(row["rules"]) for row in used}

    def irregular(self) -> set[int]:
        """The numbers of those that carry a flag or are unfinished.

        A swept hand is routine unless it was approved, which has a flag of its own.
        """
        sql = "SELECT round FROM chosen WHERE flags & ~? OR status = 'open'"
        return {row["round"] for row in self.select(sql, [Flag.CARDS_NOT_RECORDED.value])}

    def with_boxes(self) -> Iterator[tuple[RoundRow, list[BoxRow]]]:
        """In the order of their numbers. An unfinished round has no boxes."""
        rows = (RoundRow(**row) for row in self.select("SELECT * FROM chosen ORDER BY round"))
        while batch := list(islice(rows, _ROUNDS_A_READ)):
            places = ",".join("?" * len(batch))
            sql = f"SELECT * FROM boxes WHERE round IN ({places}) ORDER BY round, box"
            boxes = defaultdict(list)
            for box in self.select(sql, [row.round for row in batch]):
                boxes[box["round"]].append(BoxRow(**box))
            for row in batch:
                yield row, boxes[row.round]

    def large_wins(self) -> list[NotableBox]:
        flag = Flag.LARGE_WIN.value
        return self._notable(f"chosen.flags & {flag} AND boxes.flags & {flag}")

    def paid_differently(self) -> list[NotableBox]:
        return self._notable("paid != computed")

    def _notable(self, where: str) -> list[NotableBox]:
        return [NotableBox(**row) for row in self.select(_NOTABLE_BOXES.format(where))]
