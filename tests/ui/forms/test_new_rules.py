"""Rule keys that are added to the game, with no word about them in the Rules form."""

from collections.abc import Mapping
from dataclasses import dataclass

import pytest

from dealer_assist.game import rule_keys, rule_text
from dealer_assist.game.ranking import Hand
from dealer_assist.game.rules import Rules
from dealer_assist.journal.reader import stored_rules
from dealer_assist.rule_files import house_rules, ready_rules, rules_from_text
from dealer_assist.services import configure, rule_changes
from dealer_assist.ui.forms.rules_page import RulesPage
from tests.support import login
from tests.ui.forms.support import shown


@dataclass(frozen=True, kw_only=True)
class LaterRules(Rules):
    decks: int = 1
    jackpot_seed: int | None = None
    jackpot_odds: Mapping | None = None


NEW_KEYS = {
    "decks": rule_keys.whole_number(1, 8),
    "jackpot_seed": rule_keys.money(),
    "jackpot_odds": rule_keys.pay_table(lowest=0),
}
LATER = "decks = 2\njackpot_seed = 1000\njackpot_odds.flush = 50"


@pytest.fixture
def later_game(monkeypatch):
    for module in (rule_text, rule_changes):
        monkeypatch.setattr(module, "Rules", LaterRules)
    for key, kind in NEW_KEYS.items():
        monkeypatch.setitem(rule_keys.RULE_KEYS, key, kind)
    monkeypatch.setattr(rule_text, "KEYS", (*rule_text.KEYS, *NEW_KEYS))
    for cached in (stored_rules, house_rules, ready_rules):
        cached.cache_clear()
    yield
    for cached in (stored_rules, house_rules, ready_rules):
        cached.cache_clear()


@pytest.fixture
def page(qtbot, later_game, live):
    configure.save_rules(live.station, rules_from_text(LATER), login("Mara"))
    return shown(qtbot, RulesPage(live.station, login("Mara")))


def test_saving_another_change_keeps_them(page, live):
    assert not page.unsaved
    page.fields.edits["max_ante"].setText("900")
    assert page.changes.text() == "Maximum Ante: 500 → 900"
    page.ask_to_save().confirm.click()
    rules = live.station.house.rules
    assert (rules.max_ante, rules.decks, rules.jackpot_seed) == (90_000, 2, 100_000)
    assert rules.jackpot_odds == {Hand.FLUSH: 50}


def test_each_has_a_field_and_is_listed_among_the_changes(page):
    for key, text in (("decks", "3"), ("jackpot_seed", ""), ("jackpot_odds.flush", "60")):
        assert page.fields.edits[key].isVisible()
        page.fields.edits[key].setText(text)
    assert page.changes.text().splitlines() == [
        "decks: 2 → 3",
        "jackpot_seed: 1000.00 → none",
        "Flush, jackpot_odds: 50:1 → 60:1",
    ]
    page.fields.edits["decks"].setText("9")
    assert "decks must be a whole number from 1 to 8" in page.changes.text()
    assert not page.save_button.isEnabled()


def test_an_amount_keeps_its_worth_when_the_decimals_change(page):
    page.fields.edits["decimals"].setText("0")
    assert page.fields.rules().jackpot_seed == 1000
