"""Locking out after wrong PINs. The count is read from the journal, so it survives a restart."""

import heapq
from collections.abc import Sequence
from math import ceil

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import MINUTE_MS
from dealer_assist.journal.events.house import Person, PersonSaved, PinAccepted, SignInFailed
from dealer_assist.journal.reader import Journal
from dealer_assist.text import _, ngettext

TRIES = 5
LOCK_MINUTES = 15


def count_failures(journals: Sequence[Journal], person: Person) -> list[SignInFailed]:
    """The wrong PINs since this person's last right one, or since a manager set a new one."""
    each = (journal.entries(SignInFailed, PinAccepted, PersonSaved) for journal in journals)
    # Merging keeps each journal's own order; sorting would let a clock set back hide failures.
    entries = heapq.merge(*each, key=lambda entry: entry.at_ms)
    failures: list[SignInFailed] = []
    pin_hash, known = None, 0
    for entry in entries:
        match entry.event:
            case SignInFailed(person.id, recovery_code=False) as failure:
                failures.append(failure)
            case PinAccepted(person.id):
                failures.clear()
            case PersonSaved(saved, revision) if saved.id == person.id and revision > known:
                if pin_hash not in (None, saved.pin_hash):
                    failures.clear()
                pin_hash, known = saved.pin_hash, revision
    return failures


def locked_until_ms(failures: Sequence[SignInFailed]) -> int:
    return max((failure.locked_until_ms or 0 for failure in failures), default=0)


def check_not_locked(person: Person, failures: Sequence[SignInFailed], now_ms: int) -> None:
    until_ms = locked_until_ms(failures)
    if now_ms < until_ms:
        raise _locked(person, until_ms - now_ms)


def failure_event(
    person: Person, failures: Sequence[SignInFailed], now_ms: int
) -> tuple[SignInFailed, Refusal]:
    """What to record and what to say for one more wrong PIN."""
    tries_left = TRIES - len(failures) - 1
    if tries_left > 0:
        said = ngettext(
            "Wrong PIN. {count} try left.", "Wrong PIN. {count} tries left.", tries_left
        )
        return SignInFailed(person.id), Refusal("wrong_pin", said.format(count=tries_left))
    wait_ms = LOCK_MINUTES * MINUTE_MS
    return SignInFailed(person.id, now_ms + wait_ms), _locked(person, wait_ms)


def _locked(person: Person, wait_ms: int) -> Refusal:
    text = _(
        "{name} is locked out after too many wrong PINs. "
        "Wait {minutes} min, or have a manager set a new PIN."
    )
    return Refusal("locked_out", text.format(name=person.name, minutes=ceil(wait_ms / MINUTE_MS)))
