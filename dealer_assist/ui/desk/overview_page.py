"""The day at a glance, and what needs attention."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.wording import counted
from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.statements.attention import Attention, Concern
from dealer_assist.statements.overview import Overview, TableDay, overview_of
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.integrity_panel import IntegrityPanel
from dealer_assist.ui.desk.result_chart import ResultChart
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.widgets.desk_parts import Figure, Line, column, show_text
from dealer_assist.ui.widgets.parts import button, label, panel
from dealer_assist.ui.widgets.record_table import Column, Rows, RowsView
from dealer_assist.ui.widgets.theme import set_role

_COLOURS = {Concern.INTEGRITY: "bad", Concern.VOID: "muted"}


class OverviewPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._job: Job[Overview] | None = None
        self._behind = False
        self.overview: Overview | None = None
        self.title, self.subtitle = Line("title"), Line("muted")
        names = ("Rounds", "House result", "Pace", "Needs attention")
        self.figures = {name: Figure(name) for name in names}
        self.attention = RowsView(Rows(self._attention_columns()), "Needs attention")
        self.tables = RowsView(Rows(self._table_columns()), "Tables", row_height=28)
        self.chart, self.integrity = ResultChart(desk), IntegrityPanel(desk)
        self.find_hand = button("Find a hand  (Ctrl+F)", desk.search_wanted.emit, "primary")
        self._lay_out()
        self.title.say("Overview")
        self.setFocusProxy(self.find_hand)
        self.attention.clicked.connect(self.attention.open_current)
        self.attention.doubleClicked.disconnect()
        self.attention.opened.connect(self._follow)
        self.integrity.checked.connect(self._show_attention)

    def _attention_columns(self) -> list[Column[Attention]]:
        def when(item: Attention) -> str:
            return self._desk.short_stamp(item.at_ms) if item.at_ms else ""

        return [
            Column("Needs attention", 128, lambda i: i.concern, colour=_colour),
            Column("", 0, lambda item: item.text),
            Column("When", 108, when, right=True, colour=lambda item: "muted"),
        ]

    def _table_columns(self) -> list[Column[TableDay]]:
        desk = self._desk
        return [
            Column("Table", 0, lambda table: table.name),
            Column("Rounds", 68, lambda table: f"{table.totals.rounds:,}", right=True),
            Column("Pace", 52, lambda table: _pace(table.totals.pace), right=True),
            Column("House", 98, lambda t: desk.currency.column(t.totals.paid, signed=True), True),
            Column(
                "Last round", 108, lambda t: desk.short_stamp(t.last_ms) if t.last_ms else "", True
            ),
        ]

    def _lay_out(self) -> None:
        names, top, figures = QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        names.setSpacing(0)
        names.addWidget(self.title)
        names.addWidget(self.subtitle)
        top.addLayout(names, 1)
        top.addWidget(self.find_hand)
        figures.setSpacing(12)
        for figure in self.figures.values():
            figures.addWidget(figure, 1)
        chart, beside, body = panel(), QVBoxLayout(), QHBoxLayout()
        inside = column(chart, margins=(16, 10), gap=4)
        inside.addWidget(label("House's running result, as computed", "muted"))
        inside.addWidget(self.chart, 1)
        beside.setSpacing(12)
        beside.addWidget(chart, 1)
        beside.addWidget(self.tables)
        beside.addWidget(self.integrity)
        body.setSpacing(12)
        body.addWidget(self.attention, 3)
        body.addLayout(beside, 2)
        layout = column(self, gap=12)
        layout.addLayout(top)
        layout.addLayout(figures)
        layout.addLayout(body, 1)

    @property
    def adding_up(self) -> bool:
        return self._job is not None

    def refresh(self) -> None:
        """In the background, since a floor's day takes a moment to add up."""
        self._behind = self.adding_up
        folder, now_ms = self._desk.records.folder, self._desk.station.clock()

        def add_up(progress: Progress) -> Overview:
            with Records(folder, salvage=True) as records, records.snapshot():
                return overview_of(records, now_ms, progress)

        if self._job is None:
            self._job = Job(self, add_up, self._show, self._failed)

    def _failed(self, refusal: Refusal) -> None:
        self._job = None
        self.subtitle.say(f"These figures are not up to date. {refusal}")
        set_role(self.subtitle, "error")

    def _show(self, overview: Overview) -> None:
        self._job, self.overview = None, overview
        day = f"{overview.day:%A} {overview.day.day} {overview.day:%B %Y}"
        self.title.say("Today" if overview.is_today else day)
        self.subtitle.say(
            f"Gaming day of {day}"
            if overview.is_today
            else "No play yet today, so this is the latest gaming day with play."
        )
        set_role(self.subtitle, "muted" if overview.is_today else "warning")
        self._show_figures(overview)
        self.chart.show_steps(overview.running)
        if overview.tables != self.tables.source.rows:
            position = self.tables.verticalScrollBar().value()
            self.tables.source.set_rows(overview.tables)
            self.tables.verticalScrollBar().setValue(position)
        self.tables.say_when_empty("No table yet. Add one under Floor.")
        self.tables.setFixedHeight(36 + 28 * min(max(len(overview.tables), 1), 6))
        self.integrity.show_last(overview.check)
        self._show_attention()
        if self._behind:
            self.refresh()

    def _show_figures(self, overview: Overview) -> None:
        totals, currency = overview.totals, self._desk.currency
        posted = f"; adjustments {currency.column(overview.adjustments, signed=True)}"
        self.figures["Rounds"].show_figure(
            f"{totals.rounds:,}", f"Hands: {totals.boxes:,} · void rounds: {totals.void:,}"
        )
        self.figures["House result"].show_figure(
            currency.column(totals.paid, signed=True),
            f"{currency.code}, as paid{posted if overview.adjustments else ''}",
        )
        self.figures["Pace"].show_figure(_pace(totals.pace), "rounds an hour, per table")

    def _show_attention(self) -> None:
        items = [*self.integrity.attention(), *(self.overview.attention if self.overview else ())]
        if items != self.attention.source.rows:
            with QSignalBlocker(self.attention):
                self.attention.source.set_rows(items)
        self.attention.say_when_empty("Nothing needs attention.")
        remark = "Choose one below to go to it" if items else "Nothing is waiting"
        if voids := sum(item.concern is Concern.VOID for item in items):
            remark = f"{len(items) - voids:,} to deal with · {counted(voids, 'void')} to note"
        self.figures["Needs attention"].show_figure(f"{len(items):,}", remark)

    def _follow(self, item: Attention) -> None:
        if item.dispute:
            self._desk.dispute_wanted.emit(item.dispute)
        elif item.hand:
            self._desk.hand_wanted.emit(*item.hand)
        elif item.concern is Concern.FLOOR:
            self._desk.page_wanted.emit("Floor")
        else:
            show_text(self, item.concern, item.text)


def _colour(item: Attention) -> str:
    return _COLOURS.get(item.concern, "warning")


def _pace(pace: float | None) -> str:
    return "—" if pace is None else f"{pace:.0f}"
