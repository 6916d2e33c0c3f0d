import math

import numpy as np
import pytest

from dealer_assist.camera import drawing
from dealer_assist.camera.corners import sight_cards
from dealer_assist.camera.reader import CornerReader


@pytest.fixture(scope="module")
def reader():
    return CornerReader()


def one_card(card, width, turn=0):
    """A picture with the card in its middle, and where the card's pixels went."""
    image = np.full((2 * width, 2 * width, 3), (60, 100, 30), np.uint8)
    where = drawing.placing(width, width, turn, width / 240) @ drawing.placing(-120, -168)
    drawing.lay(image, drawing.cut_out(drawing.draw_face(drawing.plain_design(card))), where)
    return image, where


@pytest.mark.parametrize("card", ["6h", "9h"])
@pytest.mark.parametrize("turn", [0, 0.8, math.pi / 2, 2.5])
def test_a_six_is_told_from_a_nine_at_any_angle(reader, card, turn):
    assert sight_cards(reader.corners(one_card(card, 90, turn)[0])).cards == (card,)


@pytest.mark.parametrize("width", [70, 150, 320, 700])
def test_near_or_far_a_corner_has_its_true_place_size_and_angle(reader, width):
    image, where = one_card("Kc", width, 0.3)
    [(rank, suit)] = drawing.plain_design("Kc").indices()
    size = math.dist(rank, suit) * width / 240
    [seen] = sight_cards(reader.corners(image)).seen
    upper, _lower = sorted(seen.corners, key=lambda corner: corner.y)
    assert seen.card == "Kc"
    assert math.dist((upper.x, upper.y), (where @ (*np.mean([rank, suit], 0), 1))[:2]) < size / 5
    assert upper.size == pytest.approx(size, rel=0.15)
    assert upper.angle == pytest.approx(math.pi / 2 + 0.3, abs=0.15)


def test_noise_and_a_strip_longer_than_opencv_can_warp_hold_no_cards(reader):
    for shape in ((200, 200, 3), (40, 40_000, 3)):
        noise = np.random.default_rng(1).integers(0, 256, shape, np.uint8)
        assert sight_cards(reader.corners(noise)).cards == ()
