"""Looking back at finished rounds, to print, flag, correct or void one."""

from collections.abc import Callable, Sequence
from functools import partial

from dealer_assist.game.cards import Card
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.rounds import last_finished, neighbours
from dealer_assist.services.permissions import Permission
from dealer_assist.services.table import Table
from dealer_assist.text import N_, _
from dealer_assist.text.dates import moment_text
from dealer_assist.ui.table import wording
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows import changes
from dealer_assist.ui.table.questions import (
    AskNumber,
    Option,
)
from dealer_assist.ui.table.screen import (
    NEXT_KEYS,
    PREVIOUS_KEYS,
    UNDO_KEYS,
    BackedOut,
    Button,
    Flow,
    Screen,
    TableQuestion,
)

_BEFORE_RESTORE = N_(
    "Hands from before this table was restored, and their differences, are at the desk."
)


def last_hands(
    controller: TableController, tasks_for: Callable[[RoundLog], Sequence[Option]]
) -> Flow[None]:
    """Each task's value starts a flow, after which the same round shows again."""
    table, journal = controller.table, controller.table.station.journal
    table.station.require(Permission.DEAL)
    number = last_finished(journal)
    if number is None:
        restored = journal.identity.continues
        message = _(_BEFORE_RESTORE) if restored else _("No hand has been finished here yet.")
        raise Refusal("no_round", message)
    while True:
        log = journal.round(number)
        try:
            wanted = yield _FinishedRound(controller, log, tasks_for(log))
        except BackedOut:
            return
        try:
            number = wanted if isinstance(wanted, int) else (yield from wanted()) or number
        except BackedOut:
            continue
        except Refusal as refusal:
            controller.tell(refusal.message, "error")


class _FinishedRound(TableQuestion):
    """Answers with another round's number, or with a task, which may end in one."""

    def __init__(self, controller: TableController, log: RoundLog, tasks: Sequence[Option]) -> None:
        super().__init__()
        self._controller, self._log = controller, log
        older, newer = neighbours(controller.table.station.journal, log)
        find = partial(self.answer, partial(_ask_round, controller.table))
        right = [
            Button(
                (0, 0, 6, 1),
                _("Older"),
                partial(self.answer, older),
                PREVIOUS_KEYS,
                "",
                bool(older),
            ),
            Button((6, 0, 8, 1), _("Round number…"), find, ("0",)),
            Button(
                (14, 0, 6, 1), _("Newer"), partial(self.answer, newer), NEXT_KEYS, "", bool(newer)
            ),
            *(
                Button(
                    (n * 5, 1, 5, 1), task.label, partial(self.answer, task.value), (f"{n + 1}",)
                )
                for n, task in enumerate(tasks)
            ),
            self.cancel_button(_("Back to play"), *UNDO_KEYS, "R"),
        ]
        house = controller.table.station.house
        dealers = ", ".join(map(house.name_of, log.dealers))
        began = moment_text(house.calendar.local(log.began_ms), seconds=True)
        prompt = _("Replay of round {round}: it is finished, so move no chips").format(
            round=log.number
        )
        hint = _("Dealt by {dealers} on {moment}, from deck {deck}.")
        hint = hint.format(dealers=dealers, moment=began, deck=log.start.deck)
        if late := log.start.late:
            hint = _("Entered later by {dealers}, as sheet round {label}.").format(
                dealers=dealers, label=late.label
            )
        left = [wording.explanations(log.state)]
        self._screen = Screen(prompt, hint, left, right, changes.felt_of(log))

    def screen(self) -> Screen:
        return self._screen

    def card_tapped(self, box: int | None, card: Card) -> None:
        self.answer(partial(changes.replace_card, self._controller, self._log, box, card))


def _ask_round(table: Table) -> Flow[int]:
    note = _("Any finished round of this table, those from hand sheets too.")
    number: int = yield AskNumber(_("Which round?"), note)
    if 0 < number < table.station.journal.identity.first_round:
        raise Refusal("no_round", _(_BEFORE_RESTORE))
    if not table.station.journal.round(number).state.closed:
        raise Refusal("out_of_turn", _("Round {round} is still in play.").format(round=number))
    return number
