import shutil
import threading

import pytest

from dealer_assist.floor import store, succession
from dealer_assist.floor.backup import back_up
from dealer_assist.floor.restore import restore
from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import checkpoint_text
from dealer_assist.journal.events.cases import DisputeOpened, HandRef
from dealer_assist.journal.events.floor import CarriedOn
from dealer_assist.journal.lineage import pinned_keys
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services import opening
from dealer_assist.services.floor.following import accept_desk
from dealer_assist.services.floor.tables import review_finding
from dealer_assist.services.permissions import Permission
from tests.floor_support import contents, counted_rounds, numbered
from tests.integrity.tampering import check_folder
from tests.support import deal, login, play, run


def restored(floor, station, name="new"):
    back_up(station.folder, floor.root / f"{name}-vault")
    restore(floor.root / f"{name}-vault", floor.root / name)
    return floor.root / name


def carry_on(floor, folder):
    table = floor.reopen(folder)
    table.shifts.open()
    table.shifts.change_deck("D-2")
    play(table)
    return table


@pytest.fixture
def old(floor):
    table = floor.table(rounds=2)
    floor.use_share(table.station)
    floor.publish(table)
    floor.collect()
    return table


def test_a_desk_opened_first_on_a_restored_machine_sees_no_second_history(floor):
    table = floor.table(rounds=2)
    opening.open_desk_station(table.station.folder, floor.clock).close()
    folder = restored(floor, table.station)
    floor.play_and_publish(table)
    floor.desk = floor.closing(opening.open_desk_station(folder, floor.clock))
    floor.collect(accept=False)
    assert floor.troubles() == []
    assert floor.counted() == numbered("Table 1", 3)
    assert check_folder(folder).ok


def test_a_restored_table_carries_on_in_a_new_journal(floor, old):
    folder, before = restored(floor, old.station), old.station.journal
    with Records(folder) as open_meanwhile:
        table = carry_on(floor, folder)
        open_meanwhile.refresh()
        assert [journal.last_round() for journal in open_meanwhile.tables] == [2, 3]

    identity = table.station.journal.identity
    assert identity.public_key != before.identity.public_key
    assert (identity.continues.journal, identity.continues.seq) == (before.id, before.head().seq)
    assert (table.log.number, table.shifts.current.shift) == (3, 2)
    assert table.station.house.events == old.station.house.events
    assert table.station.terminal == old.station.terminal
    assert contents(folder / "floor" / f"{before.id}.db") == contents(before.path)
    assert counted_rounds(folder) == numbered("Table 1", 3)
    assert check_folder(folder).ok

    floor.publish(table)
    floor.collect(accept=False)
    assert "new key after a restore" in floor.findings()[0].text
    floor.collect()
    assert floor.counted() == numbered("Table 1", 3)
    assert not floor.findings()
    assert check_folder(floor.desk.folder).ok


def test_it_catches_up_from_the_share_first(floor, old):
    deal(old)
    folder = restored(floor, old.station)
    old.do(do.Pay())
    floor.play_and_publish(old, 2)
    table = carry_on(floor, folder)
    assert counted_rounds(folder) == numbered("Table 1", 6)
    floor.publish(table)
    floor.collect()
    assert floor.counted() == numbered("Table 1", 6)
    assert not floor.findings()


def test_rounds_that_the_restore_could_not_know_are_kept_and_reported(floor, old):
    folder = restored(floor, old.station)
    play(old)
    floor.collect(old.station.folder)
    floor.collect(carry_on(floor, folder).station.folder)
    assert floor.counted() == [*numbered("Table 1", 3), ("Table 1", 3)]
    [finding] = floor.findings()
    assert "two histories for round 3" in finding.text
    assert not check_folder(floor.desk.folder).ok
    review_finding(floor.desk, finding, "The old terminal's disk was recovered.")
    assert check_folder(floor.desk.folder).ok


def test_an_unfinished_round_keeps_its_number_and_is_reported(floor, old):
    deal(old)
    table = carry_on(floor, restored(floor, old.station))
    assert table.log.number == 4
    assert table.station.journal.last(CarriedOn) == CarriedOn(1, 3)
    assert check_folder(table.station.folder).ok
    floor.publish(table)
    floor.collect()
    assert floor.troubles() == ["unfinished"]
    assert check_folder(floor.desk.folder).ok


