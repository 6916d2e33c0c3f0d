"""Bringing other terminals' records to the desk, from a share, a backup or a data folder."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from dealer_assist.data_folder import apart_journals, collected_path
from dealer_assist.floor.backlog import Taken, take_backlog
from dealer_assist.floor.histories import CollectingDesk, HeldHistories
from dealer_assist.floor.kept_files import FileFetcher, take_files
from dealer_assist.floor.left_out import LeftOutEntries, load_left_out
from dealer_assist.floor.segment import IncompleteFile, check_identity, segments_of, sound_part
from dealer_assist.floor.server.reservations import note_overdue
from dealer_assist.floor.share import PublishedJournal, SegmentName, Share
from dealer_assist.floor.sources import RecordSource
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.faults import Damaged, WriteFailed
from dealer_assist.journal.flaws import FlawKind, Unsound
from dealer_assist.journal.lineage import sealed_upto
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text

POLLS_PER_RETRY = 3
_POLLS_PER_LOOK_AT_RESERVATIONS = 15
_FILES_TRIED_FOR_GAP = 3


@dataclass
class CollectResult:
    """What one collection did."""

    entries: Counter[str] = field(default_factory=Counter)
    """How many were new, by table name."""
    half_copied: int = 0
    problems: list[str] = field(default_factory=list)
    """Why a table could not be collected at all. Faults in its records become findings."""
    changed: bool = False
    from_desks: bool = False
    """Whether any of the new entries are a desk's."""

    def add(self, taken: Taken) -> None:
        if taken.entries:
            self.entries[taken.name] += taken.entries
            self.changed = True
            self.from_desks |= taken.of_desk

    def summary(self, *, brief: bool = False) -> list[str]:
        """A `brief` one adds the tables up."""
        lines = [f"{name}: {_new_entries(count)}." for name, count in self.entries.items()]
        if brief and len(lines) > 1:
            text = ngettext(
                "{entries} from {count} terminal.", "{entries} from {count} terminals.", len(lines)
            )
            lines = [text.format(entries=_new_entries(self.entries.total()), count=len(lines))]
        if self.half_copied:
            unfinished = ngettext(
                "{count} file is not whole yet. Collect again when copying has finished.",
                "{count} files are not whole yet. Collect again when copying has finished.",
                self.half_copied,
            )
            lines.append(unfinished.format(count=self.half_copied))
        return lines if lines or self.problems else [_("Nothing new.")]


def _new_entries(count: int) -> str:
    text = ngettext("{count} new entry", "{count} new entries", count)
    return text.format(count=count_text(count))


def collect(
    folder: Path, sources: list[RecordSource], progress: Progress = no_progress
) -> CollectResult:
    """Tables that no manager has accepted are copied too, and kept apart."""
    result = CollectResult(changed=count_accepted(folder))
    for source in sources:
        if source.share:
            ShareReader(folder, source.share).poll(result, progress)
        for path in source.journals:
            with _one_table(result, str(path)), Journal.read(path) as journal:
                _take_journal(CollectingDesk.load(folder), journal, result, progress)
                copy = collected_path(folder, journal.id)
                for held in filter(path.is_relative_to, source.folders):
                    result.changed |= take_files(folder, copy, held, progress)
    return result


def count_accepted(folder: Path) -> bool:
    """Move accepted tables into the totals, and say whether there were any."""
    moved = False
    if waiting := {path.parent.name[:32] for path in apart_journals(folder)}:
        desk = CollectingDesk.load(folder)
        for journal_id in sorted(waiting & set(desk.pinned)):
            # A copy that cannot be read is a finding of its own.
            with suppress(Damaged), HeldHistories(desk, journal_id) as histories:
                moved |= histories.count_if_pinned()
    return moved


@dataclass
class _LastLook:
    digests: dict[int, int] = field(default_factory=dict)
    """By batch."""
    to_retry: set[int] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)


class ShareReader:
    """Reads the whole share once. After that a poll lists three batches of each table."""

    def __init__(self, folder: Path, share: Share) -> None:
        self._folder, self._share = folder, share
        self._looks: defaultdict[str, _LastLook] = defaultdict(_LastLook)
        self._files: dict[str, FileFetcher] = {}
        self._polls = 0

    def poll(self, result: CollectResult, progress: Progress = no_progress) -> None:
        self._share.check_present()
        self._polls += 1
        if self._polls == 1:
            for taken in take_backlog(self._folder, self._share, progress):
                result.add(taken)
        for published in self._share.journals():
            progress(0, 0)
            look = self._looks[published.journal_id]
            where = _("Table {id}").format(id=published.journal_id[:8])
            if batches := self._batches_to_read(published, look):
                known = len(result.problems)
                look.to_retry = batches
                with _one_table(result, where):
                    desk, names = CollectingDesk.load(self._folder), published.names(*batches)
                    left = _take_segments(desk, published, names, result, progress)
                    look.to_retry = {name.batch for name in left}
                look.problems = result.problems[known:]
            else:
                result.problems += look.problems
            files = self._files.setdefault(
                published.journal_id, FileFetcher(self._folder, published)
            )
            with _one_table(result, where):
                result.changed |= files.poll(bool(batches), progress)
        if (server := self._share.server) and self._polls % _POLLS_PER_LOOK_AT_RESERVATIONS == 1:
            result.changed |= note_overdue(server.connection, self._folder)

    def _batches_to_read(self, published: PublishedJournal, look: _LastLook) -> set[int]:
        batches = published.batches()
        if not batches:
            return set()
        # A second history can appear among the old files, so those take turns.
        due = {*batches[-2:], batches[self._polls % len(batches)], *(batches - look.digests.keys())}
        digests = {batch: published.digest(batch) for batch in due}
        changed = {batch for batch in due if digests[batch] != look.digests.get(batch)}
        look.digests |= digests
        return changed | look.to_retry if changed or self._polls % POLLS_PER_RETRY == 0 else set()


