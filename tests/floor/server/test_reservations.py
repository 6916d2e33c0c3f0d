import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from dealer_assist.floor import watcher
from dealer_assist.floor.server import reservations
from dealer_assist.floor.server.connection import connect
from dealer_assist.floor.server.logins import add_login, remove_login
from dealer_assist.floor.share import share_at
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import DecidedAtDesk, DisputeRuled, HandRef, Ruling
from dealer_assist.journal.events.house import Role
from dealer_assist.queries.authority import ruling_desk
from dealer_assist.queries.records import Records
from dealer_assist.queries.ruling_faults import ruling_faults
from dealer_assist.services import configure, disputes, staff
from dealer_assist.services.floor import turns
from dealer_assist.services.floor.sharing import Sharing
from dealer_assist.services.floor.tables import accept_waiting, collect_from, review_finding
from tests.floor_support import counted_rounds, numbered
from tests.support import play


class Desks:
    """Two that rule, and a table with two rounds."""

    def __init__(self, served):
        table = served.table(rounds=2)
        served.use_server(table.station)
        served.send(table.station)
        self.main, self.pit = served.desk, served.second_desk()
        self.hands = [HandRef(table.station.journal.id, number, 1) for number in (1, 2)]
        for desk in (self.main, self.pit):
            collect_from(desk, [served.address])
            accept_waiting(desk)


@pytest.fixture
def desks(served):
    return Desks(served)


def dispute(desk, hand, player="A guest"):
    with Records(desk.folder) as records:
        return disputes.open_dispute(desk, records, hand, player=player, claim="Misread")


def void(desk, number):
    with Records(desk.folder) as records:
        return disputes.rule(desk, records, number, Ruling.VOID, "A card was exposed").adjustment


def at_once(*works):
    start = threading.Barrier(len(works))

    def attempt(work):
        start.wait()
        try:
            return work()
        except Refusal:
            return 0

    with ThreadPoolExecutor(len(works)) as pool:
        return sorted(pool.map(attempt, works))


def test_racing_desks_get_different_numbers_and_move_the_money_once(served, desks):
    main, pit, (first, second) = desks.main, desks.pit, desks.hands
    with pytest.raises(Refusal, match="player's name"):
        dispute(main, first, player="")
    assert at_once(lambda: dispute(main, first), lambda: dispute(pit, second)) == [1, 2]
    for desk in (main, pit):
        collect_from(desk, [served.address])
    assert at_once(lambda: void(main, 1), lambda: void(pit, 1)) == [-11_000, 0]
    assert (void(main, 1), void(pit, 1)) == (0, 0)
    served.collect(served.address)
    assert served.troubles() == []


def test_numbers_carry_on_from_before_the_server(served):
    table = served.table(rounds=2)
    served.collect(table.station.folder)
    on_server, hands = (
        served.desk.terminal,
        [HandRef(table.station.journal.id, n, 1) for n in (1, 2)],
    )
    configure.save_terminal(served.desk, replace(on_server, server=""))
    assert dispute(served.desk, hands[0]) == 1
    configure.save_terminal(served.desk, on_server)
    assert dispute(served.desk, hands[1]) == 2


def test_a_ruling_that_was_never_sent_holds_the_hand_until_it_is_reviewed(
    served, desks, monkeypatch
):
    dispute(desks.pit, desks.hands[0])
    with monkeypatch.context() as dying:
        dying.setattr(turns.Turn, "close", lambda turn: None)
        void(desks.pit, 1)
    served.collect(served.address)
    assert served.troubles() == []
    with pytest.raises(Refusal, match="Pit desk is dealing with this hand"):
        void(desks.main, 1)
    assert dispute(desks.main, desks.hands[1]) == 2

    monkeypatch.setattr(reservations, "OVERDUE_SECONDS", 0)
    served.collect(served.address)
    [finding] = served.findings()
    assert finding.text.startswith("Table 1, round 1, box 1: Pit desk began to decide")
    review_finding(desks.main, finding, "No chips moved.")
    assert void(desks.main, 1) == -11_000
    served.send(desks.pit)
    served.collect(served.address)
    assert served.troubles() == ["paid_twice"]


