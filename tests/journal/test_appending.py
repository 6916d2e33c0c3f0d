from contextlib import closing

import pytest
import sqlite_utils

from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.house import ClockWentBack, SignedOut
from dealer_assist.journal.faults import InUse
from dealer_assist.journal.reader import Journal
from dealer_assist.services.opening import open_table_station
from tests.support import deal, play


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET actor = 'x' WHERE seq = 2",
        "DELETE FROM entries WHERE seq = 2",
        "REPLACE INTO entries SELECT * FROM entries WHERE seq = 2",
    ],
)
def test_the_file_itself_refuses_changes(table, folder, statement):
    with (
        closing(sqlite3.connect(folder / "journal.db")) as other,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        other.execute(statement)


def test_commits_are_synced_and_seen_at_once_by_a_reader(table, folder):
    assert table.station.journal.value("PRAGMA synchronous") == 2
    log = deal(table)
    with Journal.read(folder / "journal.db") as reader:
        assert reader.open_round() == log


def test_the_driver_is_the_one_that_sqlite_utils_uses():
    assert sqlite3 is sqlite_utils.utils.sqlite3


def test_a_second_writer_is_refused(table, folder):
    with pytest.raises(InUse, match="Another copy"):
        open_table_station(folder)


def test_a_transaction_is_all_or_nothing(table):
    journal, head = table.station.journal, table.station.journal.head()
    with pytest.raises(KeyError), journal.transaction():
        journal.append("", [SignedOut("someone")])
        raise KeyError
    assert journal.head() == head


def test_a_clock_that_goes_back_is_logged_once(table, clock):
    play(table)
    clock.now_ms -= 600_000
    play(table)
    [notice] = table.station.journal.events(ClockWentBack)
    assert 590_000 < notice.from_ms - notice.to_ms <= 600_000
