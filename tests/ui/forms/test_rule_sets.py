"""Ready rule sets in the Rules form, and the rules of one table at the desk."""

from dataclasses import replace

import pytest

from dealer_assist.rule_files import house_rules, ready_rules
from dealer_assist.services.floor.following import accept_desk, follow
from dealer_assist.ui.forms.rules_page import RulesPage
from tests.floor_support import floor_fixture  # noqa: F401
from tests.support import login
from tests.ui.forms.support import shown


@pytest.fixture
def page(qtbot, live):
    return shown(qtbot, RulesPage(live.station, login("Mara")))


def test_each_ready_set_comes_through_the_form_whole(page):
    for name, rules in reversed(ready_rules().items()):
        page.fields.ready.choose(name)
        assert page.fields.rules() == rules


def test_a_ready_set_keeps_the_houses_money_and_limits(page):
    for key, text in (("currency", "CZK"), ("decimals", "0"), ("max_ante", "9000")):
        page.fields.edits[key].setText(text)
    page.fields.ready.choose("French")
    rules = page.fields.rules()
    assert (rules.name, rules.currency.code, rules.max_ante) == ("French", "CZK", 9000)
    assert (rules.exchange_counts, rules.blind_boxes) == ((1,), False)


def test_a_changed_game_loses_the_ready_sets_name(page):
    page.fields.ready.choose("One card")
    page.fields.edits["exchange_counts"].setText("")
    assert (page.fields.ready.value, page.fields.rules().name) == (None, "One card, amended")
    assert "Exchanges allowed: 1 · 2 · 3 · 4 · 5 → none" in page.changes.text()
    page.fields.edits["exchange_counts"].setText("1,2")
    assert page.changes.text().startswith("Exchange fees must list")


def test_the_desk_sets_one_tables_limits_and_rule_set(qtbot, floor):
    table = floor.table("Table 2")
    accept_desk(table.station, floor.notice(), login("Mara"))
    floor.publish(table)
    floor.collect()
    page = shown(qtbot, RulesPage(floor.desk))
    page.table.choose("Table 2")
    page.fields.ready.choose("No exchange")
    page.fields.edits["min_ante"].setText("25")
    page.ask_to_save().confirm.click()
    assert "not yet heard" in page.table_note.text() and not page.unsaved
    follow(table.station, floor.notice())
    assert table.station.house.rules == replace(ready_rules()["No exchange"], min_ante=2500)
    assert floor.desk.house.rules == house_rules()

    page.copy_button.click()
    page.ask_to_save().confirm.click()
    follow(table.station, floor.notice())
    assert table.station.house.rules == house_rules()


def test_the_jackpots_prizes_are_shown_only_with_its_stake(page):
    stake, royal = (page.fields.edits[f"jackpot.{key}"] for key in ("stake", "royal_flush"))
    assert not royal.isVisible()
    stake.setText("2")
    assert royal.isVisible() and "at least one prize" in page.changes.text()
    royal.setText("150%")
    assert page.changes.text().startswith("Royal flush, jackpot must be an amount")
    royal.setText("12,5 %")
    assert page.changes.text().splitlines()[:2] == [
        "Jackpot stake: none → 2",
        "Royal flush, jackpot: loses → 12.5%",
    ]
    royal.setText("x")
    stake.setText("")
    assert not royal.isVisible() and page.fields.rules() == house_rules()
