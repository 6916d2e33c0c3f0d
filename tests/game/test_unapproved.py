"""`unapproved_steps` reads events and `decide` reads commands. The two must agree."""

from collections import Counter, namedtuple
from random import Random

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game import events as ev
from dealer_assist.game.cards import DECK
from dealer_assist.game.decide import decide
from dealer_assist.game.deck import places
from dealer_assist.game.history import plan_undo, replay
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Stage, next_step
from dealer_assist.game.unapproved import unapproved_steps
from dealer_assist.rule_files import rules_from_text
from tests.services.test_any_commands import sensible_command, wild_command
from tests.support import cards

Entry = namedtuple("Entry", "seq part event")
PAID_FIRST = 'bonus_on_exchange = "paid_first"\n'
JACKPOT = '[jackpot]\nstake = 1\npair = "1%"\ntwo_pair = 50\n'


def written(past, events):
    return [*past, *(Entry(len(past) + 1 + part, part, e) for part, e in enumerate(events))]


def any_command(rng, state):
    """Claims, prizes and mended cards are common."""
    step, box = next_step(state), rng.choice(state.boxes).number
    held = state.box(box)
    out = {card for card, _, _ in places(state.boxes, state.dealer_cards)}
    free = [card for card in DECK if card not in out]
    five = tuple(rng.sample(free, 5))
    if rng.random() < 0.2:
        return wild_command(rng, state)
    if rng.random() < 0.25:
        known = [*(held.first_cards or ()), *(held.shown or ()), *five[:2]]
        return rng.choice(
            [
                *[do.SwapCards(*rng.sample(known, 2))] * 2,
                do.ReplaceCard(box, rng.choice(known), five[4]),
                do.AmendClaim(box, rng.choice([(), five])),
                do.ReadMeter(box, rng.choice([70_000, 900_000])),
                do.ApproveWins(),
            ]
        )
    if step.stage is Stage.METER:
        return do.ReadMeter(step.box, 50_000)
    if step.stage is Stage.DECISIONS and rng.random() < 0.5:
        return do.Exchange(step.box, rng.randint(1, 2), first_cards=five)
    if step.stage is Stage.SHOWDOWN and (first := state.box(step.box).first_cards):
        drawn = [card for card in five if card not in first][: state.box(step.box).exchange]
        return do.EnterCards((*first[len(drawn) :], *drawn))
    return sensible_command(rng, state)


def check_rounds(text, as_dealt, rounds):
    rng, rules, seen = Random(1), rules_from_text(text), Counter()
    for _ in range(rounds):
        stakes = (ev.BoxStaked(n, 1000, 100, jackpot=100 if rules.jackpot else 0) for n in (1, 2))
        past = written([], [ev.RoundStarted("", "", as_dealt=as_dealt), *stakes])
        state = replay(rules, past)
        for _ in range(35):
            command = any_command(rng, state)
            try:
                is_undo = type(command) is do.Undo
                events, needs = plan_undo(state, past) if is_undo else decide(state, command)
            except Refusal:
                continue
            # Closing a round that has all its results records just what paying it does.
            if events and type(command) is not do.CloseUnfinished:
                missed = unapproved_steps(rules, written(past, events))
                assert bool(missed) == bool(needs), (command, needs, state)
            approvals = [ev.Approved(need.matter, "Sven", "", need.box) for need in needs]
            past = written(past, [*approvals, *events])
            state = replay(rules, past)
            seen.update(map(type, events))
            if not state.boxes or len(state.boxes) > 3:
                break
        assert not unapproved_steps(rules, past)
    assert bool(seen[ev.MeterRead]) == bool(rules.jackpot)
    assert bool(seen[ev.HandClaimed]) == rules.pays_first


def test_a_step_is_listed_exactly_when_it_needed_a_second_person_and_had_none():
    check_rounds(PAID_FIRST + JACKPOT, as_dealt=False, rounds=30)


@pytest.mark.slow
@pytest.mark.parametrize("as_dealt", [False, True])
@pytest.mark.parametrize("text", [PAID_FIRST, JACKPOT, PAID_FIRST + JACKPOT])
def test_the_same_over_many_rounds(text, as_dealt):
    check_rounds(text, as_dealt, rounds=100)


def test_a_dealer_alone_may_swap_a_card_of_a_claim_but_not_replace_the_claim():
    rules = rules_from_text(PAID_FIRST)
    past = written([], [ev.RoundStarted("", ""), ev.BoxStaked(1, 1000, 100)])
    for command in (
        do.EnterCards(cards("3s")),
        do.Exchange(1, 1, first_cards=cards("4h 5h 6h 7h 8d")),
        do.RestBet(),
        do.EnterCards(cards("Qs Qd 8c 6d")),
        do.EnterCards(cards("4h 5h 6h 7h Kh")),
    ):
        past = written(past, decide(replay(rules, past), command).events)
    swap = decide(replay(rules, past), do.SwapCards("8d", "Kh"))
    assert not swap.needs and not unapproved_steps(rules, written(past, swap.events))
    other = decide(replay(rules, past), do.AmendClaim(1, cards("4h 5h 6h Kh 2c")))
    assert unapproved_steps(rules, written(past, other.events))
