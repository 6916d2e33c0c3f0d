"""What a share must be able to do, and the folder that does it. `server/` has the other kind."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from dealer_assist.files import write_whole
from dealer_assist.floor.segment import LARGEST_BYTES, IncompleteFile
from dealer_assist.floor.server.address import Place
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import JournalOpened
from dealer_assist.text import _


class Store(Protocol):
    """Named files in a tree, with "/" between the parts of a name. Any call may hang or fail.

    Nothing in it is trusted.
    """

    @property
    def place(self) -> Place: ...

    def check_present(self) -> None: ...

    def names(self, folder: str) -> list[str]:
        """What is directly inside `folder`, in any order. Nothing, if there is no such folder."""

    def has(self, path: str) -> bool: ...

    def read(self, path: str) -> bytes:
        """Raises `IncompleteFile` if the file is not there."""

    def write(self, path: str, content: bytes, journal: JournalOpened | None = None) -> None:
        """Whole or not at all. `journal` tells a server whose entries these are."""

    def remove(self, path: str) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class FolderStore:
    place: Path

    def check_present(self) -> None:
        """The share is never created: where a drive has gone, that would fill the local disk."""
        if not self.place.is_dir():
            raise Refusal(
                "no_share",
                _("The share folder {folder} cannot be reached.").format(folder=self.place),
            )

    def names(self, folder: str) -> list[str]:
        return names_in(self.place / folder)

    def has(self, path: str) -> bool:
        return (self.place / path).exists()

    def read(self, path: str) -> bytes:
        return read_file(self.place / path)

    def write(self, path: str, content: bytes, journal: JournalOpened | None = None) -> None:
        self.check_present()
        write_whole(self.place / path, content)

    def remove(self, path: str) -> None:
        (self.place / path).unlink(missing_ok=True)

    def close(self) -> None:
        pass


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
