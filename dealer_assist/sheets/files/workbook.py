"""Reading xlsx files, with every cell as text.

openpyxl's streamed rows do not tell what is hidden or struck out, so the rows are read here.
"""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time, timedelta
from functools import cache
from typing import Any, BinaryIO, cast
from xml.etree.ElementTree import Element

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.sheets.files.cells import LeftOutRow, NumberCell, StruckCell, is_filled
from dealer_assist.sheets.files.merged_cells import with_merged_cells
from dealer_assist.sheets.files.package import Package
from dealer_assist.text import _

_NS = f"{{{SHEET_MAIN_NS}}}"
_TRUE = ("1", "true")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


class WorkbookFile:
    separator: str | None = None

    def __init__(self, file: BinaryIO) -> None:
        with _reading():
            reader: Any = ExcelReader(file, read_only=True, keep_links=False)
            reader.archive = self._package = Package(file)
            reader.read_manifest()
            reader.read_workbook()
            pages = [(page, link.target) for page, link in reader.parser.find_sheets()]
            shared = [part.PartName[1:] for part in reader.package.findall(SHARED_STRINGS)]
            parts = [*shared, *(part for _page, part in pages)]
            self._merging = self._package.survey(parts, file.seek(0, 2))
            texts = (e for part in shared for e in self._package.elements(part, (f"{_NS}si",)))
            self._strings, self._epoch = list(map(_text_of, texts)), reader.wb.epoch
            styles = self._package.read(ARC_STYLE) if ARC_STYLE in reader.valid_files else "<a/>"
            self._styles: Any = Stylesheet.from_tree(cast("Any", fromstring(styles)))
            self._style, self._rows_read, self.row_count = cache(self._read_style), 0, 0
            self._visible = {page.name: part for page, part in pages if page.state == "visible"}
            self.notes: list[str] = []
            if any("comment" in name.lower() for name in reader.valid_files):
                self.notes.append(_("The comments on this workbook's cells are not read."))
            for page, part in pages:
                if page.state != "visible" and any(map(is_filled, self._texts(page.name, part))):
                    note = _("Worksheet {title!r} is left out: it is hidden.")
                    self.notes.append(note.format(title=page.name))

    def worksheets(self) -> list[tuple[str, Iterator[list[str]]]]:
        return [(title, self._rows(title, part)) for title, part in self._visible.items()]

    def _rows(self, title: str, part: str) -> Iterator[list[str]]:
        tags = (f"{_NS}row", f"{_NS}mergeCell")
        found = self._package.elements(part, tags) if part in self._merging else ()
        with _reading():
            ranges = (element.attrib["ref"] for element in found if element.tag == tags[1])
            yield from with_merged_cells(self._texts(title, part), ranges)

    def _texts(self, title: str, part: str) -> Iterator[list[str]]:
        above, tags = 0, (f"{_NS}row", f"{_NS}col", f"{_NS}dimension")
        for element in self._package.elements(part, tags, within=f"{_NS}sheetData"):
            if element.tag == tags[0]:
                number = int(float(element.get("r", above + 1)))
                if not above < number <= limits.WORKSHEET_ROWS:
                    raise ValueError("a row is out of order, or beyond the worksheet's end")
                self._rows_read += number - above
                if self._rows_read > limits.MOST_ROWS:
                    raise limits.too_many_rows()
                yield from ([] for _empty in range(above + 1, number))
                yield self._row(element)
                above = number
            elif last_row := re.search(r"\d{1,7}$", element.get("ref", "")):
                self.row_count += int(last_row[0])
            elif element.get("hidden") in _TRUE and title in self._visible:
                note = _("Worksheet {title!r} has a hidden column, which counts like any other.")
                self.notes.append(note.format(title=title))

    def _row(self, element: Element) -> list[str]:
        row, column, all_struck = list[str](), 0, True
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            is_struck, date_format = self._style(cell.get("s"))
            if len(cell) and (text := self._value(cell, date_format)).strip():
                # Whatever lies beyond the widest header counts as one more column.
                row += [""] * (min(column - 1, limits.MOST_COLUMNS) - len(row))
                row.append(StruckCell(text) if is_struck else text)
                all_struck &= is_struck
        if element.get("hidden") in _TRUE or element.get("ht") == "0":
            return LeftOutRow(row, _("Left out: hidden."))
        return LeftOutRow(row, _("Left out: struck out.")) if row and all_struck else row

    def _read_style(self, number: str | None) -> tuple[bool, str]:
        """Whether it strikes out, and its format if that is of a date or time."""
        with suppress(IndexError):
            style = self._styles.cellXfs.xf[int(number or 0)]
            code = (BUILTIN_FORMATS | self._styles.custom_formats).get(style.numFmtId, "")
            return bool(self._styles.fonts[style.fontId].strike), code * is_date_format(code)
        return False, ""

    def _value(self, cell: Element, date_format: str) -> str:
        kind, value = cell.get("t", "n"), cell.findtext(f"{_NS}v")
        if (inline := cell.find(f"{_NS}is")) is not None:
            return _text_of(inline)
        if not value:
            # A formula that was never calculated must not pass for an empty cell.
            formula = cell.findtext(f"{_NS}f")
            return "" if formula is None or kind == "str" else f"={formula}"
        if kind == "s":
            return self._strings[int(value)]
        if kind != "n":
            return ("yes" if value in _TRUE else "no") if kind == "b" else value
        with suppress(OverflowError, ValueError):
            if date_format:
                return _moment_text(from_excel(float(value), self._epoch), date_format)
        # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3.
        return NumberCell(value if value.isdigit() else f"{float(value):.15g}")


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
        cause = _("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.")
        raise Refusal("bad_sheet", cause) from error


def _text_of(string: Element) -> str:
    runs = (string, *string.findall(f"{_NS}r"))
    text = "".join(run.findtext(f"{_NS}t", "") for run in runs)
    text = _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
    is_struck = any(mark.get("val", "1") in _TRUE for mark in string.iter(f"{_NS}strike"))
    return StruckCell(text) if is_struck else text


def _moment_text(value: object, date_format: str) -> str:
    if not isinstance(value, datetime):
        return str(value)
    value = (value + timedelta(milliseconds=500)).replace(microsecond=0)
    return str(value.date() if value.time() == time() and "h" not in date_format.lower() else value)
