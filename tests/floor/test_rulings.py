"""Money moves once and no ruling is lost, on a floor that shares a folder."""

import shutil
from contextlib import closing

import pytest

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.notices import post_notice, read_notice
from dealer_assist.floor.restore import restore
from dealer_assist.floor.share import share_at
from dealer_assist.floor.watcher import ShareWatcher
from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events import cases as ev
from dealer_assist.journal.events.cases import HandRef, Ruling
from dealer_assist.journal.events.house import Role
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services import staff
from dealer_assist.services.floor.following import accept_desk, follow
from dealer_assist.services.floor.joining import join_floor, read_floor
from dealer_assist.statements.attention import Concern, needs_attention
from tests.floor.rulings_support import Manager, verdict
from tests.reports.reading import report
from tests.reports.registers.workbooks import workbook
from tests.support import PINS, deal, login, play, run

MARA = login("Mara")
LOSES_300 = {"hands": ("2h 2d 9c Jh Kh",), "ante": 10000}


@pytest.fixture
def main(floor):
    staff.add_person(floor.desk, "Dana", Role.DEALER, PINS["Dana"])
    floor.use_share(floor.desk)
    floor.notice()
    return Manager(floor.desk)


@pytest.fixture
def table(floor, main):
    join_floor(floor.root / "table", read_floor(floor.share), "Table 7", MARA, floor.clock)
    table = floor.reopen(floor.root / "table")
    table.shifts.open()
    table.shifts.change_deck("D-1")
    return table


@pytest.fixture
def lost_hand(floor, table):
    return sent(floor, table, play(table, **LOSES_300))


@pytest.fixture
def underpaid(floor, table):
    deal(table)
    table.do(do.RecordPayment(1, 9000))
    return sent(floor, table, table.do(do.Pay()))


@pytest.fixture
def second(floor, main, lost_hand):
    """A desk on a machine of its own. Each desk has accepted the other."""
    join_floor(floor.root / "second", read_floor(floor.share), None, MARA, floor.clock)
    second = desk_in(floor, floor.root / "second")
    exchange(floor, main, second)
    return second


def sent(floor, table, log):
    floor.publish(table)
    floor.collect()
    return HandRef(table.station.journal.id, log.number, 1)


def desk_in(floor, folder):
    return Manager.at(folder, floor.clock, floor.closing)


def exchange(floor, *desks, accept=True):
    for desk in desks:
        desk.publish(floor.share)
    for desk in desks:
        desk.collect(floor.share, accept)


def notice_of(floor, desk):
    post_notice(share_at(floor.share), desk.station.journal, desk.station.journal.key)
    return read_notice(share_at(floor.share), desk.id)


def restored(floor, source, name=None):
    assert restore(source, floor.root / "new", name).sound
    return desk_in(floor, floor.root / "new")


def backed_up(floor, desk):
    return back_up(desk.folder, floor.root / "backups").path


def refusal(action, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **options)
    return refused.value.code


def copy_database(journal, path):
    with closing(sqlite3.connect(path)) as copy:
        journal.connection.backup(copy)


def put_back(copy, path):
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()
    copy.rename(path)


def test_a_joined_tables_desk_only_reads_and_sees_the_rulings(floor, main, table, lost_hand):
    local = desk_in(floor, table.station.folder)
    with pytest.raises(Refusal, match=f"only reads.*Desk {main.id[:6]}"):
        local.void(lost_hand)
    assert main.void(lost_hand) == 30000
    exchange(floor, main, local, accept=False)
    assert local.ask(lambda cases: cases.ruled(lost_hand)) == 0
    assert refusal(local.rule, 1) == refusal(local.note, 1, "Hm") == "only_reads"
    assert main.rules and not main.troubles() and not local.troubles()
    assert verdict(local.folder)[0] == verdict(main.folder)[0] == 0


