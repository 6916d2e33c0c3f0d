"""Resolving a difference between what a box was paid and what it should have been."""

from functools import partial

from dealer_assist.queries.cases import Difference
from dealer_assist.queries.records import Records
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.large_decisions import SecondPersonNeeded
from dealer_assist.services.station import Credentials
from dealer_assist.services.typed_text import LONGEST_NOTE
from dealer_assist.text import _
from dealer_assist.text.reasons import UsualReason
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows import changes
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import Choose, Option, ask_words, reason_options
from dealer_assist.ui.table.screen import Flow

_RESOLUTIONS = (
    UsualReason.CHECKED_ON_CAMERA,
    UsualReason.AGREED_WITH_PLAYER,
    UsualReason.PLAYER_LEFT,
)


def resolve(controller: TableController) -> Flow[None]:
    differences = controller.differences.found
    table, station = controller.table, controller.table.station
    text = station.house.rules.currency.text

    def option(difference: Difference) -> Option:
        hand, amount = difference.hand, difference.unresolved
        label = _("Round {round}, box {box}").format(round=hand.round, box=hand.box)
        way = _("overpaid by {amount}") if amount > 0 else _("underpaid by {amount}")
        return Option(label, difference, way.format(amount=text(abs(amount))))

    options = [option(difference) for difference in reversed(differences)]
    chosen: Difference = yield Choose(_("Which difference is resolved?"), options)
    hand, log = chosen.hand, station.journal.round(chosen.hand.round)
    if chosen.unresolved > 0:
        note = _(
            "Round {round}, box {box} is overpaid by {amount}: computed {computed}, "
            "really paid {paid}."
        )
        move, moved = _("TAKE {amount}"), _("Resolved: TAKE {amount} at box {box}.")
    else:
        note = _(
            "Round {round}, box {box} is underpaid by {amount}: computed {computed}, "
            "really paid {paid}."
        )
        move, moved = _("PAY {amount}"), _("Resolved: PAY {amount} at box {box}.")
    note, move, moved = (
        words.format(
            round=hand.round,
            box=hand.box,
            amount=text(abs(chosen.unresolved)),
            computed=text(chosen.computed, signed=True),
            paid=text(chosen.paid, signed=True),
        )
        for words in (note, move, moved)
    )
    ways = [Option(_("Put right with chips"), True, move), Option(_("Left as paid"), False)]
    put_right = yield Choose(_("Supervisor: how is it resolved?"), ways, note, changes.felt_of(log))
    why = yield from ask_words(_("Why?"), reason_options(*_RESOLUTIONS), note, LONGEST_NOTE)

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
    yield from ask_person(station, _("Supervisor: approve"), people, note, approve)
    if waiting:
        [(first, needed)] = waiting
        others = [person for person in people() if person.id not in needed.barred]
        prompt, note = _("Second person: approve"), f"{note}\n{needed.message}"
        yield from ask_person(station, prompt, lambda: others, note, partial(record, first))
    controller.differences.recount()
    controller.tell(moved if put_right else _("Resolved: left as paid."))
