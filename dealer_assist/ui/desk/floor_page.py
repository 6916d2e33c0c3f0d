"""The desk's Floor page: every table, its key, and whatever is wrong between them and the desk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from dealer_assist.floor.collecting import CollectResult
from dealer_assist.floor.findings import FloorFinding, FloorFindingKind, all_findings
from dealer_assist.game.refusal import Refusal
from dealer_assist.queries.table_histories import (
    FloorTable,
    HistoryState,
    floor_desks,
    floor_tables,
)
from dealer_assist.services.authority import choose_ruling_desk, sole_ruling_desk
from dealer_assist.services.floor.tables import accept_table, collect_from, review_finding
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.text import _, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.phrases import desk_name
from dealer_assist.text.reasons import reason_text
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

_MILD = (
    FloorFindingKind.WAITING,
    FloorFindingKind.SILENT,
    FloorFindingKind.UNFINISHED,
    FloorFindingKind.KEY_NOT_ACCEPTED,
)
_FINDING_HEIGHT = 42


class AcceptDialog(FormDialog):
    def __init__(self, parent: QWidget, station: Station, table: FloorTable) -> None:
        intro = (
            _(
                "At that desk, open the Floor page. Accept only if it shows this same key. "
                "Its disputes and rulings then count here."
            )
            if table.is_desk
            else _(
                "At the table, open Floor from the menu. Accept only if it shows this same key. "
                "The table's hands then count in every search and report."
            )
        )
        super().__init__(
            parent, _("Accept {name}?").format(name=table.name), intro, _("The keys match: accept")
        )
        self._station, self._table = station, table
        self.form.addRow(Label(table.fingerprint, "code"))
        if table.state is HistoryState.NAMESAKE:
            warning = _(
                "Another {table} is already counted. If you accept this one too, totals "
                "add up both, and their round numbers may overlap."
            ).format(table=table.name)
            self.form.addRow(Label(warning, "warning", wrap=True))

    def submit(self) -> None:
        accept_table(self._station, self._table)


class ReviewDialog(FormDialog):
    def __init__(self, parent: QWidget, station: Station, finding: FloorFinding) -> None:
        super().__init__(parent, _("Review a finding"), finding.text, pgettext("button", "Record"))
        self._station, self._finding = station, finding
        self.note = TextField()
        self.form.add(
            _("What was found"), self.note, _("The finding stays listed, with your note.")
        )

    def submit(self) -> None:
        review_finding(self._station, self._finding, self.note.text())


class RulingDeskDialog(FormDialog):
    def __init__(self, parent: QWidget, desk: Desk, chosen: str) -> None:
        if chosen == desk.station.journal.id:
            title, action = _("Rule at this desk?"), _("Take over")
            intro = _(
                "Do this only if the desk that rules is lost or out of use. If it still works, "
                "hand the role over from there. Collect first: a ruling that has not reached this "
                "desk could be paid again."
            )
        else:
            title = _("Hand over to {desk}?").format(desk=desk_name(chosen))
            action = _("Hand over")
            intro = _(
                "From now on this desk only reads. The other rules as soon as it has collected "
                "this desk's journal."
            )
        super().__init__(parent, title, intro, action, training=desk.station.training)
        self._desk, self._chosen = desk, chosen
        self.accepted.connect(desk.refresh)

    def submit(self) -> None:
        choose_ruling_desk(self._desk.station, self._desk.records, self._chosen)


class FloorPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        station, link = desk.station, desk.link
        self._desk, self._station = desk, station
        self.share, self.backup = SharePanel(station, link), BackupPanel(station, link)
        no_tables = _("No tables yet. Set a share folder, or collect from a stick.")
        self._ruling = ""
        columns = _table_columns(station, self._name)
        self.tables = RecordTable(_("Tables"), columns, when_empty=no_tables)
        finding = RecordColumn(_("Finding"), 0, _finding_text, colour=_finding_colour)
        no_findings = _("No gaps, silent tables or second histories.")
        self.findings = RecordTable(_("Findings"), [finding], when_empty=no_findings, wrap=True)
        self.findings.horizontalHeader().hide()
        self.findings.verticalHeader().setMinimumSectionSize(_FINDING_HEIGHT)
        self.work = WorkBar()
        self.collect_button = button(_("Collect from a stick…"), self._choose_stick)
        self.accept_button = button(_("Accept…"), self._accept, "primary")
        self.review_button = button(_("Review…"), self._review)
        self.take_button = button(_("Rule at this desk…"), self._take_over)
        self.hand_button = button(_("Hand over…"), self._hand_over)
        self._lay_out()
        self.tables.chosen.connect(self._enable)
        self.tables.opened.connect(self.accept_button.click)
        self.findings.chosen.connect(self._enable)
        self.findings.opened.connect(self.review_button.click)

    def _lay_out(self) -> None:
        advice = _("A table shows this when it accepts the desk.")
        key = KeyPanel(self._station, _("This desk's key"), advice)
        actions = (self.take_button, self.hand_button, self.collect_button, self.accept_button)
        lay_out(
            self,
            Label(_("Floor"), "title"),
            row((self.share, 1), (self.backup, 1), (key, 1)),
            row(Label(_("Tables and desks"), "heading"), STRETCH, *actions),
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
        desks, self._ruling = floor_desks(records), sole_ruling_desk(self._station, records)
        tables += desks if len(desks) > 1 else []
        self.tables.show_rows(tables, lambda table: table.path)
        self.findings.show_rows(findings, lambda finding: finding.key)
        waiting = [at for at, table in enumerate(tables) if _waits(table)]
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
        if chosen := QFileDialog.getExistingDirectory(self, _("The stick, share folder or backup")):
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
        self.work.start(_("Accepting…"), work, lambda result: self._collected(result, success))

    def _name(self, table: FloorTable) -> str:
        rules = table.id == self._ruling
        return _("{desk}, which rules").format(desk=table.name) if rules else table.name

    def _take_over(self) -> None:
        RulingDeskDialog(self, self._desk, self._station.journal.id).open()

    def _hand_over(self) -> None:
        if desk := self.tables.current:
            RulingDeskDialog(self, self._desk, desk.id).open()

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
        own = self._station.journal.id
        self.take_button.setVisible(manager and self._ruling not in ("", own))
        is_heir = table is not None and table.is_desk and table.state is HistoryState.ACCEPTED
        self.hand_button.setVisible(manager and self._ruling == own and is_heir)


def _waits(table: FloorTable) -> bool:
    """A desk that has only ever read need not be accepted."""
    return table.state is HistoryState.WAITING and (table.has_uncounted_cases or not table.is_desk)


def _table_columns(
    station: Station, name: Callable[[FloorTable], str]
) -> list[RecordColumn[FloorTable]]:
    return [
        RecordColumn(pgettext("of a table or desk", "Name"), 0, name),
        RecordColumn(
            pgettext("of a table or desk", "Standing"),
            130,
            lambda table: _state_text(table.state),
            colour=_state_colour,
        ),
        RecordColumn(_("Rounds"), 150, _rounds_text),
        RecordColumn(_("Last heard"), 126, lambda table: how_long_ago(station, table.last_ms)),
        RecordColumn(_("Shift"), 64, _shift_text),
        RecordColumn(_("Key fingerprint"), 216, lambda table: table.fingerprint),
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
    if table.is_desk:
        return ""
    if not table.rounds:
        return pgettext("rounds", "None")
    first, last = count_text(table.rounds[0]), count_text(table.rounds[-1])
    return (
        first
        if first == last
        else pgettext("rounds", "{first} to {last}").format(first=first, last=last)
    )


def _shift_text(table: FloorTable) -> str:
    if table.is_desk or table.state is HistoryState.REPLACED:
        return ""
    return pgettext("shift", "Open") if table.shift_open else pgettext("shift", "Closed")


def _finding_text(finding: FloorFinding) -> str:
    if finding.review is None:
        return finding.text
    return finding.text + "\n" + _("Reviewed: {note}").format(note=reason_text(finding.review))


def _finding_colour(finding: FloorFinding) -> str:
    if finding.review is not None:
        return "muted"
    return "warning" if finding.kind in _MILD else "bad"
