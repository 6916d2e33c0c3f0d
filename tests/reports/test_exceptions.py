from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.game.events import VoidCause
from dealer_assist.game.refusal import Refusal
from dealer_assist.services import configure, staff
from dealer_assist.services.approval import Approval
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.importing import import_sheet
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import deal, login, play

SVEN = Approval(login("Sven"), "Seen on camera")


def test_each_irregularity_of_a_round_names_its_approver(live, folder):
    deal(live, bonus=200)
    live.do(do.VoidRound(VoidCause.MISDEAL), SVEN)
    live.do(do.Pay())
    deal(live)
    live.do(do.AmendDecision(1, 0, Decision.FOLD), SVEN)
    live.do(do.Pay())
    live.do(do.PlaceStakes((do.Stake(1, 900_00),)), SVEN)
    pdf = report(folder, "exceptions")
    assert "Voids 1 Overrides 1 Late edits 1 Rounds entered later 0 Unfinished rounds 1" in pdf
    assert "To return: 32. Dana Sven" in pdf
    assert "Stake outside the limits: approved by Sven (“Seen on camera”)" in pdf
    assert "Decision changed after the dealer opened: approved by Sven" in pdf


def test_what_happens_between_rounds_is_listed(live, folder, clock):
    play(live)
    with pytest.raises(Refusal):
        live.station.authenticate(Credentials("Dirk", "1111"))
    live.announce_start()
    live.announce_start()
    clock.now_ms -= 60_000
    live.shifts.change_deck("D-2")
    pdf = report(folder, "exceptions")
    assert "Wrong PIN for Dirk." in pdf
    assert "Restarted after a crash or power cut" in pdf
    assert "The clock went back from 2026-03-14 20:0" in pdf
    assert "Deck D-2 came into play without the spread check. Dana" in pdf


def test_a_change_that_two_journals_hold_counts_once(live, folder):
    with desk_beside(live) as desk:
        configure.save_rules(desk.station, replace(desk.station.house.rules, max_ante=750_00))
        staff.set_pin(desk.station, "Dirk", "8264")
        play(live)
    pdf = report(folder, "exceptions")
    assert "Rule and setting changes 1 Staff changes 5" in pdf
    assert pdf.text.count("Maximum Ante from 500 to 750") == 1
    assert "Desk Dirk: new PIN. Mara —" in pdf


def test_a_correction_is_also_listed_on_the_day_it_was_made(live, folder, clock):
    play(live)
    clock.set(datetime(2026, 3, 15, 18, tzinfo=UTC))
    live.do(do.ReplaceCard(1, *cards("Kh Kc")), SVEN)
    played, corrected = (
        report(folder, "exceptions", first_day=day, last_day=day)
        for day in (date(2026, 3, 14), date(2026, 3, 15))
    )
    assert "Overpayments 1 +140.00" in played
    assert "Overpayments 0" in corrected
    assert "round 1 (2026-03-14)" in corrected
    for pdf in (played, corrected):
        assert "box 1: −30. Before this: box 1: +110. It moved no chips." in pdf


def test_a_sheet_s_voids_and_overrides_count_under_whoever_entered_it(live, folder):
    sheet = folder.parent / "paper.csv"
    sheet.write_text("round,box,ante,decision,paid\nA,1,20,void,\nA,2,900,fold,-800\n")
    live.station.sign_in(login("Sven"), Permission.IMPORT)
    import_sheet(live.station, sheet)
    pdf = report(folder, "exceptions")
    assert "Voids 1 Overrides 1 Late edits 0 Rounds entered later 1" in pdf
    assert "Void: box 1. Sven —" in pdf
    assert "Entered later −900.00 −800.00 +100.00" in pdf


def test_a_wrong_payment_stays_listed_once_it_is_put_right(live, folder):
    with desk_beside(live) as desk:
        desk.pay_wrongly(10000)
        assert "+110.00 +100.00 −10.00 Still open." in report(folder, "exceptions")
        journals = desk.records.journals
        resolve_difference(desk.station, journals, desk.hand(), put_right=True, note="At the cage")
    assert "−10.00 Put right by Mara on 2026-03-14 (“At the cage”)." in report(folder, "exceptions")
