import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.events import ApprovalKind
from dealer_assist.game.explanation import explain
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, Step, next_step
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.settlement import Action, paid_early, settle
from dealer_assist.game.wagers import Wager
from dealer_assist.rule_files import house_rules, rules_from_text
from tests.game.test_house_rules import PAID_FIRST, dealt
from tests.game.test_round import FLUSH, NO_GAME, QUEENS, after, matters, refusal
from tests.support import cards

JACKPOT = '[jackpot]\nstake = 1\nroyal_flush = "100%"\nstraight_flush = "10%"\nflush = 50'
RULES = rules_from_text(JACKPOT)
STRAIGHT_FLUSH = "7h 8h 9h Th Jh"


def opened(dealer=QUEENS):
    return after(dealt(JACKPOT, jackpot=100), do.RestBet(), dealer)


def test_it_survives_its_text_and_is_offered_only_where_the_rules_have_it():
    assert parse_rules(rules_text(RULES)) == RULES
    assert (Wager.JACKPOT in RULES.wagers, Wager.JACKPOT in house_rules().wagers) == (True, False)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("flush = 50", "needs a stake"),
        ("stake = 1", "at least one prize"),
        ('stake = 1\nflush = "150%"', "share of the meter"),
        ("stake = 1\nflush = 10%", "in quotes"),
        ("stake = 1\nflush = -5", "above zero"),
        ("stake = 1\nflsh = 5", "Did you mean 'flush'"),
    ],
)
def test_a_bad_table_is_named(lines, cause):
    with pytest.raises(Refusal, match=cause):
        rules_from_text(f"[jackpot]\n{lines}")


@pytest.mark.parametrize(
    ("facts", "net"),
    [
        ({}, 4900),
        ({"shown": cards("2h 5h 9h Jh Kd")}, -100),
        ({"shown": None, "lost": True}, -100),
        ({"decision": Decision.FOLD}, -100),
        ({"exchange": 1}, -100),
        ({"void": True}, 0),
        ({"shown": cards(STRAIGHT_FLUSH), "meter": 1_234_561}, 123_457 - 100),
    ],
)
def test_the_stake_comes_back_only_on_a_void(facts, net):
    box = Box(1, 1000, decision=Decision.BET, shown=cards(FLUSH), jackpot=100)._replace(**facts)
    assert settle(RULES, box, cards("Qs Qd Qc 6d 6s")).amount(Wager.JACKPOT) == net


def test_the_stake_is_fixed():
    def staking(amount):
        return do.PlaceStakes((do.Stake(1, 1000, jackpot=amount),))

    assert "must be 1" in refusal(Round(RULES), staking(200)).message
    assert "have none" in refusal(Round(house_rules()), staking(100)).message


def test_with_no_game_the_hand_is_still_looked_at_and_any_prize_needs_a_second_person():
    state = opened(NO_GAME)
    assert next_step(state) == Step(Stage.SHOWDOWN, 1, 5)
    assert after(state, do.Muck(1)).settlement(1).chips_due == {Action.PAY: 1000}
    state = after(state, FLUSH)
    assert state.settlement(1).chips_due == {Action.PAY: 1000 + 5000}
    assert matters(state, do.Pay()) == [ApprovalKind.JACKPOT]


def test_a_share_waits_for_the_meter_and_is_approved_with_its_reading():
    state = after(opened(), STRAIGHT_FLUSH)
    assert (next_step(state), state.computed) == (Step(Stage.METER, 1), {})
    assert refusal(state, do.Pay()).code == "out_of_turn"
    assert refusal(state, do.ReadMeter(1, 0)).code == "bad_meter"
    assert matters(state, do.ReadMeter(1, 5_000_000)) == [ApprovalKind.JACKPOT]
    state = after(state, do.ReadMeter(1, 5_000_000))
    assert (state.computed[1].jackpot, matters(state, do.Pay())) == (499_900, [])
    assert "10% of the meter at 50,000" in explain(RULES, state.box(1), state.dealer)
    assert matters(state, do.ReplaceCard(1, "7h", "Qh")) == []
    paid = after(state, do.Pay())
    assert matters(paid, do.ReadMeter(1, 500_000)) == [ApprovalKind.AFTER_PAYMENT]
    assert after(paid, do.ReadMeter(1, 500_000)).paid(1) == paid.paid(1)


def test_a_mended_card_that_raises_the_share_needs_approving_again():
    state = after(opened(), "9h Th Jh Qh Kh", do.ReadMeter(1, 5_000_000))
    assert matters(after(state, do.ReplaceCard(1, "9h", "Ah")), do.Pay()) == [ApprovalKind.JACKPOT]


def test_no_meter_is_read_for_a_fixed_prize():
    assert refusal(after(opened(), FLUSH), do.ReadMeter(1, 5000)).code == "out_of_turn"


def test_it_follows_the_bonus_on_an_exchange():
    state = dealt(PAID_FIRST + JACKPOT, jackpot=100)
    assert matters(state, do.Exchange(1, 1, first_cards=cards(FLUSH))) == [ApprovalKind.JACKPOT]
    state = after(state, do.Exchange(1, 1, first_cards=cards(STRAIGHT_FLUSH)))
    assert (next_step(state).stage, paid_early(state.rules, state.box(1))) == (Stage.METER, {})
    assert matters(state, do.ReadMeter(1, 70_000)) == [ApprovalKind.JACKPOT]
    state = after(state, do.ReadMeter(1, 70_000))
    assert paid_early(state.rules, state.box(1)) == {Wager.JACKPOT: 7000}
    state = after(state, do.RestBet(), NO_GAME)
    assert (state.settlement(1).chips_due, matters(state, do.Pay())) == ({Action.PAY: 1000}, [])


@pytest.mark.parametrize(
    ("prize", "on_void", "why"),
    [
        (50, (Action.TAKE, 4500), "the 45 that it won before the exchange is taken back"),
        (5, (Action.RETURN, 0), "less the 5 that it was paid"),
        (2, (Action.RETURN, 300), "less the 2 that it was paid"),
    ],
)
def test_a_prize_of_any_size_is_approved_and_paid_before_the_exchange(prize, on_void, why):
    state = dealt(f"{PAID_FIRST}[jackpot]\nstake = 5\nflush = {prize}", jackpot=500)
    claim = do.Exchange(1, 1, first_cards=cards(FLUSH))
    assert matters(state, claim) == [ApprovalKind.JACKPOT]
    state = after(state, claim, do.RestBet(), NO_GAME)
    assert paid_early(state.rules, state.box(1)) == {Wager.JACKPOT: prize * 100}
    assert state.settlement(1).chips_due == {Action.PAY: 1000}
    void = state.box(1)._replace(void=True)
    line = settle(state.rules, void, None).lines[-1]
    assert (line.wager, (line.action, line.chips)) == (Wager.JACKPOT, on_void)
    assert why in explain(state.rules, void, None)
