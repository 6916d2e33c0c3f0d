"""Locking out after wrong PINs. The count is read from the journal, so it survives a restart."""

from collections.abc import Sequence
from math import ceil

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.house_events import Person, PersonSaved, PinAccepted, SignInFailed
from dealer_assist.journal.reader import Journal

TRIES = 5
LOCK_MINUTES = 15
_MINUTE_MS = 60_000


def count_failures(journals: Sequence[Journal], person: Person) -> list[SignInFailed]:
    """The wrong PINs since this person's last right one, or since a manager set a new one."""
    entries = [e for j in journals for e in j.entries(SignInFailed, PinAccepted, PersonSaved)]
    if len(journals) > 1:
        entries.sort(key=lambda entry: entry.at_ms)
    failures: list[SignInFailed] = []
    pin_hash = None
    for entry in entries:
        match entry.event:
            case SignInFailed(person.id, recovery_code=False) as failure:
                failures.append(failure)
            case PinAccepted(person.id):
                failures.clear()
            case PersonSaved(saved) if saved.id == person.id and saved.pin_hash != pin_hash:
                pin_hash = saved.pin_hash
                failures.clear()
    return failures


def check_not_locked(person: Person, failures: Sequence[SignInFailed], now_ms: int) -> None:
    until_ms = max((failure.locked_until_ms or 0 for failure in failures), default=0)
    if now_ms < until_ms:
        raise _locked(person, until_ms - now_ms)


def failure_event(
    person: Person, failures: Sequence[SignInFailed], now_ms: int
) -> tuple[SignInFailed, Refusal]:
    """What to record and what to say for one more wrong PIN."""
    tries_left = TRIES - len(failures) - 1
    if tries_left > 0:
        tries = "1 try" if tries_left == 1 else f"{tries_left} tries"
        return SignInFailed(person.id), Refusal("wrong_pin", f"Wrong PIN. {tries} left.")
    wait_ms = LOCK_MINUTES * _MINUTE_MS
    return SignInFailed(person.id, now_ms + wait_ms), _locked(person, wait_ms)


def _locked(person: Person, wait_ms: int) -> Refusal:
    return Refusal(
        "locked_out",
        f"{person.name} is locked out after too many wrong PINs. "
        f"Wait {ceil(wait_ms / _MINUTE_MS)} min, or have a manager set a new PIN.",
    )
