"""Generated video of whole rounds, seen from above, for the training table and the tests."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from dealer_assist.camera import drawing
from dealer_assist.camera.images import Image
from dealer_assist.camera.zones import FULL_HD, Area, Zones
from dealer_assist.game.cards import DECK, HAND_SIZE, Card, Cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

_REACH_SECONDS = 0.4
_PAUSE_SECONDS = 0.6
_GRAIN_ROWS = 16
_FELT, _LINE, _SKIN, _SLEEVE = (62, 98, 24), (110, 165, 150), (128, 156, 208), (38, 32, 30)


class CameraMishap(Enum):
    PASSING_HAND = auto()
    STRAY_CARD = auto()
    COVERED_LENS = auto()
    GLARE = auto()
    DIM_LIGHT = auto()


@dataclass(frozen=True)
class Showing:
    """One hand is turned face up, suffers its mishap if any, lies still, and is swept."""

    zone: int | None
    cards: Cards
    mishap: CameraMishap | None = None
    seconds: float = 3
    mishap_seconds: float = 2


class Spell(NamedTuple):
    """The frames of one showing."""

    mishap: range
    still: range


_Lying = dict[int | None, tuple[Card | None, ...]]
"""The cards in each zone. None is a card face down."""


@dataclass(frozen=True)
class _Shot:
    lying: _Lying
    zone: int | None = None
    mishap: CameraMishap | None = None
    hand_at: float | None = None
    """How far across the zone a hand is, from 0 to 1."""


def table_zones(boxes: int, size: tuple[int, int] = FULL_HD) -> dict[int | None, Area]:
    """The dealer at the top, and the boxes in an arc from left to right."""
    width, height = size
    across, down = min(width // boxes, width // 5), height // 4
    zones: dict[int | None, Area] = {None: Area(width * 2 // 5, height // 10, width // 5, down)}
    for box in range(1, boxes + 1):
        middle = (box - 0.5) / boxes
        top = height * (0.38 + 0.28 * math.sin(math.pi * middle))
        zones[box] = Area(round(middle * width - across / 2) + 2, round(top), across - 4, down)
    return zones


class Footage:
    """Each frame is drawn when it is asked for, so playing needs no file and no wait.

    The dealer's cards stay to the end of the round, unless another hand needs their zone.
    """

    def __init__(
        self,
        rounds: Sequence[Sequence[Showing]],
        zones: Zones,
        size: tuple[int, int] = FULL_HD,
        fps: int = 10,
    ) -> None:
        self.zones, self.size, self.fps = zones, size, fps
        self._shots: list[_Shot] = []
        self.spells = [self._film(showings) for showings in rounds]
        self._felt = self._draw_felt()
        self._table: tuple[_Lying, Image] = ({}, self._felt)
        grain_shape = (size[1] + _GRAIN_ROWS, size[0], 3)
        self._grain = np.random.default_rng(0).integers(0, 5, grain_shape, np.uint8)

    def __len__(self) -> int:
        return len(self._shots)

    def still_at(self, round_index: int, showing_index: int) -> int:
        """The first frame in which that hand lies still and clear. Both count from 0."""
        return self.spells[round_index][showing_index].still.start

    def frame(self, number: int) -> Image:
        shot = self._shots[number]
        image = self._draw_table(shot.lying).copy()
        if shot.hand_at is not None:
            _draw_hand(image, self.zones[shot.zone], shot.hand_at)
        if shot.mishap is CameraMishap.GLARE:
            _draw_glare(image, self.zones[shot.zone])
        elif shot.mishap is CameraMishap.DIM_LIGHT:
            image = cv2.convertScaleAbs(image, alpha=0.15)
        elif shot.mishap is CameraMishap.COVERED_LENS:
            image[:] = 6
        return cv2.add(image, self._grain[number % _GRAIN_ROWS :][: len(image)], image)

    def write(self, path: Path) -> None:
        """As MPEG-4, in an .mp4 or .avi file."""
        video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), self.fps, self.size)
        if not video.isOpened():
            raise Refusal("cannot_write", _("Cannot write the video {file}.").format(file=path))
        for number in range(len(self)):
            video.write(self.frame(number))
        video.release()

    def _film(self, showings: Sequence[Showing]) -> list[Spell]:
        spare = [card for card in DECK if all(card not in one.cards for one in showings)]
        lying: _Lying = {showing.zone: (None,) * HAND_SIZE for showing in showings}
        self._hold(_Shot(lying), _PAUSE_SECONDS)
        spells = []
        for position, showing in enumerate(showings):
            zone = showing.zone
            self._pass_hand(_Shot(lying, zone), _REACH_SECONDS, 0, 0.5)
            lying = {**lying, zone: showing.cards}
            spells.append(self._show(showing, lying, spare[0]))
            if zone is not None or any(later.zone is None for later in showings[position + 1 :]):
                self._pass_hand(_Shot(lying, zone), _REACH_SECONDS, 1, 0.5)
                lying = {**lying, zone: ()}
                self._hold(_Shot(lying), _PAUSE_SECONDS)
        self._hold(_Shot({}), _PAUSE_SECONDS)
        return spells

    def _show(self, showing: Showing, lying: _Lying, stray: Card) -> Spell:
        first = _Shot(lying, showing.zone)
        if showing.mishap is CameraMishap.STRAY_CARD:
            first = replace(first, lying={**lying, showing.zone: (*showing.cards, stray)})
        first = replace(first, mishap=showing.mishap)
        self._pass_hand(first, _REACH_SECONDS, 0.5, 1)
        start = len(self)
        if showing.mishap is CameraMishap.PASSING_HAND:
            self._pass_hand(first, showing.mishap_seconds, 1, 0)
        elif showing.mishap:
            self._hold(first, showing.mishap_seconds)
        clear = len(self)
        self._hold(_Shot(lying), showing.seconds)
        return Spell(range(start, clear), range(clear, len(self)))

    def _hold(self, shot: _Shot, seconds: float) -> None:
        self._shots += [shot] * round(seconds * self.fps)

    def _pass_hand(self, shot: _Shot, seconds: float, start: float, end: float) -> None:
        steps = np.linspace(start, end, round(seconds * self.fps))
        self._shots += [replace(shot, hand_at=step) for step in steps.tolist()]

    def _draw_felt(self) -> Image:
        felt = cv2.resize(np.array([[_FELT]], np.uint8), self.size)
        for zone in self.zones.values():
            cv2.rectangle(felt, zone, _LINE, 2)
        return felt

    def _draw_table(self, lying: _Lying) -> Image:
        if lying != self._table[0]:
            table = self._felt.copy()
            for zone, cards in lying.items():
                _lay_row(table, self.zones[zone], cards)
            self._table = lying, table
        return self._table[1]


def _card_width(zone: Area) -> float:
    return min(zone.width / 3.1, zone.height / 2.4)


def _lay_row(image: Image, zone: Area, cards: Sequence[Card | None]) -> None:
    """An overlapping row, a little untidy. A sixth card lies askew below it."""
    width = _card_width(zone)
    from_middle = drawing.placing(-drawing.FACE_WIDTH / 2, -drawing.FACE_HEIGHT / 2)
    for position, card in enumerate(cards):
        untidy = random.Random(f"{position}{card}").uniform
        across, down, turn = (position - 2) * 0.44, untidy(-0.33, -0.27), untidy(-0.05, 0.05)
        if position >= HAND_SIZE:
            across, down, turn = (position - HAND_SIZE) * 0.44, 0.5, -1.3
        x, y = zone.x + zone.width / 2 + across * width, zone.y + zone.height / 2 + down * width
        where = drawing.placing(x, y, turn, width / drawing.FACE_WIDTH) @ from_middle
        drawing.lay(image, _printed(card), where)


@cache
def _printed(card: Card | None) -> Image:
    if card:
        return drawing.cut_out(drawing.draw_face(drawing.plain_design(card)))
    tile = np.full((16, 16, 3), (140, 60, 30), np.uint8)
    cv2.circle(tile, (8, 8), 4, (225, 205, 195), 1, cv2.LINE_AA)
    return drawing.cut_out(drawing.draw_back(tile))


def _draw_hand(image: Image, zone: Area, across: float) -> None:
    """A hand and its sleeve, reaching from the dealer's side."""
    unit = _card_width(zone)
    x, y = zone.x + across * zone.width, zone.y + zone.height / 2

    def limb(start: drawing.Pair, end: drawing.Pair, width: float, colour: drawing.Colour) -> None:
        ends = [(round(x + right * unit), round(y + down * unit)) for right, down in (start, end)]
        cv2.line(image, ends[0], ends[1], colour, max(1, round(width * unit)), cv2.LINE_AA)

    limb((0, -1.3), (0, -0.7), 1.05, _SKIN)
    limb((0, -2.3), (0, -1.9), 1, _SLEEVE)
    limb((-0.4, -0.9), (-0.95, -0.3), 0.28, _SKIN)
    for right, reach in ((-0.39, 0.45), (-0.13, 0.6), (0.13, 0.5), (0.39, 0.25)):
        limb((right, -0.6), (right * 1.35, reach), 0.25, _SKIN)


def _draw_glare(image: Image, zone: Area) -> None:
    """A warm lamp's reflection, which washes out the middle of the row."""
    part = image[zone.pixels]
    down, across = (np.hanning(side).astype(np.float32) for side in part.shape[:2])
    drawing.tint(part, (190, 230, 255), np.minimum(np.outer(down, across) * 2.2, np.float32(1)))
