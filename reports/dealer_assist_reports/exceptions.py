"""The exceptions report."""

from collections.abc import Iterator

from dealer_assist.statements.exceptions import (
    ExceptionsStatement,
    IncidentLine,
    WrongPayments,
)
from dealer_assist.text import ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist_reports.document import closing, title_block
from dealer_assist_reports.drawings import signature_lines
from dealer_assist_reports.grid import GridColumn, GridRow
from dealer_assist_reports.page import ReportPage, total_row
from dealer_assist_reports.results import adjustments_table
from dealer_assist_reports.text import BODY, SMALL, SMALL_STRONG, STRONG

_INCIDENT_COLUMNS = (
    GridColumn("When", 48),
    GridColumn("Where", 78),
    GridColumn("What", 267),
    GridColumn("By", 65),
    GridColumn("Approved by", 65),
)
_PAYMENT_COLUMNS = (
    *(
        GridColumn("When", 48),
        GridColumn("Hand", 78),
        GridColumn("Player", 62),
        GridColumn("Dealer", 58),
    ),
    *(GridColumn(title, 47, figures=True) for title in ("Computed", "As paid", "Difference")),
    GridColumn("Outcome", 136),
)


def lay_out_exceptions(page: ReportPage, exceptions: ExceptionsStatement) -> None:
    title_block(page)
    for remark in exceptions.remarks:
        page.text(remark)
    page.section("Summary")
    if rounds := exceptions.rounds:
        played = ngettext("{count} round.", "{count} rounds.", rounds)
        page.text(played.format(count=count_text(rounds)))
    else:
        page.text(f"{page.heading.no_play} in this period.")
    columns = [
        GridColumn("", 150),
        GridColumn("", 30, figures=True),
        GridColumn("", 70, figures=True),
    ]
    page.halves(columns, _summary(page, exceptions))
    for wrong in (exceptions.overpayments, exceptions.underpayments):
        _wrong_payments(page, wrong)
    adjustments_table(page, exceptions.adjustments)
    for topic, lines in exceptions.incidents.items():
        if lines:
            page.section(topic.label)
            page.table(_INCIDENT_COLUMNS, map(_incident, lines), SMALL)
    # Signatures alone on a page would vouch for nothing.
    page.need(130)
    closing(page)
    page.picture(signature_lines(page, ["Reviewed by", "Manager"]))


def _summary(page: ReportPage, exceptions: ExceptionsStatement) -> Iterator[GridRow]:
    def row(name: str, count: int, amount: str = "") -> GridRow:
        return GridRow([name, f"{count:,}", amount], STRONG if count else BODY)

    for wrong in (exceptions.overpayments, exceptions.underpayments):
        yield row(wrong.title, len(wrong.payments), page.net(wrong.total))
    for topic, lines in exceptions.incidents.items():
        yield row(topic.label, len(lines))


def _incident(line: IncidentLine) -> GridRow:
    return GridRow([*line[:3], line.by or "—", line.approver or "—"])


def _wrong_payments(page: ReportPage, wrong: WrongPayments) -> None:
    if not wrong.payments:
        return
    page.section(wrong.title)
    rows = [
        GridRow([*p[:4], *map(page.net, (p.computed, p.paid, p.difference)), p.outcome])
        for p in wrong.payments
    ]
    rows.append(total_row("Total", *[""] * 5, page.net(wrong.total), "", style=SMALL_STRONG))
    page.table(_PAYMENT_COLUMNS, rows, SMALL)
