from random import Random

import pytest

from dealer_assist.demo.croupier import Croupier, Mishap
from dealer_assist.demo.crowd import Crowd
from dealer_assist.demo.dealing import deal_round
from dealer_assist.game.cards import DECK
from dealer_assist.game.settlement import settle
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.rule_files import rules_from_text
from dealer_assist.services.station import Credentials
from tests.support import training_table

RICH_DECK = tuple(card for card in DECK if card[0] in "89TJQKA")
"""Bonus hands are common in it."""
PAID_FIRST = 'boxes = 3\nbonus_on_exchange = "paid_first"\nexchange_counts = [1, 2]\n'
JACKPOT = '[jackpot]\nstake = 1\ntwo_pair = "1%"\nthree_of_a_kind = 50\n'


def played(folder, clock, rule_text, deck=DECK, rounds=60, as_dealt=False):
    """Every box that was dealt. Each was accepted by a real table, and settled as dealt."""
    rules, rng, boxes = rules_from_text(rule_text), Random(1), []
    table = training_table(folder, clock, rules=rules)
    with table.station as station:
        station.record(TerminalSaved(as_dealt))
        croupier = Croupier(table, rng, Credentials("manager"), lambda seconds: None)
        crowd = Crowd(rng, rules)
        for _ in range(rounds):
            deal = deal_round(rng, crowd.next_stakes(), deck, rules=rules)
            truth = croupier.play(deal, rng.choice([None] * 9 + list(Mishap)))
            nets = {number: result.net for number, result in table.log.state.computed.items()}
            assert nets == {b.number: settle(rules, b, truth.dealer).net for b in truth.boxes}
            boxes += table.log.state.boxes
    return boxes


@pytest.mark.parametrize("counts", [[], [1]])
def test_customers_make_only_the_exchanges_allowed(folder, clock, counts):
    text = f"exchange_counts = {counts}\nforced_bet_after = {counts}\n"
    boxes = played(folder, clock, f"{text}blind_boxes = false\nopen_boxes = 1")
    assert {box.exchange for box in boxes} == {0, *counts}
    assert not any(box.blind for box in boxes)


def test_customers_claim_a_bonus_before_they_exchange(folder, clock):
    assert any(box.first_cards for box in played(folder, clock, PAID_FIRST, RICH_DECK, 120))


@pytest.mark.parametrize("as_dealt", [False, True])
def test_customers_stake_on_the_jackpot_and_win_it(folder, clock, as_dealt):
    boxes = played(folder, clock, PAID_FIRST + JACKPOT, RICH_DECK, 60, as_dealt)
    assert {box.jackpot for box in boxes} == {0, 100}
    assert {bool(box.exchange) for box in boxes if box.meter} == {False, True}
