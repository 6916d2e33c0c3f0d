"""The journals of a data folder vouch for each other."""

import shutil

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dealer_assist.data_folder import ATTACHMENTS
from dealer_assist.floor.restore import restore
from dealer_assist.integrity.result import Kind
from dealer_assist.services import opening
from dealer_assist.services.floor.tables import review_finding
from tests.desk_support import desk_beside
from tests.floor_support import floor_fixture  # noqa: F401
from tests.integrity.tampering import check_folder, cut_after, edit, first_finding, own_key, rebuild
from tests.support import play, run


@pytest.fixture
def copy(floor):
    """The desk's copy of an accepted table."""
    table = floor.table(rounds=3)
    floor.collect(table.station.folder)
    return floor.copy_of(table)


def test_collected_journals_are_checked_and_witnessed(floor, copy):
    desk, table = check_folder(floor.desk.folder).journals
    assert (desk.witness, table.rounds, table.witness.seq) == (None, 3, table.head_seq)
    edit(copy.parent, "UPDATE entries SET at_ms = 0 WHERE round = 2", file=copy.name)
    finding = first_finding(floor.desk.folder)
    assert (finding.journal, finding.round) == ("Table 1", 2)


def test_a_copy_rebuilt_under_another_key(floor, copy):
    rebuild(copy.parent, Ed25519PrivateKey.generate(), file=copy.name)
    assert "not the one that a manager accepted" in first_finding(floor.desk.folder).message


def test_a_copy_that_was_deleted(floor, copy):
    copy.unlink()
    assert "accepted as Table 1, is missing" in first_finding(floor.desk.folder).message


def test_a_journal_that_was_slipped_in(floor, copy):
    stranger = floor.table("Table 2", rounds=1)
    stranger.station.close()
    shutil.copy(stranger.station.journal.path, floor.copy_of(stranger))
    finding = first_finding(floor.desk.folder)
    assert (finding.journal, "No manager" in finding.message) == ("Table 2", True)


def test_a_table_that_waits_to_be_accepted_is_checked_and_noted(floor):
    floor.collect(floor.table(rounds=2).station.folder, accept=False)
    integrity = check_folder(floor.desk.folder)
    assert (integrity.ok, integrity.journals[1].rounds, len(integrity.checked)) == (True, 2, 1)
    assert "Note: Table 1 is new" in run("verify", "--data", floor.desk.folder).stdout


def test_two_histories_are_a_fault_until_a_manager_has_reviewed_them(floor):
    table = floor.table(rounds=1)
    twin = floor.twin(table)
    for one in (table, twin):
        play(one)
        floor.collect(one.station.folder)
    assert "two histories" in first_finding(floor.desk.folder).message
    review_finding(floor.desk, floor.findings()[0], "A copied folder was used by mistake.")
    assert check_folder(floor.desk.folder).ok


@pytest.fixture
def predecessor(record, tmp_path, clock):
    """The old journal, in the folder of a terminal that was restored and carried on."""
    restore(record, tmp_path / "restored")
    with opening.open_table_station(tmp_path / "restored", clock):
        pass
    [path] = (tmp_path / "restored" / "floor").glob("*.db")
    return path


def test_a_successor_witnesses_the_journal_before_it(predecessor):
    integrity = check_folder(predecessor.parents[1])
    assert integrity.ok
    assert "by the journal that carries on from it" in integrity.detail


@pytest.mark.parametrize("words", ["tail was cut", "chain was rebuilt", "is missing"])
def test_the_journal_before_cannot_be_changed(predecessor, record, words):
    place = {"file": predecessor.name}
    if words == "tail was cut":
        cut_after(predecessor.parent, 2, **place)
    elif words == "chain was rebuilt":
        edit(predecessor.parent, "UPDATE entries SET actor = 'x' WHERE seq = 9", **place)
        rebuild(predecessor.parent, own_key(record), **place)
    else:
        predecessor.unlink()
    assert words in first_finding(predecessor.parents[1]).message


@pytest.fixture
def disputed(table, tmp_path):
    play(table)
    (tmp_path / "still.png").write_bytes(b"a picture")
    with desk_beside(table) as desk:
        desk.dispute()
        desk.attach(1, tmp_path / "still.png")
    table.station.close()
    return table.station.folder


def test_attached_files_are_hashed_again(disputed):
    assert check_folder(disputed).ok
    [kept] = (disputed / ATTACHMENTS).iterdir()
    kept.chmod(0o600)
    kept.write_bytes(b"another picture")
    assert first_finding(disputed)[:2] == (
        Kind.ATTACHMENT,
        "The file 'still.png' of dispute 1 was changed.",
    )
    kept.unlink()
    assert first_finding(disputed).message.endswith("is missing.")


def test_a_dispute_notices_that_its_table_was_swapped(disputed, honest):
    shutil.copy(honest / "journal.db", disputed)
    assert "which dispute 1 cites" in first_finding(disputed).message


def test_one_unreadable_journal_does_not_stop_the_others(disputed):
    (disputed / "desk.db").write_bytes(b"")
    integrity = check_folder(disputed)
    assert [finding.journal for finding in integrity.findings] == ["desk.db"]
    assert integrity.journals[0].rounds == 1
