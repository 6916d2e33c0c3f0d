"""Background work as a window sees it: its progress and its end arrive as calls in the window."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from dealer_assist.background.threads import Task, TaskWork, in_thread
from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress

_Result = TypeVar("_Result")
_POLL_MS = 30


class Job(QObject, Generic[_Result]):
    """Starts at once. `work` opens its own journals; the other callbacks run in the window.

    The job is cancelled when its parent is destroyed, and a cancelled job calls nothing.
    """

    def __init__(
        self,
        parent: QObject,
        work: TaskWork[_Result],
        done: Callable[[_Result], object],
        failed: Callable[[Refusal], object],
        progressed: Progress | None = None,
        *,
        partly_done: Callable[[_Result], object] | None = None,
        run: Callable[[TaskWork[_Result]], Task[_Result]] = in_thread,
    ) -> None:
        super().__init__(parent)
        self._done, self._failed = done, failed
        self._progressed, self._partly_done = progressed, partly_done
        self._partial: _Result | None = None
        self._dropped = False
        # The task holds no Qt object, so a window may close while it runs.
        self._task = task = run(work)
        self.destroyed.connect(lambda: task.cancel())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self._timer.start(_POLL_MS)

    @property
    def running(self) -> bool:
        return self._task.running

    def cancel(self) -> None:
        self._dropped = True
        self.interrupt()

    def interrupt(self) -> None:
        """Stop if there is still time. Work that gets to its end is reported as done."""
        self._task.cancel()

    def wait(self, seconds: float | None = None) -> None:
        self._task.wait(seconds)

    def _poll(self) -> None:
        task, finished = self._task, not self.running
        if finished:
            self._timer.stop()
            self.deleteLater()
        if self._dropped:
            return
        if self._progressed and task.position:
            self._progressed(*task.position)
        partial = task.partial
        if self._partly_done and partial is not None and partial is not self._partial:
            self._partial = partial
            self._partly_done(partial)
        if finished:
            try:
                result = task.result()
            except Refusal as refusal:
                self._failed(refusal)
            else:
                self._done(result)
