"""Who may do what."""

from collections.abc import Iterable
from enum import StrEnum

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person, Role
from dealer_assist.text import _


class Permission(StrEnum):
    DEAL = "deal"
    APPROVE = "approve"
    IMPORT = "import"
    READ = "read"
    RECORD = "record"
    RULE = "rule"
    CLOSE = "close"
    MANAGE = "manage"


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
        text = _("{name} is no longer on the staff.")
        raise Refusal("not_allowed", text.format(name=person.name))


def check_permission(person: Person, permission: Permission) -> None:
    check_active(person)
    if not may(person, permission):
        text = {
            Permission.DEAL: _("{name} ({role}) may not deal."),
            Permission.APPROVE: _("{name} ({role}) may not approve an irregularity."),
            Permission.IMPORT: _("{name} ({role}) may not record hand sheets."),
            Permission.READ: _("{name} ({role}) may not read the records."),
            Permission.RECORD: _("{name} ({role}) may not write at the desk."),
            Permission.RULE: _("{name} ({role}) may not rule on a dispute."),
            Permission.CLOSE: _("{name} ({role}) may not close a gaming day."),
            Permission.MANAGE: _("{name} ({role}) may not change staff, rules or settings."),
        }[permission]
        raise Refusal("not_allowed", text.format(name=person.name, role=person.role.label.lower()))
