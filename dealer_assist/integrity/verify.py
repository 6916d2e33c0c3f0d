"""The one way to check the record: `verify(scope)`."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from dealer_assist.data_folder import apart_journals, collected_journals, own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity import checks
from dealer_assist.integrity.checkpoint import Checkpoint, parse_checkpoints
from dealer_assist.integrity.checks import Checker, JournalTask
from dealer_assist.integrity.evidence.checking import check_evidence
from dealer_assist.integrity.missing import STRAY_KEY, missing_journals, stray_keys
from dealer_assist.integrity.pictures import all_pictures, check_pictures
from dealer_assist.integrity.result import Finding, JournalResult, Kind, Result
from dealer_assist.integrity.scope import (
    HandEvidence,
    JournalParts,
    OneHand,
    Part,
    Scope,
    WholeFolder,
)
from dealer_assist.integrity.storage import damaged_file, raw_value
from dealer_assist.integrity.witnesses import Witnesses, against_checkpoint
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.events.cases import DifferenceResolved, FileAttached, HandRef
from dealer_assist.journal.events.floor import review_key
from dealer_assist.journal.faults import Damaged, NewerFormat, Unreadable
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.records import no_records
from dealer_assist.queries.ruling_faults import ruling_faults, ruling_faults_in
from dealer_assist.queries.table_histories import (
    review_notes,
    second_histories,
    second_histories_in,
)
from dealer_assist.text import _

WHOLE_CHECK_ENTRIES = 15_000
"""A report checks all of a journal up to this size: some 500 rounds, in a third of a second."""

_BY_ITSELF = (checks.tables_and_triggers, checks.entries_and_rounds, checks.sound_part)
_WITH_WITNESSES = (*_BY_ITSELF, checks.witnessed)
_IN_A_FOLDER = (*_WITH_WITNESSES, checks.attachments)
_IN_FULL = (*_IN_A_FOLDER, all_pictures)
_IN_PART = (*_WITH_WITNESSES, checks.last_full_check)
_OF_A_ROUND = (checks.entries_and_rounds, checks.round_has_its_end, checks.not_disowned)
_AFTER_PAYMENT = (checks.entries_and_rounds, checks.no_ruling_lost)

# A desk's clock may be behind the table's.
_CLOCK_SLACK_MS = DAY_MS
_ROUND_BEGAN = "SELECT at_ms + 0 FROM entries WHERE round = ? ORDER BY seq LIMIT 1"
_LAST_BEFORE = "SELECT seq FROM entries WHERE at_ms < ? ORDER BY seq DESC LIMIT 1"


def verify(scope: Scope, progress: Progress = no_progress) -> Result:
    """Faults are findings. Bad input is refused, and so is a sound record in a newer format."""
    match scope:
        case WholeFolder():
            return _verify_folder(scope, progress)
        case JournalParts():
            return _verify_parts(scope, progress)
        case OneHand():
            return _verify_hand(scope, progress)
        case HandEvidence():
            return check_evidence(scope.content)


def _run(
    tasks: Sequence[JournalTask],
    folder: Path,
    witnesses: Witnesses,
    progress: Progress = no_progress,
    *,
    only_reader: bool = False,
) -> list[JournalResult]:
    done, total = 0, sum(task.size for task in tasks)

    def advance(entries: int) -> None:
        nonlocal done
        done += entries
        progress(min(done, total), total)

    with Workers(total) as workers:
        checker = Checker(folder, witnesses, workers, advance, only_reader)
        return [checker.run(task) for task in tasks]


def _verify_folder(scope: WholeFolder, progress: Progress) -> Result:
    folder, only_reader = scope.folder, scope.only_reader
    checkpoints = [] if scope.checkpoint is None else parse_checkpoints(scope.checkpoint)
    own, apart = own_journals(folder), apart_journals(folder)
    paths = [*own, *collected_journals(folder), *apart]
    if not paths:
        raise no_records(folder)
    files = {path: path.relative_to(folder).as_posix() for path in paths}
    with ExitStack() as stack:
        opened = [_open(path, file, stack, only_reader) for path, file in files.items()]
        journals = [found for found in opened if isinstance(found, Journal)]
        counted = [journal for journal in journals if journal.path not in apart]
        witnesses = Witnesses.of(folder, counted)
        # Without this machine's own word, every collected journal would seem a stranger.
        judged = counted if len(witnesses.own) == len(own) else witnesses.own
        tasks = [
            JournalTask(journal, files[journal.path], _IN_FULL if journal in judged else _BY_ITSELF)
            for journal in journals
        ]
        done = _run(tasks, folder, witnesses, progress, only_reader=only_reader)
        checked = dict(zip(journals, done, strict=True))
        for journal, found in checked.items():
            found.counted = journal in counted
        results = [checked[found] if isinstance(found, Journal) else found for found in opened]
        newer = next((found.newer for found in results if found.newer), None)
        lost, notes = _against([] if newer else checkpoints, checked, witnesses)
        result = Result(
            results,
            [*(Finding(Kind.WITNESS, j.text) for j in missing_journals(folder, counted)), *lost],
            second_histories_in(folder, only_reader=only_reader) if len(paths) > len(own) else [],
            [*(stray.text for stray in stray_keys(folder, counted)), *notes],
            ruling_faults=ruling_faults_in(folder, only_reader=only_reader),
        )
    if not (newer or result.damage):
        # A report on one hand adds nothing up, and need not load this.
        from dealer_assist.integrity.closed_days import check_closed_days

        result = result._replace(closed=check_closed_days(folder, only_reader=only_reader))
    if newer and result.ok:
        raise NewerFormat(newer)
    return result


def _against(
    checkpoints: Sequence[Checkpoint], checked: dict[Journal, JournalResult], witnesses: Witnesses
) -> tuple[list[Finding], list[str]]:
    """Adds to each journal's result. Returns the faults and notes that belong to none here."""
    lost, notes = [], []
    for point in checkpoints:
        if journal := next((j for j in checked if j.id == point.journal), None):
            checked[journal].findings.extend(against_checkpoint(point, journal, checked[journal]))
        elif witnesses.is_of_desk_elsewhere(point, checkpoints, list(checked)):
            notes.append(_("The desk's checkpoint was not checked: check it at the desk."))
        else:
            message = _(
                "The checkpoint is of journal {id}, which is not here: the journal was "
                "swapped or lost, or the checkpoint is another machine's."
            ).format(id=f"{point.journal:.8}")
            lost.append(Finding(Kind.WITNESS, message))
    return lost, notes


