"""The progressive jackpot at the table."""

import pytest

from dealer_assist.game.wagers import Wager
from dealer_assist.ui.felt.marks import BoxAt
from tests.integrity import outsider
from tests.reports.reading import report
from tests.ui.table.dealers import HIDDEN, UP_CARD, Touch
from tests.ui.table.test_other_houses import labels, under

JACKPOT = "Progressive jackpot"
SHARE_FIRST = 'bonus_on_exchange = "paid_first"\n[jackpot]\nstake = 1\nstraight_flush = "10%"'
STRAIGHT_FLUSH, FLUSH = "5h 6h 7h 8h 9h", "5h 6h 7h 8h Kh"


def deal(dealer, bonus=None):
    dealer.stake(1, "10", bonus)
    dealer.press("Jackpot", "Deal")
    dealer.cards(UP_CARD)


def show(dealer, hand, hidden=HIDDEN):
    deal(dealer)
    dealer.press("Bet")
    dealer.cards(f"{hidden} {hand}")


def read_meter(dealer, amount):
    dealer.amount(amount)
    dealer.press("Done")


def nets(dealer):
    """As the independent verifier finds them."""
    return outsider.verify_journal(dealer.table.station.journal.path)[1]


def test_the_stake_is_offered_only_under_its_rules(live, seat):
    dealer = seat(live, Touch)
    assert "Jackpot" not in labels(dealer) and "Jackpot" not in dealer.words(1)
    under(dealer, JACKPOT).stake(1, "10")
    dealer.tap_felt(BoxAt(1, Wager.JACKPOT))
    assert "Jackpot 1" in dealer.words(1)
    under(dealer, "One card").press("Deal")
    assert dealer.state.box(1).jackpot == 0


def test_a_fixed_prize_needs_a_supervisor_even_with_no_game(typist):
    show(under(typist, JACKPOT), FLUSH, hidden="Qs Jd 8c 6d")
    assert typist.prompt == "Jackpot win on box 1: call a supervisor"
    typist.key("Enter")
    typist.approve()
    assert typist.prompt.startswith("The jackpot win is approved. Box 1: PAY 60.")
    typist.press("Paid")
    assert nets(typist) == {1: 5900}
    assert "Jackpot 1" in typist.words(1) and typist.remark.startswith("The last round")


def test_a_share_is_paid_from_the_reading_that_a_supervisor_approves(dealer):
    show(under(dealer, JACKPOT), STRAIGHT_FLUSH)
    assert dealer.prompt == "Jackpot win on box 1: call a supervisor"
    dealer.press("Read the meter")
    read_meter(dealer, "84215")
    assert "9,431.50 in all" in dealer.text_on(dealer.console.left)
    dealer.approve()
    assert "Box 1: PAY 9,431.50." in dealer.prompt
    dealer.press("Paid")
    dealer.press("Menu", "Change an entry", "Change the meter's reading", "Box 1")
    read_meter(dealer, "84000")
    dealer.approve("Entered wrongly")
    assert dealer.state.paid(1) == 943_050 and nets(dealer) == {1: 940_900}


@pytest.mark.parametrize("paid", [False, True])
def test_a_corrected_card_that_makes_a_share_asks_for_the_meter(typist, paid):
    show(under(typist, JACKPOT), "5h 6h 7h 8h 9d")
    if paid:
        typist.press("Paid")
    typist.replace(1, "9d", "9h")
    if not paid:
        typist.press("Read the meter")
    read_meter(typist, "1000")
    typist.approve("Entered wrongly" if paid else None)
    assert nets(typist) == {1: 110_900}


def claim_share(dealer):
    deal(under(dealer, SHARE_FIRST), bonus="1")
    dealer.press("Claim")
    dealer.cards(STRAIGHT_FLUSH)
    dealer.press("Buy 1")


def approve_reading(dealer, amount):
    dealer.press("Read the meter")
    read_meter(dealer, amount)
    dealer.approve()


