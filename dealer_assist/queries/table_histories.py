"""Each history of a table that a data folder holds, and whether totals count it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from dealer_assist.data_folder import apart_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import JournalOpened
from dealer_assist.journal.events.shifts import ShiftClosed, ShiftOpened
from dealer_assist.journal.lineage import last_common_seq
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.queries.records import Records


class HistoryState(StrEnum):
    OWN = "This machine"
    ACCEPTED = "Accepted"
    REPLACED = "Replaced"
    """Counted, and continued by a later journal."""
    WAITING = "Waiting"
    NAMESAKE = "Name in use"
    """Waiting, but unrelated to the counted table whose name it bears."""
    FORK = "Second history"


@dataclass(frozen=True, slots=True)
class FloorTable:
    identity: JournalOpened
    path: Path
    standing: HistoryState
    last_round: int
    last_seq: int
    last_ms: int
    """The time of its last entry, by the table's clock."""
    shift_open: bool
    parts_at: int = 0
    """In a second history, the first entry that differs."""

    @property
    def id(self) -> str:
        return self.identity.journal

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def fingerprint(self) -> str:
        return key_fingerprint(self.identity.public_key)

    @property
    def rounds(self) -> range:
        return range(self.identity.first_round, self.last_round + 1)

    @property
    def counted(self) -> bool:
        return self.standing in (HistoryState.OWN, HistoryState.ACCEPTED, HistoryState.REPLACED)

    def shares_name_with(self, other: "FloorTable") -> bool:
        return self.id != other.id and self.name.casefold() == other.name.casefold()


def floor_tables(records: Records) -> list[FloorTable]:
    """By name, and a table's journals oldest first."""
    continued = {t.identity.continues.journal for t in records.tables if t.identity.continues}
    tables = []
    for journal in records.tables:
        standing = HistoryState.REPLACED if journal.id in continued else HistoryState.ACCEPTED
        # `verify` says what is wrong with a copy that cannot be read.
        with suppress(Refusal):
            tables.append(
                _describe(journal, HistoryState.OWN if journal in records.own else standing)
            )
    for path in apart_journals(records.folder):
        with suppress(Refusal), Journal.read(path) as journal:
            tables += _describe_apart(journal, tables)
    tables = [_with_name_checked(table, tables) for table in tables]
    return sorted(tables, key=lambda t: (name_order(t.name), t.rounds.start, not t.counted))


def name_order(name: str) -> list[str]:
    """Puts Table 2 before Table 10."""
    return [word.zfill(9) if word.isdigit() else word for word in name.casefold().split()]


def first_ancestor(table: FloorTable, tables: list[FloorTable]) -> str:
    """The id of the earliest journal known that it continues, or its own."""
    earlier = {t.id: t.identity.continues.journal for t in tables if t.identity.continues}
    journal_id = table.id
    while journal_id in earlier:
        journal_id = earlier.pop(journal_id)
    return journal_id


def _describe(journal: Journal, standing: HistoryState) -> FloorTable:
    head, opened, closed = journal.head(), journal.last(ShiftOpened), journal.last(ShiftClosed)
    shift_open = opened is not None and (closed is None or closed.shift != opened.shift)
    last_round = journal.last_round()
    return FloorTable(
        journal.identity, journal.path, standing, last_round, head.seq, head.at_ms, shift_open
    )


def _describe_apart(journal: Journal, seen: list[FloorTable]) -> list[FloorTable]:
    table = _describe(journal, HistoryState.WAITING)
    first = next((other for other in seen if other.id == journal.id), None)
    if first is None:
        return [table]
    with Journal.read(first.path) as first_history:
        common = last_common_seq(journal, first_history)
    # All of it is in the counted copy if accepting it was cut short just before tidying up.
    if common == table.last_seq:
        return []
    return [replace(table, standing=HistoryState.FORK, parts_at=common + 1)]


def _with_name_checked(table: FloorTable, tables: list[FloorTable]) -> FloorTable:
    if table.standing is not HistoryState.WAITING:
        return table
    bearers = {first_ancestor(t, tables) for t in tables if t.counted and t.shares_name_with(table)}
    if bearers and first_ancestor(table, tables) not in bearers:
        return replace(table, standing=HistoryState.NAMESAKE)
    return table
