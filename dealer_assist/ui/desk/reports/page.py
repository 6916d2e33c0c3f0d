"""Every kind of report, with the fields that it asks for."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QSpinBox, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Paper
from dealer_assist.queries.cases import DisputeNumber
from dealer_assist.queries.shifts import shifts_of
from dealer_assist.services.reports.access import permitted_request
from dealer_assist.services.reports.printing import log_printing
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.text import _, pgettext
from dealer_assist.text.language import current_language
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS
from dealer_assist.ui.desk.reports.sheets_panel import SheetsPanel, where_to_save
from dealer_assist.ui.widgets.buttons import button, check_box
from dealer_assist.ui.widgets.inputs import Choice, DayField, Form, LanguageChoice
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable
from dealer_assist.ui.widgets.work_bar import WorkBar

_USUAL_DAYS = 7


class _Offer(NamedTuple):
    holds: str
    fields: list[QWidget]


class ReportsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._form = desk, Form()
        form, latest = self._form, desk.latest_day
        self.any_table = form.add(_("Table"), Choice[str](blank=_("All tables")))
        self.one_table = form.add(_("Table"), Choice[str]())
        self.day = form.add(_("Gaming day"), DayField(latest))
        self.first_day = form.add(
            pgettext("before a day", "From"), DayField(latest - timedelta(_USUAL_DAYS - 1))
        )
        self.last_day = form.add(pgettext("before a day", "To"), DayField(latest))
        self.shift = form.add(_("Shift"), Choice[int]())
        self.round = form.add(_("Round"), QSpinBox())
        self.dispute = form.add(_("Dispute"), Choice[DisputeNumber]())
        self.every_round = form.add("", check_box(_("List every round")))
        self.players_copy = form.add(
            "", check_box(_("Player's copy: no other player, no internal note"))
        )
        self.paper = form.add(
            _("Paper"), Choice({p: p.value for p in Paper}, blank=_("As in Settings"))
        )
        self.language = form.add(_("Language"), LanguageChoice(current_language()))
        self._offers = self._describe_reports()
        columns: list[RecordColumn[ReportKind]] = [
            RecordColumn(_("Report"), 160, lambda kind: kind.label),
            RecordColumn(
                _("Holds"), 0, lambda k: self._offers[k].holds, colour=lambda kind: "muted"
            ),
        ]
        self.kinds = RecordTable(_("Kinds of report"), columns, wrap=True)
        self.kinds.verticalHeader().setMinimumSectionSize(42)
        self.kinds.show_rows(list(self._offers))
        self._title, self.sheets = Label("", "heading"), SheetsPanel(desk, _USUAL_DAYS)
        self.preview = button(_("Preview, print or save…"), self._open, "primary")
        self.workbook, self.work = button(_("Save as a workbook…"), self._save_workbook), WorkBar()
        actions = row(STRETCH, self.workbook, self.preview)
        options = Panel(self._title, form, actions, self.work, STRETCH)
        body = row((self.kinds, 1), (options, 1))
        lay_out(self, Label(_("Reports"), "title"), (body, 1), self.sheets, margins=PAGE_MARGINS)
        self.setFocusProxy(self.kinds)
        self.kinds.chosen.connect(self._show_fields)
        self.kinds.opened.connect(self._open)
        self.one_table.currentIndexChanged.connect(self._offer_numbers)
        self.kinds.choose(0)

    def _describe_reports(self) -> dict[ReportKind, _Offer]:
        days: list[QWidget] = [self.any_table, self.first_day, self.last_day]
        return {
            ReportKind.DAY: _Offer(
                _("Totals by wager, table and dealer, with the month and year to date."),
                [self.any_table, self.day, self.every_round],
            ),
            ReportKind.SHIFT: _Offer(
                _("One shift, with its chips and its checkpoint."), [self.one_table, self.shift]
            ),
            ReportKind.PERIOD: _Offer(
                _("Results over any run of days, with a chart."), [*days, self.every_round]
            ),
            ReportKind.EXCEPTIONS: _Offer(
                _("Voids, overrides, late edits and wrong payments."), days
            ),
            ReportKind.ACCOUNTS: _Offer(_("Chips and results by day, shift and table."), days),
            ReportKind.PLAYERS: _Offer(_("Time, stakes, and theoretical and actual result."), days),
            ReportKind.DEALERS: _Offer(_("Pace, wrong payments, late edits and voids."), days),
            ReportKind.DISPUTES: _Offer(_("One row for each, with its ruling."), days),
            ReportKind.DISPUTE: _Offer(
                _("The claim, the hand and the ruling."), [self.dispute, self.players_copy]
            ),
            ReportKind.ROUND: _Offer(
                _("One round's cards, amounts and timeline."), [self.one_table, self.round]
            ),
            ReportKind.PROTECTION: _Offer(_("Results and cards against what chance allows."), days),
            ReportKind.SIGN: _Offer(
                _("The limits, pay tables and fees in force."), [self.one_table]
            ),
            ReportKind.DEALER_SHEET: _Offer(_("A round and its mishaps, on one page."), []),
        }

    def _answers(self) -> dict[QWidget, dict[str, Any]]:
        """What each field gives to a `ReportRequest`."""
        return {
            self.any_table: {"table": self.any_table.value},
            self.one_table: {"table": self.one_table.value},
            self.day: {"first_day": self.day.day},
            self.first_day: {"first_day": self.first_day.day},
            self.last_day: {"last_day": self.last_day.day},
            self.shift: {"number": self.shift.value},
            self.round: {"number": self.round.value()},
            self.dispute: {"number": self.dispute.value},
            self.every_round: {"every_round": self.every_round.isChecked()},
            self.players_copy: {"players_copy": self.players_copy.isChecked()},
        }

    def refresh(self) -> None:
        desk, latest = self._desk, self._desk.latest_day
        self.any_table.offer(desk.table_names)
        self.one_table.offer(desk.table_names)
        disputes = reversed(desk.cases.disputes.items())
        self.dispute.offer({n: f"{n} · {d.opened.event.player:.60}" for n, d in disputes})
        self.day.suggest(latest)
        self.first_day.suggest(latest - timedelta(_USUAL_DAYS - 1))
        self.last_day.suggest(latest)
        self._offer_numbers()
        self.sheets.refresh()

    def _offer_numbers(self) -> None:
        desk, name = self._desk, self.one_table.value
        tables = desk.records.tables_named(name) if name else []
        shifts = reversed([shift for table in tables for shift in shifts_of(table)])
        line = _("{shift} · opened {when}")
        self.shift.offer(
            {s.number: line.format(shift=s.number, when=desk.stamp(s.opened_ms)) for s in shifts}
        )
        untouched = not self.round.minimum()
        self.round.setRange(1, max([1, *(table.last_round() for table in tables)]))
        if untouched:
            self.round.setValue(self.round.maximum())

    def _show_fields(self) -> None:
        if kind := self.kinds.current:
            self._title.say(kind.label)
            self.workbook.setVisible(kind.is_register)
            for field in self._answers():
                self._form.setRowVisible(field, field in self._offers[kind].fields)

    def _request(self, kind: ReportKind) -> ReportRequest:
        request = ReportRequest(kind, paper=self.paper.value, language=self.language.chosen)
        answers = self._answers()
        for field in self._offers[kind].fields:
            request = replace(request, **answers[field])
        return request

    def _open(self) -> None:
        if kind := self.kinds.current:
            self._desk.open_report(self, self._request(kind))

    def _save_workbook(self) -> None:
        # It brings every register, which the desk must not wait for when it opens.
        from dealer_assist.services.reports.workbooks import write_register

        station, kind = self._desk.station, self.kinds.current
        if kind is None or self.work.busy:
            return
        try:
            request = permitted_request(station, self._request(kind))
        except Refusal as refusal:
            self.work.refuse(refusal)
            return
        if path := where_to_save(self, kind.label, Path(request.file_name).stem, ".xlsx"):
            author = station.user.name if station.user else ""
            work = partial(write_register, station.folder, request, path, author)
            self.work.start(_("Saving…"), work, partial(self._saved, request, path))

    def _saved(self, request: ReportRequest, path: Path, fault: str) -> str:
        log_printing(self._desk.station, request, path)
        saved = _("Saved as {path}.").format(path=path)
        if fault:
            raise Refusal("not_verified", f"{saved} {fault}")
        return saved
