"""Reading a journal, which is safe while its table writes. No call here scans the whole file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from dealer_assist.game.events import RoundStarted
from dealer_assist.game.history import replay
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import UnknownRule, fingerprint, parse_rules
from dealer_assist.game.rules import Rules
from dealer_assist.journal.chain import (
    FIRST_PREVIOUS_HASH,
    MALFORMED,
    Entry,
    Row,
    entry_of,
    follows,
)
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.connection import connect_to_read, sqlite3
from dealer_assist.journal.events.house import JournalKind, JournalOpened, RulesSaved, Sealed
from dealer_assist.journal.faults import Damaged, JournalFault, NewerFormat, Unreadable
from dealer_assist.journal.index import put_index_rows
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.salvage import salvaged_copy
from dealer_assist.journal.schema import current_format, stored_format
from dealer_assist.text import N_, _

if TYPE_CHECKING:
    from sqlite_utils import Database

DESK_NAME = N_("Desk")
"""Every desk's journal is stored under this name."""
ROW_COLUMNS = ", ".join(Row._fields).replace("payload", "CAST(payload AS BLOB)")

# SQLite's message may quote a spoilt name that is not UTF-8, and a spoilt length reads as huge.
_SQLITE_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
_NOT_DAMAGE = ("interrupted", "database is locked")  # Not translated: SQLite's own messages.
_Event = TypeVar("_Event")
_Found = TypeVar("_Found")
Parameters = Sequence[object] | dict[str, Any]


@lru_cache(maxsize=64)
def stored_rules(text: str) -> Rules:
    try:
        return parse_rules(text)
    except UnknownRule as unknown:
        raise NewerFormat(
            _("a rule set with the key {key}").format(key=f"{unknown.key!r:.40}")
        ) from None


def is_hex(text: str, byte_count: int) -> bool:
    return len(text) == 2 * byte_count and not text.strip("0123456789abcdef")


def title_of(identity: JournalOpened) -> str:
    """A journal's name, only to be shown. Nobody chooses a desk's, so that is translated."""
    return _(DESK_NAME) if identity.kind is JournalKind.DESK else identity.name


