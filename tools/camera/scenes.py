"""Small square pictures of cards on a table, with the truth about each corner index."""

import math
from collections.abc import Iterator
from random import choice, randint, random, uniform
from typing import NamedTuple

import cv2
import numpy as np

from dealer_assist.camera import drawing
from dealer_assist.camera.drawing import FACE_WIDTH, placing
from dealer_assist.camera.images import Image
from dealer_assist.game.cards import SUITS, Card
from tools.camera.chance import Stock, any_colour, chance, clouds, colour_between, log_uniform
from tools.camera.decks import GRID_MIDDLE, any_card
from tools.camera.glyphs import Glyphs
from tools.camera.lighting import light, photograph

SIDE = 256
LEGIBLE = 0.7
"""An index should be read if more than this share of both its rank and its suit shows."""

# Green, blue and red felt, wood, and a white cloth.
_SURFACES = [
    ((30, 80, 0), (110, 160, 60)),
    ((90, 40, 0), (180, 110, 50)),
    ((20, 10, 90), (60, 50, 180)),
    ((40, 90, 150), (130, 170, 220)),
    ((215, 215, 215), (250, 250, 250)),
]
_Point = tuple[int, int]


class Label(NamedTuple):
    card: Card
    rank_middle: Image
    suit_middle: Image
    visible: float


class Scene(NamedTuple):
    image: Image
    labels: list[Label]


