"""Entries about whose keys are trusted, and about checks and copies of the record."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class KeyPinned:
    """A manager accepted another terminal: a table at the desk, or the desk at a table."""

    journal: str
    name: str
    public_key: str


@dataclass(frozen=True, slots=True)
class RulingDeskChosen:
    """A manager said which desk rules. The highest term is in force."""

    desk: str
    term: int
    passed_over: tuple[str, ...] = ()
    """The other desks known then. Only a desk restored since takes the chosen one's place."""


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


@dataclass(frozen=True, slots=True)
class CarriedOn:
    """Where the journal that this one continues left off."""

    last_shift: int
    unfinished_round: int | None
    """Its number is not used again."""


@dataclass(frozen=True, slots=True)
class DeskRulesSeen:
    """The desk's rules as a table last took them, to tell the desk's changes from its own."""

    text: str
    revision: int
    table_revision: int = 0
    """Of the last rules that the desk set for this table alone."""


@dataclass(frozen=True, slots=True)
class TableRulesSet:
    """The desk set one table's rules. The table goes by its name, which outlasts a restore."""

    table: str
    text: str
    revision: int
    by: str
    house_text: str
    """The rules for every table at that moment. The table takes only later changes to them."""
    house_revision: int


@dataclass(frozen=True, slots=True)
class FindingReviewed:
    """A manager has looked into something wrong on the floor."""

    key: str
    text: str
    """The finding in English, for an outsider. The program words it afresh from the records."""
    note: str


FloorEvent = (
    KeyPinned
    | RulingDeskChosen
    | JournalChecked
    | BackupMade
    | CarriedOn
    | DeskRulesSeen
    | TableRulesSet
    | FindingReviewed
)


def review_key(kind: str, subject: str) -> str:
    """What a `FindingReviewed` calls the finding."""
    return f"{kind}:{subject}"
