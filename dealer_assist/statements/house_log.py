"""What happened outside the rounds: sign-ins, restarts, clocks, and changes to the house."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from enum import Enum, auto
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.game.rule_text import fingerprint, rule_values
from dealer_assist.journal.chain import Entry
from dealer_assist.journal.events import house as ev
from dealer_assist.journal.events.shifts import CountCorrected, DeckChanged, RoundsUnrecorded
from dealer_assist.journal.house import House, subject_of
from dealer_assist.journal.reader import Journal, stored_rules
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.scope import ReportScope, SourceEntry, source_entries
from dealer_assist.text import _
from dealer_assist.text.phrases import gap_text


class Topic(Enum):
    """The sections of the exceptions report, in their order."""

    VOID = auto()
    OVERRIDE = auto()
    LATE_EDIT = auto()
    ENTERED_LATER = auto()
    UNFINISHED = auto()
    GAP = auto()
    SWEPT = auto()
    DISPUTE = auto()
    SIGN_IN = auto()
    RESTART = auto()
    CLOCK = auto()
    RULES = auto()
    STAFF = auto()
    DECK = auto()
    COUNT = auto()

    @property
    def label(self) -> str:
        return {
            Topic.VOID: _("Voids"),
            Topic.OVERRIDE: _("Overrides"),
            Topic.LATE_EDIT: _("Late edits"),
            Topic.ENTERED_LATER: _("Rounds entered later"),
            Topic.UNFINISHED: _("Unfinished rounds"),
            Topic.GAP: _("Gaps in the record"),
            Topic.SWEPT: _("Lost hands with no cards"),
            Topic.DISPUTE: _("Disputes and flags"),
            Topic.SIGN_IN: _("Failed sign-ins"),
            Topic.RESTART: _("Restarts"),
            Topic.CLOCK: _("Clock changes"),
            Topic.RULES: _("Rule and setting changes"),
            Topic.STAFF: _("Staff changes"),
            Topic.DECK: _("Decks not checked"),
            Topic.COUNT: _("Chip counts corrected"),
        }[self]


class Incident(NamedTuple):
    topic: Topic
    at_ms: int
    where: str
    text: str
    by: str = ""
    approver: str = ""


_LOCAL = (
    *(ev.SignInFailed, ev.RecoveryCodeUsed, ev.ProgramStarted, ev.ClockWentBack),
    *(DeckChanged, CountCorrected, RoundsUnrecorded),
)


def add_house_log(scope: ReportScope, journals: Sequence[Journal], span_ms: range) -> None:
    """What happened at these terminals in this time, and each change to the house."""
    local = source_entries(journals, _LOCAL)
    scope.add_entries(_LOCAL, (source for source in local if source.entry.at_ms in span_ms))
    changes = _revisions(source_entries(scope.records.journals, House.KINDS), span_ms)
    scope.add_entries(House.KINDS, (used.source for pair in changes for used in pair if used))


def terminal_incidents(checked: CheckedRecords) -> Iterator[Incident]:
    for source in checked.entries(_LOCAL):
        entry, event = source.entry, source.entry.event
        if told := _terminal_event(checked, entry):
            topic, text = told
            is_approved = isinstance(event, CountCorrected | RoundsUnrecorded)
            by = checked.name_of(entry.actor) if is_approved or topic is Topic.DECK else ""
            approver = checked.name_of(getattr(event, "approver", "")) if is_approved else ""
            yield Incident(topic, entry.at_ms, source.terminal, text, by, approver)


def _terminal_event(checked: CheckedRecords, entry: Entry) -> tuple[Topic, str] | None:
    match entry.event:
        case ev.SignInFailed(person, until_ms, by_code, joining_ms):
            locked = f" Locked out until {checked.stamp(until_ms)}." if until_ms else ""
            if joining_ms:
                text = _("Wrong PIN for {name} at {when}, while joining the floor.")
                name, when = checked.name_of(person), checked.stamp(joining_ms)
                return Topic.SIGN_IN, text.format(name=name, when=when) + locked
            wrong = "recovery code" if by_code else "PIN"
            return Topic.SIGN_IN, f"Wrong {wrong} for {checked.name_of(person)}.{locked}"
        case ev.RecoveryCodeUsed(person):
            return Topic.STAFF, f"{checked.name_of(person)} used the recovery code for a new PIN."
        case ev.ProgramStarted(version, after_crash):
            how = "Restarted after a crash or power cut" if after_crash else "Started normally"
            return Topic.RESTART, f"{how}, version {version}."
        case ev.ClockWentBack(from_ms, to_ms):
            times = f"{checked.stamp(from_ms)} to {checked.stamp(to_ms)}"
            return Topic.CLOCK, f"The clock went back from {times}."
        case CountCorrected(shift, count, before, amount, _approver, reason):
            money = checked.rules.currency.column
            change = f"{'not entered' if before is None else money(before)} to {money(amount)}"
            return Topic.COUNT, f"{count.label} of shift {shift}: from {change} (“{reason}”)."
        case RoundsUnrecorded(rounds=rounds, reason=reason):
            return Topic.GAP, gap_text(rounds, reason)
        case DeckChanged(deck, spread_checked=False):
            return Topic.DECK, f"Deck {deck} came into play without the spread check."
    return None


class _Revision(NamedTuple):
    source: SourceEntry
    event: ev.SharedEvent


def house_changes(checked: CheckedRecords, span_ms: range) -> Iterator[Incident]:
    for before, (source, event) in _revisions(checked.entries(House.KINDS), span_ms):
        topic, text = _change(event, before.event if before else None, checked.rules.currency)
        name = checked.name_of(event.by)
        yield Incident(topic, source.entry.at_ms, source.terminal, text, name, name)


def _revisions(
    sources: Iterable[SourceEntry], span_ms: range
) -> Iterator[tuple[_Revision | None, _Revision]]:
    """Each one made in this time, after the one that it replaced. The set-up is not a change."""
    revisions: dict[tuple[int, str, str], _Revision] = {}
    for source in sources:
        event = source.entry.event
        if isinstance(event, House.KINDS) and event.revision:
            kind, person = subject_of(event)
            key = (event.revision, kind.__name__, person)
            # Every terminal holds a copy, appended by the program. The original names a person.
            if key not in revisions or source.entry.actor:
                revisions[key] = _Revision(source, event)
    latest: dict[tuple[type, str], _Revision] = {}
    for revision in (revisions[key] for key in sorted(revisions)):
        entry, before = revision.source.entry, latest.get(subject_of(revision.event))
        latest[subject_of(revision.event)] = revision
        # The set-up is part of the command that opened the journal, whose first entry is part 0.
        if entry.at_ms in span_ms and (before or entry.seq != entry.part + 1):
            yield before, revision


def _change(
    event: ev.SharedEvent, before: ev.SharedEvent | None, currency: Currency
) -> tuple[Topic, str]:
    match event, before:
        case ev.RulesSaved(text), ev.RulesSaved(old):
            changes = _differences(_rule_values(old), _rule_values(text))
            return Topic.RULES, f"Rule set {fingerprint(text)[:8]}: {changes}."
        case ev.RulesSaved(text), _:
            return Topic.RULES, f"Rule set {fingerprint(text)[:8]} came into force."
        case ev.SettingsSaved(settings), ev.SettingsSaved(old_settings):
            values = (_setting_values(one, currency) for one in (old_settings, settings))
            return Topic.RULES, f"Settings: {_differences(*values)}."
        case ev.SettingsSaved(), _:
            return Topic.RULES, "New settings came into force."
        case ev.PersonSaved(person), ev.PersonSaved(was):
            return Topic.STAFF, f"{person.name}: {_person_changes(was, person)}."
        case ev.PersonSaved(person), _:
            return Topic.STAFF, f"{person.name} was added as {person.role}."
    return Topic.STAFF, "A new recovery code was issued."


def _rule_values(text: str) -> dict[str, str]:
    values = rule_values(stored_rules(text))
    return {key.replace(".", " on "): value for key, value in values.items()}


def _setting_values(settings: ev.Settings, currency: Currency) -> dict[str, object]:
    values: dict[str, object] = asdict(settings)
    del values["chip_colours"], values["showdown_from_lowest"], values["lost_without_supervisor"]
    values[_("the showdown's first box")] = (
        _("the lowest") if settings.showdown_from_lowest else _("the highest")
    )
    values[_("who may record a lost hand without its cards")] = (
        _("the dealer alone") if settings.lost_without_supervisor else _("a supervisor")
    )
    for chip, colour in settings.chip_colours:
        values[_("colour of the {chip} chip").format(chip=currency.text(chip))] = colour
    return values


def _differences(old: Mapping[str, object], new: Mapping[str, object]) -> str:
    changes = [
        f"{key.replace('_', ' ')} from {old.get(key, 'none')} to {new.get(key, 'none')}"
        for key in {**old, **new}
        if old.get(key) != new.get(key)
    ]
    return "; ".join(changes) or "saved unchanged"


def _person_changes(was: ev.Person, person: ev.Person) -> str:
    changes = {
        f"renamed from {was.name}": was.name != person.name,
        f"role from {was.role} to {person.role}": was.role != person.role,
        "made active" if person.active else "made inactive": was.active != person.active,
        "new PIN": was.pin_hash != person.pin_hash,
    }
    return "; ".join(change for change, made in changes.items() if made) or "saved unchanged"
