"""The camera's cards in the real window. The camera is told what it sees."""

import pytest

from dealer_assist.camera import extra
from dealer_assist.camera.sights import Health, Sight
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.journal.events.camera import CameraMode, CardSource
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.services.camera import save_camera
from dealer_assist.services.configure import save_terminal
from dealer_assist.ui.felt.marks import CardAt
from tests.support import login
from tests.ui.table.cameras import BUSY_CARDS, ToldCamera, busy_round, hands_read, lying, set_up_for
from tests.ui.table.dealers import HANDS, HIDDEN, UP_CARD, K, Touch
from tests.ui.table.test_other_houses import labels, under

FLUSH, ACES = HANDS[:2]
ROYAL = "Ah Kh Qh Jh Th"


def to_showdown(dealer, hidden=HIDDEN, mode=CameraMode.SUGGEST, **stakes):
    """Box 2's hand is wanted, and then box 1's."""
    camera = ToldCamera(dealer, mode)
    dealer.deal(2, **stakes)
    dealer.press("The rest bet")
    dealer.cards(hidden)
    return camera


def header(dealer):
    return dealer.text_on(dealer.console.header)


@pytest.fixture
def toucher(live, seat):
    return seat(live, Touch)


def test_the_busy_round_takes_at_most_18_taps(table, seat):
    dealer = seat(table, Touch)
    dealer.before_busy_round()
    camera = ToldCamera(dealer)
    hands = [(box, BUSY_CARDS[box + 1]) for box in (6, 4, 3, 1)]
    turns = iter([(None, BUSY_CARDS[0]), (None, " ".join(BUSY_CARDS[:2])), *hands])
    assert busy_round(dealer, lambda: camera.sees(*next(turns))) <= 18
    assert [dealer.state.paid(box) > 0 for box in (1, 3, 4, 6)] == [True, False, True, False]
    assert [read.source for read in hands_read(table)] == [CardSource.CAMERA] * 6


def test_a_hand_is_recorded_only_when_confirmed_and_is_then_paid(dealer):
    to_showdown(dealer).sees(2, FLUSH)
    assert dealer.prompt == "Box 2: PAY 110. Then confirm" and "110" in dealer.words(2)
    assert not dealer.state.box(2).cards and not dealer.state.computed
    dealer.press("Confirm, paid")
    assert dealer.state.box(2).cards == cards(FLUSH) and dealer.state.paid(2) == 11000
    assert dealer.remark == "Box 2 is recorded as paid, +110 net."
    read = hands_read(dealer.table)[-1]
    assert (read.source, read.offered, read.overridden) == (CardSource.CAMERA, cards(FLUSH), ())
    assert read.picture


def test_a_blank_is_tapped_in(dealer):
    to_showdown(dealer).sees(2, "2h 5h 9h Jh", doubtful=1)
    assert "left blank" in dealer.remark and "Confirm, paid" not in labels(dealer)
    dealer.cards("Kh")
    dealer.press("Confirm, paid")
    assert dealer.state.box(2).cards == cards(FLUSH)


def test_one_card_is_overridden(dealer):
    to_showdown(dealer).sees(2, FLUSH)
    dealer.press("Change a card", "K♥")
    dealer.cards("Kd")
    assert dealer.prompt == "Box 2: TAKE 30. Then confirm"
    dealer.press("Confirm, paid")
    assert dealer.state.box(2).cards == cards("2h 5h 9h Jh Kd")
    assert hands_read(dealer.table)[-1].overridden == ("Kh",)


def test_a_tap_on_a_card_blanks_it_and_the_camera_does_not_put_it_back(toucher):
    camera = to_showdown(toucher)
    camera.sees(2, FLUSH)
    toucher.tap_felt(CardAt(2, "9h"))
    camera.sees(2, FLUSH)
    assert toucher.window.showing.felt.marks.cards == cards("2h 5h Jh Kh")


@pytest.mark.parametrize("typed", [FLUSH, ACES, "2h 5h 9h Jh Kd"])
def test_typing_works_as_ever_and_wins(typist, typed):
    to_showdown(typist).sees(2, FLUSH)
    typist.cards(typed)
    assert typist.state.box(2).cards == cards(typed) and typist.state.in_hand == [2]
    read = hands_read(typist.table)[-1]
    assert (read.source, read.offered) == (CardSource.TYPED, cards(FLUSH))


