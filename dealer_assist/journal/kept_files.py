"""Files that an entry names by their SHA-256: a dispute's attachments, and a hand's picture."""

import os
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from dealer_assist.background.threads import in_thread
from dealer_assist.data_folder import ATTACHMENTS
from dealer_assist.files import content_hash, file_hash, sync_folder, write_whole
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.reader import is_hex
from dealer_assist.text import _

_SECTOR = 512


class Condition(Enum):
    SOUND = auto()
    MISSING = auto()
    CHANGED = auto()
    UNREADABLE = auto()


class KeptFiles:
    """Those of one data folder, or of one backup."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / ATTACHMENTS
        self._unsynced: list[Path] = []

    def path(self, sha256: str) -> Path:
        if not is_hex(sha256, 32):
            raise Refusal("bad_file", _("The journal holds no valid hash for this file."))
        return self.folder / sha256

    def holds(self, sha256: str) -> bool:
        return is_hex(sha256, 32) and (self.folder / sha256).is_file()

    def condition(self, sha256: str) -> Condition:
        try:
            return Condition.SOUND if file_hash(self.path(sha256)) == sha256 else Condition.CHANGED
        except (FileNotFoundError, NotADirectoryError, Refusal):
            return Condition.MISSING
        except OSError:
            return Condition.UNREADABLE

    def is_torn(self, sha256: str) -> bool:
        """Whether it is as a power cut leaves a small file: missing, or short of whole sectors."""
        condition = self.condition(sha256)
        if condition is not Condition.CHANGED:
            return condition is Condition.MISSING
        content = self.path(sha256).read_bytes()
        sectors = (content[at : at + _SECTOR] for at in range(0, len(content), _SECTOR))
        return len(content) % _SECTOR == 0 or not all(map(any, sectors))

    def read(self, sha256: str) -> bytes | None:
        """A small file's content, but only if it is here and unchanged."""
        try:
            content = self.path(sha256).read_bytes()
        except (OSError, Refusal):
            return None
        return content if content_hash(content) == sha256 else None

    def put(self, content: bytes) -> str:
        sha256 = content_hash(content)
        write_whole(self.path(sha256), content)
        return sha256

    def put_without_waiting(self, content: bytes) -> str | None:
        """Gives None if it cannot be written. A power cut can take it until `sync_soon`."""
        path = self.path(content_hash(content))
        scratch = path.with_name(f".{path.name}.part")
        try:
            self.folder.mkdir(exist_ok=True)
            scratch.write_bytes(content)
            scratch.replace(path)
        except OSError:
            with suppress(OSError):
                scratch.unlink()
            return None
        self._unsynced.append(path)
        return path.name

    def sync_soon(self) -> None:
        paths, self._unsynced = self._unsynced, []
        if paths:
            in_thread(lambda progress: _sync(paths))

    def remove(self, sha256: str) -> None:
        """One that cannot be removed yet, as when Windows has it open, is left."""
        with suppress(OSError, Refusal):
            self.path(sha256).unlink()


def _sync(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError), path.open("r+b") as file:
            os.fsync(file.fileno())
    sync_folder(paths[0].parent)