def test_a_desk_with_no_server_or_a_tables_login_moves_no_money(served):
    table = served.table(rounds=1)
    served.collect(table.station.folder)
    dispute(served.desk, HandRef(table.station.journal.id, 1, 1))
    remove_login(served.owner, "Main desk")
    with pytest.raises(Refusal, match=r"cannot be used.*Nothing was recorded, so move no"):
        void(served.desk, 1)
    address = add_login(served.owner, "Main desk", is_desk=False).with_secrets()
    configure.save_terminal(served.desk, replace(served.desk.terminal, server=address))
    with pytest.raises(Refusal, match="its login for the server is a table's"):
        void(served.desk, 1)
    assert served.desk.journal.events(DisputeRuled) == []
    assert served.counted() == numbered("Table 1", 1)


def test_a_hung_server_is_given_up_on_and_its_late_reservation_is_withdrawn(served, desks):
    dispute(desks.main, desks.hands[0])
    with connect(served.owner) as blocker, blocker.transaction():
        blocker.execute("LOCK floor.reservations IN EXCLUSIVE MODE")
        with pytest.raises(Refusal, match="not answering"):
            void(desks.main, 1)
    assert desks.main.journal.events(DisputeRuled) == []
    deadline = time.monotonic() + 60
    with connect(served.owner) as server:
        while not server.execute(
            "SELECT FROM floor.reservations WHERE state = 'withdrawn'"
        ).rowcount:
            assert time.monotonic() < deadline
            time.sleep(0.05)
    served.send(desks.main)
    collect_from(desks.pit, [served.address])
    assert void(desks.pit, 1) == -11_000


def test_a_table_on_the_old_folder_and_new_staff_reach_a_second_desk(served, monkeypatch):
    monkeypatch.setattr(watcher, "POLL_SECONDS", 0.02)
    old = served.table(rounds=1)
    served.publish(old)
    served.collect()
    served.use_share(served.desk)
    pit = served.second_desk()
    sharings = [Sharing(served.desk), Sharing(pit)]
    play(old)
    served.publish(old)
    collect_from(pit, [served.address])
    accept_waiting(pit)
    staff.add_person(served.desk, "Sven", Role.SUPERVISOR, "5830")
    deadline = time.monotonic() + 60
    try:
        while counted_rounds(pit.folder) != numbered("Table 1", 2) or len(pit.house.people) < 2:
            assert time.monotonic() < deadline, [sharing.status for sharing in sharings]
            for sharing in sharings:
                sharing.check()
            accept_waiting(pit)
            time.sleep(0.1)
    finally:
        for sharing in sharings:
            sharing.stop(10)
    assert list(served.share.glob(f"desks/{served.desk.journal.id}/*"))


def test_a_ruling_lost_with_the_first_desk_can_be_reviewed_at_another(served):
    table = served.table(rounds=1)
    served.use_server(table.station)
    served.send(table.station)
    served.collect(served.address)
    pit, hand = served.second_desk(), HandRef(table.station.journal.id, 1, 1)
    served.send(served.desk)
    table.station.record(DecidedAtDesk(hand, served.desk.journal.id))
    served.send(table.station)
    collect_from(pit, [served.address])
    accept_waiting(pit)
    with Records(pit.folder) as records:
        assert ruling_desk(records).desk == served.desk.journal.id
        assert [(fault.kind, fault.hand) for fault in ruling_faults(records)] == [
            ("lost_ruling", hand)
        ]


def test_reservations_made_at_once_wait_their_turn(served):
    head, pit = served.desk.journal.head(), add_login(served.owner, "Pit desk", is_desk=True)

    def numbers(box, address):
        with closing(share_at(address)) as share:
            server, hands = share.server.connection, (HandRef("t", n, box) for n in range(200))
            return [reservations.reserve(server, hand, 1, "d", head, 0).dispute for hand in hands]

    with ThreadPoolExecutor(2) as pool:
        ours, theirs = pool.map(numbers, (1, 2), (served.address, pit))
    assert sorted(ours + theirs) == list(range(1, 401))
