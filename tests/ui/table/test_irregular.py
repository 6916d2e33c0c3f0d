import pytest

from dealer_assist.game import events as ev
from dealer_assist.journal.events.cases import DifferenceResolved
from dealer_assist.journal.events.house import SignInFailed, TerminalSaved
from dealer_assist.services.configure import save_terminal
from dealer_assist.services.reports.request import ReportKind
from dealer_assist.services.table import Table
from dealer_assist.ui.felt.marks import CardAt
from tests.integrity.tampering import check_folder
from tests.support import login
from tests.ui.table.dealers import HANDS, HIDDEN, UP_CARD, NumericPad, Touch


def events(dealer, kind):
    return [entry.event for entry in dealer.table.log.entries if isinstance(entry.event, kind)]


def approvals(dealer):
    name_of = dealer.table.station.house.name_of
    return [(e.matter, name_of(e.approver), e.reason) for e in events(dealer, ev.Approved)]


def wait_for_header(qtbot, dealer, words, present=True):
    qtbot.waitUntil(lambda: (words in dealer.text_on(dealer.console.header)) == present)


@pytest.mark.parametrize(
    ("label", "cause"), [("Misdeal", "misdeal"), ("Dealer's card exposed", "exposed_card")]
)
def test_a_void_round_shows_what_to_return(dealer, label, cause):
    dealer.deal(2, bonus="5")
    dealer.press("Buy 2", "Bet", "Menu", "Irregularity", label)
    dealer.approve("Dealer's error")
    assert (
        dealer.words(1)
        == "RETURN 35 (1×25) RETURN Ante 10 RETURN Bonus 5 RETURN Fee 20 Player's net 0"
    )
    assert "RETURN Bet 20" in dealer.words(2)
    dealer.press("Returned")
    assert (dealer.state.closed, dealer.state.void_cause) == (True, cause)
    assert approvals(dealer) == [("void", "Sven", "Dealer's error")]


def test_a_fouled_deck_must_be_changed_before_the_next_round(dealer):
    dealer.deal()
    dealer.press("Menu", "Irregularity", "Fouled deck", "Type it")
    dealer.write("51")
    dealer.approve()
    dealer.press("Returned")
    assert approvals(dealer) == [("void", "Sven", "51")]
    assert dealer.prompt == "The deck was fouled. Change it first"
    dealer.press("New deck")
    dealer.write("8812")
    dealer.press("Spread and checked")
    dealer.sign("Sven")
    dealer.press("Deal")
    assert dealer.table.log.start.deck == "8812"
    assert dealer.table.shifts.deck.witness == "Sven"


def test_one_box_with_the_wrong_count_is_void_and_the_rest_play_on(dealer):
    dealer.deal(2)
    dealer.press("Menu", "Irregularity", "Wrong number of cards", "Box 1")
    dealer.approve("Dealer's error")
    assert "RETURN" not in dealer.words(1)
    dealer.press("Bet")
    dealer.cards(f"{HIDDEN} {HANDS[0]}")
    assert dealer.words(1).startswith("RETURN 10")
    dealer.press("Paid")
    assert [dealer.state.paid(1), dealer.state.paid(2)] == [0, 11000]


def test_a_stake_outside_the_limits_needs_a_supervisor(dealer):
    dealer.stake(1, "600")
    assert "OUTSIDE LIMITS" in dealer.words(1)
    dealer.press("Deal")
    assert dealer.table.log is None
    dealer.approve("Allowed by the manager")
    assert approvals(dealer) == [("outside_limits", "Sven", "Allowed by the manager")]


def test_stakes_changed_after_the_deal_need_a_supervisor(dealer):
    dealer.deal()
    dealer.press("Menu", "Change an entry", "Change the stakes")
    dealer.stake(1, "25")
    dealer.press("Save")
    dealer.approve("Entered wrongly")
    assert [stake.ante for stake in events(dealer, ev.BoxStaked)] == [1000, 2500]
    assert dealer.prompt.startswith("Box 1: fold")


