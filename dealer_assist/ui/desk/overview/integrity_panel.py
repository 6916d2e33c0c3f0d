"""The full check of every journal, and how the last one went."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QMenu

from dealer_assist.integrity.checkpoint import read_checkpoint_file
from dealer_assist.integrity.result import Finding, Result
from dealer_assist.integrity.scope import WholeFolder
from dealer_assist.integrity.verify import verify
from dealer_assist.integrity.wording import detail, headline
from dealer_assist.journal.events.house import Person
from dealer_assist.progress import Progress
from dealer_assist.services.checks import record_check, save_checkpoints
from dealer_assist.statements.attention import Attention, Concern
from dealer_assist.statements.overview import LastCheck
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import show_text
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import Panel, row
from dealer_assist.ui.widgets.work_bar import WorkBar


class IntegrityPanel(Panel):
    checked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._last: LastCheck | None = None
        self.result: Result | None = None
        self.state, self.work = Label(wrap=True), WorkBar()
        self.check = button(_("Check now"), partial(self._start, None), "small")
        self.checkpoints = QMenu(_("Checkpoint"), self)
        self.checkpoints.addAction(_("Save a checkpoint…"), self._save_checkpoint)
        self.checkpoints.addAction(_("Check against a checkpoint…"), self._choose_checkpoint)
        self._checkpoint = button(_("Checkpoint…"), self._offer_checkpoints, "small")
        self.details = button(_("Details…"), self.show_details, "small")
        top = row(
            (Label(_("Integrity"), "heading"), 1), self.details, self._checkpoint, self.check, gap=6
        )
        self.fill(top, self.state, self.work, gap=6)
        self.show_last(None)

    def show_last(self, last: LastCheck | None) -> None:
        self._last = last
        self.details.setVisible(self.result is not None)
        if self.result:
            text, role = headline(self.result), "good" if self.result.ok else "error"
        elif last is None:
            text, role = _("No full check has been recorded yet."), "muted"
        else:
            text = (
                _("The last full check, on {when}, found faults.")
                if last.faults
                else _("The last full check, on {when}, found no fault.")
            ).format(when=self._desk.stamp(last.at_ms))
            if unchecked := ", ".join(last.unchecked[:4]):
                text += " " + _("Never checked: {journals}.").format(journals=unchecked)
            role = "error" if last.faults else "muted"
        self.state.say(text, role)

    def attention(self) -> list[Attention]:
        if self.result is None:
            text = _("The last full check found faults. Check again to see them.")
            return [Attention(Concern.INTEGRITY, text)] if self._last and self._last.faults else []
        return [
            Attention(Concern.INTEGRITY, str(finding), hand=self._round_of(finding))
            for finding in self.result.findings
        ]

    def _round_of(self, finding: Finding) -> tuple[str, int, None] | None:
        """A table that was replaced has several journals. The latest to reach the round has it."""
        for table in reversed(self._desk.records.tables):
            named = table.name == finding.journal
            if named and finding.round and table.identity.first_round <= finding.round:
                return table.id, finding.round, None
        return None

    def show_details(self) -> None:
        if self.result:
            lines = [headline(self.result), detail(self.result), *map(str, self.result.findings)]
            show_text(self, _("Integrity"), "\n\n".join(lines))

    def _offer_checkpoints(self) -> None:
        self.checkpoints.popup(self._checkpoint.mapToGlobal(self._checkpoint.rect().bottomLeft()))

    def _save_checkpoint(self) -> None:
        name = f"checkpoint-{self._desk.station.today()}.txt"
        chosen = QFileDialog.getSaveFileName(self, _("Save a checkpoint"), name)[0]
        if chosen:
            saved = _("Saved. Keep it where the casino's staff cannot change it.")
            save = partial(save_checkpoints, self._desk.station.folder, Path(chosen))
            self.work.start(_("Saving…"), lambda progress: save(), lambda done: saved)

    def _choose_checkpoint(self) -> None:
        chosen = QFileDialog.getOpenFileName(self, _("Choose a checkpoint or a shift report"))[0]
        if chosen:
            self._start(Path(chosen))

    def _start(self, checkpoint: Path | None) -> None:
        folder = self._desk.station.folder

        def check(progress: Progress) -> Result:
            text = read_checkpoint_file(checkpoint) if checkpoint else None
            return verify(WholeFolder(folder, text), progress)

        # The desk may be locked, or change hands, before a long check ends.
        by = self._desk.station.user
        self.work.start(_("Checking…"), check, partial(self._finished, by))

    def _finished(self, by: Person | None, result: Result) -> str:
        self.result = result
        self.show_last(self._last)
        self.checked.emit()
        record_check(self._desk.station, result, by)
        return ""
