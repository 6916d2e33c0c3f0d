"""What a report will print from. It says so first, and is then given that and nothing else."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy, deepcopy
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, get_args

from dealer_assist.integrity.pictures import PictureLedger
from dealer_assist.integrity.scope import JournalParts, Part
from dealer_assist.journal.chain import Entry
from dealer_assist.journal.events.cases import (
    CaseEvent,
    DecidedAtDesk,
    DifferenceResolved,
    FileAttached,
    HandRef,
)
from dealer_assist.journal.events.floor import FindingReviewed, JournalChecked, KeyPinned
from dealer_assist.journal.events.house import PersonSaved, RulesSaved, SettingsSaved
from dealer_assist.journal.faults import NewerFormat
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.readings import readings
from dealer_assist.queries.cases import Adjustment, Cases
from dealer_assist.queries.entries import belongs_by_entries, start_of
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_rounds import TableRounds

if TYPE_CHECKING:
    from dealer_assist.integrity.closed_days import Closing
    from dealer_assist.queries.totals import SealedDay

# Every report's times, money and verdict rest on these. Each revision counts, since any could
# have been edited to lose to another.
_ALWAYS_READ = (SettingsSaved, RulesSaved, JournalChecked, KeyPinned, FindingReviewed)
_HIGHEST_ROUND = 10**18 - 1


class SourceEntry(NamedTuple):
    journal: str
    terminal: str
    entry: Entry


class ReportScope:
    """Stating a scope reads the records, but checks nothing and prints nothing."""

    def __init__(self, records: Records, now_ms: int) -> None:
        for refusal in records.unreadable.values():
            # It is not damaged, and a newer program will give the whole report.
            if isinstance(refusal, NewerFormat):
                raise refusal
        self.records, self.now_ms = records, now_ms
        self.files: set[FileAttached] = set()
        self.tables: list[Journal] = []
        self.house = records.house
        """Whose rules the report takes to be in force."""
        self.rounds: list[TableRounds] = []
        self.closings: dict[str, Closing] = {}
        """Of the report's days, standing or reopened."""
        self.sealed: list[SealedDay] = []
        self.lists_closed_rounds = False
        self.people: set[str] | None = set()
        """None for everyone."""
        self.hand_days: dict[HandRef, str | None] = {}
        self.entries: dict[tuple[type, ...], list[SourceEntry]] = {}
        self.adjustments: list[Adjustment] | None = None
        self.omissions: list[str] = []
        """What the report should hold and cannot. Each marks its every page."""
        self.parts: dict[Journal, Part] = defaultdict(Part)

    @cached_property
    def cases(self) -> Cases:
        return Cases(self.records.journals)

    @cached_property
    def closed_days(self) -> dict[str, "Closing"]:
        # A report on one hand adds nothing up, and need not load this.
        from dealer_assist.integrity.closed_days import closed_days

        return closed_days(self.records, self.cases)

    def add_rounds(self, rounds: TableRounds) -> None:
        """Those that the report adds up, with the names of whoever dealt them."""
        self.parts[rounds.journal].rounds, self.people = self._extent(rounds), None
        self.rounds.append(rounds)

    def add_other_rounds(self, rounds: TableRounds) -> None:
        """Checked alike, but not those that the report is about."""
        self.parts[rounds.journal].other_rounds.update(self._extent(rounds))

    def _extent(self, rounds: TableRounds) -> range:
        table, listed = rounds.journal, rounds.extent()
        first, after = table.identity.first_round, table.last_round() + 1
        part = self.parts[table]
        if listed:
            # The search tables may list a round that was never played.
            ends = (min(max(end, 0), _HIGHEST_ROUND) for end in (listed[0], listed[-1]))
            part.other_rounds.update(ends)
            first, after = max(first, listed.start), min(after, listed.stop)
        first = min(first, after) if listed else after
        # Editing the search tables must not hide the first or last rounds from the check.
        while belongs_by_entries(rounds, first - 1):
            first -= 1
        while belongs_by_entries(rounds, after):
            after += 1
        return range(first, after)

    def add_one_round(self, table: Journal, number: int) -> None:
        """With its pictures, everyone whom it names, and all that was decided about its hands."""
        log = table.round(number)
        self.tables.append(table)
        self.parts[table].rounds = range(number, number + 1)
        if any(reading.read.picture for reading in readings(log)):
            self.parts[table].pictures_of.add(number)
            for journal, seq in PictureLedger(self.records.folder, self.records.own, table).sources:
                self.parts[journal].entries.add(seq)
        named = set(_people_in(log.entries))
        known = (*self.cases.resolutions, *(d.hand for d in self.cases.disputes.values()))
        for hand in {h for h in known if (h.journal, h.round) == (table.id, number)}:
            named.update(by for _, by, _ in self.cases.resolutions.get(hand, ()))
            named.update(made.event.approver for made in self.cases.decisions_on(hand))
            for dispute in self.cases.disputes_of(hand):
                steps = (dispute.notes, dispute.files, dispute.rulings, dispute.notified)
                named.update([dispute.opened.actor], *((s.actor for s in kind) for kind in steps))
        self.people = None if self.people is None else self.people | named

    def add_hand(self, hand: HandRef) -> None:
        """One that is only mentioned: its day, and what was decided about it."""
        table = self.records.journal(hand.journal)
        start = start_of(table, hand.round)
        self.hand_days[hand] = start.day if start else None
        self.parts[table].entries.update([start.seq] if start else ())

    def add_adjustments(self, adjustments: Iterable[Adjustment]) -> None:
        """Those of them that concern the report's tables."""
        ids = {table.id for table in self.tables}
        self.adjustments = [item for item in adjustments if item.hand.journal in ids]
        for item in self.adjustments:
            self.add_hand(item.hand)

    def add_rules_of(self, table: Journal) -> None:
        """In place of this machine's own."""
        self.house = House.load(table)
        self.parts[table].entries.update(entry.seq for entry in table.entries(RulesSaved))

    def add_entries(self, kinds: tuple[type, ...], entries: Iterable[SourceEntry]) -> None:
        self.entries[kinds] = list(entries)
        for source in self.entries[kinds]:
            self.parts[self.records.journal(source.journal)].entries.add(source.entry.seq)

    def holds_round(self, journal_id: str, number: int) -> bool:
        parts = (part for journal, part in self.parts.items() if journal.id == journal_id)
        return any(number in (part.rounds or ()) or number in part.other_rounds for part in parts)

    def holds_hand(self, hand: HandRef) -> bool:
        return hand in self.hand_days or self.holds_round(hand.journal, hand.round)

    def copy(self) -> "ReportScope":
        """One that later additions to this one do not reach."""
        twin = copy(self)
        twin.cases, twin.people = self.cases, copy(self.people)
        twin.hand_days, twin.entries = dict(self.hand_days), dict(self.entries)
        twin.closings, twin.sealed = dict(self.closings), list(self.sealed)
        twin.omissions, twin.files = list(self.omissions), set(self.files)
        twin.parts = {journal: deepcopy(part) for journal, part in self.parts.items()}
        return twin

    def to_verify(self) -> JournalParts:
        """What was stated, and what every report rests on."""
        parts = defaultdict(Part, self.parts)
        for journal in self.records.journals:
            if journal.is_desk:
                parts[journal] = Part()
                continue
            entries = set(self._other_entries(journal))
            if entries or journal in parts or journal in self.tables:
                # Entry 1 gives the table's name and key, and says whether this is training.
                entries |= {1, *parts[journal].entries}
                parts[journal] = replace(parts[journal], entries=entries)
        return JournalParts(self.records, parts, frozenset(self.files))

    def _other_entries(self, table: Journal) -> Iterator[int]:
        is_own, at_home = table in self.records.own, self.records.house.people.keys()
        people, everyone = self.people or set(), self.people is None
        strangers = people - at_home - {""}
        kinds = [*get_args(CaseEvent), *(_ALWAYS_READ if is_own else ())]
        kinds += [PersonSaved] if is_own or everyone or strangers else []
        for seq, *_, event in table.entries(*kinds):
            match event:
                case DifferenceResolved(hand=hand) | DecidedAtDesk(hand=hand):
                    is_used = self.holds_hand(hand)
                case PersonSaved(person) if is_own:
                    # Someone whom no entry here names may have been edited out of any of them.
                    is_used = everyone or bool(strangers) or person.id in people
                case PersonSaved(person):
                    is_used = person.id not in at_home and (everyone or person.id in people)
                case _:
                    is_used = True
            if is_used:
                yield seq


def source_entries(journals: Iterable[Journal], kinds: tuple[type, ...]) -> Iterator[SourceEntry]:
    return (SourceEntry(j.id, j.title, entry) for j in journals for entry in j.entries(*kinds))


def _people_in(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        yield entry.actor
        yield from (getattr(entry.event, role, "") for role in ("approver", "incoming", "outgoing"))
