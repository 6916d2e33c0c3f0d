from dataclasses import replace

import numpy as np
import pytest

from dealer_assist.analysis.odds.best_play import Solver, sum_gains
from dealer_assist.analysis.odds.ceiling import Ceilings
from dealer_assist.analysis.odds.exchange import OneCardChoices, discard_orders, exchange_last
from dealer_assist.analysis.odds.five_cards import FiveCardExchange
from dealer_assist.analysis.odds.hands import final_of, mask_in
from dealer_assist.analysis.odds.showdown import Payouts, showdown_with_discards
from dealer_assist.analysis.odds.terms import terms_of
from dealer_assist.rule_files import rules_from_text
from tests.analysis.odds.direct import Situation, as_numbers, settled_bet

AWKWARD = rules_from_text(
    'bet_multiple = 3\nante_on_win = "push"\nmax_bet_payout = 777.77\n'
    "exchange_fees = [0.5, 0.333, 0, 0.1, 1.5]\n[bet_odds]\nace_king = 2\nflush = 9"
)
CHEAP = rules_from_text("exchange_fees = [1, 0.4, 0.3, 0.2, 1]")
PAYOUTS = Payouts(terms_of(AWKWARD))
UP = "2c"


@pytest.fixture(scope="module")
def showdown():
    return showdown_with_discards(0)


def some_hands(count, cards=range(1, 52)):
    """In order of rank. Card 0 is the up card."""
    packs = np.random.default_rng(count).permuted(np.tile(np.int8(cards), (count, 1)), axis=1)
    return np.take_along_axis(packs[:, :5], np.argsort(packs[:, :5] % 13), axis=1)


def mixed_hands(count):
    """Many have flush draws, in the up card's suit or another, or hold its rank."""
    few_ranks = [13, 26, 39, *range(11, 52, 13), *range(12, 52, 13)]
    sets = (range(1, 52), range(1, 26), [*range(13, 26), 26, 38], few_ranks)
    return np.concatenate([some_hands(count, cards) for cards in sets])


@pytest.mark.parametrize("hand", ["Ac Kc 9d 5h 2s", "3c 5c 8c Tc Jc"])
def test_a_bet_agrees_with_settling_every_dealers_hand(showdown, hand):
    hands, _ = as_numbers(hand, UP)
    finals = final_of(hands)
    below = showdown.below(finals, 0, mask_in(hands, 0))
    found = [PAYOUTS.betting(finals, below, 0, power)[0] for power in (1, 2)]
    assert found == pytest.approx(settled_bet(AWKWARD, hand, UP), rel=1e-12)


@pytest.mark.parametrize("hand", ["Ac Kc Qc 4c 2h", "9h Th Jh Jc 5h", "2d 2h 2s Ac Kd"])
@pytest.mark.parametrize("counts", [(1, 2, 3), pytest.param((4,), marks=pytest.mark.slow)])
def test_exchanges_agree_with_counting_card_by_card(showdown, hand, counts):
    situation = Situation(AWKWARD, hand, UP)
    for count in counts:
        found = exchange_last(showdown, PAYOUTS, as_numbers(hand, UP)[0], count)[:, 0]
        assert found == pytest.approx(situation.exchange(count), rel=1e-11)


@pytest.mark.slow
def test_five_cards_agree_with_counting_card_by_card():
    exchange = FiveCardExchange(PAYOUTS)
    exchange.prepare_ranks()
    exchange.prepare_flushes()
    for hand, up in [("2d 3s 4c 7d Ac", "2c"), ("5h 5d Kh Ks Kd", "Kc")]:
        found = exchange.moments(*as_numbers(hand, up))[:, 0]
        assert found == pytest.approx(Situation(AWKWARD, hand, up).exchange(5), rel=1e-11)


def test_choices_taken_for_alike_are_worth_the_same(showdown):
    hands = mixed_hands(1000)
    shared = OneCardChoices(hands).moments(showdown, PAYOUTS, np.arange(len(hands)))
    for moments, order in zip(shared, discard_orders(1), strict=True):
        np.testing.assert_allclose(moments, exchange_last(showdown, PAYOUTS, hands[:, order], 1))


def test_ceilings_lie_just_above_the_exact_values(showdown):
    hands = mixed_hands(5)
    listed = Ceilings(hands)
    ceilings = listed.of(showdown, PAYOUTS, np.arange(len(hands)))
    for ceiling, (count, order) in zip(ceilings, listed.choices, strict=True):
        exact = exchange_last(showdown, PAYOUTS, hands[:, order], count)[0]
        assert (ceiling >= exact - 1e-12).all()
        assert (ceiling < exact + 0.03 + 0.02 * abs(exact)).all()


