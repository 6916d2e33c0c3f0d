"""What the search tables do not flag must still reach the exceptions report."""

from datetime import UTC, date, datetime

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.decide import decide
from dealer_assist.game.events import VoidCause
from dealer_assist.game.history import plan_undo
from dealer_assist.game.round import next_step
from dealer_assist.rule_files import rules_from_text
from dealer_assist.services.approval import Approval
from dealer_assist.services.configure import save_rules
from tests.reports.reading import report
from tests.support import deal, enter, login, play

SVEN = Approval(login("Sven"), "Seen on camera")
MISSING = "a supervisor had to approve this, and none did."


def without_approval(table, command):
    """As someone with the table's key could append it."""
    log = table.log
    is_undo = isinstance(command, do.Undo)
    plan = plan_undo(log.state, log.entries) if is_undo else decide(log.state, command)
    assert plan.needs
    table.log = table.station.journal.append_to_round(table.station.user.id, log, plan.events)


def to_showdown(table):
    table.do(do.PlaceStakes((do.Stake(1, 1000),)))
    enter(table, "3s")
    table.do(do.Decide(1, Decision.BET))
    enter(table, "Qs Qd 8c 6d")


def amended(table):
    deal(table)
    table.do(do.AmendDecision(1, 0, Decision.FOLD), SVEN)


def large_win(table):
    deal(table, hands=("Ah Kh Qh Jh Th",), ante=500_00)


@pytest.mark.parametrize(
    ("before", "command", "matter"),
    [
        (play, do.ReplaceCard(1, "Kh", "Kc"), "Change after payment"),
        (play, do.ReplaceCard(1, "2h", "3h"), "Change after payment"),
        (play, do.RecordPayment(1, 900_00), "Change after payment"),
        (play, do.VoidBox(1), "Void"),
        (deal, do.VoidRound(VoidCause.MISDEAL), "Void"),
        (to_showdown, do.PlaceStakes((do.Stake(1, 2000),)), "Stakes changed after the deal"),
        (to_showdown, do.Decide(1, Decision.FOLD), "Decision changed after the dealer opened"),
        (to_showdown, do.Sweep(1), "Lost, cards not recorded"),
        (amended, do.Undo(), "Undo of an approved action"),
        (large_win, do.Pay(), "Large win"),
    ],
)
def test_a_step_that_nobody_approved_is_listed(live, folder, before, command, matter):
    before(live)
    without_approval(live, command)
    if next_step(live.log.state).cards_wanted:
        enter(live, "2h 5h 9h Jh Kh")
    if live.in_round:
        live.do(do.Pay())
    pdf = report(folder, "exceptions")
    assert "Unapproved steps 1" in pdf and f"{matter}: {MISSING}" in pdf and "Dana nobody" in pdf


def test_it_is_also_listed_on_the_day_it_was_made(live, folder, clock):
    play(live)
    clock.set(datetime(2026, 3, 15, 18, tzinfo=UTC))
    without_approval(live, do.ReplaceCard(1, "2h", "3h"))
    for day in (date(2026, 3, 14), date(2026, 3, 15)):
        assert MISSING in report(folder, "exceptions", first_day=day, last_day=day)
    day = date(2026, 3, 16)
    assert MISSING not in report(folder, "exceptions", first_day=day, last_day=day)


@pytest.mark.parametrize(
    ("taking_back", "told"),
    [(do.Undo(), "This was later undone."), (do.RecordPayment(1, 110_00), "This was changed.")],
)
def test_a_wrong_payment_that_was_taken_back_is_listed(live, folder, taking_back, told):
    deal(live)
    live.do(do.RecordPayment(1, 150_00))
    live.do(taking_back)
    live.do(do.Pay())
    pdf = report(folder, "exceptions")
    assert "Overpayments 0" in pdf and "Wrong payments taken back 1" in pdf
    assert f"Box 1 was entered as paid +150, not +110. {told} Dana" in pdf


def test_a_wrong_payment_that_stands_is_listed_once(live, folder):
    deal(live)
    live.do(do.RecordPayment(1, 150_00))
    live.do(do.Pay())
    pdf = report(folder, "exceptions")
    assert "Overpayments 1" in pdf and "taken back" not in pdf


@pytest.mark.parametrize("prize", [1, 2, 3])
def test_a_jackpot_prize_is_listed_however_small(live, folder, clock, prize):
    rules = rules_from_text(f"[jackpot]\nstake = 2\nflush = {prize}")
    save_rules(live.station, rules, login("Mara"))
    live.do(do.PlaceStakes((do.Stake(1, 1000, jackpot=200),)))
    enter(live, "3s")
    live.do(do.Decide(1, Decision.BET))
    enter(live, "Qs Qd 8c 6d")
    enter(live, "2h 5h 9h Jh Kh")
    # On the round's own day, its flag would find it.
    clock.set(datetime(2026, 3, 15, 18, tzinfo=UTC))
    without_approval(live, do.Pay())
    day = date(2026, 3, 15)
    assert MISSING in report(folder, "exceptions", first_day=day, last_day=day)
