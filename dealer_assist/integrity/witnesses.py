"""Checking a journal against what others have noted of it. A chain alone can be cut or rebuilt."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from dealer_assist.data_folder import COLLECTED, MANIFEST, own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import Checkpoint, DeskPlace
from dealer_assist.integrity.result import (
    Finding,
    FullCheck,
    JournalResult,
    Kind,
    Witness,
    WitnessKind,
    place_text,
)
from dealer_assist.integrity.storage import raw_rows, raw_value
from dealer_assist.journal.chain import Row, entry_of
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.events.floor import JournalChecked, KeyPinned
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.text import _

_Event = TypeVar("_Event")


def noted(
    journal: Journal, kind: type[_Event], mentioning: tuple[str, ...] = (), limit: int = -1
) -> Iterator[tuple[Row, _Event]]:
    """Newest first. Entries that cannot be read are left to the check of their own journal."""
    where = "round IS NULL AND type = ?" + " AND instr(payload, ?)" * len(mentioning)
    with suppress(Refusal):
        for row in raw_rows(
            journal, where, [TYPE_NAMES[kind], *mentioning], f"seq DESC LIMIT {limit}"
        ):
            with suppress(Refusal):
                if isinstance(event := entry_of(row).event, kind):
                    yield row, event


class Witnesses:
    """The journals of one data folder, as witnesses to each other."""

    def __init__(self, journals: Sequence[Journal], own: Sequence[Journal]) -> None:
        self._journals, self.own = journals, own
        self.home = self._with_predecessors({journal.id for journal in own})
        """The ids of this machine's journals, and of those that they carry on from."""
        self.at_home = [journal for journal in journals if journal.id in self.home]
        self._pins = [pin for journal in self.at_home for _, pin in noted(journal, KeyPinned)]
        self._trusted = self._with_predecessors(self.home | {pin.journal for pin in self._pins})

    @staticmethod
    def of(folder: Path, journals: Sequence[Journal]) -> "Witnesses":
        paths = own_journals(folder)
        return Witnesses(journals, [journal for journal in journals if journal.path in paths])

    def _with_predecessors(self, ids: set[str]) -> set[str]:
        links = {j.id: j.identity.continues.journal for j in self._journals if j.identity.continues}
        while more := {links[known] for known in ids if known in links} - ids:
            ids = ids | more
        return ids

    def last_check(self, journal: Journal, *, clean: bool = False) -> FullCheck | None:
        mentioning = (journal.id, '"faults":0') if clean else (journal.id,)
        found = [
            FullCheck(row.at_ms, row.offset_min, seen)
            for home in self.at_home
            for row, seen in noted(home, JournalChecked, mentioning, 1)
            if type(row.at_ms) is int
        ]
        return max(found, key=lambda check: check.at_ms, default=None)

    def testify(self, journal: Journal, result: JournalResult) -> Iterator[Finding]:
        """What the others hold against it. How far they vouch for it goes into `result`."""
        is_home, before = journal.id in self.home, journal.identity.continues
        yield from self._doubts_of_key(journal)
        if is_home and before and all(other.id != before.journal for other in self._journals):
            message = _("The journal that it carries on from, {id}, is missing.").format(
                id=f"{before.journal:.8}"
            )
            yield Finding(Kind.WITNESS, message)
        for link in (other.identity.continues for other in self._journals):
            # A collected copy may lag behind what the successor was restored from.
            if link and link.journal == journal.id and (is_home or link.seq <= result.head_seq):
                successor = Witness(link.seq, WitnessKind.SUCCESSOR)
                yield from _compare(journal, result, successor, link.seq, link.hash)
        if last := self.last_check(journal, clean=True):
            earlier = Witness(last.seen.seq, WitnessKind.EARLIER_CHECK)
            yield from _compare(journal, result, earlier, earlier.seq, last.seen.hash)
        if not is_home and not result.findings:
            _vouch(result, Witness(result.sealed_seq, WitnessKind.COPY))

    def _doubts_of_key(self, journal: Journal) -> Iterator[Finding]:
        key = journal.identity.public_key
        if any(pin.journal == journal.id and pin.public_key != key for pin in self._pins):
            message = _(
                "Its key, {key}, is not the one that a manager accepted: the journal was "
                "rebuilt under another key."
            ).format(key=key_fingerprint(key))
            yield Finding(Kind.WITNESS, message, 1)
        elif journal.id not in self._trusted:
            yield Finding(Kind.WITNESS, _("No manager here has accepted this journal's key."), 1)
        if self.own and journal.identity.training != self.own[0].identity.training:
            yield Finding(Kind.WITNESS, _("Training and live journals are in one folder."))

    def is_of_desk_elsewhere(
        self, checkpoint: Checkpoint, printed: Sequence[Checkpoint], journals: Sequence[Journal]
    ) -> bool:
        """Whether it is a desk's, `printed` with a table's, and this is not that desk's machine."""
        tables = {j.id for j in journals if j.is_table}
        here = tables.intersection(point.journal for point in printed) if checkpoint.place else ()
        is_apart = checkpoint.place is DeskPlace.APART
        return bool(here) and all((table in self.home) == is_apart for table in here)


