"""The dealer takes, pays and sweeps one box before touching the next."""

from dataclasses import replace

import pytest

from dealer_assist.game import events as ev
from dealer_assist.journal.events.shifts import RoundsUnrecorded
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services.configure import save_settings
from dealer_assist.services.table import Table
from dealer_assist.ui.felt.marks import BoxAt
from tests.integrity.tampering import check_folder
from tests.support import login
from tests.ui.table.dealers import HANDS, HIDDEN, UP_CARD, Touch

FLUSH, ACES, TENS = HANDS[0], HANDS[1], HANDS[3]
NO_GAME = "Qs Td 8c 6d"


def opened(dealer, boxes=3, hidden=HIDDEN, **stakes):
    dealer.deal(boxes, **stakes)
    dealer.press("The rest bet")
    dealer.cards(hidden)
    return dealer


def flush_paid(dealer):
    """Box 3 was paid 110, and box 2's tens are in hand."""
    opened(dealer).cards(f"{FLUSH} {TENS}")
    return dealer


def house_sets(table, **settings):
    station = table.station
    save_settings(station, replace(station.house.settings, **settings), login("Mara"))


def open_differences(dealer):
    folder = dealer.table.station.folder
    assert check_folder(folder).ok
    with Records(folder) as records:
        return {d.hand.box: d.unresolved for d in Cases(records.journals).open_differences()}


def test_each_prompt_names_one_box_and_the_last_pays_none_again(dealer):
    dealer.deal(4)
    dealer.press("Buy 1", "Fold", "The rest bet")
    dealer.cards(f"{HIDDEN} {FLUSH}")
    assert dealer.prompt == "Box 4: PAY 110. Then enter box 3's cards"
    dealer.cards(TENS)
    assert dealer.prompt == "Box 3: TAKE 30. Then enter box 1's cards"
    assert "PAY" not in dealer.words(4)
    dealer.cards(ACES)
    assert dealer.prompt == "Box 1: PAY 30. Then confirm"
    assert dealer.remark == "Already paid: move no more chips at boxes 3, 4."
    dealer.press("Paid")
    assert [dealer.state.paid(box) for box in (1, 2, 3, 4)] == [2000, -1000, -3000, 11000]


def test_a_win_with_a_lost_bonus_names_both_moves(typist):
    opened(typist, bonus="5").cards(ACES)
    assert typist.prompt == "Box 3: PAY 30 and TAKE 5. Then enter box 2's cards"


@pytest.mark.parametrize("first", ["keys", "tap", "reader", "Paid"])
def test_the_first_card_of_the_next_hand_marks_the_box_paid(live, seat, first):
    dealer = opened(seat(live, Touch))
    dealer.cards(FLUSH)
    dealer.cards("Kh")
    dealer.key("s")
    dealer.window.reader.read.emit(UP_CARD)
    dealer.tap_felt(BoxAt(2))
    dealer.key("T")
    assert dealer.state.in_hand == [3]
    {
        "keys": lambda: dealer.key("s"),
        "tap": lambda: dealer.cards("Ts"),
        "reader": lambda: dealer.window.reader.read.emit("Ts"),
        "Paid": lambda: dealer.press("Paid"),
    }[first]()
    assert dealer.state.paid(3) == 11000 and dealer.prompt == "Box 2: enter its five cards"
    assert dealer.window.showing.felt.marks.cards == (() if first == "Paid" else ("Ts",))


def test_a_finger_that_bounces_to_another_card_does_not_pay_a_result_unseen(live, seat):
    dealer = opened(seat(live, Touch))
    dealer.cards(FLUSH)
    dealer.pause = 0.1
    dealer.cards("Ah")
    assert dealer.state.in_hand == [3] and "doubled" in dealer.remark


def test_a_box_out_of_turn_is_followed_by_its_neighbour(live, seat):
    dealer = opened(seat(live, Touch), 4)
    dealer.tap_felt(BoxAt(3))
    dealer.cards(FLUSH)
    assert dealer.prompt == "Box 3: PAY 110. Then enter box 2's cards"


