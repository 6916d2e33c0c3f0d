"""Entries about the journal itself, the house's settings and its people.

Those with a `revision` are shared between terminals, and the highest revision is in force.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from dealer_assist.text import _


class JournalKind(StrEnum):
    TABLE = "table"
    DESK = "desk"


class Role(StrEnum):
    DEALER = "dealer"
    SUPERVISOR = "supervisor"
    MANAGER = "manager"
    AUDITOR = "auditor"

    @property
    def label(self) -> str:
        return {
            Role.DEALER: _("Dealer"),
            Role.SUPERVISOR: _("Supervisor"),
            Role.MANAGER: _("Manager"),
            Role.AUDITOR: _("Auditor"),
        }[self]


class Paper(StrEnum):
    A4 = "A4"
    LETTER = "Letter"  # Not translated: it is stored.


@dataclass(frozen=True, slots=True)
class Predecessor:
    """The last known entry of the journal that this one carries on from."""

    journal: str
    seq: int
    hash: str


@dataclass(frozen=True, slots=True)
class JournalOpened:
    """Always entry 1."""

    format: int
    journal: str
    kind: JournalKind
    name: str
    training: bool
    public_key: str
    first_round: int = 1
    continues: Predecessor | None = None


@dataclass(frozen=True, slots=True)
class Sealed:
    """A signature over the entry before this one, and through the chain over all before that."""

    signature: bytes


@dataclass(frozen=True, slots=True)
class Settings:
    casino: str
    time_zone: str
    day_starts_minute: int = 6 * 60
    """Minutes after local midnight at which one gaming day gives way to the next."""
    paper: Paper = Paper.A4
    notify_above: int = 50_000
    """A dispute over more than this, in minor units, must be notified to the regulator."""
    notify_after_days: int = 7
    showdown_from_lowest: bool = False
    lost_without_supervisor: bool = False
    """A dealer alone may record a hand as lost, with its cards not recorded."""
    chip_colours: tuple[tuple[int, str], ...] = ()
    """Each chip in minor units, with its colour as #rrggbb."""
    licence: str = ""
    appeal: str = ""
    """Where a player may take a ruling."""
    logo: bytes = field(default=b"", repr=False)
    """A small PNG."""
    gap_above: int = 10_000
    """A shift's chips may differ from its logged play by this much, in minor units."""
    player_threshold: int = 0
    """A player's win or loss in a day that needs attention, in minor units. 0 for none."""


@dataclass(frozen=True, slots=True)
class SettingsSaved:
    settings: Settings
    revision: int
    by: str


@dataclass(frozen=True, slots=True)
class RulesSaved:
    text: str
    revision: int
    """0 for a rule set that only an imported sheet used: it is never in force."""
    by: str


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    role: Role
    pin_hash: str = field(default="", repr=False)
    active: bool = True


@dataclass(frozen=True, slots=True)
class PersonSaved:
    person: Person
    revision: int
    by: str


@dataclass(frozen=True, slots=True)
class RecoveryCodeSaved:
    code_hash: str
    revision: int
    by: str


@dataclass(frozen=True, slots=True)
class LanguageChosen:
    """Apart from `PersonSaved`, so that a choice made at a table cannot undo a new PIN."""

    person: str
    language: str
    """A code such as ru. Empty for that of the machine."""
    revision: int
    by: str


SharedEvent = SettingsSaved | RulesSaved | PersonSaved | RecoveryCodeSaved | LanguageChosen


@dataclass(frozen=True, slots=True)
class TerminalSaved:
    """What belongs to this machine alone. An empty path means none."""

    as_dealt: bool = False
    share_folder: str = ""
    backup_folder: str = ""
    extra_font: str = ""
    revision: int = field(default=0, compare=False)
    """Keeps a table and a desk on one machine in step. It never travels to another."""
    sounds: bool = True
    server: str = ""
    """Used in place of the share folder. The login for it is kept beside the keys."""


@dataclass(frozen=True, slots=True)
class CardCodesLoaded:
    codes: dict[str, str]
    """What a card reader types, and the card it means."""


@dataclass(frozen=True, slots=True)
class SignedIn:
    person: str


@dataclass(frozen=True, slots=True)
class SignedOut:
    person: str


@dataclass(frozen=True, slots=True)
class SignInFailed:
    person: str
    locked_until_ms: int | None = None
    recovery_code: bool = False
    joining_at_ms: int | None = None
    """When it was typed, if that was while joining a floor, before this journal began."""


@dataclass(frozen=True, slots=True)
class PinAccepted:
    """A right PIN after failures, which starts their count again."""

    person: str


@dataclass(frozen=True, slots=True)
class RecoveryCodeUsed:
    person: str


@dataclass(frozen=True, slots=True)
class ProgramStarted:
    version: str
    after_crash: bool


@dataclass(frozen=True, slots=True)
class ProgramStopped:
    pass


@dataclass(frozen=True, slots=True)
class ClockWentBack:
    from_ms: int
    to_ms: int


@dataclass(frozen=True, slots=True)
class ReportPrinted:
    report: str
    subject: str
    sha256: str


@dataclass(frozen=True, slots=True)
class CertificateChosen:
    """What signs this machine's PDFs. Both fields are empty for the machine's own."""

    fingerprint: str
    holder: str


HouseEvent = (
    JournalOpened
    | Sealed
    | SharedEvent
    | TerminalSaved
    | CardCodesLoaded
    | SignedIn
    | SignedOut
    | SignInFailed
    | PinAccepted
    | RecoveryCodeUsed
    | ProgramStarted
    | ProgramStopped
    | ClockWentBack
    | ReportPrinted
    | CertificateChosen
)
