from collections import Counter
from random import Random

import pytest

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import parse_cards
from dealer_assist.game.facts import check_facts
from dealer_assist.game.ranking import Hand, ranks_of, strength
from dealer_assist.game.settlement import Outcome
from dealer_assist.practice.calls import Call, right_calls
from dealer_assist.practice.cases import CallCase, deal_case, kinds_under, set_of_cases
from dealer_assist.practice.topics import CaseKind
from dealer_assist.rule_files import house_rules, ready_rules, rules_from_text

CAPPED = rules_from_text("max_bet_payout = 2000\nmax_bonus_payout = 1000")


def many(kind, rules=None):
    rng = Random(1)
    return [deal_case(rng, rules or house_rules(), kind) for _ in range(80)]


@pytest.mark.parametrize("rules", [*ready_rules().values(), CAPPED], ids=lambda rules: rules.name)
def test_every_case_could_be_dealt_under_its_rules_and_most_are_hard(rules):
    rng = Random(2)
    cases = [case for _ in range(10) for case in set_of_cases(rng, rules)]
    for case in cases:
        check_facts(rules, [case.box], case.dealer)
        assert rules.limits_breach(case.box.stakes) is None
    kinds = Counter(case.kind for case in cases)
    assert set(kinds) == set(kinds_under(rules))
    assert kinds[CaseKind.ORDINARY] == len(cases) // 5


def test_only_the_cases_that_the_rules_can_produce_are_offered():
    assert CaseKind.MAXIMUM in kinds_under(CAPPED)
    assert CaseKind.MAXIMUM not in kinds_under(house_rules())
    assert CaseKind.MAXIMUM not in kinds_under(rules_from_text("max_bet_payout = 100000"))
    assert CaseKind.FEE not in kinds_under(rules_from_text("exchange_counts = []"))


def test_close_kickers_differ_in_one_rank_and_go_every_way():
    cases = many(CaseKind.KICKERS)
    for case in cases:
        ours, theirs = (Counter(card[0] for card in hand) for hand in (case.box.cards, case.dealer))
        assert (ours - theirs).total() <= 1
    outcomes = {case.settlement.outcome for case in cases}
    assert outcomes == {Outcome.WIN, Outcome.LOSE, Outcome.STANDOFF}


def test_each_kind_is_what_its_name_says():
    dealers = {case.settlement.dealer_hand for case in many(CaseKind.ACE_KING)}
    assert dealers == {Hand.ACE_KING, Hand.HIGH_CARD}
    for case in many(CaseKind.LOW_STRAIGHT):
        assert (5, 4, 3, 2, 1) in [ranks_of(strength(h)) for h in (case.box.cards, case.dealer)]
    for kind, outcome in [
        (CaseKind.BONUS_NO_GAME, Outcome.NO_GAME),
        (CaseKind.BONUS_BEATEN, Outcome.LOSE),
    ]:
        for case in many(kind):
            assert case.settlement.outcome is outcome
            assert right_calls(case)[Call.PAY] >= 50 * case.box.bonus > 0
    assert {case.box.exchange for case in many(CaseKind.FEE)} == {1, 2, 3, 4, 5}
    for case in many(CaseKind.MAXIMUM, CAPPED):
        assert {line.amount for line in case.settlement.lines} & {2000_00, 1000_00}


@pytest.mark.parametrize(
    ("exchange", "dealer", "calls"),
    [
        (0, "Qs Qd 8c 6d 3s", {Call.QUALIFIES: True, Call.WINNER: Outcome.WIN, Call.PAY: 185_00}),
        (0, "As Qd 8c 6d 3s", {Call.QUALIFIES: False, Call.PAY: 85_00}),
        (0, "Qs Qd Qc 6d 6s", {Call.QUALIFIES: True, Call.WINNER: Outcome.LOSE, Call.PAY: 75_00}),
        (3, "As Qd 8c 6d 3s", {Call.FEE: 30_00, Call.QUALIFIES: False, Call.PAY: 10_00}),
    ],
)
def test_the_right_calls_for_a_flush_with_a_bonus(exchange, dealer, calls):
    flush = parse_cards("2h 5h 9h Jh Kh")
    box = Box(1, 10_00, 1_00, exchange=exchange, decision=Decision.BET, shown=flush)
    case = CallCase(CaseKind.ORDINARY, house_rules(), box, parse_cards(dealer))
    assert list(right_calls(case).items()) == list(calls.items())
