"""Runs flows: it asks their questions, makes their writes, and stops play when one fails."""

import logging
from collections.abc import Callable
from functools import partial

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.faults import JournalFault
from dealer_assist.services.table import Table
from dealer_assist.text import _
from dealer_assist.ui.languages import speak
from dealer_assist.ui.table.open_differences import OpenDifferences
from dealer_assist.ui.table.screen import (
    BackedOut,
    Flow,
    Mode,
    Screen,
    TableQuestion,
    Write,
    primary,
)


class Stoppage(Mode):
    """Nothing can be entered until `carry_on` succeeds."""

    def __init__(
        self, title: str, message: str, carry_on: Callable[[], object], *, retries: bool
    ) -> None:
        self.cover, self.carry_on, self.retries = (title, message), carry_on, retries

    def screen(self) -> Screen:
        hint = _("The table tries again by itself every few seconds.") if self.retries else ""
        button = primary(_("Try again") if self.retries else _("Continue"), self.carry_on)
        prompt = _("Stop dealing, and call a supervisor")
        return Screen(prompt, hint, (), [button], cover=self.cover)


class TableController:
    def __init__(self, table: Table, differences: OpenDifferences) -> None:
        self.table = table
        self.differences = differences
        """A flow has them recounted when it may have opened or resolved one."""
        self.question: TableQuestion | None = None
        self.stoppage: Stoppage | None = None
        self.remark: tuple[str, str] | None = None
        """What just happened, and the role that colours it."""
        self._doubled = False
        self._flow: Flow[object] | None = None
        self._afterwards: list[Callable[[], object]] = []
        self._language = ""
        self.follow_language()

    @property
    def has_words_standing(self) -> bool:
        """They are worded only once, so a change of language must wait for them to go."""
        return bool(self.question or self.stoppage or self.remark)

    def follow_language(self) -> None:
        """From now on, word everything in the dealer's own language."""
        if (wanted := self.table.station.language) != self._language:
            self._language = wanted
            speak(wanted)

    def tell(self, remark: str, role: str = "good") -> None:
        """Shown under the prompt until the next input."""
        self.remark = (remark, role) if remark else None

    def tell_doubled(self) -> None:
        """The remark of the first press stays, since it may say what to take."""
        remark, doubled = self.remark or ("", ""), _("A doubled press counted once.")
        if not self._doubled:
            self.tell(f"{remark[0]} {doubled}".strip(), "warning")
        self._doubled = True

    def run(self, flow: Flow[object]) -> None:
        self._flow = flow
        self._advance(partial(flow.send, None))

    def afterwards(self, action: Callable[[], object]) -> None:
        """For a flow that ends by pressing a button, which may start another flow."""
        self._afterwards.append(action)

    def handle(self, action: Callable[[], object]) -> None:
        """Every input goes through here, so that nothing can fail unseen."""
        self.remark, self._doubled = None, False
        try:
            action()
            while (flow := self._flow) and (question := self.question):
                if question.cancelled:
                    question.cancelled = False
                    self._advance(partial(flow.throw, BackedOut()))
                elif question.answers:
                    self._advance(partial(flow.send, question.answers.pop()))
                else:
                    break
            while self._afterwards:
                self._afterwards.pop()()
        except Refusal as refusal:
            self.tell(refusal.message, "error")
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        logging.getLogger(__name__).error("Unexpected fault at the table", exc_info=error)
        self._flow = self.question = None
        message = _(
            "Something unexpected went wrong ({error}). "
            "All that was recorded is safe. Continue, then check the screen against the table."
        ).format(error=f"{type(error).__name__}: {str(error)[:200]}")
        self.stoppage = Stoppage(_("PROGRAM FAULT"), message, self._reload, retries=False)

    def _reload(self) -> None:
        self.table.resume()
        self.table.reload()
        self.stoppage = None

    def _advance(self, step: Callable[[], TableQuestion | Write] | None) -> None:
        self.question = None
        while step:
            try:
                wanted = step()
            except (StopIteration, BackedOut):
                return
            if isinstance(wanted, TableQuestion):
                self.question = wanted
                return
            step = self._write(wanted)

    def _write(self, write: Write) -> Callable[[], TableQuestion | Write] | None:
        """The flow's next step, or None if play has stopped."""
        assert self._flow is not None
        try:
            return partial(self._flow.send, write())
        except JournalFault as fault:
            # The table keeps a round's failed write, so that a retry cannot record it twice.
            again = self.table.resume if self.table.stopped else write
            kept = _("Your last entry is kept, and play then goes on from it.")
            message = f"{fault.message} {kept}"
            self.stoppage = Stoppage(
                _("PLAY STOPPED"), message, partial(self._retry, again), retries=True
            )
            return None
        except Refusal as refusal:
            return partial(self._flow.throw, refusal)

    def _retry(self, write: Write) -> None:
        self.stoppage = None
        if step := self._write(write):
            self.tell(_("Recording again. Nothing was lost."))
            self._advance(step)
