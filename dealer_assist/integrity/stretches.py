"""Where in a journal some rounds, entries or times lie. Every stretch found ends in a seal."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from dealer_assist.integrity.scope import Part, Stretch
from dealer_assist.integrity.storage import head_of, raw_value, raw_values
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.walk import walk

_NEXT_SEAL = "SELECT seq FROM entries WHERE seq >= ? AND type = 'sealed' ORDER BY seq LIMIT 1"
_LAST_SEAL = "SELECT seq FROM entries WHERE seq <= ? AND type = 'sealed' ORDER BY seq DESC LIMIT 1"
_ROUND_BEGINS = (
    "SELECT seq FROM entries WHERE round >= ? AND round < 1e18 ORDER BY round, seq LIMIT 1"
)
_CORRECTIONS = "SELECT seq FROM entries WHERE round BETWEEN ? AND ? AND +seq NOT BETWEEN ? AND ?"
_ROUNDS_INSIDE = (
    "SELECT DISTINCT +round FROM entries WHERE seq > ? AND seq < ? "
    "AND +round BETWEEN 1 AND 1e18 AND +round NOT BETWEEN ? AND ?"
)


def last_seal_seq(journal: Journal, upto_seq: int) -> int:
    return raw_value(journal, _LAST_SEAL, [upto_seq]) or 0


def other_rounds_of(journal: Journal, part: Part) -> frozenset[int]:
    """Besides `part.rounds`: those that it names, and those inside its stretches."""
    own, numbers = part.rounds or range(0), set(part.other_rounds)
    for stretch in part.stretches:
        numbers.update(raw_values(journal, _ROUNDS_INSIDE, (*stretch, own.start, own.stop - 1)))
    return frozenset(number for number in numbers if type(number) is int and number not in own)


def stretches_of(journal: Journal, part: Part, other_rounds: Iterable[int]) -> list[Stretch]:
    pieces = [*part.stretches, *((seq, seq) for seq in part.entries)]
    for run in filter(None, (part.rounds, *_runs(other_rounds))):
        pieces += _pieces_of(journal, run)
    if part.rounds == range(0) and (seal := last_seal_seq(journal, head_of(journal).seq)):
        pieces.append((seal, seal))
    return _through_seals(journal, pieces)


def _runs(numbers: Iterable[int]) -> Iterator[range]:
    for _, places in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in places]
        yield range(run[0], run[-1] + 1)


def _pieces_of(journal: Journal, rounds: range) -> list[Stretch]:
    """Up to where the next round begins, so that an ending which was removed leaves a gap."""
    beyond = head_of(journal).seq + 1
    first, after = (
        raw_value(journal, _ROUND_BEGINS, [number]) or beyond
        for number in (rounds.start, rounds.stop)
    )
    later = raw_values(journal, _CORRECTIONS, (rounds.start, rounds[-1], first, after - 1))
    return [(seq, seq) for seq in later] + ([(first, after - 1)] if first < after else [])


def _through_seals(journal: Journal, pieces: Iterable[Stretch]) -> list[Stretch]:
    """In order, each carried on to the seal that covers it, and joined where they then meet."""
    stretches: list[Stretch] = []
    for first, last in sorted(pieces):
        if stretches and last <= stretches[-1][1]:
            continue
        if stretches and first <= stretches[-1][1] + 1:
            first = stretches.pop()[0]
        stretches.append((first, raw_value(journal, _NEXT_SEAL, [last]) or head_of(journal).seq))
    return stretches


def stretch_of_time(journal: Journal, span_ms: range) -> Stretch:
    """From the last entry before these times to the first after them.

    Both ends get checked, so a false time cannot narrow the stretch unseen.
    """
    return max(_last_before(journal, span_ms.start), 1), _last_before(journal, span_ms.stop) + 1


def _last_before(journal: Journal, at_ms: int) -> int:
    sql = "SELECT at_ms < ? FROM entries WHERE seq >= ? ORDER BY seq LIMIT 1"
    low, high = 0, min(journal.head().seq, 2**63 - 2)
    while low < high:
        middle = (low + high + 1) // 2
        if journal.value(sql, (at_ms, middle)):
            low = middle
        else:
            high = middle - 1
    return low


def is_unbroken(journal: Journal, number: int) -> bool:
    """Whether the chain holds from each entry of the round to the seal that covers it."""
    own = raw_values(journal, "SELECT seq FROM entries WHERE round = ?", [number])
    for first, last in _through_seals(journal, ((seq, seq) for seq in own)):
        rows = journal.rows("seq BETWEEN ? AND ?", (first, last))
        previous = journal.hash_at(first - 1) or b""
        if any(broken for _, broken in walk(rows, first - 1, previous, journal.identity)):
            return False
    return True
