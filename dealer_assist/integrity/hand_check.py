"""Whether one hand's record can be relied on. The cost does not grow with the table's journal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dealer_assist.data_folder import own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.findings import Finding, JournalResult, Kind
from dealer_assist.integrity.journals import check_part, stretches_of
from dealer_assist.integrity.witnesses import Witnesses
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.events.cases import DifferenceResolved, HandRef
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.journal.faults import Damaged
from dealer_assist.journal.reader import Journal

# A desk's clock may be behind the table's.
_CLOCK_SLACK_MS = 24 * 60 * 60_000
_NO_ROUNDS = range(0)
# A sheet can be imported while a round is open, but another round cannot be dealt.
_DEALT_AFTER = (
    "SELECT 1 FROM entries WHERE round > ? AND type = 'round_started' "
    """AND instr(payload, '"late":null') LIMIT 1"""
)
_LAST_BEFORE = "SELECT seq FROM entries WHERE at_ms < ? ORDER BY seq DESC LIMIT 1"


def round_fault(
    folder: Path, journals: Sequence[Journal], table: Journal, number: int
) -> Finding | None:
    """The first fault in the round's hashes, seals or settlements. Being unfinished is none."""
    try:
        with table.snapshot():
            return next(_round_faults(folder, journals, table, number), None)
    except Damaged as damage:
        return _damaged(table, damage)


def hand_fault(
    folder: Path, journals: Sequence[Journal], table: Journal, hand: HandRef
) -> Finding | None:
    """As `round_fault`, or else in the entries that say what has moved since payment."""
    if fault := round_fault(folder, journals, table, hand.round):
        return fault
    since_ms = table.round(hand.round).began_ms - _CLOCK_SLACK_MS
    for journal in journals:
        try:
            with journal.snapshot():
                stretches = _dealings(journal, hand, since_ms)
                faults = _checked(journal, _NO_ROUNDS, stretches).located() if stretches else []
        except Damaged as damage:
            return _damaged(journal, damage)
        if faults:
            return faults[0]
        if journal.damage and journal.identity.kind is JournalKind.DESK:
            return _damaged(journal, Damaged(journal.damage))
    return None


def failed_record(fault: Finding, advice: str) -> Refusal:
    return Refusal("not_verified", f"This hand's record fails its check. {fault} {advice}")


def _round_faults(
    folder: Path, journals: Sequence[Journal], table: Journal, number: int
) -> Iterator[Finding]:
    rounds = range(number, number + 1)
    own = _checked(table, rounds, stretches_of(table, rounds))
    yield from own.located()
    if own.unfinished and (table.damage or table.value(_DEALT_AFTER, [number])):
        yield Finding(Kind.REPLAY, "The end of this round is lost.", None, number, table.name)
    # A journal that was rebuilt under another key agrees with itself.
    paths, witnessed = own_journals(folder), JournalResult(own.file, own.identity)
    witnessed.head_seq = own.head_seq
    Witnesses(journals, [j for j in journals if j.path in paths]).check(table, witnessed)
    if witnessed.is_disowned:
        yield from witnessed.located()


def _dealings(journal: Journal, hand: HandRef, since_ms: int) -> list[tuple[int, int]]:
    """At a desk, all that followed the round: a ruling that was removed leaves only a gap."""
    if journal.identity.kind is JournalKind.DESK:
        return [(journal.value(_LAST_BEFORE, [since_ms]) or 1, journal.head().seq)]
    return [
        (entry.seq, (journal.next_seal(entry.seq) or journal.head()).seq)
        for entry in journal.entries(DifferenceResolved)
        if isinstance(entry.event, DifferenceResolved) and entry.event.hand == hand
    ]


def _checked(journal: Journal, rounds: range, stretches: list[tuple[int, int]]) -> JournalResult:
    with Workers() as workers:
        return check_part(journal, rounds, stretches, workers, lambda entries: None)


def _damaged(journal: Journal, damage: Damaged) -> Finding:
    return Finding(Kind.FILE, f"The file is damaged: {damage.cause}.", journal=journal.name)
