"""Why records from elsewhere are turned away. A desk remembers it, so it is data until shown."""

from enum import StrEnum
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import N_, _


class FlawKind(StrEnum):
    """The values are stored."""

    MISSING = "missing"
    CHANGED = "changed"
    UNREADABLE = "unreadable"
    FALSE_SEAL = "false_seal"
    UNSEALED = "unsealed"
    FOREIGN = "foreign"
    DETACHED = "detached"
    SENSELESS = "senseless"
    UNSTORABLE = "unstorable"
    BAD_IDENTITY = "bad_identity"
    TOO_LARGE = "too_large"
    MALFORMED = "malformed"
    EMPTY = "empty"
    MISNAMED = "misnamed"
    UNSIGNED_NOTICE = "unsigned_notice"
    OVERFULL_NOTICE = "overfull_notice"


_SENTENCES = {
    FlawKind.MISSING: N_("Entry {seq} is missing."),
    FlawKind.CHANGED: N_("Entry {seq} does not match its hash."),
    FlawKind.UNREADABLE: N_("Entry {seq} cannot be read."),
    FlawKind.FALSE_SEAL: N_("Entry {seq} is not sealed with the table's key."),
    FlawKind.UNSEALED: N_("Entry {seq} is not sealed."),
    FlawKind.FOREIGN: N_("Entry {seq} belongs to another journal."),
    FlawKind.DETACHED: N_("Entry {seq} does not follow the one before."),
    FlawKind.SENSELESS: N_("The entries from {seq} on are sealed but make no sense."),
    FlawKind.UNSTORABLE: N_("Sealed entries hold values that cannot be stored."),
    FlawKind.BAD_IDENTITY: N_("A journal's first entry makes no sense."),
    FlawKind.TOO_LARGE: N_("A file is far too large."),
    FlawKind.MALFORMED: N_("A file cannot be understood ({detail})."),
    FlawKind.EMPTY: N_("A file holds no entries."),
    FlawKind.MISNAMED: N_("{detail} does not hold what its name says."),
    FlawKind.UNSIGNED_NOTICE: N_("A notice is not signed with the desk's key."),
    FlawKind.OVERFULL_NOTICE: N_("A notice holds more than a desk's staff, rules and settings."),
}


class Flaw(NamedTuple):
    kind: FlawKind
    seq: int = 0
    detail: str = ""
    """A file's name, or a library's own message."""

    @property
    def text(self) -> str:
        return _(_SENTENCES[self.kind]).format(seq=self.seq, detail=self.detail)


class Unsound(Refusal):
    """Records from elsewhere that are not what they claim to be."""

    def __init__(self, kind: FlawKind, seq: int = 0, detail: str = "") -> None:
        self.flaw = Flaw(kind, seq, detail)
        super().__init__("unsound", self.flaw.text)
