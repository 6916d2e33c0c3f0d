"""A sheet is read as a person reads it: which rows are hands, and what carries down to them."""

import re
from collections.abc import Collection, Generator, Iterator
from datetime import date, datetime, time
from itertools import islice, tee
from operator import itemgetter

from dealer_assist.sheets import limits
from dealer_assist.sheets.columns import READ, REQUIRED, Cells
from dealer_assist.sheets.files.cells import LeftOutRow, is_filled, stripped
from dealer_assist.sheets.files.opening import SheetFile
from dealer_assist.sheets.findings import Place, SheetFindings, quoted
from dealer_assist.sheets.layout.faults import SplitAmounts, as_on_screen, text_fault
from dealer_assist.sheets.layout.header import NumberedRows, SheetHeader, WorksheetTop, read_top
from dealer_assist.sheets.layout.headings import MONEY_COLUMNS
from dealer_assist.sheets.values.cards import is_like_a_hand
from dealer_assist.sheets.values.times import likeliest
from dealer_assist.sheets.values.words import is_decision, with_words, word_in
from dealer_assist.sheets.vocabulary import (
    Word,
    written_heading,
)
from dealer_assist.text import _, ngettext
from dealer_assist.text.phrases import listed

_CARRIED = ("round", "date", "day", "table")
_MARK = r"""["〃″“”„»«^↑↓]{1,2}|''|,,|//|<DITTO>|同上"""
_DITTO = f"[-–— ]*(?:{_MARK})[-–—. ]*"
_TOTAL = r"(?i)(grand |sub-?)?<TOTAL>\b|sum(m?[ae])?\b|gesamt|#(?! ?\d)|```"
_DATE = re.compile(r"\d+([-/.])\d\d?\1\d\d+|\d\d? [^\W\d]{3,}\.? \d{4}")
_ROWS_SAMPLED = 100
_Rows = Iterator[tuple[Place, Cells]]


