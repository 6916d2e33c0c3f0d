"""How long work reports its progress, and is cancelled."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with (done, total). It cancels the work by raising `Cancelled`."""


class Cancelled(Exception):
    pass


def no_progress(done: int, total: int) -> None:
    pass
