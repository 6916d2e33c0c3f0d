from random import Random

import pytest

from dealer_assist.demo.croupier import Croupier
from dealer_assist.demo.crowd import Crowd
from dealer_assist.demo.dealing import deal_round
from dealer_assist.game import commands as do
from dealer_assist.game import events as ev
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.events.house import Paper, TerminalSaved
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services.station import Credentials
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import APPROVED, deal, enter, play, run


def test_a_hand_gives_each_amount_with_its_rule(table, folder):
    play(table, hands=("2h 5h 9h Jh Kh", None), bonus=500, players=("Ann", "Bo"))
    pdf = report(folder, "round", number=1)
    assert "The player holds a king-high flush; the dealer holds a pair of queens" in pdf
    assert "Ante Bet Bonus 10.00 20.00 5.00 1:1 5:1 75:1 +10.00 +100.00 +375.00 *R1 R2 R3" in pdf
    assert "Computed Paid Ruled +485.00 +485.00 —" in pdf
    assert "*R1 The Ante pays 1:1 when the player beats a qualifying dealer. (House rule)" in pdf
    assert "R2 The higher hand wins, and its Bet is paid by the pay table. (House sheet)" in pdf
    assert "2♥ 5♥ 9♥ J♥ K♥" in pdf.section("Box 1", "Box 2").replace(" ♥", "♥")
    assert "not shown" in pdf.section("Box 2", "Rules applied")
    paid_at = table.station.house.calendar.local(table.log.payment.at_ms)
    assert f"{paid_at:%H:%M:%S} Payment confirmed." in pdf


@pytest.mark.parametrize("as_dealt", [False, True])
def test_a_usual_seven_box_round_takes_one_page(table, folder, as_dealt):
    table.station.record(TerminalSaved(as_dealt=as_dealt))
    rng = Random(4)
    crowd = Crowd(rng, table.station.house.rules, full=True)
    croupier = Croupier(table, rng, Credentials("supervisor"), lambda seconds: None)
    for number in range(1, 5):
        croupier.play(deal_round(rng, crowd.next_stakes()), None)
        assert len(table.log.state.boxes) == 7
        assert len(report(folder, "round", number=number, paper=Paper.LETTER).reader.pages) == 1


def test_a_correction_shows_both_results_and_moves_no_chips(table, folder):
    play(table)
    table.do(do.ReplaceCard(1, *cards("Kh Kc")), APPROVED)
    pdf = report(folder, "round", number=1)
    assert "At payment: win, +110.00. As corrected: lose, −30.00." in pdf
    assert "The correction itself moved no chips." in pdf
    assert "Computed Paid Ruled −30.00 +110.00 —" in pdf
    assert "Still open: 140.00 overpaid." in pdf
    assert "approved by Training supervisor (“Checked on camera”)" in pdf


def test_an_unfinished_round_is_marked_and_shows_no_result(table, folder):
    table.do(do.PlaceStakes((do.Stake(1, 1000),)))
    enter(table, "3s")
    table.do(do.Decide(1, Decision.FOLD))
    table.do(do.Undo())
    pdf = report(folder, "round", number=1)
    assert "Unfinished" in pdf
    assert "Not settled" in pdf
    assert "Computed Paid Ruled — — —" in pdf
    assert "[Undone] Box 1 folds." in pdf


def test_an_unpaid_round_promises_no_evidence(table, folder):
    deal(table)
    with desk_beside(table) as desk:
        desk.dispute()
    for kind in ("round", "dispute"):
        pdf = report(folder, kind, number=1)
        assert "not sealed yet, so no evidence is attached. Print again after payment." in pdf
        assert "Round 1 is unfinished, so not sealed." in pdf
        assert "holds the sealed entries" not in pdf
        assert not pdf.reader.attachments
    table.do(do.Pay())
    assert run("verify", report(folder, "dispute").path).exit_code == 0


def test_a_stored_result_is_shown_even_when_settling_afresh_differs(table, folder):
    log = deal(table)
    wrong = ev.BoxSettled(1, Outcome.WIN, 1000, 8000)
    table.station.journal.append_to_round("trainee", log, [wrong, ev.RoundPaid()])
    pdf = report(folder, "round", number=1)
    assert "Computed Paid Ruled +90.00 +90.00" in pdf
    assert "Settling the same facts afresh gives win, +110.00." in pdf
    assert "Bet is paid by the pay table" not in pdf
    assert "NOT VERIFIED" in pdf


def test_the_attached_evidence_verifies_under_the_key_on_the_page(table, folder):
    play(table)
    pdf = report(folder, "round", number=1)
    key = key_fingerprint(table.station.journal.identity.public_key)
    checked = run("verify", pdf.path)
    assert checked.exit_code == 0
    assert key in checked.output
    assert f"Table’s key: {key}" in pdf


@pytest.mark.parametrize("number", [0, -1, 2, 10**30])
def test_a_round_that_does_not_exist_is_refused(table, folder, number):
    play(table)
    with pytest.raises(Refusal, match="rounds 1 to 1"):
        report(folder, "round", number=number)
    assert [path.name for path in folder.parent.iterdir()] == ["data"]


def test_a_hand_names_every_assumption_that_it_rests_on(table, folder):
    play(table, hands=(None,))
    play(table)
    table.do(do.PlaceStakes((do.Stake(1, 100, 100, blind=True),)), APPROVED)
    for text in ("3s", "Qs Qd 8c 6d", "Ah 2h 3d 4c 5c"):
        enter(table, text)
    table.do(do.Pay())
    folded, usual, rare = (report(folder, "round", number=number) for number in (1, 2, 3))
    assert "by house rule" not in folded
    assert "Also by house rule: the Bet is 2 × the Ante." in usual
    assert "the lowest straight; a blind box's bonus is live; a dealt stake outside" in rare
    assert "house rules, which the table sign lists" in report(folder, "day")
