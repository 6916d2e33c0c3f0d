"""Chips move at a claim, so a claim that a dealer alone takes back is an exception."""

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import parse_cards
from dealer_assist.rule_files import rules_from_text
from dealer_assist.services.configure import save_rules
from tests.reports.reading import report
from tests.support import enter, login


def claim(live):
    save_rules(live.station, rules_from_text('bonus_on_exchange = "paid_first"'), login("Mara"))
    live.do(do.PlaceStakes((do.Stake(1, 10_00, 5_00),)))
    enter(live, "3s")
    live.do(do.Exchange(1, 1, first_cards=parse_cards("5h 6h 7h 8h 9d")))


@pytest.mark.parametrize(
    ("changes", "listed"),
    [
        ([], False),
        ([do.Undo()], True),
        ([do.ReplaceCard(1, "9d", "2d")], True),
        ([do.AmendDecision(1, 0, Decision.BET)], True),
        ([do.ReplaceCard(1, "9d", "9c")], False),
    ],
)
def test_a_claim_is_listed_if_its_payment_changed(live, folder, changes, listed):
    claim(live)
    for command in (*changes, do.Decide(1, Decision.FOLD), do.Pay()):
        live.do(command)
    pdf = report(folder, "exceptions")
    assert ("Box 1 had been paid 250 before its exchange. Dana" in pdf) == listed
    assert f"Late edits {int(listed)}" in pdf


def test_a_claim_is_not_put_down_to_the_house_sheet(live, folder):
    claim(live)
    live.do(do.Decide(1, Decision.FOLD))
    live.do(do.Pay())
    assert "before an exchange. (House rule)" in report(folder, "round", number=1)
