"""The dealer's sheet, on one page."""

from dealer_assist.statements.dealer_sheet import DealerSheet
from dealer_assist.text import _
from dealer_assist_reports.grid import GridRow, Text, text_columns, untitled
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import BODY, STRONG, Style


def lay_out_dealer_sheet(page: ReportPage, sheet: DealerSheet) -> None:
    page.text(page.heading.title, Style(16, bold=True))
    page.rule(page.top, 1.25)
    page.top -= 2
    page.text(sheet.opening)
    page.section(_("Play a round"))
    steps = enumerate(sheet.steps, start=1)
    rows = (GridRow([Text(str(number), STRONG), step], rule=0) for number, step in steps)
    page.table(untitled(1, 35), rows, padding=1)
    page.top -= 3
    page.lines(sheet.remarks, BODY, padding=1)
    page.top -= 6
    columns = text_columns({_("Keys"): 5, _("Keyboard"): 3, _("Numeric pad"): 3})
    page.table(columns, sheet.keys, padding=1.2)
    page.section(_("When something goes wrong"))
    page.text(sheet.menu_note)
    titles = {_("What happened"): 5, _("What to do"): 5, _("Is a supervisor needed?"): 3}
    page.table(text_columns(titles), sheet.mishaps, padding=1.2)
