"""What lives where in a share folder.

Files are grouped into batches by their last entry, so that looking for news lists a few hundred
names however long the table has been in use.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from dealer_assist.files import write_whole
from dealer_assist.floor.segment import (
    LARGEST_BYTES,
    Incomplete,
    Segment,
    Unsound,
    pack,
    unpack,
)
from dealer_assist.game.refusal import Refusal

TABLES = "tables"
DESKS = "desks"
ENTRIES_PER_BATCH = 10_000
_JOURNAL_ID = re.compile("[0-9a-f]{32}")
_BATCH = re.compile("[0-9]{8}")
_FILE = re.compile(r"([0-9]{12})-([0-9]{12})-([0-9a-f]{16})\.json\.gz")


class Published(NamedTuple):
    """A file, as its name describes it."""

    first_seq: int
    last_seq: int
    tip: str

    @property
    def batch(self) -> int:
        return self.last_seq // ENTRIES_PER_BATCH

    @property
    def name(self) -> str:
        return f"{self.first_seq:012}-{self.last_seq:012}-{self.tip}.json.gz"


class ShareFolder:
    """One journal's files in a share."""

    def __init__(self, share: Path, journal_id: str) -> None:
        self.share, self.journal_id = share, journal_id
        self.folder = share / TABLES / journal_id

    def path(self, file: Published) -> Path:
        return self.folder / f"{file.batch:08}" / file.name

    def batches(self) -> list[int]:
        return sorted(int(name) for name in names_in(self.folder) if _BATCH.fullmatch(name))

    def names(self, batch: int) -> list[str]:
        return names_in(self.folder / f"{batch:08}")

    def files(self, batch: int) -> list[Published]:
        return published(self.names(batch), batch)

    def read(self, file: Published) -> Segment:
        segment = unpack(read_file(self.path(file)))
        named = Published(segment.first_seq, segment.last_seq, segment.tip)
        if named != file or segment.table.journal != self.journal_id:
            raise Unsound(f"{file.name} does not hold what its name says")
        return segment

    def write(self, segment: Segment) -> Published:
        check_present(self.share)
        file = Published(segment.first_seq, segment.last_seq, segment.tip)
        write_whole(self.path(file), pack(segment))
        return file


def published(names: list[str], batch: int) -> list[Published]:
    found = (match for name in names if (match := _FILE.fullmatch(name)))
    files = (Published(int(match[1]), int(match[2]), match[3]) for match in found)
    return sorted(f for f in files if 0 < f.first_seq <= f.last_seq and f.batch == batch)


def shelves(share: Path) -> list[ShareFolder]:
    return [ShareFolder(share, journal_id) for journal_id in journal_ids(share / TABLES)]


def journal_ids(folder: Path) -> list[str]:
    return sorted(name for name in names_in(folder) if _JOURNAL_ID.fullmatch(name))


def names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208  (a Path for each name costs ten times as much)
    except (FileNotFoundError, NotADirectoryError):
        return []


def read_file(path: Path) -> bytes:
    try:
        # Opening a pipe would wait for ever.
        if not path.is_file():
            raise Incomplete
        with path.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, LARGEST_BYTES))
    except OSError as error:
        # Windows locks a file while it is being copied.
        raise Incomplete from error


def check_present(share: Path) -> None:
    """The share is never created: where a drive has gone, that would fill the local disk."""
    if not share.is_dir():
        raise Refusal("no_share", f"The share folder {share} cannot be reached.")
