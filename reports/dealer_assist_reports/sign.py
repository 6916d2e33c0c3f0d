"""The table sign, to be read from a player's seat."""

from dealer_assist.statements.sign import SignStatement
from dealer_assist.text import _, pgettext
from dealer_assist_reports.document import particulars
from dealer_assist_reports.grid import (
    GridColumn,
    GridRow,
    Text,
    figure_columns,
    untitled,
)
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import BODY, PROSE, Style

_TITLE = Style(11, bold=True)


def lay_out_sign(page: ReportPage, sign: SignStatement) -> None:
    page.on_one_page(lambda each: _sign(each, sign))


def _sign(page: ReportPage, sign: SignStatement) -> None:
    heading = page.heading
    page.text(_("Oasis Poker"), Style(26, bold=True))
    page.text(f"{heading.casino} · {heading.table}", Style(12))
    page.rule(page.top - 2, 1.5)
    page.top -= 4
    page.figures(sign.limits, size=20)
    page.top -= 5
    columns = [
        GridColumn(pgettext("kind of hand", "Hand"), 2),
        *figure_columns(1, *sign.pay_headings),
    ]
    big = Style(12)
    rows = (GridRow([Text(hand, big), *odds], big._replace(bold=True)) for hand, *odds in sign.pays)
    page.table(columns, rows, Style(11), padding=1.4)
    if sign.fees:
        page.section(_("Exchange fees"), style=_TITLE)
        page.top += 5
        page.figures(sign.fees)
    page.section(pgettext("how to", "Play"), style=_TITLE)
    page.lines(sign.play, PROSE, padding=0.75)
    page.section(_("House rules"), style=_TITLE)
    rows = (
        GridRow([Text(question, BODY._replace(grey=0.3)), answer])
        for question, answer in sign.assumptions
    )
    page.table(untitled(2, 3), rows, padding=0.75)
    page.top -= 4
    page.rule(page.top, 0.75)
    page.top -= 2
    particulars(page)
