"""How the hands of a round were read, and what stands of that after undos and corrections."""

from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.game.cards import Cards
from dealer_assist.game.history import undone_entries
from dealer_assist.journal.chain import Entry
from dealer_assist.journal.events.camera import HandRead
from dealer_assist.journal.round_log import RoundLog


class RecordedReading(NamedTuple):
    entry: Entry
    read: HandRead
    of: object
    """The event that entered the cards."""
    undone: bool


def cards_entered(event: object) -> Cards | None:
    """None for an event that is not about seeing cards. A mucked or swept hand has none."""
    match event:
        case ev.UpCardShown(card):
            return (card,)
        case ev.DealerOpened() | ev.HandShown() | ev.HandDealt() | ev.Discarded() | ev.Drawn():
            return event.cards
        case ev.HandMucked() | ev.HandSwept():
            return ()
    return None


def readings(log: RoundLog) -> list[RecordedReading]:
    """An undo of the cards takes their reading back too, though it stays on record."""
    undone = undone_entries(log.entries)
    return [
        RecordedReading(entry, entry.event, before.event, before.seq in undone)
        for before, entry in zip(log.entries, log.entries[1:], strict=False)
        if type(entry.event) is HandRead
    ]
