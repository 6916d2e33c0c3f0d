"""From frames to sights, with the real networks."""

from itertools import islice, repeat

import cv2
import numpy as np
import pytest

from dealer_assist.camera.capture import frames_of, without_repeats
from dealer_assist.camera.corners import SMALLEST_CARD
from dealer_assist.camera.footage import CameraMishap, Footage, Showing
from dealer_assist.camera.sights import AGREEING_FRAMES, Health
from dealer_assist.camera.watching import sights, zone_picture
from dealer_assist.camera.zones import Area
from dealer_assist.game.cards import parse_cards as cards

SIZE, ZONES = (640, 240), {None: Area(8, 8, 290, 224), 1: Area(340, 8, 290, 224)}
FLUSH = cards("2h 5h 9h Jh Kh")


def film(hand=FLUSH, mishap=None):
    return Footage([[Showing(1, hand, mishap, seconds=0.6, mishap_seconds=0.6)]], ZONES, SIZE)


def watch(footage, numbers, zones=ZONES):
    return list(sights(map(footage.frame, numbers), zones, preview=False))


def test_a_zone_is_read_once_it_has_been_still_for_several_frames():
    footage = film(mishap=CameraMishap.PASSING_HAND)
    [[spell]] = footage.spells
    assert not any(1 in sight.zones for sight in watch(footage, spell.mishap))
    seen = [sight.zones.get(1) for sight in watch(footage, spell.still)]
    assert seen[:AGREEING_FRAMES] == [None] * AGREEING_FRAMES
    assert seen[AGREEING_FRAMES].cards == FLUSH and 70 < seen[-1].card_width < 110
    picture = cv2.imdecode(np.frombuffer(seen[-1].picture, np.uint8), cv2.IMREAD_COLOR)
    assert picture.shape[:2] == (224, 290)


def test_cards_outside_a_zone_are_not_read():
    footage = film()
    assert watch(footage, footage.spells[0][0].still, {None: ZONES[None]})[-1].zones[None][:2] == (
        (),
        0,
    )


def test_one_card_exchanged_between_two_frames_is_noticed():
    other = cards("2h 5h 8h Jh Kh")
    frames = [one.frame(n) for one in (film(), film(other)) for n in one.spells[0][0].still]
    seen = [sight.zones.get(1) for sight in sights(frames, {1: ZONES[1]}, preview=False)]
    assert (seen[5].cards, seen[6], seen[-1].cards) == (FLUSH, None, other)


@pytest.mark.parametrize(
    ("colour", "health"),
    [((5, 5, 9), Health.COVERED), ((200, 200, 200), Health.COVERED), ((62, 98, 24), Health.GOOD)],
)
def test_a_covered_lens_is_told_from_a_bare_felt(colour, health):
    [sight] = sights([np.full((240, 640, 3), colour, np.uint8)], ZONES, preview=False)
    assert sight.health is health


def test_a_repeated_frame_does_not_count_and_means_a_frozen_camera():
    first, *rest = without_repeats(repeat(film().frame(0)), patience=0.02)
    assert first.shape == (240, 640, 3) and rest == [Health.FROZEN]


def test_even_a_large_noisy_zone_makes_a_picture_under_40_kb():
    noise = np.random.default_rng(1).integers(0, 255, (1080, 1920, 3), np.uint8)
    assert len(zone_picture(noise)) < 40_000


def test_a_video_that_is_missing_or_broken_is_lost_until_it_can_be_played(tmp_path):
    path = tmp_path / "table.avi"
    assert next(frames_of(str(path))) is Health.LOST
    path.write_text("no video")
    frames = frames_of(str(path))
    assert next(frames) is Health.LOST
    film().write(path)
    assert [frame.shape for frame in islice(frames, 2)] == [(240, 640, 3)] * 2


def test_cards_that_are_too_small_are_measured_but_not_read():
    zones = {1: Area(8, 8, 110, 200)}
    footage = Footage([[Showing(1, FLUSH, seconds=0.6)]], zones, SIZE)
    seen = watch(footage, footage.spells[0][0].still, zones)[-1].zones[1]
    assert seen.cards == () and 0 < seen.card_width < SMALLEST_CARD
