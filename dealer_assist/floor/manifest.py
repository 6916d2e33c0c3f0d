"""What a backup says about itself, and finding the backups in a folder."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from dealer_assist.data_folder import MANIFEST, collected_path
from dealer_assist.floor.store import names_in
from dealer_assist.journal.reader import DESK_NAME
from dealer_assist.text import N_, _

UNREADABLE_TERMINAL = N_("Unreadable journal")
_NAME = re.compile(r"backup-([0-9]{4,9})-.*")


@dataclass(frozen=True, slots=True)
class Manifest:
    terminal: str
    journal: str
    seq: int
    """The last entry of `journal` that was copied."""
    number: int
    """Counts up within a folder, so that a wrong clock cannot make an old backup the newest."""
    automatic: bool
    faults: list[str]
    """The file holds them in English. `back_up` gives them in its caller's language."""
    files: dict[str, str]
    """SHA-256 by path within the backup."""


def terminal_title(stored: str) -> str:
    """A backup's or a restore's name for a terminal, as it is shown."""
    return _(stored) if stored in (DESK_NAME, UNREADABLE_TERMINAL) else stored


class Backup(NamedTuple):
    path: Path
    manifest: Manifest


def read_backup(path: Path) -> Backup | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return Backup(path, msgspec.json.decode((path / MANIFEST).read_bytes(), type=Manifest))
    return None


def backups_in(folder: Path) -> list[Backup]:
    """Oldest first."""
    found = (read_backup(folder / name) for name in names_in(folder) if _NAME.fullmatch(name))
    return sorted(filter(None, found), key=lambda backup: (backup.manifest.number, backup.path))


def newest_backups(backups: list[Backup]) -> list[Backup]:
    """One of each terminal. Two can share a name, and a restored one has a new journal."""
    newest: dict[str, Backup] = {}
    for backup in backups:
        made = backup.manifest
        for journal, (_path, earlier) in list(newest.items()):
            is_held = collected_path(Path(), journal).as_posix() in made.files
            if is_held and earlier.terminal == made.terminal:
                del newest[journal]
        newest[made.journal] = backup
    return list(newest.values())


def next_number(folder: Path) -> int:
    matches = filter(None, map(_NAME.fullmatch, names_in(folder)))
    return max((int(match[1]) for match in matches), default=0) + 1
