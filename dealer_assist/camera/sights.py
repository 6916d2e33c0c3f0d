"""What the camera's process tells the window. It needs neither OpenCV nor the networks."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from dealer_assist.camera.corners import Area, Sighting
from dealer_assist.game.cards import Cards

Zones = Mapping[int | None, Area]
"""By box. None is the dealer's zone, or the one spot at which every hand is read."""

AGREEING_FRAMES = 3


class Health(Enum):
    STARTING = auto()
    GOOD = auto()
    SLOW = auto()
    COVERED = auto()
    FROZEN = auto()
    LOST = auto()


class ZoneSight(NamedTuple):
    """A zone in which nothing moves."""

    cards: Cards = ()
    """Read in each of several frames, from left to right."""
    doubtful: int = 0
    """How many more cards there may be."""
    picture: bytes = b""
    """A JPEG of the zone alone."""
    card_width: float = 0
    """In pixels, judged by the indices. It is 0 if none was found."""
    brightness: float = 0
    """Of the zone's lightest parts, from 0 to 255."""
    glare: float = 0
    """The share of the zone that is burnt out."""
    seconds: float = 0
    """For one reading."""
    whiteness: float = 1
    """In the lightest parts, the weakest colour as a share of the strongest."""


class Sight(NamedTuple):
    health: Health
    zones: Mapping[int | None, ZoneSight] = MappingProxyType({})
    """Only those that are still, and have been read."""
    frame: tuple[int, int] = (0, 0)
    """The picture's width and height."""
    per_second: float = 0
    """How many frames are looked at."""
    preview: bytes = b""
    """A small JPEG of the whole picture, if one was asked for."""


def agreed(frames: Sequence[Sighting]) -> tuple[Cards, int]:
    """The cards that every frame has, and how many others any of them hints at."""
    cards = tuple(card for card in frames[-1].cards if all(card in one.cards for one in frames))
    hinted = {card for one in frames for card in (*one.cards, *(c.card for c in one.doubtful))}
    return cards, len(hinted) - len(cards)
