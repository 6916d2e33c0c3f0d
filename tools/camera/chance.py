"""The random choices that scenes are made of. `seed` makes them repeatable."""

import math
import random
from collections.abc import Callable
from typing import Generic, TypeVar

import cv2
import numpy as np

from dealer_assist.camera.drawing import Colour
from dealer_assist.camera.images import Image

_Thing = TypeVar("_Thing")


def seed(number: int) -> None:
    random.seed(number)
    np.random.seed(number)


def chance(share: float) -> bool:
    return random.random() < share


def log_uniform(least: float, most: float) -> float:
    return math.exp(random.uniform(math.log(least), math.log(most)))


def any_colour(darkest: int = 0, lightest: int = 255) -> Colour:
    return colour_between((darkest,) * 3, (lightest,) * 3)


def colour_between(one: Colour, other: Colour) -> Colour:
    blue, green, red = map(random.uniform, one, other)
    return blue, green, red


def clouds(side: int, across: int, down: int | None = None, channels: int = 1) -> Image:
    """Smooth noise around zero, with about that many bumps each way."""
    coarse = np.random.randn(down or across, across, channels).astype(np.float32)
    smooth = cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)
    return smooth.reshape(side, side, channels)


class Stock(Generic[_Thing]):
    """Things that are slow to make, so each is used several times before it is replaced."""

    def __init__(self, make: Callable[[], _Thing], size: int, renewal: float) -> None:
        self._make, self._size, self._renewal = make, size, renewal
        self._things: list[_Thing] = []

    def take(self) -> _Thing:
        if len(self._things) < self._size / 4 or chance(self._renewal):
            self._things = [*self._things[1 - self._size :], self._make()]
            return self._things[-1]
        return random.choice(self._things)
