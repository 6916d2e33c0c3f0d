"""Cells merged down several rows of a worksheet, which store their value in the top row alone.

openpyxl lists them only for a worksheet held whole in memory, which a large sheet cannot be.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO

from openpyxl.utils import coordinate_to_tuple

from dealer_assist.sheets import limits
from dealer_assist.sheets.files.cells import CoveredCell

_RANGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=.([A-Z]{1,3}\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_LONGEST_TAG = 200


def with_merged_cells(rows: Iterator[list[str]], xml: IO[bytes]) -> Iterator[list[str]]:
    bottoms = _bottom_rows(xml)
    reaching: dict[int, tuple[int, CoveredCell]] = {}
    for number, row in enumerate(rows, start=1):
        reaching = {position: cell for position, cell in reaching.items() if cell[0] >= number}
        for position, (_, covered) in reaching.items():
            row.extend([""] * (position + 1 - len(row)))
            row[position] = row[position] or covered
        for position, bottom in bottoms.get(number, {}).items():
            if position < len(row) and row[position].strip():
                covered = CoveredCell()
                covered.shown, covered.top_row = row[position], number
                reaching[position] = (bottom, covered)
        yield row


def _bottom_rows(xml: IO[bytes]) -> dict[int, dict[int, int]]:
    """By top row and position. They follow the rows, and parsing those twice doubles the time."""
    bottoms: dict[int, dict[int, int]] = defaultdict(dict)
    unfinished = b""
    while block := xml.read(limits.MB):
        text, start, last_tag = (unfinished + block).rpartition(b"<")
        unfinished = start + last_tag[:_LONGEST_TAG]
        for corner, bottom in _RANGE.findall(text) if b"mergeCell" in text else ():
            top, column = coordinate_to_tuple(corner.decode())
            if int(bottom) > top and column <= limits.MOST_COLUMNS:
                bottoms[top][column - 1] = int(bottom)
    return bottoms
