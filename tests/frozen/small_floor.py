"""A live floor that records, in few rounds, every type of entry that the demo does not."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import timedelta

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.restore import restore
from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.scope import WholeFolder
from dealer_assist.integrity.verify import verify
from dealer_assist.journal.calendar import HOUR_MS
from dealer_assist.journal.events.cases import HandRef, Ruling
from dealer_assist.journal.events.floor import BackupMade
from dealer_assist.journal.events.house import Role
from dealer_assist.journal.events.shifts import ChipMove
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.queries.records import Records
from dealer_assist.rule_files import rules_from_text
from dealer_assist.services import configure, disputes, staff
from dealer_assist.services.approval import Approval
from dealer_assist.services.camera import save_camera
from dealer_assist.services.card_codes import save_code_map
from dealer_assist.services.checks import record_check
from dealer_assist.services.floor.following import accept_desk, follow
from dealer_assist.services.floor.joining import begin_desk, read_floor
from dealer_assist.services.letterhead import use_certificate
from dealer_assist.services.reports.printing import log_printing, write_report
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.services.station import Credentials
from tests.camera_support import FLUSH, WATCHING, play_seen, tidy_pictures, use_for_days
from tests.closing_support import close
from tests.floor.rulings_support import Manager
from tests.floor_support import Floor
from tests.reports.test_signing import PASSWORD, issue, p12
from tests.support import PINS, FakeClock, cards, counted, deal, enter, login, play

MARA, SVEN = login("Mara"), login("Sven")
BY_SVEN = Approval(SVEN, "Checked on camera")
OWN_RULES = """
name = "Jackpot table"
bonus_on_exchange = "paid_first"
[jackpot]
stake = 1
royal_flush = "100%"
straight_flush = "10%"
flush = 50
"""


def make_floor(root):
    """Leaves `table`, `desk`, `share`, `backups` and `dispute.pdf` in `root`."""
    with ExitStack() as stack:
        floor = Floor(root, FakeClock(), stack)
        manager = Manager(floor.desk)
        staff.set_language(floor.desk, floor.desk.user.id, "ru", MARA)
        table = restored_table(floor)
        pass_the_ruling_role_round(floor, manager)
        configure.save_table_rules(floor.desk, "Table 1", rules_from_text(OWN_RULES), MARA)
        follow(table.station, floor.notice())
        save_camera(table.station, replace(WATCHING, keep_days=1), MARA)
        table.shifts.open(counted(20_000_00), SVEN)
        table.shifts.change_deck("D-2", SVEN)
        table.shifts.move_chips(ChipMove.FILL, counted(5_000_00), SVEN)
        table.shifts.move_chips(ChipMove.CREDIT, counted(1_000_00), SVEN)
        table.shifts.add_drop(300_00)
        jackpot = play_for_the_jackpot(table)
        underpaid, flagged = play_with_mishaps(table, floor.clock)
        table.shifts.close(counted(14_200_00), 200_00, SVEN)
        exchange(floor, table)
        decide(floor, manager, jackpot, underpaid, flagged)
        mistype_and_recover(floor.desk)
        use_for_days(table, floor.clock, 3)
        play_on_a_later_day(table)
        exchange(floor, table)
        tidy_pictures(table.station)
        tidy_pictures(floor.desk)
        floor.clock.now_ms += 2 * HOUR_MS
        manager.review_all()
        assert not close(floor.desk).refused
        print_dispute(floor)
        record_check(floor.desk, verify(WholeFolder(floor.desk.folder)), floor.desk.user)
        exchange(floor, table)
        earlier = back_up(floor.desk.folder, root / "earlier", clock=floor.clock)
        # A window notes its backup like this, but with a whole path, which would name the machine.
        floor.desk.journal.append("", [BackupMade(earlier.path.name, earlier.manifest.seq)])
        manager.publish(floor.share)
        back_up(floor.desk.folder, root / "backups", clock=floor.clock)


def exchange(floor, table):
    follow(table.station, floor.notice())
    floor.publish(table)
    floor.collect()


def restored_table(floor):
    lost = floor.table(folder="lost")
    accept_desk(lost.station, floor.notice(), MARA)
    play(lost)
    lost.shifts.close()
    exchange(floor, lost)
    restore(floor.share, floor.root / "table", "Table 1")
    table = floor.reopen(floor.root / "table")
    exchange(floor, table)
    return table


def pass_the_ruling_role_round(floor, manager):
    begin_desk(floor.root / "second desk", read_floor(floor.share), floor.clock)
    other = Manager.at(floor.root / "second desk", floor.clock, floor.closing)
    other.publish(floor.share)
    floor.collect()
    manager.choose(other)
    manager.choose(manager)


def last_hand(table):
    return HandRef(table.station.journal.id, table.log.number, 1)


def play_for_the_jackpot(table):
    """Box 1 wins a tenth of the meter. Box 2 is paid on a flush, and then breaks it up."""
    table.do(do.PlaceStakes(tuple(do.Stake(box, 10_00, 5_00, jackpot=1_00) for box in (1, 2))))
    enter(table, "3s")
    table.do(do.Exchange(2, 1, first_cards=cards("2c 5c 9c Jc Kc")), BY_SVEN)
    table.do(do.RestBet())
    enter(table, "Qs Qd 8c 6d")
    table.do(do.ShowHand(2, cards("5c 9c Jc Kc Kd")), BY_SVEN)
    table.do(do.ShowHand(1, cards("7h 8h 9h Th Jh")), BY_SVEN)
    table.do(do.ReadMeter(1, 50_000_00), BY_SVEN)
    table.do(do.Pay(), BY_SVEN)
    return last_hand(table)


def play_with_mishaps(table, clock):
    """A wrong payment, a flag, a short deck as dealt, a clock set back and a power cut."""
    deal(table)
    table.do(do.RecordPayment(1, 100_00), BY_SVEN)
    table.do(do.Pay())
    underpaid = last_hand(table)
    play(table)
    table.do(do.FlagDispute(1))
    flagged = last_hand(table)

    station, before = table.station, table.station.terminal
    configure.save_terminal(station, replace(before, as_dealt=True), MARA)
    table.do(do.PlaceStakes(tuple(do.Stake(box, 10_00) for box in range(1, 8))))
    for text in (FLUSH, "", "", "2c 3c 4c 5c 7d", "", "", "", "3s"):
        enter(table, text)
    table.do(do.Exchange(1, 5))
    enter(table, "As Ks Qs Js 9d")
    table.do(do.Exchange(2, 5))
    table.do(do.RefuseExchange(3, 3), BY_SVEN)
    table.do(do.Exchange(4, 3, reshuffle=True), BY_SVEN)
    enter(table, "2c 3c 4c")
    enter(table, "2h 5h 9h")
    table.do(do.RestBet())
    enter(table, "Qd 8c 6d 4s")
    table.do(do.Pay())
    configure.save_terminal(station, replace(station.terminal, as_dealt=False), MARA)
    save_code_map(station, {}, MARA)

    clock.now_ms -= HOUR_MS // 6
    table.announce_start()
    KeptFiles(station.folder).remove(play_seen(table)[1])
    clock.now_ms += HOUR_MS // 3
    table.announce_start()
    return underpaid, flagged


def play_on_a_later_day(table):
    """These pictures are kept. The camera misread one card."""
    table.shifts.open()
    play_seen(table, offered={1: "2h 5h 9h Jh Kd"})


def decide(floor, manager, jackpot, underpaid, flagged):
    desk, number = floor.desk, manager.dispute(jackpot)
    manager.note(number, "The display showed a higher meter.")
    (statement := floor.root / "statement.txt").write_text("The meter was 70,000.\n", "utf-8")
    manager.attach(number, statement)
    staff.add_person(desk, "Audit supervisor", Role.SUPERVISOR, PINS["Sven"], MARA)
    second = Credentials("Audit supervisor", PINS["Sven"])
    manager.rule(number, Ruling.GOODWILL, desk.house.rules.large_win + 1_00, second=second)
    manager.put_right(underpaid)
    with Records(desk.folder) as records:
        disputes.record_notified(desk, records, number, "Letter 17")
        disputes.clear_flag(desk, records, flagged.journal, flagged.round, "A slip of the key")


def mistype_and_recover(desk):
    mara = desk.user.id
    desk.sign_out()
    with suppress(Refusal):
        desk.authenticate(Credentials("Mara", "0000"))
    Manager(desk)
    staff.recover(desk, mara, staff.renew_recovery_code(desk, MARA), PINS["Mara"])


def print_dispute(floor):
    """Its certificate expires a minute later, so every check of it is made after that."""
    signer = issue(last=timedelta(minutes=1))
    use_certificate(floor.desk, p12(floor.root, signer), PASSWORD, MARA)
    request, path = ReportRequest(ReportKind.DISPUTE, number=1), floor.root / "dispute.pdf"
    assert not write_report(floor.desk.folder, request, path, "Mara", clock=floor.clock)
    log_printing(floor.desk, request, path)
