"""Practice's first screen: the trainee's scores, and what to do next."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.practice.cases import kinds_under
from dealer_assist.practice.score_page import drill_tables
from dealer_assist.practice.scores import GUEST, trainee_text
from dealer_assist.practice.setting import use_rules
from dealer_assist.rule_files import ready_rules, rules_name
from dealer_assist.text import _, ngettext
from dealer_assist.ui.practice.call_it import call_it
from dealer_assist.ui.practice.deal_a_round import DealDrill
from dealer_assist.ui.practice.pictures import score_shapes
from dealer_assist.ui.practice.session import PracticeSession
from dealer_assist.ui.table.flows.menu import language_option
from dealer_assist.ui.table.questions import Choose, Option, ask_words
from dealer_assist.ui.table.screen import (
    BackedOut,
    Button,
    Cells,
    Felt,
    Flow,
    Screen,
    TableQuestion,
)


class _Task(NamedTuple):
    cells: Cells
    label: str
    note: str
    flow: Callable[[], Flow[None]]
    enabled: bool = True


class _ChooseTask(TableQuestion):
    def __init__(self, hint: str, drills: list[_Task], others: list[_Task], leave: Button) -> None:
        super().__init__()
        buttons = [
            Button(t.cells, t.label, partial(self.answer, t.flow), (str(n),), t.note, t.enabled)
            for n, t in enumerate((*drills, *others), start=1)
        ]
        left, right = buttons[: len(drills)], [*buttons[len(drills) :], leave]
        self._screen = Screen(_("What will you practise?"), hint, left, right, Felt(None))

    def screen(self) -> Screen:
        return self._screen


class PracticeHome:
    def __init__(
        self,
        session: PracticeSession,
        drill: DealDrill,
        print_scores: Callable[[], object],
        leave: Callable[[], object],
    ) -> None:
        self._session, self._drill = session, drill
        self._print_scores, self._leave = print_scores, leave

    def flow(self) -> Flow[None]:
        """It gives way to routine play once there is a round, or new rules, for that to take up."""
        session, rules = self._session, self._session.rules
        self._drill.stop()
        while self._drill.deal is None and session.rules == rules:
            session.stop_clock()
            tables = drill_tables(
                kinds_under(session.rules), session.book.tries_of(session.trainee)
            )
            session.picture, session.progress = partial(score_shapes, tables), ""
            task = yield self._question()
            try:
                with suppress(BackedOut):
                    yield from task()
            except Refusal as refusal:
                session.controller.tell(refusal.message, "error")

    def _question(self) -> _ChooseTask:
        session = self._session
        dealing = _("Enter it at the dealer's screen.")
        calling = _("Say who wins and what is paid.")
        drills = [
            _Task((0, 0, 6, 4), _("Deal a round"), dealing, self._deal),
            _Task((6, 0, 6, 4), _("Call it"), calling, self._call),
        ]
        has_house, has_scores = session.setting.has_house, session.book.tries_of(session.trainee)
        trainee = trainee_text(session.trainee) or _("Nobody yet")
        language, rules = language_option(session.controller), rules_name(session.rules.name)
        assert callable(language.value)
        others = [
            _Task((0, 0, 10, 2), _("Trainee"), trainee, self._ask_name),
            _Task((10, 0, 10, 2), _("Rules"), rules, self._ask_rules, not has_house),
            _Task((0, 2, 7, 2), _("Print scores"), _("One page"), self._print, bool(has_scores)),
            _Task((7, 2, 7, 2), language.label, language.note, language.value),
        ]
        leave = Button((14, 2, 6, 2), _("Leave"), self._leave, ("7",), _("Close Practice"))
        return _ChooseTask(self._hint(), drills, others, leave)

    def _hint(self) -> str:
        book = self._session.book
        if not book.unreadable:
            return _("Nothing here is recorded as play. Only your scores are kept.")
        return ngettext(
            "{count} line of {path} cannot be read, and is left out of the scores.",
            "{count} lines of {path} cannot be read, and are left out of the scores.",
            book.unreadable,
        ).format(count=book.unreadable, path=book.path)

    def _deal(self) -> Flow[None]:
        if not self._session.trainee:
            yield from self._ask_name()
        yield from self._drill.begin()

    def _call(self) -> Flow[None]:
        if not self._session.trainee:
            yield from self._ask_name()
        yield from call_it(self._session)

    def _ask_name(self) -> Flow[None]:
        names = dict.fromkeys((*self._session.book.trainees, GUEST))
        options = [Option(trainee_text(name), name) for name in names]
        note = _("Your scores are kept under this name.")
        name = yield from ask_words(_("Who is practising?"), options, note)
        self._session.trainee = " ".join(name.split())

    def _ask_rules(self) -> Flow[None]:
        options = [Option(rules_name(name), rules) for name, rules in ready_rules().items()]
        note = _("Once this machine is set up for real play, Practice uses the house's own rules.")
        rules = yield Choose(_("Which rules will you practise?"), options, note)
        yield partial(use_rules, self._session.controller.table, rules)

    def _print(self) -> Flow[None]:
        yield self._print_scores