def test_a_desk_that_has_handed_over_is_followed_only_with_all_its_rulings(
    floor, main, second, table, lost_hand
):
    assert (main.rules, second.rules) == (True, False)
    main.void(lost_hand)
    main.choose(second)
    assert (main.rules, second.rules) == (False, False)
    exchange(floor, main, second)
    assert (main.rules, second.rules) == (False, True)
    assert second.rule(1) == 0
    assert second.dispute(lost_hand) == 2
    assert second.troubles() == ["key_not_accepted"]
    exchange(floor, main, second)
    assert main.ask(lambda cases: len(cases.dispute(1).rulings)) == 2
    assert verdict(main.folder)[0] == verdict(second.folder)[0] == 0


def test_a_new_table_is_offered_the_desk_that_rules(floor, main, second):
    assert notice_of(floor, second) is None
    main.choose(second)
    exchange(floor, main, second)
    staff.add_person(main.station, "Dirk", Role.DEALER, PINS["Dirk"])
    assert notice_of(floor, main) and notice_of(floor, second)
    assert read_floor(floor.share).origin.journal == second.id


def test_only_the_ruling_desk_hands_over_and_only_to_an_accepted_one(floor, main, table, second):
    local = desk_in(floor, table.station.folder)
    exchange(floor, local, main, second, accept=False)
    assert refusal(main.choose, local) == "not_accepted"
    assert refusal(second.choose, local) == "only_reads"
    assert refusal(main.choose, main) == "no_change"


def test_a_desk_taken_for_lost_stops_ruling_and_what_it_did_meanwhile_is_seen(
    floor, main, second, lost_hand
):
    second.choose(second)
    assert second.void(lost_hand) == main.void(lost_hand) == 30000
    exchange(floor, main, second)
    assert (main.rules, second.rules) == (False, True)
    for desk in (main, second):
        status, said = verdict(desk.folder)
        assert status == 1 and "put right twice" in said
        assert desk.owed() == [-30000]
    assert "NOT VERIFIED" in report(second.folder, "day")
    second.review_all()
    exchange(floor, second, main)
    assert verdict(main.folder)[0] == verdict(second.folder)[0] == 0


def test_a_later_ruling_stands_although_its_desks_clock_is_behind(floor, main, second, lost_hand):
    floor.clock.now_ms += 600_000
    main.void(lost_hand)
    main.choose(second)
    exchange(floor, main, second)
    floor.clock.now_ms -= 600_000
    assert second.rule(1, Ruling.UPHOLD) == -30000
    assert second.ask(lambda cases: cases.ruled(lost_hand)) == -30000
    assert not second.owed() and "paid_twice" not in second.troubles()


def test_a_table_hears_from_its_desk_what_another_has_put_right(floor, main, second, table):
    deal(table)
    table.do(do.RecordPayment(1, 9000))
    hand = sent(floor, table, table.do(do.Pay()))
    main.choose(second)
    exchange(floor, main, second)
    second.put_right(hand)
    exchange(floor, second, main)
    assert follow(table.station, notice_of(floor, main))
    assert not Cases([table.station.journal]).open_differences()
    floor.publish(table)
    exchange(floor, main, second)
    assert verdict(main.folder)[0] == verdict(second.folder)[0] == 0


def test_a_restored_desk_catches_up_with_its_rulings_and_files(floor, main, table, underpaid):
    backup, photo = backed_up(floor, main), floor.root / "photo.jpg"
    photo.write_bytes(b"The layout")
    main.put_right(underpaid)
    main.attach(main.dispute(underpaid), photo)
    main.publish(floor.share)
    follow(table.station, floor.notice())
    floor.publish(table)
    new = restored(floor, backup)
    assert refusal(new.put_right, underpaid) == "no_change"
    new.collect(floor.share)
    assert not new.owed() and new.rule(1, Ruling.UPHOLD) == 0
    assert new.dispute(underpaid) == 2
    assert verdict(new.folder)[0] == 0


def test_a_restored_desk_names_the_tables_that_lack_its_key(floor, main, table, lost_hand):
    new = restored(floor, backed_up(floor, main))
    [finding] = new.findings()
    assert finding.text.startswith("Table 7 has not yet accepted this desk's key")
    accept_desk(table.station, notice_of(floor, new), MARA)
    floor.publish(table)
    new.collect(floor.share)
    assert not new.findings()


def test_a_restored_desk_that_hands_over_asks_no_table_to_follow_it(floor, main, second):
    new = restored(floor, backed_up(floor, main))
    assert new.troubles() == ["key_not_accepted"]
    new.choose(second)
    assert new.troubles() == []


