"""Some of one table's rounds: those of a run of days, a shift or a deck."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Any, Self, TypeVar

from dealer_assist.game.rules import Rules
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.rows import box_column

if TYPE_CHECKING:
    from sqlite_utils import Database

_Found = TypeVar("_Found")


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

    def read_from(self, search_tables: sqlite3.Connection) -> Self:
        """The same rounds, from search tables that were rebuilt in a scratch database."""
        # sqlite-utils is slow to import, and a report on one hand does without it.
        from sqlite_utils import Database

        return replace(self, rebuilt=Database(search_tables, execute_plugins=False))

    def read(self, read: "Callable[[Database], Iterable[_Found]]") -> Iterator[_Found]:
        """Like `Journal.select`, but from the rebuilt tables if there are any."""
        return iter(read(self.rebuilt)) if self.rebuilt else self.journal.select(read)

    def select(self, sql: str, arguments: Sequence[object] = ()) -> Iterator[dict[str, Any]]:
        """For `queries` alone. In `sql`, the table `chosen` is `rounds` with only these rounds."""
        sql = f"WITH chosen AS (SELECT * FROM rounds WHERE {self.where}) {sql}"
        return self.read(lambda db: db.query(sql, [*self.arguments, *arguments]))

    def box_column(self, name: str) -> str:
        return name if self.rebuilt else box_column(self.journal, name)

    @property
    def count(self) -> int:
        return next(self.read(lambda db: [db["rounds"].count_where(self.where, self.arguments)]))

    def extent(self) -> range:
        """From the lowest round number to the highest. Others may lie in between."""
        (ends,) = self.select("SELECT min(round) AS low, max(round) AS high FROM chosen")
        return range(0) if ends["low"] is None else range(ends["low"], ends["high"] + 1)

    def rule_sets(self) -> dict[str, Rules]:
        """By fingerprint, in the order of their first use."""
        used = list(self.select("SELECT rules FROM chosen GROUP BY rules ORDER BY min(round)"))
        return {row["rules"]: self.journal.rules(row["rules"]) for row in used}

    def irregular(self) -> set[int]:
        """The numbers of those that carry a flag or are unfinished."""
        sql = "SELECT round FROM chosen WHERE flags != 0 OR status = 'open'"
        return {row["round"] for row in self.select(sql)}


def rounds_touched(table: Journal, span_ms: range) -> set[int]:
    """Rounds of any day that were approved, flagged or entered, and have an entry in this time."""
    sql = """SELECT round FROM rounds WHERE flags != 0 AND flags & ? AND EXISTS (
        SELECT 1 FROM entries WHERE entries.round = rounds.round AND at_ms >= ? AND at_ms < ?)"""
    flags = Flag.APPROVED | Flag.DISPUTED | Flag.ENTERED_LATER
    rows = table.select(lambda db: db.query(sql, (flags.value, span_ms.start, span_ms.stop)))
    return {row["round"] for row in rows}
