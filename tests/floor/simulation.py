"""Three tables and two desks, through outages, kills, restores and racing rulings.

Each decision that a person was told had been made goes into a ledger outside the program. When the
floor has settled down, the desks' records are held against that ledger.
"""

import shutil
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from random import Random

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.collecting import collect
from dealer_assist.floor.findings import FloorFindingKind, all_findings, floor_findings
from dealer_assist.floor.notices import post_notice, read_notice, without_replaced
from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.restore import restore
from dealer_assist.floor.server.connection import connect
from dealer_assist.floor.server.logins import add_login
from dealer_assist.floor.share import share_at
from dealer_assist.floor.sources import find_source
from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import DifferenceResolved, DisputeRuled, HandRef, Ruling
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.events.house import Role
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.rule_files import house_rules
from dealer_assist.services import configure, disputes, opening, staff
from dealer_assist.services.approval import Approval
from dealer_assist.services.authority import choose_ruling_desk, why_only_reads
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.floor.following import accept_desk, follow
from dealer_assist.services.floor.joining import join_floor, read_floor
from dealer_assist.services.floor.second_copy import send_decision
from dealer_assist.services.floor.tables import accept_waiting, review_finding
from dealer_assist.services.permissions import Permission
from dealer_assist.services.table import Table
from tests.support import PINS, SETTINGS, FakeClock, deal, login, second

MARA = login("Mara")


class Killed(BaseException):
    pass


class FolderLink:
    """One machine's way to the share folder, which can be unplugged."""

    def __init__(self, root, name):
        self.place, self._share = root / f"{name} mount", root / "share"
        self._share.mkdir(exist_ok=True)
        self.set(up=True)

    def set(self, up):
        self.up = up
        self.place.unlink(missing_ok=True)
        if up:
            self.place.symlink_to(self._share)

    def entered_in(self, terminal):
        return replace(terminal, share_folder=str(self.place))


class ServerLink:
    def __init__(self, cluster, owner, name):
        self._cluster, self.up = cluster, True
        self.place = add_login(owner, name, is_desk="desk" in name)

    def set(self, up):
        self.up, login = up, self.place.login
        with connect(self._cluster.superuser) as server:
            server.execute(f"ALTER ROLE {login} {'LOGIN' if up else 'NOLOGIN'}")
            if not up:
                sql = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                server.execute(f"{sql} WHERE usename = %s", [login])

    def entered_in(self, terminal):
        return replace(terminal, server=self.place.with_secrets())


@dataclass(eq=False)
class Machine:
    name: str
    link: object
    folder: object
    station: object = None
    backup: object = None

    @property
    def is_desk(self):
        return "desk" in self.name


@dataclass(eq=False)
class Decision:
    """`words` are its reason or note, which are different for each."""

    words: str
    hand: HandRef
    machine: Machine
    unknown: list
    """The earlier decisions on the hand that its machine did not hold."""
    acknowledged: bool = False
    sent: bool = False
    """Whether the program has had the chance to send it."""
    destroyed: bool = False
    """Its machine was lost before that."""


