import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.commands import Stake
from dealer_assist.game.routine import stakes_of
from dealer_assist.game.wagers import Wager
from dealer_assist.ui.felt.marks import RecentAt
from tests.ui.table.dealers import HIDDEN, UP_CARD, K, NumericPad, Touch

TWO_BOXES = (Stake(1, 1000, bonus=200, player="Ann"), Stake(2, 2500))
ANNS = tuple(Stake(box, 1000, player="Ann", blind=box == 3) for box in (1, 2, 3))


def finish(table):
    """Every open box folds. A blind one loses."""
    table.do(do.EnterCards((UP_CARD,)))
    for box in table.log.state.boxes:
        if not box.blind:
            table.do(do.Decide(box.number, Decision.FOLD))
    if any(box.blind for box in table.log.state.boxes):
        table.do(do.EnterCards(tuple(HIDDEN.split())))
    for box in table.log.state.boxes:
        if box.blind:
            table.do(do.ShowHand(box.number, ("2h", "5h", "9c", "Jh", "7d")))
    table.do(do.Pay())


def play(table, *rounds):
    for stakes in rounds:
        table.do(do.PlaceStakes(stakes))
        finish(table)


def marks(dealer):
    return dealer.window.showing.felt.marks


def on_felt(dealer):
    return tuple(stake for stake in stakes_of(dealer.window.showing.felt.state) if stake.ante)


def blind_boxes(dealer):
    return [stake.box for stake in on_felt(dealer) if stake.blind]


def test_a_recent_ante_takes_one_tap_even_after_a_restart(live, seat):
    play(live, (Stake(1, 500), Stake(2, 5000), Stake(7, 1500)), TWO_BOXES)
    dealer = seat(live, Touch)
    dealer.tap_felt(RecentAt(2, 5000))
    dealer.tap_felt(RecentAt(7, 1500))
    dealer.tap_felt(RecentAt(1, 500))
    assert "changed at boxes 1, 2, 7." in dealer.remark
    dealer.press("Deal")
    assert stakes_of(dealer.state) == (Stake(1, 500, 200, "Ann"), Stake(2, 5000), Stake(7, 1500))
    assert dealer.inputs == 4


def test_a_box_offers_the_antes_of_its_own_last_five_rounds(live, seat):
    play(live, *[(Stake(1, ante), Stake(2, 500)) for ante in (600, 3000, 1000, 2500, 1500, 2000)])
    assert marks(seat(live)).recent == {1: [1000, 1500, 2000, 2500, 3000], 2: [500]}
    play(live, *[(Stake(2, 700),)] * 5)
    assert marks(seat(live)).recent == {1: [1000, 1500, 2000, 2500, 3000], 2: [700]}


def test_keys_step_through_the_recent_antes(live, dealer):
    play(live, *[(Stake(1, ante),) for ante in (5000, 500)])
    dealer.press("Menu", "Back")
    dealer.stake(1, "10")
    dealer.press("Deal")
    finish(live)
    dealer.press("Menu", "Back")
    seen = []
    for _press in range(3):
        dealer.press("Recent Ante")
        seen.append(on_felt(dealer)[0].ante)
    assert seen == [5000, 500, 1000]


def test_the_first_chip_replaces_a_kept_stake_and_the_next_adds(live, seat):
    play(live, TWO_BOXES)
    dealer = seat(live, Touch)
    everything = {(1, Wager.ANTE), (1, Wager.BONUS), (2, Wager.ANTE)}
    assert marks(dealer).kept == everything
    dealer.press("+25", "+5")
    assert on_felt(dealer)[0] == Stake(1, 3000, 200, "Ann")
    assert marks(dealer).kept == everything - {(1, Wager.ANTE)}
    dealer.press("Undo", "Undo")
    assert on_felt(dealer) == TWO_BOXES and marks(dealer).kept == everything


@pytest.mark.parametrize(
    ("taps", "ante"),
    [("2 5 000", 2_500_000), ("1 000 000", 100_000_000), ("000", 1000), ("7 . 000 5", 750)],
)
def test_the_thousands_key_follows_only_whole_digits(live, seat, taps, ante):
    play(live, TWO_BOXES)
    dealer = seat(live, Touch)
    dealer.press(*taps.split())
    assert on_felt(dealer)[0].ante == ante