def test_the_pad_reaches_lettered_buttons_while_changing_stakes(live, seat):
    dealer = seat(live, NumericPad)
    dealer.deal()
    dealer.press("Menu", "Change an entry", "Change the stakes", "More", "Blind", "More", "Cancel")
    assert dealer.prompt == "Change round 1" and not dealer.state.box(1).blind


@pytest.mark.parametrize("reshuffle", [False, True])
def test_the_short_deck_warning_comes_before_the_fee(dealer, reshuffle):
    dealer.deal(7)
    dealer.press("Buy 5", "Buy 5")
    assert dealer.button("Buy 3").note == "short deck"
    dealer.press("Buy 3")
    assert dealer.prompt == "Too few cards left: take no fee yet"
    assert "Fee" not in dealer.words(3)
    dealer.press("Reshuffle the discards" if reshuffle else "Refuse the exchange")
    dealer.approve("Too few cards left")
    assert dealer.state.box(3).exchange == (3 if reshuffle else 0)
    assert dealer.prompt.startswith("Box 4" if reshuffle else "Box 3")
    assert ("TAKE a fee of 30" if reshuffle else "no fee is due") in dealer.remark


def test_a_large_win_waits_for_a_second_person(dealer):
    dealer.to_payment(ante="500")
    assert "WAIT: LARGE WIN" in dealer.words(1) and "call a supervisor" in dealer.prompt
    dealer.press("Approve")
    assert dealer.console.felt.isVisible() and "Box 1 wins 5,500" in dealer.text_on(
        dealer.console.left
    )
    assert dealer.names == ["Mara", "Sven"]
    dealer.sign("Sven", "1357")
    assert "PIN" in dealer.remark and dealer.window.showing.error and not dealer.state.closed
    assert dealer.table.station.journal.last(SignInFailed)
    dealer.sign("Sven")
    assert not dealer.state.closed and approvals(dealer) == [("large_win", "Sven", "")]
    assert "PAY 5,500 (5×1,000 1×500)" in dealer.words(1) and "WAIT" not in dealer.words(1)
    assert "Round 1" in dealer.text_on(dealer.console.header)
    dealer.press("Paid")
    assert dealer.state.paid(1) == 550000 and dealer.prompt == "Check the stakes, then deal"


def test_an_approved_win_is_still_to_be_paid_after_a_restart(typist, seat):
    typist.to_payment(ante="500")
    typist.press("Approve")
    typist.sign("Sven")
    again = seat(Table(typist.table.station))
    assert again.prompt == "The large win is approved. Box 1: PAY 5,500. Then confirm"
    again.press("Dispute", "Paid")
    assert again.state.disputed and again.state.paid(1) == 550000


def test_an_approval_covers_only_the_win_that_was_checked(typist):
    typist.to_payment(("9h Th Jh Qh Kh",), ante="500")
    typist.replace(1, "Qh", "2h")
    typist.press("Approve")
    typist.sign("Sven")
    typist.replace(1, "2h", "Qh")
    assert "WAIT: LARGE WIN" in typist.words(1)
    typist.press("Undo")
    assert "WAIT" not in typist.words(1)
    for _ in ("the approval", "the first replacement"):
        typist.press("Undo")
        assert "WAIT: LARGE WIN" in typist.words(1) and not typist.state.approved_wins
    assert "Qh" in typist.state.box(1).cards
    typist.press("Approve")
    typist.sign("Sven")
    typist.replace(1, "Qh", "2c")
    assert typist.prompt == "Box 1: TAKE 1,500. Then confirm"


def test_backing_out_of_an_approval_records_nothing(dealer):
    dealer.deal()
    before = dealer.table.log
    dealer.press("Menu", "Irregularity", "Misdeal", "Dealer's error", "Cancel", "Back", "Back")
    assert dealer.table.log == before and dealer.prompt.startswith("Box 1: fold")


def test_a_card_is_replaced_and_the_first_version_stays(dealer):
    dealer.to_payment()
    dealer.replace(1, "Kh", "Kc")
    assert dealer.words(1).startswith("TAKE 30")
    assert events(dealer, ev.HandShown)[0].cards[-1] == "Kh"
    dealer.replace(None, "Qd", "Td")
    assert dealer.words(1).startswith("PAY 10 (2×5) PAY Ante 10 PUSH Bet 20")