def test_a_setting_starts_the_showdown_at_the_lowest_box(typist):
    house_sets(typist.table, showdown_from_lowest=True)
    opened(typist).cards(FLUSH)
    assert typist.prompt == "Box 1: PAY 110. Then enter box 2's cards"


def test_with_no_game_the_boxes_passed_are_paid_together(typist):
    typist.stake(1, "10", "1")
    typist.select_box(2)
    opened(typist, hidden=NO_GAME)
    assert typist.prompt.startswith("Boxes 3, 2: take and pay as shown. Then enter box 1's cards,")
    assert not typist.button("Lost, cards not recorded").enabled
    typist.press("No bonus hand")
    assert typist.prompt == "Box 1: PAY 10 and TAKE 1. Then confirm"


def test_undo_mends_a_typo_until_the_box_is_paid(typist):
    opened(typist).cards("2h 5h 9h Jh Kc")
    typist.press("Undo")
    typist.cards("Kh Ts")
    typist.press("Undo", "Undo")
    assert "Only a correction" in typist.remark and "Call a supervisor" in typist.remark
    assert typist.state.paid(3) == 11000


def test_a_correction_says_once_what_to_take(dealer):
    flush_paid(dealer).replace(3, "Kh", "Kc")
    dealer.approve("Checked on camera")
    assert dealer.prompt == "Box 3 is corrected: TAKE 140 from the player"
    dealer.press("Put right")
    assert "140" not in dealer.prompt + dealer.remark + dealer.words(3)
    assert dealer.prompt == "Box 2: TAKE 30. Then enter box 1's cards"
    dealer.cards(ACES)
    dealer.press("Paid")
    assert dealer.state.paid(3) == -3000 and open_differences(dealer) == {}


@pytest.mark.parametrize("later", [False, True])
def test_a_correction_left_open_is_put_right_later_or_becomes_a_difference(typist, seat, later):
    flush_paid(typist).replace(3, "Kh", "Kc")
    typist.approve("Checked on camera")
    typist.press("Leave it open")
    again = seat(Table(typist.table.station))
    again.cards(ACES)
    assert again.remark == "Unless box 3 is put right first, it becomes an open difference."
    assert open_differences(again) == {}
    if later:
        again.press("Put box 3 right", "Put right")
        again.approve("Checked on camera")
    again.press("Paid")
    assert open_differences(again) == ({} if later else {3: 14000})


def test_undoing_a_correction_restores_the_payment_and_then_the_card(typist):
    flush_paid(typist).replace(3, "Kh", "Kc")
    typist.approve("Checked on camera")
    typist.press("Put right", "Undo")
    typist.approve("Entered wrongly")
    assert typist.remark == "Undone. Box 3 stands as paid +110 net."
    typist.press("Undo")
    typist.approve("Entered wrongly")
    typist.cards(ACES)
    typist.press("Paid")
    assert typist.state.paid(3) == 11000 and open_differences(typist) == {}


def test_a_dealers_card_corrected_asks_for_the_hands_of_paid_boxes(typist):
    typist.stake(1, "10", "1")
    typist.select_box(2)
    opened(typist, 2, NO_GAME).press("No bonus hand")
    typist.replace(None, "Td", "Qd")
    typist.press("Not yet")
    typist.approve("Checked on camera")
    assert typist.words(2).endswith("PAID +10") and typist.words(1).endswith("BET")
    assert (
        typist.prompt == "Box 2: enter its five cards"
        and "already paid" in typist.window.showing.hint
    )
    typist.cards(TENS)
    typist.approve("Checked on camera")
    assert typist.prompt == "Box 2 is corrected: TAKE 40 from the player"
    typist.press("Put right")
    typist.cards(ACES)
    typist.press("Paid")
    assert [typist.state.paid(1), typist.state.paid(2)] == [2900, -3000]
    assert open_differences(typist) == {}


