import pytest

from dealer_assist.floor.notices import post_notice
from dealer_assist.floor.share import share_at
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import MINUTE_MS
from dealer_assist.journal.events.house import Role
from dealer_assist.services import opening, staff
from dealer_assist.services.floor.joining import join_floor, read_floor
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table
from tests.desk_support import desk_beside
from tests.floor_support import floor_fixture  # noqa: F401
from tests.reports.reading import report
from tests.support import login

WRONG = Credentials("Mara", "0007")


def join(floor, name, who=None):
    floor.notice()
    join_floor(floor.root / name, read_floor(floor.share), name, who or login("Mara"), floor.clock)


def refusal_of(floor, who):
    with pytest.raises(Refusal) as refused:
        join(floor, "Table 2", who)
    return refused.value.code


def test_wrong_pins_lock_out_and_reach_the_new_journal(floor):
    """Nothing but the folder passes from one attempt to the next, as after a restart."""
    assert [refusal_of(floor, WRONG) for _ in range(5)] == [*["wrong_pin"] * 4, "locked_out"]
    assert refusal_of(floor, login("Mara")) == "locked_out"
    floor.clock.now_ms += 15 * MINUTE_MS
    join(floor, "Table 2")
    pdf = report(floor.root / "Table 2", "exceptions", first_day=floor.desk.today())
    assert "Failed sign-ins 5" in pdf and "Wrong PIN for Mara at 2026-03-14 20:00" in pdf
    assert "while joining the floor. Locked out until 2026-03-14 20:15" in pdf
    station = floor.closing(opening.open_table_station(floor.root / "Table 2", floor.clock))
    with pytest.raises(Refusal, match="4 tries left"):
        station.authenticate(WRONG)


def test_a_new_pin_from_the_desk_ends_the_lock_out(floor):
    assert [refusal_of(floor, WRONG) for _ in range(5)][-1] == "locked_out"
    staff.set_pin(floor.desk, "Mara", "8264")
    join(floor, "Table 2", Credentials("Mara", "8264"))
    assert (floor.root / "Table 2" / "journal.db").exists()


def test_the_name_of_the_desks_unopened_table_is_taken(live, tmp_path):
    share = tmp_path / "share"
    share.mkdir()
    with desk_beside(live) as desk:
        post_notice(share_at(share), desk.station.journal, desk.station.journal.key)
    for source in (share, live.station.folder):
        offer = read_floor(source)
        assert (offer.tables, offer.free_name) == (["Table 1"], "Table 2")
        with pytest.raises(Refusal, match="already has a table"):
            join_floor(tmp_path / "new", offer, "table  1", login("Mara"))


def test_tables_that_join_leave_the_staff_history_as_it_was(floor):
    def history():
        pdf = report(floor.desk.folder, "exceptions", first_day=floor.desk.today())
        assert "Rule and setting changes 0" in pdf
        return pdf.text.rsplit("Staff changes", 1)[1].split("Integrity")[0]

    staff.add_person(floor.desk, "Dana", Role.DEALER, "4172")
    staff.set_pin(floor.desk, "Dana", "8264")
    before = history()
    assert "Desk Dana was added as dealer." in before and "Desk Dana: new PIN." in before
    for name in ("Table 1", "Table 2", "Table 3"):
        join(floor, name)
        station = floor.closing(opening.open_table_station(floor.root / name, floor.clock))
        floor.publish(Table(station))
        floor.collect()
        assert history() == before
