"""Checking one hand from its evidence alone, as an outsider would."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from dealer_assist.game.events import BoxRestated, BoxStaked, RoundPaid, RoundStarted
from dealer_assist.game.history import replay
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.rule_text import fingerprint
from dealer_assist.game.rules import Rules
from dealer_assist.integrity.evidence.making import EVIDENCE_FORMAT, Evidence, Link, Stretch
from dealer_assist.integrity.findings import Findings, Kind
from dealer_assist.integrity.replay import Mismatch, replay_checked, replay_standing
from dealer_assist.journal.chain import (
    FIRST_PREVIOUS_HASH,
    MALFORMED,
    Entry,
    Row,
    body_hash,
    entry_of,
    link_hash,
)
from dealer_assist.journal.events.house import JournalOpened, Sealed
from dealer_assist.journal.faults import Damaged, NewerFormat
from dealer_assist.journal.reader import is_hex, stored_rules
from dealer_assist.journal.seals import is_signed, seal_message

LARGEST_EVIDENCE_BYTES = 8 * 1024 * 1024
# Every undo replays the round, so the cost of a made-up file would grow as the square of this.
_MOST_ENTRIES_IN_A_ROUND = 2_000


class _Format(msgspec.Struct):
    dealer_assist_evidence: int


@dataclass
class CheckedHand:
    evidence: Evidence
    findings: Findings = field(default_factory=Findings)
    identity: JournalOpened | None = None
    rows: list[Row] = field(default_factory=list)
    """Those of the round that are shown."""
    entries: list[Entry] = field(default_factory=list)
    state: Round | None = None
    """None unless everything checks."""
    other_boxes: list[int] = field(default_factory=list)
    """The withheld entries that, by the chain, belong to other boxes."""
    private: list[Link] = field(default_factory=list)
    """The withheld entries that belong to this box or to the whole round."""
    earlier_results_checked: bool = True
    newer: NewerFormat | None = None

    @property
    def covers(self) -> list[tuple[int, int]]:
        """The stretches of the journal in which nothing about the hand can be left out."""
        return [(s.entries[0].seq, s.entries[-1].seq) for s in self.evidence.stretches[1:]]


def check_evidence(content: bytes) -> CheckedHand:
    """Faults in the record are findings. A file that is not evidence at all is refused."""
    hand = CheckedHand(_parse(content))
    after_seq = 0
    for stretch in hand.evidence.stretches:
        if stretch.entries[0].seq <= after_seq:
            hand.findings.add(Kind.CHAIN, "The entries are out of order.", stretch.entries[0].seq)
        try:
            _check_stretch(hand, stretch)
        except MALFORMED as error:
            raise _refusal("an entry holds a value that no journal could") from error
        after_seq = stretch.entries[-1].seq
    if not hand.findings:
        if hand.newer:
            raise hand.newer
        _check_identity(hand)
    if not hand.findings:
        _check_round(hand)
    return hand


def _refusal(cause: str) -> Refusal:
    return Refusal("bad_evidence", f"This is not evidence from Dealer Assist: {cause}.")


def _parse(content: bytes) -> Evidence:
    if len(content) > LARGEST_EVIDENCE_BYTES:
        raise _refusal("it is over 8 MB")
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(content, type=_Format).dealer_assist_evidence
        if version > EVIDENCE_FORMAT:
            raise NewerFormat(f"evidence format {version}")
        evidence = msgspec.json.decode(content, type=Evidence)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _refusal(f"{error!s:.120}") from error
    stretches = evidence.stretches
    if version != EVIDENCE_FORMAT or len(stretches) < 2 or not all(s.entries for s in stretches):
        raise _refusal("it holds no entries of a round")
    hashes = [evidence.public_key, *(stretch.previous for stretch in stretches)]
    for link in (link for stretch in stretches for link in stretch.entries):
        if (link.body is None) == (link.body_hash is None):
            raise _refusal(f"entry {link.seq} must have a body or its hash")
        hashes += [] if link.body_hash is None else [link.body_hash]
    if not is_hex(evidence.journal, 16) or not all(is_hex(text, 32) for text in hashes):
        raise _refusal("a key or a hash is not in hexadecimal of the right length")
    return evidence


def _walk(stretch: Stretch) -> Iterator[tuple[bytes, Link, Row | None]]:
    """Each entry, after the hash of the one before it."""
    previous = bytes.fromhex(stretch.previous)
    for link in stretch.entries:
        row = None
        if body := link.body:
            header = body.at_ms, body.offset_min, body.part, body.actor, body.type, body.version
            content = bytes.fromhex(body.nonce), body.payload.encode()
            row = Row(link.seq, link.round, link.box, *header, *content, b"")
        digest = body_hash(row) if row else bytes.fromhex(link.body_hash or "")
        yield previous, link, row
        previous = link_hash(previous, link.seq, link.round, link.box, digest)


def _check_stretch(hand: CheckedHand, stretch: Stretch) -> None:
    evidence, first, last = hand.evidence, stretch.entries[0], stretch.entries[-1]
    sealed_seq = None
    for seq, (previous, link, row) in enumerate(_walk(stretch), start=first.seq):
        if link.seq != seq or 0 in (link.round, link.box):
            hand.findings.add(Kind.CHAIN, "This entry is missing or out of place.", seq)
            return
        entry = _take(hand, link, row)
        if row and entry and isinstance(entry.event, Sealed):
            message = seal_message(evidence.journal, seq, row.round, row.at_ms, previous)
            if not is_signed(evidence.public_key, message, entry.event.signature):
                since = first.seq if sealed_seq is None else sealed_seq + 1
                text = (
                    f"This seal does not hold: something in entries {since} to {seq} was changed."
                )
                hand.findings.add(Kind.SEAL, text, seq, row.round)
                return
            sealed_seq = seq
    if sealed_seq != last.seq:
        text = "No seal covers this entry: the round was unfinished, or its seal was removed."
        hand.findings.add(Kind.SEAL, text, last.seq, last.round)


def _take(hand: CheckedHand, link: Link, row: Row | None) -> Entry | None:
    only_box, in_round = hand.evidence.only_box, link.round == hand.evidence.round
    if row is None:
        if in_round and only_box is None:
            text = "This entry is withheld, though this is not a player's copy."
            hand.findings.add(Kind.CHAIN, text, link.seq, link.round)
        elif in_round and link.box in (None, only_box):
            hand.private.append(link)
        elif in_round:
            hand.other_boxes.append(link.seq)
        return None
    try:
        entry = entry_of(row)
    except NewerFormat as newer:
        hand.newer = newer
        return None
    except Damaged as damaged:
        hand.findings.add(Kind.CHAIN, f"This entry makes no sense: {damaged.cause}.", *row[:2])
        return None
    if link.seq == 1 and isinstance(entry.event, JournalOpened):
        hand.identity = entry.event
    elif in_round and (only_box is None or link.box in (None, only_box)):
        hand.rows.append(row)
        hand.entries.append(entry)
    return entry


def _check_identity(hand: CheckedHand) -> None:
    evidence, identity = hand.evidence, hand.identity
    named = identity and (identity.journal, identity.public_key)
    is_first = evidence.stretches[0].previous == FIRST_PREVIOUS_HASH.hex()
    if named != (evidence.journal, evidence.public_key) or not is_first:
        hand.findings.add(Kind.CHAIN, "The entry that names the table and its key is missing.", 1)


def _check_round(hand: CheckedHand) -> None:
    entries, number = hand.entries, hand.evidence.round
    start = entries[0].event if entries else None
    if len(entries) + len(hand.private) > _MOST_ENTRIES_IN_A_ROUND:
        raise _refusal("its round is longer than any that could be dealt")
    if not isinstance(start, RoundStarted):
        hand.findings.add(Kind.CHAIN, "The round's first entry is missing.", None, number)
    elif fingerprint(hand.evidence.rules) != start.rules:
        text = "The rule set is not the one that the round was dealt under."
        hand.findings.add(Kind.REPLAY, text, entries[0].seq, number)
    elif not any(type(entry.event) is RoundPaid for entry in entries):
        hand.findings.add(Kind.SEAL, "The round's payment is not shown.", None, number)
    else:
        _check_withheld(hand)
        try:
            state = _replay(hand, stored_rules(hand.evidence.rules))
        except Mismatch as mismatch:
            hand.findings.add(Kind.REPLAY, mismatch.message, mismatch.seq, number)
            return
        if hand.evidence.only_box is not None and not state.boxes:
            hand.findings.add(Kind.CHAIN, "Nothing of the player's box is shown.", None, number)
        hand.state = None if hand.findings else state


def _check_withheld(hand: CheckedHand) -> None:
    """A reason or a name never ends a sealed command, as a result or a payment would."""
    seals = {entry.seq for entry in hand.entries if type(entry.event) is Sealed}
    for link in hand.private:
        if link.seq + 1 in seals:
            text = "This entry is withheld, but it is no reason or name."
            hand.findings.add(Kind.CHAIN, text, link.seq, link.round)


def _replay(hand: CheckedHand, rules: Rules) -> Round:
    try:
        return replay_checked(rules, hand.entries)
    except Mismatch:
        stakes = [e.event for e in hand.entries if isinstance(e.event, BoxStaked | BoxRestated)]
        withheld = [link.seq for link in hand.private if link.box is not None]
        if not stakes or not withheld:
            raise
    # The box was first entered under another name, and that entry is withheld. The stakes that
    # replaced it stand in, so only the result that now stands can be settled again.
    stand_in = BoxStaked(stakes[0].box, stakes[0].ante)
    entries = list(hand.entries)
    for seq in withheld:
        before = [entry for entry in entries if entry.seq < seq]
        try:
            is_absent = not replay(rules, before).boxes
        except (Refusal, LookupError):
            break
        if is_absent:
            entries.insert(len(before), Entry(seq, 0, 0, "", stand_in))
    hand.earlier_results_checked = False
    return replay_standing(rules, entries)
