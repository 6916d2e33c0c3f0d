"""Whether the record is as it was written. Nothing here writes, or needs a private key."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import NamedTuple

from dealer_assist.data_folder import apart_journals, collected_journals, own_journals
from dealer_assist.integrity import wording
from dealer_assist.integrity.checkpoint import parse_checkpoints
from dealer_assist.integrity.cited import Cited, check_cited_parts
from dealer_assist.integrity.desk import check_desk_journal
from dealer_assist.integrity.findings import MOST_FINDINGS, JournalResult, Kind
from dealer_assist.integrity.findings import Finding as Finding
from dealer_assist.integrity.folder import cross_check, floor_matters
from dealer_assist.integrity.journals import (
    Advance,
    check_part,
    check_whole,
    open_to_check,
    size_of,
    stretches_of,
)
from dealer_assist.integrity.storage import check_definitions
from dealer_assist.integrity.witnesses import Witnesses, check_checkpoint, is_of_desk_elsewhere
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.events.floor import JournalChecked
from dealer_assist.journal.faults import NewerFormat, Unreadable
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.records import Records, no_records

WHOLE_CHECK_ENTRIES = 15_000
"""A report checks all of a journal up to this size: some 500 rounds, in a third of a second."""


class Integrity(NamedTuple):
    ok: bool
    headline: str
    """One sentence."""
    detail: str
    """What was checked and what was not, after the first faults."""
    findings: tuple[Finding, ...] = ()
    """The first bad entry comes first. There may be more `faults` than are listed."""
    faults: int = 0
    journals: tuple[JournalResult, ...] = ()
    """Those that were checked in full."""
    notes: tuple[str, ...] = ()
    """What the folder lacks or has set aside, which is no fault in what it holds."""

    @property
    def checked(self) -> tuple[JournalChecked, ...]:
        """To be recorded, so that reports can cite this check."""
        return tuple(
            JournalChecked(r.identity.journal, r.head_seq, r.head_hash.hex(), len(r.findings))
            for r in self.journals
            if r.identity and r.counted and not r.newer
        )


def check_folder(
    folder: Path,
    progress: Progress = no_progress,
    checkpoint: str | None = None,
    *,
    only_reader: bool = False,
    only_damage: bool = False,
) -> Integrity:
    """Check every journal in full, even where none can be opened. `checkpoint` is its text.

    With `only_damage`, a second history is no fault: both are whole, and await a manager.
    """
    checkpoints = [] if checkpoint is None else parse_checkpoints(checkpoint)
    own, apart = own_journals(folder), apart_journals(folder)
    paths = [*own, *collected_journals(folder), *apart]
    if not paths:
        raise no_records(folder)
    files = {path: path.relative_to(folder).as_posix() for path in paths}
    with ExitStack() as stack:
        results, pairs = _check_files(files, stack, progress, only_reader=only_reader)
        for journal, result in pairs:
            result.counted = journal.path not in apart
        others, notes = cross_check(folder, own, pairs)
        for point in () if any(result.newer for result in results) else checkpoints:
            if is_of_desk_elsewhere(point, checkpoints, [journal for journal, _ in pairs], own):
                notes.append("The desk's checkpoint was not checked: check it at the desk.")
            else:
                others += check_checkpoint(point, pairs)
        has_floor = len(paths) > len(own) and not only_damage
        second_histories, floor_notes = floor_matters(folder) if has_floor else ([], [])
    return _verdict(results, [*others, *second_histories])._replace(notes=(*notes, *floor_notes))


def _check_files(
    files: dict[Path, str], stack: ExitStack, progress: Progress, *, only_reader: bool
) -> tuple[list[JournalResult], list[tuple[Journal, JournalResult]]]:
    """Every file's result; and those that could be opened, which stay open in `stack`."""
    opened = []
    for path, file in files.items():
        found = open_to_check(path, file, only_reader=only_reader)
        opened.append(stack.enter_context(found) if isinstance(found, Journal) else found)
    total = sum(size_of(journal) for journal in opened if isinstance(journal, Journal))
    advance = _advancing(progress, total)
    results, pairs = [], []
    with Workers(total) as workers:
        for item in opened:
            if isinstance(item, Journal):
                result = check_whole(
                    item, files[item.path], workers, advance, only_reader=only_reader
                )
                pairs.append((item, result))
            results.append(result if isinstance(item, Journal) else item)
    return results, pairs


def _advancing(progress: Progress, total: int) -> Advance:
    done = 0

    def advance(entries: int) -> None:
        nonlocal done
        done += entries
        progress(min(done, total), total)

    return advance


def _verdict(results: Sequence[JournalResult], others: Sequence[Finding] = ()) -> Integrity:
    findings = [*(finding for result in results for finding in result.located()), *others]
    faults = sum(len(result.findings) for result in results) + len(others)
    summaries = " ".join(map(wording.summary, results))
    if not faults:
        _refuse_if_newer(results)
        headline = "Record verified: every hash, seal and settlement checks."
        return Integrity(True, headline, summaries, journals=tuple(results))
    return Integrity(
        False,
        wording.fault_headline(findings, faults),
        f"{wording.quoted(findings, faults)} {summaries}",
        tuple(findings[:MOST_FINDINGS]),
        faults,
        tuple(results),
    )


