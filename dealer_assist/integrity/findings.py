"""What a check found, and where."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from dealer_assist.journal.events.house import JournalOpened

MOST_FINDINGS = 50
"""One change can break every later seal. The first findings are kept and the rest are counted."""


class Kind(StrEnum):
    CHAIN = "chain"
    SEAL = "seal"
    REPLAY = "replay"
    WITNESS = "witness"
    FILE = "file"
    SEARCH = "search"
    ATTACHMENT = "attachment"


class Finding(NamedTuple):
    kind: Kind
    message: str
    seq: int | None = None
    round: int | None = None
    journal: str = ""
    """The table's name, or the file's if it cannot be read."""

    @property
    def place(self) -> str:
        if self.seq is None:
            return "" if self.round is None else f"round {self.round}"
        return f"entry {self.seq}" + ("" if self.round is None else f" (round {self.round})")

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.journal, self.place)))
        return f"{where}: {self.message}" if where else self.message


def _order(finding: Finding) -> tuple[bool, int, int, int]:
    return finding.seq is None, finding.seq or 0, list(Kind).index(finding.kind), finding.round or 0


class Findings:
    """The earliest faults, in memory that does not grow with the damage."""

    def __init__(self) -> None:
        self._kept: list[Finding] = []
        self._dropped = 0

    def add(self, kind: Kind, message: str, seq: int | None = None, number: object = None) -> None:
        """`number` may come from a spoilt column."""
        known = number if type(number) is int and number > 0 else None
        self._keep([Finding(kind, message, seq, known)])

    def merge(self, other: "Findings") -> None:
        self._dropped += other._dropped
        self._keep(other._kept)

    def _keep(self, findings: list[Finding]) -> None:
        self._kept += findings
        if len(self._kept) > 4 * MOST_FINDINGS:
            self._kept.sort(key=_order)
            self._dropped += len(self._kept) - 2 * MOST_FINDINGS
            del self._kept[2 * MOST_FINDINGS :]

    def _causes(self) -> list[Finding]:
        # A round with a changed entry fails its other checks too, which is no news.
        broken = {f.round for f in self._kept if f.kind is Kind.CHAIN} - {None}
        effects = (Kind.SEAL, Kind.REPLAY, Kind.SEARCH)
        return [f for f in self._kept if f.kind not in effects or f.round not in broken]

    def first(self) -> list[Finding]:
        return sorted(self._causes(), key=_order)[:MOST_FINDINGS]

    def __len__(self) -> int:
        return len(self._causes()) + self._dropped


class Witness(NamedTuple):
    seq: int
    by: str


@dataclass
class JournalResult:
    file: str
    identity: JournalOpened | None = None
    """None if its first entry cannot be read."""
    findings: Findings = field(default_factory=Findings)
    newer: str | None = None
    """What only a newer program could read, if anything."""
    counted: bool = True
    """False for a history that is kept apart, and is in no total."""
    entries: int = 0
    rounds: int = 0
    seals: int = 0
    head_seq: int = 0
    head_hash: bytes = b""
    sealed_seq: int = 0
    """The last seal that holds with nothing wrong before it."""
    unfinished: int | None = None
    """The round that is not yet paid."""
    witness: Witness | None = None

    @property
    def name(self) -> str:
        return self.identity.name if self.identity else self.file

    @property
    def is_disowned(self) -> bool:
        """A witness denies its key or its history, so that its own seals prove nothing."""
        return any(
            finding.kind is Kind.WITNESS and finding.seq and finding.seq <= self.head_seq
            for finding in self.findings.first()
        )

    def located(self) -> list[Finding]:
        return [finding._replace(journal=self.name) for finding in self.findings.first()]
