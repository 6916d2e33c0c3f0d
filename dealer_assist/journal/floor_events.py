"""Entries about whose keys are trusted, and about checks and copies of the record."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class KeyPinned:
    """A manager accepted another terminal: a table at the desk, or the desk at a table."""

    journal: str
    name: str
    public_key: str


@dataclass(frozen=True, slots=True)
class JournalChecked:
    """A full check, so that a later report can cite it without repeating it."""

    journal: str
    seq: int
    hash: str
    faults: int


@dataclass(frozen=True, slots=True)
class BackupMade:
    destination: str
    seq: int


FloorEvent = KeyPinned | JournalChecked | BackupMade
