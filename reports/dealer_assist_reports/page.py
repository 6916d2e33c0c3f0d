"""A report's pages, filled from the top down. Each page is finished before the next is begun."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from io import BytesIO
from itertools import accumulate, chain, islice
from typing import Literal, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from dealer_assist.integrity.signing.signatures import signer_mark
from dealer_assist.statements.heading import Heading
from dealer_assist.text import _
from dealer_assist_reports.grid import (
    Cell,
    GivenRow,
    GridColumn,
    GridLayout,
    GridRow,
    MeasuredRow,
    Text,
    untitled,
    wrapped,
)
from dealer_assist_reports.text import BODY, NOTE, SMALL_STRONG, STRONG, Style, Typeface

MARGIN = 36.0
_FOOT = 44.0
_SECTION = Style(9.5, bold=True)
_GAP = 12.0
# A row taller than this may run on to the next page; a shorter one moves there whole.
_TALL_ROW = 90.0
_TWO_LINES = 24.0
_SAMPLE_ROWS = 60
"""A long listing is read as it is laid out, so its columns are fitted to its first rows."""
_SCALES = (1, 0.95, 0.9, 0.85)

GridRows = Iterable[GivenRow]


class Halves(NamedTuple):
    grid: GridLayout
    left: list[MeasuredRow]
    right: list[MeasuredRow]
    height: float


class ReportPage:
    def __init__(
        self,
        canvas: Canvas,
        size: tuple[float, float],
        typeface: Typeface,
        heading: Heading,
        signer: str = "",
    ) -> None:
        self.signer = signer
        """The fingerprint of whoever will sign the file, if anyone."""
        self.canvas, self.typeface, self.heading = canvas, typeface, heading
        self.width, self._height = size[0] - 2 * MARGIN, size[1]
        self.number = 0
        self.top = 0.0
        """Where the next thing goes, in points from the foot of the paper."""
        self._section, self._scale = "", 1.0
        self._under_title = (0, 0.0)
        """The page and `top` just after the last section's title."""
        self._begin()

    @property
    def room(self) -> float:
        return self.top - _FOOT

    def money(self, amount: int | None, *, signed: bool = False) -> str:
        return "—" if amount is None else self.heading.currency.column(amount, signed=signed)

    def net(self, amount: int | None) -> str:
        return self.money(amount, signed=True)

    def label(
        self,
        x: float,
        y: float,
        text: str,
        style: Style,
        align: Literal["left", "centre", "right"] = "left",
        room: float = 0,
    ) -> None:
        """One line at a fixed place, for drawings. It is shrunk to fit `room`, or the page."""
        style = self.typeface.fitted(text, style, room or self.width - 6)
        x -= self.typeface.width(text, style) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self.typeface.write(self.canvas, [(x, y, text, style)])

    def rule(self, y: float, weight: float, left: float = MARGIN, width: float = 0) -> None:
        self.canvas.setLineWidth(weight)
        self.canvas.setStrokeGray(0)
        self.canvas.line(left, y, left + (width or self.width), y)

    def need(self, height: float) -> None:
        if height > self.room:
            self.turn()

    def turn(self) -> None:
        self.canvas.showPage()
        self._begin()

    def on_one_page(self, lay_out: Callable[["ReportPage"], None]) -> None:
        """In slightly smaller type, if that saves turning the page."""

        def fits(scale: float) -> bool:
            trial = copy(self)
            trial.canvas, trial._scale = Canvas(BytesIO()), scale
            lay_out(trial)
            return trial.number == self.number

        self._scale = next(filter(fits, _SCALES), 1)
        lay_out(self)

    def section(self, title: str, keep: float = 40, style: Style = _SECTION) -> None:
        """A title, with at least `keep` points of what follows on the same page."""
        self.need(style.size + 11 + keep)
        self.top -= style.size + 7
        self.label(MARGIN + 3, self.top, title, style)
        self.top -= 4
        self._section, self._under_title = title, (self.number, self.top)

    def text(self, text: str, style: Style = BODY, *, shaded: bool = False) -> None:
        self.lines([text], style, shaded=shaded)

    def lines(
        self, texts: Iterable[str], style: Style, padding: float = 2, *, shaded: bool = False
    ) -> None:
        rows = (GridRow([text], shaded=shaded, rule=0) for text in texts)
        self.table(untitled(1), rows, style, padding)

    def note(self, text: str) -> None:
        self.text(text, NOTE)

    def facts(self, pairs: Iterable[tuple[str, Cell]]) -> None:
        """Names and their values. Those with no value are left out."""
        rows = ([Text(name, BODY._replace(grey=0.3)), value] for name, value in pairs if value)
        self.table(untitled(1, 5), rows)

    def figures(self, figures: Sequence[tuple[str, str]], size: float = 13) -> None:
        """The few numbers that a reader looks for first, side by side."""
        small = Style(size / 4 + 3.5)
        width = (self.width + 6) / len(figures) - 6
        widest = max(self.typeface.width(figure, Style(1, bold=True)) for _name, figure in figures)
        large = Style(min(size, (width - 14) / widest), bold=True)
        longest = max(self.typeface.width(name, small) for name, _figure in figures)
        # The names are shrunk alike, and take a second line once that would hurt.
        shrink = min((width - 10.1) / longest, 1)
        fitted = small.scaled(shrink if shrink > 0.85 else 0.9)
        names = [wrapped(self.typeface, name, fitted, width - 10) for name, _figure in figures]
        more_lines = max(len(lines) for lines, _style in names) - 1
        height = size + small.size + 15 + more_lines * fitted.leading
        self.need(height + 9)
        self.top -= 7
        for place, ((lines, style), (_name, figure)) in enumerate(zip(names, figures, strict=True)):
            left, top = MARGIN + place * (width + 6), self.top - small.size - 4.5
            self.canvas.setFillGray(0.93)
            self.canvas.rect(left, self.top - height, width, height, stroke=0, fill=1)
            for number, line in enumerate(lines):
                self.label(left + 7, top - number * fitted.leading, line, style)
            self.label(left + 7, self.top - height + 8, figure, large)
        self.top -= height + 2

    def reserve(self, height: float) -> float:
        """Set aside a strip of the page for a drawing. Returns its top edge."""
        self.need(height)
        top, self.top = self.top, self.top - height
        return top

    def table(
        self, columns: Sequence[GridColumn], rows: GridRows, style: Style = BODY, padding: float = 2
    ) -> None:
        """`rows` may be a generator of any length. Column titles repeat on each page."""
        rows = iter(rows)
        sample = list(islice(rows, _SAMPLE_ROWS))
        grid = GridLayout(self.typeface, columns, self.width, style, padding, sample, self._scale)
        due = titles = grid.titles
        for row in map(grid.measure, chain(sample, rows)):
            while (wanted := row.height + sum(title.height for title in due)) > self.room:
                room = self.room - (wanted - row.height)
                if self._must_run_on(row, room):
                    first, row = grid.split(row, room)
                    self._draw(grid, [*due, first], MARGIN)
                self.turn()
                if titles and self._section:
                    self.top -= 4
                    title = _("{section}, continued").format(section=self._section)
                    self.label(MARGIN + 3, self.top - 7, title, STRONG)
                    self.top -= 11
                due = titles
            self._draw(grid, [*due, row], MARGIN)
            due = []

    def _must_run_on(self, row: MeasuredRow, room: float) -> bool:
        """A row that does not fit is split if it is tall, or if it would leave a title alone."""
        if (self.number, self.top) == self._under_title and not row.pictures:
            return room > _TWO_LINES
        return row.height > _TALL_ROW and room > _TALL_ROW / 2

    def halves(
        self, columns: Sequence[GridColumn], rows: GridRows, style: Style = BODY, padding: float = 2
    ) -> None:
        """A short table, down the left half of the page and then the right.

        If the page has no room for that it is an ordinary table, with a wider last column.
        """
        rows = list(rows)
        grid, left, right, height = self.halved(columns, rows, style, padding)
        if height > self.room:
            *others, last = columns
            wider = last._replace(share=last.share + sum(column.share for column in columns))
            self.table([*others, wider], rows, style, padding)
            return
        start = self.top
        for x, half in ((MARGIN, left), (MARGIN + grid.width + _GAP, right)):
            self.top = start
            self._draw(grid, half, x)
        self.top = start - height

    def halved(
        self, columns: Sequence[GridColumn], rows: GridRows, style: Style, padding: float
    ) -> Halves:
        """What `halves` would draw, measured."""
        rows, width = list(rows), (self.width - _GAP) / 2
        grid = GridLayout(self.typeface, columns, width, style, padding, rows, self._scale)
        ready = [grid.measure(row) for row in rows]
        above = [0.0, *accumulate(row.height for row in ready)]
        heights = [max(height, above[-1] - height) for height in above]
        cut = min(reversed(range(len(heights))), key=heights.__getitem__)
        titles = grid.titles
        left, right = ([*titles, *half] if half else [] for half in (ready[:cut], ready[cut:]))
        return Halves(grid, left, right, heights[cut] + sum(title.height for title in titles))

    def finish(self) -> None:
        """Fill in each page's "x of y", now that y is known."""
        self.canvas.showPage()
        for number in range(1, self.number + 1):
            self.canvas.beginForm(f"page{number}")
            text = _("Page {page} of {pages}").format(page=number, pages=self.number)
            self.label(MARGIN + self.width, _FOOT - 16, text, SMALL_STRONG, "right")
            self.canvas.endForm()

    def _draw(self, grid: GridLayout, rows: Iterable[MeasuredRow], left: float) -> None:
        for row in rows:
            grid.draw(self.canvas, row, left, self.top)
            self.top -= row.height

    def _begin(self) -> None:
        self.number += 1
        self.top = self._height - MARGIN + 6
        heading, shorten = self.heading, self.typeface.shorten
        signed = (
            _("The saved PDF file is signed, and shows any change. A printout or a scan is not.")
            if self.signer
            else _("Unsigned: this was made from a folder that holds no key.")
        )
        self.label(MARGIN, _FOOT - 25, f"{signer_mark(self.signer)} · {signed}", NOTE)
        for mark in heading.marks:
            self.canvas.setFillGray(0)
            self.canvas.rect(MARGIN, self.top - 12, self.width, 12, stroke=0, fill=1)
            self.label(MARGIN + self.width / 2, self.top - 8.7, mark, Style(7, True, 1), "centre")
            self.top -= 14
        if self.number > 1:
            title = shorten(f"{heading.title} · {heading.period}", STRONG, self.width * 0.7)
            table = shorten(heading.table, BODY, self.width * 0.3)
            self.label(MARGIN + 3, self.top - 9, title, STRONG)
            self.label(MARGIN + self.width - 3, self.top - 9, table, BODY, "right")
            self.top -= 14
            self.rule(self.top, 0.5)
        self.rule(_FOOT - 6, 0.25)
        printed = _("printed {moment}").format(moment=heading.printed)
        foot = " · ".join((heading.casino, heading.title, printed, "Dealer Assist"))
        self.label(MARGIN, _FOOT - 16, shorten(foot, NOTE, self.width - 90), NOTE)
        self.canvas.doForm(f"page{self.number}")


def total_row(*cells: Cell, style: Style = SMALL_STRONG) -> GridRow:
    return GridRow(cells, style, rule=0.75)
