"""Where hands lie in the camera's picture. It needs neither OpenCV nor the networks."""

from collections.abc import Mapping
from typing import NamedTuple

FULL_HD = (1920, 1080)


class Area(NamedTuple):
    """A rectangle of a picture, in pixels."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def pixels(self) -> tuple[slice, slice]:
        """`image[area.pixels]` is that part of the image."""
        return slice(self.y, self.bottom), slice(self.x, self.right)

    def lies_within(self, width: int, height: int) -> bool:
        return 0 <= self.x < self.right <= width and 0 <= self.y < self.bottom <= height

    def overlaps(self, other: "Area") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom


Zones = Mapping[int | None, Area]
"""By box. None is the dealer's zone, or the one spot at which every hand is read."""
