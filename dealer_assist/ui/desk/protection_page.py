"""Game protection: what to review, the result against chance, and the figures behind both."""

import textwrap
from functools import partial
from operator import itemgetter

from PySide6.QtWidgets import QScrollArea, QWidget

from dealer_assist.analysis.protection.findings import CAUTION, ProtectionFinding
from dealer_assist.analysis.protection.house_result import PLAY_ASSUMED
from dealer_assist.analysis.protection.summaries import CheckStatus, CheckSummary
from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.checked import check_scope
from dealer_assist.statements.protection import (
    USUAL_DAYS,
    Figures,
    ProtectionStatement,
    protection_scope,
    protection_statement,
)
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import N_, _, pgettext
from dealer_assist.text.phrases import rounds_text
from dealer_assist.ui.desk.charts import GaugeChart, RunningChart
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS, TableAndDays
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import (
    STRETCH,
    LayoutPart,
    Panel,
    column,
    grid,
    lay_out,
    row,
    scrolling,
    tabs,
)
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable
from dealer_assist.ui.widgets.work_bar import WorkBar

_STATUS_ROLES = {
    CheckStatus.REVIEW: "warning",
    CheckStatus.CLEAR: "good",
    CheckStatus.TOO_LITTLE: "muted",
}
_LONGEST_LIST = 160
_HEADING_LETTERS = 14
_INVITATION = N_(
    "Compare play with what chance allows: the house result, the dealer’s hands, bonus wins, "
    "missing cards, players who follow the hidden cards, and dealers who favour a player. "
    "Choose the days and press Check. The first check of a rule set works out its odds, which "
    "takes about a minute."
)


class ProtectionPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.statement: ProtectionStatement | None = None
        self.days, self.work = TableAndDays(desk, USUAL_DAYS), WorkBar()
        self.tabs = tabs(_("Findings and figures"))
        self.check = button(pgettext("button", "Check"), self._check, "primary")
        self.report = button(_("Report…"), lambda: desk.open_report(self, self._request()))
        title, controls = Label(_("Game protection"), "title"), (self.days, self.check, self.report)
        lay_out(
            self, title, row(*controls, STRETCH), self.work, (self.tabs, 1), margins=PAGE_MARGINS
        )
        self.tabs.addTab(
            _scrolling_tab(Label(_(_INVITATION), "muted", wrap=True), STRETCH),
            pgettext("of game protection", "Findings"),
        )
        self.setFocusProxy(self.check)

    def refresh(self) -> None:
        self.days.refresh()

    def _request(self) -> ReportRequest:
        table, first, last = self.days.table.value, self.days.first.day, self.days.last.day
        return ReportRequest(ReportKind.PROTECTION, table, None, first, last)

    def _check(self) -> None:
        request, folder = self._request(), self._desk.station.folder
        now_ms = self._desk.station.clock()

        def work(progress: Progress) -> ProtectionStatement:
            with Records(folder, salvage=True) as records, records.snapshot():
                scope = ReportScope(records, now_ms)
                days = protection_scope(scope, request.table, request.first_day, request.last_day)
                return protection_statement(check_scope(scope, progress=progress), days)

        self.work.start(_("Checking the play…"), work, self._show)

    def _show(self, statement: ProtectionStatement) -> str:
        self.statement = statement
        while tab := self.tabs.widget(0):
            self.tabs.removeTab(0)
            tab.deleteLater()
        self.tabs.addTab(
            self._summary(statement), _("Findings ({count})").format(count=len(statement.findings))
        )
        for figures in statement.figures:
            self.tabs.addTab(_figures_view(figures), figures.title)
        return ""

    def _summary(self, statement: ProtectionStatement) -> QWidget:
        heading, rounds = statement.heading, rounds_text(statement.rounds)
        chart = RunningChart(
            _("House result against chance"), _("Too little play to draw a range.")
        )
        chart.setMinimumHeight(190)
        legend = _("Solid: as paid. Dashed: best play. Shaded: usual range.")
        drawn = statement.running[-1][0] if statement.running else 0
        chart.show_points(statement.running, heading.currency, (legend, rounds_text(drawn)))
        parts: list[QWidget] = [
            Label(f"{heading.table} · {heading.period} · {rounds}", "muted", wrap=True)
        ]
        if not heading.verdict.sound:
            parts.append(Label(heading.verdict.headline, "error", wrap=True))
        if statement.findings:
            parts += [
                *map(self._finding, statement.findings),
                Label(_(CAUTION), "muted", wrap=True),
            ]
        assumed = Label(" ".join([_(PLAY_ASSUMED), statement.edges]), "hint", wrap=True)
        return _scrolling_tab(*parts, _checks_panel(statement.verdicts), (chart, 1), assumed)

    def _finding(self, finding: ProtectionFinding) -> QWidget:
        lines: list[QWidget] = [
            Label(finding.check.label, "warning"),
            Label(finding.sentence, wrap=True),
        ]
        for hands in finding.hands:
            listed = f"{finding.hands_title}: {hands.text}"
            if len(listed) > _LONGEST_LIST:
                listed = _("{rounds}… (all are in the report)").format(
                    rounds=listed[:_LONGEST_LIST].rpartition(",")[0]
                )
            show = partial(self._desk.hand_wanted.emit, hands.journal, hands.numbers[-1], None)
            lines.append(
                row((Label(listed, "hint", wrap=True), 1), button(_("Replay the last"), show))
            )
        gauge = GaugeChart(finding.gauge, finding.measure)
        return Panel(row((column(*lines, gap=4), 1), gauge, gap=18))


def _checks_panel(checks: list[CheckSummary]) -> QWidget:
    lines = [
        (
            Label(check.label),
            Label(status.label, _STATUS_ROLES[status]),
            Label(said, "muted", wrap=True),
        )
        for check, status, said in checks
    ]
    return Panel(grid(lines, [0, 0, 1], gaps=(24, 9)))


def _figures_view(figures: Figures) -> QWidget:
    columns: list[RecordColumn[tuple[str, ...]]] = [
        RecordColumn(_in_lines(title), 60 if place else 0, itemgetter(place), right=place > 0)
        for place, title in enumerate(figures.columns)
    ]
    view = RecordTable(
        figures.title, columns, when_empty=_("There was no such play in this period.")
    )
    view.show_rows(figures.rows)
    return view


def _in_lines(heading: str) -> str:
    return textwrap.fill(heading, _HEADING_LETTERS, break_long_words=False)


def _scrolling_tab(*parts: LayoutPart) -> QScrollArea:
    return scrolling(column(*parts, margins=(0, 10)))