@pytest.mark.parametrize("taken", [False, True])
def test_a_dealers_card_corrected_asks_whether_the_box_in_hand_was_taken(typist, taken):
    flush_paid(typist).replace(None, "Qd", "8d")
    assert typist.prompt == "Have you already taken or paid box 2?"
    typist.press("Yes, as shown" if taken else "Not yet")
    typist.approve("Checked on camera")
    if taken:
        assert typist.prompt == "Box 2 is corrected: RETURN 60 to the player"
        typist.press("Put right")
        assert typist.prompt == "Box 1: enter its five cards"
    else:
        assert typist.prompt == "Box 2: PAY 30. Then enter box 1's cards"
    typist.cards(ACES)
    typist.press("Paid")
    assert typist.state.paid(2) == 3000 and open_differences(typist) == {}


def test_a_stake_corrected_at_the_last_box_once_paid_is_an_open_difference(typist):
    opened(typist, 1).cards(FLUSH)
    typist.press("Menu", "Change an entry")
    typist.key("2")
    typist.stake(1, "20")
    typist.key("Enter")
    typist.press("Yes, as shown")
    typist.approve("Checked on camera")
    assert typist.state.paid(1) == 11000 and open_differences(typist) == {1: -11000}


@pytest.mark.parametrize("mended", ["undo", "same again", "replace", "dealer", "payment"])
def test_a_second_order_at_one_box_warns_against_moving_chips_twice(typist, mended):
    warning = "If chips have already moved at box 3, move them back first."
    opened(typist).cards(TENS)
    assert warning not in typist.remark
    if mended == "replace":
        typist.replace(3, "2d", "Th")
    elif mended == "dealer":
        typist.replace(None, "Qd", "8d")
    elif mended == "payment":
        typist.press("Paid a different amount", "Player got too much")
        typist.amount("5")
        typist.press("Done", "Undo")
    else:
        typist.press("Undo")
        typist.cards("Th" if mended == "undo" else "2d")
    assert typist.state.in_hand == [3] and typist.remark.endswith(warning)
    typist.cards(ACES)
    assert "move them back" not in typist.remark


def test_paid_boxes_whose_hands_a_correction_needs_are_asked_for_first(typist):
    typist.stake(1, "10", "1")
    typist.stake(2, "10", "1")
    typist.stake(3, "10")
    typist.press("Deal")
    typist.cards(UP_CARD)
    typist.press("The rest bet")
    typist.cards(NO_GAME)
    typist.press("No bonus hand")
    typist.replace(None, "Td", "Qd")
    typist.press("Yes, as shown")
    typist.approve("Checked on camera")
    for box, hand in ((3, TENS), (2, ACES)):
        assert typist.prompt == f"Box {box}: enter its five cards"
        typist.cards(hand)
        typist.approve("Checked on camera")
        typist.press("Put right")
    assert typist.prompt == "Box 1: enter its five cards"


def test_a_large_win_is_approved_in_its_turn(dealer):
    opened(dealer, ante="500").cards(FLUSH)
    assert dealer.prompt == "Large win on box 3: call a supervisor"
    assert "PAY" not in dealer.words(3)
    dealer.window.reader.read.emit("Ts")
    assert dealer.remark == "The large win must be approved before the next hand."
    dealer.key("0")
    assert dealer.remark == "The large win must be approved before the next hand."
    dealer.press("Approve")
    dealer.sign("Sven")
    assert dealer.prompt == "The large win is approved. Box 3: PAY 5,500. Then enter box 2's cards"
    dealer.cards(TENS)
    assert dealer.state.paid(3) == 550000


def test_a_wrong_payment_goes_to_the_box_in_hand(typist):
    flush_paid(typist).press("Paid a different amount", "Player got too much")
    typist.amount("30")
    typist.press("Done")
    assert typist.prompt == "Box 1: enter its five cards"
    typist.cards(ACES)
    typist.press("Paid")
    assert open_differences(typist) == {2: 3000}


def test_a_dispute_names_the_box_in_hand_and_can_be_withdrawn(typist):
    flush_paid(typist).press("Dispute")
    assert typist.state.disputed == {2} and typist.state.in_hand == [2]
    typist.press("Dispute", "Box 3", "Dispute", "Withdraw box 2's flag")
    assert typist.state.disputed == {3} and typist.remark == "The flag on box 2 is withdrawn."


