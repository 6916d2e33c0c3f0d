"""Putting an entry right leaves the record, and the dealer's orders about chips, right too."""

from dataclasses import replace

import pytest

from dealer_assist.journal.events.cases import DecidedAtDesk, HandRef
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.services.configure import save_rules, save_terminal
from dealer_assist.services.importing import import_sheet
from dealer_assist.services.permissions import Permission
from tests.integrity.tampering import check_folder
from tests.support import login
from tests.ui.table.dealers import HANDS, HIDDEN, UP_CARD

UNLESS = "unless the chips were already right."


def test_a_withdrawn_wrong_payment_does_not_outlive_a_mended_card(typist):
    typist.to_payment()
    typist.press("Paid a different amount", "Player got too much")
    typist.amount("25")
    typist.press("Done", "Paid a different amount", "As computed after all")
    typist.replace(1, "Kh", "Kc")
    typist.press("Paid")
    assert typist.state.paid(1) == typist.state.computed[1].net == -3000


def test_a_box_with_a_recorded_payment_gets_no_more_orders_and_cannot_vanish(typist):
    typist.to_payment(HANDS[:2])
    typist.press("Paid a different amount", "Player got too much")
    typist.amount("25")
    typist.press("Done")
    typist.replace(1, "Kh", "Kc")
    assert typist.words(1) == "PAID DIFFERENTLY Ante −10 Bet −20 Computed −30 Really paid +135"
    assert typist.prompt == "Confirm to end the round"
    typist.press("Menu", "Change an entry", "Change the stakes", "Clear box", "Save")
    assert typist.remark == "Box 1 has a recorded payment, so it cannot be removed. Void it."


def test_the_up_card_changes_places_with_a_hidden_one(typist):
    typist.to_payment()
    typist.press("Menu", "Change an entry", "Swap two cards")
    typist.cards("3s Qs")
    assert (typist.state.up_card, typist.state.dealer) == ("Qs", ("3s", "Qd", "8c", "6d", "Qs"))


def test_a_correction_to_a_round_that_a_desk_has_decided_is_referred_there(typist):
    typist.to_payment()
    typist.press("Paid")
    journal = typist.table.station.journal
    journal.append("", [DecidedAtDesk(HandRef(journal.id, 1, 1), "0" * 32)])
    typist.replace(1, "Kh", "Kc")
    typist.approve("Checked on camera")
    assert typist.remark.endswith("The desk has dealt with this round, so tell the manager.")


def test_the_dealer_is_told_when_new_rules_come_into_force(typist):
    typist.to_payment()
    station = typist.table.station
    save_rules(station, replace(station.house.rules, bet_multiple=3), login("Mara"))
    typist.press("Dispute")
    assert "changed" not in typist.remark
    typist.press("Paid")
    assert typist.remark.startswith("The rules or limits have changed")


def test_an_exchange_taken_back_returns_its_fee_and_bonus(typist):
    typist.deal(2, bonus="5")
    typist.press("Buy 3", "Menu", "Change an entry", "Change a decision", "Box 1", "None", "Bet")
    assert typist.remark.endswith(f"RETURN 35 at box 1, {UNLESS}")
    typist.press("Undo")
    assert typist.remark == f"Undone. TAKE 35 at box 1, {UNLESS}"


@pytest.mark.parametrize(
    ("instead", "remark"),
    [
        ("Bet", f"Box 1 bets after all. RETURN 15 at box 1, {UNLESS}"),
        ("Buy 3", f"Box 1 exchanges 3 for 30 after all. TAKE 20 at box 1, {UNLESS}"),
        ("Buy 5", "Box 1 exchanges 5 for 10 and must bet after all."),
    ],
)
def test_a_fold_taken_back_counts_the_chips_already_taken(typist, instead, remark):
    typist.deal(2, bonus="5")
    typist.press("Fold", "Prev.", instead)
    assert typist.remark == remark


