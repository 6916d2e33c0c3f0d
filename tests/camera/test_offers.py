"""What is offered, with no picture. The dealer holds Qs Qd 8c 6d and shows 3s."""

from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.camera.corners import Corner, SeenCard, Sighting
from dealer_assist.camera.offers import Hindrance, OfferTracker
from dealer_assist.camera.sights import ZoneSight, agreed
from dealer_assist.game import commands as do
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.game.decide import decide
from dealer_assist.game.evolve import evolve
from dealer_assist.game.round import Round, next_step
from dealer_assist.rule_files import house_rules

FLUSH, ACES = "2h 5h 9h Jh Kh", "As Ad 2c 3c 4d"
STAKES = do.PlaceStakes((do.Stake(1, 1000), do.Stake(2, 1000)))
UP_CARD, OPENING = do.EnterCards(cards("3s")), do.EnterCards(cards("Qs Qd 8c 6d"))


class Scene:
    def __init__(self, one_spot=False, zones=(None, 1, 2)):
        self.tracker, self.number = OfferTracker(one_spot=one_spot), 0
        self.zones = dict.fromkeys(zones, ZoneSight())
        self.tracker.see(self.zones)
        self.deal()

    def deal(self):
        self.number, self.state = self.number + 1, Round(house_rules())
        self.do(STAKES)

    def do(self, *commands):
        for command in commands:
            self.state = reduce(evolve, decide(self.state, command).events, self.state)
            self.tracker.follow(self.number, self.state, next_step(self.state))
        return self

    def showdown(self):
        return self.do(UP_CARD, do.RestBet(), OPENING)

    def lay(self, zone, text="", doubtful=0, width=86):
        self.zones = {**self.zones, zone: ZoneSight(cards(text), doubtful, text.encode(), width)}
        self.tracker.see(self.zones)
        return self.offer

    @property
    def hand(self):
        return self.tracker.hand

    @property
    def offer(self):
        return " ".join(self.hand.cards), self.hand.hindrance


@pytest.fixture
def scene():
    """Box 2's hand is wanted."""
    return Scene().showdown()


def test_a_card_counts_only_if_every_frame_has_it():
    def frame(text, doubtful=""):
        corners = tuple(Corner(card, 0.95, 0, 0, 14, 0) for card in cards(doubtful))
        return Sighting(tuple(SeenCard(card, ()) for card in cards(text)), corners)

    assert agreed([frame("As Kd")] * 3) == (("As", "Kd"), 0)
    assert agreed([frame("As Kd"), frame("As", "Kd"), frame("As Kd")]) == (("As",), 1)
    assert agreed([frame("As Kd"), frame("As Kd"), frame("As Kh")]) == (("As",), 2)


def test_only_the_wanted_hands_zone_is_read(scene):
    assert scene.lay(1, ACES) == ("", None)
    assert scene.lay(2, FLUSH) == (FLUSH, None)
    assert scene.do(do.ShowHand(2, cards(FLUSH))).offer == (ACES, None)


def test_the_dealers_up_card_is_not_offered_twice():
    scene = Scene()
    assert scene.lay(None, "3s") == ("3s", None)
    assert scene.do(UP_CARD).hand is None
    assert scene.do(do.RestBet()).offer == ("", None)
    assert scene.lay(None, "Qs Qd 8c 6d 3s") == ("Qs Qd 8c 6d", None)


def test_a_dealers_hand_without_its_up_card_is_too_many():
    scene = Scene().do(UP_CARD, do.RestBet())
    assert scene.lay(None, "Qs Qd 8c 6d 3c") == ("", Hindrance.TOO_MANY)


@pytest.mark.parametrize(
    ("lying", "doubtful", "width", "offer"),
    [
        ("2h 5h 9h Jh", 1, 86, ("2h 5h 9h Jh", None)),
        ("2h 5h 9h Jh Qs", 0, 86, ("2h 5h 9h Jh", Hindrance.ALREADY_OUT)),
        (f"{FLUSH} 7c", 0, 86, ("", Hindrance.TOO_MANY)),
        (f"{FLUSH} Qs", 0, 86, ("", Hindrance.TOO_MANY)),
        (FLUSH, 1, 86, ("", Hindrance.TOO_MANY)),
        (FLUSH, 0, 43, ("", Hindrance.TOO_SMALL)),
        ("", 5, 52, ("", Hindrance.TOO_SMALL)),
        ("", 1, 0, ("", None)),
    ],
)
def test_whatever_is_uncertain_is_left_blank(scene, lying, doubtful, width, offer):
    assert scene.lay(2, lying, doubtful, width) == offer
    assert not scene.hand.can_confirm


def test_a_whole_hand_outlasts_an_arm_a_lost_camera_and_the_sweep(scene):
    scene.lay(2, FLUSH)
    scene.tracker.see({})
    assert scene.offer == scene.lay(2, "2h 5h") == scene.lay(2) == (FLUSH, None)
    assert scene.hand.can_confirm and scene.hand.for_record.seen.picture == FLUSH.encode()


