"""Adding and changing people, and the way back from a forgotten PIN."""

import os
from dataclasses import replace

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events import house as ev
from dealer_assist.journal.events.house import Person, Role
from dealer_assist.services import pins
from dealer_assist.services.permissions import Permission, check_active, check_permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import required
from dealer_assist.text import _


def new_person(name: str, role: Role, pin: str | None) -> Person:
    """`pin` is None only in training."""
    pin_hash = "" if pin is None else pins.hash_new_pin(pin)
    return Person(os.urandom(4).hex(), _checked_name(name), role, pin_hash)


def add_person(
    station: Station, name: str, role: Role, pin: str, who: Credentials | None = None
) -> Person:
    manager = station.require_manager(who)
    return _save(station, new_person(name, role, None if station.training else pin), manager)


def change_person(
    station: Station,
    person_id: str,
    name: str,
    role: Role,
    active: bool,
    who: Credentials | None = None,
) -> Person:
    """People are never deleted, since the record names them; they are made inactive."""
    manager = station.require_manager(who)
    name = _checked_name(name)
    changed = replace(station.find_person(person_id), name=name, role=role, active=active)
    others = [p for p in station.people_who_may(Permission.MANAGE) if p.id != changed.id]
    if not others and not (active and role is Role.MANAGER):
        raise Refusal("last_manager", _("This is the only manager. Add another one first."))
    return _save(station, changed, manager)


def set_language(
    station: Station, person_id: str, code: str, who: Credentials | None = None
) -> None:
    """An empty `code` leaves them with the language of whichever machine they use."""
    if code != station.house.language_of(person_id):
        manager = station.require_manager(who)
        person, revision = (
            station.find_person(person_id),
            station.house.next_revision(station.clock()),
        )
        station.record(ev.LanguageChosen(person.id, code, revision, manager.id), by=manager)


def set_pin(station: Station, person_id: str, pin: str, who: Credentials | None = None) -> None:
    """A manager gives someone a new PIN, which also ends a lock-out."""
    manager = station.require_manager(who)
    person = station.find_person(person_id)
    _save(station, replace(person, pin_hash=pins.hash_new_pin(pin)), manager)


def change_own_pin(station: Station, who: Credentials, new_pin: str) -> None:
    person = station.authenticate(who)
    check_active(person)
    _save(station, replace(person, pin_hash=pins.hash_new_pin(new_pin)), person)


def renew_recovery_code(station: Station, who: Credentials | None = None) -> str:
    """Return a new code, which is shown once. The old one stops working."""
    manager = station.require_manager(who)
    code, saved = recovery_code(station.house.next_revision(station.clock()), manager)
    station.record(saved, by=manager)
    return code


def recover(station: Station, manager_id: str, code: str, new_pin: str) -> str:
    """Give a manager a new PIN on the strength of the recovery code, and return the next code."""
    station.sync_house()
    manager = station.find_person(manager_id)
    check_permission(manager, Permission.MANAGE)
    changed = replace(manager, pin_hash=pins.hash_new_pin(new_pin))
    if not pins.matches(pins.bare_code(code), station.house.recovery_hash):
        station.record(ev.SignInFailed(manager.id, recovery_code=True))
        raise Refusal("wrong_code", _("That is not the recovery code. It works only once."))
    revision = station.house.next_revision(station.clock())
    next_code, saved = recovery_code(revision, manager)
    used = ev.RecoveryCodeUsed(manager.id)
    station.record(used, ev.PersonSaved(changed, revision, manager.id), saved, by=manager)
    return next_code


def recovery_code(revision: int, manager: Person) -> tuple[str, ev.RecoveryCodeSaved]:
    code = pins.new_recovery_code()
    return code, ev.RecoveryCodeSaved(pins.hash_secret(pins.bare_code(code)), revision, manager.id)


def lacks_second_person(station: Station) -> bool:
    """Nobody approves their own hand, so a table needs two people."""
    return len(station.people_who_may(Permission.DEAL)) < 2


def _checked_name(name: str) -> str:
    """Spacing alone must not tell two people apart."""
    return required(" ".join(name.split()), _("Enter the person's name."))


def _save(station: Station, person: Person, by: Person) -> Person:
    for other in station.house.people.values():
        same_name = other.name.casefold() == person.name.casefold()
        if same_name and other.id != person.id and other.active and person.active:
            message = _("There is already a {name}. Add an initial.")
            raise Refusal("name_taken", message.format(name=other.name))
    revision = station.house.next_revision(station.clock())
    station.record(ev.PersonSaved(person, revision, by.id), by=by)
    return person
