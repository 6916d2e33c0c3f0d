"""The rows of a table: measured one at a time, so that a listing of any length is linear."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from dealer_assist_reports.text import NOTE, SMALL, Style, Typeface

_GUTTER = 3.0
_SMALLEST = 0.75
"""Type is made smaller, by no more than this, before a word is broken."""
_SLACK = 0.01


class Text(NamedTuple):
    text: str
    style: Style


class Picture(NamedTuple):
    height: float
    draw: Callable[[float, float], None]
    """Called with the left and top edges."""


Cell = str | Text | list[Text] | Picture


class GridColumn(NamedTuple):
    title: str
    share: float
    """Of the table's width, in proportion to the other columns' shares. A column whose words
    need more takes it from those that have some to spare."""
    figures: bool = False
    """Set flush right, and shrunk to fit: a figure never breaks across lines."""
    beneath: tuple[str, ...] = ()
    """The titles of values that stand in grey under the column's own."""


def text_columns(*shares: tuple[str, float]) -> list[GridColumn]:
    return [GridColumn(title, share) for title, share in shares]


def figure_columns(share: float, *titles: str) -> list[GridColumn]:
    return [GridColumn(title, share, figures=True) for title in titles]


def untitled(*shares: float) -> list[GridColumn]:
    return [GridColumn("", share) for share in shares]


class GridRow(NamedTuple):
    """A row of one cell spans the table."""

    cells: Sequence[Cell]
    style: Style | None = None
    shaded: bool = False
    rule: float = 0.25
    """The weight of the line above it."""


GivenRow = GridRow | Sequence[Cell]


def _as_row(given: GivenRow) -> GridRow:
    return given if isinstance(given, GridRow) else GridRow(given)


def wrapped(typeface: Typeface, text: str, style: Style, width: float) -> tuple[list[str], Style]:
    """The lines, and the type in which their words stay whole."""
    lines = typeface.wrap(text, style, width)
    if lines[1:] and width < (widest := typeface.widest_word(text, style)) <= width / _SMALLEST:
        style = style.scaled((width - _SLACK) / widest)
        lines = typeface.wrap(text, style, width)
    return lines, style


class _Line(NamedTuple):
    x: float
    top: float
    text: str
    style: Style

    @property
    def bottom(self) -> float:
        return self.top + self.style.leading


class MeasuredRow(NamedTuple):
    """A row that is ready to draw. Positions are measured from its top left corner."""

    lines: list[_Line]
    pictures: list[tuple[float, Picture]]
    height: float
    shaded: bool
    rule: float