def test_a_box_blind_by_the_rule_opens_when_its_player_drops_another(live, seat):
    play(live, ANNS)
    dealer = seat(live)
    assert blind_boxes(dealer) == [3]
    dealer.press("Clear box")
    assert blind_boxes(dealer) == [] and dealer.remark == "Box 3 is open again."
    dealer.press("Undo")
    assert dealer.remark == "Ann already has 2 open, so box 3 is blind."
    dealer.amount("0")
    dealer.press("Deal")
    assert [(box.number, box.blind) for box in dealer.state.boxes] == [(2, False), (3, False)]


def test_a_box_made_blind_on_purpose_stays_so(live, seat):
    play(live, ANNS)
    dealer = seat(live)
    dealer.select_box(3)
    dealer.press("Blind")
    assert "make another" in dealer.remark and blind_boxes(dealer) == [3]
    dealer.select_box(1)
    dealer.press("Blind", "Deal")
    finish(live)
    dealer.press("Menu", "Back")
    dealer.select_box(2)
    dealer.press("Clear box")
    assert blind_boxes(dealer) == [1]


def test_the_box_that_a_player_takes_last_is_the_blind_one(live, seat):
    play(live, (Stake(1, 500), Stake(4, 500, player="Ann"), Stake(5, 500, player="Ann")))
    dealer = seat(live)
    dealer.press("Player", "Ann")
    assert blind_boxes(dealer) == [1]


def test_a_new_shift_starts_with_an_empty_table(live, seat):
    play(live, TWO_BOXES)
    dealer = seat(live)
    dealer.press("Menu", "Dealer and shift", "Close the shift", "Skip", "Skip", "Close shift")
    dealer.press("Open shift", "Skip")
    for window in (dealer, seat(live)):
        assert window.prompt == "Enter the stakes"
        assert not window.window.showing.felt.state.boxes and not marks(window).recent


def test_no_card_or_decision_typed_early_changes_a_stake(live, seat):
    play(live, TWO_BOXES)
    dealer = seat(live)
    kept = marks(dealer).kept
    cards = [rank + suit for rank in (*"1234567890TJQKA", "10") for suit in "SHDC"]
    for early in (*cards, "F", "B"):
        dealer.amount(early)
        assert (on_felt(dealer), marks(dealer).kept) == (TWO_BOXES, kept), early
        assert "Finish the stakes first" in dealer.remark


@pytest.mark.parametrize("card", ["9H", "KH", "10H", "0H"])
def test_a_card_typed_straight_after_an_ante_leaves_that_ante(typist, card):
    typist.amount(f"25{card}")
    assert on_felt(typist) == (Stake(1, 2500),)


@pytest.mark.parametrize("digit", "90")
def test_erasing_a_stray_digit_brings_back_the_kept_stakes(live, seat, digit):
    play(live, TWO_BOXES)
    dealer = seat(live)
    dealer.key(digit)
    dealer.key("Back")
    assert on_felt(dealer) == TWO_BOXES and (1, Wager.ANTE) in marks(dealer).kept


@pytest.mark.parametrize("rank", "1234567890/*-")
def test_a_pads_early_card_is_named_and_can_be_undone(live, seat, rank):
    play(live, TWO_BOXES)
    dealer = seat(live, NumericPad)
    dealer.amount(f"{rank}3")
    assert "The stakes changed at box" in dealer.remark and on_felt(dealer)[0].bonus
    # The pad's Undo is also its decimal point, until the amount is left.
    dealer.press("Next box", "Undo")
    assert on_felt(dealer) == TWO_BOXES


def test_a_boxs_function_key_steps_its_ante_with_no_moving(live, seat):
    play(live, (Stake(1, 500), Stake(2, 5000)), TWO_BOXES)
    dealer = seat(live)
    for key in (K.Key_F2, K.Key_F1, K.Key_F6):
        dealer.send_key(key)
    dealer.amount("15")
    assert [(stake.box, stake.ante) for stake in on_felt(dealer)] == [
        (1, 500),
        (2, 5000),
        (6, 1500),
    ]
