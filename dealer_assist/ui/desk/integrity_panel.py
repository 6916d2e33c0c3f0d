"""The full check of every journal, and how the last one went."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFrame, QHBoxLayout, QMenu

from dealer_assist.files import write_whole
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import checkpoint_text, read_checkpoint_file
from dealer_assist.integrity.verify import Integrity, check_folder
from dealer_assist.journal.events.house import Person
from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.services.output_path import check_output
from dealer_assist.services.permissions import Permission, may
from dealer_assist.statements.attention import Attention, Concern
from dealer_assist.statements.overview import LastCheck
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.desk_parts import Work, column, show_text
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.theme import set_role


class IntegrityPanel(QFrame):
    checked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._last: LastCheck | None = None
        self.result: Integrity | None = None
        set_role(self, "panel")
        self.state, self.work = label(wrap=True), Work()
        self.check = button("Check now", partial(self._start, None), "small")
        self.checkpoints = QMenu(self)
        self.checkpoints.addAction("Save a checkpoint…", self._save_checkpoint)
        self.checkpoints.addAction("Check against a checkpoint…", self._choose_checkpoint)
        self._checkpoint = button("Checkpoint…", self._offer_checkpoints, "small")
        self.details = button("Details…", self.show_details, "small")
        top = QHBoxLayout()
        top.addWidget(label("Integrity", "heading"), 1)
        for action in (self.details, self._checkpoint, self.check):
            top.addWidget(action)
        layout = column(self, margins=(16, 10), gap=6)
        layout.addLayout(top)
        layout.addWidget(self.state)
        layout.addWidget(self.work)
        self.show_last(None)

    def show_last(self, last: LastCheck | None) -> None:
        self._last = last
        self.details.setVisible(self.result is not None)
        if self.result:
            text, role = self.result.headline, "good" if self.result.ok else "error"
        elif last is None:
            text, role = "No full check has been recorded yet.", "muted"
        else:
            found = "found faults" if last.faults else "found no fault"
            left = f" Never checked: {', '.join(last.unchecked[:4])}." if last.unchecked else ""
            text = f"The last full check, on {self._desk.stamp(last.at_ms)}, {found}.{left}"
            role = "error" if last.faults else "muted"
        self.state.setText(text)
        set_role(self.state, role)

    def attention(self) -> list[Attention]:
        if self.result is None:
            text = "The last full check found faults. Check again to see them."
            return [Attention(Concern.INTEGRITY, text)] if self._last and self._last.faults else []
        journals = self._desk.records.tables
        items = []
        for finding in self.result.findings:
            held = (j for j in journals if j.name == finding.journal and finding.round)
            hands = [
                (j.id, finding.round, None)
                for j in held
                if finding.round and j.identity.first_round <= finding.round
            ]
            items.append(
                Attention(Concern.INTEGRITY, str(finding), hand=hands[-1] if hands else None)
            )
        return items

    def show_details(self) -> None:
        if self.result:
            lines = [self.result.headline, self.result.detail, *map(str, self.result.findings)]
            show_text(self, "Integrity", "\n\n".join(lines))

    def _offer_checkpoints(self) -> None:
        self.checkpoints.popup(self._checkpoint.mapToGlobal(self._checkpoint.rect().bottomLeft()))

    def _save_checkpoint(self) -> None:
        name = f"checkpoint-{self._desk.station.today()}.txt"
        chosen, _ = QFileDialog.getSaveFileName(self, "Save a checkpoint", name)
        if chosen:
            saved = "Saved. Keep it where the casino's staff cannot change it."
            work = partial(_write_checkpoints, self._desk.station.folder, Path(chosen))
            self.work.start("Saving…", work, lambda _: saved)

    def _choose_checkpoint(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, "Choose a checkpoint or a shift report")
        if chosen:
            self._start(Path(chosen))

    def _start(self, checkpoint: Path | None) -> None:
        folder = self._desk.station.folder

        def check(progress: Progress) -> Integrity:
            text = read_checkpoint_file(checkpoint) if checkpoint else None
            return check_folder(folder, progress, text)

        # The desk may be locked, or change hands, before a long check ends.
        by = self._desk.station.user
        self.work.start("Checking…", check, partial(self._finished, by))

    def _finished(self, by: Person | None, result: Integrity) -> str:
        self.result, station = result, self._desk.station
        self.show_last(self._last)
        self.checked.emit()
        if result.checked and by and may(by, Permission.RECORD):
            try:
                station.record(*result.checked, by=by)
            except Refusal as refusal:
                raise Refusal(refusal.code, f"The check was not recorded. {refusal}") from refusal
        return ""


def _write_checkpoints(folder: Path, path: Path, _: Progress) -> None:
    check_output(path, folder)
    with Records(folder) as records:
        texts = [f"{journal.name}\n{checkpoint_text(journal)}\n" for journal in records.journals]
    write_whole(path, "\n".join(texts).encode())