def against_checkpoint(
    checkpoint: Checkpoint, journal: Journal, result: JournalResult
) -> Iterator[Finding]:
    if checkpoint.is_signed_by(journal.identity.public_key):
        witness = Witness(checkpoint.seq, WitnessKind.CHECKPOINT)
        yield from _compare(journal, result, witness, checkpoint.seq - 1, checkpoint.head.hex())
    else:
        message = _(
            "The checkpoint was signed with another key than this journal's: the journal "
            "was rebuilt under a new key, or the checkpoint is forged."
        )
        yield Finding(Kind.WITNESS, message, 1)


def _compare(
    journal: Journal, result: JournalResult, witness: Witness, seq: int, hash_seen: str
) -> Iterator[Finding]:
    """The witness saw the journal reach its own entry, with this hash at `seq`."""
    # A file that cannot be read here has a finding already.
    with suppress(Refusal):
        # The table may have written on since its head was read.
        if witness.seq > result.head_seq and journal.hash_at(witness.seq) is None:
            yield _cut(journal, result, witness)
        elif (stored := journal.hash_at(seq)) is not None and stored.hex() != hash_seen:
            yield Finding(Kind.WITNESS, _rebuilt_text(witness), seq, _round_at(journal, seq))
        elif stored is not None and witness.by is not WitnessKind.EARLIER_CHECK:
            _vouch(result, witness)


def _rebuilt_text(witness: Witness) -> str:
    return {
        WitnessKind.CHECKPOINT: _(
            "The history up to here is not the one that the checkpoint saw: the chain was rebuilt."
        ),
        WitnessKind.SUCCESSOR: _(
            "The history up to here is not the one that the journal that carries on from it saw: "
            "the chain was rebuilt."
        ),
        WitnessKind.EARLIER_CHECK: _(
            "The history up to here is not the one that an earlier full check saw: "
            "the chain was rebuilt."
        ),
    }[witness.by]


def _vouch(result: JournalResult, witness: Witness) -> None:
    if result.witness is None or witness.seq >= result.witness.seq:
        result.witness = witness


def _cut(journal: Journal, result: JournalResult, witness: Witness) -> Finding:
    end = place_text(result.head_seq, _round_at(journal, result.head_seq) or None)
    message = {
        WitnessKind.CHECKPOINT: _(
            "The tail was cut: the journal ends at {place}, but the checkpoint saw it reach "
            "entry {seq}."
        ),
        WitnessKind.SUCCESSOR: _(
            "The tail was cut: the journal ends at {place}, but the journal that carries on "
            "from it saw it reach entry {seq}."
        ),
        WitnessKind.EARLIER_CHECK: _(
            "The tail was cut: the journal ends at {place}, but an earlier full check saw it "
            "reach entry {seq}."
        ),
    }[witness.by].format(place=end, seq=witness.seq)
    if result.file.startswith(f"{COLLECTED}/"):
        message += " " + _("This is a copy, which may only be behind: collect, and check again.")
    elif journal.path.with_name(MANIFEST).exists():
        message += " " + _(
            "This is a backup, which may only be older: check the records it was made from."
        )
    return Finding(Kind.WITNESS, message, result.head_seq + 1)


def _round_at(journal: Journal, seq: int) -> int | None:
    number = raw_value(journal, "SELECT round FROM entries WHERE seq = ?", [seq])
    return number if type(number) is int else None
