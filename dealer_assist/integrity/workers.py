"""Sharing the check of a large journal between processes."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from dealer_assist.journal.reader import Journal

_Result = TypeVar("_Result")

# Each takes about 40 MB, and the whole check must stay under 200.
_PROCESSES = 2
_JOBS_AHEAD = 16
SHARED_FROM_ENTRIES = 40_000
"""Below this, starting the processes costs more than they save."""


class Workers:
    """Runs `work(journal, argument)`, here or in other processes, which open the file anew."""

    def __init__(self, entries: int = 0) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._entries = 0
        self.expect(entries)

    def expect(self, entries: int) -> None:
        """More work is coming. Many small journals are worth sharing, as one large one is."""
        self._entries += entries
        if not self._pool and self._entries >= SHARED_FROM_ENTRIES and (os.cpu_count() or 1) > 1:
            context = multiprocessing.get_context("spawn")
            self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(_PROCESSES, context, _prepare, self._lifeline[:1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self._pool:
            theirs, ours = self._lifeline
            # One job can take many seconds, and a cancelled check must not wait for it.
            if error:
                ours.close()
            self._pool.shutdown(cancel_futures=True)
            ours.close()
            theirs.close()

    def start(
        self, work: Callable[[Journal, Any], _Result], journal: Journal, argument: object
    ) -> Callable[[], _Result]:
        """Begin one job. Calling what this returns waits for the result."""
        future: Future[_Result] | None = None
        # A salvaged copy exists only in this process.
        if self._pool and not journal.damage:
            try:
                future = self._pool.submit(_run, work, journal.path, argument)
            except (BrokenProcessPool, OSError):
                future = None

        def result() -> _Result:
            try:
                return future.result() if future else work(journal, argument)
            except BrokenProcessPool:
                return work(journal, argument)

        return result

    def each(
        self, work: Callable[[Journal, Any], _Result], journal: Journal, arguments: Iterable[object]
    ) -> Iterator[_Result]:
        """Results in order, with only a few jobs waiting at a time."""
        waiting: deque[Callable[[], _Result]] = deque()
        for argument in arguments:
            waiting.append(self.start(work, journal, argument))
            if len(waiting) > _JOBS_AHEAD:
                yield waiting.popleft()()
        while waiting:
            yield waiting.popleft()()


def _prepare(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_when_cut, args=[lifeline], daemon=True).start()
    # Rows and events hold no cycles, so looking for them often is wasted.
    gc.freeze()
    gc.set_threshold(100_000)


def _end_when_cut(lifeline: Any) -> None:
    """Nothing is ever sent. The pipe closes when the check is cancelled, or its process dies."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)


def _run(work: Callable[[Journal, Any], _Result], path: Path, argument: object) -> _Result:
    with Journal.read(path, only_reader=True) as journal:
        return work(journal, argument)
