"""A trainee's scores, on one page."""

from dealer_assist.statements.practice import PracticeStatement
from dealer_assist_reports.grid import GridColumn, figure_columns
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import PROSE, Style


def lay_out_scores(page: ReportPage, scores: PracticeStatement) -> None:
    page.text(page.heading.title, Style(16, bold=True))
    page.rule(page.top, 1.25)
    page.top -= 2
    page.facts(scores.facts)
    page.figures(scores.figures, size=16)
    for (title, *others), rows in scores.tables:
        page.top -= 12
        page.table([GridColumn(title, 2), *figure_columns(1, *others)], rows, PROSE, padding=2.5)
    page.top -= 8
    page.note(scores.note)
