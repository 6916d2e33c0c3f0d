"""The checks of one journal. Each yields findings, and notes in the result what it covered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from dealer_assist.files import file_hash
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.result import Finding, JournalResult, Kind
from dealer_assist.integrity.scope import Part, Stretch
from dealer_assist.integrity.span import Span, check_span, missing_seal
from dealer_assist.integrity.storage import (
    altered_definitions,
    damaged_file,
    damaged_pages,
    head_of,
    raw_value,
)
from dealer_assist.integrity.stretches import last_seal_seq, other_rounds_of, stretches_of
from dealer_assist.integrity.witnesses import Witnesses, noted
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, Row
from dealer_assist.journal.events.cases import FileAttached
from dealer_assist.journal.events.floor import JournalChecked
from dealer_assist.journal.faults import Unreadable
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.reader import Journal, is_hex
from dealer_assist.journal.walk import SEAL, walk
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text

SPAN_ENTRIES = 5_000
_MOST_ENTRIES_A_PAGE = 64
_EVERY_ROUND = range(1, 2**63)
# A sheet can be imported while a round is open, but another round cannot be dealt.
_DEALT_AFTER = (
    "SELECT 1 FROM entries WHERE round > ? AND type = 'round_started' "
    """AND instr(payload, '"late":null') LIMIT 1"""
)


def size_of(journal: Journal) -> int:
    """About how many entries. The last number may be false, so the file's size bounds it."""
    with suppress(Unreadable):
        most: int = raw_value(journal, "PRAGMA page_count") * _MOST_ENTRIES_A_PAGE
        return max(min(head_of(journal).seq, most), 1)
    return 1


@dataclass
class JournalTask:
    """One journal, and how much of it is to be checked."""

    journal: Journal
    file: str
    checks: Sequence["Check"]
    part: Part | None = None
    """None for all of it."""
    asked_for: range | None = None
    vouched_upto: int = 0
    """Entries up to here are known to be as a clean check saw them."""
    files: frozenset[FileAttached] | None = None
    """The attached files to check, or None for all."""

    @cached_property
    def result(self) -> JournalResult:
        identity, whole = self.journal.identity, self.part is None
        return JournalResult(self.file, identity, whole, asked_for=self.asked_for)

    @cached_property
    def head(self) -> Row:
        return head_of(self.journal)

    @cached_property
    def other_rounds(self) -> frozenset[int]:
        return other_rounds_of(self.journal, self.part) if self.part else frozenset()

    @cached_property
    def stretches(self) -> list[Stretch]:
        if self.part:
            return stretches_of(self.journal, self.part, self.other_rounds)
        return [(self.vouched_upto + 1 if self.vouched_upto else -(2**63), self.head.seq)]

    @cached_property
    def altered(self) -> list[Finding]:
        """A salvaged copy has tables of its own making."""
        return [] if self.journal.damage else list(altered_definitions(self.journal))

    @property
    def has_search_tables(self) -> bool:
        return not (self.journal.damage or any(f.kind is Kind.SEARCH for f in self.altered))

    @property
    def size(self) -> int:
        with suppress(Unreadable):
            if self.part:
                return min(sum(b - a + 1 for a, b in self.stretches), size_of(self.journal))
        return size_of(self.journal) - self.vouched_upto


@dataclass
class Checker:
    """What the checks of one `verify` share."""

    folder: Path
    witnesses: Witnesses
    workers: Workers
    advance: Callable[[int], None]
    """Told how many more entries have been checked."""
    only_reader: bool = False

    def run(self, task: JournalTask) -> JournalResult:
        try:
            return self._run(task)
        except Unreadable as unreadable:
            cause = unreadable.cause
        if task.part is None:
            path = task.journal.path
            with (
                suppress(Refusal),
                Journal.read(path, salvage=True, only_reader=self.only_reader) as copy,
            ):
                copy.use_sound_part(cause)
                return self._run(replace(task, journal=copy, vouched_upto=0))
        nothing = replace(task).result
        nothing.findings.extend([damaged_file(cause)])
        return nothing

    def _run(self, task: JournalTask) -> JournalResult:
        result, head = task.result, task.head
        result.head_seq = head.seq
        result.head_hash = head.hash if isinstance(head.hash, bytes) else b""
        for check in task.checks:
            result.findings.extend(check(self, task))
        return result


Check = Callable[[Checker, JournalTask], Iterable[Finding]]


def tables_and_triggers(checker: Checker, task: JournalTask) -> list[Finding]:
    return task.altered