def test_too_many_cards_is_a_message(toucher):
    to_showdown(toucher).sees(2, f"{FLUSH} 7c")
    assert toucher.prompt == "Box 2: the camera sees too many cards"
    assert not toucher.window.showing.felt.marks.cards and "Confirm, paid" not in labels(toucher)


def test_a_refusal_at_the_last_box_does_not_stand_under_the_next_order(toucher):
    camera = to_showdown(toucher)
    camera.sees(2, FLUSH)
    toucher.press("Confirm, paid")
    toucher.press("Undo")
    camera.fails(Health.SLOW)
    assert "That box is paid" in toucher.remark
    camera.sees(1, ACES)
    assert toucher.prompt.startswith("Box 1: PAY") and "Check the camera" in toucher.remark


def test_a_tap_that_was_already_on_its_way_confirms_nothing(toucher):
    camera = to_showdown(toucher)
    toucher.stopwatch.seconds += 10
    camera.sees(2, FLUSH)
    toucher.pause = 0.3
    toucher.press("Confirm, paid")
    assert "too quickly" in toucher.remark and not toucher.state.box(2).cards


def test_nor_does_it_press_what_takes_a_withdrawn_hands_place(toucher):
    camera = to_showdown(toucher, "Qs Jd 8c 6d", bonus="1")
    camera.sees(2, FLUSH)
    toucher.stopwatch.seconds += 10
    camera.sees(2, f"{FLUSH} 7c")
    toucher.pause = 0.3
    toucher.press("No bonus hand")
    assert "too quickly" in toucher.remark and not toucher.state.box(2).mucked


def test_changed_cards_cannot_be_confirmed_out_of_habit(typist):
    camera = to_showdown(typist)
    camera.sees(2, FLUSH)
    camera.sees(2, ACES)
    typist.key("Enter")
    assert "have changed" in typist.prompt and not typist.state.box(2).cards
    typist.press("Read again", "Confirm, paid")
    assert typist.state.box(2).cards == cards(ACES)


def test_undo_sets_the_cameras_cards_aside(typist):
    to_showdown(typist).sees(2, FLUSH)
    typist.press("Undo")
    assert typist.state.dealer and not typist.window.showing.felt.marks.cards
    typist.press("Read again")
    assert typist.window.showing.offered == cards(FLUSH)


def test_a_typed_hands_order_stays_until_it_is_paid(typist):
    camera = to_showdown(typist)
    typist.cards(ACES)
    camera.sees(1, FLUSH)
    assert typist.prompt.startswith("Box 2: PAY 30.")
    typist.press("Paid")
    assert typist.prompt == "Box 1: PAY 110. Then confirm"


def test_a_large_win_is_approved_before_it_is_paid(typist):
    to_showdown(typist, ante="100").sees(2, ROYAL)
    assert "Pay nothing yet" in typist.prompt and "WAIT" in typist.words(2)
    typist.press("Confirm")
    assert typist.state.paid(2) is None and "call a supervisor" in typist.prompt
    typist.press("Approve")
    typist.approve()
    typist.press("Paid")
    assert typist.state.paid(2) == 2_010_000


def test_a_jackpot_share_waits_for_the_meter(typist):
    camera = ToldCamera(under(typist, "Progressive jackpot"))
    typist.stake(1, "10")
    typist.press("Jackpot", "Deal")
    typist.cards(UP_CARD)
    typist.press("Bet")
    typist.cards(HIDDEN)
    camera.sees(1, "5h 6h 7h 8h 9h")
    assert "Pay nothing yet" in typist.prompt and "PAY" not in typist.words(1)
    typist.press("Confirm")
    assert typist.state.paid(1) is None and "Read the meter" in labels(typist)


