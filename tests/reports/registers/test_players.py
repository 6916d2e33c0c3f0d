from dataclasses import replace
from datetime import date

import pytest

from dealer_assist.analysis.odds import bonus_return
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.rule_files import house_rules
from dealer_assist.services import configure, disputes
from dealer_assist.services.closing import check_days
from dealer_assist.statements.attention import Concern, needs_attention
from tests.closing_support import next_day
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.reports.registers.workbooks import picked, workbook
from tests.support import login, play

PAST = "Past the daily threshold"


@pytest.fixture(autouse=True)
def _odds_are_worked_out_once(_private_machine, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "odds"))


def set_threshold(station, amount):
    settings = replace(station.house.settings, player_threshold=amount)
    configure.save_settings(station, settings, login("Mara"))


def attention(folder, clock, day=date(2026, 3, 14)):
    with Records(folder) as records:
        found = needs_attention(records, Cases(records.journals), day, clock())
    return [(item.text, item.hand[1:]) for item in found if item.concern is Concern.THRESHOLD]


def test_names_match_as_in_find(live, folder):
    play(live, hands=(None,) * 4, players=("Ewa Łęcka", "Ewa Łęcka", "Member 0022", "Member 2217"))
    play(live, hands=(None,) * 3, players=("LECKA ewa", "member 22"), ante=40_00)
    rows = workbook(folder, "players").by_name("Players")
    titles = ("Also written", "Hands", "Average Ante", "Actual")
    assert {name: picked(row, *titles) for name, row in rows.items()} == {
        "Ewa Łęcka": ["LECKA ewa", 3, 20, -60],
        "Member 0022": ["member 22", 2, 25, -50],
        "Member 2217": [None, 1, 10, -10],
        "Boxes with no name": [None, 1, 40, -40],
        "Total": [None, 7, 22.86, -160],
    }
    # Two boxes take no longer than one.
    assert rows["Ewa Łęcka"]["Hours"] == rows["Member 0022"]["Hours"] > rows["Member 2217"]["Hours"]


def test_the_theoretical_result_says_what_it_assumes(live, folder):
    play(live, hands=(None,), ante=100_00, players=["Ann"])
    play(live, hands=(None,), ante=100_00, bonus=1_00, players=["Bo"])
    rows = workbook(folder, "players").by_name("Players")
    # The published edge of Caribbean Stud, which is this game with no exchange, is 5.22%.
    assert rows["Ann"]["Theoretical"] == -5.22
    with_bonus = -5.22 + bonus_return(house_rules()).mean
    assert rows["Bo"]["Theoretical"] == pytest.approx(with_bonus, abs=0.01)
    pdf = report(folder, "players")
    assert all(text in pdf for text in ("never exchanges", "5.22%", "No daily threshold is set"))


def test_an_adjustment_counts_on_its_own_day_for_the_name_on_the_box(live, folder, clock):
    set_threshold(live.station, 110_00)
    play(live, players=["Member 7"])
    next_day(clock)
    play(live, players=["Member 7"])
    assert not workbook(folder, "players").rows(PAST)
    with desk_beside(live) as desk:
        disputes.rule(desk.station, desk.records, desk.dispute(), Ruling.GOODWILL, "Kind", 1)
    sheets = workbook(folder, "players", first_day=date(2026, 3, 15))
    row = sheets.by_name("Players")["Member 7"]
    assert picked(row, "As paid", "Adjustments", "Actual") == [110, 0.01, 110.01]
    [passed] = sheets.rows(PAST)
    assert (passed["Gaming day"].date(), passed["Actual"]) == (date(2026, 3, 15), 110.01)
    assert attention(folder, clock) == []
    assert attention(folder, clock, date(2026, 3, 15)) == [
        ("Member 7 has won 110.01 in this gaming day.", (1, 1))
    ]
    next_day(clock)
    [second] = check_days(folder, [date(2026, 3, 15)], clock()).ready
    assert second.unresolved == ["Daily threshold: Member 7 has won 110.01 in this gaming day."]


def test_the_threshold_is_counted_over_all_tables(floor, clock):
    for name, players in {"North": ["Zoë", "Bo"], "South": ["zoe"]}.items():
        table = floor.table(name)
        play(table, hands=(None,) * len(players), ante=100_00, players=players)
        floor.publish(table)
    floor.collect()
    folder = floor.desk.folder
    assert attention(folder, clock) == []
    set_threshold(floor.desk, 150_00)
    assert attention(folder, clock) == [("Zoë has lost 200 in this gaming day.", (1, 1))]
    sheets = workbook(folder, "players", table="South")
    assert [picked(row, "Player", "Actual") for row in sheets.rows("Players")] == [
        ["zoe", -100],
        ["Total", -100],
    ]
    [passed] = sheets.rows(PAST)
    assert picked(passed, "Tables", "Actual") == ["North, South", -200]


def test_the_threshold_keeps_its_worth_and_cannot_be_negative(live):
    set_threshold(live.station, 500_00)
    settings, euro = live.station.house.settings, live.station.house.rules.currency
    assert configure.in_currency(settings, euro, Currency("JPY", 0)).player_threshold == 500
    with pytest.raises(Refusal, match="negative"):
        set_threshold(live.station, -1)
