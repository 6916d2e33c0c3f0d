"""Draws cards and lays them on a picture, for generated video and for the training scenes."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from dealer_assist.camera.images import Image, open_image
from dealer_assist.game.cards import RANKS, SUITS, Card

Colour = tuple[float, float, float]
"""Blue, green and red."""
Pair = tuple[float, float]

FACE_WIDTH, FACE_HEIGHT = 240, 336
COURTS = "JQK"
WHITE = (255, 255, 255)

_ART = Path(__file__).with_name("art")
_FOUR: list[Pair] = [(0, 0), (1, 0), (0, 1), (1, 1)]
_SIX = [*_FOUR, (0, 0.5), (1, 0.5)]
_EIGHT = [*_FOUR, (0, 1 / 3), (1, 1 / 3), (0, 2 / 3), (1, 2 / 3)]
_PIPS: dict[str, list[Pair]] = {
    "A": [(0.5, 0.5)],
    "2": [(0.5, 0), (0.5, 1)],
    "3": [(0.5, 0), (0.5, 0.5), (0.5, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0.5, 0.5)],
    "6": _SIX,
    "7": [*_SIX, (0.5, 0.25)],
    "8": [*_SIX, (0.5, 0.25), (0.5, 0.75)],
    "9": [*_EIGHT, (0.5, 0.5)],
    "T": [*_EIGHT, (0.5, 1 / 6), (0.5, 5 / 6)],
}


@dataclass(frozen=True)
class FaceDesign:
    """How one card is printed. A glyph is a mask, and lengths are pixels of the face."""

    rank: str
    rank_glyph: Image
    suit_glyph: Image
    pip_glyph: Image
    court: Image | None
    ink: Colour
    height: int = FACE_HEIGHT
    rank_size: Pair = (28, 46)
    suit_size: Pair = (28, 31)
    pip_size: Pair = (44, 52)
    margin: Pair = (10, 14)
    gap: float = 6
    inset: tuple[int, int] = (44, 40)
    """From the card's edges to its pips or its court."""
    four_indices: bool = False
    panel: Colour | None = None

    def indices(self) -> list[tuple[Pair, Pair]]:
        """The middles of the rank and of the suit, for each index at the top of the card."""
        x = self.margin[0] + max(self.rank_size[0], self.suit_size[0]) / 2
        rank_y = self.margin[1] + self.rank_size[1] / 2
        suit_y = self.margin[1] + self.rank_size[1] + self.gap + self.suit_size[1] / 2
        columns = (x, FACE_WIDTH - x) if self.four_indices else (x,)
        return [((column, rank_y), (column, suit_y)) for column in columns]


@cache
def plain_glyphs() -> dict[str, Image]:
    """By rank or suit."""
    sheet = open_image(_ART / "glyphs.png")[..., 0]
    return dict(zip(RANKS + SUITS, np.hsplit(sheet, len(RANKS + SUITS)), strict=True))


@cache
def plain_courts() -> dict[str, Image]:
    """By card. Only the top halves are stored."""
    names = [rank + suit for suit in SUITS for rank in COURTS]
    halves = np.hsplit(open_image(_ART / "courts.jpg"), len(names))
    return {
        name: np.vstack([top, top[::-1, ::-1]]) for name, top in zip(names, halves, strict=True)
    }


def plain_design(card: Card) -> FaceDesign:
    rank, suit = (plain_glyphs()[letter] for letter in card)
    bold = cv2.dilate(rank, np.ones((2, 3), np.uint8))
    ink = (35, 25, 205) if card[1] in "hd" else (28, 24, 24)
    return FaceDesign(card[0], bold, suit, suit, plain_courts().get(card), ink)


