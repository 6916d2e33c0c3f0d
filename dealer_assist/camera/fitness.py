"""Whether a camera's view is good enough to read cards safely, and what to change if not."""

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from dealer_assist.camera.sights import AGREEING_FRAMES, ZoneSight
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import number_text

LEAST_CARD_WIDTH, GOOD_CARD_WIDTH = 60, 80
"""The least leaves a margin above `corners.SMALLEST_CARD`, under which nothing is read."""
LEAST_BRIGHTNESS, GOOD_BRIGHTNESS = 60, 130
MOST_GLARE = 0.05
LEAST_WHITENESS = 0.6
GOOD_SECONDS, MOST_SECONDS = 1.5, 4.0


class Grade(IntEnum):
    GOOD = 0
    POOR = 1
    """It is safe, but more cards will be left blank."""
    UNSAFE = 2


class Measure(NamedTuple):
    grade: Grade
    text: str


def measure(zones: Collection[ZoneSight], per_second: float) -> list[Measure]:
    """Card size, light, speed and reading, each in the worst of zones that have cards in them."""
    slowest = max(*(zone.seconds for zone in zones), 1 / per_second if per_second else 0)
    return [
        _size(min(zone.card_width for zone in zones)),
        _light(zones),
        _speed(AGREEING_FRAMES * slowest),
        _reading(zones),
    ]


def _size(width: float) -> Measure:
    pixels = int(width)
    if width >= GOOD_CARD_WIDTH:
        text = ngettext(
            "Cards are about {width} pixel wide, which is enough.",
            "Cards are about {width} pixels wide, which is enough.",
            pixels,
        )
        grade = Grade.GOOD
    elif width >= LEAST_CARD_WIDTH:
        text = ngettext(
            "Cards are about {width} pixel wide. Lower the camera until they reach {good}.",
            "Cards are about {width} pixels wide. Lower the camera until they reach {good}.",
            pixels,
        )
        grade = Grade.POOR
    else:
        text = ngettext(
            "Cards are only about {width} pixel wide, and could be misread. Lower the camera "
            "until they reach {good}, or use one reading spot.",
            "Cards are only about {width} pixels wide, and could be misread. Lower the camera "
            "until they reach {good}, or use one reading spot.",
            pixels,
        )
        grade = Grade.UNSAFE
    return Measure(grade, text.format(width=pixels, good=GOOD_CARD_WIDTH))


def _light(zones: Collection[ZoneSight]) -> Measure:
    brightness = min(zone.brightness for zone in zones)
    if max(zone.glare for zone in zones) > MOST_GLARE:
        text = _("Glare burns out part of the cards. Move or shade the lamp, or tilt the camera.")
        return Measure(Grade.UNSAFE, text)
    if brightness < LEAST_BRIGHTNESS:
        return Measure(Grade.UNSAFE, _("The cards are too dark. Add white light above the table."))
    if min(zone.whiteness for zone in zones) < LEAST_WHITENESS:
        text = _("The light is coloured, which can turn one suit into another. Use white light.")
        return Measure(Grade.UNSAFE, text)
    if brightness < GOOD_BRIGHTNESS:
        return Measure(Grade.POOR, _("The cards are dim. More white light would help."))
    return Measure(Grade.GOOD, _("The light is good."))


def _speed(seconds: float) -> Measure:
    if seconds <= GOOD_SECONDS:
        grade, text = Grade.GOOD, _("A hand is read in {seconds} seconds.")
    else:
        grade = Grade.POOR if seconds <= MOST_SECONDS else Grade.UNSAFE
        text = _(
            "A hand takes {seconds} seconds to read. Draw smaller zones, close other "
            "programs, or use a faster computer."
        )
    return Measure(grade, text.format(seconds=number_text(max(seconds, 0.1), 1)))


def _reading(zones: Collection[ZoneSight]) -> Measure:
    if any(len(zone.cards) > HAND_SIZE for zone in zones):
        text = _("A zone shows more than five cards. Take some away, or draw it smaller.")
        return Measure(Grade.UNSAFE, text)
    if any(len(zone.cards) < HAND_SIZE for zone in zones):
        text = _("A zone shows fewer than five cards. Spread them so that each corner is seen.")
        return Measure(Grade.POOR, text)
    return Measure(Grade.GOOD, _("Five cards are read in each zone. Check that they are right."))
