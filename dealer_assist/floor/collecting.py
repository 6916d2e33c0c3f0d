"""Bringing tables' records to the desk, from a share, a backup or a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from dealer_assist.data_folder import apart_journals
from dealer_assist.floor import share as layout
from dealer_assist.floor.histories import Desk, Histories
from dealer_assist.floor.notes import Note, load_notes, save_note
from dealer_assist.floor.segment import (
    Incomplete,
    Unsound,
    check_identity,
    segments_of,
    sound_part,
)
from dealer_assist.floor.share import Published, ShareFolder
from dealer_assist.floor.sources import Source
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.journal.faults import Damaged, WriteFailed
from dealer_assist.journal.lineage import sealed_upto
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress

POLLS_PER_RETRY = 3


@dataclass
class CollectResult:
    """What one collection did."""

    entries: dict[str, int] = field(default_factory=dict)
    """How many were new, by table name."""
    half_copied: int = 0
    problems: list[str] = field(default_factory=list)
    """Why a table could not be collected at all. Faults in its records become findings."""
    changed: bool = False

    def summary(self) -> list[str]:
        return self._with_rest([f"{name}: {n:,} new entries." for name, n in self.entries.items()])

    def in_brief(self) -> str:
        if len(self.entries) < 2:
            return " ".join(self.summary())
        total = f"{sum(self.entries.values()):,} new entries from {len(self.entries)} tables."
        return " ".join(self._with_rest([total]))

    def _with_rest(self, lines: list[str]) -> list[str]:
        if self.half_copied:
            files = "1 file is" if self.half_copied == 1 else f"{self.half_copied} files are"
            lines.append(f"{files} not whole yet. Collect again when copying has finished.")
        return lines if lines or self.problems else ["Nothing new."]


def collect(folder: Path, sources: list[Source], progress: Progress = no_progress) -> CollectResult:
    """Tables that no manager has accepted are copied too, and kept apart."""
    haul = CollectResult(changed=count_accepted(folder))
    for source in sources:
        if source.share:
            ShareReader(folder, source.share).poll(haul, progress)
        for path in source.journals:
            with _one_table(haul, str(path)), Journal.read(path) as journal:
                if journal.identity.kind is JournalKind.TABLE:
                    _take_journal(Desk.load(folder), journal, haul, progress)
    return haul


def count_accepted(folder: Path) -> bool:
    """Move accepted tables into the totals, and say whether there were any."""
    moved = False
    if waiting := {path.parent.name[:32] for path in apart_journals(folder)}:
        desk = Desk.load(folder)
        for journal_id in sorted(waiting & set(desk.pinned)):
            # A copy that cannot be read is a finding of its own.
            with suppress(Damaged), Histories(desk, journal_id) as histories:
                moved |= histories.count_if_pinned()
    return moved


@dataclass
class _ShelfMemory:
    listings: dict[int, int] = field(default_factory=dict)
    """A hash of each batch's names, as last dealt with."""
    unsettled: set[int] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)


class ShareReader:
    """Reads the whole share once. After that a poll lists three batches of each table."""

    def __init__(self, folder: Path, share: Path) -> None:
        self._folder, self._share = folder, share
        self._memory: dict[str, _ShelfMemory] = {}
        self._polls = 0

    def poll(self, haul: CollectResult, progress: Progress = no_progress) -> None:
        layout.check_present(self._share)
        self._polls += 1
        for shelf in layout.shelves(self._share):
            progress(0, 0)
            memory = self._memory.setdefault(shelf.journal_id, _ShelfMemory())
            if listings := self._listings_to_read(shelf, memory):
                known = len(haul.problems)
                memory.listings |= {batch: _digest(names) for batch, names in listings.items()}
                memory.unsettled = set(listings)
                with _one_table(haul, f"Table {shelf.journal_id[:8]}"):
                    desk = Desk.load(self._folder)
                    memory.unsettled = _take_files(desk, shelf, listings, haul, progress)
                memory.problems = haul.problems[known:]
            else:
                haul.problems += memory.problems

    def _listings_to_read(self, shelf: ShareFolder, memory: _ShelfMemory) -> dict[int, list[str]]:
        batches = shelf.batches()
        if not batches:
            return {}
        # A second history can appear among the old files, so those take turns.
        due = {*batches[-2:], batches[self._polls % len(batches)]}
        due |= set(batches) - set(memory.listings)
        listings = {batch: shelf.names(batch) for batch in due}
        if all(_digest(names) == memory.listings.get(b) for b, names in listings.items()):
            if self._polls % POLLS_PER_RETRY:
                return {}
            listings = {}
        changed = {b: n for b, n in listings.items() if _digest(n) != memory.listings.get(b)}
        return {batch: shelf.names(batch) for batch in memory.unsettled} | changed