def _refuse_if_newer(results: Sequence[JournalResult]) -> None:
    for result in results:
        if result.newer:
            raise NewerFormat(result.newer)


def check_rounds(
    records: Records,
    journal: Journal,
    first_round: int,
    last_round: int,
    progress: Progress = no_progress,
    shared: Workers | None = None,
) -> Integrity:
    """For a report. The cost grows with the rounds asked for, not with the journal.

    A report on several tables passes the same workers for each.
    """
    witnesses = Witnesses(records.journals, records.own)
    rounds = range(max(first_round, journal.identity.first_round), last_round + 1)
    try:
        with nullcontext(shared) if shared else Workers() as workers:
            return _check_for_report(witnesses, journal, rounds, workers, progress)
    except Unreadable as unreadable:
        return _unreadable(journal, unreadable)


def check_cited(
    records: Records, journal: Journal, cited: Cited, done: range, advance: Advance
) -> Integrity:
    """What else a report prints from, after its check of the rounds `done`, if it made one."""
    return _witnessed(records, journal, lambda: check_cited_parts(journal, cited, done, advance))


def check_desk(records: Records, desk: Journal, advance: Advance) -> Integrity:
    """For a report. All of it, since "no dispute" rests on it as much as a ruling does."""
    return _witnessed(records, desk, lambda: check_desk_journal(desk, advance))


def _witnessed(records: Records, journal: Journal, check: Callable[[], JournalResult]) -> Integrity:
    try:
        result = check()
        _note_damage(journal, result)
        Witnesses(records.journals, records.own).check(journal, result)
    except Unreadable as unreadable:
        return _unreadable(journal, unreadable)
    verdict = _verdict([result])._replace(journals=())
    if verdict.ok:
        return verdict._replace(detail=f"{journal.name}: {wording.work_done(result)}.")
    return verdict._replace(detail=wording.quoted(verdict.findings, verdict.faults))


def _unreadable(journal: Journal, unreadable: Unreadable) -> Integrity:
    finding = Finding(Kind.FILE, f"The file is damaged: {unreadable.cause}.", journal=journal.name)
    return Integrity(False, wording.fault_headline([finding], 1), str(finding), (finding,), 1)


def _check_for_report(
    witnesses: Witnesses, journal: Journal, rounds: range, workers: Workers, progress: Progress
) -> Integrity:
    size = size_of(journal)
    if size > WHOLE_CHECK_ENTRIES:
        return _check_only(witnesses, journal, rounds, workers, progress)
    workers.expect(size)
    result = check_whole(journal, journal.path.name, workers, _advancing(progress, size))
    _note_damage(journal, result)
    witnesses.check(journal, result)
    whole = _verdict([result])
    if whole.ok:
        detail = f"The whole journal was checked. {whole.detail}"
        return whole._replace(headline=wording.whole_headline(rounds, result), detail=detail)
    own = _check_own_entries(journal, rounds, workers, no_progress)
    return whole._replace(headline=f"{whole.headline} {_standing(rounds, own, result)}".strip())


def _check_only(
    witnesses: Witnesses, journal: Journal, rounds: range, workers: Workers, progress: Progress
) -> Integrity:
    own = _check_own_entries(journal, rounds, workers, progress)
    result = JournalResult(own.file, own.identity, newer=own.newer, head_seq=own.head_seq)
    result.findings.merge(own.findings)
    if not journal.damage:
        check_definitions(journal, result.findings)
    _note_damage(journal, result)
    witnesses.check(journal, result)
    earlier = witnesses.last_check(journal)
    if earlier and earlier[1].faults:
        faults = wording.counted(earlier[1].faults, "fault")
        result.findings.add(Kind.WITNESS, f"The last full check found {faults}.")
    verdict = _verdict([result])
    detail = (
        f"Checked for this report in {journal.name}: {wording.work_done(own)}. "
        f"{wording.earlier_check(earlier)}"
    )
    if verdict.ok:
        return Integrity(True, wording.rounds_headline(rounds, own), detail)
    return verdict._replace(
        headline=f"{verdict.headline} {_standing(rounds, own, result)}".strip(),
        detail=f"{wording.quoted(verdict.findings, verdict.faults)} {detail}",
        journals=(),
    )


def _check_own_entries(
    journal: Journal, rounds: range, workers: Workers, progress: Progress
) -> JournalResult:
    stretches = stretches_of(journal, rounds)
    total = sum(last - first + 1 for first, last in stretches)
    workers.expect(total)
    return check_part(journal, rounds, stretches, workers, _advancing(progress, total))


def _note_damage(journal: Journal, result: JournalResult) -> None:
    if journal.damage and not any(f.kind is Kind.FILE for f in result.findings.first()):
        result.findings.add(Kind.FILE, f"Only its sound part can be read: {journal.damage}.")


def _standing(rounds: range, own: JournalResult, everything: JournalResult) -> str:
    """Whether the faults touch the rounds of the report."""
    if not rounds:
        return ""
    subject, one = wording.rounds_named(rounds), len(rounds) == 1
    if own.findings or own.unfinished or everything.is_disowned:
        return f"{subject} cannot be relied on."
    return f"{subject} {'is' if one else 'are'} in the sound part."
