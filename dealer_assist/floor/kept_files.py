"""Carrying the files that a journal's entries name, its pictures and attachments, to a desk."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import filterfalse
from pathlib import Path

from dealer_assist.data_folder import collected_path, own_journals
from dealer_assist.floor.segment import LARGEST_BYTES, IncompleteFile
from dealer_assist.floor.share import PublishedJournal
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.pictures import PictureLedger, pictures_of_entries
from dealer_assist.journal.events.camera import CameraSaved
from dealer_assist.journal.events.cases import FileAttached
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress

POLLS_PER_SURVEY = 60
"""Listing a month's pictures costs too much to do at every poll."""
_SENDING_SECONDS = 2.0
_POLLS_FRESH = 5


class FileSender:
    def __init__(self, folder: Path, journal: Journal, published: PublishedJournal) -> None:
        self._folder, self._journal, self._published = folder, journal, published
        self._seen_seq = 0
        self._unsent: list[str] = []

    def start_afresh(self) -> None:
        """The share may have been emptied, or be another stick."""
        self._seen_seq = 0

    @property
    def has_backlog(self) -> bool:
        return bool(self._unsent)

    def poll(self, sealed_seq: int, progress: Progress) -> None:
        """The newest go first, and only for a moment, so that a backlog holds back no hand."""
        if not self._seen_seq:
            wanted = _wanted(self._folder, self._journal, 0, sealed_seq)
            held = set(self._published.file_hashes() if wanted else ())
            self._unsent = [sha256 for sha256 in wanted if sha256 not in held]
        elif sealed_seq > self._seen_seq:
            self._unsent += _wanted(self._folder, self._journal, self._seen_seq, sealed_seq)
        self._seen_seq, until = sealed_seq, time.monotonic() + _SENDING_SECONDS
        while self._unsent and time.monotonic() < until:
            progress(0, 0)
            if content := KeptFiles(self._folder).read(self._unsent[-1]):
                self._published.put_file(content)
            self._unsent.pop()


class FileFetcher:
    """For a journal that a manager has accepted. It also clears the share of old pictures."""

    def __init__(self, folder: Path, published: PublishedJournal) -> None:
        self._folder, self._published = folder, published
        self._seen_seq = self._polls = 0
        self._awaited: dict[str, int] = {}
        """With the poll at which each became known."""
        self._cleared: object = None

    def poll(self, has_news: bool, progress: Progress) -> bool:
        """Say whether any file came."""
        path = collected_path(self._folder, self._published.journal_id)
        is_survey = self._polls % POLLS_PER_SURVEY == 0
        self._polls += 1
        if (has_news or is_survey or not self._seen_seq) and path.is_file():
            is_survey |= not self._seen_seq
            with Journal.read(path) as journal:
                head, files = journal.head().seq, KeptFiles(self._folder)
                wanted = _wanted(self._folder, journal, self._seen_seq, head)
                known_at = self._polls if self._seen_seq else -_POLLS_FRESH
                self._awaited |= {sha256: known_at for sha256 in wanted if not files.holds(sha256)}
                self._seen_seq = head
        if is_survey:
            self._clear_share()
        # A table sends its files just after the entries that name them.
        due = {sha for sha, poll in self._awaited.items() if self._polls - poll < _POLLS_FRESH}
        if is_survey and self._awaited:
            due |= self._awaited.keys() & self._published.file_hashes()
        came = _fetch(due, _reader(self._published), self._folder, progress)
        for sha256 in came:
            del self._awaited[sha256]
        return bool(came)

    def _clear_share(self) -> None:
        with ExitStack() as stack:
            own = _own(self._folder, stack)
            table = next((j for j in own if j.id == self._published.journal_id), None)
            path = collected_path(self._folder, self._published.journal_id)
            if table or path.is_file():
                table = table or stack.enter_context(Journal.read(path))
                ledger = PictureLedger(self._folder, own, table)
                if ledger.deleted.count and ledger.deleted != self._cleared:
                    old = {picture.sha256 for picture in ledger.lately_deleted()}
                    self._awaited = {k: poll for k, poll in self._awaited.items() if k not in old}
                    self._remove(old, ledger.deleted)

    def _remove(self, old: set[str], deletion: object) -> None:
        # A desk that may only read the share leaves this to another.
        with suppress(OSError, Refusal):
            for sha256 in old.intersection(self._published.file_hashes()):
                self._published.remove_file(sha256)
            self._cleared = deletion


def take_files(
    folder: Path, journal_path: Path, source: Path | PublishedJournal, progress: Progress
) -> bool:
    """From a share, or from a data folder or backup. Say whether any file came."""
    if not journal_path.is_file():
        return False
    with Journal.read(journal_path) as journal:
        named = _wanted(folder, journal, 0, journal.head().seq)
    wanted = set(filterfalse(KeptFiles(folder).holds, named))
    read = KeptFiles(source).read if isinstance(source, Path) else _reader(source)
    return bool(_fetch(wanted, read, folder, progress))


def _reader(published: PublishedJournal) -> Callable[[str], bytes | None]:
    def read(sha256: str) -> bytes | None:
        with suppress(IncompleteFile):
            return published.read_file(sha256)
        return None

    return read


def _fetch(
    hashes: set[str], read: Callable[[str], bytes | None], folder: Path, progress: Progress
) -> list[str]:
    came = []
    for done, sha256 in enumerate(hashes):
        progress(done, len(hashes))
        if content := read(sha256):
            came.append(KeptFiles(folder).put(content))
    return came


def _wanted(folder: Path, journal: Journal, after_seq: int, upto_seq: int) -> list[str]:
    """The files named by these entries, oldest first, less the pictures that `folder` deleted."""
    attached = (entry.event for entry in journal.entries(FileAttached, after_seq=after_seq))
    hashes = [e.sha256 for e in attached if type(e) is FileAttached and e.size <= LARGEST_BYTES]
    if after_seq:
        return hashes + [p.sha256 for p in pictures_of_entries(journal, after_seq + 1, upto_seq)]
    if journal.last_entry(CameraSaved):
        with ExitStack() as stack:
            current = PictureLedger(folder, _own(folder, stack), journal).current()
        hashes += [picture.sha256 for picture in current if picture.seq <= upto_seq]
    return hashes


def _own(folder: Path, stack: ExitStack) -> list[Journal]:
    own = []
    for path in own_journals(folder):
        # A damaged desk must not keep the table beside it from publishing.
        with suppress(Refusal):
            own.append(stack.enter_context(Journal.read(path)))
    return own
