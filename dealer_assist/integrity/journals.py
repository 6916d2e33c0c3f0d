"""Checking one journal: all of it, or only what some rounds rest on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.findings import Findings, JournalResult, Kind
from dealer_assist.integrity.span import Span, SpanResult, check_span, lacks_seal
from dealer_assist.integrity.storage import check_definitions, check_pages, raw_query, raw_rows
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.chain import Row
from dealer_assist.journal.faults import Damaged, NewerFormat, Unreadable
from dealer_assist.journal.reader import Journal

SPAN_ENTRIES = 5_000
_MOST_ENTRIES_A_PAGE = 64
Advance = Callable[[int], None]
"""Told how many more entries have been checked."""
Stretch = tuple[int, int]
"""Its first and last entries."""

_NEXT_SEAL = "SELECT seq FROM entries WHERE seq >= ? AND type = 'sealed' ORDER BY seq LIMIT 1"
_LAST_SEAL = "SELECT seq FROM entries WHERE seq <= ? AND type = 'sealed' ORDER BY seq DESC LIMIT 1"


def open_to_check(path: Path, file: str, *, only_reader: bool) -> Journal | JournalResult:
    """The journal, or its sound part; or else why there is nothing to check."""
    result = JournalResult(file)
    try:
        try:
            return Journal.read(path, only_reader=only_reader)
        except Unreadable:
            return Journal.read(path, salvage=True, only_reader=only_reader)
    except NewerFormat as newer:
        result.newer = newer.cause
    except Damaged as damaged:
        message = f"Nothing can be checked without the first entry: {damaged.cause}."
        result.findings.add(Kind.FILE, message, 1)
    except Refusal as refusal:
        result.findings.add(Kind.FILE, refusal.message)
    return result


def size_of(journal: Journal) -> int:
    """About how many entries. The last number may be false, so the file's size bounds it."""
    try:
        [(pages,)] = raw_query(journal, "PRAGMA page_count")
        return int(max(min(_head(journal).seq, pages * _MOST_ENTRIES_A_PAGE), 1))
    except Unreadable:
        return 1


def check_whole(
    journal: Journal, file: str, workers: Workers, advance: Advance, *, only_reader: bool = False
) -> JournalResult:
    try:
        return _check_whole(journal, file, workers, advance)
    except Unreadable as unreadable:
        cause = unreadable.cause
    try:
        with Journal.read(journal.path, salvage=True, only_reader=only_reader) as copy:
            copy.use_sound_part(cause)
            return _check_whole(copy, file, workers, advance)
    except Refusal:
        result = JournalResult(file, journal.identity)
        result.findings.add(Kind.FILE, f"The file is damaged: {cause}.")
        return result


def _check_whole(journal: Journal, file: str, workers: Workers, advance: Advance) -> JournalResult:
    result, head = _begin(journal, file)
    search_tables = not journal.damage and check_definitions(journal, result.findings)
    pages = None if journal.damage else workers.start(check_pages, journal, search_tables)
    spans = _spans(journal, -(2**63), head.seq, Span(0, 0, None, search_tables))
    tally = _Tally(result, journal.identity.first_round)
    tally.take(workers.each(check_span, journal, spans), advance)
    if pages:
        result.findings.merge(pages())
    if journal.damage:
        unfinished = head.round if head.type != "sealed" else None
        message = f"Nothing from here on can be read: {journal.damage}."
        result.findings.add(Kind.FILE, message, head.seq + 1, unfinished)
    elif lacks_seal(head):
        result.findings.add(Kind.SEAL, "The seal that follows this entry is missing.", head.seq)
    if result.findings and (first_bad := result.findings.first()[0].seq) is not None:
        before = raw_query(journal, _LAST_SEAL, [max(first_bad, 1) - 1])
        result.sealed_seq = before[0][0] if before else 0
    return result


def stretches_of(journal: Journal, rounds: range) -> list[Stretch]:
    """The stretches that hold these rounds, each ending in a seal."""
    head = _head(journal).seq
    if not rounds:
        return [(seq, seq) for (seq,) in raw_query(journal, _LAST_SEAL, [head])]
    begins = "SELECT seq FROM entries WHERE round >= ? AND round < 1e18 ORDER BY round, seq LIMIT 1"
    [(first,)] = raw_query(journal, begins, [rounds.start]) or [(head + 1,)]
    [(after,)] = raw_query(journal, begins, [rounds.stop]) or [(head + 1,)]
    others = "SELECT seq FROM entries WHERE round BETWEEN ? AND ? AND +seq NOT BETWEEN ? AND ?"
    later = raw_query(journal, others, (rounds.start, rounds[-1], first, after - 1))
    pieces = [(seq, seq) for (seq,) in later] + ([(first, after - 1)] if first < after else [])
    return through_seals(journal, pieces)


