"""The day at a glance, and what needs attention."""

from PySide6.QtWidgets import QHeaderView, QWidget

from dealer_assist.analysis.protection.chance import Gauge
from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.statements.attention import Attention, Concern
from dealer_assist.statements.overview import Overview, TableDay, overview_of
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text, number_text
from dealer_assist.text.dates import long_day_text, recent_moment_text, time_text
from dealer_assist.ui.desk.charts import RunningChart
from dealer_assist.ui.desk.desk import Desk, PageName
from dealer_assist.ui.desk.overview.chip_review import ChipReviewForm
from dealer_assist.ui.desk.overview.days import DaysDialog
from dealer_assist.ui.desk.overview.integrity_panel import IntegrityPanel
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS, FigureCard
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import show_text
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import Panel, column, lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable

_COLOURS = {Concern.INTEGRITY: "bad", Concern.VOID: "muted"}


class OverviewPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._job: Job[Overview] | None = None
        self._behind = False
        self.overview: Overview | None = None
        self.title, self.subtitle = ElidedLabel(_("Overview"), "title"), ElidedLabel(role="muted")
        self.figures = self.rounds, self.result, self.pace, self.waiting = [
            FigureCard(name)
            for name in (_("Rounds"), _("House result"), _("Pace"), _("Needs attention"))
        ]
        self.attention = RecordTable(
            _("Needs attention"), self._attention_columns(), wrap=True, row_height=40
        )
        # Two lines each. Measuring every row would be slow when thousands are waiting.
        self.attention.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.tables = RecordTable(_("Tables"), self._table_columns(), row_height=28)
        chart_name = _("House's running result, as computed")
        self.chart, self.integrity = (
            RunningChart(chart_name, _("No play yet")),
            IntegrityPanel(desk),
        )
        self.find_hand = button(_("Find a hand  (Ctrl+F)"), desk.search_wanted.emit, "primary")
        self.close_days = button(_("Close days…"), self._open_days)
        chart = Panel(Label(chart_name, "muted"), (self.chart, 1), gap=4)
        lists = column((self.attention, 1), self.tables)
        lay_out(
            self,
            row((column(self.title, self.subtitle, gap=0), 1), self.close_days, self.find_hand),
            row(*((figure, 1) for figure in self.figures)),
            (row((lists, 3), (column((chart, 1), self.integrity), 2)), 1),
            margins=PAGE_MARGINS,
        )
        self.setFocusProxy(self.find_hand)
        self.attention.clicked.connect(self.attention.open_current)
        self.attention.doubleClicked.disconnect()
        self.attention.opened.connect(self._follow)
        self.integrity.checked.connect(self._show_attention)

    def _attention_columns(self) -> list[RecordColumn[Attention]]:
        return [
            RecordColumn(
                _("Needs attention"), 128, lambda item: item.concern.label, colour=_colour
            ),
            RecordColumn("", 0, lambda item: item.text),
            RecordColumn(
                _("When"),
                108,
                lambda item: self._when(item.at_ms),
                right=True,
                colour=lambda item: "muted",
            ),
        ]

    def _table_columns(self) -> list[RecordColumn[TableDay]]:
        def result(table: TableDay) -> str:
            return self._desk.currency.column(table.totals.paid, signed=True)

        return [
            RecordColumn(_("Table"), 0, lambda table: table.name),
            RecordColumn(
                _("Rounds"), 68, lambda table: count_text(table.totals.rounds), right=True
            ),
            RecordColumn(_("Pace"), 52, lambda table: _pace(table.totals.pace), right=True),
            RecordColumn(_("House"), 98, result, right=True),
            RecordColumn(_("Last round"), 108, lambda table: self._when(table.last_ms), right=True),
        ]

    def _when(self, at_ms: int | None) -> str:
        return recent_moment_text(self._desk.local(at_ms)) if at_ms else ""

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
        self.subtitle.say(
            _("These figures are not up to date. {reason}").format(reason=refusal), "error"
        )

    def _show(self, overview: Overview) -> None:
        self._job, self.overview = None, overview
        day = long_day_text(overview.day)
        if overview.is_today:
            self.title.say(_("Today"))
            self.subtitle.say(_("Gaming day of {day}").format(day=day), "muted")
        else:
            self.title.say(day[0].upper() + day[1:])
            said = _("No play yet today, so this is the latest gaming day with play.")
            self.subtitle.say(said, "warning")
        self._show_figures(overview)
        self._show_chart(overview)
        self.tables.show_rows(overview.tables, key=lambda table: table.name)
        self.tables.say_when_empty(_("No table yet. Add one under Floor."))
        self.tables.setFixedHeight(36 + 28 * min(max(len(overview.tables), 1), 6))
        self.integrity.show_last(overview.check)
        self._show_attention()
        if self._behind:
            self.refresh()

    def _show_figures(self, overview: Overview) -> None:
        totals, currency = overview.totals, self._desk.currency
        hands, void = count_text(totals.boxes), count_text(totals.void)
        counts = _("Hands: {hands} · void rounds: {void}").format(hands=hands, void=void)
        self.rounds.show_figure(count_text(totals.rounds), counts)
        posted = currency.column(overview.adjustments, signed=True)
        remark = (
            _("{currency}, as paid; adjustments {amount}")
            if overview.adjustments
            else _("{currency}, as paid")
        )
        self.result.show_figure(
            currency.column(totals.paid, signed=True),
            remark.format(currency=currency.code, amount=posted),
        )
        self.pace.show_figure(_pace(totals.pace), _("rounds an hour, per table"))

    def _show_chart(self, overview: Overview) -> None:
        points, desk = overview.running, self._desk
        first, last = (time_text(desk.local(points[n].at_ms)) if points else "" for n in (0, -1))
        # With no range to show, the space between the line and zero is shaded.
        line = [(point.rounds, Gauge(point.computed, 0, 0, point.computed)) for point in points]
        self.chart.show_points(line, desk.currency, (first, last))

    def _show_attention(self) -> None:
        items = [*self.integrity.attention(), *(self.overview.attention if self.overview else ())]
        self.attention.show_rows(items)
        self.attention.say_when_empty(_("Nothing needs attention."))
        remark = _("Choose one below to go to it") if items else _("Nothing is waiting")
        if voids := sum(item.concern is Concern.VOID for item in items):
            remark = ngettext(
                "{others} to deal with · {voids} void to note",
                "{others} to deal with · {voids} voids to note",
                voids,
            ).format(others=count_text(len(items) - voids), voids=count_text(voids))
        self.waiting.show_figure(count_text(len(items)), remark)

    def _open_days(self) -> None:
        DaysDialog(self, self._desk).open()

    def _follow(self, item: Attention) -> None:
        if item.dispute:
            self._desk.dispute_wanted.emit(item.dispute)
        elif item.hand:
            self._desk.hand_wanted.emit(*item.hand)
        elif item.chips:
            ChipReviewForm(self, self._desk, item.chips).open()
        elif item.concern is Concern.REOPENED:
            self._open_days()
        elif item.concern is Concern.FLOOR:
            self._desk.page_wanted.emit(PageName.FLOOR)
        else:
            show_text(self, item.concern.label, item.text)


def _colour(item: Attention) -> str:
    return _COLOURS.get(item.concern, "warning")


def _pace(pace: float | None) -> str:
    return "—" if pace is None else number_text(pace, 0)
