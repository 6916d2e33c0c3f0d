"""Exchanges, blind boxes and the bonus as other houses deal them."""

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.events import ApprovalKind, VoidCause
from dealer_assist.game.explanation import explain
from dealer_assist.game.payment import change_in_paid_first, change_in_taken
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, Step, barred_cards, next_step
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.settlement import Action, paid_early, settle, taken_early
from dealer_assist.game.wagers import Wager
from dealer_assist.rule_files import house_rules, rules_from_text
from tests.game.test_round import FLUSH, NO_GAME, QUEENS, after, matters, refusal
from tests.support import cards

PAID_FIRST = 'bonus_on_exchange = "paid_first"\n'
STRAIGHT, DRAWN_FLUSH = cards("4h 5h 6h 7h 8d"), "4h 5h 6h 7h Kh"


def dealt(text, **stake):
    stakes = do.PlaceStakes((do.Stake(1, 1000, **stake),))
    return after(Round(rules_from_text(text)), stakes, "3s")


def test_the_defaults_leave_the_text_as_it_was():
    spelt_out = (
        "exchange_counts = [5, 4, 3, 2, 1]\nforced_bet_after = [5]\nblind_boxes = true\n"
        'bonus_on_exchange = "forfeited"\nbonus_on_loss = "paid"\nname = "House sheet"'
    )
    assert rules_text(rules_from_text(spelt_out)) == rules_text(house_rules())


def test_the_new_rules_survive_their_text():
    rules = rules_from_text(
        "exchange_counts = [1, 2]\nexchange_fees = [1, 1.5]\nforced_bet_after = []\n"
        f'blind_boxes = false\n{PAID_FIRST}bonus_on_loss = "lost"'
    )
    assert parse_rules(rules_text(rules)) == rules
    assert (rules.fee(1001, 2), rules.blind_boxes) == (1501, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("exchange_counts = [1, 3]\nexchange_fees = [1, 2]", "which is 3"),
        ("exchange_counts = 1", "such as [1, 2]"),
        ("exchange_counts = [0]", "from 1 to 5"),
        ('blind_boxes = "no"', "true or false"),
        ('bonus_on_loss = "push"', '"paid" or "lost"'),
        (f"bonus_on_loss = 0x{'f' * 5000}", '"paid" or "lost"'),
    ],
    ids=range(6),
)
def test_a_bad_rule_is_named(text, cause):
    with pytest.raises(Refusal) as refused:
        rules_from_text(text)
    assert cause in refused.value.message


def test_only_the_allowed_exchanges_are_taken():
    state = dealt("exchange_counts = [1, 2]\nexchange_fees = [1, 1.5]")
    assert after(state, do.Exchange(1, 2)).box(1).exchange == 2
    assert "allow only 1, 2" in refusal(state, do.Exchange(1, 5)).message
    assert refusal(state, do.AmendDecision(1, 3, Decision.BET)).code == "bad_exchange"
    assert "no exchange" in refusal(dealt("exchange_counts = []"), do.Exchange(1, 1)).message


def test_the_rules_say_which_exchanges_force_the_bet():
    state = dealt("forced_bet_after = [1]")
    assert refusal(after(state, do.Exchange(1, 1)), do.Decide(1, Decision.FOLD)).code == "must_bet"
    assert after(state, do.Exchange(1, 5), do.Decide(1, Decision.FOLD)).computed[1].net == -2000


def test_a_house_with_no_blind_boxes():
    state = Round(rules_from_text("blind_boxes = false\nopen_boxes = 1"))
    assert refusal(state, do.PlaceStakes((do.Stake(1, 1000, blind=True),))).code == "blind_box"
    two = do.PlaceStakes(tuple(do.Stake(n, 1000, player="Ann") for n in (1, 2)))
    assert "cannot play box 2" in refusal(state, two).message