def test_a_sixth_card_withdraws_the_hand_until_it_is_taken_away(scene):
    scene.lay(2, FLUSH)
    assert scene.lay(2, f"{FLUSH} 7c") == scene.lay(2) == ("", Hindrance.TOO_MANY)
    assert scene.lay(2, FLUSH) == (FLUSH, None)


@pytest.mark.parametrize(("choice", "hand"), [("keep", FLUSH), ("read_again", ACES)])
def test_the_dealer_chooses_between_two_hands(scene, choice, hand):
    scene.lay(2, FLUSH)
    assert scene.lay(2, ACES) == (FLUSH, Hindrance.CHANGED) and not scene.hand.can_confirm
    getattr(scene.hand, choice)()
    assert scene.lay(2, ACES) == (hand, None) and scene.hand.can_confirm
    assert scene.hand.for_record.seen.picture == hand.encode()


def test_a_typed_blank_wins_over_what_the_camera_makes_out_later(scene):
    scene.lay(2, "2h 5h 9h Jh")
    scene.hand.typed = cards("Kd")
    scene.lay(2, FLUSH)
    assert scene.hand.hand == cards("2h 5h 9h Jh Kd") and scene.hand.can_confirm
    assert scene.hand.for_record.cards == cards(FLUSH)


@given(
    st.lists(st.none() | st.lists(st.sampled_from(f"{FLUSH} 7c Qs".split()), unique=True)),
)
def test_no_sight_makes_another_hand_confirmable(sights):
    scene, confirmable = Scene().showdown(), set()
    for sight in sights:
        scene.tracker.see({}) if sight is None else scene.lay(2, " ".join(sight))
        if scene.hand.can_confirm:
            assert len(sight or ()) <= 5
            confirmable.add(scene.hand.hand)
    assert len(confirmable) <= 1 and not any("Qs" in hand for hand in confirmable)


def finish(scene):
    scene.do(do.ShowHand(2, cards(FLUSH)), do.ShowHand(1, cards(ACES)), do.Pay())
    scene.deal()


def test_last_rounds_cards_are_not_offered_even_after_an_arm_hid_them(scene):
    scene.lay(2, FLUSH)
    finish(scene)
    assert scene.showdown().offer == ("", Hindrance.LEFT_OVER)
    scene.lay(2)
    assert scene.lay(2, FLUSH) == ("", Hindrance.LEFT_OVER)
    assert scene.hand.for_record.seen.picture == b""
    assert scene.lay(2, "2h 5h 9h Jh 7c") == ("2h 5h 9h Jh 7c", None)


def test_last_rounds_cards_are_not_offered_though_the_camera_never_saw_them(scene):
    scene.tracker.see({})
    finish(scene)
    scene.showdown().lay(2)
    assert scene.lay(2, FLUSH) == ("", Hindrance.LEFT_OVER)


def test_a_zone_must_be_seen_empty_after_each_round(scene):
    scene.tracker.see({})
    finish(scene)
    assert scene.showdown().lay(2, "7s 7d 7c Td 9s") == ("", Hindrance.LEFT_OVER)


def test_a_void_rounds_cards_are_left_over(scene):
    scene.lay(2, FLUSH)
    scene.do(do.VoidRound(do.VoidCause.MISDEAL), do.Pay()).deal()
    assert scene.showdown().offer == ("", Hindrance.LEFT_OVER)


@pytest.mark.parametrize(
    "ending", [do.ShowHand(2, cards(FLUSH)), do.ShowHand(2, cards("2h 5h 9h Jh Kd")), do.Sweep(2)]
)
def test_one_spot_never_offers_the_last_boxs_cards(ending):
    scene = Scene(one_spot=True, zones=[None]).showdown()
    assert scene.lay(None, "Qs Qd 8c 6d 3s") == ("", Hindrance.LEFT_OVER)
    assert scene.lay(None, FLUSH) == (FLUSH, None)
    assert scene.do(ending).offer == ("", Hindrance.LEFT_OVER)
    scene.lay(None)
    assert scene.lay(None, FLUSH) == ("", Hindrance.LEFT_OVER)
    assert scene.lay(None, ACES) == (ACES, None)


def test_one_spot_offers_the_next_hand_that_was_laid_before_the_tap():
    scene = Scene(one_spot=True, zones=[None]).showdown()
    scene.lay(None, FLUSH)
    assert scene.lay(None, ACES) == (FLUSH, Hindrance.CHANGED)
    assert scene.do(do.ShowHand(2, cards(FLUSH))).offer == (ACES, None)


def test_a_correction_takes_its_card_out_of_the_offer(scene):
    scene.lay(2, FLUSH)
    scene.do(do.ReplaceCard(None, "6d", "Kh"))
    assert scene.offer == ("2h 5h 9h Jh", Hindrance.ALREADY_OUT)
