import gzip
import json
import shutil
from contextlib import closing

import pytest

from dealer_assist.floor import publishing, segment, share, store
from dealer_assist.floor.collecting import CollectResult, ShareReader
from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.share import share_at
from dealer_assist.game.refusal import Refusal
from tests.floor_support import contents, fingerprints, numbered
from tests.support import counted, deal, play, second


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(share, "ENTRIES_PER_BATCH", 20)
    monkeypatch.setattr(segment, "ENTRIES_PER_SEGMENT", 5)


def publisher_of(floor, table):
    return floor.closing(Publisher(table.station.journal.path, share_at(floor.share)))


def test_a_desk_leaves_nothing_where_release_1_would_give_up_on_it(floor):
    with closing(Publisher(floor.desk.journal.path, share_at(floor.share))) as publisher:
        assert publisher.poll() == 1
    assert [path.name for path in floor.share.iterdir()] == ["desk-journals"]
    [listed] = share_at(floor.share).journals()
    assert listed.names(0) == share_at(floor.share).journal(floor.desk.journal.id).names(0) != []


def test_only_sealed_entries_are_published_and_files_never_change(floor):
    table = floor.table(rounds=1)
    publisher = publisher_of(floor, table)
    assert publisher.poll() == 1
    before = fingerprints(floor.share)
    deal(table)
    assert publisher.poll() == 0
    assert fingerprints(floor.share) == before

    table.shifts.move_chips("fill", counted(500), second(table))
    assert publisher.poll() == 1
    assert before.items() < fingerprints(floor.share).items()
    published = json.loads(gzip.decompress(floor.files()[-1].read_bytes()))
    assert published["table"]["name"] == "Table 1"
    assert published["rows"][-1][7] == "sealed"


def test_a_share_that_has_gone_is_not_created_and_catches_up_later(floor):
    table = floor.table(rounds=1)
    publisher = publisher_of(floor, table)
    publisher.poll()
    away = floor.share.rename(floor.root / "away")
    play(table)
    with pytest.raises(Refusal, match="cannot be reached"):
        publisher.poll()
    assert not floor.share.exists()

    away.rename(floor.share)
    assert publisher.poll() == 1
    floor.collect()
    assert floor.counted() == numbered("Table 1", 2)


def test_each_stick_gets_what_it_lacks_and_no_more(floor):
    table = floor.table(rounds=2)
    publisher = publisher_of(floor, table)
    publisher.poll()
    first_stick = floor.share.rename(floor.root / "first")
    floor.share.mkdir()
    play(table)
    publisher.poll()
    floor.collect()
    assert contents(floor.copy_of(table)) == contents(table.station.journal.path)

    shutil.rmtree(floor.share)
    first_stick.rename(floor.share)
    assert publisher.poll() == 1
    first, second = (path.name.split("-") for path in floor.files())
    assert int(second[0]) == int(first[1]) + 1


@pytest.mark.parametrize("harm", [lambda p: p.unlink(), lambda p: p.write_bytes(b"\0" * 99)])
def test_an_old_file_that_is_lost_or_spoilt_is_published_again(
    floor, small_batches, monkeypatch, harm
):
    monkeypatch.setattr(publishing, "POLLS_PER_READ_BACK", 1)
    table = floor.table(rounds=6)
    publisher = publisher_of(floor, table)
    publisher.poll()
    harm(floor.files()[3])
    assert sum(publisher.poll() for _ in range(12)) == 1
    floor.collect()
    assert floor.counted() == numbered("Table 1", 6)
    assert not floor.findings()


def test_a_poll_with_nothing_new_does_not_grow_with_the_share(floor, small_batches, monkeypatch):
    table = floor.table(rounds=30)
    publisher, reader = (
        publisher_of(floor, table),
        ShareReader(floor.desk.folder, share_at(floor.share)),
    )
    publisher.poll()
    reader.poll(CollectResult())
    assert len(share.share_at(floor.share).journal(table.station.journal.id).batches()) > 12

    listed, names_in = [], store.names_in
    monkeypatch.setattr(store, "names_in", lambda folder: listed.append(folder) or names_in(folder))
    monkeypatch.setattr(store, "read_file", lambda path: pytest.fail(f"{path} was read"))
    publisher.poll()
    assert not listed
    reader.poll(CollectResult())
    assert listed[:2] == [floor.share / "tables", floor.share / "desk-journals"]
    assert len(listed[2:]) <= 4


def test_the_watching_desk_finds_a_second_history_among_old_files(floor, small_batches):
    table = floor.table()
    twin = floor.twin(table)
    floor.play_and_publish(table, 10)
    floor.collect()
    reader = ShareReader(floor.desk.folder, share_at(floor.share))
    reader.poll(CollectResult())
    floor.publish(twin)
    for _ in range(10):
        reader.poll(CollectResult())
    assert floor.troubles() == ["two_histories"]


def test_a_table_notices_another_history_of_itself(floor):
    table = floor.table(rounds=1)
    twin = floor.twin(table)
    floor.play_and_publish(table)
    publisher = publisher_of(floor, twin)
    publisher.poll()
    assert publisher.forked
