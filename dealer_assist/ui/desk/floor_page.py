"""The desk's Floor page: every table, its key, and whatever is wrong between them and the desk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from dealer_assist.floor.accepting import accept_table, review_finding
from dealer_assist.floor.collecting import CollectResult, collect
from dealer_assist.floor.findings import FloorFinding, FloorFindingKind, all_findings
from dealer_assist.floor.sources import find_source
from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_histories import FloorTable, HistoryState, floor_tables
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.floor.panels import BackupPanel, KeyPanel, SharePanel, how_long_ago
from dealer_assist.ui.widgets.desk_parts import Work, column
from dealer_assist.ui.widgets.fields import FormDialog, row
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.record_table import Column, Rows, RowsView

_ACCEPTABLE = (HistoryState.WAITING, HistoryState.NAMESAKE)
_MILD = (FloorFindingKind.WAITING, FloorFindingKind.SILENT, FloorFindingKind.UNFINISHED)
_FINDING_HEIGHT = 42
_REFRESH_MS = 30_000
_Row = TypeVar("_Row")


class AcceptDialog(FormDialog):
    def __init__(self, parent: QWidget, station: Station, table: FloorTable) -> None:
        intro = (
            "At the table, open Floor from the menu. Accept only if it shows this same key. "
            "The table's hands then count in every search and report."
        )
        super().__init__(parent, f"Accept {table.name}?", intro, "The keys match: accept")
        self._station, self._table = station, table
        key = label(table.fingerprint, "code")
        key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.form.addRow(key)
        if table.state is HistoryState.NAMESAKE:
            warning = (
                f"Another {table.name} is already counted. If you accept this one too, totals "
                "add up both, and their round numbers may overlap."
            )
            self.form.addRow(label(warning, "warning", wrap=True))

    def submit(self) -> None:
        accept_table(self._station, self._table)


class ReviewDialog(FormDialog):
    def __init__(self, parent: QWidget, station: Station, finding: FloorFinding) -> None:
        super().__init__(parent, "Review a finding", finding.text, "Record")
        self._station, self._finding = station, finding
        self.note = QLineEdit()
        self.form.add("What was found", self.note, "The finding stays listed, with your note.")
        self.note.setFocus()

    def submit(self) -> None:
        review_finding(self._station, self._finding, self.note.text())


class FloorPage(QWidget):
    def __init__(self, station: Station, records: Records, link: FloorLink) -> None:
        super().__init__()
        self._station, self._records, self._link = station, records, link
        self.share, self.backup = SharePanel(station, link), BackupPanel(station, link)
        self.tables = RowsView(Rows(_table_columns(station)), "Tables")
        self.tables.say_when_empty("No tables yet. Set a share folder, or collect from a stick.")
        finding = Column("Finding", 0, _finding_text, colour=_finding_colour)
        self.findings = RowsView(Rows([finding]), "Findings", wrap=True)
        self.findings.say_when_empty("No gaps, silent tables or second histories.")
        self.findings.horizontalHeader().hide()
        self.findings.setVerticalScrollMode(RowsView.ScrollMode.ScrollPerPixel)
        self.findings.verticalHeader().setMinimumSectionSize(_FINDING_HEIGHT)
        self.findings.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.work = Work()
        self.collect_button = button("Collect from a stick…", self._choose_stick)
        self.accept_button = button("Accept…", self._accept, "primary")
        self.review_button = button("Review…", self._review)
        self._lay_out()
        self.tables.chosen.connect(self._enable)
        self.tables.opened.connect(self.accept_button.click)
        self.findings.chosen.connect(self._enable)
        self.findings.opened.connect(self.review_button.click)
        # A table falls silent by doing nothing.
        timer = QTimer(self, interval=_REFRESH_MS)
        timer.timeout.connect(self._refresh_if_shown)
        timer.start()
        link.changed.connect(self._refresh_if_shown)
        self.refresh()

    def _lay_out(self) -> None:
        advice = "A table shows this when it accepts the desk."
        panels = QHBoxLayout()
        for panel in (self.share, self.backup, KeyPanel(self._station, "This desk's key", advice)):
            panels.addWidget(panel, 1)
        actions = (self.collect_button, self.accept_button)
        layout = column(self, margins=(20, 8))
        layout.addLayout(panels)
        layout.addWidget(row(label("Tables", "heading"), None, *actions))
        layout.addWidget(self.work)
        layout.addWidget(self.tables, 5)
        layout.addWidget(row(label("Findings", "heading"), None, self.review_button))
        layout.addWidget(self.findings, 3)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        try:
            self._records.refresh()
            tables = floor_tables(self._records)
            findings = all_findings(self._records, self._station.clock())
        except Refusal as refusal:
            self.work.status.say(refusal.message, "error")
            self.work.show()
        else:
            _show(self.tables, tables, lambda table: table.path)
            _show(self.findings, findings, lambda finding: finding.key)
            waiting = [at for at, table in enumerate(tables) if table.state is HistoryState.WAITING]
            if waiting and self.tables.current is None:
                self.tables.choose(waiting[0])
        self.share.refresh()
        self.backup.refresh()
        self._enable()

    def collect_from(self, path: Path) -> None:
        station, folder = self._station, self._station.folder

        def work(progress: Progress) -> CollectResult:
            station.require(Permission.RECORD)
            return collect(folder, [find_source(path)], progress)

        self.work.start("Collecting…", work, lambda haul: self._collected(haul, haul.in_brief()))

    def _collected(self, haul: CollectResult, success: str) -> str:
        # This page and the others learn of new hands this way.
        self._link.changed.emit()
        if haul.problems:
            raise Refusal("not_collected", " ".join(haul.problems))
        return success

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def _choose_stick(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "The stick, share folder or backup"):
            self.collect_from(Path(chosen))

    def _accept(self) -> None:
        if table := self.tables.current:
            dialog = AcceptDialog(self, self._station, table)
            dialog.accepted.connect(lambda: self._count(table))
            dialog.open()

    def _count(self, table: FloorTable) -> None:
        folder, success = self._station.folder, f"{table.name} is accepted."
        # A collection in hand would keep this from starting. Running it again loses nothing.
        self.work.stop()
        work = partial(collect, folder, [])
        self.work.start("Accepting…", work, lambda haul: self._collected(haul, success))

    def _review(self) -> None:
        if finding := self.findings.current:
            dialog = ReviewDialog(self, self._station, finding)
            dialog.accepted.connect(self._link.changed)
            dialog.open()

    def _enable(self) -> None:
        table, finding = self.tables.current, self.findings.current
        manager = self._station.may(Permission.MANAGE)
        self.collect_button.setEnabled(self._station.may(Permission.RECORD))
        waits = table is not None and table.state in _ACCEPTABLE
        self.accept_button.setEnabled(manager and waits)
        self.review_button.setEnabled(manager and finding is not None and finding.review is None)


def _table_columns(station: Station) -> list[Column[FloorTable]]:
    return [
        Column("Table", 0, lambda table: table.name),
        Column("Standing", 140, lambda table: _state_text(table.state), colour=_standing_colour),
        Column("Rounds", 170, _rounds_text),
        Column("Last heard", 150, lambda table: how_long_ago(station, table.last_ms)),
        Column("Shift", 80, _shift_text),
        Column("Key fingerprint", 240, lambda table: table.fingerprint),
    ]


def _state_text(state: HistoryState) -> str:
    return {
        HistoryState.OWN: _("This machine"),
        HistoryState.ACCEPTED: _("Accepted"),
        HistoryState.REPLACED: _("Replaced"),
        HistoryState.WAITING: _("Waiting"),
        HistoryState.NAMESAKE: _("Name in use"),
        HistoryState.FORK: _("Second history"),
    }[state]


def _standing_colour(table: FloorTable) -> str:
    return "" if table.counted else "warning" if table.state is HistoryState.WAITING else "bad"


def _rounds_text(table: FloorTable) -> str:
    ends = dict.fromkeys((*table.rounds[:1], *table.rounds[-1:]))
    return " to ".join(f"{number:,}" for number in ends) or "None"


def _shift_text(table: FloorTable) -> str:
    if table.state is HistoryState.REPLACED:
        return ""
    return "Open" if table.shift_open else "Closed"


def _finding_text(finding: FloorFinding) -> str:
    return finding.text + ("" if finding.review is None else f"\nReviewed: {finding.review}")


def _finding_colour(finding: FloorFinding) -> str:
    if finding.review is not None:
        return "muted"
    return "warning" if finding.kind in _MILD else "bad"


def _show(view: RowsView[_Row], rows: list[_Row], key: Callable[[_Row], object]) -> None:
    """Hands arrive all the time, and must move neither the selection nor the scroll bar."""
    chosen, scrolled = view.current, view.verticalScrollBar().value()
    view.source.set_rows(rows)
    keys = list(map(key, rows))
    if chosen is not None and key(chosen) in keys:
        view.choose(keys.index(key(chosen)))
    view.verticalScrollBar().setValue(scrolled)
