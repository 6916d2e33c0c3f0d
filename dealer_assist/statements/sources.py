"""Which entries a report was drawn from, besides its own rounds, so that they can be checked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import get_args

from dealer_assist.integrity.cited import Cited, stretch_of_time
from dealer_assist.journal.events.cases import CaseEvent, DecidedAtDesk, DifferenceResolved, HandRef
from dealer_assist.journal.events.floor import FindingReviewed, JournalChecked, KeyPinned
from dealer_assist.journal.events.house import PersonSaved, SettingsSaved
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.records import Records

# Every report's times and verdict rest on these.
_ALWAYS_READ = (SettingsSaved, JournalChecked, KeyPinned, FindingReviewed)


class Sources:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._cited: dict[Journal, Cited] = defaultdict(Cited)
        self.people: set[str] = set()
        self.hands: set[HandRef] = set()
        """Those whose disputes and adjustments were looked up."""

    def of(self, journal: Journal) -> Cited:
        return self._cited[journal]

    def add_kinds(self, journal: Journal, *kinds: type) -> None:
        """Every revision, since any of them could have been edited to lose to another."""
        self.of(journal).entries.update(entry.seq for entry in journal.entries(*kinds))

    def add_period(self, journal: Journal, span_ms: range) -> None:
        self.of(journal).stretches.append(stretch_of_time(journal, span_ms))

    def gathered(self, tables: Iterable[Journal]) -> dict[Journal, Cited]:
        """Call it when nothing more will be read."""
        records = self._records
        for journal in records.own:
            self.add_kinds(journal, *_ALWAYS_READ)
        for journal, seq in (*self._entries_of_people(), *self._entries_of_cases()):
            self.of(journal).entries.add(seq)
        for journal in [*self._cited, *tables]:
            # It gives the table's name and key, and says whether this is training.
            self.of(journal).entries.add(1)
        return dict(self._cited)

    def _entries_of_people(self) -> Iterator[tuple[Journal, int]]:
        records = self._records
        strangers = self.people - records.house.people.keys() - {""}
        for journal in records.journals:
            wanted = self.people if journal in records.own else strangers
            for entry in journal.entries(PersonSaved) if wanted else ():
                # Someone whom no entry names may have been edited out of any of them.
                if isinstance(entry.event, PersonSaved) and (
                    entry.event.person.id in wanted or (strangers and journal in records.own)
                ):
                    yield journal, entry.seq

    def _entries_of_cases(self) -> Iterator[tuple[Journal, int]]:
        for table in self._records.tables:
            for seq, *_, event in table.entries(*get_args(CaseEvent)):
                is_routine = isinstance(event, DifferenceResolved | DecidedAtDesk)
                if not is_routine or getattr(event, "hand", None) in self.hands:
                    yield table, seq
