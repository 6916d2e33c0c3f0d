import pytest

from dealer_assist.practice.scores import ScoreBook
from dealer_assist.text.language import current_language
from tests.ui.practice.test_drills import call_hand, enter_round
from tests.ui.table.dealers import Touch
from tests.ui.table.foreign_dealers import Proofreader, faults_of, in_both_languages


def walk(dealer):
    dealer.press("Rules", "Progressive jackpot", "Deal a round", "Guest")
    enter_round(dealer)
    dealer.press("Next round", "Menu", "Stop", "Call it")
    call_hand(dealer)
    call_hand(dealer, overpay=5_00)
    dealer.press("Stop")
    return dealer.faults


@in_both_languages
def test_nothing_is_in_english_or_cut_short(foreign, trainee, folder):
    assert not walk(trainee(Proofreader))
    assert ScoreBook(folder).path.read_bytes().isascii()


@pytest.mark.slow
def test_russian_fits_a_small_screen(russian, trainee):
    dealer = trainee(Proofreader)
    dealer.window.resize(1024, 688)
    assert not walk(dealer)


def test_a_guest_changes_the_language_and_keeps_their_scores(trainee):
    dealer = trainee(Touch)
    dealer.press("Call it", "Guest")
    call_hand(dealer)
    dealer.press("Stop", "Language", "Русский")
    assert current_language() == "ru" and not faults_of(dealer.window)
    assert "1 из 1" in dealer.text_on(dealer.console.felt)
    dealer.press("Провести раздачу")
    assert dealer.window.on_the_table.isVisible() and not faults_of(dealer.window)
    dealer.tap_at(dealer.buttons_on(dealer.window.bar)["Стоп"].center())
    assert dealer.button("Стажёр").note == "Гость"
