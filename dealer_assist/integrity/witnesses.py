"""Checking a journal against what others have noted of it. A chain alone can be cut or rebuilt."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from dealer_assist.data_folder import COLLECTED, MANIFEST
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import Checkpoint, DeskPlace
from dealer_assist.integrity.findings import Finding, JournalResult, Kind, Witness
from dealer_assist.integrity.storage import raw_query, raw_rows
from dealer_assist.journal.chain import Row, entry_of
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.events.floor import JournalChecked, KeyPinned
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint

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
        self._journals, self._own = journals, own
        self.home = self._with_predecessors({journal.id for journal in own})
        """This machine's journals, and those that they carry on from."""
        self._pins = [pin for journal in self.at_home for _, pin in noted(journal, KeyPinned)]
        self._trusted = self._with_predecessors(self.home | {pin.journal for pin in self._pins})

    @property
    def at_home(self) -> list[Journal]:
        return [journal for journal in self._journals if journal.id in self.home]

    def _with_predecessors(self, ids: set[str]) -> set[str]:
        links = {j.id: j.identity.continues.journal for j in self._journals if j.identity.continues}
        while more := {links[known] for known in ids if known in links} - ids:
            ids = ids | more
        return ids

    def last_check(
        self, journal: Journal, *, clean: bool = False
    ) -> tuple[Row, JournalChecked] | None:
        mentioning = (journal.id, '"faults":0') if clean else (journal.id,)
        found = [c for home in self.at_home for c in noted(home, JournalChecked, mentioning, 1)]
        sound = [check for check in found if type(check[0].at_ms) is int]
        return max(sound, key=lambda check: check[0].at_ms, default=None)

    def check(self, journal: Journal, result: JournalResult) -> None:
        self._check_key(journal, result)
        present = {other.id for other in self._journals}
        before = journal.identity.continues
        if before and journal.id in self.home and before.journal not in present:
            message = f"The journal that it carries on from, {before.journal:.8}, is missing."
            result.findings.add(Kind.WITNESS, message)
        for other in self._journals:
            link = other.identity.continues
            if link and link.journal == journal.id:
                by = "the journal that carries on from it"
                # A collected copy may lag behind what the successor was restored from.
                if journal.id in self.home or link.seq <= result.head_seq:
                    _witness(journal, result, link.seq, link.hash, by)
        if check := self.last_check(journal, clean=True):
            _agrees(journal, result, check[1].seq, check[1].hash, "an earlier full check")
        if journal not in self._own and journal.id not in self.home and not result.findings:
            _note_witness(
                result, Witness(result.sealed_seq, "this copy, kept apart from its table")
            )

    def _check_key(self, journal: Journal, result: JournalResult) -> None:
        key = journal.identity.public_key
        if any(pin.journal == journal.id and pin.public_key != key for pin in self._pins):
            message = (
                f"Its key, {key_fingerprint(key)}, is not the one that a manager accepted: "
                "the journal was rebuilt under another key."
            )
            result.findings.add(Kind.WITNESS, message, 1)
        elif journal.id not in self._trusted:
            result.findings.add(Kind.WITNESS, "No manager here has accepted this journal's key.", 1)
        if self._own and journal.identity.training != self._own[0].identity.training:
            result.findings.add(Kind.WITNESS, "Training and live journals are in one folder.")


def is_of_desk_elsewhere(
    checkpoint: Checkpoint,
    printed: Sequence[Checkpoint],
    journals: Sequence[Journal],
    own: Sequence[Path],
) -> bool:
    """Whether it is a desk's, `printed` with a table's, and this is not that desk's machine."""
    if checkpoint.place is None or any(journal.id == checkpoint.journal for journal in journals):
        return False
    home = Witnesses(journals, [journal for journal in journals if journal.path in own]).home
    tables = {j.id for j in journals if j.identity.kind is JournalKind.TABLE}
    here = tables.intersection(point.journal for point in printed)
    is_apart = checkpoint.place is DeskPlace.APART
    return bool(here) and all((table in home) == is_apart for table in here)


def check_checkpoint(
    checkpoint: Checkpoint, checked: Sequence[tuple[Journal, JournalResult]]
) -> list[Finding]:
    """Adds to its journal's result. What is returned belongs to no journal here."""
    for journal, result in checked:
        if journal.id == checkpoint.journal:
            _check_against(journal, result, checkpoint)
            return []
    message = (
        f"The checkpoint is of journal {checkpoint.journal:.8}, which is not here: "
        "the journal was swapped or lost, or the checkpoint is another machine's."
    )
    return [Finding(Kind.WITNESS, message)]


def _check_against(journal: Journal, result: JournalResult, checkpoint: Checkpoint) -> None:
    if not checkpoint.is_signed_by(journal.identity.public_key):
        message = (
            "The checkpoint was signed with another key than this journal's: "
            "the journal was rebuilt under a new key, or the checkpoint is forged."
        )
        result.findings.add(Kind.WITNESS, message, 1)
    elif checkpoint.seq > result.head_seq:
        _cut(journal, result, checkpoint.seq, "the checkpoint")
    elif _agrees(journal, result, checkpoint.seq - 1, checkpoint.head.hex(), "the checkpoint"):
        _note_witness(result, Witness(checkpoint.seq, "the checkpoint"))


def _witness(journal: Journal, result: JournalResult, seq: int, stored: str, by: str) -> None:
    if _agrees(journal, result, seq, stored, by):
        _note_witness(result, Witness(seq, by))


def _note_witness(result: JournalResult, witness: Witness) -> None:
    if result.witness is None or witness.seq >= result.witness.seq:
        result.witness = witness


def _agrees(journal: Journal, result: JournalResult, seq: int, seen: str, by: str) -> bool:
    try:
        stored = journal.hash_at(seq)
    except Refusal:
        return False
    if stored is None and seq > result.head_seq:
        _cut(journal, result, seq, by)
    elif stored is not None and stored.hex() != seen:
        message = f"The history up to here is not the one that {by} saw: the chain was rebuilt."
        result.findings.add(Kind.WITNESS, message, seq, _round_at(journal, seq))
    return stored is not None and stored.hex() == seen


def _cut(journal: Journal, result: JournalResult, seq: int, by: str) -> None:
    last = _round_at(journal, result.head_seq)
    message = (
        f"The tail was cut: the journal ends at entry {result.head_seq}"
        f"{f' (round {last})' if last else ''}, but {by} saw it reach entry {seq}."
    )
    if result.file.startswith(f"{COLLECTED}/"):
        message += " This is a copy, which may only be behind: collect, and check again."
    elif journal.path.with_name(MANIFEST).exists():
        message += " This is a backup, which may only be older: check the records it was made from."
    result.findings.add(Kind.WITNESS, message, result.head_seq + 1)


def _round_at(journal: Journal, seq: int) -> int | None:
    with suppress(Refusal):
        for (number,) in raw_query(journal, "SELECT round FROM entries WHERE seq = ?", [seq]):
            return number if type(number) is int else None
    return None
