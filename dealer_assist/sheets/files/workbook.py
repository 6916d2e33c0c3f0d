"""Reading xlsx files, with every cell as text."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, BinaryIO
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.sheets.files.cells import NumberCell, is_filled
from dealer_assist.sheets.files.merged_cells import with_merged_cells
from dealer_assist.sheets.limits import MB

# Honest workbooks unpack to 10 or 20 times their size. Rows are streamed, and the rest is not.
_MOST_SWELLING = 100
_ALWAYS_SAFE_BYTES = 5 * MB
_LARGEST_UNPACKED_BYTES = 6000 * MB
_LARGEST_STRINGS_BYTES = 300 * MB
_LARGEST_OTHER_PART_BYTES = 30 * MB
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


class WorkbookFile:
    separator: str | None = None

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._results: Any = None
        """The same workbook with each formula's result, opened at the first formula."""
        with _reading():
            _check_unpacked_size(file)
            reader: Any = ExcelReader(file, read_only=True, keep_links=False)
            reader.read()
            self._archive = reader.archive
            self._parts = {page.name: link.target for page, link in reader.parser.find_sheets()}
            self._visible = [page for page in reader.wb if page.sheet_state == "visible"]
            self.row_count: int = sum(page.max_row or 0 for page in self._visible)
            self.notes = [
                f"Worksheet {page.title!r} is left out: it is hidden."
                for page in reader.wb
                if page not in self._visible and any(map(is_filled, self._texts(page)))
            ]

    def worksheets(self) -> list[tuple[str, Iterator[list[str]]]]:
        return [(page.title, self._rows(page)) for page in self._visible]

    def _rows(self, page: Any) -> Iterator[list[str]]:
        with _reading(), self._archive.open(self._parts[page.title]) as xml:
            yield from with_merged_cells(self._texts(page), xml)

    def _texts(self, page: Any) -> Iterator[list[str]]:
        results: Iterator[Any] | None = None
        for above, row in enumerate(_rows_of(page)):
            if above >= limits.WORKSHEET_ROWS:
                raise ValueError("a row lies beyond the end of the worksheet")
            if results is None and any(cell.data_type == "f" for cell in row):
                self._results = self._results or load_workbook(
                    self._file, read_only=True, data_only=True, keep_links=False
                )
                results = islice(_rows_of(self._results[page.title]), above, None)
            if results is not None:
                row = list(map(_result_or_formula, row, next(results)))
            yield list(map(_text_of, row))


@contextmanager
def _reading() -> Iterator[None]:
    # openpyxl warns of features that it skips, none of which holds a cell.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook fails in the zip, the XML or openpyxl, each with errors of its own.
        raise Refusal(
            "bad_sheet",
            "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.",
        ) from error


def _check_unpacked_size(file: BinaryIO) -> None:
    """The declared sizes can be trusted, because zipfile never unpacks more than them."""
    with ZipFile(file) as archive:
        parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    allowed = max(_ALWAYS_SAFE_BYTES, _MOST_SWELLING * file.seek(0, 2))
    if unpacked > min(allowed, _LARGEST_UNPACKED_BYTES):
        raise Refusal(
            "sheet_too_large",
            f"This workbook unpacks to {unpacked // MB:,} MB, too large for a hand sheet of its "
            "size. Save it as CSV.",
        )
    for part in parts:
        name = part.filename.lower()
        largest = _LARGEST_STRINGS_BYTES if "sharedstrings" in name else _LARGEST_OTHER_PART_BYTES
        if part.file_size > largest and "/worksheets/" not in name and "/media/" not in name:
            raise limits.too_large("the workbook holds too much besides its rows")


def _rows_of(page: Any) -> Iterator[Any]:
    # Some programs declare a smaller extent than they fill, and rows would be lost.
    page.reset_dimensions()
    return (row[: limits.MOST_COLUMNS] for row in page.iter_rows())


def _result_or_formula(written: Any, result: Any) -> Any:
    """A formula that was never calculated must not pass for an empty cell."""
    return written if result.value is None and result.data_type == "n" else result


def _text_of(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3.
        return NumberCell(f"{value:.15g}" if isinstance(value, float) else value)
    if isinstance(value, datetime):
        value = (value + timedelta(milliseconds=500)).replace(microsecond=0)
        is_date = value.time() == datetime.min.time() and "h" not in cell.number_format.lower()
        return str(value.date() if is_date else value)
    return str(value)