def test_the_old_machine_stops_ruling_and_a_manager_can_give_it_back(floor, main, lost_hand):
    new = restored(floor, backed_up(floor, main))
    exchange(floor, main, new, accept=False)
    assert (main.rules, new.rules) == (False, True)
    main.choose(main)
    exchange(floor, main, new, accept=False)
    assert (main.rules, new.rules) == (True, False)


def test_a_desk_with_no_backup_is_restored_from_the_share(floor, main, lost_hand):
    main.void(lost_hand)
    main.publish(floor.share)
    new = restored(floor, floor.share, "Desk")
    assert new.rules and new.rule(1) == 0
    assert verdict(new.folder)[0] == 0


@pytest.mark.parametrize("backup_holds_one", [False, True])
def test_a_ruling_that_cannot_be_recovered_is_a_fault_and_is_not_paid_again(
    floor, main, table, underpaid, backup_holds_one
):
    main.dispute(underpaid)
    if backup_holds_one:
        main.rule(1, Ruling.ADJUST, 10000)
    backup = backed_up(floor, main)
    main.rule(1, Ruling.UPHOLD)
    follow(table.station, floor.notice())
    floor.publish(table)
    new = restored(floor, backup)
    new.collect(floor.share)
    status, said = verdict(new.folder)
    assert status == 1 and "Table 7, round 1, box 1: the table was told" in said
    assert not new.owed()
    assert refusal(new.put_right, underpaid) == refusal(new.rule, 1) == "unreviewed"
    new.review_all()
    assert verdict(new.folder)[0] == 0
    assert refusal(new.rule, 1, Ruling.UPHOLD) == "not_verified"
    assert new.rule(1, Ruling.ADJUST, 11000, stated_paid=11000) == 0
    assert not new.owed()


def test_a_lost_ruling_that_turns_up_clears_the_fault(floor, main, table, underpaid):
    backup = backed_up(floor, main)
    main.put_right(underpaid)
    follow(table.station, floor.notice())
    floor.publish(table)
    new = restored(floor, backup)
    new.collect(floor.share)
    assert "lost_ruling" in new.troubles()
    new.collect(main.folder)
    assert verdict(new.folder)[0] == 0 and not new.owed()


def test_an_older_desk_journal_put_back_moves_no_money(floor, main, lost_hand):
    copy_database(main.station.journal, floor.root / "old.db")
    main.void(lost_hand)
    main.publish(floor.share)
    main.station.close()
    put_back(floor.root / "old.db", main.folder / "desk.db")
    again = desk_in(floor, main.folder)
    again.collect(floor.share)
    assert refusal(again.void, lost_hand) == "only_reads"
    status, said = verdict(again.folder)
    assert status == 1 and "two histories" in said


def test_a_ruling_does_not_land_on_the_hand_that_takes_its_number(floor):
    table = floor.table(rounds=1)
    folder, hand = table.station.folder, HandRef(table.station.journal.id, 2, 1)
    copy_database(table.station.journal, floor.root / "old.db")
    play(table, players=["Ann"], **LOSES_300)
    desk = desk_in(floor, folder)
    desk.void(hand)
    desk.station.close()
    table.station.close()
    put_back(floor.root / "old.db", folder / "journal.db")
    assert verdict(folder)[0] == 1
    # With the clock put back too, only the hash tells the two hands apart.
    floor.clock.now_ms -= 600_000
    play(floor.reopen(folder), players=["Bob"])
    status, said = verdict(folder)
    assert status == 1 and "round 2, box 1: the hand that was disputed" in said
    assert desk.ask(lambda cases: (cases.ruled(hand), cases.disputes_of(hand))) == (None, [])
    assert not desk.owed()
    desk = desk_in(floor, folder)
    assert refusal(desk.rule, 1) == "unreviewed"
    desk.review_all()
    assert verdict(folder)[0] == 0
    assert "has lost the disputed hand" in report(folder, "dispute")
    assert refusal(report, folder, "dispute", players_copy=True) == "not_verified"
    assert "Dispute 1" not in report(folder, "round", number=2)
    assert desk.rule(desk.dispute(hand, "Bob"), Ruling.UPHOLD) == 0


