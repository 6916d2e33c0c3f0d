"""What happened outside the rounds: sign-ins, restarts, clocks, and changes to the house."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from enum import Enum, auto
from typing import Any, NamedTuple

from dealer_assist.files import content_hash
from dealer_assist.game.money import Currency
from dealer_assist.game.rule_text import fingerprint
from dealer_assist.game.rules import Rules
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
from dealer_assist.text.reasons import reason_text

Change = tuple[str, object, object]
"""A label, with the old value and the new."""
RuleChanges = Callable[[Rules, Rules], Iterable[Change]]
"""Given from above, so that a report names each rule as the page that changes it does."""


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
            text = _("Wrong recovery code for {name}.") if by_code else _("Wrong PIN for {name}.")
            if joining_ms:
                text = _("Wrong PIN for {name} at {when}, while joining the floor.")
            text = text.format(name=checked.name_of(person), when=checked.stamp(joining_ms or 0))
            if until_ms:
                text += " " + _("Locked out until {moment}.").format(moment=checked.stamp(until_ms))
            return Topic.SIGN_IN, text
        case ev.RecoveryCodeUsed(person):
            text = _("{name} used the recovery code for a new PIN.")
            return Topic.STAFF, text.format(name=checked.name_of(person))
        case ev.ProgramStarted(version, after_crash):
            text = _("Started normally, version {version}.")
            if after_crash:
                text = _("Restarted after a crash or power cut, version {version}.")
            return Topic.RESTART, text.format(version=version)
        case ev.ClockWentBack(from_ms, to_ms):
            text = _("The clock went back from {old} to {new}.")
            return Topic.CLOCK, text.format(old=checked.stamp(from_ms), new=checked.stamp(to_ms))
        case ev.CertificateChosen(""):
            return Topic.RULES, _("PDFs are signed with the machine's own certificate again.")
        case ev.CertificateChosen(signer, holder):
            text = _("PDFs are signed with the certificate of {holder}, {fingerprint}.")
            return Topic.RULES, text.format(holder=holder, fingerprint=signer)
        case CountCorrected(shift, count, before, amount, _approver, reason):
            money = checked.rules.currency.column
            return Topic.COUNT, _(
                "{count} of shift {shift}: from {old} to {new} (“{reason}”)."
            ).format(
                count=count.label,
                shift=shift,
                old=_("not entered") if before is None else money(before),
                new=money(amount),
                reason=reason_text(reason),
            )
        case RoundsUnrecorded(rounds=rounds, reason=reason):
            return Topic.GAP, gap_text(rounds, reason)
        case CameraSaved() | PicturesLost() | PicturesDeleted():
            return Topic.CAMERA, camera_log_text(entry.event, checked.tables)
        case DeckChanged(deck, spread_checked=False):
            text = _("Deck {deck} came into play without the spread check.")
            return Topic.DECK, text.format(deck=deck)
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


def house_changes(
    checked: CheckedRecords, span_ms: range, rule_changes: RuleChanges
) -> Iterator[Incident]:
    for source, event, before in _changes(_revisions(checked.entries(House.KINDS)), span_ms):
        topic, text = _change(event, before, checked.rules.currency, rule_changes)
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
    event: ev.SharedEvent,
    before: ev.SharedEvent | None,
    currency: Currency,
    rule_changes: RuleChanges,
) -> tuple[Topic, str]:
    match event, before:
        case ev.RulesSaved(new), ev.RulesSaved(old):
            changes = _differences(rule_changes(stored_rules(old), stored_rules(new)))
            text = _("Rule set {fingerprint}: {changes}.")
            return Topic.RULES, text.format(fingerprint=fingerprint(new)[:8], changes=changes)
        case ev.RulesSaved(new), None:
            text = _("Rule set {fingerprint} came into force.")
            return Topic.RULES, text.format(fingerprint=fingerprint(new)[:8])
        case ev.SettingsSaved(settings), ev.SettingsSaved(old_settings):
            changes = _differences(_setting_changes(old_settings, settings, currency))
            return Topic.RULES, _("Settings: {changes}.").format(changes=changes)
        case ev.SettingsSaved(), None:
            return Topic.RULES, _("New settings came into force.")
        case ev.PersonSaved(person), ev.PersonSaved(was):
            return Topic.STAFF, f"{person.name}: {_person_changes(was, person)}."
        case ev.PersonSaved(person), None:
            text = _("{name} was added as {role}.")
            return Topic.STAFF, text.format(name=person.name, role=person.role.label.lower())
    return Topic.STAFF, _("A new recovery code was issued.")


def _setting_changes(old: ev.Settings, new: ev.Settings, currency: Currency) -> Iterator[Change]:
    def first_box(from_lowest: bool) -> str:
        return _("the lowest") if from_lowest else _("the highest")

    def who(alone: bool) -> str:
        return _("the dealer alone") if alone else _("a supervisor")

    shown: dict[str, tuple[str, Callable[[Any], str]]] = {
        "casino": (_("casino"), str),
        "time_zone": (_("time zone"), str),
        "day_starts_minute": (_("start of the gaming day"), lambda m: f"{m // 60:02}:{m % 60:02}"),
        "paper": (_("paper"), str),
        "notify_above": (_("notify above"), currency.text),
        "notify_after_days": (_("notify after days"), str),
        "showdown_from_lowest": (_("the showdown's first box"), first_box),
        "lost_without_supervisor": (_("who may record a lost hand without its cards"), who),
        "licence": (_("licence"), str),
        "appeal": (_("appeal"), str),
        "logo": (_("logo"), lambda logo: content_hash(logo)[:8] if logo else ""),
        "gap_above": (_("gap above"), currency.text),
        "player_threshold": (_("player threshold"), currency.text),
    }
    for name in (field.name for field in fields(new) if field.name != "chip_colours"):
        label, show = shown.get(name, (name, str))
        if (was := getattr(old, name)) != (value := getattr(new, name)):
            yield label, show(was), show(value)
    before, after = dict(old.chip_colours), dict(new.chip_colours)
    for chip in before | after:
        if before.get(chip) != after.get(chip):
            label = _("colour of the {chip} chip").format(chip=currency.text(chip))
            yield label, before.get(chip), after.get(chip)


def _differences(changes: Iterable[Change]) -> str:
    text, none = _("{label} from {old} to {new}"), _("none")
    told = (
        text.format(label=label, old=old or none, new=new or none) for label, old, new in changes
    )
    return "; ".join(told) or _("saved unchanged")


def _person_changes(was: ev.Person, person: ev.Person) -> str:
    old, new = was.role.label.lower(), person.role.label.lower()
    changes = (
        (_("renamed from {name}").format(name=was.name), was.name != person.name),
        (_("role from {old} to {new}").format(old=old, new=new), was.role != person.role),
        (_("made active") if person.active else _("made inactive"), was.active != person.active),
        (_("new PIN"), was.pin_hash != person.pin_hash),
    )
    return "; ".join(change for change, made in changes if made) or _("saved unchanged")
