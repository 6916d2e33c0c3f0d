"""From a file to the rows under its header, whatever the file's format."""

import os
import re
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO, cast

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.sheets.amounts import Number
from dealer_assist.sheets.columns import REQUIRED, Cells, Header
from dealer_assist.sheets.findings import Findings, Place
from dealer_assist.sheets.text_file import TextFile

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"SQLite format": "a database",
    b"\x1f\x8b": "a compressed file",
}
_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|sum\b", re.IGNORECASE)
_Numbered = Iterator[tuple[int, list[str]]]


@contextmanager
def open_sheet(path: Path) -> Iterator[BinaryIO]:
    """A file that can be read more than once, even if `path` is a pipe."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal("cannot_read", f"Cannot read {path}: {error.strerror}.") from error
    with file:
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            _check_size(status.st_size)
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            while block := file.read(limits.MB):
                _check_size(copy.tell() + copy.write(block))
            copy.seek(0)
            yield cast("BinaryIO", copy)


def _check_size(size: int) -> None:
    if size > limits.LARGEST_FILE_BYTES:
        raise limits.too_large(f"it has {size // limits.MB:,} MB")


class Grid:
    def __init__(self, file: BinaryIO, encoding: str | None, findings: Findings) -> None:
        self._findings = findings
        self.text: TextFile | None = None
        start = file.read(16)
        for mark, kind in _OTHER_FORMATS.items():
            if start.startswith(mark):
                raise Refusal("bad_sheet", f"This is {kind}. Save the sheet as xlsx or CSV.")
        if not start:
            raise Refusal("bad_sheet", "The file is empty.")
        if start.startswith(b"PK\x03\x04"):
            from dealer_assist.sheets.workbook import Workbook

            book = Workbook(file)
            self.row_count = book.row_count
            self._pages = [(title, book.rows(index)) for index, title in enumerate(book.titles)]
        else:
            self.text = TextFile(file, encoding)
            self.row_count = self.text.row_count
            self._pages = [("", self.text.rows())]

    def rows(self) -> Iterator[tuple[Place, Cells]]:
        """The rows of every visible worksheet that has a header."""
        pages = [(title, enumerate(rows, start=1)) for title, rows in self._pages]
        found = [(title, rows, *_best_header(rows)) for title, rows in pages]
        _, _, number, best = min(found, key=lambda page: _distance(page[3]), default=_NO_PAGE)
        if best.missing:
            raise _no_header(number, best)
        for index, (title, rows, number, header) in enumerate(found):
            if not header.missing:
                place = Place(index, number, title if len(found) > 1 else "")
                yield from self._body(rows, header, place)
            elif header.inputs_found > 2:
                lacks = " or ".join(header.missing)
                self._findings.note(f"Worksheet {title!r} is left out: it has no {lacks} column.")

    def _body(self, rows: _Numbered, header: Header, top: Place) -> Iterator[tuple[Place, Cells]]:
        if header.twice:
            raise Refusal("bad_sheet", f"{top}: Two columns are both {header.twice[0]!r}.")
        for note in header.misspellings():
            self._findings.note(note)
        self._findings.absent_columns = [
            c for c in ("cards", "dealer") if c not in header.positions
        ]
        width, positions = len(header.titles), header.positions
        # A row's last cell is made empty, to stand for each column that the sheet lacks.
        pick = itemgetter(*(positions.get(column, -1) for column in Cells._fields))
        cut_short: list[Place] = []
        place = top
        for number, row in rows:
            place = Place(top.page, number, top.worksheet)
            fault = self._shape_fault(row, header) if self.text else None
            if self.text and 0 < len(row) < width and len(cut_short) < 2:
                cut_short.append(place)
            row += [""] * max(width + 1 - len(row), 1)
            cells = Cells._make([c if type(c) is Number else c.strip() for c in pick(row)])
            if not (cells.box.isdigit() and cells.decision) and self._is_filler(row, cells, place):
                continue
            if fault:
                self._findings.fault(place, fault)
            else:
                yield place, cells
        if cut_short == [place] and place.row > top.row + 1 and cells.box:
            self._findings.warn(place, "Only the last row lacks cells. Was the file cut short?")

    def _shape_fault(self, row: list[str], header: Header) -> str | None:
        assert self.text
        separator = self.text.separator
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

    def _is_filler(self, row: list[str], cells: Cells, place: Place) -> bool:
        """Empty rows, rules, totals, and the header again at the top of a page."""
        if not any(cell.strip("-=: ") for cell in cells) or not Header(row).missing:
            return True
        first = next(cell.strip() for cell in row if cell.strip())
        play = (cell for cell in (cells.decision, cells.cards, cells.dealer) if cell != first)
        is_remark = first.startswith(("#", "```")) and not cells.box.isdigit()
        if (is_remark or _TOTAL.match(first)) and not any(play):
            self._findings.warn(place, "Left out, as a total or a remark.")
            return True
        return False


_NO_PAGE: tuple[str, _Numbered, int, Header] = ("", iter(()), 0, Header([]))


def _distance(header: Header) -> tuple[bool, int]:
    return bool(header.missing), -header.inputs_found


def _best_header(rows: _Numbered) -> tuple[int, Header]:
    """Read as far as the header. If there is none, give the row that comes closest."""
    best = (0, Header([]))
    for number, row in islice(rows, limits.HEADER_WITHIN_ROWS):
        header = Header(row[: limits.MOST_COLUMNS])
        if not header.missing:
            return number, header
        if header.inputs_found > best[1].inputs_found:
            best = (number, header)
    return best


def _no_header(number: int, closest: Header) -> Refusal:
    if closest.inputs_found < 2:
        return Refusal(
            "bad_sheet",
            f"No header was found in the first {limits.HEADER_WITHIN_ROWS} rows. A hand sheet "
            "has the columns round, box, ante, decision, cards and dealer.",
        )
    lacks = " or ".join(map(repr, closest.missing))
    sentences = [f"Row {number}: The header has no {lacks} column.", *closest.misspellings()]
    return Refusal("bad_sheet", " ".join(sentences))
