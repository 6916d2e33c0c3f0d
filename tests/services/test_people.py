import pytest

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events import house as ev
from dealer_assist.journal.events.house import Role
from dealer_assist.rule_files import house_rules
from dealer_assist.services import opening, pins, staff
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from tests.support import PINS, SETTINGS, login

MARA = login("Mara")
MINUTE_MS = 60_000


def refusal(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value.code


def guess(station, name, times=1):
    return [refusal(station.authenticate, Credentials(name, "0007")) for _ in range(times)]


@pytest.fixture
def station(live):
    return live.station


@pytest.fixture
def desk(live, folder, clock):
    with opening.open_desk_station(folder, clock) as desk:
        desk.sign_in(MARA, Permission.READ)
        yield desk


@pytest.mark.parametrize(
    ("name", "granted"),
    [
        ("Dana", "DEAL"),
        ("Sven", "DEAL APPROVE IMPORT READ RECORD"),
        ("Mara", "DEAL APPROVE IMPORT READ RECORD RULE CLOSE MANAGE"),
        ("Audrey", "READ"),
    ],
)
def test_each_role_has_exactly_its_permissions(station, name, granted):
    for permission in Permission:
        if permission.name in granted.split():
            assert station.require(permission, login(name)).name == name
        else:
            assert refusal(station.require, permission, login(name)) == "not_allowed"


@pytest.mark.parametrize("who", [None, login("Sven"), login("Audrey")])
def test_only_a_manager_changes_staff(station, who):
    dirk = station.find_person("Dirk").id
    head = station.journal.head()
    assert {
        refusal(staff.add_person, station, "New", Role.DEALER, "8351", who),
        refusal(staff.change_person, station, dirk, "Dirk", Role.MANAGER, True, who),
        refusal(staff.set_pin, station, dirk, "8351", who),
        refusal(staff.renew_recovery_code, station, who),
    } == {"not_allowed"}
    assert station.journal.head() == head


@pytest.mark.parametrize(
    "pin", ["", "123", "0000", "1234", "4321", "7890", "12a4", "٧٢٩١", "7291\n", "8351" * 4]
)
def test_there_is_no_default_or_easy_pin(station, pin):
    assert refusal(staff.add_person, station, "New", Role.DEALER, pin, MARA) == "bad_pin"


def test_a_live_journal_takes_nobodys_word(station):
    assert refusal(station.authenticate, Credentials("Mara")) == "wrong_pin"
    assert refusal(station.sign_in_to_training, Permission.DEAL) == "not_signed_in"
    assert not pins.matches("", "")


def test_pins_are_salted_and_never_stored(station):
    one, two = (staff.add_person(station, n, Role.DEALER, "835170264", MARA) for n in "AB")
    assert one.pin_hash != two.pin_hash
    assert not any(b"835170264" in row.payload for row in station.journal.rows("1"))


def test_five_wrong_pins_are_logged_and_lock_out_across_a_restart(station, folder, clock):
    assert guess(station, "Dirk", 5) == ["wrong_pin"] * 4 + ["locked_out"]
    dirk = station.find_person("Dirk")
    assert [e.person for e in station.journal.events(ev.SignInFailed)] == [dirk.id] * 5
    station.close()
    with opening.open_table_station(folder, clock) as again:
        assert refusal(again.authenticate, login("Dirk")) == "locked_out"
        assert again.locked_out(dirk)
        assert again.authenticate(login("Dana")).name == "Dana"
        clock.now_ms += 15 * MINUTE_MS
        assert again.authenticate(login("Dirk")) == dirk


def test_after_a_lock_out_each_further_guess_locks_again(station, clock):
    guess(station, "Dirk", 5)
    clock.now_ms += 15 * MINUTE_MS
    assert guess(station, "Dirk") == ["locked_out"]


def test_a_right_pin_starts_the_count_again(station):
    guess(station, "Dirk", 4)
    station.authenticate(login("Dirk"))
    assert guess(station, "Dirk", 4) == ["wrong_pin"] * 4


def test_a_new_pin_ends_a_lock_out_but_a_new_role_does_not(station):
    guess(station, "Dirk", 5)
    staff.change_person(station, "Dirk", "Dirk", Role.SUPERVISOR, True, MARA)
    assert refusal(station.authenticate, login("Dirk")) == "locked_out"
    staff.set_pin(station, "Dirk", "8351", MARA)
    assert station.authenticate(Credentials("Dirk", "8351")).name == "Dirk"


def test_both_windows_share_one_count_even_with_the_clock_set_back(station, desk, clock):
    clock.now_ms -= 600 * MINUTE_MS
    assert guess(station, "Sven", 3) + guess(desk, "Sven", 2) == ["wrong_pin"] * 4 + ["locked_out"]
    assert refusal(station.authenticate, login("Sven")) == "locked_out"


def test_changing_your_own_pin_needs_the_old_one(station):
    assert refusal(staff.change_own_pin, station, Credentials("Dana", "1"), "8351") == "wrong_pin"
    staff.change_own_pin(station, login("Dana"), "8351")
    assert refusal(station.authenticate, login("Dana")) == "wrong_pin"
    assert station.authenticate(Credentials("dana", "8351")).name == "Dana"


def test_someone_who_has_left_can_do_nothing(station):
    staff.change_person(station, "Dana", "Dana", Role.DEALER, False, MARA)
    assert refusal(station.require, Permission.DEAL) == "not_allowed"
    assert refusal(staff.change_own_pin, station, login("Dana"), "8351") == "not_allowed"


@pytest.mark.parametrize("name", ["dana", " DANA ", "Dana\n"])
def test_two_people_cannot_share_a_name(station, name):
    assert refusal(staff.add_person, station, name, Role.DEALER, "8351", MARA) == "name_taken"


@pytest.mark.parametrize(("role", "active"), [(Role.DEALER, True), (Role.MANAGER, False)])
def test_the_last_manager_stays(station, role, active):
    change = (station, "Mara", "Mara", role, active, MARA)
    assert refusal(staff.change_person, *change) == "last_manager"
    staff.add_person(station, "Milo", Role.MANAGER, "8351", MARA)
    staff.change_person(*change)
    assert [person.name for person in station.people_who_may(Permission.MANAGE)] == ["Milo"]


def test_the_recovery_code_works_once_even_during_a_lock_out(folder, clock):
    answers = opening.SetUp(SETTINGS, house_rules(), None, "Mara", PINS["Mara"])
    code = opening.set_up(folder, answers, clock)
    with opening.open_desk_station(folder, clock) as desk:
        guess(desk, "Mara", 5)
        assert refusal(staff.recover, desk, "Mara", code, "1111") == "bad_pin"
        next_code = staff.recover(desk, "Mara", code.lower().replace("-", " "), "8351")
        assert desk.authenticate(Credentials("Mara", "8351")).name == "Mara"
        assert refusal(staff.recover, desk, "Mara", code, "6402") == "wrong_code"
        assert desk.journal.last(ev.SignInFailed).recovery_code
        assert len(desk.journal.events(ev.RecoveryCodeUsed)) == 1
        assert staff.recover(desk, "Mara", next_code, "6402") != next_code


def test_the_recovery_code_is_for_managers_and_can_be_replaced(station):
    old, new = (staff.renew_recovery_code(station, MARA) for _ in range(2))
    assert refusal(staff.recover, station, "Dana", new, "8351") == "not_allowed"
    assert refusal(staff.recover, station, "Mara", old, "8351") == "wrong_code"


def test_someone_added_at_the_desk_can_sign_in_at_the_table(station, desk):
    staff.add_person(desk, "Nina", Role.DEALER, "8351")
    assert station.sign_in(Credentials("Nina", "8351"), Permission.DEAL).name == "Nina"


def test_a_change_at_the_desk_does_not_bring_back_an_old_pin(station, desk):
    staff.change_own_pin(station, login("Dana"), "8351")
    staff.change_person(desk, "Dana", "Dana K", Role.DEALER, True)
    assert station.authenticate(Credentials("Dana K", "8351")).name == "Dana K"


def test_a_manager_removed_at_the_table_loses_the_open_desk(station, desk):
    staff.add_person(station, "Milo", Role.MANAGER, "8351", MARA)
    staff.change_person(station, "Mara", "Mara", Role.MANAGER, False, Credentials("Milo", "8351"))
    assert refusal(staff.add_person, desk, "Nina", Role.MANAGER, "6402") == "not_allowed"
