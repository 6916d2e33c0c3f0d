"""What happened outside the rounds: sign-ins, restarts, clocks, and changes to the house."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from enum import Enum, auto
from typing import NamedTuple

from dealer_assist.files import content_hash
from dealer_assist.game.money import Currency
from dealer_assist.game.rule_text import fingerprint, rule_values
from dealer_assist.journal.chain import Entry
from dealer_assist.journal.events import house as ev
from dealer_assist.journal.events.camera import CameraSaved, PicturesDeleted, PicturesLost
from dealer_assist.journal.events.shifts import CountCorrected, DeckChanged, RoundsUnrecorded
from dealer_assist.journal.house import House, subject_of
from dealer_assist.journal.reader import Journal, stored_rules
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.readings import camera_log_text
from dealer_assist.statements.scope import ReportScope, SourceEntry, source_entries
from dealer_assist.text import _
from dealer_assist.text.phrases import gap_text


class Topic(Enum):
    """The sections of the exceptions report, in their order."""

    UNAPPROVED = auto()
    VOID = auto()
    OVERRIDE = auto()
    LATE_EDIT = auto()
    PAYMENT_UNDONE = auto()
    CAMERA_OVERRIDDEN = auto()
    CHIP_GAP = auto()
    SLIP_REPEATED = auto()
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
    CAMERA = auto()

    @property
    def label(self) -> str:
        return {
            Topic.UNAPPROVED: _("Unapproved steps"),
            Topic.VOID: _("Voids"),
            Topic.OVERRIDE: _("Overrides"),
            Topic.LATE_EDIT: _("Late edits"),
            Topic.PAYMENT_UNDONE: _("Wrong payments taken back"),
            Topic.CAMERA_OVERRIDDEN: _("Camera overridden"),
            Topic.CHIP_GAP: _("Gaps in the chips"),
            Topic.SLIP_REPEATED: _("Slips used twice"),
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
            Topic.CAMERA: _("Camera set-up and pictures"),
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
    *(DeckChanged, CountCorrected, RoundsUnrecorded, ev.CertificateChosen),
    *(CameraSaved, PicturesLost, PicturesDeleted),
)


def add_house_log(scope: ReportScope, journals: Sequence[Journal], span_ms: range) -> None:
    """What happened at these terminals in this time, and each change to the house."""
    scope.people = None
    local = source_entries(journals, _LOCAL)
    scope.add_entries(_LOCAL, (source for source in local if source.entry.at_ms in span_ms))
    copies = list(_revisions(source_entries(scope.records.journals, House.KINDS)))
    used = {key for change in _changes(copies, span_ms) for key in change.keys}
    scope.add_entries(House.KINDS, (copy.source for copy in copies if copy.keys[0] in used))


def terminal_incidents(checked: CheckedRecords) -> Iterator[Incident]:
    for source in checked.entries(_LOCAL):
        entry, event = source.entry, source.entry.event
        if told := _terminal_event(checked, entry):
            topic, text = told
            is_approved = isinstance(event, CountCorrected | RoundsUnrecorded)
            is_named = is_approved or isinstance(
                event, DeckChanged | CameraSaved | ev.CertificateChosen
            )
            by = checked.name_of(entry.actor) if is_named else ""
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
        case ev.CertificateChosen(""):
            return Topic.RULES, _("PDFs are signed with the machine's own certificate again.")
        case ev.CertificateChosen(signer, holder):
            text = _("PDFs are signed with the certificate of {holder}, {fingerprint}.")
            return Topic.RULES, text.format(holder=holder, fingerprint=signer)
        case CountCorrected(shift, count, before, amount, _approver, reason):
            money = checked.rules.currency.column
            change = f"{'not entered' if before is None else money(before)} to {money(amount)}"
            return Topic.COUNT, f"{count.label} of shift {shift}: from {change} (“{reason}”)."
        case RoundsUnrecorded(rounds=rounds, reason=reason):
            return Topic.GAP, gap_text(rounds, reason)
        case CameraSaved() | PicturesLost() | PicturesDeleted():
            return Topic.CAMERA, camera_log_text(entry.event, checked.tables)
        case DeckChanged(deck, spread_checked=False):
            return Topic.DECK, f"Deck {deck} came into play without the spread check."
    return None


class _Revision(NamedTuple):
    """One journal's copy of a revision. Every terminal holds one."""

    source: SourceEntry
    event: ev.SharedEvent
    before: ev.SharedEvent | None
    """What it replaced in that journal."""

    @property
    def keys(self) -> list[tuple[int, type, str]]:
        """Its own, and that of the revision before it."""
        return [(one.revision, *subject_of(one)) for one in (self.event, self.before) if one]

    @property
    def opens_journal(self) -> bool:
        """It is part of the first command, whose first entry is part 0."""
        return self.source.entry.seq == self.source.entry.part + 1

    @property
    def is_original(self) -> bool:
        """A terminal takes on others' changes as it joins, and later under no person's name."""
        entry = self.source.entry
        return entry.at_ms == self.event.revision if self.opens_journal else bool(entry.actor)


def house_changes(checked: CheckedRecords, span_ms: range) -> Iterator[Incident]:
    for source, event, before in _changes(_revisions(checked.entries(House.KINDS)), span_ms):
        topic, text = _change(event, before, checked.rules.currency)
        name = checked.name_of(event.by)
        yield Incident(topic, source.entry.at_ms, source.terminal, text, name)


def _revisions(sources: Iterable[SourceEntry]) -> Iterator[_Revision]:
    latest: dict[tuple[str, type, str], ev.SharedEvent] = {}
    for source in sources:
        event = source.entry.event
        is_control = not isinstance(event, ev.LanguageChosen)
        if is_control and isinstance(event, House.KINDS) and event.revision:
            subject = (source.journal, *subject_of(event))
            yield _Revision(source, event, latest.get(subject))
            latest[subject] = event


def _changes(copies: Iterable[_Revision], span_ms: range) -> list[_Revision]:
    """Each one made in this time, from its original or else its oldest copy. Set-up is none."""
    best: dict[object, _Revision] = {}
    for copy in sorted(copies, key=lambda copy: (not copy.is_original, copy.source.entry.at_ms)):
        best.setdefault(copy.keys[0], copy)
    made = (c for c in best.values() if c.source.entry.at_ms in span_ms and not c.opens_journal)
    return sorted(made, key=lambda copy: (copy.event.revision, type(copy.event).__name__))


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
    values["gap_above"] = currency.text(settings.gap_above)
    values["player_threshold"] = currency.text(settings.player_threshold)
    values["logo"] = content_hash(settings.logo)[:8] if settings.logo else ""
    values = {name: value for name, value in values.items() if value != ""}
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
