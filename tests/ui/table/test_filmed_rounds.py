"""Whole rounds from generated video, through the camera's own process, in the real window."""

import multiprocessing
import random
from random import Random

import pytest

from dealer_assist.camera.footage import CameraMishap, Footage, Showing, table_zones
from dealer_assist.camera.sights import Health
from dealer_assist.camera.zones import Area
from dealer_assist.game.cards import DECK
from dealer_assist.game.ranking import Hand, hand_of, qualifies, strength
from dealer_assist.game.round import Stage, next_step
from dealer_assist.journal.events.camera import CameraMode, CardSource
from dealer_assist.services.camera import save_camera
from tests.support import login, run
from tests.ui.table.cameras import FilmedCamera, hands_read, set_up_for, showings, wait_until
from tests.ui.table.dealers import HANDS, HIDDEN, UP_CARD, Touch

SMALL = (960, 480)
SMALL_ZONES = {None: Area(330, 4, 290, 224)} | {
    box: Area(box * 320 - 310, 250, 290, 224) for box in (1, 2, 3)
}


def recorded(dealer):
    return [set(dealer.state.dealer), *(set(box.cards) for box in dealer.state.boxes)]


def dealt(up_card, hidden, hands):
    return [set(cards.split()) for cards in (f"{up_card} {hidden}", *hands)]


def health(dealer):
    return dealer.window.camera.link.sight.health


def confirm(dealer):
    dealer.press_button(dealer.button("Confirm, paid" if dealer.state.dealer else "Confirm"))


def place_stakes(dealer, boxes):
    for box in range(1, boxes + 1):
        dealer.stake(box, "5")
    dealer.press("Deal")


def test_a_round_with_a_passing_hand_a_stray_card_and_a_covered_lens(live, seat, tmp_path):
    dealer, hands = seat(live, Touch), HANDS[:3]
    mishaps = {
        3: CameraMishap.PASSING_HAND,
        2: CameraMishap.STRAY_CARD,
        1: CameraMishap.COVERED_LENS,
    }
    rounds = [showings(UP_CARD, HIDDEN, hands, mishaps=mishaps, mishap_seconds=0.3)]
    camera = FilmedCamera(dealer, rounds, SMALL_ZONES, tmp_path, SMALL, fps=60)
    signs = {
        2: lambda: "too many cards" in dealer.prompt,
        1: lambda: health(dealer) is Health.COVERED,
    }
    place_stakes(dealer, 3)
    while live.in_round:
        if (step := next_step(dealer.state)).stage is Stage.DECISIONS:
            dealer.press("The rest bet")
            continue
        if step.box in signs:
            camera.cue.set(camera.spells[0].mishap.start)
            assert wait_until(signs[step.box])
        camera.turn_up()
        confirm(dealer)
    assert recorded(dealer) == dealt(UP_CARD, HIDDEN, hands)
    assert all(read.source is CardSource.CAMERA and read.picture for read in hands_read(live))


def play_the_training_video(dealer):
    random.seed(3)
    demo = dealer.window.camera_demo
    dealer.tap_at(dealer.buttons_on(dealer.console.header)["See the camera work (F8)"].center())
    assert wait_until(demo.picture.isVisible)
    return demo


@pytest.mark.slow
def test_a_training_table_plays_a_video_in_one_click(table, seat):
    dealer = seat(table, Touch)
    demo = play_the_training_video(dealer)
    assert dealer.inputs == 1 and wait_until(lambda: dealer.window.showing.offered)
    assert dealer.window.showing.offered == demo.hands[0][1]


@pytest.mark.slow
def test_the_training_video_waits_for_the_dealer_and_ends_with_the_round(table, seat):
    dealer = seat(table, Touch)
    demo = play_the_training_video(dealer)
    hands = dict(demo.hands)
    while table.in_round:
        if next_step(dealer.state).stage is Stage.DECISIONS:
            dealer.decide(["Bet", "Fold", "Bet"])
        else:
            assert wait_until(lambda: dealer.window.showing.offered), dealer.remark
            confirm(dealer)
    assert all(set(dealer.state.box(box).cards) == set(hands[box]) for box in (1, 3))
    assert not demo.picture.isVisible() and demo.is_offered and dealer.window.camera.link is None


