"""Who may do what."""

from collections.abc import Iterable
from enum import StrEnum

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person, Role


class Permission(StrEnum):
    """Each value finishes the sentence "… may not"."""

    DEAL = "deal"
    APPROVE = "approve an irregularity"
    IMPORT = "record hand sheets"
    READ = "read the records"
    RECORD = "write at the desk"
    RULE = "rule on a dispute"
    CLOSE = "close a gaming day"
    MANAGE = "change staff, rules or settings"


_SUPERVISOR = frozenset(
    {Permission.DEAL, Permission.APPROVE, Permission.IMPORT, Permission.READ, Permission.RECORD}
)
_GRANTS = {
    Role.DEALER: frozenset({Permission.DEAL}),
    Role.SUPERVISOR: _SUPERVISOR,
    Role.MANAGER: frozenset(Permission),
    Role.AUDITOR: frozenset({Permission.READ}),
}


def may(person: Person, permission: Permission) -> bool:
    return person.active and permission in _GRANTS[person.role]


def those_who_may(people: Iterable[Person], permission: Permission) -> list[Person]:
    """By name."""
    allowed = (person for person in people if may(person, permission))
    return sorted(allowed, key=lambda person: person.name.casefold())


def check_active(person: Person) -> None:
    if not person.active:
        raise Refusal("not_allowed", f"{person.name} is no longer on the staff.")


def check_permission(person: Person, permission: Permission) -> None:
    check_active(person)
    if not may(person, permission):
        raise Refusal("not_allowed", f"{person.name} ({person.role}) may not {permission}.")
