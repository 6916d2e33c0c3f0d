"""What the trainee sees of a round, and the slips found in it."""

from functools import reduce

import pytest

from dealer_assist.demo.dealing import Deal
from dealer_assist.game import commands as do
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.game.decide import decide
from dealer_assist.game.evolve import evolve
from dealer_assist.game.round import Round
from dealer_assist.practice.in_view import all_that_was_seen, in_view
from dealer_assist.practice.slips import find_slips
from dealer_assist.rule_files import house_rules

BET, FOLD = Decision.BET, Decision.FOLD
FLUSH, FOLDED, ACES = cards("2h 5h 9h Jh Kh"), cards("2s 4s 7d 9c Jd"), cards("As Ad 2c 3c 4d")
DEAL = Deal(
    cards("Qs Qd 8c 6d 3s"),
    (
        Box(1, 10_00, 1_00, decision=BET, dealt=FLUSH),
        Box(2, 5_00, decision=FOLD, dealt=FOLDED),
        Box(3, 20_00, exchange=1, decision=BET, dealt=(*ACES[:4], "Tc"))._replace(
            discards=("Tc",), drawn=("4d",)
        ),
    ),
)
STAKES = tuple(map(do.Stake.of, DEAL.boxes))
PLAY = (
    *(do.PlaceStakes(STAKES), do.EnterCards(("3s",)), do.Decide(2, FOLD), do.Exchange(3, 1)),
    *(do.RestBet(), do.EnterCards(DEAL.dealer[:4]), do.ShowHand(3, ACES), do.ShowHand(1, FLUSH)),
    do.Pay(),
)


def entered(commands):
    state = Round(house_rules())
    for command in commands:
        state = reduce(evolve, decide(state, command).events, state)
    return state


@pytest.mark.parametrize(
    ("done", "turned", "dealer", "moves", "face_up"),
    [
        (0, None, 0, [(0, None)] * 3, {}),
        (1, None, 1, [(0, None)] * 3, {}),
        (2, None, 1, [(0, BET), (0, FOLD), (0, None)], {}),
        (3, None, 1, [(0, BET), (0, FOLD), (1, None)], {}),
        (4, None, 1, [(0, BET), (0, FOLD), (1, BET)], {}),
        (5, None, 5, None, {}),
        (6, 3, 5, None, {3: ACES}),
        (6, 2, 5, None, {}),
        (7, 1, 5, None, {3: ACES, 1: FLUSH}),
        (8, None, 5, None, {1: FLUSH}),
    ],
)
def test_nothing_is_seen_before_its_moment(done, turned, dealer, moves, face_up):
    seen = in_view(DEAL, entered(PLAY[:done]), turned)
    assert seen.dealer == DEAL.dealer[5 - dealer :]
    assert moves is None or [(box.exchange, box.decision) for box in seen.boxes] == moves
    assert {box.number: box.cards for box in seen.boxes if box.cards} == face_up
    assert not any(box.dealt or box.discards or box.drawn for box in seen.boxes)


def test_with_no_game_only_a_live_bonus_is_ever_opened():
    seen = all_that_was_seen(DEAL._replace(dealer=cards("Qs Td 8c 6d 3s")))
    assert [box.cards for box in seen.boxes] == [FLUSH, None, None]


@pytest.mark.parametrize(
    ("changes", "slips"),
    [
        ({}, []),
        ({7: do.ShowHand(1, FLUSH[::-1])}, []),
        ({1: do.EnterCards(("3d",))}, ["The up card was 3♠, and you entered 3♦."]),
        (
            {7: do.ShowHand(1, cards("2h 5h 9h Jh Kd"))},
            [
                "Box 1 held K♥, and you entered K♦.",
                "The player's net at box 1 should be +185, and you settled −31.",
            ],
        ),
        (
            {0: do.PlaceStakes((STAKES[0], do.Stake(2, 15_00), STAKES[2]))},
            [
                "Box 2's Ante was 5, and you entered 15.",
                "The player's net at box 2 should be −5, and you settled −15.",
            ],
        ),
        (
            {3: do.Exchange(3, 2)},
            [
                "Box 3 exchanged 1 card, and you entered 2.",
                "The player's net at box 3 should be +40, and you settled +20.",
            ],
        ),
        (
            {0: do.PlaceStakes(STAKES[::2]), 2: do.Decide(1, BET)},
            ["Box 2 was in play, and you left it out."],
        ),
    ],
)
def test_each_slip_is_named_with_what_it_cost(changes, slips):
    state = entered(changes.get(place, command) for place, command in enumerate(PLAY))
    assert [slip.text for slip in find_slips(DEAL, state)] == slips
