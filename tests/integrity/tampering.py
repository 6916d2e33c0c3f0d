"""A small honest record, and what someone who holds the file could do to it."""

import shutil
from contextlib import closing, contextmanager

import msgspec
import pytest

from dealer_assist.game import commands as do
from dealer_assist.integrity import wording
from dealer_assist.integrity.result import Result
from dealer_assist.integrity.scope import WholeFolder
from dealer_assist.integrity.verify import verify
from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, Row, entry_hash
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.reader import ROW_COLUMNS, Journal
from dealer_assist.journal.seals import key_path, load_key, public_key_of, seal_message
from dealer_assist.journal.writer import INSERT_ROW
from dealer_assist.progress import no_progress
from dealer_assist.services.approval import Approval
from dealer_assist.services.station import Credentials
from tests.support import FakeClock, deal, enter, training_table

FLUSH, PAIR, STRAIGHT = "2h 5h 9h Jh Kh", "4c 4d 7s Tc As", "5c 6c 7d 8d 9s"
PLAYERS = ("Ann Aster", "Boris Birch", "Cleo Cedar")
ROUNDS = 12
CORRECTED, UNDONE = 3, 5
REASON = "Boris Birch was seen on camera"


def play_honestly(table):
    """Box 1's flush wins 110.00 and box 2's pair loses 30.00. Round 3 is corrected at the end."""
    for number in range(1, ROUNDS + 1):
        deal(table, hands=(FLUSH, PAIR, None), players=PLAYERS)
        if number == UNDONE:
            table.do(do.Undo())
            enter(table, STRAIGHT)
        table.do(do.Pay())
    approval = Approval(Credentials("supervisor"), REASON)
    table.do(do.ReplaceCard(1, "Kh", "Kd"), approval, CORRECTED)
    table.shifts.close()


@pytest.fixture(scope="session")
def honest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("honest") / "data"
    table = training_table(folder, FakeClock())
    play_honestly(table)
    table.station.close()
    return folder


@pytest.fixture
def record(honest, tmp_path):
    """A data folder to spoil."""
    return shutil.copytree(honest, tmp_path / "record")


@contextmanager
def unguarded(path):
    """A connection with the triggers taken off, and put back afterwards."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")
        guards = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for name, _ in guards:
            db.execute(f"DROP TRIGGER {name}")
        yield db
        for _, sql in guards:
            db.execute(sql)


def edit(folder, *statements, file="journal.db"):
    with unguarded(folder / file) as db:
        for statement in statements:
            db.execute(statement)


def seq_of(folder, kind, number=None, box=None):
    sql = "SELECT min(seq) FROM entries WHERE type = ? AND round IS ? AND box IS ?"
    with Journal.read(folder / "journal.db") as journal:
        return journal.value(sql, (kind, number, box))


def head_of(folder):
    with Journal.read(folder / "journal.db") as journal:
        return journal.head().seq


def own_key(folder):
    with Journal.read(folder / "journal.db") as journal:
        return load_key(key_path(journal.path, journal.id), journal.identity.public_key)


def rebuild(folder, key=None, file="journal.db"):
    """Number and hash every entry again. With a key, name that key and seal again too."""
    with unguarded(folder / file) as db:
        rows = list(map(Row._make, db.execute(f"SELECT {ROW_COLUMNS} FROM entries ORDER BY seq")))
        opened = msgspec.json.decode(rows[0].payload)
        db.execute("BEGIN")
        db.execute("DELETE FROM entries")
        head = FIRST_PREVIOUS_HASH
        for seq, row in enumerate(rows, start=1):
            payload = row.payload
            if key and seq == 1:
                payload = msgspec.json.encode({**opened, "public_key": public_key_of(key)})
            elif key and row.type == "sealed":
                message = seal_message(opened["journal"], seq, row.round, row.at_ms, head)
                payload = msgspec.json.encode({"signature": key.sign(message)})
            row = row._replace(seq=seq, payload=payload)
            head = entry_hash(head, row)
            db.execute(INSERT_ROW, row._replace(hash=head))
        db.execute("COMMIT")


def cut_after(folder, number, file="journal.db"):
    """Remove all that follows a round's payment, search rows too, as a careful forger would."""
    paid = f"SELECT min(seq) FROM entries WHERE round = {number} AND type = 'sealed'"
    edit(
        folder,
        f"DELETE FROM entries WHERE seq > ({paid})",
        f"DELETE FROM rounds WHERE round > {number}",
        f"DELETE FROM boxes WHERE round > {number}",
        file=file,
    )


class WordedResult(Result):
    headline, detail = property(wording.headline), property(wording.detail)


def check_folder(folder, progress=no_progress, checkpoint=None):
    return WordedResult(*verify(WholeFolder(folder, checkpoint), progress))


def first_finding(folder, checkpoint=None):
    integrity = check_folder(folder, checkpoint=checkpoint)
    assert not integrity.ok
    return integrity.findings[0]


def contents(folder):
    return {p: p.read_bytes() if p.is_file() else None for p in folder.rglob("*")}
