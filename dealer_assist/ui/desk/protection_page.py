"""Game protection: what to review, the result against chance, and the figures behind both."""

from datetime import timedelta
from functools import partial
from operator import itemgetter

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QScrollArea, QTabWidget, QWidget

from dealer_assist.analysis.protection.findings import CAUTION, Finding
from dealer_assist.analysis.protection.result import PLAY_ASSUMED
from dealer_assist.analysis.protection.verdicts import Status, Verdict
from dealer_assist.integrity.wording import counted
from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.inquiry import Inquiry
from dealer_assist.statements.protection import (
    USUAL_DAYS,
    Figures,
    ProtectionStatement,
    protection_statement,
)
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.protection_charts import GaugeView, RunningChart
from dealer_assist.ui.widgets.desk_parts import Choice, Work, column, day_field, day_of, offer_day
from dealer_assist.ui.widgets.fields import row
from dealer_assist.ui.widgets.parts import button, label, panel
from dealer_assist.ui.widgets.record_table import Column, Rows, RowsView

_STATUS_ROLES = {Status.REVIEW: "warning", Status.CLEAR: "good", Status.TOO_LITTLE: "muted"}
_LONGEST_LIST = 160
_INVITATION = (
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
        latest = desk.latest_day
        self.table, self.work, self.tabs = Choice("All tables"), Work(), QTabWidget()
        self.first, self.last = day_field(latest - timedelta(USUAL_DAYS - 1)), day_field(latest)
        self.check = button("Check", self._check, "primary")
        self.report = button("Report…", lambda: desk.open_report(self, self._request()))
        self.table.setMinimumWidth(170)
        days = (label("From"), self.first, label("to"), self.last)
        layout = column(self)
        layout.addWidget(
            row(label("Game protection", "title"), None, self.table, *days, self.check, self.report)
        )
        layout.addWidget(self.work)
        layout.addWidget(self.tabs, 1)
        self.tabs.addTab(_scrolling([label(_INVITATION, "muted", wrap=True)]), "Findings")
        self.setFocusProxy(self.check)

    def refresh(self) -> None:
        names = dict.fromkeys(table.name for table in self._desk.records.tables)
        self.table.offer([(name, name) for name in names])
        offer_day(self.first, self._desk.latest_day - timedelta(USUAL_DAYS - 1))
        offer_day(self.last, self._desk.latest_day)

    def _request(self) -> ReportRequest:
        first, last = day_of(self.first), day_of(self.last)
        return ReportRequest(ReportKind.PROTECTION, self.table.value, None, first, last)

    def _check(self) -> None:
        request, folder = self._request(), self._desk.station.folder
        now_ms = self._desk.station.clock()

        def work(progress: Progress) -> ProtectionStatement:
            with Records(folder, salvage=True) as records, records.snapshot():
                inquiry = Inquiry(records, "", now_ms, progress)
                return protection_statement(
                    inquiry, request.table, request.first_day, request.last_day
                )

        self.work.start("Checking the play…", work, self._show)

    def _show(self, statement: ProtectionStatement) -> str:
        self.statement = statement
        while tab := self.tabs.widget(0):
            self.tabs.removeTab(0)
            tab.deleteLater()
        self.tabs.addTab(self._summary(statement), f"Findings ({len(statement.findings)})")
        for figures in statement.figures:
            self.tabs.addTab(_figures_view(figures), figures.title)
        return ""

    def _summary(self, statement: ProtectionStatement) -> QWidget:
        heading, chart = statement.heading, RunningChart()
        chart.show_points(statement.running, heading.currency.unit)
        covered = f"{heading.table} · {heading.period} · {counted(statement.rounds, 'round')}"
        parts: list[QWidget] = [label(covered, "muted", wrap=True)]
        if not heading.sound:
            parts.append(label(heading.verdict, "error", wrap=True))
        if statement.findings:
            parts += [*map(self._finding, statement.findings), label(CAUTION, "muted", wrap=True)]
        parts += [_verdicts(statement.verdicts), chart]
        return _scrolling([*parts, label(f"{PLAY_ASSUMED} {statement.edges}", "hint", wrap=True)])

    def _finding(self, finding: Finding) -> QWidget:
        card, words = panel(), QWidget()
        lines = column(words, margins=(0, 0), gap=4)
        lines.addWidget(label(finding.check, "warning"))
        lines.addWidget(label(finding.sentence, wrap=True))
        for hands in finding.hands:
            listed = f"{finding.hands_title}: {hands.text}"
            if len(listed) > _LONGEST_LIST:
                listed = listed[:_LONGEST_LIST].rpartition(",")[0] + "… (all are in the report)"
            show = partial(self._desk.hand_wanted.emit, hands.journal, hands.numbers[-1], None)
            line = QHBoxLayout()
            line.addWidget(label(listed, "hint", wrap=True), 1)
            line.addWidget(button("Replay the last", show))
            lines.addLayout(line)
        layout = QHBoxLayout(card)
        layout.setContentsMargins(14, 10, 14, 10)
        layout.setSpacing(18)
        layout.addWidget(words, 1)
        layout.addWidget(GaugeView(finding.gauge, finding.measure))
        return card


def _verdicts(verdicts: list[Verdict]) -> QWidget:
    card = panel()
    grid = QGridLayout(card)
    grid.setContentsMargins(14, 12, 14, 12)
    grid.setHorizontalSpacing(24)
    grid.setVerticalSpacing(9)
    grid.setColumnStretch(2, 1)
    for line, (check, status, sentence) in enumerate(verdicts):
        grid.addWidget(label(check), line, 0)
        grid.addWidget(label(status, _STATUS_ROLES[status]), line, 1)
        grid.addWidget(label(sentence, "muted", wrap=True), line, 2)
    return card


def _figures_view(figures: Figures) -> QWidget:
    def width(place: int) -> int:
        texts = (figures.columns[place], *(cells[place] for cells in figures.rows))
        return 9 * max(map(len, texts)) + 14 if place else 0

    model = Rows[tuple[str, ...]](
        [
            Column(title, width(place), itemgetter(place), right=place > 0)
            for place, title in enumerate(figures.columns)
        ]
    )
    model.set_rows(figures.rows)
    view = RowsView(model, figures.title)
    view.say_when_empty("There was no such play in this period.")
    return view


def _scrolling(parts: list[QWidget]) -> QScrollArea:
    inside, area = QWidget(), QScrollArea()
    layout = column(inside, margins=(0, 10))
    for part in parts:
        layout.addWidget(part, isinstance(part, RunningChart))
    layout.addStretch()
    area.setWidgetResizable(True)
    area.setWidget(inside)
    return area
