import pytest

from dealer_assist.analysis.odds import cache, cached_full_odds, full_odds, quick_odds
from dealer_assist.rule_files import house_rules, rules_from_text
from tests.analysis.odds.canned import can_odds


@pytest.mark.parametrize(
    "change", ['name = "Other"', "min_ante = 25", "max_bet_payout = 5000", "bonus_odds.flush = 9"]
)
def test_what_cannot_alter_the_edge_shares_its_result(change):
    kept = can_odds(house_rules(), 4)
    assert full_odds(rules_from_text(change)) == kept


@pytest.mark.parametrize(
    "change",
    [
        "bet_multiple = 3",
        'ante_on_win = "push"',
        "max_bet_payout = 999",
        "exchange_fees = [1, 2, 2.5, 2, 1]",
        "bet_odds.royal_flush = 101",
        "exchange_counts = [1, 5]",
        "forced_bet_after = [1, 5]",
    ],
)
def test_what_can_alter_the_edge_does_not(change):
    can_odds(house_rules(), 4)
    assert cached_full_odds(rules_from_text(change)) is None


def test_a_new_method_forgets_old_results(monkeypatch):
    can_odds(house_rules(), 4)
    monkeypatch.setattr(cache, "_METHOD_VERSION", -1)
    assert cached_full_odds(house_rules()) is None


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-5], lambda data: data.replace(b"-0.0", b"-0.1")],
)
def test_a_damaged_result_is_worked_out_again(damage):
    can_odds(house_rules(), 4)
    for path in cache.cache_folder().iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert cached_full_odds(house_rules()) is None
    assert round(quick_odds(house_rules()).blind.edge, 3) == 16.607


def test_a_cache_that_cannot_be_written_is_harmless():
    cache.cache_folder().parent.mkdir(parents=True)
    cache.cache_folder().write_bytes(b"in the way")
    assert round(quick_odds(house_rules()).blind.edge, 3) == 16.607


def test_results_are_kept_under_the_name_that_release_1_gave_them():
    can_odds(house_rules(), 4)
    assert (cache.cache_folder() / "18a5436820fe501ad4e8d142770ac6db").is_file()
