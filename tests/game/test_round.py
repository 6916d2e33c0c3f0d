from functools import reduce

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.decide import decide
from dealer_assist.game.deck import cards_left
from dealer_assist.game.events import ApprovalKind, VoidCause
from dealer_assist.game.evolve import evolve
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, Step, barred_cards, next_step
from dealer_assist.rule_files import house_rules
from tests.support import cards

QUEENS, NO_GAME, FLUSH = "Qs Qd 8c 6d", "As Qd 9c 6h", "2h 5h 9h Jh Kh"


def after(state, *commands):
    """Text stands for entering those cards."""
    for command in commands:
        command = do.EnterCards(cards(command)) if isinstance(command, str) else command
        state = reduce(evolve, decide(state, command).events, state)
    return state


def staked(*stakes, as_dealt=False):
    return after(Round(house_rules(), as_dealt), do.PlaceStakes(stakes))


def dealt(boxes=1, **stake):
    return after(staked(*(do.Stake(n, 1000, **stake) for n in range(1, boxes + 1))), "3s")


def refusal(state, command):
    with pytest.raises(Refusal) as refused:
        after(state, command)
    return refused.value


def matters(state, command):
    return [need.matter for need in decide(state, command).needs]


def test_a_third_box_must_be_blind():
    two = (do.Stake(1, 1000, player="Ann"), do.Stake(2, 1000, player="ann"))
    third = do.PlaceStakes((*two, do.Stake(3, 1000, player="Ann")))
    assert "Box 3 must be played blind" in str(refusal(Round(house_rules()), third))
    state = after(staked(*two, do.Stake(3, 1000, player="Ann", blind=True)), "3s")
    assert state.box(3).decision is Decision.BET
    assert refusal(state, do.Decide(3, Decision.FOLD)).code == "blind_box"
    assert refusal(state, do.Exchange(3, 1)).code == "blind_box"


def test_five_cards_make_the_bet_compulsory():
    state = after(dealt(2), do.Exchange(1, 5))
    assert state.box(1).decision is Decision.BET
    assert refusal(state, do.Decide(1, Decision.FOLD)).code == "must_bet"


def test_one_exchange_per_box():
    assert refusal(after(dealt(), do.Exchange(1, 2)), do.Exchange(1, 1)).code == "one_exchange"


def test_the_dealer_does_not_open_when_all_fold():
    state = after(dealt(), do.Decide(1, Decision.FOLD))
    assert (next_step(state).stage, state.computed[1].net) == (Stage.PAYMENT, -1000)


def test_no_game_asks_only_for_live_bonuses():
    state = after(dealt(3, bonus=100), do.Exchange(1, 1), do.Decide(2, Decision.FOLD))
    state = after(state, do.RestBet(), NO_GAME)
    assert next_step(state) == Step(Stage.SHOWDOWN, 3, 5)
    assert after(state, do.Muck(3)).computed[3].net == 900


def test_a_card_that_is_out_says_where():
    state = after(dealt(2), do.RestBet(), QUEENS, FLUSH)
    barred = barred_cards(state, next_step(state))
    assert str(barred["3s"]) == "3♠ is already the dealer's up card."
    assert str(barred["Qd"]) == "Q♦ is already in the dealer's hand."
    assert str(refusal(state, "Kh 2c 3c 4c 7d")) == "K♥ is already in box 2."


def test_a_replaced_dealers_card_can_reopen_the_showdown():
    state = after(dealt(), do.RestBet(), NO_GAME, do.ReplaceCard(None, "Qd", "Kd"))
    assert (next_step(state), state.computed) == (Step(Stage.SHOWDOWN, 1, 5), {})


def test_a_short_deck_is_caught_before_the_fee():
    state = after(dealt(7), do.Exchange(1, 5), do.Exchange(2, 5))
    assert cards_left(state.boxes) == 2
    assert refusal(state, do.Exchange(3, 3)).code == "short_deck"
    assert matters(state, do.RefuseExchange(3, 3)) == [ApprovalKind.SHORT_DECK]
    assert after(state, do.RefuseExchange(3, 3)) == state
    assert matters(state, do.Exchange(3, 3, reshuffle=True)) == [ApprovalKind.SHORT_DECK]
    assert cards_left(after(state, do.Exchange(3, 3, reshuffle=True)).boxes) == 9


