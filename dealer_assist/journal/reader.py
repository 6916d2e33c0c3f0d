"""Reading a journal, which is safe while its table writes. No call here scans the whole file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

from dealer_assist.game.events import RoundStarted
from dealer_assist.game.history import replay
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import fingerprint, parse_rules
from dealer_assist.game.rules import Rules
from dealer_assist.journal.chain import Entry, Row, entry_of
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.connection import connect_to_read, sqlite3
from dealer_assist.journal.faults import Damaged, JournalFault, NewerFormat
from dealer_assist.journal.house_events import FORMAT_VERSION, JournalOpened, RulesSaved
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.schema import stored_format

ROW_COLUMNS = ", ".join(Row._fields).replace("payload", "CAST(payload AS BLOB)")

_Event = TypeVar("_Event")
Parameters = Sequence[object] | Mapping[str, object]
stored_rules = lru_cache(maxsize=64)(parse_rules)


class Journal:
    """Use one from one thread at a time: work in the background opens its own."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.connection = connection
        self._rule_texts: dict[str, str] = {}
        try:
            stored_format(connection)
            first = next(self.rows("seq = 1"), None)
            opened = first and entry_of(first).event
            if not isinstance(opened, JournalOpened):
                raise Damaged(f"{path.name} has no first entry")
            if opened.format > FORMAT_VERSION:
                raise NewerFormat(f"format {opened.format}")
        except sqlite3.Error as error:
            connection.close()
            raise Damaged(f"{path.name} cannot be read ({error})") from error
        except JournalFault:
            connection.close()
            raise
        self.identity = opened

    @staticmethod
    def read(path: Path) -> "Journal":
        if not path.is_file():
            raise Refusal("no_journal", f"There is no journal at {path}.")
        try:
            connection = connect_to_read(path)
        except sqlite3.Error as error:
            raise Damaged(f"{path.name} cannot be opened ({error})") from error
        return Journal(path, connection)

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

    def query(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        try:
            yield from self.connection.execute(sql, parameters)
        except sqlite3.DatabaseError as error:
            raise Damaged(f"{self.path.name} cannot be read ({error})") from error

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = list(self.query(sql, parameters))
        return rows[0][0] if rows else None

    def rows(self, where: str, parameters: Parameters = (), order: str = "seq") -> Iterator[Row]:
        sql = f"SELECT {ROW_COLUMNS} FROM entries WHERE {where} ORDER BY {order}"
        return map(Row._make, self.query(sql, parameters))

    def head(self) -> Row:
        [row] = self.rows("seq = (SELECT max(seq) FROM entries)")
        return row

    def entries(self, *kinds: type, after_seq: int = 0) -> list[Entry]:
        """Entries of these types that belong to no round, oldest first."""
        names = [TYPE_NAMES[kind] for kind in kinds]
        where = f"round IS NULL AND type IN ({','.join('?' * len(names))}) AND seq > ?"
        # Without the unary plus, SQLite may walk the whole table to save itself a sort.
        return [entry_of(row) for row in self.rows(where, [*names, after_seq], order="+seq")]

    def events(self, kind: type[_Event]) -> list[_Event]:
        return [entry.event for entry in self.entries(kind) if isinstance(entry.event, kind)]

    def last_entry(self, kind: type) -> Entry | None:
        rows = list(self.rows("round IS NULL AND type = ?", [TYPE_NAMES[kind]], "seq DESC LIMIT 1"))
        return entry_of(rows[0]) if rows else None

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
            raise Damaged(f"rule set {wanted[:8]} is missing")
        return stored_rules(text)

    def last_round(self) -> int:
        """The highest round number used so far, here or in the journal that this one continues."""
        highest = self.value("SELECT max(round) FROM entries WHERE round IS NOT NULL")
        return int(highest or self.identity.first_round - 1)

    def open_round(self) -> RoundLog | None:
        number = self.value("SELECT max(round) FROM rounds WHERE status = 'open'")
        return None if number is None else self.round(number)

    def round(self, number: int) -> RoundLog:
        in_range = 0 < number < 2**63
        entries = tuple(map(entry_of, self.rows("round = ?", [number]))) if in_range else ()
        if not entries:
            first, last = self.identity.first_round, self.last_round()
            holds = f"rounds {first} to {last}" if last >= first else "no rounds yet"
            raise Refusal("no_such_round", f"There is no round {number}: {self.name} has {holds}.")
        start = entries[0].event
        if not isinstance(start, RoundStarted):
            raise Damaged(f"round {number} has lost its first entry")
        rules = self.rules(start.rules)
        try:
            return RoundLog(number, entries, replay(rules, entries))
        except (Refusal, LookupError) as error:
            raise Damaged(f"the entries of round {number} do not fit together") from error