class GridLayout:
    def __init__(
        self,
        typeface: Typeface,
        columns: Sequence[GridColumn],
        width: float,
        style: Style,
        padding: float,
        sample: Sequence[GivenRow],
        scale: float = 1,
    ) -> None:
        """The columns are fitted to their titles and to `sample`. `scale` is that of the type."""
        self._typeface, self._style, self._padding = typeface, style, padding * scale
        self.width, self._scale = width, scale
        bold = Style(max(style.size - 1, SMALL.size), bold=True)
        grey = bold._replace(grey=NOTE.grey)
        cells = [[Text(c.title, bold), *(Text(t, grey) for t in c.beneath)] for c in columns]
        titles = GridRow(cells, shaded=True, rule=0.75)
        self._spans: list[tuple[float, float, bool]] = []
        left = 0.0
        for column, wide in zip(columns, self._widths(columns, titles, sample), strict=True):
            self._spans.append((left + _GUTTER, wide - 2 * _GUTTER, column.figures))
            left += wide
        self._whole = [(_GUTTER, width - 2 * _GUTTER, False)]
        self.titles = [self.measure(titles, is_title=True)] if any(c.title for c in columns) else []

    def _widths(
        self, columns: Sequence[GridColumn], titles: GridRow, sample: Sequence[GivenRow]
    ) -> list[float]:
        unit = self.width / sum(column.share for column in columns)
        widths = [column.share * unit for column in columns]
        needs, fixed = [0.0] * len(columns), 0
        for row in (titles, *map(_as_row, sample)):
            for place, cell in enumerate(row.cells if row.cells[1:] else ()):
                if isinstance(cell, Picture):
                    # Pictures line up from one table to the next, so nothing moves them.
                    fixed = max(fixed, place + 1)
                    continue
                for text, style in self._texts(cell, row):
                    is_whole = columns[place].figures and row is not titles
                    measure = self._typeface.width if is_whole else self._typeface.widest_word
                    widest = max(measure(line, style) for line in text.split("\n"))
                    needs[place] = max(needs[place], widest + 2 * _GUTTER + _SLACK)
        spare = [0.0] * fixed + [w - need for w, need in zip(widths, needs, strict=True)][fixed:]
        offered, wanted = sum(s for s in spare if s > 0), -sum(s for s in spare if s < 0)
        if not (moved := min(offered, wanted)):
            return widths
        return [
            w - s * moved / (offered if s > 0 else wanted)
            for w, s in zip(widths, spare, strict=True)
        ]

    def _texts(self, cell: str | Text | list[Text], row: GridRow) -> list[Text]:
        if isinstance(cell, str):
            cell = Text(cell, row.style or self._style)
        texts = cell if isinstance(cell, list) else [cell]
        return texts if self._scale == 1 else [Text(t, s.scaled(self._scale)) for t, s in texts]

    def measure(self, given: GivenRow, *, is_title: bool = False) -> MeasuredRow:
        row = _as_row(given)
        spans = self._whole if len(row.cells) == 1 else self._spans
        lines: list[_Line] = []
        pictures, height = [], 0.0
        for cell, (x, width, figures) in zip(row.cells, spans, strict=True):
            if isinstance(cell, Picture):
                pictures.append((x, cell))
                height = max(height, cell.height)
                continue
            top = 0.0
            for text, style in self._texts(cell, row):
                if figures and not is_title:
                    parts, fitted = text.split("\n"), style
                else:
                    parts, fitted = wrapped(self._typeface, text, style, width)
                for part in parts:
                    if part:
                        line = _Line(x, top + style.size - fitted.size, part, fitted)
                        lines.append(self._flush_right(line, width) if figures else line)
                    top += style.leading
            height = max(height, top)
        return MeasuredRow(lines, pictures, height + 2 * self._padding, row.shaded, row.rule)

    def _flush_right(self, line: _Line, room: float) -> _Line:
        width = self._typeface.width(line.text, line.style)
        if width <= room:
            return _Line(line.x + room - width, line.top, line.text, line.style)
        smaller = line.style._replace(size=line.style.size * room / width)
        return _Line(line.x, line.top + line.style.size - smaller.size, line.text, smaller)

    def split(self, row: MeasuredRow, room: float) -> tuple[MeasuredRow, MeasuredRow]:
        """As much of a tall row as fits in `room`, and the rest."""
        limit = room - 2 * self._padding
        later = [line for line in row.lines if line.bottom > limit]
        cut = min((line.top for line in later), default=limit)
        first = row._replace(lines=[n for n in row.lines if n.bottom <= limit], height=room)
        moved = [line._replace(top=line.top - cut) for line in later]
        return first, row._replace(lines=moved, pictures=[], height=row.height - cut)

    def draw(self, canvas: Canvas, row: MeasuredRow, left: float, top: float) -> None:
        if row.shaded:
            canvas.setFillGray(0.93)
            canvas.rect(left, top - row.height, self.width, row.height, stroke=0, fill=1)
        if row.rule:
            canvas.setLineWidth(row.rule)
            canvas.setStrokeGray(0.6 if row.rule < 0.5 else 0)
            canvas.line(left, top, left + self.width, top)
        top -= self._padding
        self._typeface.write(
            canvas,
            (
                (left + x, top - down - style.size * 0.97, text, style)
                for x, down, text, style in row.lines
            ),
        )
        for x, picture in row.pictures:
            picture.draw(left + x, top)
