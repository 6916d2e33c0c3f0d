"""The rows of a table: measured one at a time, so that a listing of any length is linear."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from dealer_assist_reports.text import Style, Typeface

_GUTTER = 3.0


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
    """Of the table's width, in proportion to the other columns' shares."""
    figures: bool = False
    """Set flush right, and shrunk to fit: a figure never breaks across lines."""


def text_columns(shares: Mapping[str, float]) -> list[GridColumn]:
    return [GridColumn(title, share) for title, share in shares.items()]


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
    ) -> None:
        self._typeface, self._style, self._padding = typeface, style, padding
        self.width = width
        scale, left = width / sum(column.share for column in columns), 0.0
        self._spans: list[tuple[float, float, bool]] = []
        for column in columns:
            self._spans.append((left + _GUTTER, column.share * scale - 2 * _GUTTER, column.figures))
            left += column.share * scale
        self._whole = [(_GUTTER, width - 2 * _GUTTER, False)]

    def measure(self, given: GridRow | Sequence[Cell]) -> MeasuredRow:
        row = given if isinstance(given, GridRow) else GridRow(given)
        spans = self._whole if len(row.cells) == 1 else self._spans
        lines: list[_Line] = []
        pictures, height = [], 0.0
        for cell, (x, width, figures) in zip(row.cells, spans, strict=True):
            if isinstance(cell, Picture):
                pictures.append((x, cell))
                height = max(height, cell.height)
                continue
            if isinstance(cell, str):
                cell = Text(cell, row.style or self._style)
            top = 0.0
            for text, style in cell if isinstance(cell, list) else [cell]:
                parts = text.split("\n") if figures else self._typeface.wrap(text, style, width)
                for part in parts:
                    if part:
                        line = _Line(x, top, part, style)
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
