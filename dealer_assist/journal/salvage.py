"""Finding the entries in a file that SQLite cannot read.

A cut or torn file can lose the few pages that lead to all the others, so no query reaches rows
that are still whole. This walks the pages themselves, by SQLite's documented file format.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from dealer_assist.journal.chain import Row
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.schema import create_search_tables

_PAGE_BYTES = 4096
"""SQLite's default, which journals keep. The file's own header may be what was lost."""
_TABLE_LEAF = 13
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)
_COLUMN_TYPES = (
    *(int | None, int | None, int | None, int, int, int),
    *(str, str, int, bytes, str, bytes),
)
_kept_open: list[BinaryIO] = []


def salvaged_copy(path: Path) -> sqlite3.Connection:
    """A temporary database of the entries found, with empty search tables."""
    copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    copy.execute(f"CREATE TABLE entries (seq INTEGER PRIMARY KEY, {', '.join(Row._fields[1:])})")
    copy.execute("BEGIN")
    with suppress(OSError):
        file = path.open("rb")
        try:
            insert = f"INSERT OR IGNORE INTO entries VALUES ({','.join('?' * len(Row._fields))})"
            copy.executemany(insert, _rows(file))
        finally:
            _close(file, path)
    copy.execute("CREATE INDEX by_round ON entries (round)")
    copy.execute("CREATE INDEX by_type ON entries (type) WHERE round IS NULL")
    create_search_tables(copy)
    copy.execute("COMMIT")
    return copy


def _close(file: BinaryIO, path: Path) -> None:
    # On POSIX, closing any handle to a file drops every lock that this process holds on it.
    if os.name == "posix" and path.with_name(path.name + "-shm").exists():
        _kept_open.append(file)
    else:
        file.close()


def _page(file: BinaryIO, number: int) -> bytes:
    file.seek((number - 1) * _PAGE_BYTES)
    return file.read(_PAGE_BYTES)


def _rows(file: BinaryIO) -> Iterator[list[object]]:
    number = 2
    while page := _page(file, number):
        if page[0] == _TABLE_LEAF:
            count = min(int.from_bytes(page[3:5]), _PAGE_BYTES // 2)
            for pointer in range(8, 8 + 2 * count, 2):
                with suppress(IndexError, ValueError):
                    seq, record = _cell(file, page, int.from_bytes(page[pointer : pointer + 2]))
                    values = _values(record)
                    if 0 < seq < 2**63 and all(map(isinstance, values, _COLUMN_TYPES)):
                        yield [seq, *values[1:]]
        number += 1


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 127
        if data[place] < 128:
            return value, place + 1
    raise ValueError("no entry has so large a number")


def _cell(file: BinaryIO, page: bytes, at: int) -> tuple[int, bytes]:
    size, at = _varint(page, at)
    seq, at = _varint(page, at)
    most, least = _PAGE_BYTES - 35, (_PAGE_BYTES - 12) * 32 // 255 - 23
    if size <= most:
        return seq, page[at : at + size]
    local = least + (size - least) % (_PAGE_BYTES - 4)
    local = least if local > most else local
    record, link = bytearray(page[at : at + local]), page[at + local : at + local + 4]
    seen = {0}
    while len(record) < size and (number := int.from_bytes(link)) not in seen:
        seen.add(number)
        overflow = _page(file, number)
        link = overflow[:4]
        record += overflow[4:]
    return seq, bytes(record[:size])


def _values(record: bytes) -> list[object]:
    start, at = _varint(record, 0)
    header_end = start
    values: list[object] = []
    while at < header_end and len(values) <= len(Row._fields):
        kind, at = _varint(record, at)
        size = _INTEGER_BYTES[kind] if kind < 7 else max(kind - 12, 0) // 2
        data = record[start : start + size]
        start += size
        if kind >= 12:
            values.append(data.decode() if kind % 2 else data)
        elif kind in (8, 9):
            values.append(kind - 8)
        else:
            values.append(int.from_bytes(data, signed=True) if kind else None)
    if len(values) != len(Row._fields) or start != len(record):
        raise ValueError("not a whole entry")
    return values
