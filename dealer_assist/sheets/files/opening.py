"""Opening a file as worksheets, whatever its format."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Protocol, cast

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.sheets.files.text_file import Fit, TextFile
from dealer_assist.text import N_, _
from dealer_assist.text.decoding import encoding_of

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": N_("This is an old .xls workbook, or one with a password."),
    b"%PDF": N_("This is a PDF."),
    b"SQLite format": N_("This is a database."),
    b"\x1f\x8b": N_("This is a compressed file."),
    bytes(4): N_("This is not a CSV, TSV or xlsx file."),
}


class SheetFile(Protocol):
    separator: str | None
    """None for a workbook."""
    row_count: int
    notes: list[str]
    """About the file as a whole: a guessed encoding, or a hidden worksheet or column."""

    def worksheets(self) -> list[tuple[str, Iterator[list[str]]]]:
        """The title and rows of each visible one. A text file is one worksheet."""


@contextmanager
def open_file(path: Path) -> Iterator[BinaryIO]:
    """A file that can be read more than once, even if `path` is a pipe."""
    try:
        file = path.open("rb")
    except OSError as error:
        cause = _("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)
        raise Refusal("cannot_read", cause) from error
    with file:
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            _check_size(status.st_size)
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            while block := file.read(limits.MB):
                _check_size(copy.tell() + copy.write(block))
            yield cast("BinaryIO", copy)


def _check_size(size: int) -> None:
    if size > limits.LARGEST_FILE_BYTES:
        raise limits.too_many_bytes(size)


def sheet_file(
    file: BinaryIO, name: str, separators: str, fit: Fit, code_page: str | None = None
) -> SheetFile:
    file.seek(0)
    start = file.read(100)
    advice = _("Save the sheet as xlsx or CSV.")
    for mark, cause in _OTHER_FORMATS.items():
        if start.startswith(mark):
            raise Refusal("bad_sheet", f"{_(cause)} {advice}")
    if start.startswith(b"PK") and b"opendocument" in start:
        raise Refusal("bad_sheet", _("This is an .ods file.") + " " + advice)
    if start.startswith(b"PK\x03\x04"):
        # It imports openpyxl, which is slow to load.
        from dealer_assist.sheets.files.workbook import WorkbookFile

        return WorkbookFile(file)
    if not start:
        raise Refusal("bad_sheet", _("The file is empty."))
    return TextFile(file, encoding_of(file, name, code_page), separators, fit)