def test_a_share_is_claimed_before_an_exchange(typist):
    claim_share(typist)
    assert "lost" not in typist.words(1)
    assert typist.remark == "Box 1 exchanges 1: TAKE a fee of 10. Pay nothing yet."
    approve_reading(typist, "1000")
    assert typist.remark == "The jackpot win is approved: PAY 600 at box 1."
    typist.press("Fold", "Paid")
    assert nets(typist) == {1: 57_900}


def test_undoing_a_claimed_share_moves_back_only_what_moved(typist):
    claim_share(typist)
    approve_reading(typist, "10000")
    typist.press("Undo")
    typist.approve("Entered wrongly")
    assert typist.remark.startswith("Undone. TAKE back 1,500 at box 1, unless")
    typist.press("Undo")
    assert typist.remark.startswith("Undone. RETURN 10 at box 1, unless")


def test_a_share_that_is_claimed_after_the_dealer_opens_is_still_ordered(typist):
    deal(under(typist, SHARE_FIRST), bonus="1")
    typist.press("Buy 1", "Bet")
    typist.cards(HIDDEN)
    typist.press("Menu", "Change an entry", "Change a claim", "Box 1")
    typist.cards(STRAIGHT_FLUSH)
    typist.approve("Entered wrongly")
    assert "RETURN 1 at box 1" in typist.remark
    approve_reading(typist, "1000")
    assert typist.remark == "The jackpot win is approved: PAY 600 at box 1."


def test_a_dealer_alone_cannot_bring_back_a_mistyped_reading(typist):
    show(under(typist, JACKPOT), STRAIGHT_FLUSH)
    approve_reading(typist, "10000")
    typist.press("Menu", "Change an entry", "Change the meter's reading", "Box 1")
    read_meter(typist, "1000")
    typist.press("Not yet")
    typist.approve()
    typist.press("Undo")
    assert "call a supervisor" in typist.prompt and typist.state.box(1).meter == 1000_00


@pytest.mark.parametrize(
    ("bonus", "label"), [(None, "No jackpot hand"), ("1", "No bonus or jackpot hand")]
)
def test_a_hand_is_passed_over_only_for_every_side_wager_on_it(typist, bonus, label):
    deal(under(typist, "[jackpot]\nstake = 1\nthree_of_a_kind = 9"), bonus)
    typist.press("Bet")
    typist.cards("Qs Jd 8c 6d")
    assert typist.prompt.endswith("no bonus or jackpot hand")
    typist.press(label)
    assert typist.state.box(1).mucked


@pytest.mark.parametrize(
    ("bonus", "hand"), [(None, "jackpot hand"), ("1", "bonus or jackpot hand")]
)
def test_the_wording_names_the_side_wagers_that_are_staked(typist, folder, bonus, hand):
    deal(under(typist, JACKPOT), bonus)
    typist.press("Bet")
    typist.cards(HIDDEN)
    assert typist.button("Lost, cards not recorded").note == f"Box 1: a {hand} needs its cards"
    typist.cards("2h 4h 9d Jh Kc")
    typist.press("Paid")
    assert "recorded. Collect the jackpot stakes." in typist.remark
    typist.press("Deal")
    typist.cards(UP_CARD)
    typist.press("Bet")
    typist.cards("Qs Jd 8c 6d")
    typist.press(f"No {hand}")
    assert f"No {hand}" in typist.text_on(typist.console.felt)
    typist.press("Paid")
    pdf = report(folder, "round", number=2)
    assert f"Box 1 is seen to hold no {hand}." in pdf and "no bonus hand" not in pdf


def test_the_hint_says_when_what_is_shown_as_taken_was_collected(typist):
    show(under(typist, JACKPOT), "2h 4h 9d Jh Kc")
    assert "TAKEN Jackpot" in typist.words(1)
    assert typist.remark == "A TAKEN jackpot stake was collected before the deal."
