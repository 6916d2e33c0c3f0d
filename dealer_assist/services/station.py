"""A terminal's own journal, open for writing, and the person signed in to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Self

from dealer_assist.data_folder import own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import Clock, system_clock
from dealer_assist.journal.codec import Event
from dealer_assist.journal.events import house as ev
from dealer_assist.journal.events.house import Person, SharedEvent
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.writer import JournalWriter
from dealer_assist.services.lock_out import (
    check_not_locked,
    count_failures,
    failure_event,
    locked_until_ms,
)
from dealer_assist.services.permissions import Permission, check_permission, may, those_who_may
from dealer_assist.services.pins import matches
from dealer_assist.text import _
from dealer_assist.text.language import current_language


@dataclass(frozen=True, slots=True)
class Credentials:
    person: str
    """An id, or a name."""
    pin: str = field(default="", repr=False)


class Station:
    """Every service writes through one of these, and asks it for permission first."""

    def __init__(self, path: Path, clock: Clock = system_clock) -> None:
        self.clock = clock
        self.folder = path.parent
        self.machine_language = current_language()
        self._user_id: str | None = None
        self._neighbours: dict[Path, Journal] = {}
        self._neighbour_heads: dict[Path, int] = {}
        self.journal = JournalWriter(path, lambda: self.house.calendar.moment(self.clock()))
        try:
            self.house = House.load(self.journal)
        except Refusal:
            self.journal.close()
            raise

    def close(self) -> None:
        for journal in (*self._neighbours.values(), self.journal):
            journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    @property
    def training(self) -> bool:
        return self.journal.identity.training

    @property
    def terminal(self) -> ev.TerminalSaved:
        return self.journal.last(ev.TerminalSaved) or ev.TerminalSaved()

    @property
    def user(self) -> Person | None:
        return self.house.people.get(self._user_id or "")

    @property
    def language(self) -> str:
        """That of the person signed in, or else the one in which this station was opened."""
        return self.house.language_of(self._user_id or "") or self.machine_language

    @property
    def journals(self) -> list[Journal]:
        """Its own, and the desk's or table's beside it if this machine is both."""
        for path in own_journals(self.folder):
            if path != self.journal.path and path not in self._neighbours:
                try:
                    self._neighbours[path] = Journal.read(path)
                except Refusal:
                    # A damaged desk must not stop the table. `verify` reports it.
                    continue
        alike = (j for j in self._neighbours.values() if j.identity.training == self.training)
        return [self.journal, *alike]

    def today(self) -> date:
        return self.house.calendar.gaming_day(self.clock())

    def people_who_may(self, permission: Permission) -> list[Person]:
        return those_who_may(self.house.people.values(), permission)

    def may(self, permission: Permission) -> bool:
        return self.user is not None and may(self.user, permission)

    def require(self, permission: Permission, who: Credentials | None = None) -> Person:
        """The person acting: `who`, if someone steps in for one action, or else the user."""
        person = self.user if who is None else self.authenticate(who)
        if person is None:
            raise Refusal("not_signed_in", _("Sign in first."))
        check_permission(person, permission)
        return person

    def require_manager(self, who: Credentials | None = None) -> Person:
        """Catches up first, so that no change is built on what the other window has replaced."""
        self.sync_house()
        return self.require(Permission.MANAGE, who)

    def find_person(self, id_or_name: str) -> Person:
        wanted = " ".join(id_or_name.split()).casefold()
        people = sorted(self.house.people.values(), key=lambda person: not person.active)
        for person in people:
            if wanted in (person.id, person.name.casefold()):
                return person
        message = _("Nobody on the staff is called {name!r}.")
        raise Refusal("unknown_person", message.format(name=id_or_name))

    def authenticate(self, who: Credentials) -> Person:
        """Check a PIN, recording failures. A training journal takes anyone's word."""
        self.sync_house()
        person = self.find_person(who.person)
        if self.training:
            return person
        now_ms = self.clock()
        failures = count_failures(self.journals, person)
        check_not_locked(person, failures, now_ms)
        if not matches(who.pin, person.pin_hash):
            event, refusal = failure_event(person, failures, now_ms)
            self.record(event)
            raise refusal
        if failures:
            self.record(ev.PinAccepted(person.id), by=person)
        return person

    def locked_out(self, person: Person) -> bool:
        return locked_until_ms(count_failures(self.journals, person)) > self.clock()

    def sign_in(self, who: Credentials, permission: Permission) -> Person:
        person = self.require(permission, who)
        self.record(ev.SignedIn(person.id), by=person)
        self._user_id = person.id
        return person

    def act_as(self, who: Credentials, permission: Permission) -> Person:
        """For one command, whose entries name the person. Whoever was dealing stays on record."""
        person = self.require(permission, who)
        self._user_id = person.id
        return person

    def sign_in_to_training(self, permission: Permission) -> Person:
        """Become the most junior person who has `permission`."""
        if not self.training:
            raise Refusal("not_signed_in", _("This journal is live: sign in with a name and PIN."))
        seniority = list(ev.Role)
        person = min(self.people_who_may(permission), key=lambda p: seniority.index(p.role))
        self._user_id = person.id
        return person

    def sign_out(self) -> None:
        person, self._user_id = self.user, None
        if person:
            self.record(ev.SignedOut(person.id), by=person)

    def choose_language(self, code: str) -> None:
        """For the person signed in. With nobody, it lasts only until the station closes."""
        if self.user is None:
            self.machine_language = code
        elif code != self.house.language_of(self.user.id):
            revision = self.house.next_revision(self.clock())
            self.record(ev.LanguageChosen(self.user.id, code, revision, self.user.id))

    def record(self, *events: Event, by: Person | None = None) -> None:
        """Append and seal. The caller has already asked for permission."""
        self.journal.append(by.id if by else self._user_id or "", events)
        if any(isinstance(event, SharedEvent) for event in events):
            self.house = House.load(self.journal)

    def adopt(self, events: Iterable[SharedEvent]) -> None:
        """Take on newer staff, rules and settings from a trusted terminal."""
        if news := [event for event in events if self.house.is_news(event)]:
            self.journal.append("", news)
            self.house = House.load(self.journal)

    def sync_house(self) -> None:
        """Catch up with changes made in this machine's other window."""
        for neighbour in self.journals[1:]:
            try:
                head = neighbour.head().seq
                if self._neighbour_heads.get(neighbour.path) == head:
                    continue
                events, terminal = House.load(neighbour).events, neighbour.last(ev.TerminalSaved)
            except Refusal:
                continue
            self.adopt(events)
            if terminal and terminal.revision > self.terminal.revision:
                self.journal.append("", [terminal])
            self._neighbour_heads[neighbour.path] = head
