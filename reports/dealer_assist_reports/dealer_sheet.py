"""The dealer's sheet, in the largest type that keeps it on one page."""

from dealer_assist.statements.dealer_sheet import DealerSheet
from dealer_assist.text import _
from dealer_assist_reports.grid import GridColumn, GridLayout, GridRow, Text, untitled
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import Style

_STYLES = [Style(quarters / 4) for quarters in range(40, 23, -1)]
_PADDING, _GAP = 1.2, 6.0
_Table = tuple[list[GridColumn], list[GridRow]]


def lay_out_dealer_sheet(page: ReportPage, sheet: DealerSheet) -> None:
    page.text(page.heading.title, Style(16, bold=True))
    page.rule(page.top, 1.25)
    fitting = (style for style in _STYLES if _height(page, sheet, style) <= page.room)
    style = next(fitting, _STYLES[-1])
    for columns, rows in _tables(sheet, style):
        page.top -= _GAP
        page.table(columns, rows, style, _PADDING)


def _height(page: ReportPage, sheet: DealerSheet, style: Style) -> float:
    height = 0.0
    for columns, rows in _tables(sheet, style):
        grid = GridLayout(page.typeface, columns, page.width, style, _PADDING, rows)
        height += _GAP + sum(grid.measure(row).height for row in rows)
    return height


def _tables(sheet: DealerSheet, style: Style) -> list[_Table]:
    bold = style._replace(bold=True)

    def titles(*texts: str) -> GridRow:
        return GridRow(texts, bold, shaded=True, rule=0.75)

    def prose(*texts: str) -> _Table:
        return untitled(1), [GridRow([text], rule=0) for text in texts]

    steps = [GridRow([Text(str(n), bold), step], rule=0) for n, step in enumerate(sheet.steps, 1)]
    keys = titles(_("Keys"), _("Keyboard"), _("Numeric pad"))
    mishaps = titles(_("What happened"), _("What to do"), _("Is a supervisor needed?"))
    return [
        prose(sheet.opening),
        (untitled(1, 35), [titles(_("Play a round")), *steps]),
        prose(*sheet.remarks),
        (untitled(5, 3, 3), [keys, *map(GridRow, sheet.keys)]),
        (untitled(5, 5, 3), [mishaps, *map(GridRow, sheet.mishaps)]),
        prose(sheet.menu_note),
    ]
