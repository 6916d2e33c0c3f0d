"""Checking one hand from its evidence alone, as an outsider would."""

from collections.abc import Iterator

import msgspec

from dealer_assist.game.events import BoxRestated, BoxStaked, RoundPaid, RoundStarted
from dealer_assist.game.history import replay
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.rule_text import fingerprint
from dealer_assist.game.rules import Rules
from dealer_assist.integrity.evidence.format import (
    EVIDENCE_FORMAT,
    LARGEST_EVIDENCE_BYTES,
    Evidence,
    Link,
    ProvenHand,
    SealedRun,
    ShownBody,
)
from dealer_assist.integrity.replay import Mismatch, replay_checked, replay_standing
from dealer_assist.integrity.result import Finding, JournalResult, Kind, Result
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
from dealer_assist.journal.walk import SEAL, Break, walk

# Every undo replays the round, so the cost of a made-up file would grow as the square of this.
_MOST_ENTRIES_IN_A_ROUND = 2_000
_WITHHELD = ShownBody(0, 0, 0, "", "", 0, "", "")


class _Format(msgspec.Struct):
    dealer_assist_evidence: int


def check_evidence(content: bytes) -> Result:
    """Faults in the record are findings. A file that is not evidence at all is refused."""
    hand, result = _Hand(_parse(content)), JournalResult("", whole=False)
    for check in (hand.chain, hand.identity, hand.round):
        result.findings.extend(check())
        if result.findings:
            return Result([result])
    return Result([result], hand=hand.proven)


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


def _rows(stretch: SealedRun) -> Iterator[Row]:
    """The file holds no entry's own hash. They are worked out, and only a seal can deny them."""
    previous = bytes.fromhex(stretch.previous)
    for link in stretch.entries:
        body = link.body or _WITHHELD
        header = body.at_ms, body.offset_min, body.part, body.actor, body.type, body.version
        try:
            content = bytes.fromhex(body.nonce), body.payload.encode()
            row = Row(link.seq, link.round, link.box, *header, *content, b"")
            digest = bytes.fromhex(link.body_hash) if link.body_hash else body_hash(row)
            previous = link_hash(previous, link.seq, link.round, link.box, digest)
        except MALFORMED as error:
            raise _refusal("an entry holds a value that no journal could") from error
        yield row._replace(hash=previous)


