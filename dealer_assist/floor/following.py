"""How a table takes on what its desk has set."""

from contextlib import suppress
from dataclasses import fields, replace

from dealer_assist.floor.notices import Notice
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.rules import Rules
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
from dealer_assist.journal.reader import stored_rules
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station

# Mixing one side's minimum with the other's maximum could make limits that nobody chose.
_LIMITS = (("min_ante", "max_ante"), ("min_bonus", "max_bonus"))
_PAIRED = {name for pair in _LIMITS for name in pair}
_TERMS = (*_LIMITS, *((field.name,) for field in fields(Rules) if field.name not in _PAIRED))


def accept_desk(station: Station, notice: Notice, who: Credentials | None = None) -> None:
    """From now on the table follows this desk, and no other."""
    manager = station.require(Permission.MANAGE, who)
    desk = notice.desk
    _check_alike(station, notice)
    followed = station.journal.last(KeyPinned)
    carries_on = bool(followed and desk.continues)
    news = _news(station, notice.house, first_contact=not carries_on)
    station.record(KeyPinned(desk.journal, desk.name, desk.public_key), *news, by=manager)


def follow(station: Station, notice: Notice) -> bool:
    """Adopt what is new, if this is the accepted desk's notice. Say whether anything was."""
    pin, desk = station.journal.last(KeyPinned), notice.desk
    if pin is None or (pin.journal, pin.public_key) != (desk.journal, desk.public_key):
        return False
    _check_alike(station, notice)
    news, decided = _news(station, notice.house, first_contact=False), _decided(station, notice)
    try:
        with station.journal.transaction():
            seen = [event for event in news if isinstance(event, DeskRulesSeen)]
            if seen or decided:
                station.journal.append("", [*seen, *decided])
            station.adopt(event for event in news if isinstance(event, SharedEvent))
    except Refusal:
        # The station may have taken in what the journal then rolled back.
        station.house = House.load(station.journal)
        raise
    return bool(news or decided)


def merged_rules(before: Rules, desk: Rules, table: Rules, *, desk_is_later: bool) -> Rules:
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


def _check_alike(station: Station, notice: Notice) -> None:
    if notice.desk.training != station.training:
        raise Refusal("mixed", "Training and live never mix, and this desk is the other kind.")
    theirs, ours = notice.house.rules.currency, station.house.rules.currency
    if theirs != ours and station.journal.last_round():
        raise Refusal(
            "mixed", f"The desk counts in {theirs.code}, and this table has played in {ours.code}."
        )


def _decided(station: Station, notice: Notice) -> list[DecidedAtDesk]:
    """Without these the table would offer to put right what the desk has already paid."""
    ours = (hand for hand in notice.decided if hand.journal == station.journal.id)
    known = set(station.journal.events(DecidedAtDesk))
    notes = (DecidedAtDesk(hand, notice.desk.journal) for hand in ours)
    return [note for note in notes if note not in known]


def _news(
    station: Station, desk: House, *, first_contact: bool
) -> list[SharedEvent | DeskRulesSeen]:
    table = station.house
    revision = max(table.next_revision(0), desk.next_revision(0))
    news: list[SharedEvent | DeskRulesSeen] = []
    for event in desk.events:
        if isinstance(event, RulesSaved):
            news += _rule_news(station, event, first_contact=first_contact)
        elif table.is_news(event):
            news.append(event)
        elif isinstance(event, PersonSaved) and _outranks_in_standing(event, station):
            role, active = _standing(event.person)
            person = replace(table.people[event.person.id], role=role, active=active)
            news.append(PersonSaved(person, revision, event.by))
        elif first_contact and isinstance(event, SettingsSaved) and desk.settings != table.settings:
            # The table was merely set up later. Its gaming day must be the floor's.
            news.append(replace(event, revision=revision))
    at_desk = {person.name.casefold() for person in desk.people.values() if person.active}
    for person in table.people.values():
        if person.active and person.id not in desk.people and person.name.casefold() in at_desk:
            news.append(PersonSaved(replace(person, active=False), revision, ""))
    return news


def _standing(person: Person) -> tuple[Role, bool]:
    return person.role, person.active


def _outranks_in_standing(at_desk: PersonSaved, station: Station) -> bool:
    """A new PIN or name at the table, made before the news came, must not undo a dismissal."""
    person = station.house.people.get(at_desk.person.id)
    if person is None or _standing(person) == _standing(at_desk.person):
        return False
    before = None
    for entry in station.journal.entries(PersonSaved):
        saved = entry.event
        if isinstance(saved, PersonSaved) and saved.person.id == person.id:
            changed_here = entry.actor and before not in (None, _standing(saved.person))
            if changed_here and saved.revision > at_desk.revision:
                return False
            before = _standing(saved.person)
    return True


def _rule_news(
    station: Station, saved: RulesSaved, *, first_contact: bool
) -> list[RulesSaved | DeskRulesSeen]:
    seen = None if first_contact else station.journal.last(DeskRulesSeen)
    if seen and saved.revision <= seen.revision:
        return []
    house, theirs = station.house, stored_rules(saved.text)
    in_force = next(event for event in house.events if isinstance(event, RulesSaved))
    if seen:
        before, desk_is_later = stored_rules(seen.text), saved.revision > in_force.revision
    else:
        # A table that was set up alone keeps its limits, and takes the rest from the desk.
        before = replace(house.rules, **{name: getattr(theirs, name) for name in _PAIRED})
        desk_is_later = True
    text = rules_text(merged_rules(before, theirs, house.rules, desk_is_later=desk_is_later))
    taken = RulesSaved(text, max(saved.revision, in_force.revision + 1), saved.by)
    return [DeskRulesSeen(saved.text, saved.revision), *([taken] if text != in_force.text else [])]
