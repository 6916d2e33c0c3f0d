"""Checking a manager's PIN on a machine that is joining a floor, and so has no journal yet."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from dealer_assist.data_folder import JOINING, make_private
from dealer_assist.files import write_whole
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.codec import Event
from dealer_assist.journal.events.house import Person, PinAccepted, SignInFailed
from dealer_assist.journal.house import House
from dealer_assist.services import pins
from dealer_assist.services.lock_out import check_not_locked, failure_event
from dealer_assist.text import _


@dataclass(frozen=True, slots=True)
class _Attempt:
    failure: SignInFailed
    pin_hash: str
    """What it was tried against, since a new PIN ends a lock-out."""


class WrongPins:
    """They wait in a file, which outlasts a restart, until the new journal takes them."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / JOINING
        try:
            make_private(folder)
            stored = self._path.read_bytes() if self._path.exists() else b"[]"
            self._attempts = msgspec.json.decode(stored, type=list[_Attempt])
        except (OSError, msgspec.DecodeError) as error:
            message = _("Cannot use {path}: {reason}. Choose another data folder.")
            reason = getattr(error, "strerror", None) or error
            raise Refusal("cannot_write", message.format(path=self._path, reason=reason)) from error

    def check(self, person: Person, pin: str, now_ms: int) -> None:
        failures = [tried.failure for tried in self._attempts if tried.pin_hash == person.pin_hash]
        check_not_locked(person, failures, now_ms)
        if not pins.matches(pin, person.pin_hash):
            failure, refusal = failure_event(person, failures, now_ms)
            self._attempts.append(_Attempt(replace(failure, joining_at_ms=now_ms), person.pin_hash))
            write_whole(self._path, msgspec.json.encode(self._attempts))
            raise refusal

    def events(self, house: House, accepted: Person) -> list[Event]:
        """For the new journal: those that concern this floor's staff, then the right PIN."""
        failures = [tried.failure for tried in self._attempts]
        known = [failure for failure in failures if failure.person in house.people]
        return [*known, PinAccepted(accepted.id)] if known else []

    def forget(self) -> None:
        # With a journal in the folder, nothing reads the file again.
        with suppress(OSError):
            self._path.unlink()