def _open(path: Path, file: str, stack: ExitStack, only_reader: bool) -> Journal | JournalResult:
    """The journal, or its sound part; or else why there is nothing to check."""
    result = JournalResult(file)
    try:
        with suppress(Unreadable):
            return stack.enter_context(Journal.read(path, only_reader=only_reader))
        return stack.enter_context(Journal.read(path, salvage=True, only_reader=only_reader))
    except NewerFormat as newer:
        result.newer = newer.cause
    except Damaged as damaged:
        message = _("Nothing can be checked without the first entry. {cause}").format(
            cause=damaged.cause
        )
        result.findings.extend([Finding(Kind.FILE, message, 1)])
    except Refusal as refusal:
        result.findings.extend([Finding(Kind.FILE, refusal.message)])
    return result


def _verify_parts(scope: JournalParts, progress: Progress) -> Result:
    records = scope.records
    witnesses = Witnesses(records.journals, records.own)
    tasks = [_task_for(journal, part, scope.files) for journal, part in scope.parts.items()]
    results = _run(tasks, records.folder, witnesses, progress)
    for task, result in zip(tasks, results, strict=True):
        if result.newer and not result.findings:
            raise NewerFormat(result.newer)
        result.asked_for_hold = not result.findings
        if result.findings and task.asked_for and not result.is_disowned:
            # Only the first findings are kept, so they cannot show which rounds are untouched.
            alone = JournalTask(
                task.journal, task.file, [checks.entries_and_rounds], Part(task.asked_for)
            )
            [own] = _run([alone], records.folder, witnesses, lambda *_: progress(1, 1))
            result.asked_for_hold = not (own.findings or own.unfinished)
        # A false picture makes no amount false, so it comes after that question.
        if rounds := scope.parts[task.journal].pictures_of:
            result.findings.extend(
                check_pictures(records.folder, records.own, task.journal, result, rounds)
            )
    names = {task.journal.name.casefold() for task in tasks if task.asked_for is not None}
    forks = [s for s in second_histories(records) if s.of_desk or s.table.casefold() in names]
    doubts = [fault for fault in ruling_faults(records) if fault.table.casefold() in names]
    strays, reviewed = stray_keys(records.folder, records.journals), review_notes(records)
    notes = [stray.text for stray in strays if review_key(STRAY_KEY, stray.id) not in reviewed]
    return Result(results, (), forks, notes, ruling_faults=doubts)


def _task_for(journal: Journal, part: Part, files: frozenset[FileAttached]) -> JournalTask:
    file = journal.path.name
    # "No dispute" rests on a desk's journal as much as a ruling does.
    if journal.is_desk:
        vouched_upto = checks.vouched_upto(journal)
        return JournalTask(journal, file, _IN_A_FOLDER, vouched_upto=vouched_upto, files=files)
    if part.rounds is None:
        return JournalTask(journal, file, _WITH_WITNESSES, part)
    if checks.size_of(journal) <= WHOLE_CHECK_ENTRIES:
        return JournalTask(journal, file, _WITH_WITNESSES, asked_for=part.rounds)
    return JournalTask(journal, file, _IN_PART, part, part.rounds)


def _verify_hand(hand: OneHand, progress: Progress) -> Result:
    table, rounds = hand.table, range(hand.round, hand.round + 1)
    try:
        with table.snapshot():
            tasks = [JournalTask(table, table.path.name, _OF_A_ROUND, Part(rounds), rounds)]
            tasks += _after_payment(hand) if hand.boxes else ()
            witnesses = Witnesses.of(hand.folder, hand.journals)
            return Result(_run(tasks, hand.folder, witnesses, progress))
    except Damaged as damaged:
        return Result(lost=[damaged_file(damaged.cause)])


def _after_payment(hand: OneHand) -> Iterator[JournalTask]:
    hands = {HandRef(hand.table.id, hand.round, box) for box in hand.boxes}
    since_ms = (raw_value(hand.table, _ROUND_BEGAN, [hand.round]) or 0) - _CLOCK_SLACK_MS
    for journal in hand.journals:
        part = Part()
        if journal.is_desk:
            # All that followed the round, since a ruling that was removed leaves only a gap.
            first = raw_value(journal, _LAST_BEFORE, [since_ms]) or 1
            part.stretches.append((first, journal.head().seq))
        else:
            for seq, *_columns, event in journal.entries(DifferenceResolved):
                if isinstance(event, DifferenceResolved) and event.hand in hands:
                    part.entries.add(seq)
        if part.stretches or part.entries:
            yield JournalTask(journal, journal.path.name, _AFTER_PAYMENT, part)