def shuffled(rng, boxes):
    """The dealer qualifies, and no win needs a supervisor."""
    while True:
        cards = rng.sample(DECK, 5 * boxes + 5)
        own, *hands = (tuple(cards[n : n + 5]) for n in range(0, len(cards), 5))
        rare = (Hand.FOUR_OF_A_KIND, Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
        if qualifies(own) and not any(hand_of(strength(hand)) in rare for hand in hands):
            return own[0], " ".join(own[1:]), [" ".join(hand) for hand in hands]


def play_trustingly(dealer, deal, is_offered):
    """The dealer confirms whatever is offered without a look, and otherwise types."""
    up_card, hidden, hands = deal
    place_stakes(dealer, len(hands))
    while dealer.table.in_round:
        step = next_step(dealer.state)
        if step.stage is Stage.DECISIONS:
            dealer.press("The rest bet")
        elif dealer.state.in_hand:
            dealer.press("Paid")
        elif is_offered():
            confirm(dealer)
        else:
            own = up_card if step.stage is Stage.UP_CARD else hidden
            dealer.cards(hands[step.box - 1] if step.box else own)
    assert recorded(dealer) == dealt(*deal)
    return [read.source for read in hands_read(dealer.table)]


@pytest.mark.slow
@pytest.mark.parametrize("one_spot", [False, True])
def test_no_mishap_records_a_wrong_hand(live, seat, tmp_path, one_spot):
    dealer, rng, rounds = seat(live), Random(4), []
    deals = [shuffled(rng, 5) for _ in range(3)]
    for deal in deals:
        mishaps = dict(enumerate(rng.sample(list(CameraMishap), 5), start=1))
        rounds.append(showings(*deal, one_spot=one_spot, mishaps=mishaps, mishap_seconds=0.5))
    zones = {None: table_zones(7)[None]} if one_spot else table_zones(7)
    camera = FilmedCamera(dealer, rounds, zones, tmp_path)

    def is_offered():
        spell = camera.spells.pop(0)
        camera.cue.set(spell.still.start)
        return wait_until(lambda: dealer.window.showing.offered, 25)

    sources = [source for deal in deals for source in play_trustingly(dealer, deal, is_offered)]
    assert sources.count(CardSource.CAMERA) >= len(sources) - 2
    dealer.window.close()
    assert run("verify", "--data", live.station.folder).exit_code == 0


@pytest.mark.slow
def test_a_saved_video_is_lost_and_found_and_its_process_killed(live, seat, tmp_path):
    path, rng = tmp_path / "table.avi", Random(5)
    for mode in (CameraMode.WATCH, CameraMode.SUGGEST):
        save_camera(live.station, set_up_for(SMALL_ZONES, SMALL, mode, path), login("Mara"))
    others, dealer = set(multiprocessing.active_children()), seat(live)
    assert wait_until(lambda: health(dealer) is Health.LOST)
    assert CardSource.CAMERA not in play_trustingly(dealer, shuffled(rng, 2), lambda: False)

    deal = shuffled(rng, 2)
    # A file does not wait, and even a busy machine must have time to see that the table is clear.
    bare_table = Showing(None, (), seconds=5)
    Footage([[bare_table, *showings(*deal, seconds=5)]], SMALL_ZONES, SMALL).write(
        tmp_path / "new.avi"
    )
    (tmp_path / "new.avi").rename(path)

    def is_offered():
        if next_step(dealer.state).box == 1:
            [process] = set(multiprocessing.active_children()) - others
            process.kill()
            assert wait_until(lambda: health(dealer) is Health.LOST)
            return False
        return wait_until(lambda: dealer.window.showing.offered, 25)

    sources = play_trustingly(dealer, deal, is_offered)
    assert sources[:3] == [CardSource.CAMERA] * 3 and CardSource.CAMERA not in sources[3:]
    assert wait_until(lambda: health(dealer) is Health.GOOD)
