"""Real processes, killed with no chance to tidy up."""

import shutil
from random import Random

import pytest

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.manifest import backups_in
from dealer_assist.floor.restore import restore
from dealer_assist.journal.reader import Journal
from dealer_assist.services import opening
from tests.floor import victim
from tests.floor_support import contents, counted_rounds, numbered
from tests.integrity.tampering import check_folder
from tests.support import play, run

NAME = "Training table"
kills = pytest.mark.parametrize("kills", [1, pytest.param(25, marks=pytest.mark.slow)])


@pytest.fixture
def played(table):
    for _ in range(4):
        play(table)
    table.station.close()
    return table.station.folder


@pytest.mark.parametrize("kills", [8, pytest.param(200, marks=pytest.mark.slow)])
def test_no_acknowledged_action_is_lost_or_doubled(table, tmp_path, kills):
    folder, share, rng = table.station.folder, tmp_path / "share", Random(kills)
    table.station.close()
    share.mkdir()
    actions = "SELECT count(*) FROM entries WHERE round IS NOT NULL AND part = 0"
    recorded = 0
    for _ in range(kills):
        with victim.start("deal_for_ever", folder, share) as child:
            lines = [child.stdout.readline() for _ in range(rng.randrange(1, 14))]
            # Busy for up to a few actions' time, so that the kill can land anywhere in one.
            sum(range(rng.randrange(150_000)))
            child.kill()
            lines += child.stdout.readlines()
            assert not child.stderr.read()
        acknowledged = [line.split() for line in lines if line.endswith("\n")]
        with Journal.read(folder / "journal.db") as journal:
            assert all(journal.hash_at(int(seq)).hex() == head for seq, head in acknowledged)
            before, recorded = recorded, journal.value(actions)
        # The action in hand may have reached the disk, but only once.
        assert recorded - before - len(acknowledged) in (0, 1)

    rounds = recorded // len(victim.SCRIPT)
    assert counted_rounds(folder) == numbered(NAME, rounds)
    with Journal.read(folder / "journal.db") as journal:
        assert set(journal.query("SELECT computed, paid FROM boxes")) == {(11_000, 11_000)}
    assert check_folder(folder).ok
    output = run("collect", share, "--data", tmp_path / "desk").output
    assert "Finding" not in output
    assert "not whole" not in output
    assert len(counted_rounds(tmp_path / "desk")) in (rounds - 1, rounds)


def killed_runs(kills, folder, *command):
    """Yields after each kill, with `folder` put back as it was before each run."""
    saved = shutil.copytree(folder, folder.with_name("saved")) if folder.exists() else None
    status, output, errors = victim.finish("die_at_call", 0, *command)
    assert status == 0, errors
    calls, rng = int(output.split()[-1]), Random(kills)
    # Spread evenly, since the dangerous moments are short.
    for share in [0.7] if kills == 1 else [(n + rng.random()) / kills for n in range(kills)]:
        shutil.rmtree(folder)
        if saved:
            shutil.copytree(saved, folder)
        assert victim.finish("die_at_call", 1 + int(share * calls), *command)[0] not in (0, 1, 2)
        yield
        folder.mkdir(exist_ok=True)


@kills
def test_a_killed_import_records_all_or_nothing(played, tmp_path, kills):
    sheet = tmp_path / "sheet.csv"
    rows = (f"{n},1,{10 + n},bet,2h 5h 9h Jh Kh,Qs Qd 8c 6d 3s\n" for n in range(30))
    sheet.write_text("round,box,ante,decision,cards,dealer\n" + "".join(rows))
    command = ("import", sheet, "--data", played)
    for _ in killed_runs(kills, played, *command):
        assert len(counted_rounds(played)) in (4, 34)
        assert check_folder(played).ok
        assert run(*command).exit_code == 0
        assert counted_rounds(played) == numbered(NAME, 34)


@kills
def test_a_killed_backup_never_looks_whole(played, tmp_path, kills):
    vault, truth = tmp_path / "vault", contents(played / "journal.db")
    back_up(played, vault)
    for _ in killed_runs(kills, vault, "backup", vault, "--data", played):
        assert len(backups_in(vault)) == len(list(vault.glob("[!.]*")))
        for path, _ in backups_in(vault):
            assert contents(path / "journal.db") == truth
        assert contents(played / "journal.db") == truth


@kills
def test_a_killed_collect_is_finished_by_the_next(played, tmp_path, kills):
    command = ("collect", played, "--data", desk := tmp_path / "desk")
    for _ in killed_runs(kills, desk, *command):
        result = run(*command)
        assert result.exit_code == 0
        assert "two histories" not in result.output
        [copy] = desk.glob("floor/[!.]*.db")
        assert contents(copy) == contents(played / "journal.db")
        assert check_folder(desk).ok


@kills
def test_a_killed_restore_is_finished_by_the_next(played, tmp_path, kills):
    opening.open_desk_station(played).close()
    back_up(played, tmp_path / "vault")
    command = ("restore", tmp_path / "vault", "--data", new := tmp_path / "new")
    for _ in killed_runs(kills, new, *command):
        run(*command)
        for name in ("journal.db", "desk.db"):
            assert contents(new / name) == contents(played / name)
        opening.open_table_station(new).close()
        assert check_folder(new).ok


@kills
def test_a_kill_while_a_successor_begins_neither_loses_nor_doubles(played, tmp_path, kills):
    restore(played, new := tmp_path / "new")
    for _ in killed_runs(kills, new, "open", new):
        assert counted_rounds(new) == numbered(NAME, 4)
        with opening.open_table_station(new) as station:
            identity = station.journal.identity
        assert identity.first_round == 5
        [old] = new.glob("floor/[!.]*.db")
        assert old.stem == identity.continues.journal
        assert contents(old) == contents(played / "journal.db")
        assert check_folder(new).ok
