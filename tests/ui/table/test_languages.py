"""The table in other languages, and changing from one to another."""

import pytest

from dealer_assist.camera.sights import Health
from dealer_assist.game.events import Approved
from dealer_assist.journal.events.cases import DifferenceResolved
from dealer_assist.journal.events.house import Role
from dealer_assist.journal.events.shifts import ChipsMoved
from dealer_assist.rule_files import rules_from_text
from dealer_assist.services.configure import save_rules
from dealer_assist.services.staff import add_person
from dealer_assist.text.language import current_language
from dealer_assist.text.reasons import UsualReason
from tests.support import deal, login
from tests.text.pseudo import is_translated
from tests.ui.table.cameras import ToldCamera
from tests.ui.table.dealers import HANDS, HIDDEN, UP_CARD, Touch
from tests.ui.table.foreign_dealers import Foreigner, Proofreader, faults_of, in_both_languages
from tests.ui.table.test_shift import count

BOTH_WAGERS = """bonus_on_exchange = "paid_first"
    jackpot = { stake = 1, three_of_a_kind = 9, straight_flush = "10%" }"""
STRAIGHT_FLUSH = "5h 6h 7h 8h 9h"


def under(table, rules):
    save_rules(table.station, rules_from_text(rules), login("Mara"))


def rounds(dealer, qtbot):
    dealer.press("Player", "Type it")
    dealer.write("Жанна")
    dealer.stake(1, "10", "1")
    dealer.press("Same on all boxes")
    dealer.reference_round(pay=False)
    dealer.press(
        "Dispute", "Paid", "Last hands", "Dispute", "Box 2", "Correct", "Change the stakes"
    )
    dealer.press("Cancel", "Replace a card")
    dealer.cards("As Ac")
    dealer.approve("Entered wrongly")
    dealer.press("Round number…", "Cancel", "Back to play", "Deal")
    dealer.cards(UP_CARD)
    dealer.press("Fold", "Undo", "Menu", "Irregularity", "Fouled deck")
    dealer.approve("Damaged card")
    dealer.press("Returned", "New deck")
    dealer.write("7")
    dealer.press("Spread and checked")
    dealer.sign("Sven")


def side_wagers(dealer, qtbot):
    under(dealer.table, BOTH_WAGERS)
    for box in (1, 2):
        dealer.stake(box, "500", "25")
        dealer.press("Jackpot")
    dealer.press("Deal")
    dealer.cards(UP_CARD)
    dealer.press("Claim")
    dealer.cards(STRAIGHT_FLUSH)
    dealer.press("Buy 1")
    if dealer.window.controller.question:
        dealer.approve()
    dealer.press("Read the meter")
    dealer.amount("1234567")
    dealer.press("Done")
    dealer.approve()
    dealer.press("The rest bet")
    dealer.cards("Qs Jd 8c 6d")
    dealer.press("No bonus or jackpot hand", "Paid")


def shift_and_menu(dealer, qtbot):
    dealer.press("Menu", "Reports", "Back", "Settings", "Card reader", "Back", "Forgot PIN", "Back")
    dealer.press("Next page", "Back", "Language", "Back", "Dealer and shift", "Fill")
    count(dealer, "1", "", "40", "", "4")
    dealer.sign("Sven")
    dealer.press("Menu", "Dealer and shift", "Correct a count", "Fills")
    dealer.amount("5000")
    dealer.press("Done")
    dealer.approve("Counted again")
    dealer.press("Menu", "Dealer and shift", "Note a gap", "Skip")
    dealer.approve("Played on paper")
    dealer.press("Menu", "Dealer and shift", "Close the shift", "Skip", "Skip", "Close shift")
    dealer.press("Open shift", "Skip", "Menu", "Dealer and shift", "Sign out", "Sign in")
    dealer.sign("Dirk", "1111")
    dealer.sign("Dirk")


def camera_and_difference(dealer, qtbot):
    camera = ToldCamera(dealer)
    dealer.deal()
    dealer.press("The rest bet")
    dealer.cards(HIDDEN)
    camera.fails(Health.COVERED)
    dealer.read()
    camera.sees(1)
    camera.sees(1, HANDS[0])
    dealer.press("Paid a different amount", "Player got too much")
    dealer.amount("25")
    dealer.press("Done")
    if dealer.window.controller.question:
        dealer.approve("Seen by the supervisor")
    dealer.press("Paid")
    qtbot.waitUntil(lambda: bool(dealer.window.controller.differences.found), timeout=20_000)
    dealer.press("Menu", "Differences", "Round 1, box 1", "Put right with chips")
    dealer.approve("Agreed with the player")
    assert dealer.table.station.journal.last(DifferenceResolved).note == "Agreed with the player"


def corrections(dealer, qtbot):
    dealer.deal(2, "500", "50")
    dealer.press("The rest bet")
    dealer.cards(f"{HIDDEN} {STRAIGHT_FLUSH}")
    dealer.press("Approve")
    dealer.approve()
    dealer.cards(HANDS[1])
    dealer.replace(2, "9h", "Kc")
    dealer.approve("Checked on camera")
    dealer.press("Leave it open")
    dealer.window.controller.fail(ValueError(5))
    dealer.window.floor.changed.emit()
    dealer.press("Continue")


WALKS = (rounds, side_wagers, shift_and_menu, camera_and_difference, corrections)


@pytest.mark.parametrize("walk", WALKS)
@in_both_languages
def test_nothing_is_in_english_or_cut_short(foreign, live, seat, qtbot, walk):
    dealer = seat(live, Proofreader)
    walk(dealer, qtbot)
    assert not dealer.faults


