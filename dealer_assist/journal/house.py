"""The settings, rules and people in force, as one or more journals tell them."""

from collections.abc import Iterable
from functools import cached_property

from dealer_assist.game.rule_text import fingerprint
from dealer_assist.game.rules import Rules
from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.events.house import (
    LanguageChosen,
    Person,
    PersonSaved,
    RecoveryCodeSaved,
    RulesSaved,
    Settings,
    SettingsSaved,
    SharedEvent,
)
from dealer_assist.journal.faults import Damaged
from dealer_assist.journal.reader import Journal, stored_rules
from dealer_assist.text import _

_SHARED = (SettingsSaved, RulesSaved, PersonSaved, RecoveryCodeSaved, LanguageChosen)
_Subject = tuple[type, str]


def subject_of(event: SharedEvent) -> _Subject:
    """What a shared event is a revision of."""
    if isinstance(event, LanguageChosen):
        return LanguageChosen, event.person
    return type(event), event.person.id if isinstance(event, PersonSaved) else ""


class House:
    """A picture of one moment. Load another after a change."""

    KINDS = _SHARED

    def __init__(self, events: Iterable[SharedEvent]) -> None:
        self._latest: dict[_Subject, SharedEvent] = {}
        for event in events:
            if self.is_news(event):
                self._latest[subject_of(event)] = event
        settings = self._latest.get((SettingsSaved, ""))
        rules = self._latest.get((RulesSaved, ""))
        if not isinstance(settings, SettingsSaved) or not isinstance(rules, RulesSaved):
            raise Damaged(_("Its settings or its rules are missing."))
        self.settings: Settings = settings.settings
        self.rules_saved = rules
        self.rule_text = rules.text
        self.rules_fingerprint = fingerprint(rules.text)
        self.people: dict[str, Person] = {
            event.person.id: event.person for event in self.events if type(event) is PersonSaved
        }

    @staticmethod
    def load(*journals: Journal) -> "House":
        entries = (entry for journal in journals for entry in journal.entries(*_SHARED))
        return House(entry.event for entry in entries if isinstance(entry.event, _SHARED))

    @property
    def events(self) -> list[SharedEvent]:
        """The revisions in force, which are all that another terminal needs."""
        return list(self._latest.values())

    @cached_property
    def rules(self) -> Rules:
        return stored_rules(self.rule_text)

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.settings)

    @property
    def recovery_hash(self) -> str:
        saved = self._latest.get((RecoveryCodeSaved, ""))
        return saved.code_hash if isinstance(saved, RecoveryCodeSaved) else ""

    def language_of(self, person_id: str) -> str:
        """Empty if they have none of their own."""
        chosen = self._latest.get((LanguageChosen, person_id))
        return chosen.language if isinstance(chosen, LanguageChosen) else ""

    def is_news(self, event: SharedEvent) -> bool:
        known = self._latest.get(subject_of(event))
        return event.revision > (known.revision if known else 0)

    def next_revision(self, now_ms: int) -> int:
        """The time, unless a fast clock elsewhere has already been there."""
        return max(now_ms, max(event.revision for event in self.events) + 1)

    def name_of(self, person_id: str) -> str:
        person = self.people.get(person_id)
        return person.name if person else person_id or _("The program")