def test_a_raised_ante_asks_for_the_rest_of_the_fee(typist):
    typist.deal(2)
    typist.press("Buy 2", "Menu", "Change an entry", "Change the stakes")
    typist.stake(1, "50")
    typist.press("Save")
    typist.approve("Entered wrongly")
    assert typist.remark == f"The stakes are changed. TAKE 80 at box 1, {UNLESS}"


@pytest.mark.parametrize("paid", [False, True])
def test_two_cards_in_each_others_boxes_change_places(dealer, paid):
    dealer.to_payment(("2h 5h 9h Jh 4d", "As Ad 2c 3c Kh"))
    dealer.press(*["Paid"] * paid, "Menu", "Change an entry", "Swap two cards")
    dealer.cards("4d Kh")
    dealer.press(*["Not yet"] * (not paid))
    why = "Round 1 is already paid" if paid else "Box 2 changes after it was paid"
    assert why in dealer.text_on(dealer.console.right)
    dealer.approve("Checked on camera")
    assert [" ".join(box.cards) for box in dealer.state.boxes] == list(HANDS[:2])
    assert dealer.state.computed[1].net == 11000
    assert check_folder(dealer.table.station.folder).ok


def test_a_wrong_discard_changes_places_with_the_right_one(typist):
    save_terminal(typist.table.station, TerminalSaved(as_dealt=True), login("Mara"))
    typist.stake(1, "10")
    typist.press("Deal")
    typist.cards(f"2h 5h 9h Jh Kc {UP_CARD}")
    typist.press("Buy 1")
    typist.cards("2h Kh")
    typist.press("Bet")
    typist.cards(HIDDEN)
    typist.press("Menu", "Change an entry", "Swap two cards")
    typist.cards("5h 9h")
    assert typist.remark == "Those two are in the same hand."
    typist.press("Menu", "Change an entry", "Swap two cards")
    typist.cards("2h Kc")
    assert (typist.state.box(1).discards, typist.state.computed[1].net) == (("Kc",), 10000)
    typist.press("Undo")
    assert typist.state.box(1).discards == ("2h",)


@pytest.fixture
def imported(live, tmp_path):
    """Round 1, in which the only box folded, and round 2, which it won."""
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(
        "round,box,ante,decision,cards,dealer\n"
        f"A,1,10,fold,,\nB,1,10,bet,{HANDS[0]},{HIDDEN} {UP_CARD}\n"
    )
    live.station.sign_in(login("Mara"), Permission.IMPORT)
    import_sheet(live.station, sheet)
    live.change_dealer(login("Dana"))
    return live.station.journal


def test_an_imported_round_is_found_by_its_number_and_voided(imported, dealer):
    dealer.to_payment()
    dealer.press("Paid", "Last hands", "Round number…")
    dealer.amount("9")
    dealer.press("Done")
    assert dealer.remark.startswith("There is no round 9")
    dealer.press("Round number…")
    dealer.amount("1")
    dealer.press("Done", "Newer")
    assert dealer.remark == "Entered later by Mara, as sheet round B."
    dealer.press("Void", "Other: void the round")
    dealer.approve("Checked on camera")
    state = imported.round(2).state
    assert (state.computed[1].net, state.paid(1), dealer.table.log.number) == (0, 11000, 3)


def test_an_imported_round_with_no_dealers_cards_can_be_corrected(imported, typist):
    typist.press("Last hands", "Older", "Correct", "Change the stakes")
    typist.stake(1, "25")
    typist.press("Save")
    typist.approve("Entered wrongly")
    assert imported.round(1).state.computed[1].net == -2500
    typist.press("Correct", "Change a decision", "Box 1", "None", "Bet")
    typist.cards(f"{UP_CARD} {HIDDEN} {HANDS[0]}")
    typist.approve("Entered wrongly")
    assert imported.round(1).state.computed[1].net == 27500
    assert typist.table.log is None and check_folder(imported.path.parent).ok