def test_cards_as_dealt_are_offered_too(typist):
    save_terminal(typist.table.station, TerminalSaved(as_dealt=True), login("Mara"))
    camera = ToldCamera(typist)
    typist.stake(1, "10")
    typist.press("Deal")
    camera.sees(1, FLUSH)
    typist.press("Confirm")
    assert typist.state.box(1).dealt == cards(FLUSH) and "up card" in typist.prompt


def test_no_box_shows_an_order_before_the_dealers_hand_is_confirmed(typist):
    camera = ToldCamera(typist)
    typist.deal(2)
    typist.press("The rest bet")
    camera.sees(None, f"Qs Jd 8c 6d {UP_CARD}")
    assert "NO GAME" in typist.console.felt.dealer.accessibleName()
    assert "PAY" not in typist.words(2)
    typist.press("Confirm")
    assert "PAY" in typist.words(2)
    assert set(hands_read(typist.table)[-1].offered) == set(typist.state.dealer)


def test_an_offered_hand_can_be_disputed_or_paid_differently(typist):
    to_showdown(typist).sees(2, FLUSH)
    typist.press("Dispute")
    assert typist.state.disputed == {2} and typist.window.showing.offered
    typist.press("Paid a different amount")
    assert typist.state.box(2).cards == cards(FLUSH) and typist.window.controller.question


def test_watch_only_shows_nothing_and_records_what_it_read(typist):
    camera = to_showdown(typist, mode=CameraMode.WATCH)
    before = typist.text_on(typist.console)
    camera.sees(2, FLUSH)
    assert typist.text_on(typist.console) == before and "Camera watching" in before
    camera.sees(2)
    typist.cards("2h 5h 9h Jh Kd")
    read = hands_read(typist.table)[-1]
    assert read.watch_only and read.offered == cards(FLUSH) and read.picture


@pytest.mark.parametrize("health", [Health.LOST, Health.COVERED, Health.FROZEN, Health.SLOW])
def test_a_failing_camera_says_so_in_the_header_and_play_goes_on(typist, health):
    camera = to_showdown(typist)
    before = typist.prompt, typist.remark, labels(typist)
    camera.fails(health)
    assert f"Camera {health.name.lower()}" in header(typist)
    assert (typist.prompt, typist.remark, labels(typist)) == before
    typist.cards(ACES)
    typist.press("Paid")
    camera.sees(1, FLUSH)
    typist.press("Confirm, paid")
    assert "Camera on" in header(typist) and not typist.table.in_round


def test_a_picture_of_another_size_is_not_trusted(typist):
    to_showdown(typist)
    typist.window.camera.see(Sight(Health.GOOD, {2: lying(FLUSH)}, (1280, 720)))
    assert "needs a new set-up" in header(typist) and not typist.window.showing.offered


def test_a_table_with_no_camera_shows_and_records_nothing_of_one(typist):
    assert "amera" not in typist.text_on(typist.console)
    typist.to_payment()
    assert not hands_read(typist.table) and typist.window.camera.link is None


def test_the_table_lets_go_of_its_camera_while_it_is_set_up(live, seat):
    saved = set_up_for({None: (0, 0, 400, 300)}, mode=CameraMode.WATCH)
    save_camera(live.station, saved, login("Mara"))
    window = seat(live).window
    window.other_windows.camera_wanted.emit()
    assert window.camera.link is None
    window.other_windows.dialog_closed.emit()
    assert window.camera.link and window.camera.saved == saved


def test_without_the_extra_the_table_plays_and_says_how_to_add_it(table, seat, monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda library: None)
    dealer = seat(table)
    dealer.send_key(K.Key_F8)
    assert "pip install" in dealer.remark and not table.in_round
    dealer.window.camera.use(set_up_for({None: (0, 0, 400, 300)}))
    dealer.to_payment()
    assert "Camera extra not installed" in header(dealer) and dealer.state.in_hand == [1]


def test_a_hand_from_the_card_reader_is_recorded_as_scanned(typist):
    typist.deal()
    typist.press("The rest bet")
    for card in cards(HIDDEN):
        typist.window.reader.read.emit(card)
    typist.cards("2h")
    for card in cards(FLUSH)[1:]:
        typist.window.reader.read.emit(card)
    assert [(read.box, read.source) for read in hands_read(typist.table)] == [(None, "scanned")]
