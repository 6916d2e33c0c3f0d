"""A damaged journal's sound part still prints, marked as such."""

from contextlib import closing

import pytest

from dealer_assist.integrity import verify as integrity
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services import disputes
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import play, training_table

MARK = "DAMAGED OR INCOMPLETE RECORD"


@pytest.fixture(autouse=True, params=["checked whole", "checked in part"])
def _three_flushes(folder, clock, request, monkeypatch):
    if request.param == "checked in part":
        monkeypatch.setattr(integrity, "WHOLE_CHECK_ENTRIES", 0)
    table = training_table(folder, clock)
    with table.station, desk_beside(table) as desk:
        for _ in range(3):
            play(table)
        disputes.rule(desk.station, desk.records, desk.dispute(), Ruling.GOODWILL, "Kind", 500)


def edit(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        guards = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        guards = guards.fetchall()
        for name, _ in guards:
            connection.execute(f"DROP TRIGGER {name}")
        assert connection.execute(statement).rowcount
        for _, sql in guards:
            connection.execute(sql)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE entries SET payload = replace(payload, '10000', '100') WHERE round = 2",
        "UPDATE entries SET payload = '{' WHERE round = 2 AND type = 'hand_shown'",
        "UPDATE entries SET at_ms = 'soon' WHERE round = 2",
        "DELETE FROM entries WHERE round = 2 AND type = 'round_started'",
    ],
)
def test_a_changed_round_is_left_out_and_named(folder, change):
    edit(folder / "journal.db", change)
    for kind in ("day", "shift", "exceptions"):
        pdf = report(folder, kind)
        assert all(MARK in page for page in pdf.pages)
        assert "They leave out 1 round: 2." in pdf
        assert kind == "exceptions" or "Computed 60.00 −220.00" in pdf
    assert "Computed Paid Ruled +110.00 +110.00" in report(folder, "round", number=1)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE boxes SET bet_net = 0, computed = 1000, paid = 1000",
        "UPDATE rounds SET day = '2026-03-01' WHERE round = 1",
        "DELETE FROM rounds WHERE round = 3",
        "DELETE FROM rounds",
    ],
)
def test_an_edited_search_table_changes_no_total(folder, change):
    edit(folder / "journal.db", change)
    pdf = report(folder, "day")
    assert MARK in pdf
    assert "Computed 90.00 −330.00" in pdf


def test_an_edited_ruling_marks_the_reports_that_cite_it(folder):
    edit(folder / "desk.db", "UPDATE entries SET payload = replace(payload, 'Kind', 'Cruel')")
    for kind in ("dispute", "day", "exceptions"):
        assert MARK in report(folder, kind)


def test_an_unreadable_desk_is_named_as_missing(folder):
    (folder / "desk.db").write_bytes(b"gone" * 1000)
    pdf = report(folder, "day")
    assert MARK in pdf
    assert "desk.db could not be read" in pdf


def test_a_truncated_file_prints_what_it_still_holds(tmp_path, clock):
    folder = tmp_path / "longer"
    table = training_table(folder, clock)
    with table.station, table.station.journal.transaction():
        for _ in range(80):
            play(table)
    path = folder / "journal.db"
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    day = report(folder, "day")
    staked, result = day.amounts("Computed", after="Totals by wager")
    assert MARK in day
    assert 0 < staked < 80 * 3000
    assert result == staked // 3000 * -11000
    assert MARK in report(folder, "round", number=1)
