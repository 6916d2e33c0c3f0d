"""The rows below a worksheet's first header, each read by the nearest header above it."""

import re
from collections.abc import Generator, Iterator, Sequence
from itertools import islice, tee
from operator import itemgetter

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import limits
from dealer_assist.sheets.amounts import Number
from dealer_assist.sheets.columns import REQUIRED, Cells, Header
from dealer_assist.sheets.findings import Findings, Place
from dealer_assist.sheets.headings import MONEY_COLUMNS
from dealer_assist.sheets.merged_cells import Covered
from dealer_assist.sheets.words import is_filled, is_nothing, read_cards

Numbered = Iterator[tuple[int, list[str]]]
_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|sum\b", re.IGNORECASE)
_CARD = re.compile(r"(?:10|[2-9TJQKA]) ?[shdc♠-♧?]", re.IGNORECASE)
_ROWS_SAMPLED = 100
# A stake or a count merged over two boxes could be each one's, or their sum.
_NEVER_SHARED = ("box", "ante", "bonus", "exchange", "discards", "reshuffled", "cards", "paid")


class Body:
    """`separator` is None for a workbook. `currencies` gains those that headers name."""

    def __init__(
        self, separator: str | None, findings: Findings, currencies: dict[str, Place]
    ) -> None:
        self._separator, self._findings, self._currencies = separator, findings, currencies

    def rows(self, rows: Numbered, header: Header, top: Place) -> Iterator[tuple[Place, Cells]]:
        while True:
            self._check(header, top)
            positions = header.positions
            if len(header.candidates.get("dealer", ())) > 1:
                rows, dealer = _find_dealers_cards(rows, header.candidates["dealer"])
                positions = positions | {"dealer": dealer}
            following = yield from self._section(rows, header, positions, top)
            if following is None:
                return
            place, later = following
            for column in MONEY_COLUMNS:
                if column in header.positions and column not in (*later.positions, *REQUIRED):
                    cause = f"This header has no {column!r} column, unlike {top.lower}."
                    self._findings.warn(place, cause)
            top, header = place, later

    def _check(self, header: Header, top: Place) -> None:
        if header.missing:
            lacks = " or ".join(map(repr, header.missing))
            sentences = [f"{top}: The header has no {lacks} column.", *header.doubts()]
            raise Refusal("bad_sheet", " ".join(sentences))
        if header.twice:
            raise Refusal("bad_sheet", f"{top}: Two columns are both {header.twice[0]!r}.")
        for note in header.doubts():
            self._findings.note(note)
        for sign in header.currencies:
            self._currencies.setdefault(sign, top)
        self._findings.header_at(top, header.positions)

    def _section(
        self, rows: Numbered, header: Header, positions: dict[str, int], top: Place
    ) -> Generator[tuple[Place, Cells], None, tuple[Place, Header] | None]:
        """The rows as far as another header, which is returned."""
        width, separator = len(header.titles), self._separator
        # A row's last cell is made empty, to stand for each column that the sheet lacks.
        pick = itemgetter(*(positions.get(column, -1) for column in Cells._fields))
        cut_short: list[Place] = []
        place = top
        for number, row in rows:
            place, length = Place(top.page, number, top.worksheet), len(row)
            fault = _shape_fault(row, header, separator) if separator else None
            if separator and 0 < length < width and len(cut_short) < 2:
                cut_short.append(place)
            row += [""] * max(width + 1 - length, 1)
            cells = Cells._make([c if type(c) is Number else c.strip() for c in pick(row)])
            if not (cells.box.isdigit() and cells.decision):
                titles = row[: min(length, limits.MOST_COLUMNS)]
                if titles == header.titles or not is_filled(row):
                    continue
                if _is_header(later := Header(titles)):
                    return place, later
                if self._is_filler(row, cells, place):
                    continue
            if not separator and Covered in map(type, row):
                cells, fault = _with_merged(cells, pick(row), top)
            if fault:
                self._findings.fault(place, fault)
            else:
                yield place, cells
        if cut_short == [place] and place.row > top.row + 1 and cells.box:
            self._findings.warn(place, "Only the last row lacks cells. Was the file cut short?")
        return None

    def _is_filler(self, row: list[str], cells: Cells, place: Place) -> bool:
        """Rules, totals and remarks."""
        if not any(cell.strip("-=: ") for cell in cells):
            return True
        first = _first_filled(row)
        play = (cell for cell in (cells.decision, cells.cards, cells.dealer) if cell != first)
        is_remark = first.startswith(("#", "```")) and not cells.box.isdigit()
        if (is_remark or _TOTAL.match(first)) and not any(play):
            self._findings.warn(place, "Left out, as a total or a remark.")
            return True
        return False


def _is_header(header: Header) -> bool:
    """Also one that lacks a column, since the rows below it no longer fit the header above."""
    if not header.missing:
        return True
    is_most_of_one = len(header.missing) <= 2 and header.inputs_found > 2
    return is_most_of_one and not _TOTAL.match(_first_filled(header.titles))


def _first_filled(row: Sequence[str]) -> str:
    return next(cell.strip() for cell in row if cell.strip())


def _shape_fault(row: list[str], header: Header, separator: str) -> str | None:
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


def _with_merged(cells: Cells, picked: Sequence[str], top: Place) -> tuple[Cells, str | None]:
    """The cells as they look on screen, and the fault if that cannot be relied on."""
    for column, cell in zip(Cells._fields, picked, strict=True):
        if isinstance(cell, Covered) and cell.top_row > top.row:
            shown = cell.shown if type(cell.shown) is Number else cell.shown.strip()
            if column in _NEVER_SHARED and not is_nothing(shown) and shown != "0":
                merged = f"{column.capitalize()} is merged with row {cell.top_row}"
                return cells, f"{merged}: give each box its own cell."
            cells = cells._replace(**{column: shown})
    return cells, None


def _find_dealers_cards(rows: Numbered, candidates: list[int]) -> tuple[Numbered, int]:
    """Beside "dealer hand", "dealer" is a name, or else the cards, and the other their rank.

    Only the cells below can tell. The rows come back unspent.
    """
    rows, ahead = tee(rows)
    misfits = dict.fromkeys(candidates, 0)
    for _, row in islice(ahead, _ROWS_SAMPLED):
        if not Header(row[: limits.MOST_COLUMNS]).missing:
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
