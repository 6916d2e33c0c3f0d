"""The tables of a journal file, made and migrated with sqlite-utils."""

from typing import TYPE_CHECKING

from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.house import FORMAT_VERSION
from dealer_assist.journal.faults import NewerFormat
from dealer_assist.journal.index import INDEX_SCHEMA

if TYPE_CHECKING:
    from sqlite_utils import Database

_APPEND_ONLY = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
ENTRY_GUARDS = (
    "CREATE INDEX entries_by_round ON entries (round) WHERE round IS NOT NULL",
    "CREATE INDEX entries_by_type ON entries (type) WHERE round IS NULL",
    f"CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries {_APPEND_ONLY}",
    f"CREATE TRIGGER entries_never_go BEFORE DELETE ON entries {_APPEND_ONLY}",
    # REPLACE INTO slips past the two triggers above.
    "CREATE TRIGGER entries_only_append BEFORE INSERT ON entries "
    f"WHEN NEW.seq != (SELECT coalesce(max(seq), 0) + 1 FROM entries) {_APPEND_ONLY}",
)


def stored_format(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise NewerFormat(f"format {version}")
    return version


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a new or older file to the current format."""
    if stored_format(connection) == FORMAT_VERSION:
        return
    from sqlite_utils import Database, Migrations

    migrations = Migrations("journal")
    migrations(name="format_1")(_format_1)
    migrations.apply(Database(connection, execute_plugins=False))


def _format_1(db: "Database") -> None:
    columns = {
        **{"seq": int, "round": int, "box": int, "at_ms": int, "offset_min": int, "part": int},
        **{"actor": str, "type": str, "version": int, "nonce": bytes, "payload": str},
        "hash": bytes,
    }
    db.table("entries").create(columns, pk="seq", not_null=set(columns) - {"round", "box"})
    for statement in (*ENTRY_GUARDS, *INDEX_SCHEMA, "PRAGMA user_version = 1"):
        db.execute(statement)
