"""Checking a span of entries, and the rounds that begin in it.

Spans stand alone, so that several can be checked at once.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, get_args

from dealer_assist.game.events import RoundEvent, RoundPaid, RoundStarted
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.replay import Mismatch, replay_checked
from dealer_assist.integrity.result import Finding, Kind
from dealer_assist.integrity.search_rows import false_search_rows
from dealer_assist.integrity.storage import raw_query, raw_rows, raw_value
from dealer_assist.journal.chain import (
    FIRST_PREVIOUS_HASH,
    MALFORMED,
    Entry,
    Row,
    entry_of,
    follows,
)
from dealer_assist.journal.codec import decode
from dealer_assist.journal.events.camera import HandRead
from dealer_assist.journal.events.house import JournalOpened, Sealed
from dealer_assist.journal.events.shifts import DealerChanged
from dealer_assist.journal.faults import Damaged, JournalFault, NewerFormat, Unreadable
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.walk import SEAL, Break, walk
from dealer_assist.text import N_, _

_OF_A_ROUND = frozenset({*get_args(RoundEvent), HandRead})
_MAY_BE_OF_A_ROUND = _OF_A_ROUND | {Sealed, DealerChanged}
_IN_A_SEAL = (Break.FALSE_SEAL, Break.UNREADABLE_SEAL)
_BEFORE_FIRST = Row(0, None, None, 0, 0, -1, "", SEAL, 1, b"", b"", FIRST_PREVIOUS_HASH)
_NO_SEAL = N_("The seal that follows this entry is missing.")
_FALSE_SEAL = N_(
    "This seal is not the table's signature of what comes before it: "
    "the record was rewritten without the key, after the last seal that holds."
)

_BEGINNING = "SELECT seq FROM entries WHERE round = ? AND type = 'round_started' ORDER BY seq"
_SIZES = "SELECT round, count(*) FROM entries WHERE round BETWEEN ? AND ? GROUP BY round"
_LAST_BEGUN = (
    "SELECT round FROM entries WHERE seq < ? AND type = 'round_started' ORDER BY seq DESC LIMIT 1"
)
_WAS_PLAYED = (
    "SELECT 1 FROM entries WHERE round >= :due UNION ALL SELECT 1 FROM rounds WHERE round = :due "
    "LIMIT 1"
)


class Span(NamedTuple):
    first_seq: int
    last_seq: int
    rounds: range
    other_rounds: frozenset[int]
    search_tables: bool

    def replays(self, number: int) -> bool:
        return number in self.rounds or number in self.other_rounds


@dataclass
class SpanResult:
    findings: list[Finding] = field(default_factory=list)
    newer: str | None = None
    entries: int = 0
    seals: int = 0
    sealed_seq: int = 0
    begun: list[tuple[int, int]] = field(default_factory=list)
    """(round, seq) of each round to be replayed that begins here."""
    unfinished: list[tuple[int, int]] = field(default_factory=list)


def check_span(journal: Journal, span: Span) -> SpanResult:
    """Raises `Unreadable` if SQLite cannot give the rows."""
    scan = _Scan(journal, span)
    with journal.snapshot():
        scan.read_entries()
        logs = list(scan.replay_rounds())
        if logs and span.search_tables:
            scan.result.findings += false_search_rows(journal, logs)
    return scan.result


def missing_seal(row: Row) -> list[Finding]:
    """If the writer would have sealed after `row`, the last entry of its command."""
    # A clock entry is a command by itself. At the end of another, it would excuse anything.
    is_lone_clock = row.type == "clock_went_back" and row.part == 0
    if row.round is None and row.type != SEAL and not is_lone_clock:
        return [Finding(Kind.SEAL, _(_NO_SEAL), row.seq)]
    return []


class _Scan:
    def __init__(self, journal: Journal, span: Span) -> None:
        self._journal, self._span = journal, span
        self._rounds: dict[int, list[Entry]] = defaultdict(list)
        self._latest_round = 0
        # Most payloads come again and again: the same stakes, decisions and results.
        self._decode = cache(decode)
        self.result = SpanResult()

    def _add(self, kind: Kind, message: str, seq: int, number: int | None = None) -> None:
        self.result.findings.append(Finding(kind, message, seq, number))

    def read_entries(self) -> None:
        journal, result = self._journal, self.result
        before = raw_rows(journal, "seq < ?", self._span[:1], "seq DESC LIMIT 1")
        rows = raw_rows(journal, "seq BETWEEN ? AND ?", self._span[:2])
        result.entries = len(rows)
        while rows and rows[0].seq < 1:
            self._add(Kind.CHAIN, _("This entry was added: entries begin at 1."), rows.pop(0).seq)
        previous = before[0] if before and before[0].seq > 0 else _BEFORE_FIRST
        previous_is_sound = True
        for row, broken in walk(rows, previous.seq, previous.hash, journal.identity):
            if broken is None or broken in _IN_A_SEAL:
                if previous_is_sound:
                    self._check_command(previous, row)
                self._read(row)
            if broken:
                self._locate(broken, previous, row)
            elif row.type == SEAL:
                result.seals, result.sealed_seq = result.seals + 1, row.seq
            previous, previous_is_sound = row, not broken

    def _locate(self, broken: Break, previous: Row, row: Row) -> None:
        """Reading an unreadable seal has already said what is wrong with it."""
        if broken is Break.MISSING:
            message = (
                _("This entry is missing.")
                if row.seq == previous.seq + 2
                else _("The entries from here to {last} are missing.").format(last=row.seq - 1)
            )
            self._add(Kind.CHAIN, message, previous.seq + 1, self._round_in_gap(previous, row))
        elif broken is Break.CHANGED:
            message = _("This entry was changed, moved or added: its hash does not match.")
            self._add(Kind.CHAIN, message, row.seq, self._true_round(previous, row))
        elif broken is Break.FALSE_SEAL:
            self._add(Kind.SEAL, _(_FALSE_SEAL), row.seq, row.round)

    def _round_in_gap(self, previous: Row, row: Row) -> int | None:
        """The first round to have lost entries between these two, which may be neither's."""
        journal = self._journal
        if previous.round is not None and previous.type != SEAL:
            return previous.round
        with suppress(Unreadable, *MALFORMED):
            begun = raw_value(journal, _LAST_BEGUN, [row.seq])
            due: int = begun + 1 if begun else journal.identity.first_round
            is_gone = not raw_query(journal, _BEGINNING, [due])
            if is_gone and raw_query(journal, _WAS_PLAYED, {"due": due}):
                return due
        return None if row.type == "round_started" else row.round

    def _true_round(self, previous: Row, row: Row) -> int | None:
        """The round number may be what was changed. If so, the hash knows the true one."""
        for number in (previous.round, self._latest_round, self._latest_round + 1):
            if follows(previous.hash, row._replace(round=number)):
                return number
        return row.round

    def _check_command(self, previous: Row, row: Row) -> None:
        if row.part == 0:
            if previous.round is None:
                self.result.findings += missing_seal(previous)
        elif row.part - 1 != previous.part or row.round != previous.round:
            self._add(Kind.CHAIN, _("The entries of this command do not fit together."), *row[:2])

    def _read(self, row: Row) -> None:
        (
            seq,
            number,
            box,
            at_ms,
            _offset,
            part,
            actor,
            type_name,
            version,
            _nonce,
            payload,
            _hash,
        ) = row
        try:
            event = self._decode(type_name, version, payload)
        except NewerFormat as newer:
            self.result.newer = newer.cause
            return
        except Damaged as damaged:
            self._add(
                Kind.CHAIN,
                _("This entry makes no sense. {cause}").format(cause=damaged.cause),
                seq,
                number,
            )
            return
        kind = type(event)
        if number is None:
            fits = kind not in _OF_A_ROUND and (kind is JournalOpened) == (seq == 1)
        else:
            fits = kind in _MAY_BE_OF_A_ROUND
        if not fits or box != getattr(event, "box", None):
            self._add(
                Kind.CHAIN, _("Its round or box column disagrees with its content."), seq, number
            )
        elif number is not None:
            self._rounds[number].append(Entry(seq, at_ms, part, actor, event))
            if kind is RoundStarted:
                self._latest_round = number
                if self._span.replays(number):
                    self.result.begun.append((number, seq))

    def replay_rounds(self) -> Iterator[RoundLog]:
        """Those that begin in the span. Their later entries are fetched as needed."""
        journal, begun = self._journal, {}
        for number in filter(self._span.replays, self._rounds):
            first = self._rounds[number][0]
            if type(first.event) is RoundStarted:
                begun[number] = self._rounds[number]
            elif not 0 < (raw_value(journal, _BEGINNING, [number]) or 0) < first.seq:
                self._add(Kind.REPLAY, _("This round has no beginning."), first.seq, number)
        sizes = dict(raw_query(journal, _SIZES, (min(begun), max(begun)))) if begun else {}
        for number, entries in begun.items():
            if sizes.get(number) != len(entries):
                rows = raw_rows(journal, "round = ?", [number])
                try:
                    entries = list(map(entry_of, rows))
                except JournalFault:
                    # The span that holds the spoilt or newer entry reports it.
                    continue
            yield from self._replay(number, entries)

    def _replay(self, number: int, entries: list[Entry]) -> Iterator[RoundLog]:
        if not entries or not isinstance(start := entries[0].event, RoundStarted):
            return
        self._check_sealed(number, entries)
        seq = entries[0].seq
        try:
            state = replay_checked(self._journal.rules(start.rules), entries)
        except NewerFormat as newer:
            self.result.newer = newer.cause
        except Refusal:
            self._add(Kind.REPLAY, _("Its rule set is missing or was changed."), seq, number)
        except Mismatch as mismatch:
            self._add(Kind.REPLAY, mismatch.message, mismatch.seq, number)
        else:
            if not state.closed:
                self.result.unfinished.append((number, seq))
            yield RoundLog(number, tuple(entries), state)

    def _check_sealed(self, number: int, entries: list[Entry]) -> None:
        """Payment, and every command after it, ends in a seal."""
        kinds = [type(entry.event) for entry in entries]
        for place in range(kinds.index(RoundPaid), len(kinds)) if RoundPaid in kinds else ():
            ends_command = place + 1 == len(entries) or entries[place + 1].part == 0
            if ends_command and kinds[place] is not Sealed:
                self._add(Kind.SEAL, _(_NO_SEAL), entries[place].seq, number)
