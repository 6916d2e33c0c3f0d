import pytest

from dealer_assist.journal.events.house import Role
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services import staff
from tests.floor_support import (
    counted_rounds,
    edit_payload,
    fingerprints,
    floor_fixture,  # noqa: F401
    numbered,
)
from tests.support import PINS, play, run, training_table


def as_user(name, *arguments, pin=None):
    return run(*arguments, "--user", name, env={"DEALER_ASSIST_PIN": pin or PINS[name]})


def test_backup_and_restore_need_no_pin_and_give_the_same_export(live, tmp_path):
    play(live)
    folder, vault, new = live.station.folder, tmp_path / "a" / "vault", tmp_path / "new"
    head = live.station.journal.head()
    assert "The copy verifies" in run("backup", vault, "--data", folder).output
    assert live.station.journal.head() == head
    assert "Restored Table 1, up to round 1" in run("restore", vault, "--data", new).output
    assert run("verify", "--data", new).exit_code == 0
    assert run("export", "--data", new).stdout == run("export", "--data", folder).stdout
    assert run("restore", vault, "--data", new).exit_code == 2


def test_backing_up_damaged_records_says_so_with_status_1(table, tmp_path):
    play(table)
    edit_payload(table.station.journal.path)
    result = run("backup", tmp_path / "vault", "--data", table.station.folder)
    assert result.exit_code == 1
    assert "damaged" in result.output
    assert list(tmp_path.glob("vault/*/journal.db"))


@pytest.mark.parametrize("command", ["backup", "restore", "collect"])
@pytest.mark.parametrize("name", ["missing", "empty", "letter.txt"])
def test_a_bad_path_is_refused_and_creates_nothing(tmp_path, command, name):
    (tmp_path / "empty").mkdir()
    (tmp_path / "letter.txt").write_text("Dear Mara")
    result = run(command, tmp_path / name, "--data", tmp_path / "data")
    assert result.exit_code == 2
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["empty", "letter.txt"]


def test_training_tables_are_collected_into_an_empty_folder_with_no_pin(tmp_path, clock):
    keys = []
    for name in ("A", "B"):
        table = training_table(tmp_path / name, clock, table=name)
        play(table)
        keys.append(key_fingerprint(table.station.journal.identity.public_key))
        table.station.close()
    command = ("collect", tmp_path / "A", tmp_path / "B", "--data", tmp_path / "desk")
    result = run(*command)
    assert result.exit_code == 0
    assert "Began a training desk" in result.output
    assert f"Accepted A, with key {keys[0]}.\nAccepted B, with key {keys[1]}." in result.output
    assert counted_rounds(tmp_path / "desk") == [("A", 1), ("B", 1)]

    before = fingerprints(tmp_path / "desk")
    assert run(*command).output.startswith("Nothing new.")
    assert fingerprints(tmp_path / "desk") == before


def test_a_live_desk_needs_a_person_to_collect_and_a_manager_to_accept(floor):
    floor.play_and_publish(floor.table())
    staff.add_person(floor.desk, "Sven", Role.SUPERVISOR, PINS["Sven"])
    command = ("collect", floor.share, "--data", floor.desk.folder)
    assert "open elsewhere" in as_user("Mara", *command).output
    floor.desk.close()
    assert "must sign in" in run(*command).output
    assert as_user("Sven", *command, "--accept").exit_code == 2
    assert "until a manager accepts" in as_user("Sven", *command).output
    assert floor.counted() == []
    assert "Accepted Table 1" in as_user("Mara", *command, "--accept").output
    assert floor.counted() == numbered("Table 1", 1)


def test_only_a_manager_collects_live_records_into_an_empty_folder(live, tmp_path):
    play(live)
    command = ("collect", live.station.folder, "--data", tmp_path / "desk")
    assert run(*command).exit_code == 2
    assert not (tmp_path / "desk").exists()
    assert "Wrong PIN" in as_user("Mara", *command, "--accept", pin="1357").output
    assert counted_rounds(tmp_path / "desk") == []
    assert as_user("Mara", *command, "--accept").exit_code == 0
    assert counted_rounds(tmp_path / "desk") == numbered("Table 1", 1)


def test_live_records_are_refused_by_a_training_desk(floor, table):
    result = run("collect", floor.table(rounds=1).station.folder, "--data", table.station.folder)
    assert result.exit_code == 2
    assert "never mix" in result.output
    assert counted_rounds(table.station.folder) == []


@pytest.mark.parametrize(("name", "counted"), [("Training table", 2), ("Table 1", 1)])
def test_only_a_chosen_name_keeps_a_training_namesake_out(tmp_path, clock, name, counted):
    for folder in ("A", "B"):
        table = training_table(tmp_path / folder, clock, table=name)
        play(table)
        table.station.close()
    result = run("collect", tmp_path / "A", tmp_path / "B", "--data", tmp_path / "desk")
    assert "two histories" in result.output
    assert len(counted_rounds(tmp_path / "desk")) == counted
