import pytest

from dealer_assist.analysis.odds import full_odds
from dealer_assist.progress import Cancelled
from dealer_assist.rule_files import house_rules, rules_from_text

pytestmark = pytest.mark.slow


def test_the_house_sheet():
    steps = []
    odds = full_odds(house_rules(), progress=lambda *step: steps.append(step))
    assert f"{odds.one_card.edge:.6f}" == "1.037153"
    assert f"{odds.best_play.edge:.6f}" == "0.688566"
    assert odds.best_play_error == 0
    assert odds.shortfall > 0.23
    assert steps == sorted(steps)
    assert steps[-1] == (16, 16)


def test_the_ante_returned_unpaid():
    odds = full_odds(rules_from_text('ante_on_win = "push"'))
    assert f"{odds.one_card.edge:.6f}" == f"{odds.best_play.edge:.6f}" == "18.005568"


def test_free_exchanges_are_sampled_closely():
    odds = full_odds(rules_from_text("exchange_fees = [0, 0, 0, 0, 0]"))
    assert odds.shortfall < 0
    assert odds.best_play.edge < odds.one_card.edge - 10
    assert 0 < odds.best_play_error < 0.02


def test_cancelling_keeps_nothing():
    def cancel(done, total):
        if done:
            raise Cancelled

    for _ in range(2):
        with pytest.raises(Cancelled):
            full_odds(house_rules(), progress=cancel)


def test_one_card_only():
    odds = full_odds(rules_from_text("exchange_counts = [1]"))
    assert f"{odds.best_play.edge:.6f}" == "1.037153"
    assert (odds.best_play_error, odds.shortfall) == (0, None)
