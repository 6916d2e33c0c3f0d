"""The share, in a folder or on a server. Nothing else knows what lives where in it.

A journal's files are grouped into batches by their last entry, so that looking for news lists a few
hundred names however long the terminal has been in use.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from dealer_assist.files import content_hash
from dealer_assist.floor.segment import (
    LARGEST_BYTES,
    IncompleteFile,
    Segment,
    inflate,
    pack,
    unpack,
)
from dealer_assist.floor.server.address import Place, server_address
from dealer_assist.floor.server.store import ServerStore
from dealer_assist.floor.store import FolderStore, Store
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import JournalKind, TerminalSaved
from dealer_assist.journal.flaws import FlawKind, Unsound
from dealer_assist.text import _

ENTRIES_PER_BATCH = 10_000
_JOURNALS = {JournalKind.TABLE: "tables", JournalKind.DESK: "desk-journals"}
"""Release 1 reads all of `tables` as it joins, and gives up at a journal in a newer format."""
_DESKS = "desks"
_FILES = "files"
_JOURNAL_ID = re.compile("[0-9a-f]{32}")
_BATCH = re.compile("[0-9]{8}")
_SEGMENT = re.compile(r"([0-9]{12})-([0-9]{12})-([0-9a-f]{16})\.json\.gz")
_NOTICE = re.compile(r"([0-9]{12})\.json\.gz")
_HASH = re.compile("[0-9a-f]{64}")


class SegmentName(NamedTuple):
    """What is known of a published segment without reading it."""

    first_seq: int
    last_seq: int
    tip: str

    @staticmethod
    def of(segment: Segment) -> "SegmentName":
        return SegmentName(segment.first_seq, segment.last_seq, segment.tip)

    @property
    def batch(self) -> int:
        return self.last_seq // ENTRIES_PER_BATCH


@dataclass(frozen=True, slots=True)
class Share:
    """Where terminals leave their entries, and desks their notices. Any call may hang."""

    store: Store

    @property
    def server(self) -> ServerStore | None:
        return self.store if isinstance(self.store, ServerStore) else None

    @property
    def only_appends(self) -> bool:
        """Whether it is a server, reached with a table's login."""
        return bool(self.server and self.server.place.is_for_table)

    def is_in_use(self) -> bool:
        return any(map(self.store.has, (*_JOURNALS.values(), _DESKS)))

    def check_present(self) -> None:
        self.store.check_present()

    def close(self) -> None:
        """Let go of a server's connection. The next call makes another."""
        self.store.close()

    def journal(self, journal_id: str) -> "PublishedJournal":
        return PublishedJournal(self.store, journal_id)

    def journals(self) -> list["PublishedJournal"]:
        kinds = {
            found[0]: kind
            for kind, folder in _JOURNALS.items()
            for found in _matching(_JOURNAL_ID, self.store, folder)
        }
        return [PublishedJournal(self.store, *journal) for journal in kinds.items()]

    def desk_ids(self) -> list[str]:
        return [found[0] for found in _matching(_JOURNAL_ID, self.store, _DESKS)]

    def notice_numbers(self, desk_id: str) -> list[int]:
        """Newest first."""
        notices = _matching(_NOTICE, self.store, f"{_DESKS}/{desk_id}")
        return [int(found[1]) for found in reversed(notices)]

    def read_notice(self, desk_id: str, number: int) -> bytes:
        return self.store.read(_notice_path(desk_id, number))

    def write_notice(self, desk_id: str, number: int, content: bytes) -> None:
        """Earlier notices are removed: they hold old PIN hashes, and no table needs them."""
        self.check_present()
        path = _notice_path(desk_id, number)
        if not self.store.has(path) or self.store.read(path) != content:
            self.store.write(path, content)
        for earlier in self.notice_numbers(desk_id):
            if earlier < number:
                with suppress(OSError):
                    self.store.remove(_notice_path(desk_id, earlier))


def share_at(place: Place) -> Share:
    return Share(FolderStore(place) if isinstance(place, Path) else ServerStore(place))


def share_of(terminal: TerminalSaved, folder: Path) -> Share | None:
    """The share that the terminal in the data folder `folder` uses. Nothing is reached yet."""
    if terminal.server:
        return share_at(server_address(terminal.server).with_kept_login(folder))
    return share_at(Path(terminal.share_folder)) if terminal.share_folder else None


