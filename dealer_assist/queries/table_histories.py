"""Each history of a table or a desk that a data folder holds, and whether totals count it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from dealer_assist.data_folder import apart_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import MALFORMED
from dealer_assist.journal.events.floor import FindingReviewed, review_key
from dealer_assist.journal.events.house import JournalKind, JournalOpened
from dealer_assist.journal.lineage import last_common_seq
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.queries.cases import last_case_seq
from dealer_assist.queries.records import Records
from dealer_assist.queries.shifts import open_shift
from dealer_assist.text import _
from dealer_assist.text.phrases import desk_name

TWO_HISTORIES = "two_histories"
"""Begins the key under which a review of a second history is stored."""


class HistoryState(Enum):
    OWN = auto()
    ACCEPTED = auto()
    REPLACED = auto()
    """Counted, and continued by a later journal."""
    WAITING = auto()
    NAMESAKE = auto()
    """Waiting, but unrelated to the counted table whose name it bears."""
    FORK = auto()


class SecondHistory(NamedTuple):
    subject: str
    """Changes when the history grows, so that an old review does not cover new hands."""
    table: str
    text: str
    of_desk: bool = False
    """Then it concerns every table."""


@dataclass(frozen=True, slots=True)
class FloorTable:
    """A table's history or, from `floor_desks`, a desk's."""

    identity: JournalOpened
    path: Path
    state: HistoryState
    last_round: int
    last_seq: int
    last_ms: int
    """The time of its last entry, by the table's clock."""
    shift_open: bool
    last_case_seq: int
    """Of a desk's last entry about a dispute or a payment, or 0."""
    parts_at: int = 0
    """In a second history, the first entry that differs."""

    @property
    def id(self) -> str:
        return self.identity.journal

    @property
    def name(self) -> str:
        return desk_name(self.id) if self.is_desk else self.identity.name

    @property
    def is_desk(self) -> bool:
        return self.identity.kind is JournalKind.DESK

    @property
    def has_uncounted_cases(self) -> bool:
        return not self.counted and self.last_case_seq >= max(self.parts_at, 1)

    @property
    def fingerprint(self) -> str:
        return key_fingerprint(self.identity.public_key)

    @property
    def rounds(self) -> range:
        return range(self.identity.first_round, self.last_round + 1)

    @property
    def counted(self) -> bool:
        return self.state in (HistoryState.OWN, HistoryState.ACCEPTED, HistoryState.REPLACED)

    @property
    def acceptable(self) -> bool:
        return self.state in (HistoryState.WAITING, HistoryState.NAMESAKE)

    def shares_name_with(self, other: "FloorTable") -> bool:
        return self.id != other.id and self.name.casefold() == other.name.casefold()


def floor_tables(records: Records) -> list[FloorTable]:
    """By name, and a table's journals oldest first."""
    return _histories(records, records.tables, JournalKind.TABLE)


def floor_desks(records: Records) -> list[FloorTable]:
    desks = [journal for journal in records.journals if journal.is_desk]
    return _histories(records, desks, JournalKind.DESK)


def _histories(records: Records, counted: list[Journal], kind: JournalKind) -> list[FloorTable]:
    continued = {t.identity.continues.journal for t in counted if t.identity.continues}
    tables = []
    for journal in counted:
        state = HistoryState.REPLACED if journal.id in continued else HistoryState.ACCEPTED
        # `verify` says what is wrong with a copy that cannot be read.
        with suppress(Refusal):
            tables.append(_describe(journal, HistoryState.OWN if journal in records.own else state))
    for path in apart_journals(records.folder):
        with suppress(Refusal), Journal.read(path) as journal:
            if journal.identity.kind is kind:
                tables += _describe_apart(journal, tables)
    tables = [_with_name_checked(table, tables) for table in tables]
    return sorted(tables, key=lambda t: (name_order(t.name), t.rounds.start, not t.counted))


def second_histories(records: Records) -> list[SecondHistory]:
    """Those that no manager has reviewed. Each is a fault until one has."""
    if len(records.journals) == len(records.own) and not apart_journals(records.folder):
        return []
    found, reviewed = all_second_histories(records, floor_tables(records)), review_notes(records)
    return [
        history for history in found if review_key(TWO_HISTORIES, history.subject) not in reviewed
    ]


def second_histories_in(folder: Path, *, only_reader: bool = False) -> list[SecondHistory]:
    # Whatever makes this fail is damage, which the journals' own checks find.
    with suppress(Refusal, *MALFORMED), Records(folder, only_reader=only_reader) as records:
        return second_histories(records)
    return []


