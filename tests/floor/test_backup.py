import json
import os
import shutil

import pytest

from dealer_assist.floor import backup
from dealer_assist.floor.backup import back_up
from dealer_assist.floor.manifest import backups_in
from dealer_assist.floor.restore import restorable, restore
from dealer_assist.floor.sources import find_source
from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal import copies
from dealer_assist.journal.events.cases import FileAttached
from dealer_assist.progress import Cancelled
from tests.floor_support import contents, counted_rounds, edit_payload, fingerprints, numbered
from tests.integrity.tampering import check_folder, edit, own_key, rebuild
from tests.support import deal, play, run


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


def test_a_backup_during_play_is_of_one_moment(floor, vault, monkeypatch):
    monkeypatch.setattr(copies, "_PAGES_PER_STEP", 8)
    table = floor.table(rounds=2)
    deal(table)
    before = contents(table.station.journal.path)

    def play_on(done, total):
        play(table) if table.log.state.closed else table.do(do.Pay())

    path, manifest = back_up(table.station.folder, vault, play_on)
    assert table.log.number > 4
    assert contents(path / "journal.db") == before
    assert manifest.faults == []
    assert sorted(os.listdir(path)) == ["backup.json", "journal.db"]  # noqa: PTH208


def test_a_desks_backup_holds_everything_but_the_key(floor, vault):
    table = floor.table(rounds=2)
    floor.collect(table.station.folder)
    floor.collect(floor.table("Table 2", rounds=1).station.folder, accept=False)
    (floor.desk.folder / "attachments").mkdir()
    (floor.desk.folder / "attachments" / ("ab" * 32)).write_bytes(b"a still from the video")
    path, _ = back_up(floor.desk.folder, vault)
    key = floor.desk.journal.key.private_bytes_raw()
    for file in filter(os.path.isfile, path.rglob("*")):
        assert key not in file.read_bytes()
        assert key.hex().encode() not in file.read_bytes()

    again = floor.root / "again"
    assert restore(vault, again).sound
    assert counted_rounds(again) == numbered("Table 1", 2)
    assert len(list(again.glob("floor/apart/*/journal.db"))) == 1
    assert (again / "attachments" / ("ab" * 32)).read_bytes() == b"a still from the video"
    assert check_folder(again).ok


def test_backups_never_overwrite_and_the_newest_is_restored_whatever_the_clock(floor, vault):
    table = floor.table(rounds=1)
    first, _ = back_up(table.station.folder, vault, clock=lambda: 10**12)
    untouched = fingerprints(first)
    for now_ms in (10**12, 10**11):
        play(table)
        back_up(table.station.folder, vault, clock=lambda now_ms=now_ms: now_ms)
    assert fingerprints(first) == untouched
    restore(vault, floor.root / "newest")
    restore(first, floor.root / "oldest")
    assert contents(floor.root / "newest/journal.db") == contents(table.station.journal.path)
    assert counted_rounds(floor.root / "oldest") == numbered("Table 1", 1)


def test_only_automatic_backups_are_thinned_and_never_for_a_damaged_one(floor, vault, monkeypatch):
    monkeypatch.setattr(backup, "AUTOMATIC_BACKUPS_KEPT", 2)
    station = floor.table(rounds=1).station
    back_up(station.folder, vault)
    back_up(floor.desk.folder, vault, automatic=True)
    for _ in range(3):
        back_up(station.folder, vault, automatic=True)
    edit_payload(station.journal.path)
    for _ in range(3):
        back_up(station.folder, vault, automatic=True)
    assert [made.manifest.number for made in backups_in(vault)] == [1, 2, 4, 5, 7, 8]
    assert len(list(vault.iterdir())) == 6


@pytest.mark.parametrize("harm", [edit_payload, lambda path: os.truncate(path, 20_000)])
def test_damaged_records_are_still_copied_and_said_to_be(floor, vault, harm):
    station = floor.table(rounds=3).station
    station.close()
    harm(station.journal.path)
    path, manifest = back_up(station.folder, vault)
    assert manifest.faults
    assert (path / "journal.db").stat().st_size == station.journal.path.stat().st_size
    assert not restore(vault, floor.root / "again").sound


def test_a_lost_attachment_is_damage_to_a_backup_as_it_is_to_verify(floor, vault):
    floor.desk.record(FileAttached(1, "still.png", "ab" * 32, 1))
    assert "'still.png' of dispute 1 is missing" in back_up(floor.desk.folder, vault)[1].faults[0]
    assert not restore(vault, floor.root / "again").sound


def test_a_lost_table_is_damage_to_a_backup_but_a_second_history_is_not(floor, vault):
    table = floor.table(rounds=1)
    twin = floor.twin(table)
    for one in (table, twin):
        play(one)
        floor.collect(one.station.folder)
    assert floor.troubles() == ["two_histories"]
    assert back_up(floor.desk.folder, vault).manifest.faults == []
    done = run("backup", vault, "--data", floor.desk.folder)
    assert done.exit_code == 0 and "will not verify until a manager has reviewed" in done.output
    shutil.rmtree(floor.desk.folder / "floor")
    assert "accepted as Table 1" in back_up(floor.desk.folder, vault).manifest.faults[0]


def test_restoring_damaged_records_names_the_last_sound_backup(floor, vault):
    station = floor.table(rounds=3).station
    station.close()
    _, sound = back_up(station.folder, vault), back_up(station.folder, vault)
    back_up(floor.desk.folder, vault)
    edit_payload(station.journal.path)
    back_up(station.folder, vault)
    assert str(sound.path) in restore(vault, floor.root / "again", "Table 1").summary[-1]


