"""The one gate for all that numbers a dispute, rules or moves money after a hand is paid."""

from collections.abc import Iterator
from contextlib import contextmanager

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.queries.records import Records
from dealer_assist.services.station import Station
from dealer_assist.text import _


@contextmanager
def deciding(station: Station, hand: HandRef, *, numbering: bool = False) -> Iterator[Records]:
    """Decide from the records that this gives, and write the decision, all inside it.

    `numbering` says that a dispute is to be given its number. A table passes unasked, since it
    must be able to put a payment right with no network.
    """
    with Records(station.folder, salvage=True) as records:
        if station.journal.is_desk and (reason := why_only_reads(station, records)):
            raise Refusal("only_reads", reason)
        yield records


def why_only_reads(station: Station, records: Records) -> str:
    """Empty if this desk rules."""
    pin = records.own[0].last(KeyPinned) if records.own[0].is_table else None
    if pin and pin.journal != station.journal.id:
        return _("This desk only reads. Disputes and rulings belong to another desk.")
    return ""
