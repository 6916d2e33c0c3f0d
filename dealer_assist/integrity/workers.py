"""Sharing the check of a large journal between processes."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypeVar

from dealer_assist.background.processes import process_pool
from dealer_assist.journal.reader import Journal

_Result = TypeVar("_Result")

# Each takes about 40 MB, and the whole check must stay under 200.
_PROCESSES = 2
_JOBS_AHEAD = 16
SHARED_FROM_ENTRIES = 40_000
"""Below this, starting the processes costs more than they save."""


class Workers:
    """Runs `work(journal, argument)`, here or in other processes, which open the file anew."""

    def __init__(self, entries: int) -> None:
        """Many small journals are worth sharing, as one large one is, so give their total."""
        self._pool: ProcessPoolExecutor | None = None
        self._stack = ExitStack()
        if entries >= SHARED_FROM_ENTRIES and (os.cpu_count() or 1) > 1:
            self._pool = self._stack.enter_context(process_pool(_PROCESSES, _collect_seldom))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._stack.__exit__(*error)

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


def _collect_seldom() -> None:
    # Rows and events hold no cycles, so looking for them often is wasted.
    gc.freeze()
    gc.set_threshold(100_000)


def _run(work: Callable[[Journal, Any], _Result], path: Path, argument: object) -> _Result:
    with Journal.read(path, only_reader=True) as journal:
        return work(journal, argument)
