"""The desk's Floor page: every table, its key, and whatever is wrong between them and the desk."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from dealer_assist.floor.collecting import CollectResult
from dealer_assist.floor.findings import FloorFinding, FloorFindingKind, all_findings
from dealer_assist.game.refusal import Refusal
from dealer_assist.queries.table_histories import FloorTable, HistoryState, floor_tables
from dealer_assist.services.floor.tables import accept_table, collect_from, review_finding
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS
from dealer_assist.ui.floor.panels import BackupPanel, KeyPanel, SharePanel, how_long_ago
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import FormDialog
from dealer_assist.ui.widgets.inputs import TextField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable
from dealer_assist.ui.widgets.work_bar import WorkBar

_MILD = (FloorFindingKind.WAITING, FloorFindingKind.SILENT, FloorFindingKind.UNFINISHED)
_FINDING_HEIGHT = 42


class AcceptDialog(FormDialog):
    def __init__(self, parent: QWidget, station: Station, table: FloorTable) -> None:
        intro = (
            "At the table, open Floor from the menu. Accept only if it shows this same key. "
            "The table's hands then count in every search and report."
        )
        super().__init__(parent, f"Accept {table.name}?", intro, "The keys match: accept")
        self._station, self._table = station, table
        self.form.addRow(Label(table.fingerprint, "code"))
        if table.state is HistoryState.NAMESAKE:
            warning = (
                f"Another {table.name} is already counted. If you accept this one too, totals "
                "add up both, and their round numbers may overlap."
            )
            self.form.addRow(Label(warning, "warning", wrap=True))

    def submit(self) -> None:
        accept_table(self._station, self._table)


class ReviewDialog(FormDialog):
    def __init__(self, parent: QWidget, station: Station, finding: FloorFinding) -> None:
        super().__init__(parent, "Review a finding", finding.text, "Record")
        self._station, self._finding = station, finding
        self.note = TextField()
        self.form.add("What was found", self.note, "The finding stays listed, with your note.")

    def submit(self) -> None:
        review_finding(self._station, self._finding, self.note.text())


class FloorPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        station, link = desk.station, desk.link
        self._desk, self._station = desk, station
        self.share, self.backup = SharePanel(station, link), BackupPanel(station, link)
        no_tables = _("No tables yet. Set a share folder, or collect from a stick.")
        self.tables = RecordTable(_("Tables"), _table_columns(station), when_empty=no_tables)
        finding = RecordColumn(_("Finding"), 0, _finding_text, colour=_finding_colour)
        no_findings = _("No gaps, silent tables or second histories.")
        self.findings = RecordTable(_("Findings"), [finding], when_empty=no_findings, wrap=True)
        self.findings.horizontalHeader().hide()
        self.findings.verticalHeader().setMinimumSectionSize(_FINDING_HEIGHT)
        self.work = WorkBar()
        self.collect_button = button("Collect from a stick…", self._choose_stick)
        self.accept_button = button("Accept…", self._accept, "primary")
        self.review_button = button("Review…", self._review)
        self._lay_out()
        self.tables.chosen.connect(self._enable)
        self.tables.opened.connect(self.accept_button.click)
        self.findings.chosen.connect(self._enable)
        self.findings.opened.connect(self.review_button.click)

    def _lay_out(self) -> None:
        advice = "A table shows this when it accepts the desk."
        key = KeyPanel(self._station, _("This desk's key"), advice)
        lay_out(
            self,
            Label(_("Floor"), "title"),
            row((self.share, 1), (self.backup, 1), (key, 1)),
            row(Label(_("Tables"), "heading"), STRETCH, self.collect_button, self.accept_button),
            self.work,
            (self.tables, 5),
            row(Label(_("Findings"), "heading"), STRETCH, self.review_button),
            (self.findings, 3),
            margins=PAGE_MARGINS,
        )

    def refresh(self) -> None:
        self.share.refresh()
        self.backup.refresh()
        self.collect_button.setEnabled(self._station.may(Permission.RECORD))
        records = self._desk.records
        tables, findings = floor_tables(records), all_findings(records, self._station.clock())
        self.tables.show_rows(tables, lambda table: table.path)
        self.findings.show_rows(findings, lambda finding: finding.key)
        waiting = [at for at, table in enumerate(tables) if table.state is HistoryState.WAITING]
        if waiting and self.tables.current is None:
            self.tables.choose(waiting[0])
        self._enable()

    def collect_from(self, path: Path) -> None:
        work = partial(collect_from, self._station, [path])
        self.work.start(_("Collecting…"), work, self._collected)

    def _collected(self, result: CollectResult, success: str = "") -> str:
        self._desk.refresh()
        if result.problems:
            raise Refusal("not_collected", " ".join(result.problems))
        return success or " ".join(result.summary(brief=True))

    def _choose_stick(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "The stick, share folder or backup"):
            self.collect_from(Path(chosen))

    def _accept(self) -> None:
        if table := self.tables.current:
            dialog = AcceptDialog(self, self._station, table)
            dialog.accepted.connect(lambda: self._count(table))
            dialog.open()

    def _count(self, table: FloorTable) -> None:
        success = _("{table} is accepted.").format(table=table.name)
        # A collection in hand would keep this from starting. Running it again loses nothing.
        self.work.stop()
        work = partial(collect_from, self._station, [])
        self.work.start("Accepting…", work, lambda result: self._collected(result, success))

    def _review(self) -> None:
        if finding := self.findings.current:
            dialog = ReviewDialog(self, self._station, finding)
            dialog.accepted.connect(self._desk.refresh)
            dialog.open()

    def _enable(self) -> None:
        table, finding = self.tables.current, self.findings.current
        manager = self._station.may(Permission.MANAGE)
        self.accept_button.setEnabled(manager and table is not None and table.acceptable)
        self.review_button.setEnabled(manager and finding is not None and finding.review is None)


def _table_columns(station: Station) -> list[RecordColumn[FloorTable]]:
    return [
        RecordColumn("Table", 0, lambda table: table.name),
        RecordColumn("Standing", 130, lambda table: _state_text(table.state), colour=_state_colour),
        RecordColumn("Rounds", 150, _rounds_text),
        RecordColumn("Last heard", 126, lambda table: how_long_ago(station, table.last_ms)),
        RecordColumn("Shift", 64, _shift_text),
        RecordColumn("Key fingerprint", 216, lambda table: table.fingerprint),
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


def _state_colour(table: FloorTable) -> str:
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
