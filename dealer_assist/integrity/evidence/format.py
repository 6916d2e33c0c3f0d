"""A hand's evidence file, and what it proves. docs/evidence.md states the format."""

from typing import NamedTuple

import msgspec

from dealer_assist.game.round import Round
from dealer_assist.journal.chain import Row
from dealer_assist.journal.events.cases import DisputeRuled
from dealer_assist.journal.events.house import JournalOpened

EVIDENCE_NAME = "evidence.json"
EVIDENCE_FORMAT = 2
PLAIN_FORMAT = 1
"""Has no rulings and no signer. Release 1 reads no other."""
LARGEST_EVIDENCE_BYTES = 8 * 1024 * 1024


class ShownBody(msgspec.Struct, forbid_unknown_fields=True):
    at_ms: int
    offset_min: int
    part: int
    actor: str
    type: str
    version: int
    nonce: str
    payload: str


class Link(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """An entry: its position, and either its body or only that body's hash."""

    seq: int
    round: int | None
    box: int | None
    body: ShownBody | None = None
    body_hash: str | None = None


class SealedRun(msgspec.Struct, forbid_unknown_fields=True):
    previous: str
    """The hash of the entry before the first."""
    entries: list[Link]


class DeskEvidence(msgspec.Struct, forbid_unknown_fields=True):
    """Each stretch after the first begins with a dispute's opening or a ruling."""

    journal: str
    public_key: str
    stretches: list[SealedRun]


class Evidence(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    dealer_assist_evidence: int
    journal: str
    public_key: str
    round: int
    only_box: int | None
    rules: str
    stretches: list[SealedRun]
    desks: list[DeskEvidence] = []
    signer: str = ""
    """The fingerprint of whoever signs the PDF that carries this."""


class ProvenRuling(NamedTuple):
    desk: JournalOpened
    row: Row
    ruled: DisputeRuled
    box: int | None
    """None if no entry that is shown ties the ruling to a hand."""


class ProvenHand(NamedTuple):
    evidence: Evidence
    table: JournalOpened
    first_row: Row
    state: Round
    other_boxes: list[int]
    """The withheld entries that, by the chain, belong to other boxes."""
    private: list[int]
    """The withheld entries that belong to this box or to the whole round."""
    earlier_results_checked: bool
    events: tuple[object, ...]
    """Those of the round that are shown."""
    rulings: tuple[ProvenRuling, ...] = ()
    """Oldest first."""
    withheld_rulings: int = 0

    @property
    def covers(self) -> list[tuple[int, int]]:
        """The stretches of the journal in which nothing about the hand can be left out."""
        return [(s.entries[0].seq, s.entries[-1].seq) for s in self.evidence.stretches[1:]]
