"""Checking a stretch of entries. Stretches stand alone, so that several can be checked at once."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from dealer_assist.game.events import RoundEvent, RoundStarted
from dealer_assist.integrity.findings import Findings, Kind
from dealer_assist.integrity.rounds import RoundChecker
from dealer_assist.integrity.storage import raw_query, raw_rows
from dealer_assist.journal.chain import (
    FIRST_PREVIOUS_HASH,
    MALFORMED,
    Entry,
    Row,
    entry_of,
    follows,
)
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.events.house import ClockWentBack, JournalOpened, Sealed
from dealer_assist.journal.events.shifts import DealerChanged
from dealer_assist.journal.faults import Damaged, NewerFormat, Unreadable
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import seal_holds

_OF_A_ROUND = frozenset(get_args(RoundEvent))
_MAY_BE_OF_A_ROUND = _OF_A_ROUND | {Sealed, DealerChanged}
_SEAL = TYPE_NAMES[Sealed]
_CLOCK = TYPE_NAMES[ClockWentBack]
_LAST_BEGUN = (
    "SELECT round FROM entries WHERE seq < ? AND type = 'round_started' ORDER BY seq DESC LIMIT 1"
)
_NOW_BEGINS = "SELECT 1 FROM entries WHERE round = ? AND type = 'round_started'"
_WAS_PLAYED = (
    "SELECT 1 FROM entries WHERE round >= :due UNION ALL SELECT 1 FROM rounds WHERE round = :due "
    "LIMIT 1"
)
_BEFORE_FIRST = Row(0, None, None, 0, 0, -1, "", _SEAL, 1, b"", b"", FIRST_PREVIOUS_HASH)


class Span(NamedTuple):
    first_seq: int
    last_seq: int
    rounds: range | None = None
    """Replay only these of the rounds that begin here."""
    search_tables: bool = True


@dataclass
class SpanResult:
    findings: Findings = field(default_factory=Findings)
    newer: str | None = None
    entries: int = 0
    seals: int = 0
    sealed_seq: int = 0
    started: list[tuple[int, int]] = field(default_factory=list)
    """(round, seq) of each round that begins here."""
    unfinished: list[tuple[int, int]] = field(default_factory=list)


def check_span(journal: Journal, span: Span) -> SpanResult:
    """Raises `Unreadable` if SQLite cannot give the rows."""
    with journal.snapshot():
        scan = _Scan(journal)
        before = raw_rows(journal, "seq < ?", [span.first_seq], "seq DESC LIMIT 1")
        rows = raw_rows(journal, "seq BETWEEN ? AND ?", span[:2])
        scan.take(before[0] if before and before[0].seq > 0 else _BEFORE_FIRST, rows)
        result = scan.result
        checker = RoundChecker(journal, result.findings)
        wanted = {n: e for n, e in scan.rounds.items() if span.rounds is None or n in span.rounds}
        checker.check(wanted, search_tables=span.search_tables)
    result.unfinished, result.newer = checker.unfinished, result.newer or checker.newer
    return result


def lacks_seal(row: Row) -> bool:
    """Whether the writer would have sealed after `row`, the last of a command outside a round."""
    # A clock entry is a command by itself. At the end of another, it would excuse anything.
    return row.round is None and row.type != _SEAL and (row.type, row.part) != (_CLOCK, 0)


class _Scan:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._identity = journal, journal.identity
        self.result = SpanResult()
        self.rounds: dict[int, list[Entry]] = defaultdict(list)
        self._add = self.result.findings.add

    def take(self, previous: Row, rows: list[Row]) -> None:
        self.result.entries = len(rows)
        previous_is_sound = True
        for row in rows:
            if row.seq < 1:
                self._add(Kind.CHAIN, "This entry was added: entries begin at 1.", row.seq)
                continue
            is_sound = row.seq == previous.seq + 1 and follows(previous.hash, row)
            if is_sound:
                self._read(previous if previous_is_sound else None, row)
            else:
                self._broken(previous, row)
            previous, previous_is_sound = row, is_sound

    def _broken(self, previous: Row, row: Row) -> None:
        missing = row.seq - previous.seq - 1
        if not missing:
            message = "This entry was changed, moved or added: its hash does not match."
            self._add(Kind.CHAIN, message, row.seq, self._true_round(previous, row))
            return
        message = (
            "This entry is missing."
            if missing == 1
            else f"The entries from here to {row.seq - 1} are missing."
        )
        self._add(Kind.CHAIN, message, previous.seq + 1, self._missing_round(previous, row))

    def _missing_round(self, previous: Row, row: Row) -> int | None:
        """The first round to have lost entries between these two, which may be neither's."""
        if previous.round is not None and previous.type != _SEAL:
            return previous.round
        with suppress(Unreadable, *MALFORMED):
            begun = raw_query(self._journal, _LAST_BEGUN, [row.seq])
            due = begun[0][0] + 1 if begun else self._identity.first_round
            is_gone = not raw_query(self._journal, _NOW_BEGINS, [due])
            if is_gone and raw_query(self._journal, _WAS_PLAYED, {"due": due}):
                return due
        return None if row.type == TYPE_NAMES[RoundStarted] else row.round

    def _true_round(self, previous: Row, row: Row) -> int | None:
        """The round number may be what was changed. If so, the hash knows the true one."""
        latest = self.result.started[-1][0] if self.result.started else 0
        for number in (previous.round, latest, latest + 1):
            if follows(previous.hash, row._replace(round=number)):
                return number
        return row.round

    def _read(self, previous: Row | None, row: Row) -> None:
        if previous is not None:
            self._check_command(previous, row)
        try:
            entry = entry_of(row)
        except NewerFormat as newer:
            self.result.newer = newer.cause
            return
        except Damaged as damaged:
            self._add(Kind.CHAIN, f"This entry makes no sense: {damaged.cause}.", *row[:2])
            return
        kind, number = type(entry.event), row.round
        if number is None:
            fits = kind not in _OF_A_ROUND and (kind is JournalOpened) == (row.seq == 1)
        else:
            fits = kind in _MAY_BE_OF_A_ROUND and type(number) is int and number > 0
        if not fits or row.box != getattr(entry.event, "box", None):
            self._add(Kind.CHAIN, "Its round or box column disagrees with its content.", *row[:2])
            return
        if number is not None:
            self.rounds[number].append(entry)
            if kind is RoundStarted:
                self.result.started.append((number, row.seq))
        if kind is Sealed and previous is not None:
            self._check_seal(previous, row, entry)

    def _check_command(self, previous: Row, row: Row) -> None:
        if row.part == 0:
            if lacks_seal(previous):
                self._add(Kind.SEAL, "The seal that follows this entry is missing.", previous.seq)
        elif row.part - 1 != previous.part or row.round != previous.round:
            self._add(Kind.CHAIN, "The entries of this command do not fit together.", *row[:2])

    def _check_seal(self, previous: Row, row: Row, entry: Entry) -> None:
        assert isinstance(entry.event, Sealed)
        if seal_holds(self._identity, row, previous.hash, entry.event):
            self.result.seals += 1
            self.result.sealed_seq = row.seq
        else:
            message = (
                "This seal is not the table's signature of what comes before it: "
                "the record was rewritten without the key, after the last seal that holds."
            )
            self._add(Kind.SEAL, message, *row[:2])