class Journal:
    """Use one from one thread at a time: work in the background opens its own."""

    def __init__(
        self, path: Path, connection: sqlite3.Connection, *, salvage: bool = False
    ) -> None:
        self.path = path
        self.connection = connection
        self.damage: str | None = None
        """Why only the sound part of the file is being read, if so, as a sentence."""
        self.format = current_format()
        """That of the tables being read, which a migration may have raised since entry 1."""
        self._salvage = salvage
        self._is_copy = False
        self._db: Database | None = None
        self._rule_texts: dict[str, str] = {}
        try:
            self.identity = self._read_identity()
        except JournalFault:
            self.connection.close()
            raise

    @staticmethod
    def read(path: Path, *, salvage: bool = False, only_reader: bool = False) -> "Journal":
        """With `salvage`, damage gives the sound part and sets `damage`, in place of a refusal."""
        if not path.is_file():
            raise Refusal("no_journal", _("There is no journal at {path}.").format(path=path))
        try:
            connection = connect_to_read(path, only_reader=only_reader)
        except sqlite3.Error as error:
            raise Damaged(
                _("{file} cannot be opened ({error}).").format(file=path.name, error=error)
            ) from error
        return Journal(path, connection, salvage=salvage)

    def _read_identity(self) -> JournalOpened:
        try:
            self.format = stored_format(self.connection)
        except _SQLITE_ERRORS as error:
            self._recover(error)
        first = next(self.rows("seq = 1"), None)
        opened = first and self._entry(first).event
        if first is None or not isinstance(opened, JournalOpened):
            raise Damaged(_("{file} has no first entry.").format(file=self.path.name))
        if opened.format > current_format():
            raise self._newer_or_changed(
                first, NewerFormat(_("format {number}").format(number=opened.format))
            )
        if not (is_hex(opened.journal, 16) and is_hex(opened.public_key, 32)):
            raise Damaged(_("The first entry of {file} was changed.").format(file=self.path.name))
        return opened

    def _recover(self, error: Exception) -> None:
        cause = _("{file} cannot be read ({error}).").format(
            file=self.path.name, error=f"{error!s:.80}"
        )
        passing = isinstance(error, sqlite3.ProgrammingError) or str(error) in _NOT_DAMAGE
        if not self._salvage or self._is_copy or passing:
            raise Unreadable(cause) from error
        self.use_sound_part(cause)

    def use_sound_part(self, cause: str) -> None:
        """Go over to a scratch copy of whatever entries the file still holds."""
        self.connection.close()
        self.connection = salvaged_copy(self.path)
        self.damage, self._is_copy, self.format = cause, True, current_format()
        if not self.value("SELECT count(*) FROM entries"):
            raise Unreadable(cause)
        self.connection.execute("BEGIN")
        for (number,) in list(self.query("SELECT DISTINCT round FROM entries WHERE round > 0")):
            # A round that has lost entries may not add up to anything.
            with suppress(Refusal, *MALFORMED, LookupError, sqlite3.Error):
                if log := self._round(number):
                    put_index_rows(self.connection, log)
        self.connection.execute("COMMIT")
        self.connection.execute("PRAGMA query_only = ON")

    def _entry(self, row: Row) -> Entry:
        if not (type(row.at_ms) is type(row.part) is int and type(row.actor) is str):
            raise Damaged(
                _("Entry {seq} of {file} was changed.").format(seq=row.seq, file=self.path.name)
            )
        try:
            return entry_of(row)
        except NewerFormat as newer:
            raise self._newer_or_changed(row, newer) from None

    def _newer_or_changed(self, row: Row, newer: NewerFormat) -> JournalFault:
        """A newer program would have got the hash right."""
        if follows(self.hash_at(row.seq - 1) or b"", row):
            return newer
        return Damaged(
            _("Entry {seq} of {file} was changed.").format(seq=row.seq, file=self.path.name)
        )

    def _entries(self, rows: Iterable[Row]) -> Iterator[Entry]:
        """When salvaging, one spoilt setting or name must not hide every hand."""
        for row in rows:
            try:
                yield self._entry(row)
            except Damaged as damaged:
                if not self._salvage:
                    raise
                self.damage = self.damage or damaged.cause

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def id(self) -> str:
        return self.identity.journal

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def title(self) -> str:
        return title_of(self.identity)

    @property
    def is_desk(self) -> bool:
        return self.identity.kind is JournalKind.DESK

    @property
    def is_table(self) -> bool:
        return self.identity.kind is JournalKind.TABLE

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make every read inside see the same moment, whatever the table writes meanwhile."""
        if self.connection.in_transaction:
            yield
            return
        self.connection.execute("BEGIN")
        try:
            self.head()
            yield
        finally:
            self.connection.rollback()

    def select(self, sql: str, parameters: Parameters = ()) -> Iterator[dict[str, Any]]:
        """Read through sqlite-utils. This is how `queries` reaches a journal."""
        return self._despite_damage(lambda: self._database().query(sql, parameters))

    def columns_of(self, table: str) -> list[str]:
        return list(self._despite_damage(lambda: self._database()[table].columns_dict))

    def _database(self) -> "Database":
        if self._db is None or self._db.conn is not self.connection:
            # It brings NumPy with it, which a table or a worker process may never need.
            from sqlite_utils import Database

            self._db = Database(self.connection, recursive_triggers=False, execute_plugins=False)
        return self._db

    def query(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        """Read with the driver. This is for the journal's own entries, and for checking them."""
        return self._despite_damage(lambda: self.connection.execute(sql, parameters))

    def _despite_damage(self, read: Callable[[], Iterable[_Found]]) -> Iterator[_Found]:
        given = 0
        try:
            for row in read():
                yield row
                given += 1
        except _SQLITE_ERRORS as error:
            self._recover(error)
            yield from islice(self._despite_damage(read), given, None)

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = list(self.query(sql, parameters))
        return rows[0][0] if rows else None

    def rows(self, where: str, parameters: Parameters = (), order: str = "seq") -> Iterator[Row]:
        sql = f"SELECT {ROW_COLUMNS} FROM entries WHERE {where} ORDER BY {order}"
        return map(Row._make, self.query(sql, parameters))

    def head(self) -> Row:
        rows = list(self.rows("seq = (SELECT max(seq) FROM entries)"))
        if not rows:
            raise Unreadable(
                _("The last entry of {file} cannot be found.").format(file=self.path.name)
            )
        return rows[0]

    def last_seal(self, upto_seq: int | None = None) -> Row | None:
        return self._seal("seq <= ?", 2**63 - 1 if upto_seq is None else upto_seq, "seq DESC")

    def next_seal(self, from_seq: int) -> Row | None:
        return self._seal("seq >= ?", from_seq, "seq")

    def _seal(self, where: str, seq: int, order: str) -> Row | None:
        parameters = [TYPE_NAMES[Sealed], seq]
        rows = list(self.rows(f"type = ? AND {where}", parameters, f"{order} LIMIT 1"))
        return rows[0] if rows else None

    def hash_at(self, seq: int) -> bytes | None:
        """The stored hash of an entry. Every chain begins from the same one, at 0."""
        if not 0 < seq < 2**63:
            return None if seq else FIRST_PREVIOUS_HASH
        stored = self.value("SELECT hash FROM entries WHERE seq = ?", [seq])
        return stored if isinstance(stored, bytes) else None

    def entries(self, *kinds: type, after_seq: int = 0) -> list[Entry]:
        """Entries of these types that belong to no round, oldest first."""
        names = [TYPE_NAMES[kind] for kind in kinds]
        where = f"round IS NULL AND type IN ({','.join('?' * len(names))}) AND seq > ?"
        # Without the unary plus, SQLite may walk the whole table to save itself a sort.
        return list(self._entries(list(self.rows(where, [*names, after_seq], order="+seq"))))

    def events(self, kind: type[_Event]) -> list[_Event]:
        return [entry.event for entry in self.entries(kind) if isinstance(entry.event, kind)]

    def last_entry(self, kind: type) -> Entry | None:
        rows = list(self.rows("round IS NULL AND type = ?", [TYPE_NAMES[kind]], "seq DESC LIMIT 1"))
        return next(self._entries(rows), None)

    def last(self, kind: type[_Event]) -> _Event | None:
        entry = self.last_entry(kind)
        return entry.event if entry and isinstance(entry.event, kind) else None

    def find_rule_text(self, wanted: str) -> str | None:
        if wanted not in self._rule_texts:
            self._rule_texts = {fingerprint(e.text): e.text for e in self.events(RulesSaved)}
        return self._rule_texts.get(wanted)

    def rules(self, wanted: str) -> Rules:
        """The rule set with this fingerprint."""
        text = self.find_rule_text(wanted)
        if text is None:
            raise Damaged(_("Rule set {id} is missing.").format(id=wanted[:8]))
        return stored_rules(text)

    def last_round(self) -> int:
        """The highest round number used so far, here or in the journal that this one continues."""
        highest = self.value("SELECT max(round) FROM entries WHERE round < 1e18")
        return int(highest or self.identity.first_round - 1)

    def open_round(self) -> RoundLog | None:
        number = self.value("SELECT max(round) FROM rounds WHERE status = 'open'")
        return None if number is None else self.round(number)

    def round(self, number: int) -> RoundLog:
        log = self._round(number) if 0 < number < 2**63 else None
        if log is None:
            first, last = self.identity.first_round, self.last_round()
            if self.damage or first <= number <= last:
                text = (
                    _(
                        "Round {number} is not in its sound part, "
                        "which has rounds {first} to {last}."
                    )
                    if last >= first
                    else _("Round {number} is not in its sound part, which has no rounds.")
                )
                raise Damaged(text.format(number=number, first=first, last=last))
            text = (
                _("There is no round {number}: {table} has rounds {first} to {last}.")
                if last >= first
                else _("There is no round {number}: {table} has no rounds yet.")
            )
            raise Refusal(
                "no_such_round", text.format(number=number, table=self.name, first=first, last=last)
            )
        return log

    def _round(self, number: int) -> RoundLog | None:
        entries = tuple(map(self._entry, list(self.rows("round = ?", [number]))))
        return self.round_from(number, entries) if entries else None

    def round_from(self, number: int, entries: tuple[Entry, ...]) -> RoundLog:
        """For a caller that already has all of the round's entries."""
        start = entries[0].event
        if not isinstance(start, RoundStarted):
            raise Damaged(_("Round {number} has lost its first entry.").format(number=number))
        rules = self.rules(start.rules)
        try:
            return RoundLog(number, entries, replay(rules, entries))
        except (Refusal, LookupError) as error:
            raise Damaged(
                _("The entries of round {number} do not fit together.").format(number=number)
            ) from error
