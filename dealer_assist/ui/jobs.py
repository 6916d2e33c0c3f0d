"""Long work on its own thread, so that a window keeps answering."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Cancelled, Progress

_Result = TypeVar("_Result")
_POLL_MS = 30


class Job(QObject, Generic[_Result]):
    """Starts at once. `work` opens its own journals; the other callbacks run in the window.

    The job is cancelled when its parent is destroyed, and a cancelled job calls nothing.
    """

    def __init__(
        self,
        parent: QObject,
        work: Callable[[Progress], _Result],
        done: Callable[[_Result], object],
        failed: Callable[[Refusal], object],
        progressed: Progress | None = None,
    ) -> None:
        super().__init__(parent)
        self._done, self._failed, self._progressed = done, failed, progressed
        self._dropped = False
        # The thread holds no Qt object, so a window may close while it runs.
        self._run = run = _Run(work)
        self.destroyed.connect(lambda: run.cancelled.set())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self._timer.start(_POLL_MS)
        run.start()

    @property
    def running(self) -> bool:
        return self._run.is_alive()

    def cancel(self) -> None:
        self._dropped = True
        self.interrupt()

    def interrupt(self) -> None:
        """Stop if there is still time. Work that gets to its end is reported as done."""
        self._run.cancelled.set()

    def wait(self) -> None:
        self._run.join()

    def _poll(self) -> None:
        run, finished = self._run, not self._run.is_alive()
        if finished:
            self._timer.stop()
            self.deleteLater()
        if self._dropped:
            return
        if not finished:
            if self._progressed and run.position:
                self._progressed(*run.position)
        elif run.refusal:
            self._failed(run.refusal)
        elif run.results:
            self._done(run.results[0])


class _Run(threading.Thread, Generic[_Result]):
    def __init__(self, work: Callable[[Progress], _Result]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.cancelled = threading.Event()
        self.position: tuple[int, int] | None = None
        self.results: list[_Result] = []
        self.refusal: Refusal | None = None

    def run(self) -> None:
        try:
            self.results.append(self._work(self._progress))
        except Cancelled:
            self.refusal = Refusal("cancelled", "Cancelled.")
        except Refusal as refusal:
            self.refusal = refusal
        except Exception as error:
            logging.getLogger(__name__).exception("Background work failed")
            self.refusal = Refusal("unexpected", f"That could not be finished: {error}")

    def _progress(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise Cancelled
        self.position = (done, total)
