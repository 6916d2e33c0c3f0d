"""Setting up a terminal from a floor that already exists."""

from dataclasses import replace
from pathlib import Path

from dealer_assist.data_folder import DESK_JOURNAL, TABLE_JOURNAL
from dealer_assist.floor.joining import FloorOffer
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import Clock, system_clock
from dealer_assist.journal.codec import Event
from dealer_assist.journal.events.floor import DeskRulesSeen, KeyPinned
from dealer_assist.journal.events.house import (
    JournalKind,
    Person,
    RulesSaved,
    TerminalSaved,
)
from dealer_assist.journal.writer import create_journal
from dealer_assist.services import pins
from dealer_assist.services.opening import DESK_NAME, check_unused
from dealer_assist.services.permissions import Permission, may
from dealer_assist.services.station import Credentials
from dealer_assist.services.typed_text import required


def managers_of(offer: FloorOffer) -> list[Person]:
    managers = (p for p in offer.house.people.values() if may(p, Permission.MANAGE))
    return sorted(managers, key=lambda person: person.name.casefold())


def join_floor(
    folder: Path,
    offer: FloorOffer,
    table: str | None,
    who: Credentials,
    clock: Clock = system_clock,
) -> None:
    """Begin a table's journal or, if `table` is None, a desk's."""
    check_unused(folder)
    name = None if table is None else required(table, "the table's name")
    if name and name.casefold() in map(str.casefold, offer.tables):
        raise Refusal(
            "name_taken",
            f"The floor already has a table called {name}. Choose another name or, to replace "
            "its terminal, restore it from the share folder.",
        )
    _begin(folder, offer, name, _confirming_manager(offer, who).id, clock)


def begin_desk(folder: Path, offer: FloorOffer, clock: Clock = system_clock) -> None:
    """A desk that watches no share. It holds only staff and rules until someone signs in."""
    check_unused(folder)
    _begin(folder, replace(offer, share=None), None, "", clock)


def _begin(folder: Path, offer: FloorOffer, table: str | None, actor: str, clock: Clock) -> None:
    house, origin, now_ms = offer.house, offer.origin, clock()
    terminal = TerminalSaved(share_folder=str(offer.share or ""), revision=now_ms)
    events: list[Event] = [*house.events, terminal]
    if table is not None and origin.kind is JournalKind.DESK:
        events.append(KeyPinned(origin.journal, origin.name, origin.public_key))
        events += [DeskRulesSeen(e.text, e.revision) for e in house.events if type(e) is RulesSaved]
    create_journal(
        folder / (DESK_JOURNAL if table is None else TABLE_JOURNAL),
        JournalKind.DESK if table is None else JournalKind.TABLE,
        table or DESK_NAME,
        events,
        training=offer.training,
        moment=house.calendar.moment(now_ms),
        actor=actor,
    )


def _confirming_manager(offer: FloorOffer, who: Credentials) -> Person:
    wanted = who.person.strip().casefold()
    manager = next((p for p in managers_of(offer) if wanted in (p.id, p.name.casefold())), None)
    if manager is None:
        raise Refusal("not_allowed", f"{offer.casino} has no manager called {who.person!r}.")
    if not offer.training and not pins.matches(who.pin, manager.pin_hash):
        raise Refusal("wrong_pin", "Wrong PIN.")
    return manager