def test_a_hung_share_does_not_keep_the_table_closed(floor, old, monkeypatch):
    folder, released = restored(floor, old.station), threading.Event()
    monkeypatch.setattr(succession, "SHARE_PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(store, "names_in", lambda folder: released.wait() and [])
    try:
        assert carry_on(floor, folder).log.number == 3
    finally:
        released.set()


def test_a_fresh_share_gets_the_whole_line_which_restores_again(floor, old):
    second = carry_on(floor, restored(floor, old.station))
    third = carry_on(floor, restored(floor, second.station, "newer"))
    shutil.rmtree(floor.share)
    floor.share.mkdir()
    floor.publish(third)
    restore(floor.share, floor.root / "newest")
    fourth = carry_on(floor, floor.root / "newest")
    assert (fourth.log.number, fourth.shifts.current.shift) == (5, 4)
    assert counted_rounds(floor.root / "newest") == numbered("Table 1", 5)
    assert check_folder(floor.root / "newest").ok


def test_a_restored_desk_keeps_its_tables_and_disputes(floor, old):
    hand = HandRef(old.station.journal.id, 1, 1)
    floor.desk.record(DisputeOpened(1, hand, "A player", "I had a flush"))
    accept_desk(old.station, floor.notice(), login("Mara"))
    before = floor.desk.journal
    folder = restored(floor, floor.desk)
    floor.desk = floor.closing(opening.open_desk_station(folder, floor.clock))
    floor.desk.sign_in(login("Mara"), Permission.MANAGE)
    assert floor.desk.journal.identity.continues.journal == before.id
    assert pinned_keys(floor.desk.journal) == pinned_keys(before)
    floor.play_and_publish(old)
    floor.collect(accept=False)
    assert floor.counted() == numbered("Table 1", 3)
    with Records(folder) as records:
        assert list(Cases(records.journals).disputes) == [1]
    assert check_folder(folder).ok


def test_export_and_the_duplicate_check_span_both_journals(table, tmp_path):
    sheet, new = tmp_path / "sheet.csv", tmp_path / "new"
    table.station.close()
    header = "round,box,ante,decision,cards,dealer\n"
    sheet.write_text(header + "1,1,10,bet,2h 5h 9h Jh Kh,Qs Qd 8c 6d 3s\n")
    assert run("import", sheet, "--data", table.station.folder).exit_code == 0
    back_up(table.station.folder, tmp_path / "vault")
    restore(tmp_path / "vault", new)
    exported = run("export", "--data", table.station.folder).stdout
    assert run("export", "--data", new).stdout == exported
    assert "Nothing was added" in run("import", sheet, "--data", new).output
    assert list(new.glob("floor/*.db"))
    assert run("export", "--data", new).stdout == exported


def test_putting_the_old_key_back_does_not_bring_back_the_old_journal(floor, old):
    folder = restored(floor, old.station)
    shutil.copytree(old.station.folder / "keys", folder / "keys")
    assert carry_on(floor, folder).station.journal.id != old.station.journal.id


def test_a_round_number_used_twice_is_never_guessed_at(floor, old):
    new = carry_on(floor, restored(floor, old.station))
    play(old)
    floor.collect(old.station.folder, new.station.folder)
    ids = [table.station.journal.id[:8] for table in (old, new)]
    with Records(floor.desk.folder) as records:
        for name in (None, "Table 1"):
            with pytest.raises(Refusal, match=", ".join(ids)):
                records.table_of_round(3, name)
        assert [records.table_of_round(3, name).id[:8] for name in ids] == ids
        assert records.table_of_round(2).id[:8] == ids[0]


def test_a_copy_that_is_behind_its_checkpoint_says_what_to_do(floor, old):
    play(old)
    checkpoint = checkpoint_text(old.station.journal)
    [finding] = check_folder(floor.desk.folder, checkpoint=checkpoint).findings
    assert "collect, and check again" in finding.message
    floor.collect(old.station.folder)
    assert check_folder(floor.desk.folder, checkpoint=checkpoint).ok