class SceneMaker:
    """`harshness` multiplies the odds of glare, coloured light and covered indices."""

    def __init__(self, glyphs: Glyphs, harshness: float = 1) -> None:
        self._glyphs, self._harshness = glyphs, harshness
        self._cards = Stock(lambda: any_card(glyphs), 600, renewal=0.15)
        self._tables = Stock(self._table, 200, renewal=0.15)

    def scene(self, card_widths: tuple[float, float] = (48, 300)) -> Scene:
        width = log_uniform(*card_widths)
        image = self._tables.take().copy()
        # Which card shows at each pixel, counted from 1.
        on_top = np.zeros((SIDE, SIDE), np.uint8)
        paper, shade, view = uniform(0.78, 1), uniform(0, 0.55), _viewpoint()
        indices = []
        for number, place in enumerate(_layout(width), 1):
            card = self._cards.take()
            middle = placing(-FACE_WIDTH / 2, -len(card.image) / 2)
            where = view @ place @ placing(0, 0, scale=width / FACE_WIDTH) @ middle
            drawing.lay(image, card.image, where, paper * uniform(0.95, 1), shade)
            cv2.fillConvexPoly(on_top, drawing.outline(card.image, where).astype(np.int32), number)
            indices += [
                (card.card, number, cv2.perspectiveTransform(i, where)) for i in card.indices
            ]
        for _ in range(choice([0, 0, 0, 1, 2, 3])):
            self._cover(image, on_top, _anywhere(), width)
        for _, number, points in indices:
            if chance(0.06 * self._harshness) and _visible(points, on_top, number) > LEGIBLE:
                x, y = points[randint(0, 1), GRID_MIDDLE] + np.random.randn(2) * width * 0.13
                self._cover(image, on_top, (round(x), round(y)), width)
        labels = [
            Label(card, *points[:, GRID_MIDDLE], visible)
            for card, number, points in indices
            if (visible := _visible(points, on_top, number)) > 0.3
        ]
        return Scene(photograph(light(image, self._harshness), width), labels)

    def _table(self) -> Image:
        plain = choice(
            [colour_between(*choice(_SURFACES))] * 4 + [any_colour(), any_colour(20, 60)]
        )
        surface = np.full((SIDE, SIDE, 3), plain, np.float32)
        for _ in range(randint(1, 3)):
            across, down = (int(log_uniform(2, SIDE)) for _ in range(2))
            surface += clouds(SIDE, across, down, choice([1, 1, 1, 3])) * log_uniform(2, 35)
        table = surface.clip(0, 255).astype(np.uint8)
        for _ in range(choice([0, 2, 5, 14])):
            self._print_on(table)
        turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), uniform(0, 360), 1)
        return cv2.warpAffine(table, turn, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)

    def _print_on(self, table: Image) -> None:
        """Lettering, suits and lines that are no index."""
        colour = choice([any_colour(), any_colour(200), any_colour(0, 50), (20, 20, 200)])
        at, kind, height = _anywhere(), random(), log_uniform(8, 50)
        if kind < 0.55:
            glyph = self._glyphs.word() if kind < 0.45 else self._glyphs.suit(choice(SUITS))
            drawing.stamp(table, glyph, at, (height * glyph.shape[1] / len(glyph), height), colour)
        elif kind < 0.7:
            cv2.line(table, at, _anywhere(), colour, randint(1, 5), cv2.LINE_AA)
        elif kind < 0.85:
            cv2.circle(table, at, randint(5, 90), colour, choice([cv2.FILLED, 1, 3]), cv2.LINE_AA)
        else:
            box = (*at, randint(10, 120), randint(10, 120))
            cv2.rectangle(table, box, colour, choice([cv2.FILLED, 1, 2]))

    def _cover(self, image: Image, on_top: Image, at: _Point, card_width: float) -> None:
        """A finger or a chip that reaches to `at`."""
        angle = uniform(0, math.tau)

        def away(distance: float) -> _Point:
            return round(at[0] + distance * math.cos(angle)), round(
                at[1] + distance * math.sin(angle)
            )

        if chance(0.5):
            skin = np.multiply(colour_between((120, 150, 205), (150, 170, 225)), uniform(0.35, 1.1))
            ends, thickness = (away(card_width * 0.1), away(card_width)), round(card_width * 0.27)
            cv2.line(image, *ends, skin.tolist(), thickness, cv2.LINE_AA)
            cv2.line(on_top, *ends, 0, thickness)
        else:
            self._chip(image, away(card_width * 0.27), round(card_width * 0.3))
            cv2.circle(on_top, away(card_width * 0.27), round(card_width * 0.3), 0, cv2.FILLED)

    def _chip(self, image: Image, at: _Point, radius: int) -> None:
        body = choice([any_colour(), (30, 30, 190), (25, 25, 25), (235, 235, 235)])
        cv2.circle(image, at, radius, body, cv2.FILLED, cv2.LINE_AA)
        spots, turn, rim = any_colour(choice([0, 200])), uniform(0, 60), (round(radius * 0.86),) * 2
        for start in range(0, 360, 60):
            cv2.ellipse(image, at, rim, turn, start, start + 16, spots, radius // 5, cv2.LINE_AA)
        if chance(0.6):
            cv2.circle(image, at, round(radius * 0.55), any_colour(190), cv2.FILLED, cv2.LINE_AA)
            size = radius * 0.7, radius * 0.5
            drawing.stamp(image, self._glyphs.word(), at, size, any_colour(0, 120))


def _anywhere() -> _Point:
    return randint(0, SIDE), randint(0, SIDE)


def _viewpoint() -> Image:
    """From the table, measured from the middle of the view, to the picture."""
    turn, slant = uniform(0, math.tau), uniform(0.55 if chance(0.45) else 0.9, 1)
    depth = np.array([[1, 0, 0], [0, 1, 0], [uniform(-6e-4, 6e-4), uniform(-6e-4, 6e-4), 1]])
    return placing(SIDE / 2, SIDE / 2, turn) @ np.diag([1, slant, 1]) @ placing(0, 0, -turn) @ depth


def _layout(width: float) -> Iterator[Image]:
    """Where each card's middle lies: in fans, overlapping rows, open rows and heaps."""
    for _ in range(0 if chance(0.03) else randint(1, 2) if width > 120 else randint(2, 3)):
        group, kind, count = _somewhere(0.4), random(), randint(2, 7)
        step, slope = log_uniform(0.12, 0.5) * width, uniform(-0.05, 0.15) * width
        spread, pivot = uniform(0.08, 0.3), uniform(0.3, 1.3) * width
        for nth in np.arange(count) - (count - 1) / 2:
            untidy = placing(0, uniform(-0.03, 0.03) * width, uniform(-0.05, 0.05))
            if kind < 0.33:
                swing = placing(0, pivot, nth * spread) @ placing(0.35 * width, -pivot)
                yield group @ swing @ untidy
            elif kind < 0.66:
                yield group @ placing(nth * step, nth * slope) @ untidy
            elif kind < 0.8:
                yield group @ placing(nth * (width + 0.3 * step), 0) @ untidy
            else:
                yield _somewhere(0.5)


def _somewhere(reach: float) -> Image:
    x, y = (uniform(-reach, reach) * SIDE for _ in range(2))
    return placing(x, y, uniform(0, math.tau))


def _visible(points: Image, on_top: Image, number: int) -> float:
    pixels = np.rint(points).astype(int)
    inside = ((pixels >= 0) & (pixels < SIDE)).all(-1)
    columns, rows = np.moveaxis(pixels.clip(0, SIDE - 1), -1, 0)
    return float((inside & (on_top[rows, columns] == number)).mean(1).min())
