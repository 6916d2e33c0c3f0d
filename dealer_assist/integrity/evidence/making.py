"""Gathering what an outsider needs to check one hand."""

from collections.abc import Iterator

import msgspec

from dealer_assist.game.box import Box
from dealer_assist.game.events import Approved, BoxRestated, BoxStaked
from dealer_assist.integrity.evidence.format import (
    EVIDENCE_FORMAT,
    Evidence,
    Link,
    SealedRun,
    ShownBody,
)
from dealer_assist.journal.chain import MALFORMED, Row, body_hash
from dealer_assist.journal.faults import Damaged
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.walk import SEAL

# Entries in between are included as hashes, which shows that none of them concerns the hand.
_LONGEST_BRIDGE = 1_000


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
            raise Damaged(f"an entry near round {round_number} was changed") from error
        rules = journal.find_rule_text(log.start.rules) or ""
    key = journal.identity.public_key
    evidence = Evidence(EVIDENCE_FORMAT, journal.id, key, round_number, only_box, rules, stretches)
    return msgspec.json.format(msgspec.json.encode(evidence), indent=1)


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

    def sealed_at(seq: int) -> int:
        return (journal.next_seal(seq) or journal.head()).seq

    first, last = 1, sealed_at(1)
    for seq in own:
        if seq > last:
            if seq == own[0] or seq - last > _LONGEST_BRIDGE:
                yield first, last
                first = seq
            last = sealed_at(seq)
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