def test_a_swept_hand_needs_a_supervisor_who_is_reminded_of_the_bonus(dealer):
    opened(dealer, bonus="1").cards(FLUSH)
    dealer.press("Lost, cards not recorded")
    assert "A bonus hand is paid even when it loses" in dealer.text_on(dealer.console.right)
    assert dealer.state.in_hand == [3]
    dealer.approve("Swept before it was entered")
    assert dealer.prompt == "Box 2: TAKE 31. Then enter box 1's cards"
    assert dealer.state.box(2).lost and dealer.state.is_paid(3)


def test_a_house_may_let_the_dealer_record_a_lost_hand_in_one_tap(live, seat):
    house_sets(live, lost_without_supervisor=True)
    dealer = opened(seat(live, Touch), 1, bonus="1")
    assert "a bonus hand needs its cards" in dealer.button("Lost, cards not recorded").note
    dealer.press("Lost, cards not recorded")
    assert dealer.state.computed[1].net == -3100 and "press Undo" in dealer.remark
    dealer.press("Undo")
    dealer.cards(FLUSH)
    assert dealer.prompt == "Box 1: PAY 185. Then confirm"


def test_a_correction_after_the_round_accepts_a_hand_that_is_gone(typist):
    opened(typist, 1, NO_GAME).press("Paid")
    typist.replace(None, "Td", "Qd")
    typist.press("Lost, cards not recorded")
    typist.approve("Checked on camera")
    assert open_differences(typist) == {1: 4000}


@pytest.mark.parametrize("taken", [False, True])
def test_a_void_round_returns_the_stakes_of_unpaid_boxes_only(typist, taken):
    flush_paid(typist).press("Menu", "Irregularity", "Misdeal")
    assert typist.prompt == "Have you already taken or paid box 2?"
    typist.press("Yes, as shown" if taken else "Not yet")
    typist.approve("Dealer's error")
    said = []
    while typist.window.controller.question:
        said.append(typist.prompt)
        typist.press("Put right")
    assert sorted(said) == [
        *["Box 2 is corrected: RETURN 30 to the player"] * taken,
        "Box 3 is corrected: TAKE 110 from the player",
    ]
    orders = "Box 1: RETURN 30." if taken else "Boxes 2, 1: RETURN what is shown."
    assert typist.prompt == f"{orders} Then confirm" and "RETURN" not in typist.words(3)
    assert typist.text_on(typist.console.left).count("Ante 10 is returned") == 2 - taken
    typist.press("Returned")
    assert open_differences(typist) == {}


def test_a_supervisor_notes_a_gap_and_play_goes_on(dealer):
    flush_paid(dealer).press("Menu", "Dealer and shift", "Note a gap")
    assert "Box 1 has no result, and is left out." in dealer.text_on(dealer.console.right)
    dealer.amount("4")
    dealer.press("Done")
    dealer.approve("The terminal was off")
    gap = dealer.table.station.journal.last(RoundsUnrecorded)
    assert (gap.rounds, gap.reason) == (4, "The terminal was off")
    assert [dealer.state.paid(box.number) for box in dealer.state.boxes] == [-3000, 11000]
    dealer.press("Deal")
    assert dealer.table.log.number == 2


@pytest.mark.parametrize("begun", ["", "Ts"])
def test_a_restart_between_boxes_shows_the_same_screen(typist, seat, begun):
    opened(typist).cards(f"{FLUSH} {begun}")
    again = seat(Table(typist.table.station))
    assert again.prompt == typist.prompt
    assert ("If box 3 is already settled, do not take or pay it again." in again.remark) != bool(
        begun
    )
    assert [again.words(box) for box in (1, 2, 3)] == [typist.words(box) for box in (1, 2, 3)]
    again.show_hands((ACES, TENS))
    paid = [e.event.box for e in again.table.log.entries if isinstance(e.event, ev.BoxPaid)]
    assert paid == [3, 2]


def test_a_card_typed_before_the_boxes_have_decided_is_refused(typist):
    typist.deal(2)
    typist.cards("Qs")
    assert typist.remark.startswith("A box has yet to decide")
    assert [box.decision for box in typist.state.boxes] == [None, None]