class SheetBody:
    def __init__(self, file: SheetFile, findings: SheetFindings, unused: Collection[str]) -> None:
        """Columns in `unused` are not read."""
        self._file, self._findings, self._unused = file, findings, unused
        self.currencies: dict[str, Place] = {}
        """Those that the headers name, once the rows have been read."""

    def rows(self) -> _Rows:
        """Of every worksheet that has a header, with all that they leave unsaid filled in."""
        pages, best = self._file.worksheets(), WorksheetTop(0, SheetHeader([]))
        notes = []
        for index, (title, texts) in enumerate(pages):
            top = read_top(rows := enumerate(texts, start=1))
            best = max(best, top, key=lambda each: each.header.fit)
            place = Place(index, top.number, title if len(pages) > 1 else "")
            if not top.header.missing:
                for number in top.filled_above:
                    self._findings.warn_of_row(place.at(number), _("Left out: above the header."))
                yield from self._worksheet(rows, top.header, place)
            elif top.filled_above or any(is_filled(row) for _number, row in rows):
                notes.append(_why_left_out(title, top.header))
        if best.header.fit < 2:
            cause = ngettext(
                "No header was found in the first {count} row.",
                "No header was found in the first {count} rows.",
                limits.HEADER_WITHIN_ROWS,
            )
            raise self._findings.refusal(cause.format(count=limits.HEADER_WITHIN_ROWS))
        self._check(best.header, Place(0, best.number))
        for note in (*self._file.notes, *notes):
            self._findings.note(note)

    def _worksheet(self, rows: NumberedRows, header: SheetHeader, top: Place) -> _Rows:
        self._above: Cells = {}
        self._clock: time | None = None
        while True:
            self._check(header, top)
            if len(header.candidates.get("dealer", ())) > 1:
                rows, header.positions["dealer"] = _dealers_cards(rows, header.candidates["dealer"])
            for sign in header.currencies:
                self.currencies.setdefault(sign, top)
            self._findings.header_at(top, header.headings)
            following = yield from self._section(rows, header, top)
            if following is None:
                return
            place, later = following
            for column in MONEY_COLUMNS:
                if column in header.positions and column not in (*later.positions, *REQUIRED):
                    cause = _("This header has no {title} column, unlike {place}.")
                    title = quoted(header.headings[column])
                    self._findings.warn(place, cause.format(title=title, place=top.lower))
            top, header = place, later

    def _check(self, header: SheetHeader, top: Place) -> None:
        header.leave_out(self._unused)
        if fault := header.fault():
            raise self._findings.refusal(f"{top}: {fault}")

    def _section(
        self, rows: NumberedRows, header: SheetHeader, top: Place
    ) -> Generator[tuple[Place, Cells], None, tuple[Place, SheetHeader] | None]:
        """The rows as far as another header, which is returned."""
        width, separator = len(header.titles), self._file.separator
        # A row's last cell is made empty, to stand for each column that the sheet lacks.
        pick = itemgetter(*(header.positions.get(column, -1) for column in READ))
        accounted_for, cut_short, place = header.accounted_for(), list[Place](), top
        splits, following = SplitAmounts(header, separator), None
        for number, row in rows:
            if not is_filled(row) or row == header.titles:
                continue
            place, written = top.at(number), row[:]
            row += [""] * max(width + 1 - len(row), 1)
            cells = dict(zip(READ, map(stripped, pick(row)), strict=True))
            is_plain = cells["box"].isdigit() and cells["decision"]
            if not is_plain and _is_header(later := SheetHeader(written)):
                following = place, later
                break
            is_hand = not isinstance(row, LeftOutRow) and bool(is_plain or _is_hand(cells, row))
            if separator:
                fault = text_fault(written, width, separator, is_hand=is_hand)
            else:
                fault = as_on_screen(cells, top, self._findings)
            fault = fault or self._time_fault(cells, is_hand=is_hand)
            self._carry_down(cells, row, is_hand=is_hand)
            if fault and (is_hand or separator):
                self._findings.fault(place, fault)
            elif is_hand:
                for position in range(len(written)):
                    if position not in accounted_for and written[position].strip():
                        accounted_for.add(position)
                        self._findings.note(header.not_read(position))
                cut_short += [place] * (len(written) < width and len(cut_short) < 2)
                splits.survey(written, place)
                yield place, cells
            elif isinstance(row, LeftOutRow) or not _is_an_adjustment(row, header):
                self._pass_over(row, place, header)
        splits.tell(self._findings)
        if separator and cut_short == [place] and place.row > top.row + 1:
            self._findings.warn(place, _("Only the last row lacks cells. Was the file cut short?"))
        return following

    def _pass_over(self, row: list[str], place: Place, header: SheetHeader) -> None:
        """A row that is no hand. A date on its own applies to the rows below."""
        if isinstance(row, LeftOutRow):
            self._findings.warn_of_row(place, row.why)
        elif _is_a_date(text := "".join(row).strip()):
            self._above |= {"round": "", "date" if "date" in header.positions else "day": text}
        elif (found := _DATE.search(" ".join(row))) and found[0] not in self._above.values():
            self._findings.warn_of_row(place, _("Left out as a remark. Its date is not used."))
        elif any(cell.strip("-=_: ") for cell in row):
            self._findings.warn_of_row(place, _("Left out, as a total or a remark."))

    def _time_fault(self, cells: Cells, *, is_hand: bool) -> str | None:
        """With no label, a new time could be the box's own time or the next round's."""
        when, above = likeliest(cells["time"] or cells["date"]), self._clock
        clock = when.time() if isinstance(when, datetime) else when
        if isinstance(clock, time) or cells["round"]:
            self._clock = clock if isinstance(clock, time) else None
        if (
            is_hand
            and not cells["round"]
            and self._clock != above
            and (above or "box" in self._above)
        ):
            return _("It has a new time but no round. Write its round's label.")
        return None

    def _carry_down(self, cells: Cells, row: list[str], *, is_hand: bool) -> None:
        """A ditto mark with no hand's value right above it stays, and is refused as unreadable."""
        has_mark, label = with_words(_MARK).search(" ".join(cells.values())), cells["round"]
        for column in () if cells["rule_set"] else READ if has_mark else _CARRIED:
            cell = cells[column]
            if with_words(_DITTO).fullmatch(cell) or (
                column in _CARRIED and not cell.strip("-–—=")
            ):
                cells[column] = self._above.get(column) or cell * (column not in _CARRIED)
        if is_hand:
            # A time of day under `date` is that round's alone.
            is_timed = not cells["time"] and re.search(r"\d:\d", cells["date"])
            self._above = cells | {"date": ""} if is_timed else cells.copy()
            return
        # Any other row may still begin a round or a day, but a word such as Total is no label.
        kept = {column: self._above.get(column, "") for column in _CARRIED if column != "round"}
        told = {c: cells[c] for c in _CARRIED if re.search(r"\d", cells[c])}
        # The date beside a signature is the signature's own.
        has_words = any(cell.strip() and not re.search(r"\d", cell) for cell in row)
        is_remark = has_words and not re.search(r"\d", label) and not isinstance(row, LeftOutRow)
        self._above = kept | {c: told[c] for c in told if c == "round" or not is_remark}