@pytest.mark.parametrize(
    ("dealer", "bonus"),
    [("Qs Qd Qc 6d 6s", -100), ("2s 5s 9s Js Ks", 7500), ("As Qd 9c 6h 3s", 7500)],
)
def test_a_bonus_can_be_lost_with_the_hand_but_not_on_a_tie(dealer, bonus):
    box = Box(1, 1000, 100, decision=Decision.BET, shown=cards(FLUSH))
    rules = rules_from_text('bonus_on_loss = "lost"')
    assert settle(rules, box, cards(dealer)).amount(Wager.BONUS) == bonus


def test_a_bonus_claimed_before_the_exchange_is_paid_then_and_only_then():
    before = dealt(PAID_FIRST, bonus=100)
    state = after(before, do.Exchange(1, 1, first_cards=STRAIGHT))
    assert paid_early(state.rules, state.box(1)) == {Wager.BONUS: 5000}
    assert taken_early(state.rules, state.box(1)) == {Wager.FEE: 1000}
    assert change_in_taken(state, before) == {1: -1000}
    assert change_in_paid_first(state, before) == {1: -5000}
    state = after(state, do.RestBet(), QUEENS)
    assert "8d" not in barred_cards(state, Step(Stage.SHOWDOWN, 1, 5))
    assert refusal(state, do.EnterCards(cards(FLUSH))).code == "not_in_hand"
    result = after(state, DRAWN_FLUSH).settlement(1)
    assert (result.net, result.chips_due) == (1000 + 10000 + 5000 - 1000, {Action.PAY: 11000})


def test_what_was_paid_first_stays_paid_on_a_fold_and_comes_back_on_a_void():
    state = after(dealt(PAID_FIRST, bonus=100), do.Exchange(1, 1, first_cards=STRAIGHT))
    folded = after(state, do.Decide(1, Decision.FOLD))
    assert (folded.computed[1].net, folded.settlement(1).chips_due) == (3000, {})
    void = after(state, do.VoidRound(VoidCause.MISDEAL))
    assert void.settlement(1).chips_due == {Action.TAKE: 5000, Action.RETURN: 2000}
    assert "the 50 that it won before the exchange" in explain(void.rules, void.box(1), None)


def test_with_no_claim_the_bonus_is_lost_even_to_a_drawn_flush():
    state = after(dealt(PAID_FIRST, bonus=100), do.Exchange(1, 1), do.RestBet(), QUEENS, FLUSH)
    assert state.computed[1].bonus == -100


def test_the_house_sheet_takes_no_claim():
    claim = do.Exchange(1, 1, first_cards=STRAIGHT)
    assert refusal(dealt("", bonus=100), claim).code == "no_claim"
    box = Box(1, 1000, 100, exchange=1, decision=Decision.FOLD, first_cards=STRAIGHT)
    assert settle(house_rules(), box, None).amount(Wager.BONUS) == -100


def test_a_large_win_paid_first_is_approved_once_and_before_its_chips_move():
    state = dealt(f"{PAID_FIRST}large_win = 40", bonus=100)
    claim = do.Exchange(1, 1, first_cards=STRAIGHT)
    assert matters(state, claim) == [ApprovalKind.LARGE_WIN]
    assert matters(after(state, claim, do.RestBet(), "As Qd 9c 6s"), do.Pay()) == []


def test_a_card_mended_into_a_large_claim_needs_the_same_approval():
    near = do.Exchange(1, 1, first_cards=cards("4h 5h 6h 7h 9d"))
    state = after(dealt(f"{PAID_FIRST}large_win = 40", bonus=100), near)
    assert matters(state, do.ReplaceCard(1, "9d", "8d")) == [ApprovalKind.LARGE_WIN]
    assert ApprovalKind.LATE_DECISION in matters(state, do.AmendClaim(1, STRAIGHT))


def test_claimed_cards_are_out_of_the_deck():
    state = after(dealt(PAID_FIRST, bonus=100), do.Exchange(1, 1, first_cards=STRAIGHT))
    state = after(state, do.RestBet())
    assert next_step(state).stage is Stage.DEALER
    assert refusal(state, do.EnterCards(cards(NO_GAME))).code == "card_out"