class _Hand:
    """Each check gathers what the next one needs."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._table: JournalOpened | None = None
        self._newer: NewerFormat | None = None
        self._rows: list[Row] = []
        self._entries: list[Entry] = []
        self._other_boxes: list[int] = []
        self._private: list[Link] = []
        self.proven: ProvenHand | None = None

    def chain(self) -> Iterator[Finding]:
        after_seq = 0
        for stretch in self._evidence.stretches:
            if stretch.entries[0].seq <= after_seq:
                yield Finding(Kind.CHAIN, "The entries are out of order.", stretch.entries[0].seq)
            yield from self._stretch(stretch)
            after_seq = stretch.entries[-1].seq

    def _stretch(self, stretch: SealedRun) -> Iterator[Finding]:
        links, previous = stretch.entries, bytes.fromhex(stretch.previous)
        first = unsealed = links[0].seq
        steps = walk(_rows(stretch), first - 1, previous, self._evidence, compare_hashes=False)
        for seq, (link, (row, broken)) in enumerate(zip(links, steps, strict=True), start=first):
            if broken in (Break.MISSING, Break.CHANGED):
                yield Finding(Kind.CHAIN, "This entry is missing or out of place.", seq)
                return
            yield from self._take(row) if link.body else self._note_withheld(link)
            if broken is Break.FALSE_SEAL:
                where = f"something in entries {unsealed} to {seq} was changed"
                yield Finding(Kind.SEAL, f"This seal does not hold: {where}.", seq, row.round)
                return
            if row.type == SEAL and not broken:
                unsealed = seq + 1
        if unsealed <= links[-1].seq:
            text = "No seal covers this entry: the round was unfinished, or its seal was removed."
            yield Finding(Kind.SEAL, text, links[-1].seq, links[-1].round)

    def _note_withheld(self, link: Link) -> Iterator[Finding]:
        if link.round != self._evidence.round:
            return
        if self._evidence.only_box is None:
            text = "This entry is withheld, though this is not a player's copy."
            yield Finding(Kind.CHAIN, text, link.seq, link.round)
        elif link.box in (None, self._evidence.only_box):
            self._private.append(link)
        else:
            self._other_boxes.append(link.seq)

    def _take(self, row: Row) -> Iterator[Finding]:
        try:
            entry = entry_of(row)
        except NewerFormat as newer:
            self._newer = newer
        except Damaged as damaged:
            yield Finding(Kind.CHAIN, f"This entry makes no sense: {damaged.cause}.", *row[:2])
        else:
            only_box = self._evidence.only_box
            if row.seq == 1 and isinstance(entry.event, JournalOpened):
                self._table = entry.event
            elif row.round == self._evidence.round and (
                only_box is None or row.box in (None, only_box)
            ):
                self._rows.append(row)
                self._entries.append(entry)

    def identity(self) -> Iterator[Finding]:
        # Only under good seals does an unknown entry mean a newer program.
        if self._newer:
            raise self._newer
        evidence, table = self._evidence, self._table
        named = table and (table.journal, table.public_key)
        is_first = evidence.stretches[0].previous == FIRST_PREVIOUS_HASH.hex()
        if named != (evidence.journal, evidence.public_key) or not is_first:
            yield Finding(Kind.CHAIN, "The entry that names the table and its key is missing.", 1)

    def round(self) -> Iterator[Finding]:
        evidence, entries, number = self._evidence, self._entries, self._evidence.round
        start = entries[0].event if entries else None
        if len(entries) + len(self._private) > _MOST_ENTRIES_IN_A_ROUND:
            raise _refusal("its round is longer than any that could be dealt")
        if not isinstance(start, RoundStarted):
            yield Finding(Kind.CHAIN, "The round's first entry is missing.", None, number)
        elif fingerprint(evidence.rules) != start.rules:
            text = "The rule set is not the one that the round was dealt under."
            yield Finding(Kind.REPLAY, text, entries[0].seq, number)
        elif not any(type(entry.event) is RoundPaid for entry in entries):
            yield Finding(Kind.SEAL, "The round's payment is not shown.", None, number)
        else:
            yield from self._settlement(stored_rules(evidence.rules))

    def _settlement(self, rules: Rules) -> Iterator[Finding]:
        evidence, private = self._evidence, [link.seq for link in self._private]
        # A reason or a name never ends a sealed command, as a result or a payment would.
        for seq, *_, event in self._entries:
            if type(event) is Sealed and seq - 1 in private:
                text = "This entry is withheld, but it is no reason or name."
                yield Finding(Kind.CHAIN, text, seq - 1, evidence.round)
        try:
            state, in_full = self._replay(rules)
        except Mismatch as mismatch:
            yield Finding(Kind.REPLAY, mismatch.message, mismatch.seq, evidence.round)
            return
        if evidence.only_box is not None and not state.boxes:
            yield Finding(Kind.CHAIN, "Nothing of the player's box is shown.", None, evidence.round)
        assert self._table
        events = tuple(entry.event for entry in self._entries)
        self.proven = ProvenHand(
            evidence, self._table, self._rows[0], state, self._other_boxes, private, in_full, events
        )

    def _replay(self, rules: Rules) -> tuple[Round, bool]:
        """The round, and whether its earlier results could be settled again too."""
        entries = list(self._entries)
        try:
            return replay_checked(rules, entries), True
        except Mismatch:
            stakes = [e.event for e in entries if isinstance(e.event, BoxStaked | BoxRestated)]
            withheld = [link.seq for link in self._private if link.box is not None]
            if not stakes or not withheld:
                raise
        # The box was first entered under another name, and that entry is withheld. The stakes that
        # replaced it stand in, so only the result that now stands can be settled again.
        stand_in = BoxStaked(stakes[0].box, stakes[0].ante)
        for seq in withheld:
            before = [entry for entry in entries if entry.seq < seq]
            try:
                is_absent = not replay(rules, before).boxes
            except (Refusal, LookupError):
                break
            if is_absent:
                entries.insert(len(before), Entry(seq, 0, 0, "", stand_in))
        return replay_standing(rules, entries), False
