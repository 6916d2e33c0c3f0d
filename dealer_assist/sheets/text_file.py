"""CSV and TSV files: their encoding, their separator and their rows."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import BinaryIO

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.sheets.code_pages import likeliest, oddity
from dealer_assist.sheets.columns import Header
from dealer_assist.sheets.findings import Place, quoted
from dealer_assist.sheets.options import Unclear

_BLOCK_BYTES = 1 << 20
_MOST_SAMPLES = 500
_FOREIGN_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]{0,40}")
_SEPARATORS = ",;\t|"
# The longer marks first: UTF-32's begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


class TextFile:
    def __init__(self, file: BinaryIO, encoding: str | None) -> None:
        self._file = file
        self._guesses: list[str] = []
        self.encoding = self._declared_encoding() or _known(encoding) or self._guess()
        self.row_count = self._count_lines()
        self.separator = self._find_separator()

    def rows(self) -> Iterator[list[str]]:
        self._file.seek(0)
        text = io.TextIOWrapper(self._file, self.encoding, newline="")
        reader = csv.reader(text, delimiter=self.separator, skipinitialspace=True)
        number = 0
        try:
            for row in reader:
                number += 1
                yield row
        except csv.Error as error:
            raise Refusal(
                "bad_sheet",
                f"Row {number + 1}: A cell runs on and on. Is a quotation mark left open?",
            ) from error
        finally:
            if not self._file.closed:
                text.detach()

    def doubt_about(self, names: Iterable[tuple[str, Place]]) -> Unclear | None:
        """Whether the choice of code page changes any of these names."""
        for name, place in names if self._guesses else ():
            readings = {name: self.encoding}
            for page in self._guesses:
                with suppress(UnicodeError):
                    readings.setdefault(name.encode(self.encoding).decode(page), page)
            if len(readings) > 1 or oddity(name):
                question = (
                    f"{place}: The file is not UTF-8 and does not say which code page it uses, "
                    f"so {quoted(name)} may be misspelt."
                )
                choices = {page: quoted(reading) for reading, page in readings.items()}
                return Unclear(question, "encoding", choices)
        return None

    @property
    def is_guessed(self) -> bool:
        return bool(self._guesses)

    def _blocks(self) -> Iterator[bytes]:
        self._file.seek(0)
        return iter(lambda: self._file.read(_BLOCK_BYTES), b"")

    def _declared_encoding(self) -> str | None:
        start = next(self._blocks(), b"")[:4000]
        for mark, encoding in _MARKS.items():
            if start.startswith(mark):
                return encoding
        even, odd = start[::2].count(0), start[1::2].count(0)
        if max(even, odd) > len(start) / 4 > 5 * min(even, odd):
            return "utf-16-be" if even > odd else "utf-16-le"
        if even + odd > len(start) / 20:
            raise Refusal("bad_sheet", "This is not a CSV, TSV or xlsx file.")
        return None

    def _guess(self) -> str:
        with suppress(UnicodeDecodeError):
            for _ in codecs.iterdecode(self._blocks(), "utf-8"):
                pass
            return "utf-8"
        samples: dict[bytes, None] = {}
        for block in self._blocks():
            lines = (line for line in block.splitlines() if not line.isascii())
            for line in islice(lines, 2 * _MOST_SAMPLES if len(samples) < _MOST_SAMPLES else 0):
                samples.update(dict.fromkeys(_FOREIGN_WORD.findall(line[:2000])))
        self._guesses = likeliest(list(samples)[:_MOST_SAMPLES])
        return self._guesses[0]

    def _count_lines(self) -> int:
        feeds = returns = 0
        try:
            for text in codecs.iterdecode(self._blocks(), self.encoding):
                new_feeds, new_returns = text.count("\n"), text.count("\r")
                feeds, returns = feeds + new_feeds, returns + new_returns
                if max(feeds, returns) > limits.MOST_ROWS:
                    raise limits.too_large("it has too many rows")
                if not new_feeds + new_returns and len(text) >= _BLOCK_BYTES // 4:
                    raise Refusal("bad_sheet", "This is not a hand sheet: a line has no end.")
        except UnicodeError as error:
            read = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            raise Refusal(
                "bad_sheet",
                f"Line {feeds + read.count(10) + 1} is not {self.encoding.removesuffix('-sig')} "
                "text. Save the sheet again as CSV UTF-8, or name its code page with --encoding.",
            ) from error
        return max(feeds, returns) + 1

    def _find_separator(self) -> str:
        """The one that makes a header of some row. Counting them is misled by decimal commas."""
        start = next(self._blocks(), b"").decode(self.encoding, "replace")
        lines = re.split(r"\r\n?|\n", start, maxsplit=limits.HEADER_WITHIN_ROWS)
        best = (0, ",")
        for line in lines[: limits.HEADER_WITHIN_ROWS]:
            for separator in _SEPARATORS:
                cells = csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True)
                header = Header(next(cells, [])[: limits.MOST_COLUMNS])
                if not header.missing:
                    return separator
                if header.inputs_found > best[0]:
                    best = (header.inputs_found, separator)
        return best[1]


def _known(encoding: str | None) -> str | None:
    if encoding is None:
        return None
    try:
        "".encode(encoding)
        b"a".decode(encoding, "replace")
    except (LookupError, ValueError) as error:
        raise Refusal(
            "bad_encoding", f"{quoted(encoding)} is not an encoding. Try cp1252, cp1250 or cp1251."
        ) from error
    return encoding
