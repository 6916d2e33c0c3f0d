"""A table accepting a desk and taking on what it sets, and whose change wins in a clash."""

from contextlib import suppress
from dataclasses import fields, replace

from dealer_assist.floor.notices import DeskNotice
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.rules import LIMIT_KEYS, Rules
from dealer_assist.journal.events.cases import DecidedAtDesk
from dealer_assist.journal.events.floor import DeskRulesSeen, KeyPinned
from dealer_assist.journal.events.house import (
    Person,
    PersonSaved,
    Role,
    RulesSaved,
    SettingsSaved,
    SharedEvent,
)
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal, stored_rules
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _

# Mixing one side's minimum with the other's maximum could make limits that nobody chose.
_LIMITS = LIMIT_KEYS.values()
_PAIRED = {name for pair in _LIMITS for name in pair}
_TERMS = (*_LIMITS, *((field.name,) for field in fields(Rules) if field.name not in _PAIRED))


def accept_desk(station: Station, notice: DeskNotice, who: Credentials | None = None) -> None:
    """From now on the table follows this desk, and no other."""
    manager = station.require(Permission.MANAGE, who)
    journal, desk = station.journal, notice.desk
    _check_compatible(notice, journal, station.house)
    carries_on = bool(journal.last(KeyPinned) and desk.continues)
    changes = _changes_from(notice, journal, station.house, first_contact=not carries_on)
    station.record(KeyPinned(desk.journal, desk.name, desk.public_key), *changes, by=manager)


def follow(station: Station, notice: DeskNotice) -> bool:
    """Adopt what is new, if this is the accepted desk's notice. Say whether anything was."""
    journal, desk = station.journal, notice.desk
    pin = journal.last(KeyPinned)
    if pin is None or (pin.journal, pin.public_key) != (desk.journal, desk.public_key):
        return False
    _check_compatible(notice, journal, station.house)
    changes = _changes_from(notice, journal, station.house, first_contact=False)
    decided = _decided_hands(notice, journal)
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


def _check_compatible(notice: DeskNotice, journal: Journal, table: House) -> None:
    if notice.desk.training != journal.identity.training:
        raise Refusal("mixed", _("Training and live never mix, and this desk is the other kind."))
    theirs, ours = notice.house.rules.currency, table.rules.currency
    if theirs != ours and journal.last_round():
        text = _("The desk counts in {theirs}, and this table has played in {ours}.")
        raise Refusal("mixed", text.format(theirs=theirs.code, ours=ours.code))


def _decided_hands(notice: DeskNotice, journal: Journal) -> list[DecidedAtDesk]:
    """Without these the table would offer to put right what the desk has already paid."""
    known = set(journal.events(DecidedAtDesk))
    return [n for n in notice.decided if n.hand.journal == journal.id and n not in known]


def _changes_from(
    notice: DeskNotice, journal: Journal, table: House, *, first_contact: bool
) -> list[SharedEvent | DeskRulesSeen]:
    desk = notice.house
    revision = max(table.next_revision(0), desk.next_revision(0))
    changes: list[SharedEvent | DeskRulesSeen] = []
    for event in desk.events:
        if isinstance(event, RulesSaved):
            changes += _rule_changes(notice, journal, table, first_contact=first_contact)
        elif table.is_news(event):
            changes.append(event)
        elif isinstance(event, PersonSaved) and _desk_decides_role(event, journal, table):
            role, active = _role_and_active(event.person)
            person = replace(table.people[event.person.id], role=role, active=active)
            changes.append(PersonSaved(person, revision, event.by))
        elif first_contact and isinstance(event, SettingsSaved) and desk.settings != table.settings:
            # The table was merely set up later. Its gaming day must be the floor's.
            changes.append(replace(event, revision=revision))
    at_desk = {person.name.casefold() for person in desk.people.values() if person.active}
    for person in table.people.values():
        if person.active and person.id not in desk.people and person.name.casefold() in at_desk:
            changes.append(PersonSaved(replace(person, active=False), revision, ""))
    return changes


def _role_and_active(person: Person) -> tuple[Role, bool]:
    return person.role, person.active


def _desk_decides_role(at_desk: PersonSaved, journal: Journal, table: House) -> bool:
    """A new PIN or name at the table, made before the news came, must not undo a dismissal."""
    person = table.people.get(at_desk.person.id)
    if person is None or _role_and_active(person) == _role_and_active(at_desk.person):
        return False
    before = None
    for entry in journal.entries(PersonSaved):
        saved = entry.event
        if isinstance(saved, PersonSaved) and saved.person.id == person.id:
            changed_here = entry.actor and before not in (None, _role_and_active(saved.person))
            if changed_here and saved.revision > at_desk.revision:
                return False
            before = _role_and_active(saved.person)
    return True


def _rule_changes(
    notice: DeskNotice, journal: Journal, table: House, *, first_contact: bool
) -> list[RulesSaved | DeskRulesSeen]:
    saved, in_force = notice.house.rules_saved, table.rules_saved
    seen = last_seen = None if first_contact else journal.last(DeskRulesSeen)
    rules, revision, by = table.rules, in_force.revision, in_force.by
    sent = next((one for one in notice.table_rules if one.table == journal.name), None)
    if sent and sent.revision > (seen.table_revision if seen else 0):
        rules, revision, by = stored_rules(sent.text), sent.house_revision, sent.by
        seen = DeskRulesSeen(sent.house_text, sent.house_revision, sent.revision)
    if not seen or saved.revision > seen.revision:
        theirs = notice.house.rules
        # A table that was set up alone keeps its limits, and takes the rest from the desk.
        alone = replace(rules, **{name: getattr(theirs, name) for name in _PAIRED})
        before = stored_rules(seen.text) if seen else alone
        desk_is_later = not seen or saved.revision > revision
        rules, by = _merged_rules(before, theirs, rules, desk_is_later=desk_is_later), saved.by
        seen = DeskRulesSeen(saved.text, saved.revision, seen.table_revision if seen else 0)
    if seen == last_seen:
        return []
    revision = max(seen.revision, seen.table_revision, in_force.revision + 1)
    taken = RulesSaved(rules_text(rules), revision, by)
    return [seen, *([taken] if taken.text != in_force.text else [])]


def _merged_rules(before: Rules, desk: Rules, table: Rules, *, desk_is_later: bool) -> Rules:
    """The table's rules, with the desk's changes since `before`. On a clash the later wins."""
    merged = table
    for names in _TERMS:
        old, theirs, ours = ({n: getattr(r, n) for n in names} for r in (before, desk, table))
        if theirs != old and (ours == old or desk_is_later):
            merged = replace(merged, **theirs)
    with suppress(Refusal):
        if table.currency == desk.currency:
            return parse_rules(rules_text(merged))
    return desk
