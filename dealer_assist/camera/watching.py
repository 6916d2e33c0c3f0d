"""From frames to sights: a zone is read when it has come to rest, and not again until it moves."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from statistics import median

import cv2
import numpy as np

from dealer_assist.camera.corners import CARD_IN_INDICES, Sighting, sight_cards
from dealer_assist.camera.images import Image
from dealer_assist.camera.reader import CornerReader
from dealer_assist.camera.sights import AGREEING_FRAMES, Health, Sight, ZoneSight, agreed
from dealer_assist.camera.zones import Area, Zones

MOST_PICTURE_BYTES = 36_000
_MOST_READINGS = 9
"""Of a still zone that leaves a doubt."""
_SLOW_PER_SECOND, _FRAMES_TIMED = 2, 10
_PICTURE_SIDE, _PREVIEW_SIDE = 800, 960
# Motion is judged on cells of 4 × 4 pixels, which hide noise and still show a changed index.
_CELL, _CHANGED_LEVELS, _CHANGED_CELLS = 4, 24, 3
_DARK, _FLAT, _BURNT_OUT = 40, 16, 253


def sights(frames: Iterable[Image | Health], zones: Zones, *, preview: bool) -> Iterator[Sight]:
    """One for each frame."""
    reader = CornerReader()
    watches = {box: _ZoneWatch(reader, area) for box, area in zones.items()}
    times: deque[float] = deque(maxlen=_FRAMES_TIMED)
    for frame in frames:
        if isinstance(frame, Health):
            times.clear()
            yield Sight(frame, {})
            continue
        times.append(time.monotonic())
        rate = (len(times) - 1) / max(times[-1] - times[0], 0.001)
        if _is_covered(frame):
            health, still = Health.COVERED, {}
        else:
            is_slow = len(times) == _FRAMES_TIMED and rate < _SLOW_PER_SECOND
            health = Health.SLOW if is_slow else Health.GOOD
            still = {box: seen for box, watch in watches.items() if (seen := watch.look(frame))}
        small = _jpeg(_within(frame, _PREVIEW_SIDE), 70) if preview else b""
        yield Sight(health, still, (frame.shape[1], frame.shape[0]), rate, small)


class _ZoneWatch:
    def __init__(self, reader: CornerReader, area: Area) -> None:
        self._reader, self._area = reader, area
        self._resting: Image | None = None
        """The zone as it was when it last moved."""
        self._readings: list[Sighting] = []
        self._settled: tuple[Image, ZoneSight] | None = None
        self._sight: ZoneSight | None = None

    def look(self, frame: Image) -> ZoneSight | None:
        zone = frame[self._area.pixels]
        if min(zone.shape[:2]) < _CELL:
            return None
        cells = _cells(zone)
        if self._resting is None or _differ(cells, self._resting):
            self._resting, self._readings, self._sight = cells, [], None
        elif self._settled and not _differ(cells, self._settled[0]):
            # Most often an arm has only passed over it.
            self._sight = self._settled[1]
        else:
            self._read(zone, cells)
        return self._sight

    def _read(self, zone: Image, cells: Image) -> None:
        start = time.perf_counter()
        self._readings.append(sighting := sight_cards(self._reader.corners(zone)))
        seconds = time.perf_counter() - start
        if len(self._readings) < AGREEING_FRAMES:
            return
        cards, doubtful = agreed(self._readings[-AGREEING_FRAMES:])
        corners = [*(seen.corners[0] for seen in sighting.seen), *sighting.doubtful]
        self._sight = ZoneSight(
            cards,
            doubtful,
            zone_picture(zone),
            CARD_IN_INDICES * median(corner.size for corner in corners) if corners else 0,
            float(np.percentile(cells, 98)),
            float(np.mean(cells >= _BURNT_OUT)),
            seconds,
            _whiteness(zone),
        )
        if not doubtful or len(self._readings) >= _MOST_READINGS:
            self._settled = cells, self._sight


def zone_picture(zone: Image) -> bytes:
    """The best JPEG that is small enough to keep for every hand."""
    zone = _within(zone, _PICTURE_SIDE)
    for quality in (80, 60, 40):
        if len(picture := _jpeg(zone, quality)) <= MOST_PICTURE_BYTES:
            return picture
    return zone_picture(_within(zone, max(zone.shape) * 3 // 4))


def _cells(zone: Image) -> Image:
    height, width = (side // _CELL for side in zone.shape[:2])
    grey = cv2.cvtColor(zone[: height * _CELL, : width * _CELL], cv2.COLOR_BGR2GRAY)
    return cv2.resize(grey, (width, height), interpolation=cv2.INTER_AREA)


def _whiteness(zone: Image) -> float:
    pixels = zone[::_CELL, ::_CELL].reshape(-1, 3)
    lightness = pixels.sum(axis=1)
    colours = pixels[lightness >= np.percentile(lightness, 98)].mean(axis=0)
    return float(colours.min() / max(colours.max(), 1))


def _differ(one: Image, other: Image) -> bool:
    if one.shape != other.shape:
        return True
    return int(np.count_nonzero(cv2.absdiff(one, other) > _CHANGED_LEVELS)) >= _CHANGED_CELLS


def _is_covered(frame: Image) -> bool:
    """Dark, or one grey all over. A bare felt may be as flat, but it has a colour."""
    least, most = np.percentile(frame[::24, ::24], (0.5, 99.5))
    return bool(most < _DARK or most - least < _FLAT)


def _within(image: Image, side: int) -> Image:
    scale = side / max(image.shape[:2])
    if scale >= 1:
        return image
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _jpeg(image: Image, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
