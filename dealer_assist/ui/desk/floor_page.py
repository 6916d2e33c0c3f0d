"""The desk's Floor page: every table, its key, and whatever is wrong between them and the desk."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QProgressBar,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from dealer_assist.audit.floor_findings import FloorFinding, Trouble, all_findings
from dealer_assist.audit.floor_tables import FloorTable, Standing, floor_tables
from dealer_assist.audit.records import Records
from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.services.floor.accepting import accept_table, review_finding
from dealer_assist.services.floor.collecting import Haul, collect
from dealer_assist.services.floor.sources import find_source
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.ui.background import Job
from dealer_assist.ui.floor_link import FloorLink
from dealer_assist.ui.floor_panels import BackupPanel, KeyPanel, SharePanel, how_long_ago
from dealer_assist.ui.forms.fields import FormDialog, StatusLine, row
from dealer_assist.ui.parts import button, label
from dealer_assist.ui.theme import palette

_ACCEPTABLE = (Standing.WAITING, Standing.NAMESAKE)
_ROW_HEIGHT = 34
_BAR_STEPS = 1000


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
        if table.standing is Standing.NAMESAKE:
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
        self._tables: list[FloorTable] = []
        self._findings: list[FloorFinding] = []
        self._job: Job[Haul] | None = None
        self.share, self.backup = SharePanel(station, link), BackupPanel(station, link)
        self.tables = _grid("Table", "Standing", "Rounds", "Last heard", "Shift", "Key fingerprint")
        self.findings = _grid("Finding")
        self.findings.horizontalHeader().hide()
        self.findings.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.all_well = label("No gaps, silent tables or second histories.", "good")
        self.status, self.bar = StatusLine(), QProgressBar()
        self.bar.setMaximumWidth(220)
        self.cancel_button = button("Cancel", self._cancel)
        self.collect_button = button("Collect from a stick…", self._choose_stick)
        self.accept_button = button("Accept…", self._accept, "primary")
        self.review_button = button("Review…", self._review)
        self._lay_out()
        for grid, action in (
            (self.tables, self.accept_button),
            (self.findings, self.review_button),
        ):
            grid.itemSelectionChanged.connect(self._enable)
            grid.doubleClicked.connect(action.click)
        link.changed.connect(self._link_changed)
        self.refresh()

    def _lay_out(self) -> None:
        advice = "A table shows this when it accepts the desk."
        panels = QHBoxLayout()
        for panel in (self.share, self.backup, KeyPanel(self._station, "This desk's key", advice)):
            panels.addWidget(panel, 1)
        actions = (self.bar, self.cancel_button, self.collect_button, self.accept_button)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addLayout(panels)
        layout.addWidget(row(label("Tables", "heading"), self.status, *actions))
        layout.addWidget(self.tables, 5)
        layout.addWidget(row(label("Findings", "heading"), self.all_well, None, self.review_button))
        layout.addWidget(self.findings, 3)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        table, finding = self.selected_table, self.selected_finding
        try:
            self._records.refresh()
            self._tables = floor_tables(self._records)
            self._findings = all_findings(self._records, self._station.clock())
        except Refusal as refusal:
            self.status.say(refusal.message, "error")
        _fill(self.tables, [self._table_cells(each) for each in self._tables])
        _fill(self.findings, [[_finding_cell(each)] for each in self._findings])
        _select(self.tables, [bool(table and t.path == table.path) for t in self._tables])
        if self.selected_table is None:
            _select(self.tables, [t.standing is Standing.WAITING for t in self._tables])
        _select(self.findings, [bool(finding and f.key == finding.key) for f in self._findings])
        self.findings.setVisible(bool(self._findings))
        self.review_button.setVisible(bool(self._findings))
        self.all_well.setVisible(not self._findings)
        self.share.refresh()
        self.backup.refresh()
        self._enable()

    @property
    def selected_table(self) -> FloorTable | None:
        rows = self.tables.selectionModel().selectedRows()
        return self._tables[rows[0].row()] if rows else None

    @property
    def selected_finding(self) -> FloorFinding | None:
        rows = self.findings.selectionModel().selectedRows()
        return self._findings[rows[0].row()] if rows else None

    def collect_from(self, path: Path) -> None:
        folder = self._station.folder
        if self.status.attempt(lambda: self._station.require(Permission.RECORD)):
            self._start(lambda progress: collect(folder, [find_source(path)], progress), "")

    def _start(self, work: Callable[[Progress], Haul], success: str) -> None:
        def done(haul: Haul) -> None:
            lines = haul.problems or [success or haul.in_brief()]
            self._finish(" ".join(lines), "error" if haul.problems else "good")

        def failed(refusal: Refusal) -> None:
            self._finish(refusal.message, "error")

        self.bar.setRange(0, 0)
        self.status.say("Collecting…", "muted")
        self._job = Job(self, work, done, failed, self._progressed)
        self._enable()

    def _progressed(self, done: int, total: int) -> None:
        self.bar.setRange(0, _BAR_STEPS if total else 0)
        self.bar.setValue(done * _BAR_STEPS // max(total, 1))

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._finish("Stopped. What was collected so far is kept.", "muted")

    def _finish(self, text: str, role: str) -> None:
        self._job = None
        self.refresh()
        self.status.say(text, role)
        # The other pages learn of new hands this way.
        self._link.changed.emit()

    def _link_changed(self) -> None:
        if self.isVisible():
            self.refresh()

    def _choose_stick(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "The stick, share folder or backup"):
            self.collect_from(Path(chosen))

    def _accept(self) -> None:
        if table := self.selected_table:
            folder, success = self._station.folder, f"{table.name} is accepted."
            dialog = AcceptDialog(self, self._station, table)
            dialog.accepted.connect(lambda: self._start(lambda _: collect(folder, []), success))
            dialog.open()

    def _review(self) -> None:
        if finding := self.selected_finding:
            dialog = ReviewDialog(self, self._station, finding)
            dialog.accepted.connect(self._link.changed)
            dialog.open()

    def _enable(self) -> None:
        table, finding, idle = self.selected_table, self.selected_finding, self._job is None
        manager = self._station.may(Permission.MANAGE)
        self.bar.setVisible(not idle)
        self.cancel_button.setVisible(not idle)
        self.collect_button.setEnabled(idle and self._station.may(Permission.RECORD))
        waits = table is not None and table.standing in _ACCEPTABLE
        self.accept_button.setEnabled(manager and idle and waits)
        self.review_button.setEnabled(manager and finding is not None and finding.review is None)

    def _table_cells(self, table: FloorTable) -> list[QTableWidgetItem]:
        rounds = table.rounds
        in_use = table.standing is not Standing.REPLACED
        texts = (
            table.name,
            table.standing,
            f"{rounds[0]:,} to {rounds[-1]:,}" if rounds else "None",
            how_long_ago(self._station, table.last_ms),
            ("Open" if table.shift_open else "Closed") if in_use else "",
            table.fingerprint,
        )
        cells = [QTableWidgetItem(str(text)) for text in texts]
        if not table.counted:
            waiting = table.standing is Standing.WAITING
            cells[1].setForeground(QColor(palette().warning if waiting else palette().bad))
        return cells


def _finding_cell(finding: FloorFinding) -> QTableWidgetItem:
    if finding.review is not None:
        text, colour = f"{finding.text}\nReviewed: {finding.review}", palette().muted
    else:
        mild = finding.trouble in (Trouble.WAITING, Trouble.SILENT, Trouble.UNFINISHED)
        text, colour = finding.text, palette().warning if mild else palette().bad
    cell = QTableWidgetItem(text)
    cell.setForeground(QColor(colour))
    return cell


def _grid(*headings: str) -> QTableWidget:
    grid = QTableWidget(0, len(headings))
    grid.setShowGrid(False)
    grid.setAlternatingRowColors(True)
    grid.setHorizontalHeaderLabels(headings)
    grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    grid.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    grid.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    grid.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
    grid.setTabKeyNavigation(False)
    grid.verticalHeader().hide()
    grid.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
    header = grid.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setHighlightSections(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    if len(headings) > 1:
        # A fingerprint is no use cut short.
        header.setSectionResizeMode(len(headings) - 1, QHeaderView.ResizeMode.ResizeToContents)
    return grid


def _fill(grid: QTableWidget, rows: list[list[QTableWidgetItem]]) -> None:
    grid.clearSelection()
    grid.setRowCount(len(rows))
    for line, cells in enumerate(rows):
        for place, cell in enumerate(cells):
            grid.setItem(line, place, cell)


def _select(grid: QTableWidget, wanted: list[bool]) -> None:
    """The first wanted row, without scrolling away from what is being read."""
    if True in wanted:
        flags = QItemSelectionModel.SelectionFlag
        index = grid.model().index(wanted.index(True), 0)
        grid.selectionModel().select(index, flags.ClearAndSelect | flags.Rows)
