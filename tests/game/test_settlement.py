"""The worked hands run through `settle` in the sheet tests. These are the edges of the rules."""

import pytest

from dealer_assist.game.basis import Basis
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.explanation import explain
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.settlement import settle
from dealer_assist.rule_files import house_rules, rules_from_text
from tests.support import cards

QUEENS, NO_GAME = cards("Qs Qd 8c 6d 3s"), cards("As Qd 9c 6h 3s")


def box(hand="", **facts):
    return Box(1, 1000, decision=Decision.BET, shown=cards(hand) or None)._replace(**facts)


def lines(settlement):
    return {line.wager: (line.action, line.amount) for line in settlement.lines}


def test_a_house_that_returns_the_ante_still_pays_it_on_no_game():
    rules = rules_from_text('ante_on_win = "push"')
    assert lines(settle(rules, box("Ks Kd 2c 3d 5h"), QUEENS)) == {
        "ante": ("PUSH", 0),
        "bet": ("PAY", 2000),
    }
    assert lines(settle(rules, box(), NO_GAME)) == {"ante": ("PAY", 1000), "bet": ("PUSH", 0)}


def test_each_maximum_caps_its_own_wager():
    rules = rules_from_text("max_bet_payout = 500\nmax_bonus_payout = 700")
    royal = box("Ah Kh Qh Jh Th", bonus=100)
    settlement = settle(rules, royal, QUEENS)
    assert [line.amount for line in settlement.lines] == [1000, 50000, 70000]
    assert "Bet 20 pays 100:1, limited to the maximum of 500." in explain(rules, royal, QUEENS)


def test_a_fraction_of_a_cent_goes_to_the_player():
    rules = rules_from_text("exchange_fees = [1.5, 2, 3, 2, 1]")
    fee = settle(rules, box(ante=505, exchange=1), NO_GAME).lines[-1]
    assert (fee.amount, fee.basis) == (-757, Basis.FEE_ROUNDED)


def test_a_void_returns_every_stake_and_fee():
    settlement = settle(house_rules(), box(bonus=500, exchange=3, void=True), None)
    assert [(line.action, line.stake) for line in settlement.lines] == [
        ("RETURN", stake) for stake in (1000, 2000, 500, 3000)
    ]
    assert settlement.net == 0


def test_a_folded_flush_wins_no_bonus():
    folded = box("2h 5h 9h Jh Kh", bonus=500, decision=Decision.FOLD)
    assert settle(house_rules(), folded, NO_GAME).net == -1500


@pytest.mark.parametrize(
    ("facts", "dealer"),
    [({}, QUEENS), ({"mucked": True}, QUEENS), ({"bonus": 100}, NO_GAME), ({}, None)],
)
def test_nothing_is_guessed_about_cards_that_matter(facts, dealer):
    with pytest.raises(Refusal) as refused:
        settle(house_rules(), box(**facts), dealer)
    assert refused.value.code == "cards_missing"


@pytest.mark.parametrize(
    ("hand", "dealer", "sentence"),
    [
        (
            "5h 5s Ks 9c 8h",
            "5c 5d Qs 9d 7s",
            "Both hold a pair of fives; the king beats the queen. Bet 20 pays 1:1.",
        ),
        (
            "Ah Kc 9d 7s 2d",
            "As Kd 9c 7h 3s",
            "Both hold Ace-King; the dealer's three beats the two.",
        ),
        ("9h 9c Kd 7s 4d", "9s 9d Kc 7h 4s", "Both hold a pair of nines and all five ranks"),
        (
            "Ah 2d 3c 4s 5d",
            "6s 6d 6c 2h 2s",
            "The player holds a five-high straight; the dealer holds a full house, sixes over twos",
        ),
        ("Ah Ad 3c 4s 5d", "As Qd 9c 6h 3s", "The dealer has no game: ace high is below Ace-King."),
    ],
)
def test_a_settlement_explains_itself(hand, dealer, sentence):
    assert explain(house_rules(), box(hand), cards(dealer)).startswith(sentence)


@pytest.mark.parametrize(
    ("played", "due"),
    [
        (box("Ks Kd 2c 3d 5h", bonus=100), {"PAY": 3000, "TAKE": 100}),
        (box("4s 4d 2c 3d 7h"), {"TAKE": 3000}),
        (box("4s 4d 2c 3d 7h", exchange=1, bonus=100), {"TAKE": 3000}),
        (box(decision=Decision.FOLD), {}),
        (box(void=True, bonus=100), {"RETURN": 3100}),
    ],
)
def test_the_chips_due_are_not_netted_and_leave_out_what_was_taken_earlier(played, due):
    assert settle(house_rules(), played, QUEENS).chips_due == due