def all_second_histories(records: Records, tables: list[FloorTable]) -> list[SecondHistory]:
    found = [*_kept_apart([*tables, *floor_desks(records)]), *_overlaps(tables)]
    for table in tables:
        if table.counted and (before := table.identity.continues):
            joint = hash_in(records, before.journal, before.seq)
            if joint not in (None, before.hash):
                text = _(
                    "{name} has two histories: it was restored from one that is not counted here."
                ).format(name=table.name)
                found.append(SecondHistory(table.id, table.name, text))
    return found


def hash_in(records: Records, journal_id: str, seq: int) -> str | None:
    """That of an entry in a counted journal, if it is here and can be read."""
    with suppress(Refusal):
        found = records.journal(journal_id).hash_at(seq)
        return None if found is None else found.hex()
    return None


def review_notes(records: Records) -> dict[str, str]:
    """What managers wrote, by the key of the finding that they reviewed."""
    notes: dict[str, str] = {}
    for journal in (j for j in records.journals if j.is_desk or j in records.own):
        with suppress(Refusal):
            notes |= {event.key: event.note for event in journal.events(FindingReviewed)}
    return notes


def name_order(name: str) -> list[str]:
    """Puts Table 2 before Table 10."""
    return [word.zfill(9) if word.isdigit() else word for word in name.casefold().split()]


def _first_ancestor(table: FloorTable, tables: list[FloorTable]) -> str:
    """The id of the earliest journal known that it continues, or its own."""
    earlier = {t.id: t.identity.continues.journal for t in tables if t.identity.continues}
    journal_id = table.id
    while journal_id in earlier:
        journal_id = earlier.pop(journal_id)
    return journal_id


def _describe(journal: Journal, state: HistoryState) -> FloorTable:
    head, last_round = journal.head(), journal.last_round()
    shift_open = open_shift(journal) is not None
    last_case = (last_case_seq(journal) or 0) if journal.is_desk else 0
    return FloorTable(
        journal.identity,
        journal.path,
        state,
        last_round,
        head.seq,
        head.at_ms,
        shift_open,
        last_case,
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
    return [replace(table, state=HistoryState.FORK, parts_at=common + 1)]


def _with_name_checked(table: FloorTable, tables: list[FloorTable]) -> FloorTable:
    if table.state is not HistoryState.WAITING:
        return table
    bearers = {
        _first_ancestor(t, tables) for t in tables if t.counted and t.shares_name_with(table)
    }
    if bearers and _first_ancestor(table, tables) not in bearers:
        return replace(table, state=HistoryState.NAMESAKE)
    return table


def _kept_apart(tables: list[FloorTable]) -> Iterator[SecondHistory]:
    for table in tables:
        extent = table.last_case_seq if table.is_desk else table.last_round
        name, subject = table.name, f"{table.path.parent.name}:{extent}"
        kept = _("Both are kept. Totals leave out the second, which is in {folder}.").format(
            folder=table.path.parent
        )
        if table.state is HistoryState.FORK:
            text = _("{name} has two histories, which part at entry {seq}.").format(
                name=name, seq=table.parts_at
            )
            yield SecondHistory(subject, name, f"{text} {kept}", table.is_desk)
        elif table.state is HistoryState.NAMESAKE:
            text = _(
                "{name} has two histories: an unrelated journal with key {key} uses its name."
            ).format(name=name, key=table.fingerprint)
            yield SecondHistory(subject, name, f"{text} {kept}")


def _overlaps(tables: list[FloorTable]) -> Iterator[SecondHistory]:
    """As when a terminal was restored from a backup that lacked the last rounds."""
    for one, other in combinations((table for table in tables if table.counted), 2):
        first = max(one.rounds.start, other.rounds.start)
        last = min(one.last_round, other.last_round)
        if one.shares_name_with(other) and first <= last:
            found = (
                _("{name} has two histories for round {first}, in journals {one} and {other}.")
                if first == last
                else _(
                    "{name} has two histories for rounds {first} to {last}, "
                    "in journals {one} and {other}."
                )
            ).format(name=one.name, first=first, last=last, one=one.id[:8], other=other.id[:8])
            text = " ".join((found, _("They are different hands, so both are kept and counted.")))
            yield SecondHistory(f"{one.id}:{other.id}:{last}", one.name, text)
