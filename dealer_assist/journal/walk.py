"""The one walk along a chain of entries, wherever they come from."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Protocol

from dealer_assist.journal.chain import MALFORMED, Row, entry_of, follows
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.events.house import Sealed
from dealer_assist.journal.faults import JournalFault
from dealer_assist.journal.seals import is_signed, seal_message

SEAL = TYPE_NAMES[Sealed]
# These are hashed as NULL is, so the hash alone would let them through.
_LIKE_NULL = frozenset({0, "", b""})


class Signer(Protocol):
    """Whose seals these should be. A journal's first entry says so."""

    @property
    def journal(self) -> str: ...

    @property
    def public_key(self) -> str: ...


class Break(Enum):
    MISSING = auto()
    """The row's number is not the next one."""
    CHANGED = auto()
    UNREADABLE_SEAL = auto()
    """`entry_of` raises the reason: the seal is spoilt, or is in a newer format."""
    FALSE_SEAL = auto()


def walk(
    rows: Iterable[Row],
    after_seq: int,
    previous: bytes,
    signer: Signer | None,
    *,
    compare_hashes: bool = True,
) -> Iterator[tuple[Row, Break | None]]:
    """Each row, and how it breaks the chain if it does. Its columns may hold anything.

    `previous` is the hash of the entry `after_seq`. With no `signer`, seals are not verified.
    After a break the walk goes on from that row, so that one change gives one break.
    """
    for row in rows:
        if row.seq != after_seq + 1:
            yield row, Break.MISSING
        elif (
            row.round in _LIKE_NULL
            or row.box in _LIKE_NULL
            or (compare_hashes and not follows(previous, row))
        ):
            yield row, Break.CHANGED
        elif signer and row.type == SEAL:
            yield row, _break_in_seal(signer, row, previous)
        else:
            yield row, None
        after_seq, previous = row.seq, row.hash


def _break_in_seal(signer: Signer, row: Row, previous: bytes) -> Break | None:
    try:
        seal = entry_of(row).event
        message = seal_message(signer.journal, row.seq, row.round, row.at_ms, previous)
    except (JournalFault, *MALFORMED):
        return Break.UNREADABLE_SEAL
    holds = isinstance(seal, Sealed) and is_signed(signer.public_key, message, seal.signature)
    return None if holds else Break.FALSE_SEAL
