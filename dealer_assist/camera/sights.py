"""What the camera's process tells the window. It needs neither OpenCV nor the networks."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from dealer_assist.camera.corners import Sighting
from dealer_assist.game.cards import Cards
from dealer_assist.text import _

AGREEING_FRAMES = 3


class Health(Enum):
    STARTING = auto()
    GOOD = auto()
    SLOW = auto()
    COVERED = auto()
    FROZEN = auto()
    LOST = auto()

    @property
    def label(self) -> str:
        """For the top of the table's window."""
        return {
            Health.STARTING: _("Camera starting"),
            Health.GOOD: _("Camera on"),
            Health.SLOW: _("Camera slow"),
            Health.COVERED: _("Camera covered"),
            Health.FROZEN: _("Camera frozen"),
            Health.LOST: _("Camera lost"),
        }[self]

    @property
    def why_no_picture(self) -> str:
        """For the set-up. It is empty while there is a picture to measure."""
        return {
            Health.STARTING: _("The camera is starting."),
            Health.GOOD: "",
            Health.SLOW: "",
            Health.COVERED: _("The picture is blank. Uncover the lens, or turn on the light."),
            Health.FROZEN: _("The picture has frozen. Unplug the camera and plug it in again."),
            Health.LOST: _(
                "There is no picture. Plug the camera in, or choose another camera or video."
            ),
        }[self]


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
