from contextlib import ExitStack

from dealer_assist.journal.events.house import Role
from dealer_assist.services import staff
from dealer_assist.services.floor.following import accept_desk, follow
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from tests.floor_support import Floor
from tests.reports.reading import report
from tests.support import PINS, login

MARA = login("Mara")


def test_each_person_has_their_own(live):
    station = live.station
    station.choose_language("ru")
    assert station.language == "ru"
    station.sign_in(login("Sven"), Permission.DEAL)
    assert station.language == "en"
    station.sign_in(login("Dana"), Permission.DEAL)
    assert station.language == "ru"
    station.sign_out()
    assert station.language == "en"


def test_a_choice_is_no_exception(live, folder):
    live.station.choose_language("ru")
    day = live.station.today()
    assert "recovery code" not in report(folder, "exceptions", first_day=day, last_day=day)


def test_the_desks_choice_reaches_a_table_and_a_tables_choice_undoes_no_new_pin(tmp_path, clock):
    with ExitStack() as stack:
        floor = Floor(tmp_path, clock, stack)
        station = floor.table().station
        for name, role in (("Dana", Role.DEALER), ("Sven", Role.SUPERVISOR)):
            staff.add_person(floor.desk, name, role, PINS[name], MARA)
        accept_desk(station, floor.notice(), MARA)
        dealer, sven = (floor.desk.find_person(name).id for name in ("Dana", "Sven"))
        station.sign_in(login("Dana"), Permission.DEAL)
        staff.set_language(floor.desk, sven, "ru", MARA)
        staff.set_pin(floor.desk, dealer, "907153", MARA)
        clock.now_ms += 60_000
        station.choose_language("ru")
        follow(station, floor.notice())
        assert [station.house.language_of(person) for person in (dealer, sven)] == ["ru", "ru"]
        assert station.authenticate(Credentials(dealer, "907153")).id == dealer
