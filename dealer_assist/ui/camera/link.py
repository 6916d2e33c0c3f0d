"""A window's hold on the camera's process. Nothing here ever waits for it."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from dealer_assist.background.processes import in_process
from dealer_assist.camera.process import FrameSource, watch
from dealer_assist.camera.sights import Health, Sight
from dealer_assist.camera.zones import Zones
from dealer_assist.ui.jobs import Job

_SILENT_MS, _HUNG_MS = 3000, 30_000
_RESTART_MS, _LONGEST_REST_MS = 3000, 120_000


class CameraLink(QObject):
    """Starts at once. A process that ends or hangs is replaced."""

    seen = Signal(object)
    """A `Sight`."""

    def __init__(
        self, parent: QObject, source: FrameSource, zones: Zones, *, preview: bool = False
    ) -> None:
        super().__init__(parent)
        self.sight = Sight(Health.STARTING)
        self._work = partial(watch, source, dict(zones), preview)
        self._job: Job[Sight] | None = None
        self._rest_ms = _RESTART_MS
        self.silence_timer = QTimer(self, interval=_SILENT_MS, singleShot=True)
        self.restart_timer = QTimer(self, singleShot=True)
        self.silence_timer.timeout.connect(lambda: self._tell(Sight(Health.FROZEN)))
        self.restart_timer.timeout.connect(self._start)
        self._start()

    def stop(self) -> None:
        self.silence_timer.stop()
        self.restart_timer.stop()
        if self._job:
            self._job.cancel()
            self._job = None

    def _start(self) -> None:
        self.stop()
        ended = self._ended
        self._job = Job(self, self._work, ended, ended, partly_done=self._heard, run=in_process)
        self.restart_timer.start(_HUNG_MS)

    def _heard(self, sight: Sight) -> None:
        self._rest_ms = _RESTART_MS
        self.silence_timer.start()
        self.restart_timer.start(_HUNG_MS)
        self._tell(sight)

    def _ended(self, _why: object) -> None:
        self.stop()
        self.restart_timer.start(self._rest_ms)
        # A process that can never start must not fill the log, or take the dealer's processor.
        self._rest_ms = min(2 * self._rest_ms, _LONGEST_REST_MS)
        self._tell(Sight(Health.LOST))

    def _tell(self, sight: Sight) -> None:
        self.sight = sight
        self.seen.emit(sight)
