"""How long work reports its progress, and is cancelled."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with (done, total). It cancels the work by raising `Cancelled`."""

_STEPS = 1000


class Cancelled(Exception):
    pass


def no_progress(done: int, total: int) -> None:
    pass


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Report one part of the work as the stretch from `start` to `end`, where the whole is 1."""

    def report(done: int, total: int) -> None:
        fraction = min(done / total, 1) if total else 0
        progress(round((start + (end - start) * fraction) * _STEPS), _STEPS)

    return report
