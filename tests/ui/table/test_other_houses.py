"""The table offers only what its rules allow."""

import pytest

from dealer_assist.game.cards import parse_cards
from dealer_assist.rule_files import ready_rules, rules_from_text
from dealer_assist.services.configure import save_rules
from tests.support import login
from tests.ui.table.dealers import HIDDEN

PAID_FIRST = 'exchange_counts = [1, 2]\nbonus_on_exchange = "paid_first"\n'
STRAIGHT, FLUSH = "5h 6h 7h 8h 9d", "5h 6h 7h 8h Kh"


def under(dealer, rules):
    rules = ready_rules().get(rules) or rules_from_text(rules)
    save_rules(dealer.table.station, rules, login("Mara"))
    dealer.press("Menu", "Back")
    return dealer


def labels(dealer):
    return [button.label for button in dealer.window.showing.buttons]


@pytest.mark.parametrize(
    ("rules", "top_row"),
    [
        ("min_ante = 2", ["Buy 1", "Buy 2", "Buy 3", "Buy 4", "Buy 5"]),
        ("One or two cards", ["Buy 1", "Buy 2"]),
        ("No exchange", []),
        (PAID_FIRST, ["Buy 1", "Buy 2", "Claim"]),
    ],
)
def test_only_the_allowed_exchanges_are_offered(typist, rules, top_row):
    under(typist, rules).deal()
    assert [b.label for b in typist.window.showing.buttons if b.cells[1] == 0] == top_row
    assert ("exchange" in typist.prompt) == bool(top_row)


def test_the_french_table_has_no_blind_box_and_bets_with_the_exchange(typist):
    typist.stake(1, "10")
    typist.press("Blind")
    under(typist, "French")
    assert "Blind" not in labels(typist)
    typist.deal(2)
    typist.press("Buy 1")
    assert typist.remark == "Box 1 exchanges 1: TAKE a fee of 10. It must bet."


def test_a_players_second_box_is_refused_where_none_may_be_blind(typist):
    under(typist, "French")
    for box in (1, 2):
        typist.stake(box, "10")
        typist.press("Player", "Type it")
        typist.write("Ilze")
    typist.press("Deal")
    assert "cannot play box 2" in typist.remark


def claim(dealer):
    dealer.press("Claim")
    dealer.cards(STRAIGHT)
    dealer.press("Buy 1")


def test_a_bonus_is_claimed_and_paid_before_the_exchange(dealer):
    under(dealer, PAID_FIRST).deal(bonus="5")
    claim(dealer)
    assert dealer.remark == "Box 1 exchanges 1: TAKE a fee of 10. PAY 250 on its bonus now."
    assert "Bonus paid 250" in dealer.words(1)
    dealer.press("Bet")
    dealer.cards(f"{HIDDEN} {FLUSH}")
    assert dealer.prompt.startswith("Box 1: PAY 110.")
    dealer.press("Paid")
    assert dealer.state.computed[1].net == 35_000


def test_a_void_takes_back_what_was_paid_first(typist):
    under(typist, PAID_FIRST).deal(bonus="5")
    claim(typist)
    typist.press("Menu", "Irregularity", "Misdeal")
    typist.approve("Dealer's error")
    assert typist.prompt.startswith("Box 1: TAKE back 250 and RETURN 20.")
    assert "TAKE 250 AND RETURN 20" in typist.words(1)


@pytest.mark.parametrize("paid", [False, True])
def test_a_claim_is_entered_late_and_withdrawn(typist, paid):
    under(typist, PAID_FIRST).deal(bonus="5")
    typist.press("Buy 1", "Bet")
    if paid:
        typist.cards(f"{HIDDEN} {FLUSH}")
        typist.press("Paid")
    change = ("Menu", "Change an entry", "Change a claim", "Box 1")
    typist.press(*change)
    typist.cards(STRAIGHT)
    typist.approve("Entered wrongly")
    assert typist.state.box(1).first_cards == parse_cards(STRAIGHT)
    order = "No chips have moved" if paid else "PAY 250 at box 1, RETURN 5 at box 1"
    assert order in typist.remark
    typist.press(*change, "No claim")
    typist.approve("Entered wrongly")
    assert typist.state.box(1).first_cards is None


def test_the_approver_of_a_large_claim_sees_its_cards(typist):
    under(typist, PAID_FIRST).deal(bonus="50")
    claim(typist)
    assert "Box 1 shows 5♥ 6♥ 7♥ 8♥ 9♦. Box 1 wins 2,500." in typist.text_on(typist.console.left)
    assert typist.window.showing.felt.marks.cards == parse_cards(STRAIGHT)
    typist.approve()
    assert "PAY 2,500 on its bonus now." in typist.remark


def test_a_claim_that_is_undone_and_entered_again_is_not_paid_twice(typist):
    under(typist, PAID_FIRST).deal(bonus="5")
    claim(typist)
    typist.press("Undo")
    assert typist.remark.startswith("Undone. TAKE back 250 at box 1, RETURN 10 at box 1,")
    claim(typist)
    assert typist.remark.endswith("If it still has the 250 paid before, take that back first.")


def test_a_claim_mended_at_the_showdown_gives_one_order(typist):
    under(typist, PAID_FIRST).deal(bonus="5")
    claim(typist)
    typist.press("Bet")
    typist.cards(f"{HIDDEN} {FLUSH}")
    typist.replace(1, "9d", "2d")
    assert typist.prompt.startswith("Box 1: PAY 110.")
    assert typist.remark == (
        "Box 1's 9♦ becomes 2♦. TAKE back 250 at box 1, TAKE 5 at box 1, "
        "unless the chips were already right."
    )
    typist.press("Undo")
    assert typist.remark.startswith("Undone. PAY 250 at box 1, RETURN 5 at box 1,")
