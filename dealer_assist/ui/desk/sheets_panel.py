"""Hand sheets: recorded play out to a spreadsheet, and paper records in."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QFrame, QRadioButton, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.services.permissions import Permission
from dealer_assist.sheets.options import NO_OPTIONS, Options, Unclear
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.desk_parts import Choice, Work, column, day_field, day_of, show_text
from dealer_assist.ui.widgets.fields import FormDialog, row
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.theme import set_role

if TYPE_CHECKING:
    from dealer_assist.services.exporting import Export
    from dealer_assist.services.importing import Imported

_SHEETS = "Hand sheets (*.xlsx *.csv *.tsv *.txt);;All files (*)"


class Question(FormDialog):
    """How a value that can be read in several ways was meant."""

    def __init__(self, parent: QWidget, unclear: Unclear, answered: Callable[[str], None]) -> None:
        super().__init__(parent, "How should this be read?", unclear.question, "Import")
        # None is chosen beforehand: one Enter too many would record a guess for good.
        self.readings = {
            key: QRadioButton(words.replace("&", "&&")) for key, words in unclear.readings.items()
        }
        for reading in self.readings.values():
            self.form.addRow(reading)
        self.confirm.setFocus()
        self.accepted.connect(lambda: answered(self._chosen()))

    def submit(self) -> None:
        self._chosen()

    def _chosen(self) -> str:
        for key, reading in self.readings.items():
            if reading.isChecked():
                return key
        raise Refusal("missing_text", "Choose how it was meant. That goes for the whole sheet.")


class SheetsPanel(QFrame):
    def __init__(self, desk: Desk, first: date, last: date) -> None:
        super().__init__()
        self._desk = desk
        set_role(self, "panel")
        self.table, self.first, self.last = Choice("All tables"), day_field(first), day_field(last)
        self.table.setMinimumWidth(180)
        self.xlsx = button("Export to Excel…", partial(self._export, ".xlsx"))
        self.csv = button("Export to CSV…", partial(self._export, ".csv"))
        self.bring_in = button("Import a hand sheet…", self._choose_sheet)
        self.work = Work()
        days = (label("from"), self.first, label("to"), self.last)
        self._importing = row(
            self.bring_in,
            label(
                "Paper records, or hands rebuilt from video. They are marked as entered later.",
                "muted",
            ),
            None,
        )
        layout = column(self, margins=(18, 14))
        layout.addWidget(label("Hand sheets", "heading"))
        layout.addWidget(row(self.table, *days, self.xlsx, self.csv, None))
        layout.addWidget(self._importing)
        layout.addWidget(self.work)

    def refresh(self) -> None:
        self._importing.setVisible(self._desk.station.may(Permission.IMPORT))

    def _export(self, suffix: str) -> None:
        from dealer_assist.services.exporting import export_sheet

        first, last = day_of(self.first), day_of(self.last)
        name = f"hands-{first}-to-{last}{suffix}"
        chosen, _ = QFileDialog.getSaveFileName(self, "Export", name, f"*{suffix}")
        if chosen:
            path = Path(chosen if Path(chosen).suffix else chosen + suffix)
            work = partial(
                export_sheet, self._desk.station.folder, path, first, last, self.table.value
            )
            self.work.start("Exporting…", work, partial(self._exported, path))

    def _exported(self, path: Path, export: "Export") -> str:
        saved = f"Saved {export.summary} as {path}."
        if export.faults:
            lines = [f"{saved} Only sound rounds are in it.", *export.faults, *export.notes]
            show_text(self, "The record has a fault", "\n\n".join(lines))
            raise Refusal("not_verified", f"The record has a fault. {lines[0]}")
        return self._told(saved, export.notes)

    def _choose_sheet(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, "Import a hand sheet", "", _SHEETS)
        if chosen:
            # The record is append-only, so a wrong file could not be taken back.
            intro = (
                f"Every round in {Path(chosen).name} goes into the record for good, or none does."
            )
            consent = FormDialog(self, "Import a hand sheet", intro, "Import")
            consent.accepted.connect(partial(self._import, Path(chosen), NO_OPTIONS))
            consent.open()

    def _import(self, path: Path, options: Options) -> None:
        from dealer_assist.services.importing import import_from_desk

        station = self._desk.station

        def work(progress: Progress) -> "Imported | Refusal":
            try:
                return import_from_desk(station, path, progress=progress, options=options)
            except Refusal as refusal:
                return refusal

        self.work.start("Importing…", work, partial(self._imported, path, options))

    def _imported(self, path: Path, options: Options, outcome: "Imported | Refusal") -> str:
        if isinstance(outcome, Unclear):
            Question(
                self, outcome, lambda key: self._import(path, outcome.answered(options, key))
            ).open()
            raise Refusal(
                outcome.code, "Nothing was imported yet: the sheet leaves a question open."
            )
        if isinstance(outcome, Refusal):
            if "\n" not in outcome.message:
                raise outcome
            show_text(self, "Nothing was imported", outcome.message)
            raise Refusal(outcome.code, "Nothing was imported. Mend the rows and try again.")
        self._desk.refresh()
        return self._told(outcome.summary, outcome.warnings)

    def _told(self, summary: str, notes: list[str]) -> str:
        if notes:
            show_text(self, "Hand sheet", "\n\n".join([summary, *notes]))
        return summary
