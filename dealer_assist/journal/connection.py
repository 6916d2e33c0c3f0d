"""SQLite connections: one that writes, and any number that only read."""

import os
import sys
from pathlib import Path, PurePath
from typing import TYPE_CHECKING
from urllib.parse import quote

from dealer_assist.journal.faults import InUse, WriteFailed
from dealer_assist.text import _

# The driver that sqlite-utils picks, without the NumPy import that it adds to every start.
if TYPE_CHECKING:
    import sqlite3
else:
    try:
        import pysqlite3 as sqlite3
    except ImportError:
        import sqlite3

__all__ = ["connect_to_read", "connect_to_write", "sqlite3", "take_lock", "write_failure"]

# The table would rather stop and say so than freeze on a locked file.
_WRITE_WAIT_SECONDS = 0.5
# Not translated: these are looked for in SQLite's and the system's messages.
_SIGNS_OF_FULL = ("full", "no space")
# Not translated: as above.
_SIGNS_OF_READ_ONLY = ("readonly", "read-only", "unable to open", "permission")


def connect_to_write(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=_WRITE_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def connect_to_read(path: Path, *, only_reader: bool = False) -> sqlite3.Connection:
    """Never creates the file, and leaves nothing beside it.

    A process that will never write to `path` passes `only_reader`, and then even SQLite's own
    side files stay as a crash left them.
    """
    # SQLite would take an empty file for a new database, and delete the WAL beside it.
    if not _size(path):
        raise sqlite3.DatabaseError(_("the file is empty"))
    wal, wal_index = (path.with_name(path.name + suffix) for suffix in ("-wal", "-shm"))
    writable = _is_writable(path)
    private_index = False
    if writable and not _size(wal):
        # Only a connection that may write can tidy away the WAL files that reading makes.
        mode = "mode=ro&readonly_shm=1" if only_reader and _size(wal_index) else "mode=rw"
    elif wal.exists() and wal_index.exists():
        mode = "mode=ro&readonly_shm=1" if only_reader else "mode=ro"
    elif not _size(wal):
        mode = "immutable=1"
    elif only_reader or not writable:
        # Copied without its WAL index, so nobody is writing. One is built in memory.
        mode, private_index = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none", True
    else:
        mode = "mode=ro"
    connection = _connect(path, mode)
    if private_index:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    elif _lacks_room(connection):
        connection.close()
        # The index is then built in memory, until a writer has room to make the real one.
        has_side_files = wal.exists() and wal_index.exists()
        if has_side_files or _size(wal):
            connection = _connect(path, "mode=ro&readonly_shm=1")
        else:
            connection = _connect(path, "immutable=1")
    connection.execute("PRAGMA query_only = ON")
    return connection


def _is_writable(path: Path) -> bool:
    if sys.platform != "win32":
        # Opening the file is no test here: closing it would drop this process's locks on it.
        return os.access(path.parent, os.W_OK) and os.access(path, os.W_OK)
    # On Windows `os.access` knows nothing of access lists, shares or write-protected disks.
    try:
        # It must be binary: opening as text cuts a last byte of 0x1A off the file.
        path.open("r+b").close()
    except OSError:
        return False
    return True


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{file_uri(path.resolve())}?{mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def _lacks_room(connection: sqlite3.Connection) -> bool:
    """Even reading makes a WAL index beside the file, which a full disk refuses."""
    try:
        connection.execute("PRAGMA schema_version").fetchall()
    except sqlite3.DatabaseError as error:
        # Damage is for the reader to meet and report.
        # Not translated: SQLite's own messages.
        return str(error) in ("disk I/O error", "unable to open database file")
    return False


def file_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, and Windows resolves a mapped drive to its server."""
    rest = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{rest}" if rest.startswith("/") else f"file:///{rest}"


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def take_lock(path: Path) -> sqlite3.Connection:
    """Be the only writer of `path` until the result is closed or the process dies."""
    lock_path = path.with_suffix(".lock")
    try:
        lock = sqlite3.connect(lock_path, timeout=0, isolation_level=None, check_same_thread=False)
    except sqlite3.Error as error:
        raise write_failure(error) from error
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        raise InUse(str(path)) if "locked" in str(error) else write_failure(error) from error
    return lock


def write_failure(error: Exception) -> WriteFailed:
    text = str(error).lower()
    if any(sign in text for sign in _SIGNS_OF_FULL):
        return WriteFailed(_("The disk is full. Free some space."))
    if "locked" in text or "busy" in text:
        return WriteFailed(_("Another program has locked the journal. Close that program."))
    if any(sign in text for sign in _SIGNS_OF_READ_ONLY):
        return WriteFailed(_("The data folder is read-only or missing. Check its permissions."))
    return WriteFailed(
        _("The disk reported an error ({error}). Check that it is not full.").format(error=error)
    )
