"""The work of the camera's process. Only that process loads OpenCV and the networks."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from dealer_assist.background.threads import Reporter
from dealer_assist.camera.sights import Health, Sight
from dealer_assist.camera.zones import Zones

if TYPE_CHECKING:
    from dealer_assist.camera.capture import Frames

# Not translated: the name of a type.
FrameSource = str | Callable[[], "Frames"]
"""A camera's number, a video's path, or something that draws the frames."""

_HEARTBEAT_SECONDS, _PREVIEW_SECONDS = 0.5, 0.12


def watch(source: FrameSource, zones: Zones, preview: bool, report: Reporter[Sight]) -> Sight:
    """Report each change, and often enough besides that silence means trouble."""
    from dealer_assist.camera.capture import frames_of
    from dealer_assist.camera.watching import sights

    frames = frames_of(source) if isinstance(source, str) else source()
    told, due = Sight(Health.STARTING), 0.0
    for sight in sights(frames, zones, preview=preview):
        if (sight.health, sight.zones) != (told.health, told.zones) or time.monotonic() >= due:
            report.so_far(told := sight)
            due = time.monotonic() + (_PREVIEW_SECONDS if preview else _HEARTBEAT_SECONDS)
    return Sight(Health.LOST, {})
