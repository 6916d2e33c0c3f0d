"""Showing long work while it runs."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.text import _
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import StatusLine
from dealer_assist.ui.widgets.layout import lay_out

_Result = TypeVar("_Result")
_STEPS = 1000


class ProgressBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Progress"))
        self.setTextVisible(False)
        self.setFixedHeight(10)

    def show_progress(self, done: int, total: int) -> None:
        """With a `total` of 0, the bar only shows that work goes on."""
        self.setRange(0, _STEPS if total else 0)
        self.setValue(done * _STEPS // total if total else 0)


class WorkBar(QWidget):
    """One piece of long work at a time, with its progress, a way to cancel, and how it went."""

    def __init__(self) -> None:
        super().__init__()
        self.status, self.bar = StatusLine(), ProgressBar()
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cancel = button(_("Cancel"), self._interrupt)
        self._job: Job[Any] | None = None
        lay_out(self, (self.status, 1), (self.bar, 1), self.cancel, across=True)
        self._finish("")

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self, doing: str, work: Callable[[Progress], _Result], done: Callable[[_Result], str]
    ) -> None:
        """`done` runs in the window, and returns what to say."""

        def finished(result: _Result) -> None:
            try:
                self._finish(done(result))
            except Refusal as refusal:
                self.refuse(refusal)

        if not self.busy:
            self._job = Job(self, work, finished, self.refuse, self.bar.show_progress)
            self.status.say(doing, "muted")
            self.bar.show_progress(0, 0)
            for part in (self, self.bar, self.cancel):
                part.show()

    def refuse(self, refusal: Refusal) -> None:
        self._finish(refusal.message, "muted" if refusal.code == "cancelled" else "error")

    def stop(self, *, wait: bool = False) -> None:
        """For a window that is closing: how the work ended is not told."""
        if job := self._job:
            job.cancel()
            if wait:
                job.wait()
            self._finish("")

    def _interrupt(self) -> None:
        # An import may be past stopping, and must not then be called cancelled.
        if self._job:
            self._job.interrupt()
            self.status.say(_("Cancelling…"), "muted")

    def _finish(self, text: str, role: str = "good") -> None:
        self._job = None
        self.status.say(text, role)
        self.setVisible(bool(text))
        self.bar.hide()
        self.cancel.hide()
