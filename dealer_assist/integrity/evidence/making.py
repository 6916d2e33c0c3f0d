"""Gathering what an outsider needs to check one hand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from dealer_assist.game.box import Box
from dealer_assist.game.events import Approved, BoxRestated, BoxStaked
from dealer_assist.integrity.evidence.format import (
    EVIDENCE_FORMAT,
    PLAIN_FORMAT,
    DeskEvidence,
    Evidence,
    Link,
    SealedRun,
    ShownBody,
)
from dealer_assist.journal.chain import MALFORMED, Row, body_hash
from dealer_assist.journal.faults import Damaged
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.walk import SEAL
from dealer_assist.text import _

# Entries in between are included as hashes, which shows that none of them concerns the hand.
_LONGEST_BRIDGE = 1_000


class DeskEntry(NamedTuple):
    """A ruling, or the opening of its dispute."""

    desk: Journal
    seq: int
    is_shown: bool


def evidence_for(journal: Journal, round_number: int, only_box: int | None = None) -> bytes:
    """With `only_box`, the player's copy: other boxes and typed reasons are only hashes."""
    with journal.snapshot():
        log = journal.round(round_number)
        own, shown = [entry.seq for entry in log.entries], {1}
        box = None if only_box is None else log.state.box(only_box)
        shown.update(e.seq for e in log.entries if box is None or _may_be_told(e.event, box))
        try:
            stretches = [_stretch(journal, *bounds, shown) for bounds in _bounds(journal, own)]
        except MALFORMED as error:
            raise Damaged(
                _("An entry near round {number} was changed.").format(number=round_number)
            ) from error
        rules = journal.find_rule_text(log.start.rules) or ""
    key = journal.identity.public_key
    evidence = Evidence(PLAIN_FORMAT, journal.id, key, round_number, only_box, rules, stretches)
    return _encoded(evidence)


def with_rulings(evidence: bytes, entries: Iterable[DeskEntry]) -> bytes:
    by_desk: dict[Journal, dict[int, bool]] = defaultdict(dict)
    for desk, seq, is_shown in entries:
        by_desk[desk][seq] = is_shown
    desks = [_desk_evidence(desk, wanted) for desk, wanted in by_desk.items()]
    return _extended(evidence, desks=desks) if desks else evidence


def with_signer(evidence: bytes, fingerprint: str) -> bytes:
    return _extended(evidence, signer=fingerprint) if fingerprint else evidence


def _extended(content: bytes, **fields: object) -> bytes:
    """Read without types, because a damaged journal's columns may hold anything."""
    evidence = msgspec.json.decode(content)
    return _encoded({**evidence, "dealer_assist_evidence": EVIDENCE_FORMAT, **fields})


def _encoded(evidence: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(evidence), indent=1)


def _desk_evidence(desk: Journal, wanted: dict[int, bool]) -> DeskEvidence:
    shown = {1, *(seq for seq, is_shown in wanted.items() if is_shown)}
    stretches = [_stretch(desk, seq, _sealed_at(desk, seq), shown) for seq in sorted({1, *wanted})]
    return DeskEvidence(desk.id, desk.identity.public_key, stretches)


def _sealed_at(journal: Journal, seq: int) -> int:
    return (journal.next_seal(seq) or journal.head()).seq


def _may_be_told(event: object, box: Box) -> bool:
    """Whether an entry can say nothing of anyone but the player at `box`."""
    if getattr(event, "box", None) not in (None, box.number):
        return False
    if isinstance(event, BoxStaked | BoxRestated):
        # The box may first have been entered under someone else's name.
        return event.player.casefold() in ("", box.player.casefold())
    return not (isinstance(event, Approved) and event.reason)


def _bounds(journal: Journal, own: list[int]) -> Iterator[tuple[int, int]]:
    """Each stretch ends in a seal. The first holds entry 1, which names the table and its key."""
    first, last = 1, _sealed_at(journal, 1)
    for seq in own:
        if seq > last:
            if seq == own[0] or seq - last > _LONGEST_BRIDGE:
                yield first, last
                first = seq
            last = _sealed_at(journal, seq)
    yield first, last


def _stretch(journal: Journal, first: int, last: int, shown: set[int]) -> SealedRun:
    rows = list(journal.rows("seq BETWEEN ? AND ?", (first, last)))
    is_closing_seal = {last} if rows[-1].type == SEAL else set()
    links = [_link(row, row.seq in shown or row.seq in is_closing_seal) for row in rows]
    return SealedRun((journal.hash_at(first - 1) or b"").hex(), links)


def _link(row: Row, is_shown: bool) -> Link:
    if not is_shown:
        return Link(row.seq, row.round, row.box, body_hash=body_hash(row).hex())
    body = ShownBody(*row[3:9], row.nonce.hex(), row.payload.decode())
    return Link(row.seq, row.round, row.box, body)