def test_a_decision_changed_after_the_dealer_opens_needs_a_supervisor(dealer):
    dealer.to_payment()
    dealer.press("Menu", "Change an entry", "Change a decision", "Box 1", "Exchanged 2", "Bet")
    dealer.press("Not yet")
    dealer.approve("Checked on camera")
    assert "TAKEN Fee 20" in dealer.words(1)
    assert approvals(dealer)[0][0] == "late_decision"


def test_a_wrong_payment_stays_in_view_until_it_is_resolved(qtbot, dealer):
    dealer.to_payment()
    dealer.press("Paid a different amount", "Player got too much")
    dealer.amount("25")
    dealer.press("Done")
    assert dealer.words(1).endswith("Computed +110 Really paid +135")
    dealer.press("Paid", "Deal")
    wait_for_header(qtbot, dealer, "1 OPEN DIFFERENCE")
    dealer.press("Menu", "Differences", "Round 1, box 1", "Put right with chips")
    dealer.approve("Agreed with the player")
    assert dealer.remark == "Resolved: TAKE 25 at box 1."
    assert dealer.table.station.journal.last(DifferenceResolved).adjustment == -2500
    wait_for_header(qtbot, dealer, "DIFFERENCE", present=False)


def test_a_correction_shows_both_results_and_orders_no_chips(qtbot, dealer):
    dealer.to_payment()
    dealer.press("Paid", "Last hands", "Correct", "Replace a card")
    dealer.cards("Kh Kc")
    assert "Box 1's K♥ becomes K♣" in dealer.text_on(dealer.console.right)
    dealer.approve("Checked on camera")
    assert dealer.words(1) == "PAID DIFFERENTLY Ante −10 Bet −20 Corrected −30 Really paid +110"
    assert "No chips have moved" in dealer.remark
    wait_for_header(qtbot, dealer, "1 OPEN DIFFERENCE")


def test_a_correction_asks_for_the_hands_it_now_needs(typist):
    typist.to_payment(hands=("",), hidden="Qs Td 8c 6d")
    typist.press("Paid")
    typist.replace(None, "Td", "Qd")
    assert typist.prompt == "Box 1: enter its five cards"
    typist.cards(HANDS[0])
    typist.approve("Checked on camera")
    assert (typist.state.computed[1].net, typist.state.paid(1)) == (11000, 1000)


def test_a_fold_and_a_missed_box_can_be_corrected_after_payment(typist):
    typist.deal()
    typist.press("Fold", "Paid", "Menu", "Change an entry", "Change a decision")
    typist.press("Box 1", "None", "Bet")
    typist.cards(f"{HIDDEN} {HANDS[0]}")
    typist.approve("Entered wrongly")
    typist.press("Menu", "Change an entry", "Change the stakes")
    typist.stake(2, "5")
    typist.press("Save", "Fold")
    typist.approve("Entered wrongly")
    assert {n: r.net for n, r in typist.state.computed.items()} == {1: 11000, 2: -500}
    assert (typist.state.paid(1), typist.state.paid(2)) == (-1000, 0)


def test_a_paid_box_cannot_be_removed_only_voided(typist):
    typist.to_payment(HANDS[:2])
    typist.press("Paid", "Menu", "Change an entry", "Change the stakes", "Clear box", "Save")
    assert typist.remark == "Box 1 was settled, so it cannot be removed. Void it."


def test_a_round_that_was_never_dealt_closes_without_a_supervisor(typist):
    typist.stake(1, "10")
    typist.press("Deal", "Menu", "Irregularity", "Never dealt", "Close it")
    assert (typist.state.closed, typist.state.void_cause) == (True, "not_dealt")


def test_flagging_a_dispute_does_not_interrupt_a_hand(dealer):
    dealer.deal()
    dealer.press("The rest bet")
    dealer.cards("Qs Qd")
    dealer.press("Dispute")
    dealer.cards("8c 6d")
    assert dealer.state.disputed and dealer.state.dealer
    assert "DISPUTED" in dealer.text_on(dealer.console.felt)


