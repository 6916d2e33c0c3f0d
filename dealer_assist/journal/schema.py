"""The tables of a journal file in each format, made and migrated with sqlite-utils."""

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from dealer_assist.game.ranking import HANDS, Hand
from dealer_assist.journal.chain import Row
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.faults import NewerFormat
from dealer_assist.text import _

if TYPE_CHECKING:
    from sqlite_utils import Database

RARE_HANDS = HANDS[HANDS.index(Hand.STRAIGHT) :]
RARE_HANDS_SQL = f"({', '.join(repr(hand.value) for hand in RARE_HANDS)})"

_APPEND_ONLY = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
_ENTRY_GUARDS = (
    "CREATE INDEX entries_by_round ON entries (round) WHERE round IS NOT NULL",
    "CREATE INDEX entries_by_type ON entries (type) WHERE round IS NULL",
    f"CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries {_APPEND_ONLY}",
    f"CREATE TRIGGER entries_never_go BEFORE DELETE ON entries {_APPEND_ONLY}",
    # REPLACE INTO slips past the two triggers above.
    "CREATE TRIGGER entries_only_append BEFORE INSERT ON entries "
    f"WHEN NEW.seq != (SELECT coalesce(max(seq), 0) + 1 FROM entries) {_APPEND_ONLY}",
)
# Every index slows the table's commit. So there is none for what a search meets within a few
# rounds anyway: a box, a card or a common hand.
_SEARCH_TABLES = (
    """CREATE TABLE rounds (
        round INTEGER PRIMARY KEY, first_seq INTEGER NOT NULL, began_ms INTEGER NOT NULL,
        paid_ms INTEGER, day TEXT NOT NULL, shift INTEGER NOT NULL, dealer TEXT NOT NULL,
        deck TEXT NOT NULL, rules TEXT NOT NULL, status TEXT NOT NULL,
        dealer_cards TEXT NOT NULL, dealer_hand TEXT, flags INTEGER NOT NULL, digest TEXT)""",
    """CREATE TABLE boxes (
        round INTEGER NOT NULL, box INTEGER NOT NULL, player TEXT NOT NULL, ante INTEGER NOT NULL,
        bet INTEGER NOT NULL, bonus INTEGER NOT NULL, blind INTEGER NOT NULL,
        exchange INTEGER NOT NULL, decision TEXT, cards TEXT NOT NULL, hand TEXT,
        outcome TEXT NOT NULL, ante_net INTEGER NOT NULL, bet_net INTEGER NOT NULL,
        bonus_net INTEGER NOT NULL, fee_net INTEGER NOT NULL, computed INTEGER NOT NULL,
        paid INTEGER NOT NULL, flags INTEGER NOT NULL, PRIMARY KEY (round, box)) WITHOUT ROWID""",
    "CREATE INDEX rounds_by_day ON rounds (day)",
    "CREATE INDEX rounds_by_time ON rounds (began_ms)",
    "CREATE INDEX rounds_flagged ON rounds (flags) WHERE flags != 0",
    "CREATE INDEX rounds_open ON rounds (round) WHERE status = 'open'",
    "CREATE INDEX rounds_by_digest ON rounds (digest) WHERE digest IS NOT NULL",
    "CREATE INDEX boxes_paid_differently ON boxes (round) WHERE paid != computed",
    "CREATE INDEX rounds_by_dealer ON rounds (dealer)",
    "CREATE INDEX rounds_by_deck ON rounds (deck)",
    f"CREATE INDEX rounds_by_hand ON rounds (dealer_hand) WHERE dealer_hand IN {RARE_HANDS_SQL}",
    f"CREATE INDEX boxes_by_hand ON boxes (hand) WHERE hand IN {RARE_HANDS_SQL}",
    "CREATE INDEX rounds_by_cards ON rounds (dealer_cards) WHERE dealer_cards != ''",
    "CREATE INDEX boxes_by_cards ON boxes (cards) WHERE cards != ''",
    "CREATE INDEX boxes_by_player ON boxes (player) WHERE player != ''",
    "CREATE INDEX boxes_by_ante ON boxes (ante)",
    "CREATE INDEX boxes_by_computed ON boxes (abs(computed))",
    "CREATE INDEX boxes_by_paid ON boxes (abs(paid)) WHERE paid != computed",
)

FORMATS: list[Sequence[str]] = [
    (*_ENTRY_GUARDS, *_SEARCH_TABLES),
    (
        "ALTER TABLE boxes ADD COLUMN jackpot INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE boxes ADD COLUMN jackpot_net INTEGER NOT NULL DEFAULT 0",
    ),
]
"""The statements that make each format from the one before. A released one never changes, since
`verify` compares a file with them to the letter."""


def current_format() -> int:
    return len(FORMATS)


def stored_format(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > current_format():
        raise NewerFormat(_("format {number}").format(number=version))
    return version


def migrate(connection: sqlite3.Connection) -> None:
    """Bring a new or older file to the current format."""
    if stored_format(connection) == current_format():
        return
    # It brings NumPy with it, which a table need not wait for at every start.
    from sqlite_utils import Database, Migrations

    migrations = Migrations("journal")
    for number in range(1, current_format() + 1):
        migrations(name=f"format_{number}")(lambda db, number=number: _make_format(number, db))
    migrations.apply(Database(connection, execute_plugins=False))


def _make_format(number: int, db: "Database") -> None:
    if number == 1:
        columns = {
            **{"seq": int, "round": int, "box": int, "at_ms": int, "offset_min": int, "part": int},
            **{"actor": str, "type": str, "version": int, "nonce": bytes, "payload": str},
            "hash": bytes,
        }
        db.table("entries").create(columns, pk="seq", not_null=set(columns) - {"round", "box"})
    for statement in (*FORMATS[number - 1], f"PRAGMA user_version = {number}"):
        db.execute(statement)


def definitions(number: int) -> dict[str, tuple[str, str, str]]:
    """What a file of this format holds besides `entries`: by name, its type, table and SQL."""
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute(f"CREATE TABLE entries ({', '.join(Row._fields)})")
        for statements in FORMATS[: max(number, 1)]:
            for statement in statements:
                blank.execute(statement)
        made = blank.execute("SELECT name, type, tbl_name, sql FROM sqlite_master")
        return {name: (kind, table, sql) for name, kind, table, sql in made if name != "entries"}


def create_search_tables(connection: sqlite3.Connection) -> None:
    """Empty ones in the current format, for a scratch database."""
    for _kind, table, sql in definitions(current_format()).values():
        if table != "entries":
            connection.execute(sql)