@pytest.mark.slow
@pytest.mark.parametrize("walk", WALKS)
def test_russian_fits_a_small_screen(russian, live, seat, qtbot, walk):
    dealer = seat(live, Proofreader)
    dealer.window.resize(1024, 688)
    walk(dealer, qtbot)
    assert not dealer.faults


def reads_russian(table, name):
    before = table.station.user.name
    table.change_dealer(login(name))
    table.station.choose_language("ru")
    table.change_dealer(login(before))


def test_the_window_follows_whoever_takes_over_and_loses_nothing(live, seat):
    reads_russian(live, "Dirk")
    dealer = seat(live, Foreigner)
    ToldCamera(dealer).fails(Health.COVERED)
    dealer.deal(2)
    dealer.press("Fold", "The rest bet")
    dealer.cards("Qs Qd")
    dealer.press("Menu", "Dealer and shift", "Change dealer")
    dealer.sign("Dirk")
    assert current_language() == "ru" and not faults_of(dealer.window)
    assert "Камера закрыта" in dealer.text_on(dealer.console.header)
    dealer.cards(f"8c 6d {HANDS[0]}")
    assert dealer.prompt == "Бокс 2: ПЛАТИТЬ 110. Затем подтвердите"
    dealer.press("Menu", "Dealer and shift", "Change dealer")
    dealer.sign("Dana")
    assert not is_translated(dealer.text_on(dealer.window))
    dealer.press("Paid")
    assert dealer.state.paid(2) == 110_00


def test_an_unfinished_round_is_announced_in_the_language_of_whoever_signs_in(live, seat):
    reads_russian(live, "Dirk")
    deal(live)
    live.station.sign_out()
    dealer = seat(live, Touch)
    dealer.sign("Dirk")
    assert dealer.remark.startswith("Раздача 1 не была завершена. Если бокс 1 уже рассчитан")
    assert not faults_of(dealer.window)


def test_a_dealer_chooses_a_language_and_the_stakes_stand(dealer):
    dealer.stake(2, "25")
    dealer.press("Menu", "Language", "Русский")
    assert dealer.table.station.language == "ru" and not faults_of(dealer.window)
    dealer.press("Сдать")
    assert dealer.state.box(2).ante == 25_00
    dealer.press("Меню", "Дилер и смена", "Выйти")
    assert dealer.prompt == "Sign in to deal"


def test_a_change_made_elsewhere_waits_until_an_order_has_been_read(typist):
    typist.deal(2)
    typist.press("Fold")
    typist.table.station.choose_language("ru")
    typist.window.floor.changed.emit()
    assert typist.remark == "Box 1 folds: TAKE its Ante of 10."
    typist.press("Bet")
    assert not faults_of(typist.window)


def test_a_picked_reason_is_stored_as_its_code(russian, live, seat):
    dealer = seat(live, Foreigner)
    dealer.deal()
    dealer.press("Menu", "Irregularity", "Misdeal", "Ошибка дилера")
    assert "Причина: Ошибка дилера" in dealer.text_on(dealer.console.left)
    dealer.sign("Sven")
    [approved] = (entry.event for entry in live.log.entries if isinstance(entry.event, Approved))
    assert approved.reason == UsualReason.DEALERS_ERROR


def test_amounts_are_typed_with_the_languages_decimal_sign(russian, live, seat):
    dealer = seat(live, Touch)
    dealer.amount("12,5")
    assert "Анте 12,5" in dealer.words(1)
    dealer.press("Меню", "Дилер и смена", "Дроп")
    dealer.amount("1500,5")
    assert "1\N{NO-BREAK SPACE}500,5 EUR" in dealer.text_on(dealer.console.left)
    dealer.press("Готово")
    assert live.station.journal.last(ChipsMoved).amount == 1500_50


@pytest.mark.parametrize(
    ("keys", "shown"), [("12345678", "12,345,678"), ("1000,", "1,000."), ("0,05", "0.05")]
)
def test_an_amount_has_its_thousands_apart_while_it_is_typed(typist, keys, shown):
    typist.press("Menu", "Dealer and shift", "Drop")
    typist.amount(keys)
    assert f"{shown} EUR" in typist.text_on(typist.console.left)


def test_the_letter_in_the_place_of_the_full_stop_is_not_the_pads_undo(live, seat):
    add_person(live.station, "Юлия", Role.DEALER, "2580", login("Mara"))
    typist = seat(live)
    typist.stake(2, "12ю5")
    typist.deal()
    assert typist.state.box(2).ante == 12_50
    typist.press("Fold")
    folded = typist.state
    typist.key("ю")
    assert typist.state == folded
    typist.press("Menu", "Dealer and shift", "Change dealer")
    typist.key("ю")
    assert typist.window.controller.question.person.name == "Юлия"


def test_a_name_is_tapped_in_the_languages_own_letters(russian, live, seat):
    dealer = seat(live, Touch)
    dealer.press("Игрок", "Ввести своё", "Я", "н", "Готово")
    assert dealer.window.showing.felt.state.box(1).player == "Ян"


def test_a_long_order_takes_two_lines_and_keeps_its_last_amount(typist):
    typist.window.resize(1024, 688)
    order = f"{'Бокс 1, обмен 5: ЗАБРАТЬ плату за обмен 1 000. ' * 5}ПЛАТИТЬ 250 000."
    typist.press("Menu", "Back")
    typist.buttons_on(typist.window)
    typist.console.show_remark(order, "warning")
    assert typist.console.remark.text() == order
    assert not [fault for fault in faults_of(typist.window) if fault.startswith("Cut")]
