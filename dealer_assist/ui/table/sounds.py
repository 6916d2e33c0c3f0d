"""The table's three sounds, for a dealer whose eyes are on the layout."""

import logging
import math
import threading
from array import array
from collections import deque
from collections.abc import Generator
from enum import Enum
from functools import partial
from pathlib import Path

from dealer_assist.background.threads import Task, in_thread
from dealer_assist.progress import Progress

SAMPLE_RATE = 22050
_PEAK = 14000
_FADE_SAMPLES = 110
_PERIOD_MS = 20
_CLOSING_SECONDS = 1.0


class Sound(Enum):
    """Notes, as hertz and milliseconds. They differ in length and rhythm as well as in pitch."""

    CARD_TAKEN = ((1320, 40),)
    REFUSED = ((330, 90), (0, 40), (247, 130))
    RESULT = ((659, 60), (880, 60), (1109, 110))

    def samples(self) -> "array[int]":
        samples = array("h")
        for hertz, ms in self.value:
            count, step = SAMPLE_RATE * ms // 1000, math.tau * hertz / SAMPLE_RATE
            for n in range(count):
                # A note that starts or stops at once clicks.
                fade = min(1, n / _FADE_SAMPLES, (count - 1 - n) / _FADE_SAMPLES)
                # The overtone carries a low note on a tablet's small speaker.
                wave = 0.75 * math.sin(n * step) + 0.25 * math.sin(3 * n * step)
                samples.append(round(_PEAK * fade * wave))
        return samples


class Speaker:
    """Only its own threads touch the audio device, so no key ever waits for that."""

    def __init__(self) -> None:
        self._wanted: deque[Sound] = deque(maxlen=1)
        self._silenced = threading.Event()
        self._task: Task[None] | None = None

    def switch(self, *, on: bool) -> None:
        if on and not self._task:
            self._silenced = threading.Event()
            self._task = in_thread(partial(self._hold_device, self._silenced))
        elif self._task and not on:
            self._silenced.set()
            self._task = None

    def close(self) -> None:
        """The device must not call into a Python that is shutting down."""
        self._silenced.set()
        if self._task:
            self._task.wait(_CLOSING_SECONDS)

    def play(self, sound: Sound) -> None:
        self._wanted.append(sound)

    def stream(self) -> Generator["array[int]", int, None]:
        """Send it a count to get the next samples. A new sound cuts off the one before."""
        made = {sound: sound.samples() for sound in Sound}
        rest = array("h")
        self._wanted.clear()
        count = yield rest
        while True:
            if self._wanted:
                rest = made[self._wanted.pop()]
            part, rest = rest[:count], rest[count:]
            count = yield part

    def _hold_device(self, silenced: threading.Event, _progress: Progress) -> None:
        # Loaded here, so that the window does not wait for it.
        import miniaudio  # type: ignore[import-untyped]

        # With no sound card, ALSA would fill the terminal with complaints.
        unused = ("NULL", "CUSTOM", *(() if Path("/dev/snd").exists() else ("ALSA",)))
        real = [backend for backend in miniaudio.Backend if backend.name not in unused]
        try:
            with miniaudio.PlaybackDevice(
                nchannels=1, sample_rate=SAMPLE_RATE, buffersize_msec=_PERIOD_MS, backends=real
            ) as device:
                next(stream := self.stream())
                device.start(stream)
                silenced.wait()
        except miniaudio.MiniaudioError as error:
            logging.getLogger(__name__).info("The table plays without sound: %s", error)
