"""Entries about the camera: its set-up, how each hand was read, and the life of its pictures."""

from dataclasses import dataclass
from enum import StrEnum

from dealer_assist.camera.zones import Area, Zones
from dealer_assist.game.cards import Cards


class CameraMode(StrEnum):
    OFF = "off"
    WATCH = "watch"
    """The dealer types as usual, and what the camera read is only recorded."""
    SUGGEST = "suggest"


class CardSource(StrEnum):
    TYPED = "typed"
    SCANNED = "scanned"
    CAMERA = "camera"


@dataclass(frozen=True, slots=True)
class Zone:
    """A hand's `Area`, as it is stored."""

    box: int | None
    """None is the dealer, or the one spot at which every hand is read."""
    left: int
    top: int
    width: int
    height: int

    @property
    def area(self) -> Area:
        return Area(self.left, self.top, self.width, self.height)


def stored_zones(zones: Zones) -> tuple[Zone, ...]:
    """The dealer's comes first, and then the boxes in order."""
    return tuple(Zone(box, *zones[box]) for box in sorted(zones, key=lambda box: box or 0))


@dataclass(frozen=True, slots=True)
class CameraSaved:
    source: str = ""
    """A camera's number, or the path of a video."""
    mode: CameraMode = CameraMode.OFF
    frame: tuple[int, int] = (0, 0)
    """The width and height of the picture that the zones were drawn on."""
    zones: tuple[Zone, ...] = ()
    one_spot: bool = False
    keep_days: int = 30

    @property
    def areas(self) -> Zones:
        return {zone.box: zone.area for zone in self.zones}


@dataclass(frozen=True, slots=True)
class HandRead:
    """How the cards of the entry just before this one were read. It is no fact of the game."""

    box: int | None
    """None is the dealer."""
    source: CardSource
    offered: Cards = ()
    """What the camera was sure of."""
    overridden: Cards = ()
    """Those of `offered` that were not entered."""
    watch_only: bool = False
    picture: str = ""
    """Its SHA-256, if one was kept."""


@dataclass(frozen=True, slots=True)
class PicturesLost:
    """The table stopped before these pictures had reached the disk."""

    pictures: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PicturesReceived:
    """This machine holds another's pictures, and from now on must not lose one."""

    journal: str
    rounds: tuple[tuple[int, int], ...]
    """The first and last of each run of rounds whose pictures have all come."""


@dataclass(frozen=True, slots=True)
class PicturesDeleted:
    """The time of a table's pictures is over, up to this round."""

    journal: str
    upto_round: int
    spared: tuple[int, ...]
    """Every round up to there whose pictures stay, because it is disputed or flagged."""
    count: int


CameraEvent = CameraSaved | HandRead | PicturesLost | PicturesReceived | PicturesDeleted
