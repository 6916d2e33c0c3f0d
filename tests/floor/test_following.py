from dataclasses import replace

import pytest

from dealer_assist.floor.notices import post_notice, read_notice
from dealer_assist.floor.restore import restore
from dealer_assist.floor.share import share_at
from dealer_assist.game import commands as do
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.events.house import Role
from dealer_assist.journal.seals import SigningKey
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services import configure, opening, staff
from dealer_assist.services.approval import Approval
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.floor.following import accept_desk, follow
from dealer_assist.services.floor.joining import join_floor, read_floor
from dealer_assist.services.opening import open_desk_station
from dealer_assist.services.station import Credentials
from tests.desk_support import desk_beside
from tests.support import PINS, deal, login, play

MARA = login("Mara")


@pytest.fixture
def joined(floor):
    """A table set up from the share, with Dana dealing."""
    staff.add_person(floor.desk, "Dana", Role.DEALER, PINS["Dana"])
    floor.notice()
    join_floor(floor.root / "joined", read_floor(floor.share), "Table 7", MARA, floor.clock)
    table = floor.reopen(floor.root / "joined")
    table.shifts.open()
    table.shifts.change_deck("D-1")
    return table


def change_rules(station, **changes):
    configure.save_rules(station, replace(station.house.rules, **changes), MARA)


def test_a_new_table_takes_everything_from_the_share(floor, joined):
    station = joined.station
    assert station.house.events == floor.desk.house.events
    assert station.terminal.share_folder == str(floor.share)
    assert station.journal.last(KeyPinned).public_key == floor.desk.journal.identity.public_key
    assert not follow(station, floor.notice())


def test_joining_needs_a_managers_pin_and_a_free_name(floor, joined):
    floor.publish(joined)
    offer, folder = read_floor(floor.share), floor.root / "new"
    assert (offer.casino, offer.signer, offer.tables) == ("Example Casino", "Desk", ["Table 7"])
    for name, who, code in (
        ("Table 8", Credentials("Mara", "0000"), "wrong_pin"),
        ("Table 8", login("Dana"), "not_allowed"),
        ("table 7", MARA, "name_taken"),
        (" ", MARA, "missing_text"),
    ):
        with pytest.raises(Refusal) as refused:
            join_floor(folder, offer, name, who)
        assert refused.value.code == code
    assert not list(folder.glob("*.db"))


def test_a_desk_can_be_set_up_from_a_tables_files(floor):
    table = floor.table()
    floor.publish(table)
    join_floor(floor.root / "second", read_floor(floor.share), None, MARA)
    with opening.open_desk_station(floor.root / "second") as desk:
        assert desk.house.people == table.station.house.people


def test_new_rules_apply_from_the_next_round(floor, joined):
    deal(joined)
    change_rules(floor.desk, bet_multiple=3)
    assert follow(joined.station, floor.notice())
    assert joined.do(do.Pay()).state.computed[1].net == 11_000
    assert play(joined).state.computed[1].net == 16_000


def test_someone_who_left_can_no_longer_deal(floor, joined):
    dana = floor.desk.find_person("Dana")
    staff.change_person(floor.desk, dana.id, "Dana", Role.DEALER, False)
    follow(joined.station, floor.notice())
    with pytest.raises(Refusal, match="no longer on the staff"):
        play(joined)


def test_a_new_pin_at_the_table_does_not_undo_a_dismissal(floor, joined):
    station, dana = joined.station, floor.desk.find_person("Dana")
    staff.change_person(floor.desk, dana.id, "Dana", Role.DEALER, False)
    staff.change_own_pin(station, login("Dana"), "830461")
    assert follow(station, floor.notice()) and not station.house.people[dana.id].active
    assert not follow(station, floor.notice())
    staff.change_person(floor.desk, dana.id, "Dana", Role.SUPERVISOR, True)
    staff.set_pin(station, dana.id, "640193", MARA)
    follow(station, floor.notice())
    assert station.authenticate(Credentials("Dana", "640193")).role is Role.SUPERVISOR


def test_a_later_change_of_role_at_the_table_stands(floor, joined):
    station, dana = joined.station, floor.desk.find_person("Dana")
    staff.change_person(floor.desk, dana.id, "Dana", Role.SUPERVISOR, True)
    staff.change_person(station, dana.id, "Dana", Role.DEALER, False, MARA)
    assert not follow(station, floor.notice()) and not station.house.people[dana.id].active


def test_a_tables_own_limits_survive_unrelated_changes(floor, joined):
    station = joined.station
    change_rules(station, min_ante=2500)
    staff.add_person(floor.desk, "Dirk", Role.DEALER, PINS["Dirk"])
    follow(station, floor.notice())
    change_rules(floor.desk, bet_multiple=3)
    follow(station, floor.notice())
    assert (station.house.rules.min_ante, station.house.rules.bet_multiple) == (2500, 3)
    assert station.find_person("Dirk")

    change_rules(floor.desk, min_ante=1500)
    follow(station, floor.notice())
    assert station.house.rules == floor.desk.house.rules


