"""What a check found, and how much it covered. `wording` puts this into sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from dealer_assist.integrity.evidence.format import ProvenHand
from dealer_assist.journal.events.floor import JournalChecked
from dealer_assist.journal.events.house import JournalOpened
from dealer_assist.journal.reader import title_of
from dealer_assist.queries.ruling_faults import RulingFault
from dealer_assist.queries.table_histories import SecondHistory
from dealer_assist.text import _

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
    PICTURE = "picture"


def place_text(seq: int | None, number: int | None) -> str:
    if seq is None:
        return "" if number is None else _("round {round}").format(round=number)
    text = _("entry {seq}") if number is None else _("entry {seq} (round {round})")
    return text.format(seq=seq, round=number)


class Finding(NamedTuple):
    kind: Kind
    message: str
    seq: int | None = None
    round: int | None = None
    journal: str = ""
    """The table's name, or the file's if it cannot be read."""

    @property
    def place(self) -> str:
        return place_text(self.seq, self.round)

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.journal, self.place)))
        return f"{where}: {self.message}" if where else self.message


def _order(finding: Finding) -> tuple[bool, int, int, int]:
    return finding.seq is None, finding.seq or 0, list(Kind).index(finding.kind), finding.round or 0


class Findings:
    """One journal's earliest faults, in memory that does not grow with the damage."""

    def __init__(self, findings: Iterable[Finding] = (), journal: str = "") -> None:
        self._journal = journal
        self._kept: list[Finding] = []
        self._dropped = 0
        self.extend(findings)

    def extend(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            # The number may come from a spoilt column.
            number = finding.round if type(finding.round) is int and finding.round > 0 else None
            self._kept.append(finding._replace(round=number, journal=self._journal))
            if len(self._kept) > 4 * MOST_FINDINGS:
                self._kept.sort(key=_order)
                self._dropped += len(self._kept) - 2 * MOST_FINDINGS
                del self._kept[2 * MOST_FINDINGS :]

    def _causes(self) -> list[Finding]:
        # A round with a changed entry fails its other checks too, which is no news.
        broken = {f.round for f in self._kept if f.kind is Kind.CHAIN} - {None}
        effects = (Kind.SEAL, Kind.REPLAY, Kind.SEARCH, Kind.PICTURE)
        return [f for f in self._kept if f.kind not in effects or f.round not in broken]

    def first(self) -> list[Finding]:
        return sorted(self._causes(), key=_order)[:MOST_FINDINGS]

    def __len__(self) -> int:
        return len(self._causes()) + self._dropped


class WitnessKind(Enum):
    CHECKPOINT = auto()
    SUCCESSOR = auto()
    COPY = auto()
    EARLIER_CHECK = auto()
    """It lies in the same folder, so it can contradict the journal but not vouch for it."""


class Witness(NamedTuple):
    seq: int
    by: WitnessKind


class FullCheck(NamedTuple):
    """An earlier check of a whole journal, as this machine recorded it."""

    at_ms: int
    offset_min: int
    seen: JournalChecked


@dataclass
class JournalResult:
    file: str
    identity: JournalOpened | None = None
    """None if its first entry cannot be read."""
    whole: bool = True
    counted: bool = True
    """False for a history that is kept apart, and is in no total."""
    asked_for: range | None = None
    """The rounds that the scope named."""
    asked_for_hold: bool = False
    """Whether those can be relied on, whatever is wrong elsewhere."""
    findings: Findings = field(init=False, compare=False)
    newer: str | None = None
    """What only a newer program could read, if anything."""
    entries: int = 0
    rounds: int = 0
    seals: int = 0
    pictures: int = 0
    """How many matched their hashes."""
    pictures_awaited: int = 0
    head_seq: int = 0
    head_hash: bytes = b""
    sealed_seq: int = 0
    """The last seal that holds with nothing wrong before it."""
    unfinished: int | None = None
    """The round that is not yet paid."""
    witness: Witness | None = None
    last_full_check: FullCheck | None = None

    def __post_init__(self) -> None:
        self.findings = Findings(journal=self.title)

    @property
    def name(self) -> str:
        return self.identity.name if self.identity else self.file

    @property
    def title(self) -> str:
        return title_of(self.identity) if self.identity else self.file

    def is_disowned_by(self, finding: Finding) -> bool:
        """A witness denies its key or its history, so that its own seals prove nothing."""
        return finding.kind is Kind.WITNESS and 0 < (finding.seq or 0) <= self.head_seq

    @property
    def is_disowned(self) -> bool:
        return any(map(self.is_disowned_by, self.findings.first()))


class ClosedDaysCheck(NamedTuple):
    days: int = 0
    """How many had their totals worked out again."""
    findings: Sequence[Finding] = ()
    notes: Sequence[str] = ()
    """About those that are reopened."""


class Result(NamedTuple):
    journals: Sequence[JournalResult] = ()
    lost: Sequence[Finding] = ()
    """Faults that belong to no journal that is here."""
    second_histories: Sequence[SecondHistory] = ()
    """Both histories are whole, but they are a fault until a manager has reviewed them."""
    notes: Sequence[str] = ()
    """What the folder lacks, which is no fault in what it holds."""
    hand: ProvenHand | None = None
    """What a hand's evidence shows, if all of it checks."""
    ruling_faults: Sequence[RulingFault] = ()
    """These too are no damage, and are a fault until a manager has reviewed them."""
    closed: ClosedDaysCheck = ClosedDaysCheck()
    """Nor are false totals damage: closing the day again mends them."""

    @property
    def unreviewed(self) -> list[str]:
        return [*(s.text for s in self.second_histories), *(f.text for f in self.ruling_faults)]

    @property
    def damage(self) -> list[Finding]:
        found = [finding for journal in self.journals for finding in journal.findings.first()]
        return [*found, *self.lost][:MOST_FINDINGS]

    @property
    def findings(self) -> list[Finding]:
        """The first bad entry comes first. There may be more `faults` than are listed."""
        unreviewed = (Finding(Kind.WITNESS, text) for text in self.unreviewed)
        return [*self.damage, *self.closed.findings, *unreviewed][:MOST_FINDINGS]

    @property
    def fault(self) -> Finding | None:
        return next(iter(self.findings), None)

    @property
    def faults(self) -> int:
        in_journals = sum(len(journal.findings) for journal in self.journals)
        return in_journals + len(self.lost) + len(self.closed.findings) + len(self.unreviewed)

    @property
    def ok(self) -> bool:
        return not self.faults

    @property
    def checked(self) -> tuple[JournalChecked, ...]:
        """To be recorded, so that reports can cite this check."""
        return tuple(
            JournalChecked(r.identity.journal, r.head_seq, r.head_hash.hex(), len(r.findings))
            for r in self.journals
            if r.identity and r.whole and r.counted and not r.newer
        )
