"""Which gaming days are closed, and whether each still stands.

Nobody reopens a day. It is reopened whenever the records have moved on from what was sealed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.result import ClosedDaysCheck, Finding, Kind
from dealer_assist.integrity.storage import raw_rows
from dealer_assist.integrity.witnesses import noted
from dealer_assist.journal.chain import MALFORMED, Row
from dealer_assist.journal.events.closing import DayClosed, JournalHead
from dealer_assist.journal.lineage import forebears
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.walk import SEAL, walk
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.day_changes import days_changed
from dealer_assist.queries.day_totals import posted_by_day, table_totals
from dealer_assist.queries.records import Records
from dealer_assist.queries.shifts import shifts_of
from dealer_assist.text import _
from dealer_assist.text.phrases import desk_name


class Reopening(Enum):
    """Why sealed totals are not used. The gravest first."""

    REPLACED = auto()
    """A table's journal no longer holds the head that was sealed."""
    BEHIND = auto()
    """The head is of records that have not been collected here."""
    CHANGED = auto()
    LATE_TABLE = auto()
    ADJUSTED = auto()


class Closing(NamedTuple):
    desk: Journal
    seq: int
    at_ms: int
    by: str
    sealed: DayClosed
    reopening: Reopening | None = None
    table: str = ""
    """The one that reopened it."""

    @property
    def stands(self) -> bool:
        return self.reopening is None

    @property
    def lacks_records(self) -> bool:
        """Closing it again from what is here could drop play that was sealed."""
        return self.reopening in (Reopening.REPLACED, Reopening.BEHIND)

    @property
    def why_reopened(self) -> str:
        match self.reopening:
            case None:
                return ""
            case Reopening.REPLACED:
                text = _("{day} is reopened: the record of {table} is not the one that was sealed.")
            case Reopening.BEHIND:
                text = _("{day} was closed with records of {table} that are not here.")
            case Reopening.CHANGED:
                text = _("{day} is reopened: a round or a shift at {table} was added or changed.")
            case Reopening.LATE_TABLE:
                text = _("{day} is reopened: the records of {table} came after it was closed.")
            case Reopening.ADJUSTED:
                text = _("{day} is reopened: its adjustments at {table} have changed.")
        return text.format(day=self.sealed.day, table=self.table)


def closed_days(records: Records, cases: Cases) -> dict[str, Closing]:
    """The closing in force of each day that has one, oldest day first.

    One whose own hash or seal fails counts for nothing. The check of its desk reports it.
    """
    closings = sorted(_closings(records), key=lambda c: (c.sealed.revision, c.desk.id, c.seq))
    if not closings:
        return {}
    judge = _Judge(records, cases, closings)
    in_force = {closing.sealed.day: closing for closing in closings}
    return {day: judge.judged(in_force[day]) for day in sorted(in_force)}


def _closings(records: Records) -> Iterator[Closing]:
    for desk in (journal for journal in records.journals if journal.is_desk):
        for row, sealed in noted(desk, DayClosed):
            if _is_sealed(desk, row):
                yield Closing(desk, row.seq, row.at_ms, row.actor, sealed)


def _is_sealed(desk: Journal, row: Row) -> bool:
    """By the very next entry, since a desk's later seals cover whatever they find."""
    seal = raw_rows(desk, "seq = ? AND type = ?", (row.seq + 1, SEAL))
    steps = walk([row, *seal], row.seq - 1, desk.hash_at(row.seq - 1) or b"", desk.identity)
    return bool(seal) and not any(broken for _row, broken in steps)


