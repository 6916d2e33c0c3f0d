"""A full disk and a read-only folder, as a real process meets them."""

import json
import sys
from contextlib import contextmanager

import pytest

from dealer_assist.floor.backup import back_up
from dealer_assist.journal.reader import Journal
from tests.floor import victim
from tests.floor_support import counted_rounds, fingerprints
from tests.integrity.tampering import check_folder
from tests.support import play, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Uses Linux's process limits")


@pytest.fixture
def played(table):
    play(table)
    table.station.close()
    return table.station.folder


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def test_a_full_disk_stops_play_and_the_action_is_recorded_once_when_cured(played):
    status, output, errors = victim.finish("deal_until_full", played)
    assert status == 0, errors
    acknowledged, message, could_go_on = json.loads(output)
    assert "full" in message
    assert not could_go_on
    with Journal.read(played / "journal.db") as journal:
        actions = journal.value("SELECT count(*) FROM entries WHERE round > 1 AND part = 0")
    assert actions == acknowledged + 1
    assert check_folder(played).ok


@pytest.mark.parametrize("name", ["backup", "restore", "collect"])
def test_a_full_disk_is_a_plain_refusal_and_trying_again_works(played, tmp_path, name):
    target = tmp_path / "target"
    source = back_up(played, tmp_path / "vault").path
    command = (
        (name, target, "--data", played) if name == "backup" else (name, source, "--data", target)
    )
    status, _, errors = victim.finish("run_on_full_disk", 40_000, *command)
    assert (status, "Traceback" in errors) == (2, False), errors
    assert not list(target.rglob("[!.]*.db"))
    assert run(*command).exit_code == 0
    assert len(counted_rounds(next(target.iterdir()) if name == "backup" else target)) == 1


def test_a_read_only_folder_can_be_backed_up_but_not_written(played, tmp_path):
    before = fingerprints(played)
    with read_only(played):
        made = victim.finish("run_as_ordinary_user", "backup", tmp_path / "vault", "--data", played)
        refused = victim.finish(
            "run_as_ordinary_user", "collect", tmp_path / "vault", "--data", played
        )
    assert made[0] == 0, made
    assert refused[0] == 2
    assert "read-only" in refused[2]
    assert fingerprints(played) == before


def test_a_read_only_destination_is_a_plain_refusal(played, tmp_path):
    (tmp_path / "vault").mkdir()
    with read_only(tmp_path / "vault"):
        status, _, errors = victim.finish(
            "run_as_ordinary_user", "backup", tmp_path / "vault", "--data", played
        )
    assert status == 2
    assert "No backup was made" in errors
    assert "Permission denied" in errors