class Simulation:
    def __init__(self, root, seed, make_link):
        self.root, self.rng, self.clock = root, Random(seed), FakeClock()
        self.hands, self.ledger, self.numbers, self.tally = [], [], [], Counter()
        self.reviewed_reservations = set()
        names = ("Main desk", "Pit desk", "Table 1", "Table 2", "Table 3")
        self.machines = [Machine(name, make_link(name), root / name) for name in names]
        self.desks, self.tables = self.machines[:2], self.machines[2:]
        self.has_server = isinstance(self.desks[0].link, ServerLink)

    def close(self):
        for machine in self.machines:
            if machine.station:
                machine.station.close()

    def begin(self):
        main, *others = self.machines
        answers = opening.SetUp(SETTINGS, house_rules(), None, "Mara", PINS["Mara"])
        opening.set_up(main.folder, answers, self.clock)
        self.open(main)
        for name, role in (("Dana", Role.DEALER), ("Sven", Role.SUPERVISOR)):
            staff.add_person(main.station, name, role, PINS[name], MARA)
        self.connect(main)
        self.exchange(main)
        for machine in others:
            table = None if machine.is_desk else machine.name
            join_floor(machine.folder, read_floor(machine.link.place), table, MARA, self.clock)
            self.open(machine)
        self.exchange(others[0])
        for table in self.tables:
            self.play(table)
        self.settle_down(rounds=1)
        for hand in self.hands:
            with Records(main.folder) as records:
                self.open_dispute(main.station, records, hand)
        for desk in self.desks:
            self.exchange(desk)

    def run(self, nights):
        """Each night has these steps this many times, in an order of its own."""
        night = {
            self.play_somewhere: 1,
            self.decide_at_desk: 5,
            self.race: 3,
            self.put_right_at_table: 1,
            self.kill: 2,
            self.exchange_somewhere: 3,
            self.outage: 2,
            self.make_backup: 1,
            self.lose_desk: 1,
            self.lose_table: 1,
            self.manage: 2,
        }
        # These two come first, while nothing else can stand in their way.
        for step in (self.race, self.kill):
            step()
        for _ in range(nights):
            for step in self.rng.sample(list(night), sum(night.values()), counts=night.values()):
                step()

    def settle_down(self, rounds=2):
        for machine in self.machines:
            machine.link.set(up=True)
        for _ in range(rounds):
            for machine in (*self.tables, *self.desks):
                self.exchange(machine)

    # What the program's windows do.

    def open(self, machine):
        if machine.is_desk:
            machine.station = opening.open_desk_station(machine.folder, self.clock)
            machine.station.sign_in(MARA, Permission.MANAGE)
        else:
            machine.station = opening.open_table_station(machine.folder, self.clock)
            Table(machine.station).change_dealer(login("Dana"))

    def connect(self, machine):
        station = machine.station
        configure.save_terminal(station, machine.link.entered_in(station.terminal), MARA)

    def exchange(self, machine):
        """One look at the share, with a manager at hand to accept new keys."""
        if not machine.link.up:
            return
        station = machine.station
        with closing(share_at(machine.link.place)) as share:
            with closing(Publisher(station.journal.path, share)) as publisher:
                publisher.poll()
            for decision in self.ledger:
                decision.sent |= decision.machine is machine and not decision.destroyed
            if machine.is_desk:
                post_notice(share, station.journal, station.journal.key)
                source = find_source(machine.link.place)._replace(share=share)
                assert collect(machine.folder, [source]).problems == []
                accept_waiting(station)
                post_notice(share, station.journal, station.journal.key)
                return
            notices = [read_notice(share, desk) for desk in share.desk_ids()]
        for notice in without_replaced(notices):
            if notice.replaces == station.journal.last(KeyPinned).journal:
                accept_desk(station, notice, MARA)
            follow(station, notice)

    # What people do.

    def play(self, machine):
        """Box 1 is paid 5.00 too much."""
        table = Table(machine.station)
        with suppress(Refusal):
            table.shifts.open()
            table.shifts.change_deck("D-1", second(table))
        deal(table)
        table.do(do.RecordPayment(1, 11_500), Approval(login("Sven"), "Miscounted"))
        self.hands.append(HandRef(machine.station.journal.id, table.do(do.Pay()).number, 1))
        self.exchange(machine)
        for desk in self.rng.sample(self.desks, self.rng.choice([1, 2, 2])):
            self.exchange(desk)

    def decide(self, machine, hand, meanwhile=None):
        """`meanwhile` is given the write that would record the next entry, and does it or not."""
        station, words = machine.station, f"Decision {self.tally['tried']}"
        self.tally["tried"] += 1
        record, made = station.record, []

        def write(*events, **options):
            if isinstance(events[0], DisputeRuled | DifferenceResolved):
                held = self.decisions_at(machine)
                unknown = [d for d in self.ledger if d.hand == hand and d.words not in held]
                made.append(Decision(words, hand, machine, unknown))
                self.ledger += made
            record(*events, **options)

        def recording(*events, **options):
            station.record = write
            meanwhile(lambda: write(*events, **options))

        station.record = recording if meanwhile else write
        try:
            with Records(machine.folder) as records:
                self.ask_for_decision(machine, records, hand, words)
        except Refusal as refusal:
            self.tally[f"refused: {refusal.code}"] += 1
            return
        finally:
            del station.record
        for decision in made:
            assert machine.link.up or not (self.has_server and machine.is_desk), "ruled offline"
            decision.acknowledged = True
            decision.sent = machine.is_desk and not send_decision(station)
            assert decision.sent == (machine.is_desk and machine.link.up)
            self.tally["acknowledged"] += 1
        if self.rng.random() < 0.5:
            self.exchange(machine)

    def ask_for_decision(self, machine, records, hand, words):
        station, cases = machine.station, Cases(records.journals)
        if not machine.is_desk or self.rng.random() < 0.3:
            resolve_difference(
                station, records.journals, hand, put_right=True, note=words, who=MARA
            )
        elif known := cases.disputes_of(hand):
            amount = 100 * self.tally["tried"]
            disputes.rule(station, records, known[-1].number, Ruling.ADJUST, words, amount)
        else:
            self.open_dispute(station, records, hand)

    def open_dispute(self, station, records, hand):
        number = disputes.open_dispute(station, records, hand, player="A guest", claim="Misread")
        self.numbers.append(number)

    def decisions_at(self, machine):
        with Records(machine.folder) as records:
            return {
                *(e.reason for j in records.journals for e in j.events(DisputeRuled)),
                *(e.note for j in records.journals for e in j.events(DifferenceResolved)),
            }

    # The steps.

    def some_hand(self):
        return self.rng.choice(self.hands[-2:])

    def both_desks(self):
        """Mostly with a desk that may rule first."""
        desks = self.rng.sample(self.desks, 2)
        with Records(desks[0].folder) as records:
            only_reads = why_only_reads(desks[0].station, records)
        return desks[::-1] if only_reads and self.rng.random() < 0.8 else desks

    def play_somewhere(self):
        self.play(self.rng.choice(self.tables))

    def exchange_somewhere(self):
        self.exchange(self.rng.choice([*self.machines, *self.desks]))

    def decide_at_desk(self):
        self.decide(self.both_desks()[0], self.some_hand())

    def put_right_at_table(self):
        hand = self.some_hand()
        for table in self.tables:
            if table.station.journal.id == hand.journal:
                self.decide(table, hand)

    def race(self):
        """One desk does all its work between the other's checks and its write."""
        (slow, quick), hand = self.both_desks(), self.some_hand()
        other_hand = self.rng.choice([hand, hand, self.some_hand()])

        def overtaken(write):
            self.tally["races"] += 1
            self.decide(quick, other_hand)
            write()

        self.decide(slow, hand, overtaken)

    def kill(self):
        """Just before the desk's own commit, or just after. Nothing more reaches the share."""
        (desk, other), hand = self.both_desks(), self.some_hand()
        after_commit = self.rng.random() < 0.6

        def dying(write):
            if after_commit:
                write()
            desk.link.set(up=False)
            raise Killed

        try:
            self.decide(desk, hand, dying)
        except Killed:
            self.tally["kills"] += 1
            desk.station.close()
            self.open(desk)
            self.decide(other, hand)
            if self.rng.random() < 0.3:
                self.lose(desk)
            desk.link.set(up=self.rng.random() < 0.7)

    def outage(self):
        down = [machine for machine in self.machines if not machine.link.up]
        self.rng.choice(down or self.machines).link.set(up=bool(down))
        self.tally["outages"] += not down

    def make_backup(self):
        desk = self.rng.choice(self.desks)
        desk.backup = back_up(desk.folder, self.root / "backups")[0]

    def lose_desk(self):
        self.lose(self.rng.choice(self.desks))

    def lose_table(self):
        """It has sent all its hands. What a lost table had not sent is another test's matter."""
        table = self.rng.choice(self.tables)
        if table.link.up and self.rng.random() < 0.4:
            self.exchange(table)
            self.lose(table)

    def lose(self, machine):
        """The disk is gone. It is restored from its last backup, or else from the share."""
        journal_id, backup, machine.backup = machine.station.journal.id, machine.backup, None
        saved = self.decisions_at(Machine("", None, backup)) if backup else ()
        for decision in self.ledger:
            if decision.machine is machine and not decision.sent and decision.words not in saved:
                decision.destroyed = True
        machine.station.close()
        shutil.rmtree(machine.folder)
        if backup:
            restore(backup, machine.folder)
        else:
            machine.link.set(up=True)
            restore(machine.link.place, machine.folder, journal_id[:8])
        self.open(machine)
        self.connect(machine)
        self.tally["restores"] += 1
        # So that it can be restored from the share again.
        if machine.link.up:
            self.exchange(machine)
        elif machine.is_desk:
            machine.backup = back_up(machine.folder, self.root / "backups")[0]

    def manage(self):
        """A manager frees a hand that a lost desk held, or takes over the role."""
        desk = self.rng.choice(self.desks)
        with Records(desk.folder) as records:
            for finding in floor_findings(records, self.clock()):
                if finding.kind is FloorFindingKind.UNFINISHED_RESERVATION:
                    review_finding(desk.station, finding, "No chips moved.")
                    self.reviewed_reservations.add(tuple(finding.subject.split(":")[:2]))
                    self.tally["reviews"] += 1
            if not self.has_server and self.rng.random() < 0.4:
                with suppress(Refusal):
                    to = self.rng.choice(self.desks).station.journal.id
                    choose_ruling_desk(desk.station, records, to)
                    self.tally["changes of role"] += 1

    # What must be true afterwards.

    def breaches(self):
        found = []
        if self.has_server:
            found += [
                f"dispute {n} was opened twice" for n in self.numbers if self.numbers.count(n) > 1
            ]
        for desk in self.desks:
            held = self.decisions_at(desk)
            with Records(desk.folder) as records:
                findings = all_findings(records, self.clock())
            for decision in self.ledger:
                faults = self.faults_of(decision, held, findings)
                found += [f"{desk.name}: {decision.words} {fault}" for fault in faults]
        return found

    def faults_of(self, decision, held, findings):
        hand = decision.hand
        shown = {f.kind for f in findings if f.subject.startswith(f"{hand.journal}:{hand.round}:")}
        if decision.words not in held:
            if not decision.destroyed:
                yield "is lost"
            elif self.has_server and FloorFindingKind.UNFINISHED_RESERVATION not in shown:
                yield "was lost with its desk, and left no trace"
            return
        unknown = [earlier for earlier in decision.unknown if earlier.words in held]
        if unknown and FloorFindingKind.PAID_TWICE not in shown:
            yield f"settled the hand again after {unknown[0].words}, unseen"
        at_desks = decision.machine.is_desk and any(d.machine.is_desk for d in decision.unknown)
        was_freed = (hand.journal, str(hand.round)) in self.reviewed_reservations
        if self.has_server and at_desks and not was_freed:
            yield "settled the hand again, in spite of the server"
