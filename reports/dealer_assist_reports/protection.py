"""The game protection report."""

from dealer_assist.analysis.protection.chance import Gauge
from dealer_assist.analysis.protection.findings import CAUTION, ProtectionFinding
from dealer_assist.analysis.protection.house_result import PLAY_ASSUMED
from dealer_assist.analysis.protection.summaries import CheckStatus, CheckSummary, without_findings
from dealer_assist.statements.protection import Figures, ProtectionStatement
from dealer_assist.text import _, pgettext
from dealer_assist.text.amounts import count_text, number_text
from dealer_assist_reports.document import closing, title_block
from dealer_assist_reports.drawings import line_chart, signature_lines
from dealer_assist_reports.grid import (
    GridColumn,
    GridRow,
    Picture,
    Text,
    text_columns,
    untitled,
)
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import BODY, NOTE, PROSE, SMALL, STRONG

_GAUGE_SHARE = 0.32
_SHARES = {8: (125, 36, 56, 58, 44, 84, 66, 54), 4: (115, 50, 76, 88)}


def lay_out_protection(page: ReportPage, statement: ProtectionStatement) -> None:
    title_block(page)
    page.section(pgettext("of game protection", "Findings"))
    if not statement.rounds:
        page.text(page.heading.no_play, PROSE)
    elif not statement.findings:
        page.text(without_findings(statement.verdicts), PROSE)
    columns = untitled(1 - _GAUGE_SHARE, _GAUGE_SHARE)
    page.table(columns, (_finding(page, finding) for finding in statement.findings), padding=4)
    page.note(_(CAUTION))

    page.section(_("The checks"))
    columns = text_columns(
        (pgettext("noun", "Check"), 80), (_("Status"), 66), (_("Over the whole period"), 377)
    )
    page.table(columns, map(_summary, statement.verdicts))
    if statement.running:
        _chart(page, statement)
    for figures in statement.figures:
        if figures.rows:
            _figures(page, figures)
    page.note(
        _(
            "The usual range holds about 19 honest results in 20, so some will lie outside it. An "
            "alert takes far more: it allows for the number of tests, and for looking again "
            "each day."
        )
    )
    closing(page)
    signature_lines(page, _("Reviewed by"), _("Manager"))


def _summary(summary: CheckSummary) -> GridRow:
    style = STRONG if summary.status is CheckStatus.REVIEW else BODY
    return GridRow([summary.check.label, summary.status.label, summary.sentence], style)


def _finding(page: ReportPage, finding: ProtectionFinding) -> GridRow:
    words = [Text(finding.check.label, STRONG), Text(finding.sentence, PROSE)]
    words += [Text(f"{finding.hands_title}: {hands.text}.", SMALL) for hands in finding.hands]
    return GridRow([words, _gauge(page, finding.gauge, finding.measure)])


def _gauge(page: ReportPage, gauge: Gauge, measure: str) -> Picture:
    width, first = page.width * _GAUGE_SHARE - 50, min(gauge)
    span = (max(gauge) - first) or 1

    def draw(left: float, top: float) -> None:
        canvas, left, middle = page.canvas, left + 24, top - 24
        seen, expected, low, high = (left + (value - first) / span * width for value in gauge)
        page.label(left + width / 2, top - 6, measure, NOTE, "centre", width + 44)
        page.rule(middle, 0.4, left, width)
        canvas.setFillGray(0.75)
        canvas.rect(low, middle - 3.5, max(high - low, 1), 7, stroke=0, fill=1)
        canvas.setFillGray(0)
        canvas.circle(seen, middle, 2.6, stroke=0, fill=1)
        text = _("seen {number}").format(number=number_text(gauge.seen, 0))
        page.label(seen, middle + 6, text, SMALL, "centre")
        page.label(expected, middle - 11, _("usual range"), NOTE, "centre")

    return Picture(38, draw)


def _chart(page: ReportPage, statement: ProtectionStatement) -> None:
    page.section(_("House result against chance, round by round"), keep=150)
    lines = [
        [(rounds, getattr(gauge, part)) for rounds, gauge in statement.running]
        for part in ("seen", "expected", "low", "high")
    ]
    marks = [statement.rounds * step // 4 for step in range(5)]
    labels = [(float(mark), count_text(mark)) for mark in marks]
    line_chart(page, lines, labels, 140)
    key = _("Solid: the result as paid. Dashed: expected. Dotted: the usual range.")
    page.note(" ".join((key, _(PLAY_ASSUMED), statement.edges)))


def _figures(page: ReportPage, figures: Figures) -> None:
    page.section(figures.title, keep=90)
    shares = _SHARES[len(figures.columns)]
    columns = [
        GridColumn(title.replace(" (", "\n("), share, figures=place > 0)
        for place, (title, share) in enumerate(zip(figures.columns, shares, strict=True))
    ]
    (page.table if len(columns) > 4 else page.halves)(columns, figures.rows, SMALL)
