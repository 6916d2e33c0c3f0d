"""The rows of a sheet that hold play, each read by the nearest header above it."""

import re
from collections.abc import Generator, Iterator, Sequence
from itertools import islice, tee
from operator import itemgetter

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.sheets.columns import READ, REQUIRED, STAKES, Cells
from dealer_assist.sheets.files.cells import CoveredCell, is_filled, stripped
from dealer_assist.sheets.files.opening import SheetFile
from dealer_assist.sheets.findings import Place, SheetFindings
from dealer_assist.sheets.layout.header import NumberedRows, SheetHeader, read_top
from dealer_assist.sheets.layout.headings import MONEY_COLUMNS
from dealer_assist.sheets.values.words import is_nothing, read_cards

_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|sum\b", re.IGNORECASE)
_CARD = re.compile(r"(?:10|[2-9TJQKA]) ?[shdc♠-♧?]", re.IGNORECASE)
_ROWS_SAMPLED = 100
# A stake or a count merged over two boxes could be each one's, or their sum.
_NEVER_SHARED = ("box", *STAKES, "exchange", "discards", "reshuffled", "cards", "paid")


class SheetBody:
    def __init__(self, file: SheetFile, findings: SheetFindings) -> None:
        self._file, self._findings = file, findings
        self.currencies: dict[str, Place] = {}
        """Those that the headers name, once the rows have been read."""

    def rows(self) -> Iterator[tuple[Place, Cells]]:
        """Of every worksheet that has a header."""
        numbered = [(title, enumerate(rows, start=1)) for title, rows in self._file.worksheets()]
        pages = [(title, rows, read_top(rows)) for title, rows in numbered]
        best = max((top for _, _, top in pages), key=lambda top: top.header.fit, default=None)
        if best is None or best.header.fit < 2:
            raise self._findings.refusal(
                f"No header was found in the first {limits.HEADER_WITHIN_ROWS} rows. A hand sheet "
                "has the columns round, box, ante, decision, cards and dealer."
            )
        if best.header.missing:
            self._check(best.header, Place(0, best.number))
        for index, (title, rows, top) in enumerate(pages):
            place = Place(index, top.number, title if len(pages) > 1 else "")
            if not top.header.missing:
                for number in top.play_above:
                    self._findings.warn(place._replace(row=number), "Left out: above the header.")
                yield from self._worksheet(rows, top.header, place)
            elif top.is_filled or any(is_filled(row) for _, row in rows):
                lacks = " or ".join(top.header.missing)
                cause = f"{lacks} column" if top.header.inputs_found > 2 else "header"
                self._findings.note(f"Worksheet {title!r} is left out: it has no {cause}.")

    def _worksheet(
        self, rows: NumberedRows, header: SheetHeader, top: Place
    ) -> Iterator[tuple[Place, Cells]]:
        while True:
            self._check(header, top)
            if len(header.candidates.get("dealer", ())) > 1:
                rows, header.positions["dealer"] = _dealers_cards(rows, header.candidates["dealer"])
            following = yield from self._section(rows, header, top)
            if following is None:
                return
            place, later = following
            for column in MONEY_COLUMNS:
                if column in header.positions and column not in (*later.positions, *REQUIRED):
                    cause = f"This header has no {column!r} column, unlike {top.lower}."
                    self._findings.warn(place, cause)
            top, header = place, later

    def _check(self, header: SheetHeader, top: Place) -> None:
        if fault := header.fault():
            raise self._findings.refusal(f"{top}: {fault}")
        for note in header.ignored_columns():
            self._findings.note(note)
        for sign in header.currencies:
            self.currencies.setdefault(sign, top)
        self._findings.header_at(top, header.positions)

    def _section(
        self, rows: NumberedRows, header: SheetHeader, top: Place
    ) -> Generator[tuple[Place, Cells], None, tuple[Place, SheetHeader] | None]:
        """The rows as far as another header, which is returned."""
        width, separator = len(header.titles), self._file.separator
        # A row's last cell is made empty, to stand for each column that the sheet lacks.
        pick = itemgetter(*(header.positions.get(column, -1) for column in READ))
        cut_short: list[Place] = []
        place = top
        for number, row in rows:
            place, length = Place(top.page, number, top.worksheet), len(row)
            fault = _shape_fault(row, header, separator) if separator else None
            if separator and 0 < length < width and len(cut_short) < 2:
                cut_short.append(place)
            row += [""] * max(width + 1 - length, 1)
            cells = dict(zip(READ, map(stripped, pick(row)), strict=True))
            if not (cells["box"].isdigit() and cells["decision"]):
                if row[:length] == header.titles or not is_filled(row):
                    continue
                if _is_header(later := SheetHeader(row[:length])):
                    return place, later
                if self._is_filler(row, cells, place):
                    continue
            if not separator and CoveredCell in map(type, row):
                fault = _fill_in_merged(cells, pick(row), top)
            if fault:
                self._findings.fault(place, fault)
            else:
                yield place, cells
        if cut_short == [place] and place.row > top.row + 1 and cells["box"]:
            self._findings.warn(place, "Only the last row lacks cells. Was the file cut short?")
        return None

    def _is_filler(self, row: list[str], cells: Cells, place: Place) -> bool:
        """Ruled lines, totals and remarks."""
        if not any(cell.strip("-=: ") for cell in cells.values()):
            return True
        first = _first_filled(row)
        play = {cells["decision"], cells["cards"], cells["dealer"]} - {first, ""}
        is_remark = first.startswith(("#", "```")) and not cells["box"].isdigit()
        if (is_remark or _TOTAL.match(first)) and not play:
            self._findings.warn(place, "Left out, as a total or a remark.")
            return True
        return False


