"""Nothing is dropped unseen: all that is wrong with a sheet or was left out is gathered here."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Mapping
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.columns import REQUIRED
from dealer_assist.sheets.vocabulary import (
    written_heading,
)
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.phrases import listed, shortened

MOST_FAULTS = 1000
MOST_WARNINGS = 200


class Place(NamedTuple):
    """A row, numbered as a spreadsheet shows it. Places sort in the sheet's order."""

    page: int
    row: int
    worksheet: str = ""
    """Empty unless the file has several."""

    def __str__(self) -> str:
        text = _("Row {row} of {title!r}") if self.worksheet else _("Row {row}")
        return text.format(row=self.row, title=self.worksheet)

    def at(self, row: int) -> "Place":
        return Place(self.page, row, self.worksheet)

    @property
    def lower(self) -> str:
        text = _("row {row} of {title!r}") if self.worksheet else _("row {row}")
        return text.format(row=self.row, title=self.worksheet)


class SheetFindings:
    def __init__(self) -> None:
        self._headers: list[tuple[Place, Mapping[str, str]]] = []
        self._faults: list[tuple[Place, str]] = []
        self._notes: list[str] = []
        self._warnings: list[tuple[Place, str]] = []
        self._warnings_left_out = 0
        self._left_out: dict[tuple[Place, str], list[list[int]]] = {}
        """For each worksheet and reason, the first and last row of each run."""

    def header_at(self, place: Place, headings: Mapping[str, str]) -> None:
        """In the sheet's order, so that a later fault can name its column as the sheet does."""
        if not self._headers or self._headers[-1][1] != headings:
            self._headers.append((place, headings))

    def has_column(self, place: Place, column: str) -> bool:
        return column in self._headings_above(place)

    def column_name(self, place: Place, column: str) -> str:
        """Its heading, to begin a message with."""
        heading = self._headings_above(place).get(column) or written_heading(column)
        name = quoted(" ".join(heading.replace("_", " ").split()))[1:-1]
        return name.capitalize() if name.islower() else name

    def _headings_above(self, place: Place) -> Mapping[str, str]:
        return self._headers[bisect(self._headers, place, key=lambda header: header[0]) - 1][1]

    def fault(self, place: Place, cause: str) -> None:
        self._faults.append((place, cause))
        if len(self._faults) >= MOST_FAULTS:
            self.refuse_if_faulty()

    def warn(self, place: Place, cause: str) -> None:
        if len(self._warnings) < MOST_WARNINGS:
            self._warnings.append((place, cause))
        else:
            self._warnings_left_out += 1

    def warn_of_row(self, place: Place, why: str) -> None:
        """Rows with one reason share a warning, so that empty boxes crowd out no other."""
        runs = self._left_out.setdefault((place.at(0), why), [])
        if runs and runs[-1][1] == place.row - 1:
            runs[-1][1] = place.row
        elif len(runs) < MOST_WARNINGS:
            runs.append([place.row, place.row])
        else:
            self._warnings_left_out += 1

    def refusal(self, cause: str) -> Refusal:
        """Of the sheet's layout. A note, such as that of a guessed encoding, may explain it."""
        return Refusal("bad_sheet", " ".join([cause, *self._notes, wanted_layout()]))

    def note(self, text: str) -> None:
        """A warning about the sheet as a whole."""
        if text not in self._notes:
            self._notes.append(text)

    @property
    def warnings(self) -> list[str]:
        hidden = self._warnings_left_out
        more = ngettext(
            "{count} more warning is not shown.", "{count} more warnings are not shown.", hidden
        )
        left_out = [f"{_rows(page, runs)}: {why}" for (page, why), runs in self._left_out.items()]
        told = [*self._notes, *left_out, *_in_order(self._warnings)]
        return [*told, more.format(count=count_text(hidden))] if hidden else told

    def refuse_if_faulty(self) -> None:
        if not self._faults:
            return
        rows = len({place for place, _cause in self._faults})
        if len(self._faults) < MOST_FAULTS:
            summary = ngettext(
                "The sheet has {count} bad row, so none of it was used.",
                "The sheet has {count} bad rows, so none of it was used.",
                rows,
            )
        else:
            summary = ngettext(
                "The sheet has at least {count} bad row, so none of it was used.",
                "The sheet has at least {count} bad rows, so none of it was used.",
                rows,
            )
        faults = (f"  {line}" for line in _in_order(self._faults))
        lines = [summary.format(count=count_text(rows)), *faults, *self._notes]
        raise Refusal("bad_rows", "\n".join(lines))


def _rows(page: Place, runs: list[list[int]]) -> str:
    if runs[0][0] == runs[-1][1]:
        return str(page.at(runs[0][0]))
    rows = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)
    sentence = _("Rows {rows} of {title!r}") if page.worksheet else _("Rows {rows}")
    return sentence.format(rows=rows, title=page.worksheet)


def wanted_layout() -> str:
    text = _(
        "A hand sheet has one row for each box, with the columns {columns}. A hand's five cards go "
        "in one cell, and the dealer's go on a box's row. "
        "Get a blank form on the desk's Reports page, or run: dealer-assist form -o sheet.xlsx"
    )
    return text.format(columns=listed(map(written_heading, (*REQUIRED, "cards", "dealer"))))


def with_alphabet(cause: str, text: str, *, wants_latin: bool = False) -> str:
    """On screen, nothing tells a letter in a word of `text` from its twin in another alphabet."""
    sentences = {
        ("CYRILLIC", "LATIN"): _("The letter {letter!r} is Cyrillic, not Latin."),
        ("GREEK", "LATIN"): _("The letter {letter!r} is Greek, not Latin."),
        ("LATIN", "CYRILLIC"): _("The letter {letter!r} is Latin, not Cyrillic."),
    }
    for word in re.findall(r"[^\W_]+", text[:80]):
        # A digit goes with Latin letters.
        kinds = ["LATIN" if wants_latin or sign.isascii() else _alphabet(sign) for sign in word]
        usual = max(kinds, key=lambda kind: (kinds.count(kind), kind == "LATIN"))
        for letter in word:
            if sentence := sentences.get((_alphabet(letter), usual)):
                return f"{cause} {sentence.format(letter=letter)}"
    return cause


def _alphabet(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _in_order(found: list[tuple[Place, str]]) -> list[str]:
    return [f"{place}: {cause}" for place, cause in sorted(found, key=lambda item: item[0])]


def quoted(text: str) -> str:
    """A cell's text for a message: short, and with nothing that a terminal would obey."""
    return repr(shortened(text, 40))
