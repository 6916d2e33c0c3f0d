"""The set-up window, which leads from the welcome through one run of steps."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFrame, QStackedWidget, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.services.training import ready_for_training
from dealer_assist.text import _
from dealer_assist.ui.forms.set_up.step import SetUpStep
from dealer_assist.ui.forms.set_up.welcome import StepsFor, TrainingWindow, Welcome
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.languages import speak
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label, StatusLine
from dealer_assist.ui.widgets.layout import (
    STRETCH,
    column,
    lay_out,
    row,
    scrolling,
    size_within_screen,
)
from dealer_assist.ui.widgets.theme import set_role
from dealer_assist.ui.widgets.work_bar import ProgressBar


class _Rail(QFrame):
    """The steps, and how far set-up has come."""

    def __init__(self) -> None:
        super().__init__()
        set_role(self, "rail")
        self._list = QWidget()
        self._layout = lay_out(self, self._list, margins=(12, 18))

    def show_steps(self, steps: list[SetUpStep], at: int) -> None:
        names = (
            Label(f"{'✓' if n < at else n + 1}   {step.title}", "this_step" if n == at else "step")
            for n, step in enumerate(steps)
        )
        old, self._list = self._list, column(*names, STRETCH)
        self._list.setMinimumWidth(max(self._list.sizeHint().width(), 226))
        self._layout.replaceWidget(old, self._list)
        old.hide()
        old.deleteLater()


class SetUpDialog(QDialog):
    """Accepted once there are records to open."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.setWindowTitle("Dealer Assist")
        self._folder = folder.absolute()
        self.training_window: TrainingWindow | None = None
        """Set if training or Practice was chosen."""
        self._steps: list[SetUpStep] = []
        self._at = -1
        self._job: Job[object] | None = None
        self.welcome = self._welcome()
        self._lay_out()
        self._go_to(-1)

    @property
    def step(self) -> SetUpStep | None:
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

    def _lay_out(self) -> None:
        self.title, self._rail = Label(role="title"), _Rail()
        self.intro, self.status = Label(role="muted", wrap=True), StatusLine()
        self.back = button("", lambda: self._go_to(self._at - 1))
        self.next = button("", self.advance, "primary")
        self._header = column(self.title, self.intro)
        self._stack, self._bar = QStackedWidget(), ProgressBar()
        self._stack.addWidget(self.welcome)
        self._bar.hide()
        actions = row((self.status, 1), self.back, self.next)
        page = column(self._header, (self._stack, 1), self._bar, actions, margins=(26, 18), gap=12)
        lay_out(self, self._rail, (page, 1), gap=0, across=True)
        size_within_screen(self, 1160, 680)

    def _welcome(self) -> Welcome:
        welcome = Welcome(self._folder, self._train, self._begin)
        welcome.language.activated.connect(self._change_language)
        return welcome

    def _change_language(self) -> None:
        speak(self.welcome.language.chosen)
        old, self.welcome = self.welcome, self._welcome()
        self._stack.insertWidget(0, self.welcome)
        self._stack.removeWidget(old)
        old.deleteLater()
        self._bar.setAccessibleName(_("Progress"))
        self._go_to(-1)

    def _train(self, window: TrainingWindow) -> None:
        if window == "practice" or self.status.attempt(lambda: ready_for_training(self._folder)):
            self.training_window = window
            self.accept()

    def _begin(self, steps_for: StepsFor) -> None:
        while self._stack.count() > 1 and (old := self._stack.widget(1)):
            self._stack.removeWidget(old)
            old.deleteLater()
        self._steps = steps_for(self._folder)
        for step in self._steps:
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
            self.back.setText(_("Back"))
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
        self._job = Job(self, work, self._work_done, self._work_failed, self._bar.show_progress)

    def _move_on(self) -> None:
        if self._at + 1 < len(self._steps):
            self._go_to(self._at + 1)
        else:
            self.accept()

    def _set_busy(self, busy: bool) -> None:
        self._job = None
        self._bar.show_progress(0, 0)
        self._bar.setVisible(busy)
        for part in (self._stack, self.back, self.next):
            part.setEnabled(not busy)

    def _work_done(self, result: object) -> None:
        self._set_busy(False)
        self.status.attempt(self._move_on)

    def _work_failed(self, refusal: Refusal) -> None:
        self._set_busy(False)
        self.status.say(refusal.message, "error")
        self._steps[self._at].try_again(refusal)
