"""Cards from made-up decks: each has lettering, proportions and inks of its own."""

from random import choice, choices, randint, uniform
from typing import NamedTuple

import cv2
import numpy as np

from dealer_assist.camera import drawing
from dealer_assist.camera.drawing import COURTS, FACE_WIDTH, WHITE, Colour, FaceDesign
from dealer_assist.camera.images import Image
from dealer_assist.game.cards import RANKS, SUITS, Card
from tools.camera.chance import any_colour, chance, colour_between
from tools.camera.glyphs import Glyphs

_STEPS = np.linspace(-0.4, 0.4, 5)
_GRID = np.array([(x, y) for x in _STEPS for y in _STEPS])
GRID_MIDDLE = len(_GRID) // 2


class PrintedCard(NamedTuple):
    card: Card | None
    """None is a back."""
    image: Image
    indices: list[Image]
    """For each index, a grid of points on its rank and another on its suit."""


def any_card(glyphs: Glyphs) -> PrintedCard:
    if chance(0.1):
        return PrintedCard(None, _cut_out(_back(glyphs)), [])
    rank = choices(RANKS, [2 if rank == "Q" else 1 for rank in RANKS])[0]
    card = Card(rank + choice(SUITS))
    design = _design(card, glyphs)
    face = drawing.draw_face(design)
    if rank == "A" and chance(0.8 if card[1] == "s" else 0.2):
        _decorate_ace(face, design, glyphs)
    tops = [
        np.array([_GRID * design.rank_size + rank_middle, _GRID * design.suit_size + suit_middle])
        for rank_middle, suit_middle in design.indices()
    ]
    bottoms = [(FACE_WIDTH, design.height) - top for top in tops]
    return PrintedCard(card, _cut_out(face), [points - 0.5 for points in tops + bottoms])


def _cut_out(face: Image) -> Image:
    return drawing.cut_out(face, randint(8, 16), randint(110, 235) if chance(0.8) else 255)


def _design(card: Card, glyphs: Glyphs) -> FaceDesign:
    rank, suit = card
    jumbo = chance(0.25)
    rank_height = uniform(52, 80) if jumbo else uniform(27, 52)
    stretch = {"T": uniform(1, 1.3), "J": uniform(0.7, 1), "Q": uniform(1, 1.15)}.get(rank, 1)
    rank_width = rank_height * uniform(0.45, 0.9) * stretch
    suit_height = rank_height * uniform(0.48, 0.95)
    suit_width = suit_height * uniform(0.68, 1.05)
    margin = uniform(4, 14), uniform(8, 22)
    left = round(min(margin[0] + max(rank_width, suit_width) + uniform(1, 10), 84))
    pip_width = min(uniform(38, 56), (FACE_WIDTH - 2 * left) / uniform(2.1, 2.9))
    suit_glyph = glyphs.suit(suit)
    return FaceDesign(
        rank,
        glyphs.rank(rank),
        suit_glyph,
        pip_glyph=suit_glyph if chance(0.7) else glyphs.suit(suit),
        court=_court(card) if rank in COURTS else None,
        ink=_ink(suit),
        height=randint(325, 375),
        rank_size=(rank_width, rank_height),
        suit_size=(suit_width, suit_height),
        pip_size=(pip_width, pip_width * uniform(1.05, 1.3)),
        margin=margin,
        gap=uniform(2, 10),
        inset=(left, randint(35, 95) if jumbo else randint(24, 50)),
        four_indices=chance(0.18),
        panel=choice([colour_between((150, 235, 255), WHITE), WHITE, None]) if jumbo else None,
    )


def _ink(suit: str) -> Colour:
    four_colour_deck = chance(0.04)
    if four_colour_deck and suit == "d":
        return colour_between((150, 40, 0), (230, 110, 50))
    if four_colour_deck and suit == "c":
        return colour_between((10, 90, 0), (70, 160, 50))
    if suit in "hd":
        # Casino decks often print a dark red.
        return colour_between((10, 5, 120 if chance(0.25) else 165), (75, 70, 250))
    grey = randint(0, 55)
    return colour_between((grey, grey, grey), (grey + 18, grey + 8, grey + 8))


def _court(card: Card) -> Image:
    art = drawing.plain_courts()[card if chance(0.5) else choice(COURTS) + card[1]].copy()
    blue, green, red = cv2.split(art)
    if chance(0.75):
        darker = choice([any_colour(0, 60), colour_between((90, 30, 0), (190, 90, 50))])
        art[cv2.subtract(blue, red) > 50] = darker
    if chance(0.5):
        art[(blue < 130) & (green > 150)] = colour_between((0, 170, 215), (90, 235, 255))
    if chance(0.3):
        art = cv2.erode(art, np.ones((2, 2), np.uint8))
    if chance(0.15):
        art = art[4:-4, 4:-4]
    return cv2.flip(art, 1) if chance(0.3) else art


def _decorate_ace(face: Image, design: FaceDesign, glyphs: Glyphs) -> None:
    x, y, size = FACE_WIDTH // 2, design.height // 2, uniform(60, 135)
    drawing.stamp(face, design.pip_glyph, (x, y), (size, size * 1.15), design.ink)
    for _ in range(randint(0, 25)):
        cv2.circle(face, (x + randint(-35, 35), y + randint(-35, 35)), randint(2, 14), WHITE)
    for line in range(randint(0, 3)):
        middle, extent = (x, y + size * 0.7 + line * 16), (uniform(50, 110), uniform(7, 14))
        drawing.stamp(face, glyphs.word(), middle, extent, design.ink)


def _back(glyphs: Glyphs) -> Image:
    side, ink = randint(3, 20), choice([(40, 30, 190), (150, 60, 20), any_colour()])
    quarter = np.where(np.random.rand(side, side, 1) < uniform(0.1, 0.5), 255, ink)
    tile = np.pad(quarter.astype(np.uint8), ((0, side), (0, side), (0, 0)), "symmetric")
    zoom = randint(1, 4)
    tile = cv2.resize(tile, None, fx=zoom, fy=zoom)
    back = drawing.draw_back(tile, randint(8, 22) if chance(0.7) else 0)
    if chance(0.4):
        drawing.stamp(back, glyphs.word(), (FACE_WIDTH / 2, len(back) / 2), (150, 40), any_colour())
    return back
