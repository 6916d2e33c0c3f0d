"""Every kind of report, and hand sheets in and out."""

from datetime import timedelta
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDateEdit, QHBoxLayout, QSpinBox, QWidget

from dealer_assist.journal.events.house import Paper
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.chips import shifts_of
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.sheets_panel import SheetsPanel
from dealer_assist.ui.widgets.desk_parts import Choice, column, day_field, day_of, offer_day
from dealer_assist.ui.widgets.fields import Form, row
from dealer_assist.ui.widgets.parts import button, label, panel
from dealer_assist.ui.widgets.record_table import Column, Rows, RowsView

_REST_OF_WEEK = timedelta(6)
_ANY_DAYS = ("table", "first_day", "last_day")
REPORTS = {
    ReportKind.DAY: ("Totals by wager, table and dealer, and every round.", ("table", "day")),
    ReportKind.SHIFT: ("One shift, with its chips and its checkpoint.", ("one_table", "shift")),
    ReportKind.PERIOD: ("Results over any run of days, with a chart.", (*_ANY_DAYS, "every_round")),
    ReportKind.EXCEPTIONS: ("Voids, overrides, late edits and wrong payments.", _ANY_DAYS),
    ReportKind.DISPUTE: ("The claim, the hand and the ruling.", ("dispute", "players_copy")),
    ReportKind.ROUND: ("One round's cards, amounts and timeline.", ("one_table", "round")),
    ReportKind.PROTECTION: ("Results and cards against what chance allows.", _ANY_DAYS),
    ReportKind.SIGN: ("The limits, pay tables and fees in force.", ("one_table",)),
}
"""What each holds, and the fields that it asks for. A kind left out here asks for days."""
_NAMES = {
    **{"table": "Table", "one_table": "Table", "day": "Gaming day", "first_day": "From"},
    **{"last_day": "To", "shift": "Shift", "round": "Round", "dispute": "Dispute"},
    **{"every_round": "", "players_copy": "", "paper": "Paper"},
}
_REQUEST_FIELDS = {
    **{"one_table": "table", "day": "first_day"},
    **dict.fromkeys(("shift", "round", "dispute"), "number"),
}


class ReportsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        kinds = Rows[ReportKind](
            [
                Column("Report", 150, lambda kind: kind.label),
                Column("Holds", 0, lambda kind: _described(kind)[0], colour=lambda kind: "muted"),
            ]
        )
        kinds.set_rows(list(dict.fromkeys([*REPORTS, *ReportKind])))
        self.kinds = RowsView(kinds, "Kinds of report", row_height=46)
        latest = desk.latest_day
        week_ago = latest - _REST_OF_WEEK
        self.fields: dict[str, Any] = {
            **{"table": Choice("All tables"), "one_table": Choice("")},
            **{"day": day_field(latest), "first_day": day_field(week_ago)},
            **{"last_day": day_field(latest), "shift": Choice(""), "round": QSpinBox()},
            "dispute": Choice(""),
            "every_round": QCheckBox("List every round"),
            "players_copy": QCheckBox("Player's copy: no other player, no internal note"),
            "paper": Choice("As in Settings", [(paper.value, paper) for paper in Paper]),
        }
        self._title, self._form = label("", "heading"), Form()
        self.preview = button("Preview, print or save…", self._open, "primary")
        self.sheets = SheetsPanel(desk, week_ago, latest)
        self._lay_out()
        self.setFocusProxy(self.kinds)
        self.kinds.chosen.connect(self._show_fields)
        self.kinds.opened.connect(self._open)
        self.fields["one_table"].currentIndexChanged.connect(self._offer_numbers)
        self.kinds.choose(0)

    def _lay_out(self) -> None:
        for key, field in self.fields.items():
            self._form.add(_NAMES[key], field)
        options, top = panel(), QHBoxLayout()
        inside = column(options, margins=(18, 14))
        inside.addWidget(self._title)
        inside.addLayout(self._form)
        inside.addWidget(row(None, self.preview))
        inside.addStretch()
        top.setSpacing(12)
        top.addWidget(self.kinds, 1)
        top.addWidget(options, 1)
        layout = column(self, gap=12)
        layout.addWidget(label("Reports", "title"))
        layout.addLayout(top, 1)
        layout.addWidget(self.sheets)

    def refresh(self) -> None:
        names = dict.fromkeys(table.name for table in self._desk.records.tables)
        for choice in (self.fields["table"], self.fields["one_table"], self.sheets.table):
            choice.offer([(name, name) for name in names])
        disputes = sorted(self._desk.cases.disputes.items(), reverse=True)
        self.fields["dispute"].offer(
            [(f"{n} · {d.opened.event.player:.60}", n) for n, d in disputes]
        )
        latest = self._desk.latest_day
        for field in (self.fields["day"], self.fields["last_day"], self.sheets.last):
            offer_day(field, latest)
        for field in (self.fields["first_day"], self.sheets.first):
            offer_day(field, latest - _REST_OF_WEEK)
        self._offer_numbers()
        self.sheets.refresh()

    def _offer_numbers(self) -> None:
        name, number = self.fields["one_table"].value, self.fields["round"]
        tables = self._desk.records.tables_named(name) if name else []
        shifts = [shift for table in tables for shift in shifts_of(table)]
        self.fields["shift"].offer(
            [
                (f"{s.number} · opened {self._desk.stamp(s.opened_ms)}", s.number)
                for s in shifts[::-1]
            ]
        )
        untouched = not number.minimum()
        number.setRange(1, max([1, *(table.last_round() for table in tables)]))
        if untouched:
            number.setValue(number.maximum())

    def _asked(self) -> tuple[str, ...]:
        return (*_described(self.kinds.current or ReportKind.DAY)[1], "paper")

    def _show_fields(self) -> None:
        keys = self._asked()
        self._title.setText(self.kinds.current.label if self.kinds.current else "")
        for key, field in self.fields.items():
            self._form.setRowVisible(field, key in keys)

    def _open(self) -> None:
        answers = {_REQUEST_FIELDS.get(key, key): _value(self.fields[key]) for key in self._asked()}
        self._desk.open_report(self, ReportRequest(self.kinds.current or ReportKind.DAY, **answers))


def _described(kind: ReportKind) -> tuple[str, tuple[str, ...]]:
    return REPORTS.get(kind, ("", _ANY_DAYS))


def _value(field: QWidget) -> Any:
    if isinstance(field, QDateEdit):
        return day_of(field)
    if isinstance(field, QCheckBox):
        return field.isChecked()
    if isinstance(field, QSpinBox):
        return field.value()
    assert isinstance(field, Choice)
    return field.value
