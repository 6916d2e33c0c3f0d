"""Hand sheets: recorded play out to a spreadsheet, and paper records in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.services.exporting import Export, export_sheet
from dealer_assist.services.importing import Imported, import_from_desk
from dealer_assist.services.permissions import Permission
from dealer_assist.sheets.options import NO_OPTIONS, Options, Unclear
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import TableAndDays
from dealer_assist.ui.widgets.buttons import button, radio_button
from dealer_assist.ui.widgets.dialogs import FormDialog, show_text
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, row
from dealer_assist.ui.widgets.work_bar import WorkBar

_SHEETS = "Hand sheets (*.xlsx *.csv *.tsv *.txt);;All files (*)"


class ReadingDialog(FormDialog):
    """How a value that can be read in several ways was meant."""

    def __init__(self, parent: QWidget, unclear: Unclear, answered: Callable[[str], None]) -> None:
        super().__init__(parent, "How should this be read?", unclear.question, "Import")
        # None is chosen beforehand: one Enter too many would record a guess for good.
        self.readings = {key: radio_button(words) for key, words in unclear.readings.items()}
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


class SheetsPanel(Panel):
    def __init__(self, desk: Desk, days: int) -> None:
        super().__init__()
        self._desk, self.days, self.work = desk, TableAndDays(desk, days), WorkBar()
        self.xlsx = button("Export to Excel…", partial(self._export, ".xlsx"))
        self.csv = button("Export to CSV…", partial(self._export, ".csv"))
        self.bring_in = button("Import a hand sheet…", self._choose_sheet)
        purpose = "Paper records, or hands rebuilt from video. They are marked as entered later."
        self._importing = row(self.bring_in, Label(purpose, "muted"), STRETCH)
        exporting = row(self.days, self.xlsx, self.csv, STRETCH)
        self.fill(exporting, self._importing, self.work, title="Hand sheets")

    def refresh(self) -> None:
        self.days.refresh()
        self._importing.setVisible(self._desk.station.may(Permission.IMPORT))

    def _export(self, suffix: str) -> None:
        table, first, last = self.days.table.value, self.days.first.day, self.days.last.day
        name = f"hands-{first}-to-{last}{suffix}"
        chosen, _ = QFileDialog.getSaveFileName(self, "Export", name, f"*{suffix}")
        if chosen:
            path = Path(chosen if Path(chosen).suffix else chosen + suffix)
            work = partial(export_sheet, self._desk.station.folder, path, first, last, table)
            self.work.start("Exporting…", work, partial(self._exported, path))

    def _exported(self, path: Path, export: Export) -> str:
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
        station = self._desk.station

        def work(progress: Progress) -> Imported | Refusal:
            try:
                return import_from_desk(station, path, progress=progress, options=options)
            except Refusal as refusal:
                return refusal

        self.work.start("Importing…", work, partial(self._imported, path, options))

    def _imported(self, path: Path, options: Options, outcome: Imported | Refusal) -> str:
        if isinstance(outcome, Unclear):
            ReadingDialog(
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