@contextmanager
def _one_table(result: CollectResult, where: str) -> Iterator[None]:
    """Trouble with one table must not keep the others from being collected."""
    try:
        yield
    except WriteFailed:
        raise
    except Refusal as refusal:
        text = refusal.message if refusal.code == "mixed" else f"{where}: {refusal}"
        if text not in result.problems:
            result.problems.append(text)


@contextmanager
def _histories(
    desk: CollectingDesk, journal_id: str, result: CollectResult
) -> Iterator[HeldHistories]:
    with HeldHistories(desk, journal_id) as histories:
        try:
            yield histories
        finally:
            result.add(Taken(histories.name, histories.added, histories.of_desk))


def _take_segments(
    desk: CollectingDesk,
    published: PublishedJournal,
    names: list[SegmentName],
    result: CollectResult,
    progress: Progress,
) -> list[SegmentName]:
    """Return those that must be looked at again."""
    incomplete: list[SegmentName] = []
    beyond_gap: list[SegmentName] = []
    refused: list[SegmentName] = []
    with _histories(desk, published.journal_id, result) as histories:
        reach = histories.reach
        for done, name in enumerate(names):
            progress(done, len(names))
            if name.first_seq > reach + 1:
                beyond_gap.append(name)
            elif not histories.hold(name.last_seq, name.tip):
                try:
                    if not histories.take(published.read(name)):
                        beyond_gap.append(name)
                except IncompleteFile:
                    incomplete.append(name)
                except Unsound as unsound:
                    entries = LeftOutEntries(
                        published.journal_id, histories.given_name, *name, flaw=unsound.flaw
                    )
                    result.changed |= entries.save(desk.folder)
                    refused.append(name)
                reach = histories.reach
        # Another file may have brought the same entries.
        incomplete = [name for name in incomplete if not histories.hold(name.last_seq, name.tip)]
        result.half_copied += len(incomplete)
        result.changed |= _remember_gap(desk, published, histories, beyond_gap)
    return [*incomplete, *beyond_gap, *refused]


def _remember_gap(
    desk: CollectingDesk,
    published: PublishedJournal,
    histories: HeldHistories,
    beyond_gap: list[SegmentName],
) -> bool:
    """Only a file that the table's key sealed is evidence that something is missing."""
    for name in sorted(beyond_gap, key=lambda name: -name.last_seq)[:_FILES_TRIED_FOR_GAP]:
        with suppress(IncompleteFile, Unsound):
            segment = published.read(name)
            table = segment.table
            desk.check_alike(table)
            has_known_key = not histories.keys or table.public_key in histories.keys
            if has_known_key and not sound_part(segment, table)[1]:
                gap = LeftOutEntries(published.journal_id, table.name, *name)
                return not _is_wider_gap_known(desk, histories, gap) and gap.save(desk.folder)
    return False


def _is_wider_gap_known(
    desk: CollectingDesk, histories: HeldHistories, gap: LeftOutEntries
) -> bool:
    return any(
        known.last_seq > gap.last_seq and not histories.hold(known.last_seq, known.tip)
        for known in load_left_out(desk.folder)
        if known.key == gap.key
    )


def _take_journal(
    desk: CollectingDesk, journal: Journal, result: CollectResult, progress: Progress
) -> None:
    check_identity(journal.identity)
    desk.check_alike(journal.identity)
    sealed = sealed_upto(journal)
    with _histories(desk, journal.id, result) as histories:
        start = sealed_upto(journal, histories.common_with(journal))
        for segment in segments_of(journal, start, sealed):
            progress(segment.first_seq - start, sealed - start)
            try:
                if not histories.take(segment):
                    raise Unsound(FlawKind.DETACHED, segment.first_seq)
            except Unsound as unsound:
                span = (segment.last_seq, segment.last_seq, segment.tip)
                entries = LeftOutEntries(journal.id, journal.name, *span, flaw=unsound.flaw)
                result.changed |= entries.save(desk.folder)
                return
