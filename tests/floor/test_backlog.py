import pytest

from dealer_assist.floor import backlog
from dealer_assist.floor.share import share_at
from tests.floor_support import contents, numbered


@pytest.fixture(autouse=True)
def _everything_is_a_backlog(monkeypatch):
    monkeypatch.setattr(backlog, "ENTRIES_PER_SEGMENT", 25)


@pytest.mark.parametrize("worth_a_process", [1, 10**6])
def test_the_copies_are_the_same_however_they_are_taken(floor, monkeypatch, worth_a_process):
    monkeypatch.setattr(backlog, "ENTRIES_WORTH_A_PROCESS", worth_a_process)
    tables = [floor.table(name) for name in ("Table 1", "Table 2")]
    for table in tables:
        floor.publish(table)
    floor.collect()
    before = tables[0].station.journal.head().seq
    for table in tables:
        floor.play_and_publish(table, 4)
    taken = backlog.take_backlog(floor.desk.folder, share_at(floor.share))
    added = tables[0].station.journal.head().seq - before
    assert sorted(taken) == [("Table 1", added, False), ("Table 2", added, False)]
    for table in tables:
        assert contents(floor.copy_of(table)) == contents(table.station.journal.path)


def test_a_file_that_is_not_whole_is_still_reported(floor):
    floor.play_and_publish(floor.table(), 5)
    spoilt = floor.files()[3]
    spoilt.write_bytes(spoilt.read_bytes()[:-20])
    assert floor.collect().half_copied == 1
    assert (floor.counted(), floor.troubles()) == (numbered("Table 1", 3), ["gap"])