@pytest.mark.parametrize(
    "forgery",
    [
        lambda hand: ev.DisputeRuled(1, Ruling.ADJUST, "Generous", 5000, 5000, "2026-03-14"),
        lambda hand: ev.DisputeOpened(1, hand, "Zed", "Pay me"),
        lambda hand: ev.FlagCleared(hand.journal, 1, "Nothing to see"),
        lambda hand: ev.DifferenceResolved(HandRef("0" * 32, 1, 1), -5, 5, "", "2026-03-14", ""),
    ],
)
def test_only_a_desks_journal_holds_rulings(floor, main, table, lost_hand, forgery):
    main.void(lost_hand)
    table.station.journal.append("", [forgery(lost_hand)])
    floor.publish(table)
    floor.collect()
    with Records(main.folder) as records:
        cases = Cases(records.journals)
        assert (cases.ruled(lost_hand), cases.cleared_flags) == (0, {})
        assert [(a.amount, a.dispute) for a in cases.adjustments()] == [(30000, 1)]
        assert cases.dispute(1).opened.event.player == "Ann"
    for folder in (main.folder, table.station.folder):
        status, said = verdict(folder)
        assert status == 1 and "only a desk may write" in said


@pytest.mark.parametrize("closed_before", [True, False])
def test_chips_for_an_old_hand_are_in_the_shift_that_moved_them(
    floor, main, table, underpaid, closed_before
):
    if closed_before:
        table.shifts.close()
    floor.publish(table)
    restore(floor.share, floor.root / "new", "Table 7")
    table = floor.reopen(floor.root / "new")
    table.shifts.open()
    floor.publish(table)
    floor.collect()
    main.put_right(underpaid)
    first, second = (report(main.folder, "shift", number=number) for number in (1, 2))
    assert "Wrong payment put right" in second and "Wrong payment put right" not in first
    by_shift = workbook(main.folder, "accounts").rows("By shift")
    assert [row["Adjustments"] < 0 for row in by_shift] == [False, True]


def test_a_flag_reaches_the_desk_before_the_round_is_paid(floor, main, table):
    def flags():
        sent(floor, table, table.log)
        with Records(main.folder) as records:
            found = needs_attention(records, Cases(records.journals), main.station.today(), 0)
        return [item.text for item in found if item.concern is Concern.FLAG]

    deal(table)
    table.do(do.FlagDispute(1))
    assert flags() == ["Table 7, round 1, box 1: disputed at the table"]
    number = main.dispute(HandRef(table.station.journal.id, 1, 1))
    assert refusal(main.rule, number) == "round_open"
    table.do(do.Pay())
    assert flags() == []
    assert main.rule(number) == -11000
    assert verdict(main.folder)[0] == verdict(table.station.folder)[0] == 0
    evidence = report(main.folder, "dispute", players_copy=True).path
    assert run("verify", evidence).exit_code == 0


def test_an_open_desk_publishes_its_last_ruling_as_it_closes(floor, main, lost_hand, qtbot):
    journal = main.station.journal
    watcher = ShareWatcher(journal.path, share_at(floor.share), journal.key)
    qtbot.waitUntil(lambda: watcher.news is not None, timeout=30_000)
    main.void(lost_hand)
    watcher.finish(30)
    shutil.rmtree(main.folder / "floor")
    assert restored(floor, floor.share, "Desk").ask(lambda cases: cases.ruled(lost_hand)) == 0


def test_a_file_from_another_desk_may_be_absent_but_not_changed(floor, main, second, lost_hand):
    photo = floor.root / "photo.jpg"
    photo.write_bytes(b"The layout")
    main.attach(main.dispute(lost_hand), photo)
    exchange(floor, main, second)
    [kept] = (second.folder / "attachments").iterdir()
    assert verdict(second.folder)[0] == 0
    kept.write_bytes(b"Another layout")
    status, said = verdict(second.folder)
    assert status == 1 and "'photo.jpg' of dispute 1 was changed" in said
    kept.unlink()
    assert verdict(second.folder)[0] == 0
