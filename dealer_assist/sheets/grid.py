"""From a file to the rows under its header, whatever the file's format."""

import os
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.sheets.body import Body, Numbered
from dealer_assist.sheets.columns import REQUIRED, Cells, Header
from dealer_assist.sheets.findings import Findings, Place
from dealer_assist.sheets.text_file import TextFile
from dealer_assist.sheets.words import is_decision, is_filled

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"SQLite format": "a database",
    b"\x1f\x8b": "a compressed file",
}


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
        self.currencies: dict[str, Place] = {}
        """Those that the headers name, once the rows have been read."""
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
            for title in book.hidden_titles:
                findings.note(f"Worksheet {title!r} is left out: it is hidden.")
        else:
            self.text = TextFile(file, encoding)
            self.row_count = self.text.row_count
            self._pages = [("", self.text.rows())]

    def rows(self) -> Iterator[tuple[Place, Cells]]:
        """The rows of every visible worksheet that has a header."""
        pages = [(title, enumerate(rows, start=1)) for title, rows in self._pages]
        found = [(title, rows, _read_top(rows)) for title, rows in pages]
        best = min((top for _, _, top in found), key=_distance, default=_Top(0, Header([])))
        if best.header.missing:
            raise _no_header(best.number, best.header)
        separator = self.text.separator if self.text else None
        body = Body(separator, self._findings, self.currencies)
        for index, (title, rows, top) in enumerate(found):
            place = Place(index, top.number, title if len(found) > 1 else "")
            if not top.header.missing:
                for number in top.play_above:
                    self._findings.warn(place._replace(row=number), "Left out: above the header.")
                yield from body.rows(rows, top.header, place)
            elif top.is_filled or any(is_filled(row) for _, row in rows):
                lacks = " or ".join(top.header.missing)
                cause = f"{lacks} column" if top.header.inputs_found > 2 else "header"
                self._findings.note(f"Worksheet {title!r} is left out: it has no {cause}.")


class _Top(NamedTuple):
    """A worksheet as far as its header. If it has none, the row that comes closest."""

    number: int
    header: Header
    is_filled: bool = False
    play_above: Sequence[int] = ()


def _distance(top: _Top) -> tuple[bool, int]:
    return bool(top.header.missing), -top.header.inputs_found


def _read_top(rows: Numbered) -> _Top:
    best, filled, play = _Top(0, Header([])), False, list[int]()
    for number, row in islice(rows, limits.HEADER_WITHIN_ROWS):
        header = Header(row[: limits.MOST_COLUMNS])
        if not header.missing:
            return _Top(number, header, is_filled=True, play_above=play)
        if header.inputs_found > best.header.inputs_found:
            best = _Top(number, header)
        filled = filled or is_filled(row)
        if _looks_like_play(row[: limits.MOST_COLUMNS]):
            play.append(number)
    return best._replace(is_filled=filled)


def _looks_like_play(row: list[str]) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    has_box = any(map(str.isdigit, cells))
    return len(cells) >= len(REQUIRED) and has_box and any(map(is_decision, cells))


def _no_header(number: int, closest: Header) -> Refusal:
    if closest.inputs_found < 2:
        return Refusal(
            "bad_sheet",
            f"No header was found in the first {limits.HEADER_WITHIN_ROWS} rows. A hand sheet "
            "has the columns round, box, ante, decision, cards and dealer.",
        )
    lacks = " or ".join(map(repr, closest.missing))
    sentences = [f"Row {number}: The header has no {lacks} column.", *closest.doubts()]
    return Refusal("bad_sheet", " ".join(sentences))
