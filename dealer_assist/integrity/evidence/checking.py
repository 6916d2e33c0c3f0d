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
    PLAIN_FORMAT,
    DeskEvidence,
    Evidence,
    Link,
    ProvenHand,
    ProvenRuling,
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
from dealer_assist.journal.events.cases import DisputeOpened, DisputeRuled, HandRef
from dealer_assist.journal.events.house import JournalKind, JournalOpened, Sealed
from dealer_assist.journal.faults import Damaged, NewerFormat
from dealer_assist.journal.reader import is_hex, stored_rules
from dealer_assist.journal.walk import SEAL, Break, walk
from dealer_assist.text import _

# Every undo replays the round, so the cost of a made-up file would grow as the square of this.
_MOST_ENTRIES_IN_A_ROUND = 2_000
_WITHHELD = ShownBody(0, 0, 0, "", "", 0, "", "")


class _Format(msgspec.Struct):
    dealer_assist_evidence: int


def check_evidence(content: bytes) -> Result:
    """Faults in the record are findings. A file that is not evidence at all is refused."""
    hand, result = _Hand(_parse(content)), JournalResult("", whole=False)
    for check in (hand.chain, hand.identity, hand.round, hand.rulings):
        result.findings.extend(check())
        if result.findings:
            return Result([result])
    return Result([result], hand=hand.proven)


def _refusal(cause: str) -> Refusal:
    return Refusal(
        "bad_evidence", _("This is not evidence from Dealer Assist. {cause}").format(cause=cause)
    )


def _parse(content: bytes) -> Evidence:
    if len(content) > LARGEST_EVIDENCE_BYTES:
        raise _refusal(_("It is over 8 MB."))
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(content, type=_Format).dealer_assist_evidence
        if version > EVIDENCE_FORMAT:
            raise NewerFormat(_("evidence format {number}").format(number=version))
        evidence = msgspec.json.decode(content, type=Evidence)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _refusal(
            _("It cannot be understood ({error}).").format(error=f"{error!s:.120}")
        ) from error
    if version < PLAIN_FORMAT:
        raise _refusal(_("It holds no entries of a round."))
    _check_shape(evidence)
    for desk in evidence.desks:
        _check_shape(desk)
    return evidence


def _check_shape(evidence: Evidence | DeskEvidence) -> None:
    stretches = evidence.stretches
    if len(stretches) < 2 or not all(stretch.entries for stretch in stretches):
        raise _refusal(_("It holds no entries of a round."))
    hashes = [evidence.public_key, *(stretch.previous for stretch in stretches)]
    for link in (link for stretch in stretches for link in stretch.entries):
        if (link.body is None) == (link.body_hash is None):
            raise _refusal(_("Entry {seq} must have a body or its hash.").format(seq=link.seq))
        hashes += [] if link.body_hash is None else [link.body_hash]
    if not is_hex(evidence.journal, 16) or not all(is_hex(text, 32) for text in hashes):
        raise _refusal(_("A key or a hash is not in hexadecimal of the right length."))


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
            raise _refusal(_("An entry holds a value that no journal could.")) from error
        yield row._replace(hash=previous)


class _Chain:
    """The stretches of one journal. Each check gathers what the next one needs."""

    def __init__(self, source: Evidence | DeskEvidence) -> None:
        self._source = source
        self._opened: JournalOpened | None = None
        self._newer: NewerFormat | None = None
        self._rows: list[Row] = []
        self._entries: list[Entry] = []

    def chain(self) -> Iterator[Finding]:
        after_seq = 0
        for stretch in self._source.stretches:
            if stretch.entries[0].seq <= after_seq:
                yield Finding(
                    Kind.CHAIN, _("The entries are out of order."), stretch.entries[0].seq
                )
            yield from self._stretch(stretch)
            after_seq = stretch.entries[-1].seq

    def _stretch(self, stretch: SealedRun) -> Iterator[Finding]:
        links, previous = stretch.entries, bytes.fromhex(stretch.previous)
        first = unsealed = links[0].seq
        steps = walk(_rows(stretch), first - 1, previous, self._source, compare_hashes=False)
        for seq, (link, (row, broken)) in enumerate(zip(links, steps, strict=True), start=first):
            if broken in (Break.MISSING, Break.CHANGED):
                yield Finding(Kind.CHAIN, _("This entry is missing or out of place."), seq)
                return
            yield from self._take(row) if link.body else self._note_withheld(link)
            if broken is Break.FALSE_SEAL:
                text = _(
                    "This seal does not hold: something in entries {first} to {last} was changed."
                )
                yield Finding(Kind.SEAL, text.format(first=unsealed, last=seq), seq, row.round)
                return
            if row.type == SEAL and not broken:
                unsealed = seq + 1
        if unsealed <= links[-1].seq:
            text = _(
                "No seal covers this entry: the round was unfinished, or its seal was removed."
            )
            yield Finding(Kind.SEAL, text, links[-1].seq, links[-1].round)

    def _note_withheld(self, link: Link) -> Iterator[Finding]:
        yield from ()

    def _take(self, row: Row) -> Iterator[Finding]:
        try:
            entry = entry_of(row)
        except NewerFormat as newer:
            self._newer = newer
        except Damaged as damaged:
            yield Finding(
                Kind.CHAIN,
                _("This entry makes no sense. {cause}").format(cause=damaged.cause),
                *row[:2],
            )
        else:
            if row.seq == 1 and isinstance(entry.event, JournalOpened):
                self._opened = entry.event
            else:
                self._keep(row, entry)

    def _keep(self, row: Row, entry: Entry) -> None:
        self._rows.append(row)
        self._entries.append(entry)

    def identity(self) -> Iterator[Finding]:
        # Only under good seals does an unknown entry mean a newer program.
        if self._newer:
            raise self._newer
        evidence, table = self._source, self._opened
        named = table and (table.journal, table.public_key)
        is_first = evidence.stretches[0].previous == FIRST_PREVIOUS_HASH.hex()
        if named != (evidence.journal, evidence.public_key) or not is_first:
            yield Finding(
                Kind.CHAIN, _("The entry that names the table and its key is missing."), 1
            )


