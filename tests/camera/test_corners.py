import math
from dataclasses import replace

import pytest

from dealer_assist.camera.corners import Corner, sight_cards


def top(card, x=0, confidence=0.999):
    """The top left index of an upright card 90 pixels wide."""
    return Corner(card, confidence, x + 9, 20, 15, math.pi / 2)


def bottom(card, x=0, confidence=0.999):
    return Corner(card, confidence, x + 81, 106, 15, -math.pi / 2)


def turned(corner, angle):
    place = complex(corner.x, corner.y) * complex(math.cos(angle), math.sin(angle))
    return replace(corner, x=place.real, y=place.imag, angle=corner.angle + angle)


def read_and_doubted(*corners):
    sighting = sight_cards(corners)
    return list(sighting.cards), sorted({corner.card for corner in sighting.doubtful})


def test_an_overlapping_row_is_read_from_left_to_right():
    row = [top("Kd", 60), bottom("2c", 80), top("As"), top("2c", 80), top("7h", 30)]
    assert read_and_doubted(*row) == (["As", "7h", "Kd", "2c"], [])


def test_cards_side_by_side_do_not_contradict_each_other():
    assert read_and_doubted(top("As"), bottom("Kd", 95), top("2c", 190)) == (["As", "Kd", "2c"], [])


@pytest.mark.parametrize(
    ("confidence", "outcome"), [(0.99, (["As"], [])), (0.989, ([], ["As"])), (0.5, ([], []))]
)
def test_one_corner_must_be_confident(confidence, outcome):
    assert read_and_doubted(top("As", 0, confidence), bottom("As", 0, confidence - 0.05)) == outcome


@pytest.mark.parametrize("angle", [0, 1, math.pi, 4.5])
def test_opposite_corners_that_differ_leave_the_card_unread(angle):
    corners = turned(top("7d"), angle), turned(bottom("7c", 0, 0.95), angle)
    assert read_and_doubted(*corners) == ([], ["7c", "7d"])


def test_a_mere_guess_at_the_other_corner_changes_nothing():
    assert read_and_doubted(top("7d"), bottom("7c", 0, 0.6)) == (["7d"], [])


def test_one_card_in_two_places_is_not_read():
    assert read_and_doubted(top("7d"), top("7d", 400)) == ([], ["7d"])
