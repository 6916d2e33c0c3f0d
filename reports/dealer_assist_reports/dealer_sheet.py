"""The dealer's sheet, on one page."""

from dealer_assist.statements.dealer_sheet import DealerSheet
from dealer_assist.text import _
from dealer_assist_reports.grid import GridRow, Text, untitled
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import Style

_PLAIN, _BOLD = Style(8), Style(8, bold=True)


def lay_out_dealer_sheet(page: ReportPage, sheet: DealerSheet) -> None:
    page.text(page.heading.title, Style(16, bold=True))
    page.rule(page.top, 1.25)
    page.on_one_page(lambda page: _body(page, sheet))


def _body(page: ReportPage, sheet: DealerSheet) -> None:
    steps = [GridRow([Text(str(n), _BOLD), step], rule=0) for n, step in enumerate(sheet.steps, 1)]
    keys = _titles(_("Keys"), _("Keyboard"), _("Numeric pad"))
    mishaps = _titles(_("What happened"), _("What to do"), _("Is a supervisor needed?"))
    for columns, rows in (
        (untitled(1), _prose(sheet.opening)),
        (untitled(1, 35), [_titles(_("Play a round")), *steps]),
        (untitled(1), _prose(*sheet.remarks)),
        (untitled(5, 3, 3), [keys, *map(GridRow, sheet.keys)]),
        (untitled(5, 5, 3), [mishaps, *map(GridRow, sheet.mishaps)]),
        (untitled(1), _prose(sheet.menu_note)),
    ):
        page.top -= 6
        page.table(columns, rows, _PLAIN, padding=1.2)


def _titles(*texts: str) -> GridRow:
    return GridRow(texts, _BOLD, shaded=True, rule=0.75)


def _prose(*texts: str) -> list[GridRow]:
    return [GridRow([text], rule=0) for text in texts]
