import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.collecting import CollectResult, ShareReader, collect, count_accepted
from dealer_assist.floor.findings import all_findings
from dealer_assist.floor.segment import unpack
from dealer_assist.floor.share import share_at
from dealer_assist.floor.sources import find_source
from dealer_assist.game import commands as do
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import entry_hash
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.events.house import Role
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_histories import HistoryState, floor_tables
from dealer_assist.services import configure, opening, staff
from dealer_assist.services.floor.tables import accept_table, review_finding
from tests.floor_support import contents, counted_rounds, edit_payload, fingerprints, numbered
from tests.integrity.tampering import check_folder
from tests.support import PINS, deal, login, play, training_table

HOUR_MS = 3_600_000


def tables_at(floor):
    with Records(floor.desk.folder) as records:
        return floor_tables(records)


def test_a_new_table_waits_for_a_manager_who_pins_its_key(floor):
    table = floor.table(rounds=2)
    floor.publish(table)
    floor.collect(accept=False)
    [waiting], [finding] = tables_at(floor), floor.findings()
    assert floor.counted() == []
    assert waiting.state is HistoryState.WAITING
    assert waiting.fingerprint in finding.text

    staff.add_person(floor.desk, "Sven", Role.SUPERVISOR, PINS["Sven"])
    with pytest.raises(Refusal, match="may not"):
        accept_table(floor.desk, waiting, login("Sven"))
    shutil.rmtree(floor.share)
    accept_table(floor.desk, waiting)
    assert count_accepted(floor.desk.folder)

    identity = table.station.journal.identity
    pin = KeyPinned(identity.journal, "Table 1", identity.public_key)
    assert floor.desk.journal.events(KeyPinned) == [pin]
    assert contents(floor.copy_of(table)) == contents(table.station.journal.path)
    assert not floor.findings()
    assert check_folder(floor.desk.folder).ok


@pytest.mark.parametrize("kind", ["share", "backup", "data folder", "file"])
def test_every_kind_of_source_gives_the_same_copy_and_twice_changes_nothing(floor, kind):
    table = floor.table(rounds=2)

    def source():
        floor.publish(table)
        back_up(table.station.folder, floor.root / "backup")
        paths = {"data folder": table.station.folder, "file": table.station.journal.path}
        return paths.get(kind, floor.root / kind)

    floor.collect(source())
    deal(table)
    table.change_dealer(login("Dirk"))
    floor.collect(source())
    table.do(do.Pay())
    table.do(do.FlagDispute(1), number=1)
    path = source()
    assert floor.collect(path).changed
    assert contents(floor.copy_of(table)) == contents(table.station.journal.path)

    before = fingerprints(floor.desk.folder / "floor"), floor.desk.journal.head()
    assert floor.collect(path, path).summary() == ["Nothing new."]
    assert (fingerprints(floor.desk.folder / "floor"), floor.desk.journal.head()) == before


def test_a_half_copied_file_waits(floor):
    table = floor.table()
    floor.play_and_publish(table, 2)
    last = floor.files()[-1]
    whole = last.read_bytes()
    last.write_bytes(whole[:-1])
    assert floor.collect().half_copied == 1
    reader = ShareReader(floor.desk.folder, share_at(floor.share))
    reader.poll(CollectResult())
    assert floor.counted() == numbered("Table 1", 1)
    assert not floor.findings()

    last.write_bytes(whole)
    for _ in range(3):
        reader.poll(CollectResult())
    assert floor.counted() == numbered("Table 1", 2)


@pytest.mark.parametrize("lost", [0, 1])
def test_a_gap_is_a_finding_until_it_is_filled(floor, lost):
    table = floor.table()
    floor.play_and_publish(table, 3)
    floor.files()[lost].unlink()
    floor.collect()
    shutil.rmtree(floor.share)
    [finding] = floor.findings()
    assert finding.text.startswith("Table 1 has a gap")
    assert floor.counted() == numbered("Table 1", lost)

    floor.collect(table.station.folder)
    assert not floor.findings()
    assert floor.counted() == numbered("Table 1", 3)


def test_a_table_is_silent_sooner_with_a_shift_open(floor, clock):
    table = floor.table(rounds=1)
    floor.collect(table.station.folder)
    clock.now_ms += 2 * HOUR_MS
    assert floor.troubles() == ["silent"]
    table.shifts.close()
    floor.collect(table.station.folder)
    clock.now_ms += 71 * HOUR_MS
    assert floor.troubles() == []
    clock.now_ms += 2 * HOUR_MS
    assert floor.troubles() == ["silent"]


@pytest.mark.parametrize("by_share", [True, False])
def test_both_sides_of_a_fork_are_kept_and_one_is_counted(floor, by_share):
    table = floor.table(rounds=2)
    twin = floor.twin(table)

    def play_on(side):
        play(side, ante=2000 if side is twin else 1000)
        floor.publish(side)
        floor.collect(floor.share if by_share else side.station.folder)

    for side in (table, twin, table, twin, twin):
        play_on(side)
    [finding], [_, second] = floor.findings(), tables_at(floor)
    assert "two histories" in finding.text
    assert str(second.path.parent) in finding.text
    assert floor.counted() == numbered("Table 1", 4)
    assert contents(floor.copy_of(table)) == contents(table.station.journal.path)
    assert contents(second.path) == contents(twin.station.journal.path)
    assert counted_rounds(second.path.parent) == numbered("Table 1", 5)
    assert not floor.collect().changed
    with pytest.raises(Refusal, match="already has a history"):
        accept_table(floor.desk, second)