def test_terminals_of_one_name_do_not_hide_each_others_backups(floor, vault):
    one, other = floor.table(rounds=1), floor.table(rounds=2, folder="other")
    for table in (one, other):
        back_up(table.station.folder, vault)
    floor.collect(vault)
    assert floor.troubles() == ["two_histories"]
    with pytest.raises(Refusal, match="--table"):
        restore(vault, floor.root / "again", "Table 1")
    restore(vault, floor.root / "again", one.station.journal.id[:8])
    assert counted_rounds(floor.root / "again") == numbered("Table 1", 1)


def test_a_restored_terminals_backup_supersedes_the_old_terminals(floor, vault):
    back_up(floor.table(rounds=1).station.folder, vault)
    for name in ("second", "third", "fourth"):
        restore(vault, floor.root / name)
        made = back_up(floor.reopen(floor.root / name).station.folder, vault)
        assert find_source(vault).folders == [made.path]


@pytest.mark.parametrize("command", ["verify", "checkpoint"])
def test_reading_a_folder_of_backups_names_the_newest(floor, vault, command):
    _, newest = back_up(floor.desk.folder, vault), back_up(floor.desk.folder, vault)
    result = run(command, "--data", vault)
    assert result.exit_code == 2
    assert str(newest.path) in result.stderr


def test_cancelled_work_leaves_nothing(floor, vault):
    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        back_up(floor.desk.folder, vault, cancel)
    assert not list(vault.iterdir())
    back_up(floor.desk.folder, vault)
    with pytest.raises(Cancelled):
        restore(vault, floor.root / "again", progress=cancel)
    assert restore(vault, floor.root / "again").sound


def test_restore_never_overwrites(floor, vault):
    table = floor.table(rounds=1)
    back_up(table.station.folder, vault)
    table.station.close()
    (floor.root / "letters").mkdir()
    (floor.root / "letters" / "one.txt").write_text("Dear Mara")
    for folder in (table.station.folder, floor.root / "letters"):
        before = fingerprints(folder)
        with pytest.raises(Refusal, match="never overwrites"):
            restore(vault, folder)
        assert fingerprints(folder) == before


@pytest.mark.parametrize("harm", [edit_payload, os.unlink])
def test_a_backup_that_has_changed_is_refused(floor, vault, harm):
    floor.collect(floor.table(rounds=1).station.folder)
    path, _ = back_up(floor.desk.folder, vault)
    harm(next(path.glob("floor/*.db")))
    with pytest.raises(Refusal, match="earlier backup"):
        restore(vault, floor.root / "again")
    assert not list((floor.root / "again").rglob("*.db"))


def test_a_manifest_cannot_write_outside_the_folder(floor, vault):
    path, _ = back_up(floor.desk.folder, vault)
    (vault / "stray").write_text("outside")
    manifest = json.loads((path / "backup.json").read_text())
    manifest["files"]["../stray"] = "0"
    (path / "backup.json").write_text(json.dumps(manifest))
    with pytest.raises(Refusal, match="earlier backup"):
        restore(vault, floor.root / "again")
    assert not list((floor.root / "again").rglob("stray"))


def test_one_of_several_terminals_must_be_named(floor, vault):
    for name, rounds in (("Table 1", 1), ("Table 2", 2)):
        back_up(floor.table(name, rounds).station.folder, vault)
    assert restorable(vault) == ["Table 1", "Table 2"]
    with pytest.raises(Refusal, match=r"--table: Table 1 .*, Table 2"):
        restore(vault, floor.root / "again")
    restore(vault, floor.root / "again", "table 2")
    assert counted_rounds(floor.root / "again") == numbered("Table 2", 2)


@pytest.mark.parametrize("source", ["share", "desk"])
def test_a_table_with_no_backup_comes_back_from_the_share_or_the_desk(floor, source):
    table = floor.table()
    floor.play_and_publish(table, 3)
    floor.collect()
    restore(floor.root / source, floor.root / "again", "Table 1")
    assert contents(floor.root / "again/journal.db") == contents(table.station.journal.path)


@pytest.mark.parametrize("command", ["restore", "collect"])
def test_a_file_that_is_no_journal_is_not_called_a_damaged_one(tmp_path, command):
    (tmp_path / "hands.csv").write_text("round,box")
    result = run(command, tmp_path / "hands.csv", "--data", tmp_path / "new")
    assert result.exit_code == 2
    assert "is no journal" in result.stderr


@pytest.mark.parametrize("is_readable", [True, False])
def test_newer_records_are_copied_and_not_called_damaged(floor, vault, is_readable):
    station = floor.table(rounds=2).station
    station.close()
    folder, again = station.folder, floor.root / "again"
    if is_readable:
        edit(folder, "UPDATE entries SET version = 2 WHERE round = 1 AND type = 'up_card_shown'")
        rebuild(folder, own_key(folder))
    else:
        edit(folder, "PRAGMA user_version = 99")
    for result in run("backup", vault, "--data", folder), run("restore", vault, "--data", again):
        assert result.exit_code == 2
        assert "Update the program" in result.output and "damaged" not in result.output
    [made] = backups_in(vault)
    assert (made.path / "journal.db").exists()
    # Without its id it cannot be marked as restored, so the folder stays free for the update.
    assert (again / "journal.db").exists() == is_readable