def through_seals(journal: Journal, pieces: Iterable[Stretch]) -> list[Stretch]:
    """In order, each carried on to the seal that covers it, and joined where they then meet."""
    head = _head(journal).seq
    stretches: list[Stretch] = []
    for start, end in sorted(pieces):
        if stretches and start <= stretches[-1][1] + 1:
            start, reached = stretches.pop()
            end = max(end, reached)
        seal = raw_query(journal, _NEXT_SEAL, [end])
        stretches.append((start, seal[0][0] if seal else head))
    return stretches


def check_part(
    journal: Journal,
    rounds: range,
    stretches: Sequence[Stretch],
    workers: Workers,
    advance: Advance,
) -> JournalResult:
    result, head = _begin(journal, journal.path.name)
    search_tables = bool(rounds) and not journal.damage and check_definitions(journal, Findings())
    template = Span(0, 0, rounds, search_tables)
    spans = (span for first, last in stretches for span in _spans(journal, first, last, template))
    tally = _Tally(result, rounds.start, rounds)
    tally.take(workers.each(check_span, journal, spans), advance)
    if tally.next_round < rounds.stop:
        result.findings.add(Kind.REPLAY, "This round is missing.", None, tally.next_round)
    if stretches and stretches[-1][1] >= head.seq and not journal.damage and lacks_seal(head):
        result.findings.add(Kind.SEAL, "The seal that follows this entry is missing.", head.seq)
    return result


def _head(journal: Journal) -> Row:
    rows = raw_rows(journal, "1", (), "seq DESC LIMIT 1")
    if not rows or type(rows[0].seq) is not int:
        raise Unreadable(f"the last entry of {journal.path.name} cannot be found")
    return rows[0]


def _begin(journal: Journal, file: str) -> tuple[JournalResult, Row]:
    head = _head(journal)
    head_hash = head.hash if isinstance(head.hash, bytes) else b""
    return JournalResult(file, journal.identity, head_seq=head.seq, head_hash=head_hash), head


def _spans(journal: Journal, first: int, last: int, template: Span) -> Iterator[Span]:
    """Steps over gaps, since a changed number can make one of any size."""
    sql = "SELECT seq FROM entries WHERE seq BETWEEN ? AND ? ORDER BY seq LIMIT 1"
    while first <= last and (found := raw_query(journal, sql, (first, last))):
        start = found[0][0]
        if type(start) is not int or not first <= start <= last:
            raise Unreadable(f"the entries of {journal.path.name} are out of order")
        end = min(start + SPAN_ENTRIES - 1, last)
        yield template._replace(first_seq=start, last_seq=end)
        first = end + 1


class _Tally:
    """Adds up stretches in order, and checks what none of them can see alone."""

    def __init__(self, result: JournalResult, first_round: int, only: range | None = None) -> None:
        self._result, self._only = result, only
        self.next_round = first_round

    def take(self, spans: Iterable[SpanResult], advance: Advance) -> None:
        result = self._result
        for span in spans:
            result.findings.merge(span.findings)
            result.newer = result.newer or span.newer
            result.entries += span.entries
            result.seals += span.seals
            result.sealed_seq = max(result.sealed_seq, span.sealed_seq)
            for number, seq in span.started:
                if self._only is None or number in self._only:
                    self._started(number, seq)
            for number, seq in span.unfinished:
                if result.unfinished and not self._is_broken_before(seq):
                    message = f"Round {result.unfinished} was never finished before this began."
                    result.findings.add(Kind.REPLAY, message, seq, number)
                result.unfinished = number
            advance(span.entries)

    def _started(self, number: int, seq: int) -> None:
        result = self._result
        # After a broken or newer entry, a round may only seem to be missing.
        if number != self.next_round and not result.newer and not self._is_broken_before(seq):
            message = f"Round {self.next_round} should have come next."
            result.findings.add(Kind.REPLAY, message, seq, number)
        self.next_round = number + 1
        result.rounds += 1

    def _is_broken_before(self, seq: int) -> bool:
        return any(
            f.kind is Kind.CHAIN and (f.seq or 0) < seq for f in self._result.findings.first()
        )
