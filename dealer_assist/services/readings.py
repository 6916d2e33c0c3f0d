"""Recording how a hand was read, in the same command as its cards."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dealer_assist.game.cards import Cards
from dealer_assist.journal.codec import Event
from dealer_assist.journal.events.camera import CardSource, HandRead
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.readings import cards_entered, readings
from dealer_assist.journal.round_log import RoundLog


class Reading(NamedTuple):
    """Give one whenever a camera is on, even if it offered nothing."""

    source: CardSource = CardSource.TYPED
    offered: Cards = ()
    """What the camera was sure of in this hand's zone. Of the dealer's hand, the up card too."""
    watch_only: bool = False
    picture: bytes | None = None
    """A JPEG of this hand's zone alone."""


def with_reading(events: Iterable[Event], reading: Reading, files: KeptFiles) -> Iterator[Event]:
    """A typed hand that no camera saw needs no entry."""
    for event in events:
        yield event
        if reading != Reading() and (cards := cards_entered(event)) is not None:
            yield HandRead(
                getattr(event, "box", None),
                reading.source,
                reading.offered,
                tuple(card for card in reading.offered if cards and card not in cards),
                reading.watch_only,
                _keep(reading.picture, files),
            )


def _keep(picture: bytes | None, files: KeptFiles) -> str:
    # Viewers ignore what follows a JPEG. It gives each hand a file of its own to delete, even
    # where a video shows the same frame twice.
    return (picture and files.put_without_waiting(picture + os.urandom(8))) or ""


def unwritten_pictures(logs: Iterable[RoundLog], files: KeptFiles) -> tuple[str, ...]:
    named = (reading.read.picture for log in logs for reading in readings(log))
    return tuple(sha for sha in named if sha and files.is_torn(sha))