def test_earlier_hands_are_recalled_as_a_replay_in_mid_round(dealer, monkeypatch):
    printed = []
    monkeypatch.setattr(dealer.window.other_windows, "open_report", printed.append)
    for hand in HANDS[:2]:
        dealer.to_payment((hand,))
        dealer.press("Paid")
    dealer.deal()
    dealer.press("Last hands", "Older")
    assert "REPLAY · ROUND 1" in dealer.text_on(dealer.console.felt)
    dealer.press("Print", "Dispute", "Back to play", "Menu", "Reports", "Last hand")
    dealer.press("Menu", "Reports", "The day")
    wanted = [(ReportKind.ROUND, 1), (ReportKind.ROUND, 2), (ReportKind.DAY, None)]
    assert [(request.kind, request.number) for request in printed] == wanted
    assert dealer.table.station.journal.round(1).state.disputed and not dealer.state.disputed
    assert "REPLAY" not in dealer.text_on(dealer.console.felt)


def test_cards_as_dealt_with_discards_and_a_hand_not_shown(dealer):
    save_terminal(dealer.table.station, TerminalSaved(as_dealt=True), login("Mara"))
    dealer.stake(1, "10")
    dealer.stake(2, "10")
    dealer.press("Deal")
    dealer.cards("2h 5h 9h Jh 4c")
    dealer.press("Not shown")
    dealer.cards(UP_CARD)
    dealer.press("Buy 1")
    dealer.cards("7d")
    assert dealer.remark == "Box 1 was not dealt that card."
    dealer.cards("4c Kh")
    assert dealer.prompt.startswith("Box 2")
    assert "out 4♣" in dealer.text_on(dealer.console.felt)
    dealer.press("The rest bet")
    dealer.cards(f"{HIDDEN} {HANDS[1]}")
    dealer.press("Paid")
    assert [dealer.state.paid(1), dealer.state.paid(2)] == [10000, 3000]


def test_a_round_voided_by_mistake_is_settled_after_all(dealer):
    dealer.deal(3)
    dealer.press("Menu", "Irregularity", "Wrong number of cards", "Box 3")
    dealer.approve("Dealer's error")
    dealer.press("Bet", "Menu", "Irregularity", "Misdeal")
    dealer.approve("Dealer's error")
    dealer.press("Returned", "Last hands", "Void", "Voided by mistake", "Fold")
    dealer.cards(f"{HIDDEN} {HANDS[0]}")
    assert dealer.state.void_cause == "misdeal"
    dealer.approve("Checked on camera")
    state = dealer.table.station.journal.round(1).state
    assert state.void_cause is None and [box.void for box in state.boxes] == [False, False, True]
    assert [state.computed[n].net for n in (1, 2, 3)] == [11000, -1000, 0]
    assert [state.paid(n) for n in (1, 2, 3)] == [0, 0, 0]
    dealer.press("Void", "Voided by mistake", "Box 3", "Fold")
    dealer.approve("Checked on camera")
    assert dealer.words(3) == "PAID DIFFERENTLY Ante −10 Corrected −10 Really paid 0"
    assert check_folder(dealer.table.station.folder).ok


def test_a_finger_that_lands_on_the_next_card_is_put_right(live, seat):
    dealer = seat(live, Touch)
    dealer.to_payment()
    dealer.tap_felt(CardAt(1, "Jh"))
    targets = dealer.buttons_on(dealer.console.right).values()
    assert min(min(rect.width(), rect.height()) for rect in targets) >= 48
    dealer.press("K♥")
    dealer.cards("Kc")
    assert dealer.state.box(1).cards == ("2h", "5h", "9h", "Jh", "Kc")


def test_a_wrong_payment_above_the_limit_is_a_large_win_too(typist):
    typist.to_payment()
    typist.press("Paid a different amount", "Player got too much")
    typist.amount("9000")
    typist.press("Done")
    assert typist.prompt == "Large win on box 1: call a supervisor"
    assert "PAY" not in typist.words(1)
