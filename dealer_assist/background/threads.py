"""Work on a thread of its own, for waiting on a disk, a share or another process."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextvars import copy_context
from functools import partial
from typing import Generic, Protocol, TypeVar

from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Cancelled, Progress
from dealer_assist.text import _

_Result = TypeVar("_Result")
_Partial = TypeVar("_Partial", contravariant=True)


class Reporter(Protocol[_Partial]):
    """What work is given. It is a `Progress`, so most work need know no more than that."""

    def __call__(self, done: int, total: int, /) -> None: ...

    def so_far(self, partial: _Partial, /) -> None:
        """Hand over a result that is useful before the work ends."""


TaskWork = Callable[[Reporter[_Result]], _Result]


class Task(Generic[_Result]):
    """Work that has been started. Only `wait` and `result` ever block."""

    def __init__(self, work: TaskWork[_Result], kill: Callable[[], object] | None) -> None:
        self.position: tuple[int, int] | None = None
        """The latest progress, as (done, total)."""
        self.partial: _Result | None = None
        self.cancelled = False
        self._kill = kill
        self._outcome: Future[_Result] = Future()
        # The context holds the language. A daemon, so that a hung share cannot stop an exit.
        run = partial(copy_context().run, self._run, work)
        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        """A thread stops at its next report of progress. A process is killed."""
        self.cancelled = True
        if self._kill:
            self._kill()

    def wait(self, seconds: float | None = None) -> bool:
        """Say whether the work has ended."""
        self._thread.join(seconds)
        return not self.running

    def result(self) -> _Result:
        """Whatever kept the work from its end is raised as a `Refusal`."""
        return self._outcome.result()

    def _run(self, work: TaskWork[_Result]) -> None:
        try:
            self._outcome.set_result(work(_TaskReporter(self)))
        except Exception as error:
            self._outcome.set_exception(self._as_refusal(error))

    def _as_refusal(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if isinstance(error, Cancelled) or (self._kill and self.cancelled):
            return Refusal("cancelled", _("Cancelled."))
        logging.getLogger(__name__).error("Background work failed", exc_info=error)
        return Refusal("unexpected", _("That could not be finished: {cause}").format(cause=error))


class _TaskReporter(Generic[_Result]):
    def __init__(self, task: Task[_Result]) -> None:
        self._task = task

    def __call__(self, done: int, total: int) -> None:
        if self._task.cancelled:
            raise Cancelled
        self._task.position = (done, total)

    def so_far(self, partial: _Result) -> None:
        self._task.partial = partial


def in_thread(work: TaskWork[_Result]) -> Task[_Result]:
    """Threads take turns at Python's lock, so a table gives long sums to `in_process`."""
    return Task(work, None)


def side_by_side(
    parts: Sequence[Callable[[], _Result]], threads: int, progress: Progress
) -> list[_Result]:
    """Wait for all of `parts`. This is quicker only if they let go of the lock, as NumPy does."""
    pool = ThreadPoolExecutor(threads)
    try:
        progress(0, len(parts))
        futures = [pool.submit(part) for part in parts]
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress(done, len(parts))
        return [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)
