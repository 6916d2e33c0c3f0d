"""Writing a file whole or not at all, and its SHA-256."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its name once it is complete and on disk."""
    scratch = path.parent / f".{path.name[:100]}.{os.urandom(4).hex()}.part"
    try:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
        sync_folder(path.parent)
    except OSError as error:
        message = _("Cannot write {path}: {cause}.")
        cause = error.strerror or error
        raise Refusal("cannot_write", message.format(path=path, cause=cause)) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_whole(path: Path, content: bytes) -> None:
    """Also makes the folders above `path`."""
    with whole_file(path) as scratch:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.write_bytes(content)


def content_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut. Windows and some shares cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
