"""Cells merged down several rows of a worksheet, which store their value in the top row alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO

from dealer_assist.sheets import limits

_RANGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=.([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_LONGEST_TAG = 200
_Ranges = dict[int, dict[int, int]]
"""By top row and then by position in the row: the bottom row."""


class Covered(str):
    """An empty cell that lies under the merged cell from `top_row`, which shows `shown`."""

    __slots__ = ("shown", "top_row")
    shown: str
    top_row: int


def merged_ranges(xml: IO[bytes]) -> _Ranges:
    """They come after the rows, and parsing those twice would double the time."""
    ranges: _Ranges = defaultdict(dict)
    unfinished = b""
    while block := xml.read(limits.MB):
        text, start, last_tag = (unfinished + block).rpartition(b"<")
        unfinished = start + last_tag[:_LONGEST_TAG]
        for letters, top, bottom in _RANGE.findall(text) if b"mergeCell" in text else ():
            position = _position(letters)
            if int(bottom) > int(top) and position < limits.MOST_COLUMNS:
                ranges[int(top)][position] = int(bottom)
    return ranges


def mark_merged(rows: Iterator[list[str]], ranges: _Ranges) -> Iterator[list[str]]:
    reaching: dict[int, tuple[int, Covered]] = {}
    for number, row in enumerate(rows, start=1):
        reaching = {position: cell for position, cell in reaching.items() if cell[0] >= number}
        for position, (_, covered) in reaching.items():
            row.extend([""] * (position + 1 - len(row)))
            row[position] = row[position] or covered
        for position, bottom in ranges.get(number, {}).items():
            if position < len(row) and row[position].strip():
                covered = Covered()
                covered.shown, covered.top_row = row[position], number
                reaching[position] = (bottom, covered)
        yield row


def _position(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1