def entries_and_rounds(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    """Adds up the spans in order, and checks what none of them can see alone."""
    journal, part, result, pages = task.journal, task.part, task.result, None
    if part is None and not journal.damage:
        # Begun first, since another process can do it meanwhile.
        pages = checker.workers.start(damaged_pages, journal, task.has_search_tables)
    rounds = _EVERY_ROUND if part is None else part.rounds or range(0)
    due = rounds.start if part else journal.identity.first_round
    unseen, result.entries = set(task.other_rounds), task.vouched_upto
    for span in checker.workers.each(check_span, journal, _spans(task, rounds)):
        yield from span.findings
        result.newer = result.newer or span.newer
        result.entries += span.entries
        result.seals += span.seals
        result.rounds += len(span.begun)
        result.sealed_seq = max(result.sealed_seq, span.sealed_seq)
        for number, seq in span.begun:
            unseen.discard(number)
            if number in rounds:
                if number != due and not result.newer and _is_unbroken_before(seq, result):
                    yield Finding(
                        Kind.REPLAY,
                        _("Round {number} should have come next.").format(number=due),
                        seq,
                        number,
                    )
                due = number + 1
        for number, seq in span.unfinished:
            if result.unfinished and _is_unbroken_before(seq, result):
                message = _("Round {number} was never finished before this began.").format(
                    number=result.unfinished
                )
                yield Finding(Kind.REPLAY, message, seq, number)
            result.unfinished = number
        checker.advance(span.entries)
    for number in sorted(unseen | ({due} if part and due in rounds else set())):
        yield Finding(Kind.REPLAY, _("This round is missing."), None, number)
    if not journal.damage and any(last >= task.head.seq for _first, last in task.stretches):
        yield from missing_seal(task.head)
    yield from pages() if pages else ()


def _spans(task: JournalTask, rounds: range) -> Iterator[Span]:
    """Steps over gaps, since a changed number can make one of any size."""
    sql = "SELECT seq FROM entries WHERE seq BETWEEN ? AND ? ORDER BY seq LIMIT 1"
    for first, last in task.stretches:
        while first <= last and (start := raw_value(task.journal, sql, (first, last))) is not None:
            if type(start) is not int or not first <= start <= last:
                raise Unreadable(
                    _("The entries of {file} are out of order.").format(file=task.journal.path.name)
                )
            first = min(start + SPAN_ENTRIES, last + 1)
            yield Span(start, first - 1, rounds, task.other_rounds, task.has_search_tables)


def _is_unbroken_before(seq: int, result: JournalResult) -> bool:
    """After a broken entry, a round may only seem to be missing or unfinished."""
    return not any(f.kind is Kind.CHAIN and (f.seq or 0) < seq for f in result.findings.first())


def sound_part(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    """Where a salvaged file ends, and the last seal before anything is wrong."""
    damage, head, result = task.journal.damage, task.head, task.result
    if damage and task.part:
        yield Finding(Kind.FILE, _("Only its sound part can be read. {cause}").format(cause=damage))
    elif damage:
        message = _("Nothing from here on can be read. {cause}").format(cause=damage)
        yield Finding(Kind.FILE, message, head.seq + 1, None if head.type == SEAL else head.round)
    if result.findings and (first_bad := result.findings.first()[0].seq) is not None:
        result.sealed_seq = last_seal_seq(task.journal, max(first_bad, 1) - 1)


def witnessed(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    return checker.witnesses.testify(task.journal, task.result)


def not_disowned(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    """A journal that was rebuilt under another key agrees with itself."""
    return filter(task.result.is_disowned_by, witnessed(checker, task))


def last_full_check(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    """It speaks for the rest of a journal that is checked only in part."""
    task.result.last_full_check = last = checker.witnesses.last_check(task.journal)
    if last and (count := last.seen.faults):
        text = ngettext(
            "The last full check found {count} fault.",
            "The last full check found {count} faults.",
            count,
        )
        yield Finding(Kind.WITNESS, text.format(count=count_text(count)))


def round_has_its_end(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    journal, number = task.journal, task.result.unfinished
    if number and (journal.damage or raw_value(journal, _DEALT_AFTER, [number])):
        yield Finding(Kind.REPLAY, _("The end of this round is lost."), None, number)


def no_ruling_lost(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    if task.journal.damage and task.journal.is_desk:
        yield damaged_file(task.journal.damage)


def attachments(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    """A file that was attached on another machine may not have come, which is no fault."""
    files, is_home = KeptFiles(checker.folder), task.journal.id in checker.witnesses.home
    for _row, attached in noted(task.journal, FileAttached):
        is_wanted = task.files is None or attached in task.files
        is_due = is_wanted and (is_home or files.holds(attached.sha256))
        if is_due and (fault := _attachment_fault(files, attached)):
            yield Finding(Kind.ATTACHMENT, fault)


def _attachment_fault(files: KeptFiles, attached: FileAttached) -> str | None:
    def told(text: str, cause: str | None = None) -> str:
        return text.format(name=repr(attached.name), number=attached.dispute, cause=cause)

    if not is_hex(attached.sha256, 32):
        return told(_("The file {name} of dispute {number} has no valid hash."))
    try:
        if file_hash(files.path(attached.sha256)) == attached.sha256:
            return None
    except FileNotFoundError:
        return told(_("The file {name} of dispute {number} is missing."))
    except OSError as error:
        return told(
            _("The file {name} of dispute {number} cannot be read ({cause})."), error.strerror
        )
    return told(_("The file {name} of dispute {number} was changed."))


def vouched_upto(desk: Journal) -> int:
    """The entry up to which a desk's journal is as its last clean check saw it, or 0.

    Signatures are the slow part, and the last alone proves too little: a desk seals whatever it
    finds before it. But a clean check, sealed in turn, vouches for every seal up to its hash.
    """
    with suppress(Unreadable):
        for row, seen in noted(desk, JournalChecked, (desk.id, '"faults":0'), limit=1):
            if seen.journal == desk.id and not seen.faults and 0 < seen.seq < row.seq:
                steps = walk(desk.rows("seq <= ?", [seen.seq]), 0, FIRST_PREVIOUS_HASH, None)
                is_unbroken = not any(broken for _, broken in steps)
                if is_unbroken and (desk.hash_at(seen.seq) or b"").hex() == seen.hash:
                    return seen.seq
    return 0