def test_best_play_takes_the_best_of_all_choices(showdown):
    hands = np.concatenate([as_numbers("2d 3s 4c 7d Ac", UP)[0], mixed_hands(5)])
    solver, payouts = Solver(terms_of(CHEAP), hands, np.ones(len(hands))), Payouts(terms_of(CHEAP))
    for prepare in solver.preparations:
        prepare()
    five_cards, finals = solver.five_cards.moments(hands, 0), final_of(hands)
    assert five_cards[0, 0] == pytest.approx(-0.86, abs=0.005)
    choices = [payouts.bet_or_fold(finals, showdown.below(finals, 0, mask_in(hands, 0)), 0)]
    for count in (1, 2, 3, 4):
        orders = discard_orders(count)
        choices += [exchange_last(showdown, payouts, hands[:, order], count) for order in orders]
    choices = np.array([*choices, five_cards])
    best = choices[choices[:, 0].argmax(axis=0), :, np.arange(len(hands))]

    found = solver.solve(0)
    assert found.one_card[0] == pytest.approx(choices[:6, 0].max(axis=0).mean())
    assert found.best_play == pytest.approx(best.mean(axis=0))
    assert found.shortfall < 0
    assert found.sampling_variance == 0


def test_the_stated_error_covers_the_truth_19_times_in_20():
    rng = np.random.default_rng(0)
    chances, room = rng.dirichlet(np.ones(5000)) / 2, rng.exponential(0.5, 5000)
    gains = np.stack([np.maximum(room - rng.uniform(0, 0.02, 5000) * (1 + room), 0), room**2])
    covered = 0
    for seed in range(400):
        total, variance = sum_gains(lambda picked: gains[:, picked], chances, room, 600, seed)
        covered += abs(total[0] - gains[0] @ chances) < 1.96 * variance**0.5
    assert 368 <= covered <= 392


@pytest.mark.parametrize("count", [1, 2])
def test_a_forced_bet_agrees_with_counting_card_by_card(showdown, count):
    rules, hand = replace(AWKWARD, forced_bet_after=(1, 2)), "2d 7h 9s Jc 4c"
    hands = as_numbers(hand, UP)[0]
    found = exchange_last(showdown, Payouts(terms_of(rules)), hands, count)[:, 0]
    assert found == pytest.approx(Situation(rules, hand, UP).exchange(count), rel=1e-11)
    assert found[0] < exchange_last(showdown, PAYOUTS, hands, count)[0, 0]


def test_best_play_takes_only_the_exchanges_that_are_allowed(showdown):
    rules, hands = replace(CHEAP, exchange_counts=(2,), forced_bet_after=(2,)), mixed_hands(5)
    solver, payouts = Solver(terms_of(rules), hands, np.ones(len(hands))), Payouts(terms_of(rules))
    for prepare in solver.preparations:
        prepare()
    finals = final_of(hands)
    standing = payouts.bet_or_fold(finals, showdown.below(finals, 0, mask_in(hands, 0)), 0)[0]
    two = [exchange_last(showdown, payouts, hands[:, order], 2)[0] for order in discard_orders(2)]
    found = solver.solve(0)
    assert found.one_card[0] == pytest.approx(standing.mean())
    assert found.best_play[0] == pytest.approx(np.max([standing, *two], axis=0).mean())
    assert found.best_play[0] > found.one_card[0]


@pytest.mark.slow
def test_five_cards_that_may_then_fold_agree_with_counting_card_by_card():
    rules, hand = replace(AWKWARD, forced_bet_after=()), "2d 3s 4c 7d Ac"
    payouts, showdown = Payouts(terms_of(rules)), showdown_with_discards(0, most=5)
    hands = np.concatenate([as_numbers(hand, UP)[0], mixed_hands(5)])
    exact = exchange_last(showdown, payouts, hands, 5)
    assert exact[:, 0] == pytest.approx(Situation(rules, hand, UP).exchange(5), rel=1e-11)
    [ceiling] = Ceilings(hands, [5]).of(showdown, payouts, np.arange(len(hands)))
    assert (ceiling >= exact[0] - 1e-12).all()
    assert (ceiling < exact[0] + 0.03).all()