def draw_face(design: FaceDesign) -> Image:
    face = np.full((design.height, FACE_WIDTH, 3), 255, np.uint8)
    left, top = design.inset
    middle = face[top:-top, left:-left]
    if design.panel:
        middle[:] = design.panel
        cv2.rectangle(face, (left, top), (FACE_WIDTH - left, design.height - top), design.ink)
    if design.court is not None:
        middle[:] = cv2.resize(design.court, middle.shape[1::-1], interpolation=cv2.INTER_AREA)
    else:
        width, height = design.pip_size
        for across, down in _PIPS[design.rank]:
            x = left + width / 2 + across * (middle.shape[1] - width)
            y = top + height / 2 + down * (middle.shape[0] - height)
            pip = design.pip_glyph[::-1] if down > 0.5 else design.pip_glyph
            stamp(face, pip, (x, y), design.pip_size, design.ink)
    # Print the top, turn the card round, and print the top again.
    for _end in range(2):
        for rank_middle, suit_middle in design.indices():
            stamp(face, design.rank_glyph, rank_middle, design.rank_size, design.ink)
            stamp(face, design.suit_glyph, suit_middle, design.suit_size, design.ink)
        face[:] = cv2.rotate(face, cv2.ROTATE_180)
    return face


def draw_back(tile: Image, border: int = 14) -> Image:
    back = np.full((FACE_HEIGHT, FACE_WIDTH, 3), 255, np.uint8)
    middle = back[border : FACE_HEIGHT - border, border : FACE_WIDTH - border]
    height, width = middle.shape[:2]
    middle[:] = np.tile(tile, (height // len(tile) + 1, width // len(tile) + 1, 1))[:height, :width]
    return back


def cut_out(face: Image, radius: int = 12, edge: int = 170) -> Image:
    """The face with round corners and a grey edge. A fourth channel holds its shape."""
    shape: Image = np.zeros(face.shape[:2], np.uint8)
    shape[radius:-radius, radius:-radius] = 255
    shape = cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    inside = cv2.erode(shape, np.ones((3, 3), np.uint8), borderValue=0)
    card = np.dstack([face, shape])
    card[inside == 0, :3] = edge
    return card


def stamp(image: Image, glyph: Image, middle: Pair, size: Pair, colour: Colour) -> None:
    width, height = (max(2, round(side)) for side in size)
    x, y = round(middle[0] - width / 2), round(middle[1] - height / 2)
    left, top = max(x, 0), max(y, 0)
    part = image[top : max(y + height, 0), left : max(x + width, 0)]
    if part.size:
        mask = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA)
        cover = mask[top - y :, left - x :][: part.shape[0], : part.shape[1]]
        tint(part, colour, cover.astype(np.float32) / 255)


def tint(image: Image, colour: Colour, cover: Image) -> None:
    """Blend towards a colour, by a share from 0 to 1 for each pixel. Glare is this, too."""
    flat = cv2.add(np.zeros_like(image), np.array([*colour, 0], float))
    image[:] = cv2.blendLinear(flat, image, cover, 1 - cover)


def placing(x: float, y: float, turn: float = 0, scale: float = 1) -> Image:
    """A 3×3 matrix that scales, turns and then moves."""
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def outline(card: Image, where: Image) -> Image:
    height, width = card.shape[:2]
    ends = np.array([[[0, 0], [width, 0], [width, height], [0, height]]], np.float32)
    return np.asarray(cv2.perspectiveTransform(ends, where)[0])


def lay(image: Image, card: Image, where: Image, paper: float = 0.93, shade: float = 0.35) -> None:
    """Lay a cut-out card, with its shadow. `where` takes its pixels to the image's."""
    ends = outline(card, where)
    left, top = np.maximum(ends.min(0) - 4, 0).astype(int)
    right, bottom = np.maximum(ends.max(0) + 4, 0).astype(int)
    part = image[top:bottom, left:right]
    if not part.size:
        return
    # Warping only samples, so a card that will be small is averaged down first.
    while math.dist(ends[0], ends[1]) < 0.6 * card.shape[1]:
        card = cv2.resize(card, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        where = where @ placing(0.5, 0.5, scale=2)
    warped = cv2.warpPerspective(card, placing(-left, -top) @ where, part.shape[1::-1])
    cover = warped[..., 3].astype(np.float32) / 255
    tint(part, (0, 0, 0), cv2.blur(cover, (5, 5)) * np.float32(shade))
    printed = cv2.convertScaleAbs(cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR), alpha=paper)
    part[:] = cv2.blendLinear(printed, part, cover, 1 - cover)
