from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from dealer_assist.game.commands import Stake
from dealer_assist.game.events import RoundPaid
from dealer_assist.game.routine import stakes_of
from dealer_assist.journal.events.house import ProgramStarted, ProgramStopped
from dealer_assist.services import opening
from dealer_assist.services.table import Table
from dealer_assist.ui.felt.marks import BoxAt
from dealer_assist.ui.widgets import theme
from tests.ui.table import dealers
from tests.ui.table.dealers import HANDS, HIDDEN, UP_CARD, K, Keyboard, NumericPad, Touch


def seven_boxes(dealer):
    dealer.stake(1, "10")
    dealer.press("Same on all boxes")
    return dealer


def nets(dealer):
    return [dealer.state.paid(box.number) // 100 for box in dealer.state.boxes]


@pytest.mark.parametrize("kind", [*dealers.METHODS, NumericPad, dealers.CapsLock, dealers.Cyrillic])
def test_the_reference_round_by_each_method_alone(live, seat, kind):
    dealer = seven_boxes(seat(live, kind))
    dealer.reference_round()
    # The second round repeats the stakes.
    assert dealer.reference_round() == (40 if kind is Touch else 70)
    assert live.log.number == 2
    assert nets(dealer) == [90, 30, -10, -40, 50, -10, -60]
    assert QApplication.activeModalWidget() is None


@pytest.mark.parametrize(("kind", "inputs"), [(Touch, 37), (Keyboard, 67)])
def test_the_busy_round(live, seat, kind, inputs):
    dealer = seat(live, kind)
    dealer.before_busy_round()
    assert dealer.busy_round() == inputs
    assert dealer.state.closed and nets(dealer) == [250, -10, -15, 100, -10, -45]


def every_arrangement():
    for buyers in combinations(range(7), 3):
        for folders in combinations(set(range(7)).difference(buyers), 2):
            yield [2 if n in buyers else "Fold" if n in folders else "Bet" for n in range(7)]


@pytest.mark.parametrize("step", [29, pytest.param(1, marks=pytest.mark.slow)])
def test_no_arrangement_of_the_reference_round_costs_more(table, seat, step):
    dealer = seven_boxes(seat(table, Touch))
    for plan in list(every_arrangement())[::step]:
        assert dealer.reference_round(plan) <= 40
        did = [box.exchange or box.decision.capitalize() for box in dealer.state.boxes]
        assert dealer.state.closed and did == plan
        for box, hand in zip(dealer.state.boxes, HANDS, strict=True):
            assert box.decision == "fold" or " ".join(box.cards) == hand


def test_a_newcomer_lands_in_a_playable_training_table(folder, clock, seat):
    opening.set_up_training(folder, clock)
    with opening.open_table_station(folder, clock) as station:
        dealer = seat(Table(station))
        assert "TRAINING" in dealer.text_on(dealer.console.header)
        assert dealer.prompt == "Enter the stakes"
        dealer.to_payment()
        dealer.press("Paid")
        assert nets(dealer) == [110]
        dealer.window.close()
        assert station.journal.last(ProgramStarted) and station.journal.last(ProgramStopped)


def test_results_say_what_to_do_with_each_wager_and_why(typist):
    typist.deal(3, ante="15", bonus="5")
    typist.press("The rest bet")
    typist.cards(f"{HIDDEN} {HANDS[5]}")
    assert typist.words(3) == "TAKE 5 PUSH Ante 15 PUSH Bet 30 TAKE Bonus 5 Player's net −5"
    typist.cards(HANDS[3])
    assert typist.words(2) == "TAKE 50 TAKE Ante 15 TAKE Bet 30 TAKE Bonus 5 Player's net −50"
    typist.cards(HANDS[0])
    assert typist.words(1) == (
        "PAY 540 (1×500 1×25 3×5) PAY Ante 15 PAY Bet 150 PAY Bonus 375 Player's net +540"
    )
    assert "QUALIFIES" in typist.text_on(typist.console.felt)
    assert "all five ranks are equal: a standoff" in typist.text_on(typist.console.left)


def test_with_no_game_only_live_bonus_hands_are_asked_for(dealer):
    dealer.stake(2, "10", "1")
    dealer.stake(3, "10", "1")
    dealer.deal()
    dealer.press("The rest bet")
    dealer.cards("Qs Td 8c 6d")
    assert "NO GAME" in dealer.text_on(dealer.console.felt)
    assert dealer.prompt.startswith("Box 3")
    dealer.cards(HANDS[0])
    dealer.press("No bonus hand", "Paid")
    assert nets(dealer) == [10, 9, 85]


def test_the_fee_is_shown_before_and_after_an_exchange(typist):
    typist.deal(2, bonus="5")
    assert typist.button("Buy 3").note == "fee 30"
    typist.press("Buy 3")
    assert typist.remark == "Box 1 exchanges 3: TAKE a fee of 30 and its bonus stake of 5."
    assert "Fee for 3 30" in typist.words(1)
    typist.press("Buy 5")
    assert typist.remark.endswith("It must bet.")
    assert typist.prompt == "Box 1: bet or fold?"
    typist.press("Fold")
    assert typist.remark == "Box 1 folds: TAKE its Ante of 10."
    typist.press("Undo")
    assert typist.remark == "Undone. RETURN 10 at box 1, unless the chips were already right."


def test_stakes_with_decimals_blind_boxes_and_undo(dealer):
    dealer.stake(1, "12.5", "2")
    dealer.stake(3, "20")
    dealer.press("Blind")
    dealer.stake(4, "30")
    dealer.press("Clear box", "Undo", "Undo", "Deal")
    assert stakes_of(dealer.state) == (Stake(1, ante=1250, bonus=200), Stake(3, 2000, blind=True))


def test_the_pads_point_erases_a_mistyped_stake(live, seat):
    dealer = seat(live, NumericPad)
    dealer.amount("77..25")
    dealer.press("Deal")
    assert dealer.state.box(1).ante == 2500


def test_a_stake_is_built_from_chips(live, seat):
    dealer = seat(live, Touch)
    dealer.press("+25", "+5", "+5", "Deal")
    assert dealer.state.box(1).ante == 3500


def test_a_players_third_box_is_blind_and_the_reminders_cost_nothing(dealer):
    name = "42" if isinstance(dealer, NumericPad) else "Ann B"
    for box in (1, 2, 3):
        dealer.stake(box, "10")
        dealer.press("Player", "Type it" if box == 1 else name)
        if box == 1:
            dealer.write(name)
    assert "box 3 is blind" in dealer.remark
    dealer.press("Deal")
    assert "Cut at least five cards" in dealer.remark
    dealer.cards(UP_CARD)
    assert dealer.remark.startswith(f"{name} decides box 1 before looking at box 2.")
    assert [box.blind for box in dealer.state.boxes] == [False, False, True]


def test_a_name_is_kept_as_typed_and_offered_again(typist):
    name = "Жанна <b>R&D"
    typist.stake(1, "10")
    typist.press("Player")
    typist.write(name)
    typist.to_payment()
    typist.press("Paid", "Clear box", "Player")
    assert typist.state.box(1).player == typist.button(name).label


def test_undo_takes_back_one_entry_at_a_time_to_the_stakes(dealer):
    dealer.to_payment()
    dealer.press("Undo")
    dealer.cards("Kc")
    assert dealer.state.box(1).cards == ("2h", "5h", "9h", "Jh", "Kc")
    dealer.press(*["Undo"] * 9)
    assert dealer.prompt.startswith("Open the dealer") and dealer.state.dealer is None
    # The dealer's cards have been seen, so the decision now needs a supervisor.
    dealer.press("Undo")
    assert "call a supervisor" in dealer.prompt
    dealer.approve("Entered wrongly")
    assert dealer.prompt == "Box 1: fold, bet or exchange?"


def test_undone_stakes_come_back_for_editing(typist):
    typist.stake(2, "15")
    typist.press("Deal", "Undo")
    typist.stake(3, "20")
    typist.press("Deal")
    assert (typist.table.log.number, [b.ante for b in typist.state.boxes]) == (1, [1500, 2000])


def test_a_card_that_is_out_is_refused_with_its_place(dealer):
    dealer.deal(2)
    dealer.press("The rest bet")
    dealer.cards(UP_CARD)
    assert dealer.remark == "3♠ is already the dealer's up card."
    dealer.cards(f"{HIDDEN} {HANDS[0]} As As")
    assert dealer.remark == "A♠ is already in this hand."
    dealer.cards("Kh")
    assert dealer.remark == "K♥ is already in box 2."


def test_hands_can_be_shown_in_any_order(live, seat):
    dealer = seat(live, Touch)
    dealer.deal(2)
    dealer.press("The rest bet")
    dealer.cards(HIDDEN)
    dealer.tap_felt(BoxAt(1))
    dealer.cards(f"{HANDS[0]} {HANDS[1]}")
    assert [box.cards[0] for box in dealer.state.boxes] == ["2h", "As"]


def test_the_showdown_starts_at_the_last_box_wherever_the_decisions_ended(typist):
    typist.deal(3)
    typist.press("Bet", "The rest bet")
    typist.cards(HIDDEN)
    assert typist.prompt == "Box 3: enter its five cards"


def test_ten_can_be_typed_in_full(typist):
    typist.stake(1, "10")
    typist.press("Deal")
    typist.amount("10h")
    assert typist.state.up_card == "Th"


@pytest.mark.parametrize(("letter", "scan", "card"), [("ش", 38, "As"), (";", 24, "Qs")])
def test_any_other_script_works_by_the_keys_place(typist, letter, scan, card):
    typist.stake(1, "10")
    typist.press("Deal")
    typist.send_key(ord(letter.upper()), letter, scan=scan)
    typist.key("s")
    assert typist.state.up_card == card


def test_a_held_key_counts_once(typist):
    typist.deal(3)
    typist.key("f")
    typist.send_key(K.Key_F, "f", repeated=True)
    assert [box.decision for box in typist.state.boxes] == ["fold", None, None]


@pytest.mark.parametrize("kind", [Touch, Keyboard])
def test_a_doubled_fold_folds_one_box(live, seat, kind):
    dealer = seat(live, kind)
    dealer.deal(3)
    dealer.press("Fold")
    dealer.pause = 0.1
    dealer.press("Fold")
    assert [box.decision for box in dealer.state.boxes] == ["fold", None, None]
    assert dealer.remark == "Box 1 folds: TAKE its Ante of 10. A doubled press counted once."


def test_the_same_digit_or_letter_typed_quickly_twice_counts_twice(typist):
    typist.pause = 0.1
    typist.amount("55")
    typist.press("Player")
    typist.write("aaron")
    typist.pause = 0.6
    typist.press("Deal")
    assert stakes_of(typist.state) == (Stake(1, 5500, player="aaron"),)


def test_two_meant_keys_that_queued_behind_a_slow_write_both_count(typist):
    typist.deal(3)
    for at_ms in (500_000, 500_400):
        event = QKeyEvent(QEvent.Type.KeyPress, K.Key_F, Qt.KeyboardModifier.NoModifier, "f")
        event.setTimestamp(at_ms)
        QApplication.sendEvent(typist.window, event)
    assert [box.decision for box in typist.state.boxes] == ["fold", "fold", None]


def test_a_doubled_input_neither_pays_nor_deals(dealer):
    dealer.deal(bonus="1")
    dealer.press("The rest bet")
    dealer.cards("Qs Td 8c 6d")
    dealer.press("No bonus hand")
    for dealer.pause in (0.05, 0.3, 0.3, 0.3):
        dealer.press("Paid")
    assert not dealer.state.closed and "too quickly" in dealer.remark
    dealer.pause = 0.6
    dealer.press("Paid")
    dealer.pause = 0.3
    dealer.press("Deal")
    assert dealer.table.log.number == 1
    assert [type(entry.event) for entry in dealer.table.log.entries].count(RoundPaid) == 1


def test_an_enter_that_follows_the_last_card_does_not_pay(typist):
    typist.to_payment()
    typist.pause = 0.2
    typist.key("Enter")
    assert not typist.state.closed


def test_targets_are_finger_sized_and_never_move(live, seat):
    dealer = seven_boxes(seat(live, Touch))
    window, places = dealer.window, {}
    assert window.width() <= 1366 and window.height() <= 768 - 32 - 48
    act = dealer.act

    def measured(send):
        for name, rect in dealer.buttons_on(window).items():
            assert min(rect.width(), rect.height()) >= 48, name
            assert places.setdefault(name, rect) == rect, name
        act(send)

    dealer.act = measured
    dealer.reference_round()
    assert {"A♠", "Fold", "Undo", "Paid"} < places.keys()


def test_the_whole_layout_scales_and_follows_the_theme(typist):
    window = typist.window
    typist.to_payment()
    small = [*typist.felt_targets().values(), *typist.buttons_on(window).values()]
    lettering = typist.console.prompt.font().pixelSize()
    window.resize(window.size() * 2)
    QApplication.processEvents()
    large = [*typist.felt_targets().values(), *typist.buttons_on(window).values()]
    assert all(abs(b.height() - 2 * a.height()) <= 1 for a, b in zip(small, large, strict=True))
    assert typist.console.prompt.font().pixelSize() == 2 * lettering
    before = theme.palette()
    try:
        typist.press("Menu", "Settings", "Light or dark")
        corner = window.grab().toImage().pixelColor(window.width() - 2, 2)
        assert corner.name() == theme.palette().window != before.window
        edge = typist.buttons_on(window)["Undo"].topLeft() + QPoint(14, 14)
        assert window.grab().toImage().pixelColor(edge).name() == theme.palette().raised
    finally:
        theme.apply_theme(before)
