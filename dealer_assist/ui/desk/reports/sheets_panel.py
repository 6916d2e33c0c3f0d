"""Hand sheets: recorded play out to a spreadsheet, blank forms, and paper records in."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.services.blank_form import write_blank_form
from dealer_assist.services.exporting import Export, export_sheet
from dealer_assist.services.importing import (
    Imported,
    ImportPlan,
    check_desk_can_import,
    record_from_desk,
)
from dealer_assist.services.permissions import Permission
from dealer_assist.text import _
from dealer_assist.text.language import ENGLISH
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import TableAndDays
from dealer_assist.ui.desk.reports.import_dialog import ImportDialog
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import show_text
from dealer_assist.ui.widgets.inputs import LanguageChoice, file_kinds
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, row
from dealer_assist.ui.widgets.work_bar import WorkBar


def where_to_save(parent: QWidget, title: str, name: str, suffix: str) -> Path | None:
    chosen = QFileDialog.getSaveFileName(parent, title, name + suffix, f"*{suffix}")[0]
    return Path(chosen if Path(chosen).suffix else chosen + suffix) if chosen else None


class SheetsPanel(Panel):
    def __init__(self, desk: Desk, days: int) -> None:
        super().__init__()
        self._desk, self.days, self.work = desk, TableAndDays(desk, days), WorkBar()
        self.xlsx = button(_("Export to Excel…"), partial(self._export, ".xlsx"))
        self.csv = button(_("Export to CSV…"), partial(self._export, ".csv"))
        # Spreadsheets and programs that take an export rely on its English.
        self.language = LanguageChoice(ENGLISH)
        self.form_to_print = button(_("Blank form to print…"), partial(self._make_form, ".pdf"))
        self.form_to_type = button(_("Blank form to type into…"), partial(self._make_form, ".xlsx"))
        self.bring_in = button(_("Import a hand sheet…"), self._choose_sheet)
        self.fill(
            Label(_("Export recorded hands"), "heading"),
            row(self.days, STRETCH),
            row(self.xlsx, self.csv, Label(_("File's language")), self.language, STRETCH),
            Label(_("Play on paper"), "heading"),
            row(self.form_to_print, self.form_to_type, self.bring_in, STRETCH),
            self.work,
        )

    def refresh(self) -> None:
        self.days.refresh()
        self.bring_in.setVisible(self._desk.station.may(Permission.IMPORT))

    def _export(self, suffix: str) -> None:
        table, first, last = self.days.table.value, self.days.first.day, self.days.last.day
        if path := where_to_save(self, _("Export"), f"hands-{first}-to-{last}", suffix):
            folder, language = self._desk.station.folder, self.language.chosen
            work = partial(export_sheet, folder, path, first, last, table, language=language)
            self.work.start(_("Exporting…"), work, partial(self._exported, path))

    def _exported(self, path: Path, export: Export) -> str:
        saved = _("Saved {rounds} as {path}.").format(rounds=export.summary, path=path)
        if export.faults:
            saved += " " + _("Only sound rounds are in it.")
            lines = [saved, *export.faults, *export.notes]
            show_text(self, _("The record has a fault"), "\n\n".join(lines))
            raise Refusal("not_verified", _("The record has a fault.") + " " + saved)
        if export.notes:
            show_text(self, _("Hand sheet"), "\n\n".join([saved, *export.notes]))
        return saved

    def _make_form(self, suffix: str) -> None:
        if path := where_to_save(self, _("Save a blank form"), "blank-hand-sheet", suffix):
            folder, house = self._desk.station.folder, self._desk.station.house
            write = partial(write_blank_form, folder, path, house.rules, house.settings.paper)
            saved = _("Saved a blank form as {path}.").format(path=path)
            self.work.start(_("Saving…"), lambda progress: write(), lambda nothing: saved)

    def _choose_sheet(self) -> None:
        if self.work.busy:
            return
        try:
            check_desk_can_import(self._desk.station)
        except Refusal as refusal:
            self.work.refuse(refusal)
            return
        kinds = file_kinds(_("Hand sheets"), "xlsx", "csv", "tsv", "txt", or_any=True)
        if chosen := QFileDialog.getOpenFileName(self, _("Import a hand sheet"), "", kinds)[0]:
            self.work.status.say("")
            ImportDialog(self, self._desk, Path(chosen), self._record).open()

    def _record(self, plan: ImportPlan) -> None:
        work = partial(record_from_desk, self._desk.station, plan)
        self.work.start(_("Recording…"), work, self._recorded)

    def _recorded(self, done: Imported) -> str:
        self._desk.refresh()
        return done.summary
