"""Making and extending copies of a journal. A copy has the schema of the original."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from dealer_assist.files import sync_folder
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import Entry, Row, entry_of
from dealer_assist.journal.codec import decode
from dealer_assist.journal.connection import (
    connect_to_read,
    connect_to_write,
    sqlite3,
    take_lock,
    write_failure,
)
from dealer_assist.journal.faults import Damaged, InUse, NewerFormat
from dealer_assist.journal.flaws import FlawKind, Unsound
from dealer_assist.journal.index import put_index_rows
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.schema import migrate
from dealer_assist.journal.writer import INSERT_ROW
from dealer_assist.progress import Progress, no_progress
from dealer_assist.text import _, ngettext

_LOCK_WAIT_SECONDS = 10
_PAGES_PER_STEP = 2000
_BUSY, _LOCKED = 5, 6
# A later entry must not be able to stop every window that shows a time.
_YEAR_3000_MS = 32_503_680_000_000


def rows_between(journal: Journal, after_seq: int, upto_seq: int) -> list[Row]:
    return list(journal.rows("seq > ? AND seq <= ?", (after_seq, upto_seq)))


@contextmanager
def turn_to_write(path: Path) -> Iterator[None]:
    """Wait for `path`'s lock. Its holders never touch a share, so they soon let go."""
    deadline = time.monotonic() + _LOCK_WAIT_SECONDS
    path.parent.mkdir(parents=True, exist_ok=True)
    while True:
        try:
            lock = take_lock(path)
            break
        except InUse:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    with closing(lock):
        yield


def open_copy(path: Path) -> Journal:
    """For `extend_copy`."""
    try:
        connection = connect_to_write(path)
        migrate(connection)
    except sqlite3.OperationalError as error:
        raise write_failure(error) from error
    except sqlite3.DatabaseError as error:
        raise Damaged(
            _("{file} cannot be opened ({error}).").format(file=path.name, error=error)
        ) from error
    return Journal(path, connection)


def extend_copy(copy: Journal, rows: list[Row], currency: Currency | None) -> None:
    """Append checked entries and their search rows: all of them or none."""
    with _transaction(copy.connection):
        copy.connection.executemany(INSERT_ROW, rows)
        _index(copy, rows, currency)


def create_copy(path: Path, runs: Iterable[list[Row]], currency: Currency | None) -> None:
    """The file takes its name only once it holds all of `runs`."""
    with _scratch_for(path) as scratch, closing(connect_to_write(scratch)) as connection:
        migrate(connection)
        for rows in runs:
            with _transaction(connection):
                connection.executemany(INSERT_ROW, rows)
                _index(Journal(scratch, connection), rows, currency)


def clone(source: Path, path: Path, progress: Progress = no_progress) -> None:
    """Copy a journal as it is at one moment, whatever is being written to it meanwhile."""
    with (
        _scratch_for(path) as scratch,
        closing(connect_to_read(source)) as original,
        closing(sqlite3.connect(scratch, isolation_level=None)) as copy,
    ):
        # With no read held open, each write at the table would start the copy again.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        # A WAL's shared memory does not work on a network drive, so the copy does without.
        copy.execute("PRAGMA locking_mode = EXCLUSIVE")
        original.backup(
            copy, pages=_PAGES_PER_STEP, progress=lambda _, left, all_: progress(all_ - left, all_)
        )
        copy.execute("PRAGMA journal_mode = DELETE")


def overwrite(path: Path, source: Path) -> None:
    """One transaction, which unlike a rename is safe while another program reads the journal."""
    with closing(connect_to_write(source)) as new, closing(connect_to_write(path)) as current:
        new.backup(current, progress=_refuse_if_locked)


def _refuse_if_locked(status: int, left: int, total: int) -> None:
    """Left to itself, SQLite's backup waits for a lock for ever."""
    if status in (_BUSY, _LOCKED):
        raise sqlite3.OperationalError("database is locked")  # Not translated: as SQLite says it.


@contextmanager
def _scratch_for(path: Path) -> Iterator[Path]:
    scratch = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        remove_database(scratch)
        yield scratch
        remove_database(path, keep_main_file=True)
        scratch.replace(path)
        sync_folder(path.parent)
    except (OSError, sqlite3.OperationalError) as error:
        raise write_failure(error) from error
    except sqlite3.DatabaseError as error:
        raise Damaged(
            _("{file} cannot be copied ({error}).").format(file=path.name, error=error)
        ) from error
    finally:
        with suppress(OSError):
            remove_database(scratch)


def remove_database(path: Path, *, keep_main_file: bool = False) -> None:
    """A log left beside a name would be applied to the next file to bear it."""
    for ending in ("-wal", "-shm", "-journal", *(() if keep_main_file else ("",))):
        path.with_name(path.name + ending).unlink(missing_ok=True)


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    try:
        connection.execute("BEGIN IMMEDIATE")
        yield
        connection.execute("COMMIT")
    except BaseException as error:
        with suppress(sqlite3.Error):
            connection.rollback()
        if isinstance(error, sqlite3.OperationalError):
            raise write_failure(error) from error
        if isinstance(error, OverflowError | sqlite3.IntegrityError):
            raise Unsound(FlawKind.UNSTORABLE) from error
        if isinstance(error, sqlite3.DatabaseError):
            raise Damaged(
                _("A collected copy refused a write ({error}).").format(error=error)
            ) from error
        raise


def _index(copy: Journal, rows: list[Row], currency: Currency | None) -> None:
    """Sealed nonsense is turned away here, so that nothing which reads the copy meets it."""
    try:
        for row in rows:
            if not 0 <= row.at_ms < _YEAR_3000_MS:
                raise ValueError("a time is out of range")
            if row.round is None:
                entry_of(row)
        for log in _rounds(copy, rows):
            played_in = log.state.rules.currency
            if currency and played_in != currency:
                raise other_currency(copy.name, played_in, currency)
            put_index_rows(copy.connection, log)
    except NewerFormat:
        raise
    except (Refusal, LookupError, ValueError, TypeError) as error:
        if isinstance(error, Refusal) and error.code == "mixed":
            raise
        raise Unsound(FlawKind.SENSELESS, rows[0].seq) from error


def _rounds(copy: Journal, rows: list[Row]) -> Iterator[RoundLog]:
    """Those that `rows` touch. Most payloads come again and again, so each is decoded once."""
    event_of, by_round = cache(decode), defaultdict(list)
    for row in rows:
        if row.round is not None:
            event = event_of(row.type, row.version, row.payload)
            by_round[row.round].append(Entry(row.seq, row.at_ms, row.part, row.actor, event))
    for number, entries in by_round.items():
        first_seq = copy.value("SELECT min(seq) FROM entries WHERE round = ?", [number])
        is_whole = number > 0 and first_seq == entries[0].seq
        yield copy.round_from(number, tuple(entries)) if is_whole else copy.round(number)


def other_currency(name: str, theirs: Currency, ours: Currency) -> Refusal:
    return Refusal(
        "mixed",
        _(
            "{name} counts in {theirs}, and this folder in {ours}. Totals cannot mix currencies."
        ).format(name=name, theirs=_counted_in(theirs), ours=_counted_in(ours)),
    )


def _counted_in(currency: Currency) -> str:
    places = currency.decimals
    return ngettext("{code} to {count} decimal", "{code} to {count} decimals", places).format(
        code=currency.code, count=places
    )
