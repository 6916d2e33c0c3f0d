"""Resolving a payment that differs from the computed result, at the table or the desk."""

from collections.abc import Sequence

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.scope import OneHand
from dealer_assist.integrity.verify import verify
from dealer_assist.integrity.wording import failed_record
from dealer_assist.journal.events.cases import DifferenceResolved, HandRef
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import journal_among
from dealer_assist.services.approval import check_not_own_hand, second_person
from dealer_assist.services.authority import check_nothing_lost, deciding
from dealer_assist.services.large_decisions import seconded
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import LONGEST_NOTE, required
from dealer_assist.text import _


def resolve_difference(
    station: Station,
    journals: Sequence[Journal],
    hand: HandRef,
    *,
    put_right: bool,
    note: str,
    who: Credentials | None = None,
    shown: int | None = None,
    second: Credentials | None = None,
) -> None:
    """`put_right` says that chips have now moved to cancel it; otherwise it is left as paid.

    `shown` is the difference that the person was told of, and is refused if it no longer holds.
    A large difference raises `SecondPersonNeeded` until `second` is given.
    """
    note = required(note, _("Enter how it was resolved."), LONGEST_NOTE)
    person = station.require(Permission.APPROVE, who)
    approver = second_person(station, person, second) if second else None
    table = journal_among(journals, hand.journal)
    with deciding(station, hand) as (current, _number):
        with table.snapshot():
            fault = verify(OneHand(station.folder, journals, table, hand.round, [hand.box])).fault
            if fault and (hand.round <= table.last_round() or table.damage):
                advice = _("Move no chips: a manager must rule on it at the desk.")
                raise failed_record(fault, advice)
            log = table.round(hand.round)
        check_not_own_hand(person, log.dealers)
        log.state.box(hand.box)
        if not log.state.closed:
            raise Refusal("round_open", _("That round is not paid yet."))
        computed, paid = log.state.computed[hand.box].net, log.state.paid(hand.box) or 0
        cases = Cases(current.journals)
        if station.journal.is_desk:
            check_nothing_lost(current, cases, hand)
        if hand in cases.decided_elsewhere:
            raise Refusal(
                "no_change", _("The desk has already dealt with this hand. Move no chips.")
            )
        difference = cases.unresolved(hand, computed, paid)
        if not difference:
            text = _("Box {box} has no open difference.")
            raise Refusal("no_change", text.format(box=hand.box))
        if shown not in (None, difference):
            raise Refusal(
                "changed", _("The difference has just changed. Check it before any chips move.")
            )
        adjustment, day = -difference if put_right else 0, station.today().isoformat()
        event = DifferenceResolved(
            hand, difference, adjustment, note, day, person.id, cases.seen(hand)
        )
        earlier = cases.decisions_on(hand)
        event = seconded(event, earlier, log.state.rules, person, log.dealers, approver)
        station.record(event, by=person)
