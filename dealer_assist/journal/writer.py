"""Appending to a journal. When a call returns, its entries are on disk."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from dealer_assist.data_folder import make_private
from dealer_assist.files import sync_folder
from dealer_assist.game.events import DisputeFlagged, DisputeWithdrawn, RoundPaid
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, NONCE_BYTES, Entry, Row, entry_hash
from dealer_assist.journal.codec import Event, encode
from dealer_assist.journal.connection import connect_to_write, sqlite3, take_lock, write_failure
from dealer_assist.journal.events.house import (
    ClockWentBack,
    JournalKind,
    JournalOpened,
    Predecessor,
    Sealed,
)
from dealer_assist.journal.faults import Damaged, WriteFailed
from dealer_assist.journal.index import marks_open_round, put_index_rows
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.schema import current_format, migrate
from dealer_assist.journal.seals import (
    SigningKey,
    create_key,
    key_path,
    load_key,
    public_key_of,
    seal_message,
)
from dealer_assist.text import _

Moment = tuple[int, int]
"""Milliseconds since 1970, and the local offset from UTC in minutes."""

# Time services nudge a clock by less than this all day.
_CLOCK_SLACK_MS = 1000
_SEALED_AT_ONCE = (RoundPaid, DisputeFlagged, DisputeWithdrawn)
INSERT_ROW = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT), ?)"


def new_command_id() -> bytes:
    return os.urandom(NONCE_BYTES)


def new_journal_id() -> str:
    return os.urandom(16).hex()


class _Command:
    """The rows of one command, chained onto a head."""

    def __init__(
        self, seq: int, head: bytes, moment: Moment, actor: str, number: int | None = None
    ) -> None:
        self.seq, self.head = seq, head
        self._moment, self._actor, self._number = moment, actor, number
        self.rows: list[Row] = []
        self.entries: list[Entry] = []

    def add(self, event: Event, nonce: bytes | None = None) -> None:
        self.seq += 1
        at_ms, offset_min = self._moment
        type_name, version, payload = encode(event)
        part, box = len(self.rows), getattr(event, "box", None)
        fields = (
            *(self.seq, self._number, box, at_ms, offset_min, part, self._actor),
            *(type_name, version, nonce or new_command_id(), payload),
        )
        self.head = entry_hash(self.head, Row._make((*fields, b"")))
        self.rows.append(Row._make((*fields, self.head)))
        self.entries.append(Entry(self.seq, at_ms, part, self._actor, event))

    def seal(self, journal_id: str, key: SigningKey) -> None:
        message = seal_message(journal_id, self.seq + 1, self._number, self._moment[0], self.head)
        self.add(Sealed(key.sign(message)))


def create_journal(
    path: Path,
    kind: JournalKind,
    name: str,
    first_events: Sequence[Event],
    *,
    training: bool,
    moment: Moment,
    actor: str = "",
    first_round: int = 1,
    continues: Predecessor | None = None,
) -> None:
    """Make a journal and its key. The file takes its name only once it is whole."""
    scratch = path.with_name(f".{path.name}.new")
    try:
        make_private(path.parent)
        lock = take_lock(path)
    except OSError as error:
        raise Refusal(
            "cannot_write",
            _("Cannot use {folder}: {cause}.").format(folder=path.parent, cause=error.strerror),
        ) from error
    try:
        if path.exists():
            raise Refusal(
                "journal_exists", _("There is already a journal at {path}.").format(path=path)
            )
        for leftover in path.parent.glob(f"{scratch.name}*"):
            leftover.unlink()
        journal_id = new_journal_id()
        key = create_key(key_path(path, journal_id))
        public_key = public_key_of(key)
        command = _Command(0, FIRST_PREVIOUS_HASH, moment, actor)
        opened = JournalOpened(
            current_format(), journal_id, kind, name, training, public_key, first_round, continues
        )
        for event in (opened, *first_events):
            command.add(event)
        command.seal(journal_id, key)
        connection = connect_to_write(scratch)
        try:
            migrate(connection)
            connection.executemany(INSERT_ROW, command.rows)
        finally:
            connection.close()
        scratch.replace(path)
        sync_folder(path.parent)
    except (OSError, sqlite3.Error) as error:
        raise write_failure(error) from error
    finally:
        lock.close()


class JournalWriter(Journal):
    """The one writer of a journal. Only an unfinished round is ever left unsealed."""

    def __init__(self, path: Path, now: Callable[[], Moment]) -> None:
        # Reading first gives a missing, damaged or newer file its own message, and changes nothing.
        with Journal.read(path) as journal:
            self.key = load_key(key_path(path, journal.id), journal.identity.public_key)
        self._now = now
        self._lock = take_lock(path)
        try:
            make_private(path.parent)
            connection = connect_to_write(path)
            migrate(connection)
            super().__init__(path, connection)
            self._file = path.resolve()
            self._wal = Path(f"{self._file}-wal")
            self._seen = self._file.stat(), self._wal.stat()
        except (OSError, sqlite3.Error) as error:
            self._lock.close()
            raise write_failure(error) from error

    def close(self) -> None:
        super().close()
        self._lock.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Record everything inside, or nothing."""
        if self.connection.in_transaction:
            yield
            return
        self._check_in_place()
        try:
            self.connection.execute("BEGIN IMMEDIATE")
            yield
            self.connection.execute("COMMIT")
        except BaseException as error:
            with suppress(sqlite3.Error):
                self.connection.rollback()
            # What was read inside the transaction may have gone with it.
            self._rule_texts = {}
            if isinstance(error, sqlite3.OperationalError):
                raise write_failure(error) from error
            if isinstance(error, sqlite3.DatabaseError):
                raise Damaged(
                    _("{file} refused a write ({error}).").format(file=self.path.name, error=error)
                ) from error
            raise

    def append(self, actor: str, events: Sequence[Event]) -> list[Entry]:
        """Record and seal events that belong to no round."""
        with self.transaction():
            return self._write(actor, events, None, None, seal=True)

    def append_to_round(
        self, actor: str, log: RoundLog, events: Sequence[Event], command_id: bytes | None = None
    ) -> RoundLog:
        """Record a command of a round, and seal it if the desk should now see the round."""
        seal = log.state.closed or any(type(event) in _SEALED_AT_ONCE for event in events)
        with self.transaction():
            extended = log.extended(self._write(actor, events, log.number, command_id, seal=seal))
            if extended.state.closed or not log.entries or marks_open_round(events):
                put_index_rows(self.connection, extended)
        return extended

    def empty_wal(self) -> None:
        """Move what is committed into the main file, as SQLite otherwise does during a commit."""
        # The entries are safe where they are, and the next write reports a failing disk.
        with suppress(sqlite3.Error, WriteFailed):
            self._check_in_place()
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            self._check_in_place()

    def holds_command(self, number: int, command_id: bytes) -> bool:
        """Whether a write that reported failure reached the disk after all."""
        sql = "SELECT 1 FROM entries WHERE round = ? AND nonce = ?"
        return self.value(sql, (number, command_id)) is not None

    def _check_in_place(self) -> None:
        """SQLite goes on writing to a file that has lost its name, where nobody can read it."""
        with suppress(OSError):
            found = self._file.stat(), self._wal.stat()
            # A journal only grows, so a shorter file is an older one that was copied over it.
            has_shrunk = found[0].st_size < self._seen[0].st_size
            if all(map(os.path.samestat, found, self._seen)) and not has_shrunk:
                self._seen = found
                return
        cause = _(
            "The journal in {folder} was deleted, moved or replaced. If it is gone for good, "
            "close this window and restore from a backup. If it was only moved, put it back."
        )
        raise WriteFailed(cause.format(folder=self._file.parent))

    def _write(
        self,
        actor: str,
        events: Sequence[Event],
        number: int | None,
        command_id: bytes | None,
        *,
        seal: bool,
    ) -> list[Entry]:
        seq, head, last_ms = self.connection.execute(
            "SELECT seq, hash, at_ms FROM entries ORDER BY seq DESC LIMIT 1"
        ).fetchone()
        moment = self._now()
        if moment[0] < last_ms - _CLOCK_SLACK_MS:
            notice = _Command(seq, head, moment, actor)
            notice.add(ClockWentBack(last_ms, moment[0]))
            self.connection.executemany(INSERT_ROW, notice.rows)
            seq, head = notice.seq, notice.head
        command = _Command(seq, head, moment, actor, number)
        for event in events:
            command.add(event, None if command.rows else command_id)
        if seal:
            command.seal(self.id, self.key)
        self.connection.executemany(INSERT_ROW, command.rows)
        return command.entries
