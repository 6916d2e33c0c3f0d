"""Writing a workbook row by row, with real dates and numbers. Text is never run as a formula."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.sheets.limits import WORKSHEET_ROWS
from dealer_assist.sheets.values.words import defused
from dealer_assist.text.phrases import shortened


class CellKind(Enum):
    TEXT = auto()
    COUNT = auto()
    MONEY = auto()
    """An integer in the currency's smallest unit."""
    DECIMAL = auto()
    SHARE = auto()
    """0.25 shows as 25.0%."""
    DAY = auto()
    MOMENT = auto()
    """A datetime in the casino's own time."""


class SheetColumn(NamedTuple):
    title: str
    kind: CellKind = CellKind.TEXT
    width: int = 11


class GuidedColumn(NamedTuple):
    title: str
    width: int
    prompt: str
    """It pops up beside the chosen cell. In a cell of its own, it would be read back."""
    choices: Sequence[str] = ()


@contextmanager
def new_workbook(path: Path, currency: Currency) -> Iterator["Book"]:
    """Rows wait in temporary files, so memory does not grow with them."""
    # It is slow to load, and most commands do without it.
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "remove_timezone": True}
        book = Workbook(path, options)
        try:
            yield Book(book, currency)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            for page in book.worksheets():
                with suppress(OSError):
                    page.row_data_fh.close()


class Book:
    def __init__(self, book: Any, currency: Currency) -> None:
        self._book, self._currency = book, currency
        self._style = cache(lambda **style: book.add_format(style))

    def page(self, title: str, columns: Sequence[SheetColumn], frozen_columns: int = 0) -> "Page":
        """A new worksheet, with the columns' titles as its first row."""
        sheet = self._book.add_worksheet(title)
        sheet.freeze_panes(1, frozen_columns)
        for place, column in enumerate(columns):
            sheet.set_column(place, place, column.width)
            sheet.write_string(0, place, column.title, self._style(bold=True))
        return Page([self._writer(sheet, column.kind) for column in columns])

    def form(self, title: str, columns: Sequence[GuidedColumn]) -> None:
        """A new worksheet, for someone to type into."""
        sheet = self._book.add_worksheet(title)
        sheet.freeze_panes(1, 0)
        sheet.set_selection(1, 0, 1, 0)
        for place, (name, width, prompt, choices) in enumerate(columns):
            # As text, 21.05 does not become a date, nor 1.250 a number, in any row.
            sheet.set_column(place, place, width, self._style(num_format="@"))
            sheet.write_string(0, place, name, self._style(bold=True, bg_color="#DDDDDD"))
            # Excel takes no longer texts than these.
            prompt = shortened(prompt, 255)
            check: dict[str, Any] = {
                "validate": "any",
                "input_title": shortened(name, 32),
                "input_message": prompt,
            }
            if choices:
                # Only a warning, since a sheet may also say such things as "pass".
                check |= {"validate": "list", "source": list(choices)}
                check |= {"error_type": "warning", "error_message": prompt}
            sheet.data_validation(1, place, WORKSHEET_ROWS - 1, place, check)

    def _writer(self, sheet: Any, kind: CellKind) -> Callable[[int, int, Any], object]:
        if kind is CellKind.TEXT:
            return self._text_writer(sheet)
        number, unit = sheet.write_number, self._currency.unit
        # Not translated: a spreadsheet's formats.
        patterns = {
            CellKind.MONEY: f"#,##0.{'0' * self._currency.decimals}".removesuffix("."),
            CellKind.DECIMAL: "0.0",
            CellKind.SHARE: "0.0%",
            CellKind.DAY: "yyyy-mm-dd",
            CellKind.MOMENT: "yyyy-mm-dd hh:mm:ss",
        }
        style = self._style(num_format=patterns[kind]) if kind in patterns else None
        if kind is CellKind.MONEY:
            return lambda row, column, amount: number(row, column, amount / unit, style)
        write = sheet.write_datetime if kind in (CellKind.DAY, CellKind.MOMENT) else number
        return lambda row, column, value: write(row, column, value, style)

    def _text_writer(self, sheet: Any) -> Callable[[int, int, str], object]:
        # Without the prefix, editing the cell would turn it into a formula.
        prefixed = self._style(quote_prefix=True)
        style_of = lru_cache(maxsize=4096)(lambda text: prefixed if defused(text) != text else None)

        def write(row: int, column: int, text: str) -> None:
            if text.startswith("<r>"):
                # XlsxWriter would take this for its own markup, unless it comes in pieces.
                sheet.write_rich_string(row, column, text[0], text[1], text[2:])
            else:
                sheet.write_string(row, column, text, style_of(text))

        return write


class Page:
    def __init__(self, writers: Sequence[Callable[[int, int, Any], object]]) -> None:
        self._writers, self.rows = writers, 1

    def add(self, values: Sequence[Any]) -> None:
        """One for each column. None or empty text leaves its cell empty."""
        row, writers = self.rows, self._writers
        for column, value in enumerate(values):
            if value is not None and value != "":
                writers[column](row, column, value)
        self.rows += 1
