"""Entries, and the hashes that bind each to all before it."""

import struct
from hashlib import sha256
from typing import NamedTuple

from dealer_assist.journal.codec import Event, decode

NONCE_BYTES = 16
FIRST_PREVIOUS_HASH = bytes(32)

MALFORMED = (struct.error, TypeError, AttributeError, ValueError, OverflowError)
"""What hashing raises for a value of the wrong type or size."""

_BODY_HEADER = struct.Struct(">qhIHBHH").pack
_POSITION = struct.Struct(">QQB").pack


class Row(NamedTuple):
    """An entry exactly as stored."""

    seq: int
    round: int | None
    box: int | None
    at_ms: int
    """Milliseconds since 1970, UTC."""
    offset_min: int
    part: int
    """Its place among the entries of one command: 0 begins a new command."""
    actor: str
    type: str
    version: int
    nonce: bytes
    """Random, so a withheld body cannot be guessed from its hash. On part 0, the command id."""
    payload: bytes
    hash: bytes


class Entry(NamedTuple):
    """An entry as understood."""

    seq: int
    at_ms: int
    part: int
    actor: str
    event: Event


def entry_of(row: Row) -> Entry:
    return Entry(
        row.seq, row.at_ms, row.part, row.actor, decode(row.type, row.version, row.payload)
    )


def body_hash(row: Row) -> bytes:
    """Covers all but the entry's position, so a body can be withheld and the chain still check."""
    _, _, _, at_ms, offset_min, part, actor, kind, version, nonce, payload, _ = row
    who, what = actor.encode(), kind.encode()
    header = _BODY_HEADER(at_ms, offset_min, part, version, len(nonce), len(who), len(what))
    return sha256(b"".join((header, nonce, who, what, payload))).digest()


def link_hash(previous: bytes, seq: int, number: int | None, box: int | None, body: bytes) -> bytes:
    return sha256(previous + _POSITION(seq, number or 0, box or 0) + body).digest()


def entry_hash(previous: bytes, row: Row) -> bytes:
    return link_hash(previous, row.seq, row.round, row.box, body_hash(row))


def follows(previous: bytes, row: Row) -> bool:
    """Whether `row` is as written after the entry with this hash. Its columns may hold anything."""
    try:
        return entry_hash(previous, row) == row.hash
    except MALFORMED:
        return False
