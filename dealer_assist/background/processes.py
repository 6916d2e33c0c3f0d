"""Work in another process, where it cannot hold Python's lock while a dealer is typing.

The work and its results are pickled: give a module's function, or a `partial` of one. It speaks
the language in which it was started.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.context import SpawnProcess
from typing import Any, TypeVar

from dealer_assist.background.threads import Reporter, Task, TaskWork
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _
from dealer_assist.text.language import current_language, use_language

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

_Result = TypeVar("_Result")
_SECONDS_BETWEEN_REPORTS = 0.1
_EXIT_SECONDS = 1.0
_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_THIS_PROCESS = -1


def in_process(
    work: TaskWork[_Result], *, low_priority: bool = True, outlives: bool = False
) -> Task[_Result]:
    """The process ends when this one does, however that happens, unless it `outlives` it."""
    _ignore_working_folder()
    ours, theirs = multiprocessing.Pipe(duplex=False)
    # Pickled by hand, so that the work's imports wait until the priority has been lowered.
    arguments = (pickle.dumps(work), theirs, low_priority, outlives, current_language())
    process = _Process(target=_serve, args=arguments, daemon=not outlives)
    try:
        with closing(theirs):
            process.start()
    except OSError as error:
        ours.close()
        return Task(partial(_refuse_to_start, error), None)
    return Task(partial(_relay, process, ours), process.kill)


@contextmanager
def process_pool(size: int, prepare: Callable[[], object]) -> Iterator[ProcessPoolExecutor]:
    """Each process runs `prepare` first. If the block fails, they end in the middle of a job."""
    _ignore_working_folder()
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(size, context, _join_pool, (theirs, prepare, current_language()))
    with closing(theirs), closing(ours):
        try:
            yield pool
        except BaseException:
            ours.close()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _ignore_working_folder() -> None:
    """A new Python would otherwise import a stray `signal.py` that happened to lie there."""
    os.environ["PYTHONSAFEPATH"] = "1"


class _Process(SpawnProcess):
    def join(self, timeout: float | None = None) -> None:
        """Python joins every child as it exits, and one may be stuck on a network drive."""
        super().join(_EXIT_SECONDS if timeout is None else timeout)


class _ProcessFailed(Exception):
    pass


def _refuse_to_start(error: OSError, report: Reporter[_Result]) -> _Result:
    cause = error.strerror or error
    raise Refusal("cannot_start", _("That could not be started: {cause}.").format(cause=cause))


def _relay(process: _Process, pipe: Connection, report: Reporter[_Result]) -> _Result:
    """Stand in for the work, on a thread that sleeps until the process has something to say."""
    try:
        while True:
            match _next_message(process, pipe):
                case "progress", done, total:
                    report(done, total)
                case "so_far", so_far:
                    report.so_far(so_far)
                case "done", found:
                    result: _Result = found
                    return result
                case "refused", code, message:
                    raise Refusal(code, message)
                case "failed", cause, trace:
                    failure = _ProcessFailed(cause)
                    failure.add_note(trace)
                    raise failure
    except (EOFError, OSError):
        raise _ProcessFailed(_("It was stopped from outside.")) from None
    finally:
        pipe.close()
        process.join()


def _next_message(process: _Process, pipe: Connection) -> Any:
    # On Windows, the pipe never closes if the process dies before it has taken its end.
    wait([pipe, process.sentinel])
    if not pipe.poll():
        raise EOFError
    return pipe.recv()


class _PipeReporter:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._quiet_until = 0.0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            self.send("progress", done, total)

    def so_far(self, partial: object) -> None:
        self.send("so_far", partial)

    def send(self, *message: object) -> None:
        # Work that outlives its parent carries on unheard.
        with suppress(OSError):
            self._pipe.send(message)


def _serve(
    work: bytes, pipe: Connection, low_priority: bool, outlives: bool, language: str
) -> None:
    use_language(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A daemon may not start a pool, and only the parent needs to think of this as one.
    multiprocessing.current_process().daemon = False
    if not outlives and (parent := multiprocessing.parent_process()):
        _exit_after(parent.join)
    if low_priority:
        _lower_priority()
    report = _PipeReporter(pipe)
    try:
        report.send("done", pickle.loads(work)(report))
    except Refusal as refusal:
        report.send("refused", refusal.code, refusal.message)
    except Exception as error:
        report.send("failed", str(error)[:300] or repr(error), traceback.format_exc())


def _join_pool(lifeline: Connection, prepare: Callable[[], object], language: str) -> None:
    use_language(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Nothing is ever sent. The pipe closes when the pool's owner fails or dies.
    _exit_after(lifeline.recv_bytes)
    prepare()


def _exit_after(waiting: Callable[[], object]) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            waiting()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        process = ctypes.c_void_p(_THIS_PROCESS)
        ctypes.windll.kernel32.SetPriorityClass(process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
