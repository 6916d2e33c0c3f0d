import random
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest

from dealer_assist.analysis.odds import bonus_covariance, bonus_return, full_odds, quick_odds
from dealer_assist.analysis.odds.figures import ALL_DEALS
from dealer_assist.analysis.odds.terms import ALL_HANDS, hand_counts, terms_of
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import DECK
from dealer_assist.game.ranking import Hand
from dealer_assist.game.rules import BonusOnLoss
from dealer_assist.game.settlement import Wager, settle
from dealer_assist.rule_files import house_rules, rules_from_text


def test_hand_counts():
    counts = [1135260, 167280, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
    assert list(hand_counts().values()) == counts
    assert sum(counts) == ALL_HANDS


@pytest.mark.parametrize(
    ("ante_on_win", "blind", "no_exchange"),
    [("paid", "16.607245", "5.224306"), ("push", "32.479681", "21.007684")],
)
def test_published_edges(ante_on_win, blind, no_exchange):
    odds = quick_odds(rules_from_text(f'ante_on_win = "{ante_on_win}"'))
    assert (f"{odds.blind.edge:.6f}", f"{odds.no_exchange.edge:.6f}") == (blind, no_exchange)


def test_the_total_over_every_deal():
    assert ALL_DEALS == 19_933_230_517_200
    assert quick_odds(house_rules()).no_exchange.total == -1_041_372_912_372


def test_the_bonus():
    bonus = bonus_return(house_rules())
    assert bonus.mean == -1_131_744 / ALL_HANDS
    wins = {10200: 50, 5108: 75, 3744: 100, 624: 250, 36: 500, 4: 1500}
    square = sum(count * odds**2 for count, odds in wins.items()) + ALL_HANDS - sum(wins)
    assert bonus.variance == pytest.approx(square / ALL_HANDS - bonus.mean**2)


def test_the_maximum_bonus_payout_bites_at_higher_stakes():
    rules = rules_from_text("max_bonus_payout = 5000")
    assert bonus_return(rules) == bonus_return(house_rules())
    # At 10, only the royal flush is cut: from 1500 to 500.
    assert bonus_return(rules, 1000).mean == -(1_131_744 + 4 * 1000) / ALL_HANDS


def test_terms_follow_caps_and_rounded_fees():
    rules = rules_from_text(
        "bet_multiple = 3\nmax_bet_payout = 100\nexchange_fees = [1.5, 2, 3, 2, 0]"
    )
    terms = terms_of(rules, 701)
    assert (terms.fold, terms.no_game, terms.lose) == (-1, 1, -4)
    assert terms.wins[1:] == (4, 4, 7, 10, 13, *[1 + Fraction(10000, 701)] * 5)
    assert terms.fees == (Fraction(1051, 701), 2, 3, 2, 0)


def test_a_cap_is_worth_the_same_as_shorter_odds():
    capped = rules_from_text("max_bet_payout = 10000")
    shorter = rules_from_text(
        "[bet_odds]\nfour_of_a_kind = 10\nstraight_flush = 10\nroyal_flush = 10"
    )
    assert terms_of(capped) == terms_of(house_rules())
    assert terms_of(capped, 50000) == terms_of(shorter)
    assert quick_odds(capped, 50000).blind.edge > quick_odds(capped).blind.edge + 0.3


def test_the_largest_rule_set_does_not_overflow():
    def total(odds):
        rules = rules_from_text(f"bet_multiple = 10\n[bet_odds]\npair = {odds}")
        return quick_odds(rules).blind.total

    assert total(100_000) == total(1) + 99_999 * (total(2) - total(1))


def test_variances_agree_with_settled_rounds():
    # Low caps, as rare large wins would swamp a sample of this size.
    rules, rng = rules_from_text("max_bet_payout = 50\nmax_bonus_payout = 10"), random.Random(1)
    results = []
    for _ in range(30_000):
        cards = tuple(rng.sample(DECK, 15))
        first, second = (
            settle(rules, Box(1, 500, 100, decision=Decision.BET, shown=hand), cards[10:])
            for hand in (cards[:5], cards[5:10])
        )
        bonuses = [box.amount(Wager.BONUS) for box in (first, second)]
        results.append(
            [(first.net - bonuses[0]) / 500, (second.net - bonuses[1]) / 500, bonuses[0]]
        )
    variance, between_boxes, with_bonus = np.cov(np.transpose(results))[0]
    blind = quick_odds(rules).blind
    assert blind.variance == pytest.approx(variance, rel=0.03)
    assert blind.covariance == pytest.approx(between_boxes, abs=0.1)
    assert bonus_covariance(rules, blind) == pytest.approx(with_bonus / 100, rel=0.2)
    assert blind.mean_by_hand[Hand.HIGH_CARD] < -1


def test_with_no_exchange_best_play_is_standing():
    odds = full_odds(rules_from_text("exchange_counts = []"))
    assert f"{odds.one_card.edge:.6f}" == f"{odds.best_play.edge:.6f}" == "5.224306"


def test_a_bonus_that_is_lost_with_the_hand_agrees_with_counting_the_dealers_hands():
    rules = replace(house_rules(), bonus_odds={Hand.STRAIGHT_FLUSH: 500})
    beaten = 0
    for low in range(9):
        ours = {rank + "s" for rank in "A23456789TJQK"[low : low + 5]}
        for high, suit in product(range(low + 1, 10), "shdc"):
            beaten += not ours & {rank + suit for rank in "A23456789TJQKA"[high : high + 5]}
    lost = 4 * beaten / comb(47, 5) * 501 / ALL_HANDS
    strict = bonus_return(replace(rules, bonus_on_loss=BonusOnLoss.LOST))
    assert bonus_return(rules).mean - strict.mean == pytest.approx(lost, rel=1e-6)