def _digest(names: list[str]) -> int:
    return hash(frozenset(names))


@contextmanager
def _one_table(haul: CollectResult, where: str) -> Iterator[None]:
    """Trouble with one table must not keep the others from being collected."""
    try:
        yield
    except WriteFailed:
        raise
    except Refusal as refusal:
        text = refusal.message if refusal.code == "mixed" else f"{where}: {refusal}"
        if text not in haul.problems:
            haul.problems.append(text)


@contextmanager
def _histories(desk: Desk, journal_id: str, haul: CollectResult) -> Iterator[Histories]:
    with Histories(desk, journal_id) as histories:
        try:
            yield histories
        finally:
            if histories.added:
                haul.entries[histories.name] = haul.entries.get(histories.name, 0) + histories.added
                haul.changed = True


def _take_files(
    desk: Desk,
    shelf: ShareFolder,
    listings: dict[int, list[str]],
    haul: CollectResult,
    progress: Progress,
) -> set[int]:
    """Return the batches with files that must be looked at again."""
    files = sorted(f for batch, names in listings.items() for f in layout.published(names, batch))
    left: list[Published] = []
    stranded: list[Published] = []
    refused: list[Published] = []
    with _histories(desk, shelf.journal_id, haul) as histories:
        reach = histories.reach
        for done, file in enumerate(files):
            progress(done, len(files))
            if file.first_seq > reach + 1:
                stranded.append(file)
            elif not histories.hold(file.last_seq, file.tip):
                try:
                    if not histories.take(shelf.read(file)):
                        stranded.append(file)
                except Incomplete:
                    left.append(file)
                except Unsound as unsound:
                    note = Note(shelf.journal_id, histories.name, *file, unsound.message)
                    haul.changed |= save_note(desk.folder, note)
                    refused.append(file)
                reach = histories.reach
        # Another file may have brought the same entries.
        left = [file for file in left if not histories.hold(file.last_seq, file.tip)]
        haul.half_copied += len(left)
        haul.changed |= _note_gap(desk, shelf, histories, stranded)
    return {file.batch for file in (*left, *stranded, *refused)}


def _note_gap(
    desk: Desk, shelf: ShareFolder, histories: Histories, stranded: list[Published]
) -> bool:
    """Only a file that the table's key sealed is evidence that something is missing."""
    for file in sorted(stranded, key=lambda file: file.last_seq)[:-4:-1]:
        with suppress(Incomplete, Unsound):
            segment = shelf.read(file)
            table = segment.table
            desk.check_alike(table)
            if table.public_key not in (histories.keys or {table.public_key}):
                continue
            if not sound_part(segment, table)[1]:
                note = Note(shelf.journal_id, table.name, *file)
                return not _is_outdone(desk, histories, note) and save_note(desk.folder, note)
    return False


def _is_outdone(desk: Desk, histories: Histories, note: Note) -> bool:
    noted = (old for old in load_notes(desk.folder) if old.key == note.key)
    return any(n.last_seq > note.last_seq and not histories.hold(n.last_seq, n.tip) for n in noted)


def _take_journal(desk: Desk, journal: Journal, haul: CollectResult, progress: Progress) -> None:
    check_identity(journal.identity)
    desk.check_alike(journal.identity)
    sealed = sealed_upto(journal)
    with _histories(desk, journal.id, haul) as histories:
        start = sealed_upto(journal, histories.common_with(journal))
        for segment in segments_of(journal, start, sealed):
            progress(segment.first_seq - start, sealed - start)
            try:
                if not histories.take(segment):
                    raise Unsound(f"entry {segment.first_seq} does not follow the one before")
            except Unsound as unsound:
                span = (segment.last_seq, segment.last_seq, segment.tip)
                note = Note(journal.id, journal.name, *span, unsound.message)
                haul.changed |= save_note(desk.folder, note)
                return