class PublishedJournal:
    """One journal's segments in a share, and the files that its entries name by SHA-256."""

    def __init__(self, store: Store, journal_id: str, kind: JournalKind | None = None) -> None:
        self.journal_id = journal_id
        self._store, self._kind, self._files = store, kind, f"{_FILES}/{journal_id}"

    @property
    def _folder(self) -> str:
        """Given only an id, it asks the store which kind of journal that is."""
        folders = {kind: f"{folder}/{self.journal_id}" for kind, folder in _JOURNALS.items()}
        self._kind = self._kind or next((k for k in folders if self._store.has(folders[k])), None)
        return folders[self._kind or JournalKind.TABLE]

    def batches(self, from_seq: int = 0) -> list[int]:
        numbers = (int(found[0]) for found in _matching(_BATCH, self._store, self._folder))
        return [batch for batch in numbers if batch >= from_seq // ENTRIES_PER_BATCH]

    def digest(self, batch: int) -> int:
        """Changes whenever the batch's names do, and costs far less than `names`."""
        return hash(frozenset(self._store.names(f"{self._folder}/{batch:08}")))

    def names(self, *batches: int) -> list[SegmentName]:
        return sorted(
            name
            for batch in batches
            for found in _matching(_SEGMENT, self._store, f"{self._folder}/{batch:08}")
            if (name := SegmentName(int(found[1]), int(found[2]), found[3])).batch == batch
            and 0 < name.first_seq <= name.last_seq
        )

    def last_name(self) -> SegmentName | None:
        """The file that reaches furthest."""
        names = self.names(*self.batches()[-1:])
        return max(names, key=lambda name: name.last_seq, default=None)

    def has(self, name: SegmentName) -> bool:
        return self._store.has(self._path(name))

    def is_whole(self, name: SegmentName) -> bool:
        with suppress(IncompleteFile, Unsound):
            inflate(self._store.read(self._path(name)))
            return True
        return False

    def read(self, name: SegmentName) -> Segment:
        segment = unpack(self._store.read(path := self._path(name)))
        if SegmentName.of(segment) != name or segment.table.journal != self.journal_id:
            raise Unsound(FlawKind.MISNAMED, detail=path.rpartition("/")[2])
        return segment

    def write(self, segment: Segment) -> SegmentName:
        name, self._kind = SegmentName.of(segment), segment.table.kind
        self._store.write(self._path(name), pack(segment), segment.table)
        return name

    def file_hashes(self) -> list[str]:
        return [found[0] for found in _matching(_HASH, self._store, self._files)]

    def put_file(self, content: bytes) -> str:
        """Return its hash. A server takes files only for a journal that has been published."""
        if len(content) > LARGEST_BYTES:
            message = _("A file of more than {size} MB cannot be sent through the share.")
            raise Refusal("too_large", message.format(size=LARGEST_BYTES // 2**20))
        file_hash = content_hash(content)
        self._store.write(self._file_path(file_hash), content)
        return file_hash

    def read_file(self, file_hash: str) -> bytes:
        """Raises `IncompleteFile` if it is not there, or is not the file with that hash."""
        content = self._store.read(self._file_path(file_hash))
        if content_hash(content) != file_hash:
            raise IncompleteFile
        return content

    def remove_file(self, file_hash: str) -> None:
        """A server lets only a desk do this."""
        self._store.remove(self._file_path(file_hash))

    def _path(self, name: SegmentName) -> str:
        file = f"{name.first_seq:012}-{name.last_seq:012}-{name.tip}.json.gz"
        return f"{self._folder}/{name.batch:08}/{file}"

    def _file_path(self, file_hash: str) -> str:
        # The hash may come from another terminal's entry, and must not become a path of its own.
        if not _HASH.fullmatch(file_hash):
            raise IncompleteFile
        return f"{self._files}/{file_hash}"


def _notice_path(desk_id: str, number: int) -> str:
    return f"{_DESKS}/{desk_id}/{number:012}.json.gz"


def _matching(pattern: re.Pattern[str], store: Store, folder: str) -> list[re.Match[str]]:
    return [found for name in sorted(store.names(folder)) if (found := pattern.fullmatch(name))]
