"""A run of a journal's entries that ends in a seal: what a table publishes, as gzipped JSON."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import MALFORMED, Row, entry_of
from dealer_assist.journal.copies import rows_between
from dealer_assist.journal.events.house import JournalOpened
from dealer_assist.journal.faults import Damaged, NewerFormat
from dealer_assist.journal.flaws import Flaw, FlawKind, Unsound
from dealer_assist.journal.lineage import tip_of
from dealer_assist.journal.reader import Journal, is_hex
from dealer_assist.journal.schema import current_format
from dealer_assist.journal.walk import SEAL, Break, walk
from dealer_assist.text import _

ENTRIES_PER_SEGMENT = 2000
LARGEST_BYTES = 32 * 2**20
"""Far above any real file, packed or unpacked."""
_BREAKS = {
    Break.MISSING: FlawKind.MISSING,
    Break.CHANGED: FlawKind.CHANGED,
    Break.UNREADABLE_SEAL: FlawKind.UNREADABLE,
    Break.FALSE_SEAL: FlawKind.FALSE_SEAL,
}
_GZIP = 31
_Content = TypeVar("_Content")


class IncompleteFile(Refusal):
    """A file that may yet become whole. A copy in progress and a corrupted file look alike."""

    def __init__(self) -> None:
        super().__init__("incomplete", _("The file is not whole."))


class _Versioned(msgspec.Struct):
    format: int


@dataclass(frozen=True, slots=True)
class Segment:
    format: int
    table: JournalOpened
    """Lets the file be checked alone. The desk goes by the key in its own copy."""
    previous: bytes
    """The hash of the entry before the first."""
    rows: list[Row]

    @property
    def first_seq(self) -> int:
        return self.rows[0].seq

    @property
    def last_seq(self) -> int:
        return self.rows[-1].seq

    @property
    def tip(self) -> str:
        return tip_of(self.rows[-1].hash)


def segments_of(journal: Journal, after_seq: int, upto_seq: int) -> Iterator[Segment]:
    """Both ends are seals, or 0. No read is left open while the caller waits on a share."""
    while after_seq < upto_seq:
        seal = journal.next_seal(after_seq + ENTRIES_PER_SEGMENT)
        end = min(seal.seq, upto_seq) if seal else upto_seq
        rows = rows_between(journal, after_seq, end)
        previous = journal.hash_at(after_seq)
        if previous is None or not rows or not isinstance(rows[-1].hash, bytes):
            raise Damaged(
                _("Entries {first} to {last} cannot be read.").format(first=after_seq, last=end)
            )
        yield Segment(current_format(), journal.identity, previous, rows)
        after_seq = end


def pack(content: object) -> bytes:
    return zlib.compress(msgspec.json.encode(content), 3, _GZIP)


def inflate(packed: bytes) -> bytes:
    """Gzip's own length and checksum tell a whole file from a half-copied one."""
    inflater = zlib.decompressobj(_GZIP)
    try:
        text = inflater.decompress(packed, LARGEST_BYTES)
    except zlib.error as error:
        raise IncompleteFile from error
    if len(text) == LARGEST_BYTES:
        raise Unsound(FlawKind.TOO_LARGE)
    if not inflater.eof:
        raise IncompleteFile
    return text


def parse(text: bytes, kind: type[_Content]) -> _Content:
    try:
        version = msgspec.json.decode(text, type=_Versioned).format
        if version > current_format():
            raise NewerFormat(_("format {number}").format(number=version))
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unsound(FlawKind.MALFORMED, detail=str(error)[:80]) from error


def unpack(packed: bytes) -> Segment:
    segment = parse(inflate(packed), Segment)
    check_identity(segment.table)
    if not segment.rows:
        raise Unsound(FlawKind.EMPTY)
    return segment


def check_identity(identity: JournalOpened) -> None:
    """Ids become file names, and the rest is shown before anyone has vouched for it."""
    before = identity.continues
    sound = (
        is_hex(identity.journal, 16)
        and is_hex(identity.public_key, 32)
        and 0 < len(identity.name) <= 200
        and 0 < identity.first_round < 2**62
        and (not before or is_hex(before.journal, 16))
        and (not before or 0 < before.seq < 2**62)
    )
    if not sound:
        raise Unsound(FlawKind.BAD_IDENTITY)


def sound_part(segment: Segment, identity: JournalOpened) -> tuple[list[Row], Flaw | None]:
    """The entries that `identity`'s key has sealed, and what is wrong with the rest, if any."""
    rows, sealed = segment.rows, 0
    walked = walk(rows, segment.first_seq - 1, segment.previous, identity)
    for place, (row, broken) in enumerate(walked):
        if kind := _flaw_in(row, broken, identity):
            return rows[:sealed], Flaw(kind, segment.first_seq + place)
        if row.type == SEAL:
            sealed = place + 1
    return rows[:sealed], None if sealed == len(rows) else Flaw(FlawKind.UNSEALED, rows[-1].seq)


def _flaw_in(row: Row, broken: Break | None, identity: JournalOpened) -> FlawKind | None:
    try:
        if broken is Break.UNREADABLE_SEAL:
            # A newer program's seal is no fault, and raises `NewerFormat` here.
            entry_of(row)
        if broken:
            return _BREAKS[broken]
        is_foreign = row.seq == 1 and entry_of(row).event != identity
    except (*MALFORMED, Damaged):
        return FlawKind.UNREADABLE
    return FlawKind.FOREIGN if is_foreign else None
