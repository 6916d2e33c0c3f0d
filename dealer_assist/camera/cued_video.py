"""Generated video that waits for the dealer. The table's cue reaches its process in a file."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dealer_assist.camera.zones import Zones
from dealer_assist.game.cards import Cards

if TYPE_CHECKING:
    from dealer_assist.camera.footage import Footage
    from dealer_assist.camera.images import Image


class Cue:
    """A number that one process sets and another reads.

    It is the length of a file, which cannot be caught half written.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.set(0)

    def set(self, number: int) -> None:
        with self._path.open("ab") as file:
            file.truncate(number)

    def get(self) -> int:
        return self._path.stat().st_size


def held_frames(footage: "Footage", last: Callable[[], int]) -> Iterator["Image"]:
    """Play at the footage's own speed, but never past frame `last()`."""
    number = 0
    while True:
        due = time.monotonic() + 1 / footage.fps
        yield footage.frame(number)
        time.sleep(max(due - time.monotonic(), 0))
        number = min(number + 1, last())


def round_frames(
    hands: Sequence[tuple[int | None, Cards]], zones: Zones, size: tuple[int, int], cue: Cue
) -> Iterator["Image"]:
    """One round, in which the cue says how many of `hands` have been turned up."""
    from dealer_assist.camera.footage import Footage, Showing

    footage = Footage([[Showing(*hand, seconds=0.2) for hand in hands]], zones, size, fps=15)
    stops = [0, *(footage.still_at(0, place) for place in range(len(hands)))]
    return held_frames(footage, lambda: stops[cue.get()])
