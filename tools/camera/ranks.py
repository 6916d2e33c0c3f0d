"""Ranks drawn with one even stroke, as card makers draw them and few fonts do."""

from random import choice, randint, uniform

import cv2
import numpy as np

from dealer_assist.camera.drawing import Pair
from dealer_assist.camera.images import Image
from tools.camera.chance import chance

Line = list[Pair]
"""Points in a unit square, with y downwards."""


def stroked_rank(rank: str) -> Image:
    pen = _Pen()
    lines = {
        "A": pen.ace,
        "2": pen.two,
        "3": pen.three,
        "4": pen.four,
        "5": pen.five,
        "6": pen.six,
        "7": pen.seven,
        "8": pen.eight,
        "9": pen.nine,
        "T": pen.ten,
        "J": pen.jack,
        "Q": pen.queen,
        "K": pen.king,
    }[rank]()
    glyph, size = np.zeros((140, 130), np.uint8), (uniform(40, 62), 84)
    eighths = [((np.array(line) * size + (25, 15)) * 8).astype(np.int32) for line in lines if line]
    return cv2.polylines(glyph, eighths, False, 255, randint(7, 17), cv2.LINE_AA, shift=3)


class _Pen:
    """One random style of lettering."""

    def __init__(self) -> None:
        self.roundness = 2 / uniform(2, 4.5)
        self.serifs = chance(0.65)
        self.serif_length = uniform(0.12, 0.22)
        self.bend = uniform(0.2, 0.32)
        self.waist = uniform(0.4, 0.5)

    def arc(self, middle: Pair, radii: Pair, start: float, end: float) -> Line:
        """Part of a squarish ellipse, in degrees anticlockwise from the right."""
        angles = np.radians(np.linspace(start, end, 20))
        circle = np.column_stack([np.cos(angles), -np.sin(angles)])
        return (middle + np.sign(circle) * abs(circle) ** self.roundness * radii).tolist()

    def serif(self, x: float, y: float) -> Line:
        return [(x - self.serif_length, y), (x + self.serif_length, y)] if self.serifs else []

    def ring(self, bottom: float = 1) -> Line:
        top = self.arc((0.5, self.bend), (0.5, self.bend), 0, 180)
        return [*top, *self.arc((0.5, bottom - self.bend), (0.5, self.bend), 180, 360), top[0]]

    def belly(self, start: float, end: float, lift: float = 0) -> Line:
        top = self.waist - lift
        return self.arc((0.5, (1 + top) / 2), (0.5, (1 - top) / 2), start, end)

    def ace(self) -> list[Line]:
        bar = uniform(0.62, 0.75)
        legs = [(0.1, 1), (0.5, 0), (0.9, 1)]
        return [legs, [(0.22, bar), (0.78, bar)], self.serif(0.1, 1), self.serif(0.9, 1)]

    def two(self) -> list[Line]:
        head = self.arc((0.5, self.bend), (0.48, self.bend), uniform(170, 200), -25)
        neck = self.arc((0.5, 0.85), (0.5, 0.25), 115, 180) if chance(0.5) else []
        tail = [(1, uniform(0.8, 0.9))] if self.serifs else []
        return [[*head, *neck, (0, 1), (1, 1), *tail]]

    def three(self) -> list[Line]:
        flat = [(0.05, 0.14 if self.serifs else 0), (0.05, 0), (0.95, 0), (0.42, self.waist)]
        curved = self.arc((0.5, self.waist / 2), (0.45, self.waist / 2), 165, -100)
        return [(flat if chance(0.6) else curved) + self.belly(100, uniform(-185, -150))]

    def four(self) -> list[Line]:
        stem, bar = uniform(0.68, 0.8), uniform(0.65, 0.78)
        return [[(stem, 1), (stem, 0), (0, bar), (1, bar)], self.serif(stem, 1)]

    def five(self) -> list[Line]:
        top = [(0.92, 0), (uniform(0.05, 0.18), 0), (0.05, self.waist + 0.02)]
        return [top + self.belly(140, uniform(-180, -150), lift=0.06)]

    def six(self) -> list[Line]:
        hooked = self.arc((0.5, self.bend), (0.5, self.bend), uniform(15, 60), 180)
        swept = self.arc((0.8, 0.6), (0.8, 0.6), 90, 180)
        return [self.belly(0, 360, lift=0.04), [*(hooked if chance(0.6) else swept), (0, 0.7)]]

    def seven(self) -> list[Line]:
        foot = uniform(0.25, 0.5)
        knee = ((1 + foot) / 2 - uniform(0, 0.12), 0.48)
        line = [(0, 0.16 if self.serifs else 0), (0, 0), (1, 0), knee, (foot, 1)]
        return [line, self.serif(foot, 1) if chance(0.15) else []]

    def eight(self) -> list[Line]:
        head = self.arc((0.5, self.waist / 2), (uniform(0.4, 0.48), self.waist / 2), 0, 360)
        return [head, self.belly(0, 360)]

    def nine(self) -> list[Line]:
        return [[(1 - x, 1 - y) for x, y in line] for line in self.six()]

    def ten(self) -> list[Line]:
        gap = uniform(0.33, 0.45)
        nought = [(gap + (1 - gap) * x, y) for x, y in self.ring()]
        return [[(0, 0), (0, 1)], nought, [(-0.12, 0.1), (0, 0)] if chance(0.25) else []]

    def jack(self) -> list[Line]:
        hook = self.arc((0.4, 1 - self.bend), (0.4, self.bend), 0, -180)
        return [[(0.8, 0), *hook, (0, 1 - self.bend - uniform(0, 0.1))], self.serif(0.8, 0)]

    def queen(self) -> list[Line]:
        """Decks differ more in this tail than in any other rank."""
        foot = uniform(0.8, 1)
        tails = [
            [(uniform(0.4, 0.6), foot - uniform(0.15, 0.3)), (uniform(0.95, 1.15), 1.04)],
            [(0, foot - 0.3), (0.4, foot - 0.32), (0.7, foot - 0.1), (0.9, 1.03), (1.15, 1.03)],
            [(0.5, foot - 0.08), (0.65, foot + 0.13), (1.05, foot + 0.14)],
            [(0.3, foot - 0.22), (0.6, foot - 0.2), (0.85, foot + 0.06), (1.1, foot + 0.03)],
            [(0.5, foot - uniform(0, 0.35)), (uniform(0.5, 0.7), foot + 0.18)],
            [(uniform(-0.1, 0.4), foot + 0.02), (1.2, foot + uniform(0, 0.1))],
            [(-0.2, foot - 0.15), (0.2, foot - 0.35), (0.6, foot - 0.2), (1, 1), (1.25, 0.88)],
            [*self.arc((0.4, foot - 0.12), (0.3, 0.14), 270, 20), (0.9, 1.08), (1.15, 1)],
            [(0.75, foot - 0.1), (1.1, foot + 0.1)],
        ]
        wobble = [(x + uniform(-0.05, 0.05), y + uniform(-0.03, 0.03)) for x, y in choice(tails)]
        return [self.ring(foot), wobble]

    def king(self) -> list[Line]:
        joint = uniform(0.55, 0.68)
        limbs = [[(0.1, 0), (0.1, 1)], [(0.85, 0), (0.1, joint)], [(0.38, joint * 0.63), (0.88, 1)]]
        return limbs + [self.serif(*end) for end in ((0.1, 0), (0.1, 1), (0.85, 0), (0.88, 1))]