def test_when_both_change_one_thing_the_later_wins(floor, joined):
    change_rules(floor.desk, min_ante=1500, bet_multiple=3)
    change_rules(joined.station, min_ante=2500)
    follow(joined.station, floor.notice())
    rules = joined.station.house.rules
    assert (rules.min_ante, rules.bet_multiple) == (2500, 3)


def test_an_old_notice_undoes_nothing(floor, joined):
    change_rules(floor.desk, bet_multiple=3)
    old = floor.notice()
    change_rules(floor.desk, bet_multiple=4)
    follow(joined.station, floor.notice())
    assert not follow(joined.station, old)
    assert joined.station.house.rules.bet_multiple == 4


def test_a_notice_signed_with_another_key_is_not_read(floor, joined):
    change_rules(floor.desk, bet_multiple=3)
    post_notice(share_at(floor.share), floor.desk.journal, SigningKey.generate())
    assert read_notice(share_at(floor.share), floor.desk.journal.id) is None


def test_a_table_set_up_alone_follows_a_desk_only_once_accepted(floor):
    change_rules(floor.desk, bet_multiple=3)
    configure.save_settings(floor.desk, replace(floor.desk.house.settings, day_starts_minute=480))
    station = floor.table().station
    change_rules(station, min_ante=2500)
    assert not follow(station, floor.notice())
    with pytest.raises(Refusal, match="may not"):
        accept_desk(station, floor.notice())

    accept_desk(station, floor.notice(), MARA)
    assert (station.house.rules.min_ante, station.house.rules.bet_multiple) == (2500, 3)
    assert station.house.settings == floor.desk.house.settings
    maras = [p for p in station.house.people.values() if p.name == "Mara" and p.active]
    assert maras == [floor.desk.find_person("Mara")]
    assert not follow(station, floor.notice())


def test_a_table_that_has_played_refuses_another_currency(floor):
    table = floor.table(rounds=1)
    change_rules(floor.desk, currency=Currency("CHF", 2))
    with pytest.raises(Refusal, match="CHF"):
        accept_desk(table.station, floor.notice(), MARA)


def test_a_table_does_not_pay_again_what_its_desk_has_put_right(floor, joined):
    station, hand = joined.station, underpaid(floor, joined)
    assert len(Cases([station.journal]).open_differences()) == 1
    with Records(floor.desk.folder) as records:
        resolve_difference(floor.desk, records.journals, hand, put_right=True, note="Paid")
    assert follow(station, floor.notice()) and not follow(station, floor.notice())
    assert Cases([station.journal]).open_differences() == []
    with pytest.raises(Refusal, match="already dealt with"):
        resolve_difference(station, [station.journal], hand, put_right=True, note="x", who=MARA)
    with desk_beside(joined) as local, pytest.raises(Refusal, match="only reads"):
        local.dispute()
    joined.do(do.RecordPayment(1, 8000), Approval(MARA, "Recount"))
    floor.publish(joined)
    floor.collect()
    with Records(floor.desk.folder) as records:
        assert [d.unresolved for d in Cases(records.journals).open_differences()] == [-1000]


def underpaid(floor, table):
    deal(table)
    table.do(do.RecordPayment(1, 9000))
    table.do(do.Pay())
    floor.publish(table)
    floor.collect()
    return HandRef(table.station.journal.id, 1, 1)


@pytest.mark.parametrize("put_right", [True, False])
def test_a_payment_put_right_in_both_places_is_a_finding(floor, joined, put_right):
    hand, station = underpaid(floor, joined), joined.station
    with Records(floor.desk.folder) as records:
        resolve_difference(floor.desk, records.journals, hand, put_right=True, note="Paid")
    resolve_difference(station, [station.journal], hand, put_right=put_right, note="x", who=MARA)
    floor.publish(joined)
    floor.collect()
    texts = [finding.text for finding in floor.findings()]
    assert len(texts) == put_right
    assert all("round 1, box 1" in text and "put right twice" in text for text in texts)


def test_a_restored_desk_still_tells_tables_what_was_decided(floor, joined):
    hand = underpaid(floor, joined)
    with Records(floor.desk.folder) as records:
        resolve_difference(floor.desk, records.journals, hand, put_right=True, note="Paid")
    restore(floor.desk.folder, floor.root / "new", "Desk")
    floor.desk = floor.closing(open_desk_station(floor.root / "new", floor.clock))
    assert [note.hand for note in floor.notice().decided] == [hand]
