"""The exceptions report."""

from collections.abc import Iterator

from dealer_assist.statements.exceptions import ExceptionsStatement, WrongPayments
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist_reports.document import closing, title_block
from dealer_assist_reports.drawings import signature_lines
from dealer_assist_reports.grid import GridColumn, GridRow, figure_columns, text_columns, untitled
from dealer_assist_reports.page import ReportPage, total_row
from dealer_assist_reports.results import adjustments_table
from dealer_assist_reports.text import BODY, SMALL, STRONG

_SUMMARY_COLUMNS = (*untitled(150), *figure_columns(30, ""), *figure_columns(70, ""))


def lay_out_exceptions(page: ReportPage, exceptions: ExceptionsStatement) -> None:
    title_block(page, exceptions.remarks)
    page.section(_("Summary"))
    if rounds := exceptions.rounds:
        played = ngettext("{count} round.", "{count} rounds.", rounds)
        page.text(played.format(count=count_text(rounds)))
    else:
        page.text(page.heading.no_play)
    page.halves(_SUMMARY_COLUMNS, _summary(page, exceptions))
    for wrong in (exceptions.overpayments, exceptions.underpayments):
        _wrong_payments(page, wrong)
    adjustments_table(page, exceptions.adjustments)
    columns = text_columns(
        (_("When"), 48), (_("Where"), 78), (_("What"), 267), (_("By"), 65), (_("Approved by"), 65)
    )
    for topic, lines in exceptions.incidents.items():
        if lines:
            page.section(topic.label)
            page.table(columns, lines, SMALL)
    # Signatures alone on a page would vouch for nothing.
    page.need(130)
    closing(page)
    signature_lines(page, _("Reviewed by"), _("Manager"))


def _summary(page: ReportPage, exceptions: ExceptionsStatement) -> Iterator[GridRow]:
    def row(name: str, count: int, amount: str = "") -> GridRow:
        return GridRow([name, count_text(count), amount], STRONG if count else BODY)

    for wrong in (exceptions.overpayments, exceptions.underpayments):
        yield row(wrong.title, len(wrong.payments), page.net(wrong.total))
    for topic, lines in exceptions.incidents.items():
        yield row(topic.label, len(lines))


def _wrong_payments(page: ReportPage, wrong: WrongPayments) -> None:
    if not wrong.payments:
        return
    page.section(wrong.title)
    rows = [
        GridRow([*p[:4], *map(page.net, (p.computed, p.paid, p.difference)), p.outcome])
        for p in wrong.payments
    ]
    rows.append(total_row(_("Total"), *[""] * 5, page.net(wrong.total), ""))
    columns = text_columns((_("When"), 48), (_("Hand"), 78), (_("Player"), 62), (_("Dealer"), 58))
    columns += figure_columns(47, _("Computed"), _("As paid"), _("Difference"))
    page.table([*columns, GridColumn(pgettext("what was done", "Outcome"), 136)], rows, SMALL)