def test_a_review_covers_a_fork_only_until_it_grows(floor):
    table = floor.table(rounds=1)
    twin = floor.twin(table)
    play(table)
    floor.collect(table.station.folder)
    floor.collect(twin.station.folder)
    review_finding(floor.desk, floor.findings()[0], "A spare terminal was switched on.")
    assert not floor.findings()
    with Records(floor.desk.folder) as records:
        assert [f.review for f in all_findings(records, floor.clock())] == [
            "A spare terminal was switched on."
        ]
    play(twin)
    floor.collect(twin.station.folder)
    assert floor.troubles() == ["two_histories"]


def test_an_unrelated_journal_with_a_counted_name_is_kept_apart(floor):
    floor.collect(floor.table(rounds=1).station.folder)
    floor.collect(floor.table("TABLE 1", rounds=2, folder="other").station.folder)
    assert floor.counted() == numbered("Table 1", 1)
    assert floor.troubles() == ["two_histories"]
    namesake = tables_at(floor)[1]
    assert counted_rounds(namesake.path.parent) == numbered("TABLE 1", 2)

    accept_table(floor.desk, namesake)
    count_accepted(floor.desk.folder)
    assert len(floor.counted()) == 3
    assert "two histories for round 1" in floor.findings()[0].text


def test_an_edited_journal_is_taken_only_up_to_the_edit(floor):
    table = floor.table(rounds=3)
    table.station.close()
    edit_payload(table.station.journal.path)
    floor.collect(table.station.folder)
    assert floor.counted() == numbered("Table 1", 2)
    [finding] = floor.findings()
    assert "does not match its hash" in finding.text


def test_a_chain_rebuilt_without_the_key_is_refused(floor):
    table = floor.table()
    floor.play_and_publish(table, 2)
    last = floor.files()[-1]
    real, rows = unpack(last.read_bytes()), []
    for row in real.rows:
        row = row._replace(payload=row.payload.replace(b"1000", b"2000"))
        rows.append(row._replace(hash=entry_hash(rows[-1].hash if rows else real.previous, row)))
    last.unlink()
    share_at(floor.share).journal(real.table.journal).write(replace(real, rows=rows))
    floor.collect()
    assert floor.counted() == numbered("Table 1", 1)
    assert "not sealed with the table's key" in floor.findings()[0].text


def test_another_key_under_a_pinned_id_is_never_counted(floor, monkeypatch):
    table = floor.table(rounds=1)
    floor.collect(table.station.folder)
    ids = iter([bytes.fromhex(table.station.journal.id)])
    with monkeypatch.context() as patch:
        patch.setattr("dealer_assist.journal.writer.new_journal_id", lambda: next(ids).hex())
        impostor = floor.table(rounds=3, folder="impostor")
    floor.publish(impostor)
    floor.collect()
    assert floor.counted() == numbered("Table 1", 1)
    assert "part at entry 1." in floor.findings()[0].text


def test_training_never_joins_a_live_desk(floor, clock):
    trainee = training_table(floor.root / "training", clock)
    floor.closing(trainee.station)
    floor.publish(trainee)
    floor.play_and_publish(floor.table())
    [problem] = floor.collect(floor.share, trainee.station.folder).problems
    assert "never mix" in problem
    assert [table.name for table in tables_at(floor)] == ["Table 1"]


def test_two_currencies_never_mix(floor):
    table = floor.table()
    floor.collect(table.station.folder)
    rules = replace(table.station.house.rules, currency=Currency("CHF", 2))
    configure.save_rules(table.station, rules, login("Mara"))
    play(table)
    [problem] = floor.collect(table.station.folder).problems
    assert "CHF" in problem
    assert floor.counted() == []


def test_a_table_on_the_desks_own_machine_is_not_copied(floor):
    table = floor.table(rounds=2)
    folder = table.station.folder
    floor.closing(opening.open_desk_station(folder, floor.clock))
    floor.publish(table)
    assert not collect(folder, [find_source(floor.share), find_source(folder)]).changed
    assert counted_rounds(folder) == numbered("Table 1", 2)


def test_collectors_at_work_together_make_one_sound_copy(floor):
    table = floor.table()
    floor.collect(table.station.folder)
    floor.play_and_publish(table, 12)
    sources = [find_source(path) for path in (floor.share, floor.share, table.station.folder)]
    with ThreadPoolExecutor(3) as pool:
        hauls = list(pool.map(lambda source: collect(floor.desk.folder, [source]), sources))
    assert not any(result.problems for result in hauls)
    assert contents(floor.copy_of(table)) == contents(table.station.journal.path)
    assert not floor.findings()
