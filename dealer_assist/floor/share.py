"""The share folder. Nothing else knows what lives where in it.

A table's files are grouped into batches by their last entry, so that looking for news lists a few
hundred names however long the table has been in use.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from dealer_assist.files import write_whole
from dealer_assist.floor.segment import (
    LARGEST_BYTES,
    IncompleteFile,
    Segment,
    inflate,
    pack,
    unpack,
)
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.copies import Unsound

ENTRIES_PER_BATCH = 10_000
_TABLES = "tables"
_DESKS = "desks"
_JOURNAL_ID = re.compile("[0-9a-f]{32}")
_BATCH = re.compile("[0-9]{8}")
_SEGMENT = re.compile(r"([0-9]{12})-([0-9]{12})-([0-9a-f]{16})\.json\.gz")
_NOTICE = re.compile(r"([0-9]{12})\.json\.gz")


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
class ShareFolder:
    """Where tables leave their entries, and desks their notices. Any call may hang."""

    path: Path

    def is_in_use(self) -> bool:
        return (self.path / _TABLES).is_dir() or (self.path / _DESKS).is_dir()

    def check_present(self) -> None:
        """The share is never created: where a drive has gone, that would fill the local disk."""
        if not self.path.is_dir():
            raise Refusal("no_share", f"The share folder {self.path} cannot be reached.")

    def table(self, journal_id: str) -> "PublishedTable":
        return PublishedTable(self, journal_id)

    def tables(self) -> list["PublishedTable"]:
        return [self.table(found[0]) for found in _matching(_JOURNAL_ID, self.path / _TABLES)]

    def desk_ids(self) -> list[str]:
        return [found[0] for found in _matching(_JOURNAL_ID, self.path / _DESKS)]

    def notice_numbers(self, desk_id: str) -> list[int]:
        """Newest first."""
        return [int(found[1]) for found in _matching(_NOTICE, self.path / _DESKS / desk_id)][::-1]

    def read_notice(self, desk_id: str, number: int) -> bytes:
        return read_file(self._notice_path(desk_id, number))

    def write_notice(self, desk_id: str, number: int, content: bytes) -> None:
        """Earlier notices are removed: they hold old PIN hashes, and no table needs them."""
        self.check_present()
        path = self._notice_path(desk_id, number)
        if not path.exists() or read_file(path) != content:
            write_whole(path, content)
        for earlier in self.notice_numbers(desk_id):
            if earlier < number:
                with suppress(OSError):
                    self._notice_path(desk_id, earlier).unlink()

    def _notice_path(self, desk_id: str, number: int) -> Path:
        return self.path / _DESKS / desk_id / f"{number:012}.json.gz"


class PublishedTable:
    """One journal's segments in a share."""

    def __init__(self, share: ShareFolder, journal_id: str) -> None:
        self.journal_id = journal_id
        self._share, self._folder = share, share.path / _TABLES / journal_id

    def batches(self, from_seq: int = 0) -> list[int]:
        numbers = (int(found[0]) for found in _matching(_BATCH, self._folder))
        return [batch for batch in numbers if batch >= from_seq // ENTRIES_PER_BATCH]

    def digest(self, batch: int) -> int:
        """Changes whenever the batch's names do, and costs far less than `names`."""
        return hash(frozenset(names_in(self._folder / f"{batch:08}")))

    def names(self, *batches: int) -> list[SegmentName]:
        return sorted(
            name
            for batch in batches
            for found in _matching(_SEGMENT, self._folder / f"{batch:08}")
            if (name := SegmentName(int(found[1]), int(found[2]), found[3])).batch == batch
            and 0 < name.first_seq <= name.last_seq
        )

    def has(self, name: SegmentName) -> bool:
        return self._path(name).exists()

    def is_whole(self, name: SegmentName) -> bool:
        with suppress(Refusal):
            inflate(read_file(self._path(name)))
            return True
        return False

    def read(self, name: SegmentName) -> Segment:
        segment = unpack(read_file(path := self._path(name)))
        if SegmentName.of(segment) != name or segment.table.journal != self.journal_id:
            raise Unsound(f"{path.name} does not hold what its name says")
        return segment

    def write(self, segment: Segment) -> SegmentName:
        self._share.check_present()
        write_whole(self._path(name := SegmentName.of(segment)), pack(segment))
        return name

    def _path(self, name: SegmentName) -> Path:
        file = f"{name.first_seq:012}-{name.last_seq:012}-{name.tip}.json.gz"
        return self._folder / f"{name.batch:08}" / file


def _matching(pattern: re.Pattern[str], folder: Path) -> list[re.Match[str]]:
    return [found for name in sorted(names_in(folder)) if (found := pattern.fullmatch(name))]


def names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208  (a Path for each name costs ten times as much)
    except (FileNotFoundError, NotADirectoryError):
        return []


def read_file(path: Path) -> bytes:
    try:
        # Opening a pipe would wait for ever.
        if not path.is_file():
            raise IncompleteFile
        with path.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, LARGEST_BYTES))
    except OSError as error:
        # Windows locks a file while it is being copied.
        raise IncompleteFile from error
