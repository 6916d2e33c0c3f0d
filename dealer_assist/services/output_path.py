"""Keeping a file that someone asks for from landing on the records."""

from pathlib import Path

from dealer_assist.data_folder import ATTACHMENTS, COLLECTED
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

_RECORD_SUFFIXES = (".db", ".db-wal", ".db-shm", ".key", ".lock")
_RECORD_FOLDERS = ("keys", COLLECTED, ATTACHMENTS)
_SQLITE_HEADER = b"SQLite format 3\0"


def check_output(path: Path, folder: Path) -> None:
    """Refuse a journal or key, by its name or its content, in this data folder or any other."""
    target, home = path.resolve(), folder.resolve()
    if target.exists() and not target.is_file():
        text = (
            _("{path} is a folder. Give the name of a file to write.")
            if target.is_dir()
            else _("{path} is not an ordinary file. Give the name of a file to write.")
        )
        raise Refusal("bad_output", text.format(path=path))
    if (
        any(name.lower().endswith(_RECORD_SUFFIXES) for name in (path.name, target.name))
        or any(target.is_relative_to(home / name) for name in _RECORD_FOLDERS)
        or _is_database(target)
    ):
        text = _(
            "{path} is, or could be taken for, part of the records: a journal, a key or an "
            "attachment. Choose another name."
        )
        raise Refusal("bad_output", text.format(path=path))


def _is_database(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except OSError:
        return False
