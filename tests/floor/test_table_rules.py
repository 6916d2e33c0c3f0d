from dataclasses import replace

import pytest

from dealer_assist.floor.restore import restore
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_rules import table_rules
from dealer_assist.services.configure import save_rules, save_table_rules
from dealer_assist.services.floor.following import accept_desk, follow
from dealer_assist.services.opening import open_desk_station
from tests.support import login

MARA = login("Mara")


@pytest.fixture
def tables(floor):
    made = [floor.table(name) for name in ("Table 1", "Table 2")]
    for table in made:
        accept_desk(table.station, floor.notice(), MARA)
        floor.publish(table)
    floor.collect()
    return made


def set_first(floor, **changes):
    save_table_rules(floor.desk, "Table 1", replace(floor.desk.house.rules, **changes), MARA)


def change(station, **changes):
    save_rules(station, replace(station.house.rules, **changes), MARA)


def known_at_desk(floor):
    with Records(floor.desk.folder) as records:
        found = table_rules(records, "Table 1")
    return found.rules.min_ante, found.on_their_way


def test_only_the_named_table_takes_them_and_the_desk_hears_of_it(floor, tables):
    assert known_at_desk(floor) == (500, False)
    set_first(floor, min_ante=2500)
    assert known_at_desk(floor) == (2500, True)
    assert [follow(table.station, floor.notice()) for table in tables] == [True, False]
    assert [t.station.house.rules.min_ante for t in tables] == [2500, 500]
    assert floor.desk.house.rules.min_ante == 500
    floor.publish(tables[0])
    floor.collect()
    assert known_at_desk(floor) == (2500, False)


def test_they_are_taken_whole_and_once(floor, tables):
    station = tables[0].station
    change(station, boxes=5)
    set_first(floor, min_ante=2500)
    follow(station, floor.notice())
    assert station.house.rules == replace(floor.desk.house.rules, min_ante=2500)
    change(station, min_ante=5000)
    assert not follow(station, floor.notice()) and station.house.rules.min_ante == 5000


@pytest.mark.parametrize("hears_each", [True, False])
def test_changes_for_every_table_count_only_if_they_came_later(floor, tables, hears_each):
    station = tables[0].station
    for step in (
        lambda: change(floor.desk, max_ante=90_000),
        lambda: set_first(floor, max_ante=20_000, boxes=6),
        lambda: change(floor.desk, bet_multiple=3, boxes=4),
    ):
        step()
        if hears_each:
            follow(station, floor.notice())
    follow(station, floor.notice())
    rules = station.house.rules
    assert (rules.max_ante, rules.bet_multiple, rules.boxes) == (20_000, 3, 4)


def test_a_restored_desk_still_sends_them(floor, tables):
    set_first(floor, min_ante=2500)
    restore(floor.desk.folder, floor.root / "new", "Desk")
    floor.desk = floor.closing(open_desk_station(floor.root / "new", floor.clock))
    assert [one.table for one in floor.notice().table_rules] == ["Table 1"]


def test_another_currency_or_an_unknown_table_is_refused(floor, tables):
    with pytest.raises(Refusal, match="desk's currency"):
        set_first(floor, currency=Currency("CHF", 2))
    with pytest.raises(Refusal, match="Table 9 is not an accepted table"):
        save_table_rules(floor.desk, "Table 9", floor.desk.house.rules, MARA)