def _is_header(header: SheetHeader) -> bool:
    """Also one that lacks a column, since the rows below it no longer fit the header above."""
    if not header.missing:
        return True
    is_most_of_one = len(header.missing) <= 2 and header.inputs_found > 2
    return is_most_of_one and not _TOTAL.match(_first_filled(header.titles))


def _first_filled(row: Sequence[str]) -> str:
    return next(cell.strip() for cell in row if cell.strip())


def _shape_fault(row: list[str], header: SheetHeader, separator: str) -> str | None:
    if any(map(str.strip, row[len(header.titles) :])):
        return (
            "It has more cells than the header. "
            f"Put quotation marks round a value that holds {separator!r}."
        )
    for line in "".join(row).splitlines()[1:]:
        swallowed = line.split(separator)
        reaches = len(swallowed) > max(header.positions[column] for column in REQUIRED)
        if reaches and swallowed[header.positions["box"]].strip(' "').isdigit():
            return "A quotation mark is left open, and takes in the rows below."
    return None


def _fill_in_merged(cells: Cells, picked: Sequence[str], top: Place) -> str | None:
    """Make the cells as they look on screen. Returns the fault if that cannot be relied on."""
    for column, cell in zip(READ, picked, strict=True):
        if isinstance(cell, CoveredCell) and cell.top_row > top.row:
            cells[column] = shown = stripped(cell.shown)
            if column in _NEVER_SHARED and not is_nothing(shown) and shown != "0":
                merged = f"{column.capitalize()} is merged with row {cell.top_row}"
                return f"{merged}: give each box its own cell."
    return None


def _dealers_cards(rows: NumberedRows, candidates: list[int]) -> tuple[NumberedRows, int]:
    """Beside "dealer hand", "dealer" is a name, or else the cards, and the other their rank.

    Only the cells below can tell. The rows come back unspent.
    """
    rows, ahead = tee(rows)
    misfits = dict.fromkeys(candidates, 0)
    for _, row in islice(ahead, _ROWS_SAMPLED):
        if not SheetHeader(row).missing:
            break
        for position in candidates:
            cell = row[position].strip() if position < len(row) else ""
            # A mistyped hand must still count, and a name such as Thaddeus must not.
            if len(_CARD.findall(cell)) > 3:
                return rows, position
            misfits[position] += not _holds_cards(cell)
    return rows, min(candidates, key=misfits.__getitem__)


def _holds_cards(cell: str) -> bool:
    try:
        read_cards(cell)
    except Refusal:
        return False
    return True
