"""Resolving a difference between what a box was paid and what it should have been."""

from functools import partial

from dealer_assist.queries.cases import Difference
from dealer_assist.queries.records import Records
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.large_decisions import SecondPersonNeeded
from dealer_assist.services.station import Credentials
from dealer_assist.services.typed_text import LONGEST_NOTE
from dealer_assist.text import _
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows import changes
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import Choose, Option, as_options, ask_words
from dealer_assist.ui.table.screen import Flow

_RESOLUTIONS = ("Checked on camera", "Agreed with the player", "The player has left")


def resolve(controller: TableController) -> Flow[None]:
    differences = controller.differences.found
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

    def record(who: Credentials, second: Credentials | None = None) -> None:
        with Records(station.folder) as records:
            resolve_difference(
                station,
                records.journals,
                hand,
                put_right=put_right,
                note=why,
                who=who,
                shown=chosen.unresolved,
                second=second,
            )

    waiting: list[tuple[Credentials, SecondPersonNeeded]] = []

    def approve(who: Credentials) -> None:
        try:
            record(who)
        except SecondPersonNeeded as needed:
            waiting.append((who, needed))

    people = partial(table.approvers, hand.round)
    yield from ask_person(station, "Supervisor: approve", people, note, approve)
    if waiting:
        [(first, needed)] = waiting
        others = [person for person in people() if person.id not in needed.barred]
        prompt, note = _("Second person: approve"), f"{note}\n{needed.message}"
        yield from ask_person(station, prompt, lambda: others, note, partial(record, first))
    controller.differences.recount()
    controller.tell(
        f"Resolved: {move} at box {hand.box}." if put_right else "Resolved: left as paid."
    )
