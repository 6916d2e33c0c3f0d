"""Which of a table's pictures a data folder must hold, and what has become of each."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeVar

from dealer_assist.data_folder import APART, restored_marker
from dealer_assist.integrity.checks import Checker, JournalTask
from dealer_assist.integrity.result import Finding, JournalResult, Kind
from dealer_assist.integrity.storage import raw_query
from dealer_assist.integrity.witnesses import noted
from dealer_assist.journal.chain import Row
from dealer_assist.journal.events.camera import PicturesDeleted, PicturesLost, PicturesReceived
from dealer_assist.journal.kept_files import Condition, KeptFiles
from dealer_assist.journal.reader import Journal
from dealer_assist.text import _

_Note = TypeVar("_Note", PicturesDeleted, PicturesReceived)
_LAST = 2**63 - 1
# A file that could not be removed at once is tried again for this many deletions.
_DELETIONS_RETRIED = 7
_NAMED = """
    SELECT seq, round, json_extract(CAST(payload AS TEXT), '$.picture') AS picture FROM entries
    WHERE {} AND type = 'hand_read' AND typeof(round) = 'integer' AND json_valid(payload)
        AND typeof(picture) = 'text' AND picture != ''"""
_LAST_ROUND_IF_NOT_CLOSED = """
    SELECT max(round) FROM entries WHERE typeof(round) = 'integer' AND 'program_started' = (
        SELECT type FROM entries WHERE round IS NULL
        AND type IN ('program_started', 'program_stopped') ORDER BY seq DESC LIMIT 1)"""


class NamedPicture(NamedTuple):
    seq: int
    round: int
    sha256: str


class Fate(Enum):
    KEPT = auto()
    DELETED = auto()
    LOST = auto()
    AWAITED = auto()
    CHANGED = auto()
    REMOVED = auto()
    UNREADABLE = auto()

    @property
    def is_fault(self) -> bool:
        return self in (Fate.CHANGED, Fate.REMOVED, Fate.UNREADABLE)

    @property
    def text(self) -> str:
        return {
            Fate.KEPT: _("The picture matches the hash in the hand's entry."),
            Fate.DELETED: _("The picture was deleted when its time was over."),
            Fate.LOST: _("The table stopped before the picture had reached its disk."),
            Fate.AWAITED: _("The picture has not arrived from the table."),
            Fate.CHANGED: _("The picture of this hand was changed."),
            Fate.REMOVED: _("The picture of this hand was removed, and no deletion is logged."),
            Fate.UNREADABLE: _("The picture of this hand cannot be read from the disk."),
        }[self]


def pictures_of_rounds(table: Journal, first: int, last: int = _LAST) -> list[NamedPicture]:
    return _named(table, "round BETWEEN ? AND ?", (first, last))


def pictures_of_entries(table: Journal, first: int, last: int) -> list[NamedPicture]:
    return _named(table, "seq BETWEEN ? AND ?", (first, last))


def _named(table: Journal, where: str, ends: tuple[int, int]) -> list[NamedPicture]:
    return list(map(NamedPicture._make, raw_query(table, _NAMED.format(where), ends)))


class PictureLedger:
    """What is logged of one table's pictures. Each machine answers for its own folder alone."""

    def __init__(self, folder: Path, own: Sequence[Journal], table: Journal) -> None:
        self.table, self.files = table, KeptFiles(folder)
        self.sources: list[tuple[Journal, int]] = []
        """The entries that this rests on."""
        self._deletions = self._latest(own, PicturesDeleted, _DELETIONS_RETRIED)
        self.deleted = next(iter(self._deletions), PicturesDeleted(table.id, 0, (), 0))
        self.received = {
            run for note in self._latest(own, PicturesReceived, 1) for run in note.rounds
        }
        lost = list(noted(table, PicturesLost))
        self.sources += [(table, row.seq) for row, note in lost]
        self._lost = {sha256 for row, note in lost for sha256 in note.pictures}
        is_copy = restored_marker(table.path).exists() or folder.parent.match(str(APART))
        self.is_taken_here = any(table.path == journal.path for journal in own) and not is_copy

    def _latest(self, own: Sequence[Journal], kind: type[_Note], most: int) -> list[_Note]:
        found: list[tuple[Row, _Note]] = []
        for journal in own:
            notes = list(noted(journal, kind, (self.table.id,), most))
            self.sources += [(journal, row.seq) for row, note in notes[:1]]
            found += notes
        # Rounds only go forward, whatever the clock does.
        found.sort(key=lambda pair: (getattr(pair[1], "upto_round", 0), pair[0].seq), reverse=True)
        return [note for row, note in found]

    def is_deleted(self, number: int) -> bool:
        return number <= self.deleted.upto_round and number not in self.deleted.spared

    def is_received(self, number: int) -> bool:
        return any(first <= number <= last for first, last in self.received)

    def is_lost(self, sha256: str) -> bool:
        return sha256 in self._lost

    def current(self) -> list[NamedPicture]:
        """Those whose time is not over."""
        later = pictures_of_rounds(self.table, self.deleted.upto_round + 1)
        return [*self.of_rounds(self.deleted.spared), *later]

    def lately_deleted(self) -> list[NamedPicture]:
        retried = self._deletions[_DELETIONS_RETRIED - 1 :]
        first = retried[0].upto_round + 1 if retried else 1
        once_spared = {number for note in self._deletions for number in note.spared}
        named = pictures_of_rounds(self.table, first, self.deleted.upto_round)
        named += self.of_rounds(number for number in once_spared if number < first)
        return [picture for picture in named if self.is_deleted(picture.round)]

    def of_rounds(self, numbers: Iterable[int]) -> list[NamedPicture]:
        return [named for n in sorted(numbers) for named in pictures_of_rounds(self.table, n, n)]

    def fate(self, number: int, sha256: str) -> Fate:
        condition = self.files.condition(sha256)
        if condition is Condition.SOUND:
            return Fate.KEPT
        if self.is_deleted(number):
            return Fate.DELETED
        if self.is_lost(sha256):
            return Fate.LOST
        if condition is not Condition.MISSING:
            return Fate.CHANGED if condition is Condition.CHANGED else Fate.UNREADABLE
        return Fate.REMOVED if self.is_taken_here or self.is_received(number) else Fate.AWAITED


