"""Cells merged down several rows of a worksheet, which store their value in the top row alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from openpyxl.utils import range_boundaries

from dealer_assist.sheets import limits
from dealer_assist.sheets.files.cells import CoveredCell


def with_merged_cells(rows: Iterator[list[str]], ranges: Iterable[str]) -> Iterator[list[str]]:
    bottoms: dict[int | None, dict[int, int]] = defaultdict(dict)
    for left, top, _right, bottom in map(range_boundaries, ranges):
        if left and bottom and bottom != top and left <= limits.MOST_COLUMNS:
            bottoms[top][left - 1] = bottom
    reaching: dict[int, tuple[int, CoveredCell]] = {}
    for number, row in enumerate(rows, start=1):
        reaching = {position: cell for position, cell in reaching.items() if cell[0] >= number}
        for position, (_bottom, covered) in reaching.items():
            row.extend([""] * (position + 1 - len(row)))
            row[position] = row[position] or covered
        for position, bottom in bottoms.get(number, {}).items():
            if position < len(row) and row[position]:
                covered = CoveredCell()
                covered.shown, covered.top_row = row[position], number
                reaching[position] = (bottom, covered)
        yield row
