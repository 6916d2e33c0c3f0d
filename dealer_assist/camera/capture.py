"""Frames from a camera or a video file, for ever: a source that fails is opened again."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from dealer_assist.camera.images import Image
from dealer_assist.camera.sights import Health
from dealer_assist.camera.zones import FULL_HD

Frames = Iterator[Image | Health]
"""Where there is no frame, it says why."""

_WANTED = {
    # Uncompressed, USB 2 carries only about five 1080p frames a second.
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: FULL_HD[0],
    cv2.CAP_PROP_FRAME_HEIGHT: FULL_HD[1],
    # A queue would hand over the past.
    cv2.CAP_PROP_BUFFERSIZE: 1,
}
_REOPEN_SECONDS = 1.0
_FROZEN_SECONDS = 2.0
_USUAL_RATE = 30


def frames_of(source: str) -> Frames:
    """`source` is a camera's number or a video's path. A video starts again after its end."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    while True:
        if source.isdecimal():
            yield from without_repeats(_camera(int(source)))
        elif Path(source).is_file():
            yield from _video(source)
        yield Health.LOST
        time.sleep(_REOPEN_SECONDS)


def without_repeats(frames: Iterable[Image], patience: float = _FROZEN_SECONDS) -> Frames:
    """A sensor's noise makes every frame differ. It ends when the camera has frozen."""
    last, changed_at = None, time.monotonic()
    for frame in frames:
        if last is None or not np.array_equal(frame[::8], last[::8]):
            last, changed_at = frame, time.monotonic()
            yield frame
        elif time.monotonic() - changed_at >= patience:
            yield Health.FROZEN
            time.sleep(patience)
            return


def _camera(number: int) -> Iterator[Image]:
    camera = cv2.VideoCapture(number)
    try:
        for setting, value in _WANTED.items():
            camera.set(setting, value)
        while (frame := camera.read()[1]) is not None:
            yield frame
    finally:
        camera.release()


def _video(path: str) -> Iterator[Image]:
    """At its own speed. Like a camera, it drops the frames that nobody was ready for."""
    video = cv2.VideoCapture(path)
    rate = video.get(cv2.CAP_PROP_FPS)
    step = 1 / (rate if rate > 0 else _USUAL_RATE)
    try:
        while (frame := video.read()[1]) is not None:
            shown_at = time.monotonic()
            yield frame
            away = time.monotonic() - shown_at
            for _missed in range(int(away / step)):
                video.grab()
            time.sleep(step - away % step)
    finally:
        video.release()
