"""A blank hand sheet, to print and write on. It is no report: it has no record behind it."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, cast

from reportlab.lib import pagesizes
from reportlab.pdfgen.canvas import Canvas

from dealer_assist.journal.events.house import Paper
from dealer_assist.statements.blank_form import FormColumn
from dealer_assist.text import _, pgettext
from dealer_assist_reports.page import MARGIN
from dealer_assist_reports.text import BODY, STRONG, Style, Typeface

_TITLE = Style(16, bold=True)
_EXAMPLE = Style(8, grey=0.35)
_WRITING_ROW = 22.0
"""About 8 mm, which suits handwriting."""
_PRINTED_ROW = 13.0
_CHARACTER = 4.7
"""The width that one needs at full size. More columns make the print smaller."""
_GUIDANCE_COLUMNS = 3
_Line = tuple[float, float, str, Style]


def write_form_page(path: Path, columns: Sequence[FormColumn], paper: Paper) -> None:
    typeface, size = Typeface(), pagesizes.landscape(getattr(pagesizes, paper.name))
    canvas = Canvas(str(path), size, initialFontName=cast(Any, typeface.regular.fontName))
    canvas.setTitle(_("Hand sheet"))
    width, top = size[0] - 2 * MARGIN, size[1] - MARGIN - 10
    guidance = _guidance(typeface, columns, width)
    foot = max(y for _x, y, _text, _style in guidance) + 16
    lines = [
        *_title(canvas, typeface, width, top),
        *_grid(canvas, typeface, columns, width, top - 12, foot),
        *guidance,
    ]
    typeface.write(canvas, lines)
    canvas.save()


def _title(canvas: Canvas, typeface: Typeface, width: float, y: float) -> list[_Line]:
    lines = [(MARGIN, y, _("Hand sheet"), _TITLE)]
    blanks = (_("Table"), _("Dealer"), _("Supervisor"), pgettext("of paper", "Page"))
    step = width / (len(blanks) + 1)
    canvas.setLineWidth(0.5)
    for place, name in enumerate(blanks, start=1):
        x = MARGIN + place * step + 10
        lines.append((x, y, name, BODY))
        canvas.line(x + typeface.width(name, BODY) + 4, y - 2, x + step - 10, y - 2)
    return lines


def _grid(
    canvas: Canvas,
    typeface: Typeface,
    columns: Sequence[FormColumn],
    width: float,
    top: float,
    foot: float,
) -> list[_Line]:
    """The headings, the example, and as many empty rows as reach `foot`."""
    needs = [
        max(column.width * _CHARACTER, typeface.width(column.heading, STRONG) + 7)
        for column in columns
    ]
    scale = width / sum(needs)
    edges = list(accumulate((need * scale for need in needs), initial=MARGIN))
    printed = [top - row * _PRINTED_ROW for row in range(4)]
    rows = int((printed[-1] - foot) / _WRITING_ROW)
    step = (printed[-1] - foot) / rows
    canvas.setFillGray(0.93)
    canvas.rect(MARGIN, printed[-1], width, top - printed[-1], stroke=0, fill=1)
    canvas.grid(edges, [*printed, *(printed[-1] - row * step for row in range(1, rows + 1))])
    lines, shrink = [], min(scale, 1)
    heading, example = (style._replace(size=style.size * shrink) for style in (STRONG, _EXAMPLE))
    for x, column in zip(edges, columns, strict=False):
        cells = [(column.heading, heading), *((text, example) for text in column.example)]
        for y, (text, style) in zip(printed[1:], cells, strict=True):
            lines.append((x + 3, y + 3.8, text, style))
    return lines


def _guidance(typeface: Typeface, columns: Sequence[FormColumn], width: float) -> list[_Line]:
    """At the foot of the page, read down each of its columns."""
    notes = [(column.heading, column.guidance) for column in columns]
    notes.append(("", _("The grey rows are an example. Do not type them in.")))
    step, each = width / _GUIDANCE_COLUMNS, -(-len(notes) // _GUIDANCE_COLUMNS)
    lines = []
    for place in range(_GUIDANCE_COLUMNS):
        x, y, part = MARGIN + place * step, 0.0, notes[place * each : (place + 1) * each]
        indent = max(typeface.width(heading, STRONG) for heading, _guidance in part) + 8
        for heading, guidance in part:
            lines.append((x, y, heading, STRONG))
            for text in typeface.wrap(guidance, BODY, step - indent - 10):
                lines.append((x + indent, y, text, BODY))
                y -= BODY.leading
            y -= 1.5
    lift = MARGIN - min(y for _x, y, _text, _style in lines)
    return [(x, y + lift, text, style) for x, y, text, style in lines]
