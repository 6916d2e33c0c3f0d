"""Which gaming days are closed, and closing the others."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.services.closing import CheckedDays, check_days, close_days
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.day_close import DayState, DayToClose, day_states
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.dates import day_text
from dealer_assist.text.phrases import rounds_text
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import Dialog, FormDialog
from dealer_assist.ui.widgets.inputs import reading_area
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable
from dealer_assist.ui.widgets.work_bar import WorkBar


class DaysDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, _("Gaming days"), training=desk.station.training)
        self._desk = desk
        self.days = RecordTable(_("Gaming days"), self._columns(), row_height=28)
        self.reason, self.work = Label(role="warning", wrap=True), WorkBar()
        self.report = button(_("Day report…"), self._open_report)
        self.close_one = button(_("Close this day…"), self._check_chosen)
        self.close_all = button(_("Close all waiting…"), self._check_waiting, "primary")
        intro = _(
            "Closing a day checks it in full and seals its totals. "
            "It reopens by itself if its records change."
        )
        back = button(_("Back"), self.reject)
        self.fill(
            Label(intro, "muted", wrap=True),
            (self.days, 1),
            self.reason,
            self.work,
            row(self.report, STRETCH, back, self.close_one, self.close_all),
        )
        self.resize(900, 560)
        self.days.chosen.connect(self._show_choices)
        self.days.opened.connect(self._open_report)
        self.finished.connect(lambda: self.work.stop(wait=True))
        self._load("")

    def _columns(self) -> list[RecordColumn[DayState]]:
        def rounds(day: DayState) -> str:
            return count_text(day.totals.rounds) if day.totals else ""

        def result(day: DayState) -> str:
            return day.currency.column(day.totals.paid, signed=True) if day.totals else ""

        def closed(day: DayState) -> str:
            if not (closing := day.closing):
                return ""
            return f"{self._desk.stamp(closing.at_ms)} · {self._desk.records.name_of(closing.by)}"

        return [
            RecordColumn(_("Gaming day"), 130, lambda day: day_text(day.day)),
            RecordColumn(_("State"), 130, _state, colour=_colour),
            RecordColumn(_("Rounds"), 80, rounds, right=True),
            RecordColumn(_("House result, as paid"), 180, result, right=True),
            RecordColumn(_("Last closed"), 0, closed, colour=lambda day: "muted"),
        ]

    def _load(self, news: str) -> None:
        folder, now_ms = self._desk.station.folder, self._desk.station.clock()

        def read(progress: Progress) -> list[DayState]:
            with Records(folder, salvage=True) as records, records.snapshot():
                return day_states(ReportScope(records, now_ms))

        self.work.start(_("Reading…"), read, partial(self._show, news))
        self._show_choices()

    def _show(self, news: str, days: Sequence[DayState]) -> str:
        self.days.show_rows(days[::-1], key=lambda day: day.day)
        self.days.say_when_empty(_("No gaming day with play is over yet."))
        if self.days.current is None:
            self.days.choose(next((n for n, d in enumerate(self.days.rows) if not d.totals), 0))
        self._show_choices()
        return news

    def _show_choices(self) -> None:
        desk, chosen = self._desk, self.days.current
        may_close = desk.may_decide(Permission.CLOSE)
        self.report.setEnabled(chosen is not None)
        self.close_one.setEnabled(may_close and chosen is not None)
        self.close_all.setEnabled(may_close and any(day.is_waiting for day in self.days.rows))
        reopened = chosen.closing.why_reopened if chosen and chosen.closing else ""
        barred = "" if may_close else desk.why_only_reads or _("Only a manager may close a day.")
        self.reason.say(f"{reopened} {barred}".strip())

    def _open_report(self) -> None:
        if chosen := self.days.current:
            request = ReportRequest(ReportKind.DAY, first_day=chosen.day, every_round=False)
            self._desk.open_report(self, request)

    def _check_chosen(self) -> None:
        if chosen := self.days.current:
            self._check([chosen.day])

    def _check_waiting(self) -> None:
        self._check([day.day for day in self.days.rows if day.is_waiting])

    def _check(self, days: Sequence[date]) -> None:
        station = self._desk.station
        checking = partial(check_days, station.folder, days, station.clock())
        self.work.start(_("Checking…"), checking, self._ask)

    def _ask(self, checked: CheckedDays) -> str:
        form = ClosingForm(self, self._desk, checked)
        count = len(checked.ready)
        news = ngettext("{count} day was closed.", "{count} days were closed.", count)
        form.accepted.connect(partial(self._load, news.format(count=count)))
        form.open()
        return ""


class ClosingForm(FormDialog):
    """What the check found, before anything is sealed."""

    def __init__(self, parent: QWidget, desk: Desk, checked: CheckedDays) -> None:
        intro = _("What is unresolved does not stop you from closing a day.")
        super().__init__(
            parent, _("Close the day"), intro, _("Close and seal"), training=desk.station.training
        )
        self._desk, self._days = desk, checked.ready
        told = [*checked.refused, *map(_account, checked.ready)]
        self.findings = reading_area(_("What the check found"), "\n\n".join(told))
        self.form.addRow(self.findings)
        self.confirm.setEnabled(bool(checked.ready))
        self.resize(760, 480)

    def submit(self) -> None:
        close_days(self._desk.station, self._days)
        self._desk.refresh()


def _account(day: DayToClose) -> str:
    line = _("{day}: {rounds}. House result {paid} as paid, and {adjusted} after adjustments.")
    totals = line.format(
        day=day_text(date.fromisoformat(day.entry.day)),
        rounds=rounds_text(day.totals.rounds),
        paid=day.currency.column(day.totals.paid, signed=True),
        adjusted=day.currency.column(day.after_adjustments, signed=True),
    )
    matters = [f"  • {matter}" for matter in day.unresolved] or ["  " + _("Nothing is unresolved.")]
    return "\n".join([totals, *matters])


def _state(day: DayState) -> str:
    if day.closing is None:
        return pgettext("gaming day", "Not closed")
    return (
        pgettext("gaming day", "Closed")
        if day.closing.stands
        else pgettext("gaming day", "Reopened")
    )


def _colour(day: DayState) -> str:
    if day.closing is None:
        return "text"
    return "good" if day.closing.stands else "warning"
