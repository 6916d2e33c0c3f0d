"""A table accepting a desk, and then taking on what that desk has set."""

from dealer_assist.floor.following import changes_from, check_compatible, decided_hands
from dealer_assist.floor.notices import DeskNotice
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.floor import DeskRulesSeen, KeyPinned
from dealer_assist.journal.events.house import SharedEvent
from dealer_assist.journal.house import House
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station


def accept_desk(station: Station, notice: DeskNotice, who: Credentials | None = None) -> None:
    """From now on the table follows this desk, and no other."""
    manager = station.require(Permission.MANAGE, who)
    journal, desk = station.journal, notice.desk
    check_compatible(notice, journal, station.house)
    carries_on = bool(journal.last(KeyPinned) and desk.continues)
    changes = changes_from(notice.house, journal, station.house, first_contact=not carries_on)
    station.record(KeyPinned(desk.journal, desk.name, desk.public_key), *changes, by=manager)


def follow(station: Station, notice: DeskNotice) -> bool:
    """Adopt what is new, if this is the accepted desk's notice. Say whether anything was."""
    journal, desk = station.journal, notice.desk
    pin = journal.last(KeyPinned)
    if pin is None or (pin.journal, pin.public_key) != (desk.journal, desk.public_key):
        return False
    check_compatible(notice, journal, station.house)
    changes = changes_from(notice.house, journal, station.house, first_contact=False)
    decided = decided_hands(notice, journal)
    try:
        with journal.transaction():
            seen = [event for event in changes if isinstance(event, DeskRulesSeen)]
            if seen or decided:
                journal.append("", [*seen, *decided])
            station.adopt(event for event in changes if isinstance(event, SharedEvent))
    except Refusal:
        # The station may have taken in what the journal then rolled back.
        station.house = House.load(journal)
        raise
    return bool(changes or decided)
