"""Checking whole rounds: their seals, their results and their rows in the search tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from dealer_assist.game.events import RoundPaid, RoundStarted
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.findings import Findings, Kind
from dealer_assist.integrity.replay import Mismatch, replay_checked
from dealer_assist.integrity.storage import raw_query, raw_rows
from dealer_assist.journal.chain import Entry, entry_of, follows
from dealer_assist.journal.events.house import Sealed
from dealer_assist.journal.faults import Damaged, NewerFormat, Unreadable
from dealer_assist.journal.index import BoxRow, RoundRow, index_rows
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog

_StoredRows = Mapping[int, list[Any]]


class RoundChecker:
    def __init__(self, journal: Journal, findings: Findings) -> None:
        self._journal = journal
        self._add = findings.add
        self.unfinished: list[tuple[int, int]] = []
        self.newer: str | None = None

    def check(self, rounds: Mapping[int, list[Entry]], *, search_tables: bool) -> None:
        """Check those that begin among these entries. Their later entries are fetched as needed."""
        begun = {}
        for number, entries in rounds.items():
            if type(entries[0].event) is RoundStarted:
                begun[number] = entries
            else:
                self._check_begun_earlier(number, entries[0].seq)
        if not begun:
            return
        bounds = min(begun), max(begun)
        sql = "SELECT round, count(*) FROM entries WHERE round BETWEEN ? AND ? GROUP BY round"
        counts = dict(raw_query(self._journal, sql, bounds))
        stored = self._search_rows(bounds) if search_tables else None
        for number, entries in begun.items():
            whole = entries if counts.get(number) == len(entries) else self._fetch(number)
            log = self._replay(number, whole) if whole else None
            if log and stored:
                self._compare_search_rows(log, stored[0][number], stored[1][number])

    def _check_begun_earlier(self, number: int, seq: int) -> None:
        sql = "SELECT 1 FROM entries WHERE round = ? AND type = 'round_started' AND seq < ? LIMIT 1"
        if not raw_query(self._journal, sql, (number, seq)):
            self._add(Kind.REPLAY, "This round has no beginning.", seq, number)

    def _fetch(self, number: int) -> list[Entry] | None:
        """None if an entry is spoilt or too new, which the stretch that holds it reports."""
        rows = raw_rows(self._journal, "round = ?", [number])
        if not all(follows(self._journal.hash_at(row.seq - 1) or b"", row) for row in rows):
            return None
        try:
            return [entry_of(row) for row in rows]
        except (Damaged, NewerFormat):
            return None

    def _replay(self, number: int, entries: list[Entry]) -> RoundLog | None:
        seq, start = entries[0].seq, entries[0].event
        if not isinstance(start, RoundStarted):
            return None
        self._check_sealed(number, entries)
        try:
            state = replay_checked(self._journal.rules(start.rules), entries)
        except NewerFormat as newer:
            self.newer = newer.cause
        except Refusal:
            self._add(Kind.REPLAY, "Its rule set is missing or was changed.", seq, number)
        except Mismatch as mismatch:
            self._add(Kind.REPLAY, mismatch.message, mismatch.seq, number)
        else:
            if not state.closed:
                self.unfinished.append((number, seq))
            return RoundLog(number, tuple(entries), state)
        return None

    def _check_sealed(self, number: int, entries: list[Entry]) -> None:
        """Payment, and every command after it, ends in a seal."""
        kinds = [type(entry.event) for entry in entries]
        for place in range(kinds.index(RoundPaid), len(kinds)) if RoundPaid in kinds else ():
            ends_command = place + 1 == len(entries) or entries[place + 1].part == 0
            if ends_command and kinds[place] is not Sealed:
                message = "The seal that follows this entry is missing."
                self._add(Kind.SEAL, message, entries[place].seq, number)

    def _search_rows(self, bounds: tuple[int, int]) -> tuple[_StoredRows, _StoredRows] | None:
        found: tuple[dict[int, list[Any]], ...] = (defaultdict(list), defaultdict(list))
        try:
            for table, kind, rows in zip(
                ("rounds", "boxes"), (RoundRow, BoxRow), found, strict=True
            ):
                sql = f"SELECT * FROM {table} WHERE round BETWEEN ? AND ?"
                for row in raw_query(self._journal, sql, bounds):
                    rows[row[0]].append(kind(*row))
        except Unreadable:
            self._add(Kind.SEARCH, "The search tables cannot be read from here.", None, bounds[0])
            return None
        return found[0], found[1]

    def _compare_search_rows(self, log: RoundLog, rounds: list[Any], boxes: list[Any]) -> None:
        row, box_rows = index_rows(log)
        if rounds != [row]:
            self._add(Kind.SEARCH, _difference("rounds", [row], rounds), None, log.number)
        if boxes != box_rows and sorted(boxes, key=repr) != sorted(box_rows, key=repr):
            self._add(Kind.SEARCH, _difference("boxes", box_rows, boxes), None, log.number)


def _difference(table: str, wanted: Sequence[RoundRow | BoxRow], stored: list[Any]) -> str:
    if len(stored) != len(wanted):
        fault = "lacks a row" if len(stored) < len(wanted) else "has a row too many"
        return f"The search table '{table}' {fault} for this round."
    for right, row in zip(wanted, stored, strict=True):
        for column, value, found in zip(right._fields, right, row, strict=False):
            if value != found:
                box = f" for box {right.box}" if isinstance(right, BoxRow) else ""
                return (
                    f"The search table '{table}' was edited: '{column}'{box} is {found!r:.40}, "
                    f"but the entries give {value!r:.40}."
                )
    return f"The search table '{table}' has other columns than it should."
