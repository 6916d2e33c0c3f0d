from random import Random

import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.practice.scores import ScoreBook
from dealer_assist.rule_files import rules_from_text
from tests.ui.practice.test_drills import enter_round

RULES = 'bonus_on_exchange = "paid_first"\n[jackpot]\nstake = 1\npair = "1%"'
WAYS_OUT = ("Leave", "Print scores", "Rules", "Call it", "Language")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_trainee_who_presses_anything_can_still_deal_a_clean_round(trainee, folder, seed):
    rng, dealer = Random(seed), trainee(rules=rules_from_text(RULES * (seed % 2)), seed=seed)
    window = dealer.window
    for _ in range(600):
        buttons = [b for b in window.showing.buttons if b.enabled and b.keys]
        if window.showing.takes_cards and rng.random() < 0.9:
            dealer.card(rng.choice([card for card in DECK if card not in window.showing.barred]))
        elif rng.random() < 0.4:
            dealer.key(rng.choice(["Enter", "Enter", "Enter", "1"]))
        else:
            dealer.press_button(rng.choice([b for b in buttons if b.label not in WAYS_OUT]))
        assert window.controller.stoppage is None
    assert ScoreBook(folder).trainees
    window.bar.stop.click()
    dealer.press("Deal a round")
    enter_round(dealer)
    assert dealer.prompt.startswith("A clean round")