def all_pictures(checker: Checker, task: JournalTask) -> Iterator[Finding]:
    return check_pictures(checker.folder, checker.witnesses.own, task.journal, task.result)


def check_pictures(
    folder: Path,
    own: Sequence[Journal],
    table: Journal,
    result: JournalResult,
    rounds: Iterable[int] | None = None,
) -> Iterator[Finding]:
    """Those of `rounds`, or else all whose time is not over."""
    ledger, suspect = PictureLedger(folder, own, table), []
    for named in ledger.current() if rounds is None else ledger.of_rounds(rounds):
        fate = ledger.fate(named.round, named.sha256)
        result.pictures += fate is Fate.KEPT
        result.pictures_awaited += fate is Fate.AWAITED
        suspect += [named] if fate.is_fault else []
    # A window may have deleted some meanwhile. It logs that first.
    ledger = PictureLedger(folder, own, table) if suspect else ledger
    for seq, number, sha256 in suspect:
        if (fate := ledger.fate(number, sha256)).is_fault:
            yield Finding(Kind.PICTURE, _fault_text(ledger, number, sha256, fate), seq, number)


def _fault_text(ledger: PictureLedger, number: int, sha256: str, fate: Fate) -> str:
    """It stays a fault until the table itself logs the loss, since a running table looks alike."""
    [(last,)] = raw_query(ledger.table, _LAST_ROUND_IF_NOT_CLOSED, ())
    if ledger.is_taken_here and last and number >= last - 1 and ledger.files.is_torn(sha256):
        advice = _("If the table has just lost power, start it, and then verify again.")
        return f"{fate.text} {advice}"
    return fate.text
