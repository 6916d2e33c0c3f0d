"""Writing to a share whatever it lacks of a terminal's sealed entries."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dealer_assist.data_folder import DESK_JOURNAL, collected_path, restored_marker
from dealer_assist.floor.kept_files import FileSender
from dealer_assist.floor.segment import segments_of
from dealer_assist.floor.share import PublishedJournal, SegmentName, Share
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.lineage import holds, sealed_upto
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.cases import last_case_seq

POLLS_PER_READ_BACK = 60
_Span = tuple[int, int]
"""The entries after the first number, up to the second."""


class Publisher:
    """Keeps no record of its own: the share is asked what it holds, so any stick will do."""

    def __init__(self, journal_path: Path, share: Share) -> None:
        self._share = share
        self._parts = [
            _JournalPublisher(journal_path.parent, journal, share.journal(journal.id))
            for journal in with_predecessors(journal_path)
        ]
        self.journal = self._parts[-1].journal
        self._desk = _desk_beside(journal_path, share) if self.journal.is_table else None

    @property
    def forked(self) -> bool:
        """Whether the share holds entries of this journal that this terminal does not."""
        return self._parts[-1].forked

    def poll(self, progress: Progress = no_progress) -> int:
        """Return how many files were written."""
        self._share.check_present()
        # Today's hands go first, so that damage to an old journal cannot hold them back.
        written = sum(part.poll(progress) for part in reversed(self._parts))
        if self._desk:
            # The desk's own window reports its troubles, which must not trouble the dealer.
            with suppress(Refusal):
                self._desk.poll(progress)
        return written

    def close(self) -> None:
        for part in self._parts:
            part.journal.close()
        if self._desk:
            self._desk.close()


def _desk_beside(table_path: Path, share: Share) -> Publisher | None:
    """If it holds rulings. They must reach the floor even if its window never opens again."""
    path = table_path.with_name(DESK_JOURNAL)
    with suppress(Refusal), Journal.read(path) as desk:
        # A restored journal's file is about to become its successor's.
        if last_case_seq(desk) and not restored_marker(path).exists():
            return Publisher(path, share)
    return None


def with_predecessors(path: Path) -> list[Journal]:
    """A journal, after those of its predecessors that are in its folder."""
    line = [Journal.read(path)]
    with suppress(Refusal):
        while (before := line[0].identity.continues) and all(j.id != before.journal for j in line):
            line.insert(0, Journal.read(collected_path(path.parent, before.journal)))
    return line


class _JournalPublisher:
    def __init__(self, folder: Path, journal: Journal, published: PublishedJournal) -> None:
        self.journal = journal
        self.forked = False
        self._published = published
        self._files = FileSender(folder, journal, published)
        self._newest: SegmentName | None = None
        """The share has everything up to the end of this file, as long as it has this file."""
        self._counts: Counter[int] = Counter()
        self._damaged: set[SegmentName] = set()
        self._polls = 0

    def poll(self, progress: Progress) -> int:
        sealed, newest = sealed_upto(self.journal), self._newest
        self._polls += 1
        # Until all is written, a failure must lead to a fresh survey.
        self._newest = None
        if newest and self._published.has(newest) and self._still_whole():
            lacking = [(newest.last_seq, sealed)]
        else:
            held, newest = self._survey(progress)
            lacking = list(_between(held, sealed))
            self._files.start_afresh()
        written = 0
        for after_seq, upto_seq in lacking:
            for segment in segments_of(self.journal, after_seq, upto_seq):
                progress(segment.first_seq, sealed)
                file = self._published.write(segment)
                self._counts[file.batch] += file not in self._damaged
                self._damaged.discard(file)
                newest = file if newest is None or file.last_seq > newest.last_seq else newest
                written += 1
        self._newest = newest
        self._files.poll(sealed, progress)
        return written

    def _survey(self, progress: Progress) -> tuple[list[_Span], SegmentName | None]:
        """What the share holds of this very history, and the file that reaches furthest."""
        batches = self._published.batches()
        self._counts.clear()
        self.forked = False
        held: list[_Span] = []
        newest = None
        for done, batch in enumerate(batches):
            progress(done, len(batches))
            files = self._published.names(batch)
            self._counts[batch] = len(files)
            # A stick pulled out too soon loses what was written last.
            if batch == batches[-1]:
                self._find_damage(files)
            for file in files:
                if not holds(self.journal, file.last_seq, file.tip):
                    self.forked = True
                elif file not in self._damaged:
                    _extend(held, (file.first_seq - 1, file.last_seq))
                    newest = file if newest is None or file.last_seq > newest.last_seq else newest
        return held, newest

    def _still_whole(self) -> bool:
        """Now and then, read one batch back. False if a file has gone or gone bad."""
        turn, due = divmod(self._polls, POLLS_PER_READ_BACK)
        if due:
            return True
        batch = sorted(self._counts)[-turn % len(self._counts)]
        files = self._published.names(batch)
        return not self._find_damage(files) and len(files) == self._counts[batch]

    def _find_damage(self, files: list[SegmentName]) -> bool:
        found = {file for file in files if not self._published.is_whole(file)} - self._damaged
        self._damaged |= found
        return bool(found)


def _extend(spans: list[_Span], span: _Span) -> None:
    if spans and spans[-1][1] == span[0]:
        spans[-1] = (spans[-1][0], span[1])
    else:
        spans.append(span)


def _between(held: list[_Span], end: int) -> Iterator[_Span]:
    reached = 0
    for after_seq, upto_seq in (*sorted(held), (end, end)):
        if after_seq > reached:
            yield reached, min(after_seq, end)
        reached = max(reached, upto_seq)


def send_rest(path: Path, share: Share, progress: Progress = no_progress) -> bool:
    """Send a journal from where the share's ends. False if that end is not in this journal."""
    with Journal.read(path) as journal:
        return send_entries(journal, share.journal(journal.id), progress) is not None


def send_entries(journal: Journal, published: PublishedJournal, progress: Progress) -> int | None:
    """Gives how many were sent, or None if the share holds another history."""
    last, sealed = published.last_name(), sealed_upto(journal)
    if last and not holds(journal, last.last_seq, last.tip):
        return None
    held = last.last_seq if last else 0
    for segment in segments_of(journal, held, sealed):
        progress(segment.first_seq, sealed)
        published.write(segment)
    return max(sealed - held, 0)
