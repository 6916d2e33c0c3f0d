import pytest

from dealer_assist.analysis.what_if import WhatIf
from dealer_assist.game.box import Decision
from dealer_assist.game.refusal import Refusal
from tests.support import cards, play


@pytest.fixture
def state(table):
    return play(table, hands=("2h 5h 9h Jh Kd", None), bonus=100).state


def test_one_card_turns_a_loss_into_a_flush_and_its_bonus(state):
    recorded = WhatIf.of(state, 1)
    assert recorded.settled()[0].net == state.computed[1].net == -3100
    assert recorded.with_card(4, "Kh").settled()[0].net == 11000 + 7500
    assert recorded.with_card(4, "Kh").with_play(Decision.BET, 1).settled()[0].net == 9900
    assert recorded.with_play(None, 0).settled()[0].net == 0


def test_the_gain_is_known_only_when_both_versions_can_be_settled(state):
    recorded = WhatIf.of(state, 1)
    flush, impossible = recorded.with_card(4, "Kh"), recorded.with_card(0, "Qs")
    assert (flush.gain_over(recorded), recorded.gain_over(flush)) == (21600, -21600)
    assert (impossible.gain_over(recorded), recorded.gain_over(impossible)) == (None, None)


def test_a_folded_box_needs_all_five_cards_before_it_can_bet(state):
    supposed = WhatIf.of(state, 2).with_play(Decision.BET, 0)
    for slot, card in enumerate(cards("2h 3h 4h 7h Ah")):
        with pytest.raises(Refusal, match="cards"):
            supposed.settled()
        supposed = supposed.with_card(slot, card)
    assert supposed.settled()[0].net == 18500
    assert supposed.clashes() == ["2♥ is recorded in box 1."]


def test_a_card_taken_from_the_dealer_is_missed_there(state):
    supposed = WhatIf.of(state, 1).with_card(0, "Qs")
    assert supposed.clashes() == ["Q♠ is recorded in the dealer's hand."]
    with pytest.raises(Refusal, match="dealer's cards are needed"):
        supposed.settled()


def test_impossible_play_is_refused(state):
    with pytest.raises(Refusal, match="must bet"):
        WhatIf.of(state, 1).with_play(Decision.FOLD, 5).settled()