class _Judge:
    """Reads each table's entries only from the latest closing on, which speaks for all before."""

    def __init__(self, records: Records, cases: Cases, closings: Sequence[Closing]) -> None:
        self._tables = {table.id: table for table in records.tables}
        self._journals = {journal.id: journal for journal in records.journals}
        self._home = {known for own in records.own for known in forebears(own.id, records.journals)}
        self._posted = posted_by_day(cases.adjustments())
        self._changed, self._fault_in = cache(days_changed), cache(self._head_fault)
        held = (
            c.sealed for c in reversed(closings) if not any(map(self._fault_in, c.sealed.heads))
        )
        self._latest = next(held, None)
        """It speaks only for what its desk knew, so all of that must be here."""

    def judged(self, closing: Closing) -> Closing:
        reasons = sorted(self._head_faults(closing.sealed), key=lambda reason: reason[0].value)
        for reopening, journal in reasons or self._changes(closing):
            table = self._tables.get(journal)
            name = table.name if table else _("journal {id}").format(id=journal[:8])
            return closing._replace(reopening=reopening, table=name)
        return closing

    def _head_faults(self, sealed: DayClosed) -> Iterator[tuple[Reopening, str]]:
        counted = {totals.journal for totals in sealed.tables}
        for head in sealed.heads:
            # What is not here, and gave nothing to the day, may be another desk's journal.
            if (head.journal in self._tables or head.journal in counted) and (
                fault := self._fault_in(head)
            ):
                yield fault, head.journal

    def _head_fault(self, head: JournalHead) -> Reopening | None:
        journal = self._journals.get(head.journal)
        found = journal.hash_at(head.seq) if journal else None
        if found is None:
            return Reopening.REPLACED if journal and journal.id in self._home else Reopening.BEHIND
        return None if found.hex() == head.hash else Reopening.REPLACED

    def _changes(self, closing: Closing) -> Iterator[tuple[Reopening, str]]:
        sealed, day = closing.sealed, closing.sealed.day
        own = {head.journal: head.seq for head in sealed.heads}
        later = {head.journal: head.seq for head in self._latest.heads} if self._latest else {}
        is_known = closing.seq <= later.get(closing.desk.id, 0)
        if not (self._latest and is_known and day not in self._latest.reopened):
            later = {}
        for table in self._tables.values():
            if day in self._changed(table, max(own.get(table.id, 0), later.get(table.id, 0))):
                yield Reopening.CHANGED if table.id in own else Reopening.LATE_TABLE, table.id
        then = {
            totals.journal: (totals.to_players, totals.from_players) for totals in sealed.tables
        }
        now = self._posted.get(day, {})
        for journal in self._tables:
            if then.get(journal, (0, 0)) != now.get(journal, (0, 0)):
                yield Reopening.ADJUSTED, journal


def check_closed_days(folder: Path, *, only_reader: bool = False) -> ClosedDaysCheck:
    """Works the totals out again, from search tables that have just been checked in full."""
    # Whatever makes this fail is damage, which the journals' own checks find.
    with (
        suppress(Refusal, *MALFORMED),
        Records(folder, only_reader=only_reader) as records,
        records.snapshot(),
    ):
        cases = Cases(records.journals)
        closings = closed_days(records, cases).values()
        standing = [closing for closing in closings if closing.stands]
        replaced = [c for c in closings if c.reopening is Reopening.REPLACED]
        findings = [Finding(Kind.WITNESS, closing.why_reopened) for closing in replaced]
        findings += _false_totals(records, cases, standing) if standing else ()
        notes = [c.why_reopened for c in closings if not c.stands and c not in replaced]
        return ClosedDaysCheck(len(standing), findings, notes)
    return ClosedDaysCheck()


def _false_totals(records: Records, cases: Cases, closings: Sequence[Closing]) -> Iterator[Finding]:
    text = _(
        "The totals sealed for {table} on {day} are not what its rounds come to. "
        "Find out who has used this desk's key, and then close the day again."
    )
    days, adjustments = [closing.sealed.day for closing in closings], cases.adjustments()
    for table in records.tables:
        worked_out = table_totals(table, days, shifts_of(table), adjustments)
        by_day = {each.day: [each.totals] for each in worked_out}
        for desk, seq, _at_ms, _by, sealed, *_standing in closings:
            if [t for t in sealed.tables if t.journal == table.id] != by_day.get(sealed.day, []):
                said = text.format(table=table.name, day=sealed.day)
                yield Finding(Kind.REPLAY, said, seq, journal=desk_name(desk.id))
