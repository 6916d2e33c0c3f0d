"""Checking what a report prints from beyond its own rounds, without reading the whole journal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from dealer_assist.integrity.findings import JournalResult
from dealer_assist.integrity.journals import (
    Advance,
    Stretch,
    check_part,
    stretches_of,
    through_seals,
)
from dealer_assist.integrity.storage import raw_query
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.reader import Journal

_ROUNDS_BETWEEN = (
    "SELECT DISTINCT +round FROM entries WHERE seq > ? AND seq < ? "
    "AND +round BETWEEN 1 AND 1e18 AND +round NOT BETWEEN ? AND ?"
)


@dataclass
class Cited:
    """The parts of one journal."""

    entries: set[int] = field(default_factory=set)
    rounds: set[int] = field(default_factory=set)
    stretches: list[Stretch] = field(default_factory=list)
    """Where a removed entry would change the report too. The rounds inside count as cited."""


def stretch_of_time(journal: Journal, span_ms: range) -> Stretch:
    """From the last entry before these times to the first after them.

    Both ends get checked, so a false time cannot narrow the stretch unseen.
    """
    return max(_last_before(journal, span_ms.start), 1), _last_before(journal, span_ms.stop) + 1


def _last_before(journal: Journal, at_ms: int) -> int:
    sql = "SELECT at_ms < ? FROM entries WHERE seq >= ? ORDER BY seq LIMIT 1"
    low, high = 0, journal.head().seq
    while low < high:
        middle = (low + high + 1) // 2
        if journal.value(sql, (at_ms, middle)):
            low = middle
        else:
            high = middle - 1
    return min(low, 2**63 - 2)


def check_cited_parts(
    journal: Journal, cited: Cited, done: range, advance: Advance
) -> JournalResult:
    """`done` are the rounds that were checked already."""
    pieces = [*cited.stretches, *((seq, seq) for seq in cited.entries)]
    covered = stretches_of(journal, done) if done else []
    stretches = through_seals(journal, (rest for p in pieces for rest in _outside(p, covered)))
    workers = Workers()
    result = check_part(journal, range(0), stretches, workers, advance)
    numbers = {number for number in cited.rounds if number not in done}
    for stretch in cited.stretches:
        found = raw_query(journal, _ROUNDS_BETWEEN, (*stretch, done.start, done.stop - 1))
        numbers.update(number for (number,) in found if type(number) is int)
    for run in _runs(numbers):
        more = check_part(journal, run, stretches_of(journal, run), workers, advance)
        known = set(result.findings.first())
        if not known.issuperset(more.findings.first()):
            result.findings.merge(more.findings)
        result.newer = result.newer or more.newer
    return result


def _outside(piece: Stretch, covered: Sequence[Stretch]) -> Iterator[Stretch]:
    first, last = piece
    for start, end in covered:
        if start <= last and first <= end:
            if first < start:
                yield first, start - 1
            first = end + 1
    if first <= last:
        yield first, last


def _runs(numbers: Iterable[int]) -> Iterator[range]:
    for _, places in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in places]
        yield range(run[0], run[-1] + 1)
