"""CSV and TSV files: their separator and their rows."""

import codecs
import csv
import re
from collections.abc import Callable, Iterable, Iterator
from io import TextIOWrapper
from itertools import chain
from typing import BinaryIO

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.text import _
from dealer_assist.text.decoding import Encoding

Fit = Callable[[Iterable[list[str]]], int]
"""How much sense a file's first rows make. Counting separators is misled by decimal commas."""


class TextFile:
    """Its separator is the first of `separators` that gives the best `fit`."""

    def __init__(self, file: BinaryIO, encoding: Encoding, separators: str, fit: Fit) -> None:
        self._file, self._encoding = file, encoding.name
        self.notes = [encoding.note] if encoding.note else []
        self.row_count = self._count_lines()
        lines = re.split(r"\r\n?|\n", next(self._blocks(), ""))[: limits.HEADER_WITHIN_ROWS]
        self.separator: str | None = max(
            separators,
            # Line by line, so that a quotation mark in a title cannot hide the header.
            key=lambda each: fit(row for line in lines for row in _split([line[:20_000]], each)),
        )

    def worksheets(self) -> list[tuple[str, Iterator[list[str]]]]:
        return [("", self._rows())]

    def _rows(self) -> Iterator[list[str]]:
        self._file.seek(0)
        text, number = TextIOWrapper(self._file, self._encoding, newline=""), 1
        try:
            # Old programs end a file with Ctrl-Z. The last line shows a quotation left open.
            lines = chain((line.rstrip("\x1a") for line in text), ["\n"])
            for row in _split(lines, str(self.separator)):
                number += 1
                yield row
        except csv.Error as error:
            cause = _("Row {row}: A cell runs on and on. Is a quotation mark left open?")
            raise Refusal("bad_sheet", cause.format(row=number)) from error
        finally:
            if not self._file.closed:
                text.detach()

    def _blocks(self) -> Iterator[str]:
        self._file.seek(0)
        return codecs.iterdecode(iter(lambda: self._file.read(limits.MB), b""), self._encoding)

    def _count_lines(self) -> int:
        feeds = returns = 0
        try:
            for text in self._blocks():
                new_feeds, new_returns = text.count("\n"), text.count("\r")
                feeds, returns = feeds + new_feeds, returns + new_returns
                if max(feeds, returns) > limits.MOST_ROWS:
                    raise limits.too_many_rows()
                if not new_feeds + new_returns and len(text) >= limits.MB // 4:
                    raise Refusal("bad_sheet", _("This is not a hand sheet: a line has no end."))
        except UnicodeError as error:
            read = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            cause = _(
                "Line {line} is not {encoding} text. Save the sheet again as CSV UTF-8, or choose "
                "another encoding (--encoding on the command line)."
            ).format(line=feeds + read.count(10) + 1, encoding=self._encoding.removesuffix("-sig"))
            raise Refusal("bad_sheet", cause) from error
        return max(feeds, returns) + 1


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)
