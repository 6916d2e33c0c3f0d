"""The set-up window, which leads from the welcome through one run of steps."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QHBoxLayout,
    QProgressBar,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from dealer_assist.data_folder import own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.services.training import ready_for_training, training_folder
from dealer_assist.ui.forms.set_up.step import Step
from dealer_assist.ui.forms.set_up.welcome import Welcome
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.widgets.fields import StatusLine, column, row, scrolling
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.theme import set_role


class _Rail(QFrame):
    """The steps, and how far set-up has come."""

    def __init__(self) -> None:
        super().__init__()
        set_role(self, "rail")
        self.setFixedWidth(230)
        self._list = QWidget()
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(12, 18, 12, 18)
        self._layout.addWidget(self._list)

    def show_steps(self, steps: list[Step], at: int) -> None:
        names = (
            label(f"{'✓' if n < at else n + 1}   {step.title}", "this_step" if n == at else "step")
            for n, step in enumerate(steps)
        )
        old, self._list = self._list, column(*names, None)
        self._layout.replaceWidget(old, self._list)
        old.hide()
        old.deleteLater()


class SetUpDialog(QDialog):
    """Accepted once there are records to open."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.setWindowTitle("Dealer Assist")
        self._folder = folder.absolute()
        self.training_window: Literal["table", "desk"] | None = None
        """Set if training was chosen."""
        self._steps: list[Step] = []
        self._at = -1
        self._job: Job[object] | None = None
        self.welcome = Welcome(self._folder, self._choices())
        self._lay_out()
        self._go_to(-1)

    @property
    def step(self) -> Step | None:
        return self._steps[self._at] if self._at >= 0 else None

    def advance(self) -> None:
        self.status.attempt(self._leave_step)

    def reject(self) -> None:
        warning = self.step.lost_on_closing if self.step else ""
        if not warning or self.status.warned(warning):
            super().reject()

    def done(self, result: int) -> None:
        if self._job:
            self._job.cancel()
        for step in self._steps:
            step.release()
        super().done(result)

    def _choices(self) -> dict[str, Callable[[], object]]:
        choices: dict[str, Callable[[], object]] = {"Training table": partial(self._train, "table")}
        if own_journals(training_folder(self._folder)):
            choices["Training desk"] = partial(self._train, "desk")
        return choices | {
            "Set up for real play": self._new_casino,
            "Join a floor": self._join,
            "Restore from a backup": self._restore,
        }

    def _lay_out(self) -> None:
        self.title, self._rail = label(role="title"), _Rail()
        self.intro, self.status = label(role="muted", wrap=True), StatusLine()
        self.back = button("Back", lambda: self._go_to(self._at - 1))
        self.next = button("Next", self.advance, "primary")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedHeight(8)
        self._bar.hide()
        self._header = column(self.title, self.intro)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        layout = QVBoxLayout()
        layout.setContentsMargins(26, 20, 26, 18)
        layout.setSpacing(12)
        layout.addWidget(self._header)
        layout.addWidget(self._stack, 1)
        layout.addWidget(self._bar)
        layout.addWidget(row(self.status, self.back, self.next))
        sides = QHBoxLayout(self)
        sides.setContentsMargins(0, 0, 0, 0)
        sides.setSpacing(0)
        sides.addWidget(self._rail)
        sides.addLayout(layout, 1)
        self.resize(1160, 680)

    def _train(self, window: Literal["table", "desk"]) -> None:
        if self.status.attempt(lambda: ready_for_training(self._folder)):
            self.training_window = window
            self.accept()

    def _new_casino(self) -> None:
        from dealer_assist.ui.forms.set_up.new_casino import new_casino_steps

        self._begin(new_casino_steps(self._folder))

    def _join(self) -> None:
        from dealer_assist.ui.forms.set_up.existing import joining_steps

        self._begin(joining_steps(self._folder))

    def _restore(self) -> None:
        from dealer_assist.ui.forms.set_up.existing import restoring_steps

        self._begin(restoring_steps(self._folder))

    def _begin(self, steps: list[Step]) -> None:
        while self._stack.count() > 1 and (old := self._stack.widget(1)):
            self._stack.removeWidget(old)
            old.deleteLater()
        self._steps = steps
        for step in steps:
            self._stack.addWidget(scrolling(step))
        self._go_to(0)

    def _go_to(self, at: int) -> None:
        self._at = at
        step = self.step
        for part in (self._rail, self._header, self.next):
            part.setVisible(step is not None)
        self.back.setVisible(step is not None and not step.final)
        self._stack.setCurrentIndex(at + 1)
        self.status.say("")
        self.next.setDefault(step is not None)
        if step:
            self.title.setText(step.title)
            self.intro.setText(step.intro)
            self._rail.show_steps(self._steps, at)
            self.next.setText(step.action)
            step.arrive()
        page: QWidget = step or self.welcome
        page.setFocus()

    def _leave_step(self) -> None:
        work = self._steps[self._at].leave()
        if work is None:
            self._move_on()
            return
        self._set_busy(True)
        self._job = Job(self, work, self._work_done, self._work_failed, self._progressed)

    def _move_on(self) -> None:
        if self._at + 1 < len(self._steps):
            self._go_to(self._at + 1)
        else:
            self.accept()

    def _set_busy(self, busy: bool) -> None:
        self._job = None
        self._bar.setRange(0, 0)
        self._bar.setVisible(busy)
        for part in (self._stack, self.back, self.next):
            part.setEnabled(not busy)

    def _progressed(self, done: int, total: int) -> None:
        self._bar.setRange(0, 100 if total else 0)
        self._bar.setValue(done * 100 // max(total, 1))

    def _work_done(self, _: object) -> None:
        self._set_busy(False)
        self.status.attempt(self._move_on)

    def _work_failed(self, refusal: Refusal) -> None:
        self._set_busy(False)
        self.status.say(refusal.message, "error")
        self._steps[self._at].setFocus()
