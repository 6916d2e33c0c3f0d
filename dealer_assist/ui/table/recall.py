"""Looking back at the last hands, and at the differences that are still open."""

from collections.abc import Sequence
from functools import partial

from dealer_assist.game.cards import Card
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.cases import Difference
from dealer_assist.queries.records import Records
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table
from dealer_assist.services.typed_text import LONGEST_NOTE
from dealer_assist.ui.table import changes, wording
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import (
    AskNumber,
    Choose,
    Option,
    as_options,
    ask_words,
)
from dealer_assist.ui.table.screen import (
    NEXT_KEYS,
    PREVIOUS_KEYS,
    UNDO_KEYS,
    Button,
    Flow,
    Question,
    Screen,
)

BEFORE_RESTORE = (
    "Hands from before this table was restored, and their differences, are at the desk."
)
_RESOLUTIONS = ("Checked on camera", "Agreed with the player", "The player has left")


class Replay(Question):
    """Answers with another round's number, or with a task, which may end in one."""

    def __init__(self, controller: TableController, log: RoundLog, tasks: Sequence[Option]) -> None:
        super().__init__()
        self._controller, self._log = controller, log
        older, newer = controller.table.neighbours(log)
        find = partial(self.answer, partial(_ask_round, controller.table))
        right = [
            Button(
                (0, 0, 3, 1), "Older", partial(self.answer, older), PREVIOUS_KEYS, "", bool(older)
            ),
            Button((3, 0, 4, 1), "Round number…", find, ("0",)),
            Button((7, 0, 3, 1), "Newer", partial(self.answer, newer), NEXT_KEYS, "", bool(newer)),
            *(
                Button(
                    (n * 2.5, 1, 2.5, 1),
                    task.label,
                    partial(self.answer, task.value),
                    (f"{n + 1}",),
                )
                for n, task in enumerate(tasks)
            ),
            self.cancel_button("Back to play", *UNDO_KEYS, "R"),
        ]
        house = controller.table.station.house
        dealers = ", ".join(map(house.name_of, log.dealers))
        began = f"{house.calendar.local(log.began_ms):%H:%M:%S on %Y-%m-%d}"
        prompt = f"Replay of round {log.number}: it is finished, so move no chips"
        hint = f"Dealt by {dealers} at {began}, from deck {log.start.deck}."
        if late := log.start.late:
            hint = f"Entered later by {dealers}, as sheet round {late.label}."
        left = wording.Explanations().of(log.state)
        self._screen = Screen(prompt, hint, left, right, changes.felt_of(log))

    def screen(self) -> Screen:
        return self._screen

    def card_tapped(self, box: int | None, card: Card) -> None:
        self.answer(partial(changes.replace_card, self._controller, self._log, box, card))


def _ask_round(table: Table) -> Flow[int]:
    note = "Any finished round of this table, those from hand sheets too."
    number: int = yield AskNumber("Which round?", note)
    if 0 < number < table.station.journal.identity.first_round:
        raise Refusal("no_round", BEFORE_RESTORE)
    if not table.station.journal.round(number).state.closed:
        raise Refusal("out_of_turn", f"Round {number} is still in play.")
    return number


def resolve(controller: TableController, differences: Sequence[Difference]) -> Flow[None]:
    table, station = controller.table, controller.table.station
    text = station.house.rules.currency.text

    def said(difference: Difference) -> str:
        way = "overpaid" if difference.unresolved > 0 else "underpaid"
        return f"{way} by {text(abs(difference.unresolved))}"

    options = [
        Option(f"Round {d.hand.round}, box {d.hand.box}", d, said(d)) for d in reversed(differences)
    ]
    chosen: Difference = yield Choose("Which difference is resolved?", options)
    hand, log = chosen.hand, station.journal.round(chosen.hand.round)
    note = (
        f"Round {hand.round}, box {hand.box} is {said(chosen)}: computed "
        f"{text(chosen.computed, signed=True)}, really paid {text(chosen.paid, signed=True)}."
    )
    move = f"{'TAKE' if chosen.unresolved > 0 else 'PAY'} {text(abs(chosen.unresolved))}"
    ways = [Option("Put right with chips", True, move), Option("Left as paid", False)]
    put_right = yield Choose("Supervisor: how is it resolved?", ways, note, changes.felt_of(log))
    why = yield from ask_words("Why?", as_options(_RESOLUTIONS), note, LONGEST_NOTE)

    def approve(who: Credentials) -> None:
        with Records(station.folder) as records:
            journals = records.journals
            resolve_difference(
                station,
                journals,
                hand,
                put_right=put_right,
                note=why,
                who=who,
                shown=chosen.unresolved,
            )

    people = partial(table.approvers, hand.round)
    yield from ask_person(station, "Supervisor: approve", people, note, approve)
    controller.count_differences()
    controller.tell(
        f"Resolved: {move} at box {hand.box}." if put_right else "Resolved: left as paid."
    )
