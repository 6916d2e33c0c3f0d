"""A run of a journal's entries that ends in a seal: what a table publishes, as gzipped JSON."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import MALFORMED, Row, entry_of
from dealer_assist.journal.copies import Unsound, rows_between
from dealer_assist.journal.events.house import JournalOpened
from dealer_assist.journal.faults import Damaged, NewerFormat
from dealer_assist.journal.lineage import tip_of
from dealer_assist.journal.reader import Journal, is_hex
from dealer_assist.journal.schema import current_format
from dealer_assist.journal.walk import SEAL, Break, walk

ENTRIES_PER_SEGMENT = 2000
LARGEST_BYTES = 32 * 2**20
"""Far above any real file, packed or unpacked."""
_BREAKS = {
    Break.MISSING: "is missing",
    Break.CHANGED: "does not match its hash",
    Break.UNREADABLE_SEAL: "cannot be read",
    Break.FALSE_SEAL: "is not sealed with the table's key",
}
_GZIP = 31
_Content = TypeVar("_Content")


class IncompleteFile(Refusal):
    """A file that may yet become whole. A copy in progress and a corrupted file look alike."""

    def __init__(self) -> None:
        super().__init__("incomplete", "The file is not whole.")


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
            raise Damaged(f"entries {after_seq} to {end} cannot be read")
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
        raise Unsound("a file is far too large")
    if not inflater.eof:
        raise IncompleteFile
    return text


def parse(text: bytes, kind: type[_Content]) -> _Content:
    try:
        version = msgspec.json.decode(text, type=_Versioned).format
        if version > current_format():
            raise NewerFormat(f"format {version}")
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Unsound(f"a file cannot be understood ({str(error)[:80]})") from error


def unpack(packed: bytes) -> Segment:
    segment = parse(inflate(packed), Segment)
    check_identity(segment.table)
    if not segment.rows:
        raise Unsound("a file holds no entries")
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
        raise Unsound("a journal's first entry makes no sense")


def sound_part(segment: Segment, identity: JournalOpened) -> tuple[list[Row], str]:
    """The entries that `identity`'s key has sealed, and what is wrong with the rest, if any."""
    rows, sealed = segment.rows, 0
    walked = walk(rows, segment.first_seq - 1, segment.previous, identity)
    for place, (row, broken) in enumerate(walked):
        if fault := _fault(row, broken, identity):
            return rows[:sealed], f"entry {segment.first_seq + place} {fault}"
        if row.type == SEAL:
            sealed = place + 1
    return rows[:sealed], "" if sealed == len(rows) else f"entry {rows[-1].seq} is not sealed"


def _fault(row: Row, broken: Break | None, identity: JournalOpened) -> str:
    try:
        if broken is Break.UNREADABLE_SEAL:
            # A newer program's seal is no fault, and raises `NewerFormat` here.
            entry_of(row)
        if broken:
            return _BREAKS[broken]
        is_foreign = row.seq == 1 and entry_of(row).event != identity
    except (*MALFORMED, Damaged):
        return _BREAKS[Break.UNREADABLE_SEAL]
    return "belongs to another journal" if is_foreign else ""