class _Desk(_Chain):
    @property
    def withheld(self) -> int:
        return sum(stretch.entries[0].body is None for stretch in self._source.stretches[1:])

    def faults(self) -> list[Finding]:
        found = list(self.chain()) or list(self.identity())
        if not found and self._opened and self._opened.kind is not JournalKind.DESK:
            found = [Finding(Kind.CHAIN, _("Only a desk can rule, and this is no desk."), 1)]
        text = _("In the desk's journal: {fault}")
        return [fault._replace(message=text.format(fault=fault.message)) for fault in found]

    def openings(self) -> dict[tuple[str, int], HandRef]:
        opened = (entry.event for entry in self._entries if isinstance(entry.event, DisputeOpened))
        return {(self._source.journal, event.dispute): event.hand for event in opened}

    def rulings(self) -> Iterator[ProvenRuling]:
        assert self._opened
        for row, entry in zip(self._rows, self._entries, strict=True):
            if isinstance(entry.event, DisputeRuled):
                yield ProvenRuling(self._opened, row, entry.event, None)


class _Hand(_Chain):
    def __init__(self, evidence: Evidence) -> None:
        super().__init__(evidence)
        self._evidence = evidence
        self._other_boxes: list[int] = []
        self._private: list[Link] = []
        self.proven: ProvenHand | None = None

    def _note_withheld(self, link: Link) -> Iterator[Finding]:
        if link.round != self._evidence.round:
            return
        if self._evidence.only_box is None:
            text = _("This entry is withheld, though this is not a player's copy.")
            yield Finding(Kind.CHAIN, text, link.seq, link.round)
        elif link.box in (None, self._evidence.only_box):
            self._private.append(link)
        else:
            self._other_boxes.append(link.seq)

    def _keep(self, row: Row, entry: Entry) -> None:
        only_box = self._evidence.only_box
        if row.round == self._evidence.round and (only_box is None or row.box in (None, only_box)):
            super()._keep(row, entry)

    def round(self) -> Iterator[Finding]:
        evidence, entries, number = self._evidence, self._entries, self._evidence.round
        start = entries[0].event if entries else None
        if len(entries) + len(self._private) > _MOST_ENTRIES_IN_A_ROUND:
            raise _refusal(_("Its round is longer than any that could be dealt."))
        if not isinstance(start, RoundStarted):
            yield Finding(Kind.CHAIN, _("The round's first entry is missing."), None, number)
        elif fingerprint(evidence.rules) != start.rules:
            text = _("The rule set is not the one that the round was dealt under.")
            yield Finding(Kind.REPLAY, text, entries[0].seq, number)
        elif not any(type(entry.event) is RoundPaid for entry in entries):
            yield Finding(Kind.SEAL, _("The round's payment is not shown."), None, number)
        else:
            yield from self._settlement(stored_rules(evidence.rules))

    def _settlement(self, rules: Rules) -> Iterator[Finding]:
        evidence, private = self._evidence, [link.seq for link in self._private]
        # A reason or a name never ends a sealed command, as a result or a payment would.
        for seq, *_columns, event in self._entries:
            if type(event) is Sealed and seq - 1 in private:
                text = _("This entry is withheld, but it is no reason or name.")
                yield Finding(Kind.CHAIN, text, seq - 1, evidence.round)
        try:
            state, in_full = self._replay(rules)
        except Mismatch as mismatch:
            yield Finding(Kind.REPLAY, mismatch.message, mismatch.seq, evidence.round)
            return
        if evidence.only_box is not None and not state.boxes:
            yield Finding(
                Kind.CHAIN, _("Nothing of the player's box is shown."), None, evidence.round
            )
        assert self._opened
        events = tuple(entry.event for entry in self._entries)
        withheld = self._other_boxes, private
        self.proven = ProvenHand(
            evidence, self._opened, self._rows[0], state, *withheld, in_full, events
        )

    def rulings(self) -> Iterator[Finding]:
        evidence, desks = self._evidence, [_Desk(desk) for desk in self._evidence.desks]
        if faults := [fault for desk in desks for fault in desk.faults()]:
            yield from faults
            return
        opened = {key: hand for desk in desks for key, hand in desk.openings().items()}
        rulings = []
        for ruling in (ruling for desk in desks for ruling in desk.rulings()):
            ruled = ruling.ruled
            hand = ruled.hand or opened.get((ruled.opened_in or ruling.desk.journal, ruled.dispute))
            if hand and hand != HandRef(
                evidence.journal, evidence.round, evidence.only_box or hand.box
            ):
                yield Finding(Kind.CHAIN, _("This ruling is on another hand."), ruling.row.seq)
            rulings.append(ruling._replace(box=hand.box if hand else None))
        rulings.sort(key=lambda ruling: ruling.ruled.seen.decisions if ruling.ruled.seen else 0)
        assert self.proven
        withheld = sum(desk.withheld for desk in desks)
        self.proven = self.proven._replace(rulings=tuple(rulings), withheld_rulings=withheld)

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
