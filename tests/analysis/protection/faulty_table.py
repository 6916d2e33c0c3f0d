"""A real journal with faults planted in it, and odds that need no minute's work."""

from functools import cache
from random import Random

from dealer_assist.analysis.odds.figures import Return
from dealer_assist.analysis.protection.house_result import worth_given
from dealer_assist.demo.croupier import Croupier
from dealer_assist.demo.crowd import Crowd
from dealer_assist.demo.dealing import deal_round
from dealer_assist.game import commands as do
from dealer_assist.rule_files import house_rules
from dealer_assist.services.station import Credentials
from dealer_assist.statements import protection
from tests.analysis.protection.play import without
from tests.support import APPROVED

FAVOURITE = "R&D <b>x<y"


@cache
def rough_worth():
    return worth_given(house_rules(), Return(-0.007, 6))


def use_rough_odds(monkeypatch):
    monkeypatch.setattr(protection, "worth_of", lambda rules, progress: rough_worth())


def deal_faulty_rounds(table, rounds=130):
    """The ace of spades is missing, and every ninth round overpays the same player."""
    rng = Random(6)
    crowd = Crowd(rng, house_rules(), full=True)
    croupier = Croupier(table, rng, Credentials("supervisor"), lambda seconds: None)
    with table.station.journal.transaction():
        for number in range(1, rounds + 1):
            stakes = [do.Stake(1, 1000, 0, FAVOURITE), *crowd.next_stakes()[1:]]
            croupier.play(deal_round(rng, stakes, without("As")))
            if number % 9 == 0:
                table.do(do.RecordPayment(1, table.log.state.paid(1) + 1000), APPROVED)
