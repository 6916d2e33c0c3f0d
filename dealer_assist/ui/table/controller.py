"""Runs flows: it asks their questions, makes their writes, and stops play when one fails."""

import logging
from collections.abc import Callable
from functools import partial

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.faults import JournalFault
from dealer_assist.services.table import Table
from dealer_assist.ui.table.screen import Cancelled, Flow, Mode, Question, Screen, Write, primary


class Stop(Mode):
    """Nothing can be entered until `carry_on` succeeds."""

    def __init__(
        self, title: str, message: str, carry_on: Callable[[], object], *, retries: bool
    ) -> None:
        self.title, self.message, self.carry_on, self.retries = title, message, carry_on, retries

    def screen(self) -> Screen:
        hint = "The table tries again by itself every few seconds." if self.retries else ""
        button = primary("Try again" if self.retries else "Continue", self.carry_on)
        return Screen("Stop dealing, and call a supervisor", hint, (), [button])


class TableController:
    def __init__(self, table: Table, count_differences: Callable[[], None]) -> None:
        self.table = table
        self.count_differences = count_differences
        """For a flow to call when it may have opened or resolved one."""
        self.question: Question | None = None
        self.stop: Stop | None = None
        self.remark, self.remark_colour = "", "muted"
        self._flow: Flow[object] | None = None
        self._afterwards: list[Callable[[], object]] = []

    def tell(self, remark: str, colour: str = "good") -> None:
        """Shown under the prompt until the next input."""
        self.remark, self.remark_colour = remark, colour

    def run(self, flow: Flow[object]) -> None:
        self._flow = flow
        self._advance(partial(flow.send, None))

    def afterwards(self, action: Callable[[], object]) -> None:
        """For a flow that ends by pressing a button, which may start another flow."""
        self._afterwards.append(action)

    def handle(self, action: Callable[[], object]) -> None:
        """Every input goes through here, so that nothing can fail unseen."""
        try:
            action()
            while (flow := self._flow) and (question := self.question):
                if question.cancelled:
                    question.cancelled = False
                    self._advance(partial(flow.throw, Cancelled()))
                elif question.answers:
                    self._advance(partial(flow.send, question.answers.pop()))
                else:
                    break
            while self._afterwards:
                self._afterwards.pop()()
        except Refusal as refusal:
            self.tell(refusal.message, "bad")
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        logging.getLogger(__name__).error("Unexpected fault at the table", exc_info=error)
        self._flow = self.question = None
        message = (
            f"Something unexpected went wrong ({type(error).__name__}: {str(error)[:200]}). "
            "All that was recorded is safe. Continue, then check the screen against the table."
        )
        self.stop = Stop("PROGRAM FAULT", message, self._reload, retries=False)

    def _reload(self) -> None:
        self.table.resume()
        self.table.reload()
        self.stop = None

    def _advance(self, step: Callable[[], Question | Write] | None) -> None:
        self.question = None
        while step:
            try:
                wanted = step()
            except (StopIteration, Cancelled):
                return
            if isinstance(wanted, Question):
                self.question = wanted
                return
            step = self._write(wanted)

    def _write(self, write: Write) -> Callable[[], Question | Write] | None:
        """The flow's next step, or None if play has stopped."""
        assert self._flow is not None
        try:
            return partial(self._flow.send, write())
        except JournalFault as fault:
            # The table keeps a round's failed write, so that a retry cannot record it twice.
            again = self.table.resume if self.table.stopped else write
            message = f"{fault.message} Your last entry is kept, and play then goes on from it."
            self.stop = Stop("PLAY STOPPED", message, partial(self._retry, again), retries=True)
            return None
        except Refusal as refusal:
            return partial(self._flow.throw, refusal)

    def _retry(self, write: Write) -> None:
        self.stop = None
        if step := self._write(write):
            self.tell("Recording again. Nothing was lost.")
            self._advance(step)