def _why_left_out(title: str, header: SheetHeader) -> str:
    if header.inputs_found <= 2:
        return _("Worksheet {title!r} is left out: it has no header.").format(title=title)
    cause = _("Worksheet {title!r} is left out: it has no {columns} column.")
    return cause.format(title=title, columns=listed(map(written_heading, header.missing), "or"))


def _is_an_adjustment(row: list[str], header: SheetHeader) -> bool:
    """Only in an export, where such a row needs no warning."""
    return "rule_set" in header.positions and Word.ADJUSTMENT in map(word_in, row)


def _is_a_date(text: str) -> bool:
    return not text.isdigit() and type(likeliest(text)) is date


def _is_hand(cells: Cells, row: list[str]) -> bool:
    """Any sign of play makes it one, so that a mistyped hand is refused and not passed over."""
    if is_decision(cells["decision"]) or any(is_like_a_hand(cells[c]) for c in ("cards", "dealer")):
        return True
    is_total = any(
        with_words(_TOTAL).match(cell.strip()) for cell in row[:3] if cell != cells["player"]
    )
    # In any language, a word for a label and no decision make a total or a footer.
    is_total |= not cells["decision"] and bool(re.fullmatch(r"[^\W\d]{4,}:?", cells["round"]))
    return not is_total and len(cells["box"]) < 8 and bool(re.search(r"\d", cells["box"]))


def _is_header(header: SheetHeader) -> bool:
    """Also one that lacks a column, since the rows below it no longer fit the header above."""
    is_most_of_one = len(header.missing) <= 2 and header.inputs_found > 2
    return not header.missing or (
        is_most_of_one and not any(map(with_words(_TOTAL).match, header.titles))
    )


def _dealers_cards(rows: NumberedRows, candidates: list[int]) -> tuple[NumberedRows, int]:
    """Beside "dealer hand", "dealer" is a name, or else the cards, and the other their rank.

    Only the cells below can tell. The rows come back unspent.
    """
    rows, ahead = tee(rows)
    misfits = dict.fromkeys(candidates, 0)
    for _number, row in islice(ahead, _ROWS_SAMPLED):
        if not SheetHeader(row).missing:
            break
        for position in candidates:
            if is_like_a_hand(cell := "".join(row[position : position + 1]).strip()):
                return rows, position
            # With no whole hand in the column, it holds up cards at most.
            misfits[position] += len(cell) > 3
    return rows, min(candidates, key=misfits.__getitem__)