def test_a_discard_may_come_again_only_after_a_reshuffle():
    state = after(staked(*(do.Stake(n, 1000) for n in range(1, 8)), as_dealt=True), FLUSH)
    state = after(state, "", "", "2c 3c 4c 5c 7d", "", "", "", "3s")
    state = after(state, do.Exchange(1, 5), "As Ks Qs Js 9d", do.Exchange(2, 5))
    assert "box 1's discards" in str(refusal(after(state, do.Exchange(4, 1), "7d"), "Kh"))
    state = after(state, do.Exchange(4, 3, reshuffle=True), "2c 3c 4c", "2h 5h 9h")
    assert state.box(4).cards == cards("5c 7d 2h 5h 9h")


def test_as_dealt_follows_discards_and_replacements():
    state = after(staked(do.Stake(1, 1000), as_dealt=True), "2h 5h 9h Jh 4c", "3s")
    state = after(state, do.Exchange(1, 1))
    assert refusal(state, "Kd").code == "not_in_hand"
    assert refusal(after(state, "4c"), "4c").code == "card_out"
    state = after(state, "4c", "Kh", do.RestBet(), QUEENS)
    assert (state.box(1).cards, state.computed[1].net) == (cards(FLUSH), 10000)


def test_unseen_discards_fall_back_to_a_showdown_that_must_fit():
    state = after(staked(do.Stake(1, 1000), as_dealt=True), "2h 5h 9h Jh 4c", "3s")
    state = after(state, do.Exchange(1, 1), "", do.RestBet(), QUEENS)
    assert refusal(state, "2h 5h 9h Ah Kh").code == "not_in_hand"
    assert after(state, FLUSH).computed[1].net == 10000


def test_whoever_approves_a_late_stake_is_told_both_amounts():
    state = after(staked(do.Stake(1, 1000), do.Stake(2, 500), do.Stake(3, 500)), "3s")
    late = do.PlaceStakes((do.Stake(1, 100_00, 200), do.Stake(3, 500, player="Ann")))
    assert [need.detail for need in decide(state, late).needs] == [
        "Box 2: the Ante changes from 5 to 0.",
        "Box 1: the Ante changes from 10 to 100. Box 1: the Bonus changes from 0 to 2.",
        "Box 3 changes after the deal.",
    ]


def test_what_needs_a_second_person():
    state = dealt()
    assert matters(state, do.PlaceStakes((do.Stake(1, 60000),))) == [
        ApprovalKind.OUTSIDE_LIMITS,
        ApprovalKind.LATE_STAKES,
    ]
    assert matters(state, do.VoidRound(VoidCause.MISDEAL)) == [ApprovalKind.VOID]
    state = after(state, do.RestBet())
    assert matters(state, do.Decide(1, Decision.FOLD)) == []
    state = after(state, QUEENS, FLUSH)
    assert matters(state, do.Decide(1, Decision.FOLD)) == [ApprovalKind.LATE_DECISION]
    assert matters(state, do.ReplaceCard(1, "Kh", "Kd")) == matters(state, do.Pay()) == []
    paid = after(state, do.Pay())
    assert matters(paid, do.ReplaceCard(1, "Kh", "Kd")) == [ApprovalKind.AFTER_PAYMENT]
    assert matters(paid, do.RecordPayment(1, 0)) == [ApprovalKind.AFTER_PAYMENT]
    royal = after(dealt(bonus=500), do.RestBet(), QUEENS, "Ah Kh Qh Jh Th")
    assert matters(royal, do.Pay()) == [ApprovalKind.LARGE_WIN]


def test_a_correction_changes_the_result_but_not_what_was_paid():
    paid = after(dealt(), do.RestBet(), QUEENS, FLUSH, do.Pay())
    state = after(paid, do.Correct((paid.box(1)._replace(shown=cards("2h 5h 9h Jh Kd")),)))
    assert (state.computed[1].net, state.computed_at_payment[1].net) == (-3000, 11000)
    assert state.paid(1) == 11000


def test_a_correction_cannot_leave_a_hand_unsettled():
    paid = after(dealt(), do.RestBet(), NO_GAME, do.Pay())
    assert refusal(paid, do.Correct(dealer=cards("As Kd 9c 6h 3s"))).code == "cards_missing"
