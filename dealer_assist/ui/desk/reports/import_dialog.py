"""A hand sheet as it would be recorded. Nothing is written while this window is open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QStackedWidget, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.progress import Progress, stage
from dealer_assist.rule_files import read_rules
from dealer_assist.services.import_preview import ImportPreview, guessed_encoding, preview_of
from dealer_assist.services.importing import ImportPlan, plan_from_desk
from dealer_assist.services.station import Station
from dealer_assist.sheets.options import NO_OPTIONS, Options, Unclear
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.decoding import Encoding
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.reports.import_views import DayRow, EncodingRow, PlanView, QuestionView
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import Dialog
from dealer_assist.ui.widgets.inputs import reading_area
from dealer_assist.ui.widgets.labels import ElidedLabel
from dealer_assist.ui.widgets.layout import STRETCH, column, row
from dealer_assist.ui.widgets.work_bar import WorkBar


class _Reading(NamedTuple):
    outcome: ImportPreview | Refusal
    guess: Encoding | None


class ImportDialog(Dialog):
    """Each answer reads the file afresh. `record` is given the plan that is on the screen."""

    def __init__(
        self, parent: QWidget, desk: Desk, path: Path, record: Callable[[ImportPlan], object]
    ) -> None:
        super().__init__(parent, _("Import a hand sheet"), training=desk.station.training)
        self._station, self._path, self._record = desk.station, path, record
        self._options = NO_OPTIONS
        self._rules: Rules | None = None
        self._plan: ImportPlan | None = None
        self.work, self.shown = WorkBar(), PlanView(desk)
        self.question = QuestionView()
        self.faults = reading_area(_("Why the sheet cannot be recorded"))
        self.encoding = EncodingRow(lambda name: self._read(replace(self._options, encoding=name)))
        self.day = DayRow(desk, lambda day: self._read(replace(self._options, day=day)))
        self._views = QStackedWidget()
        for view in (QWidget(), self.shown, self.question, self.faults):
            self._views.addWidget(view)
        self.again = button(_("Read the file again"), self._start_again)
        self.other_rules = button(_("Use a rule file…"), self._choose_rules)
        self.cancel = button(_("Close"), self.reject)
        # It is not the default button: one Enter too many would record the sheet for good.
        self.confirm = button(pgettext("button", "Record"), self._confirm, "primary")
        self._body = column((self._views, 1), self.day, self.encoding)
        actions = row(self.again, self.other_rules, STRETCH, self.cancel, self.confirm)
        self.fill(ElidedLabel(path.name, "muted"), (self._body, 1), self.work, actions)
        self.resize(900, 680)
        self.finished.connect(lambda: self.work.stop())
        # Until "Use this day" is pressed, the rounds on the screen are on another day.
        self.day.field.dateChanged.connect(lambda: self.confirm.setEnabled(False))
        self.day.hide()
        self.encoding.hide()
        self.cancel.setFocus()
        self._start_again()

    def _start_again(self) -> None:
        """The answers are forgotten too, since one of them may be the mistake."""
        if not self.work.busy:
            self._rules = None
            self._read(NO_OPTIONS)

    def _choose_rules(self) -> None:
        title = _("The rules that this sheet was played under")
        chosen = QFileDialog.getOpenFileName(self, title, "", "*.toml")[0]
        if chosen and not self.work.busy:
            try:
                self._rules = read_rules(Path(chosen), code_page=self._options.encoding)
            except Refusal as refusal:
                self.work.refuse(refusal)
            else:
                self._read(self._options)

    def _read(self, options: Options) -> None:
        self._options, self._plan = options, None
        self._body.setEnabled(False)
        self.confirm.setEnabled(False)
        self.confirm.setText(pgettext("button", "Record"))
        work = partial(_read_file, self._station, self._path, self._rules, options)
        self.work.start(_("Reading the sheet…"), work, self._show)

    def _show(self, reading: _Reading) -> str:
        outcome, guess = reading
        self._body.setEnabled(True)
        self.day.field.day = self._options.day or self._station.today()
        self.day.setVisible(self._options.day is not None or _lacks_a_day(outcome))
        self.encoding.setVisible(guess is not None and not isinstance(outcome, Unclear))
        # The row for the encoding takes the place of its note, which names an option.
        note = (guess and guess.note) or ""
        if guess:
            names = outcome.names if isinstance(outcome, ImportPreview) else []
            self.encoding.show_names(names, self._options.encoding or guess.name)
        if isinstance(outcome, Unclear):
            self._views.setCurrentWidget(self.question)
            self.question.ask(outcome, lambda key: self._read(outcome.answered(self._options, key)))
        elif isinstance(outcome, Refusal):
            self._views.setCurrentWidget(self.faults)
            self.faults.setPlainText(outcome.message.replace(note, ""))
            cause = _("Nothing was recorded. Put this right, then read the file again.")
            raise Refusal(outcome.code, cause)
        else:
            self._views.setCurrentWidget(self.shown)
            told = [each for each in outcome.plan.warnings if each != note]
            self.shown.show_preview(outcome, told)
            self._offer(outcome.plan)
        return ""

    def _offer(self, plan: ImportPlan) -> None:
        if count := sum(plan.is_new):
            self._plan = plan
            text = ngettext("Record {count} round", "Record {count} rounds", count)
            self.confirm.setText(text.format(count=count_text(count)))
            self.confirm.setEnabled(True)

    def _confirm(self) -> None:
        if plan := self._plan:
            self.accept()
            self._record(plan)


def _read_file(
    desk: Station, path: Path, rules: Rules | None, options: Options, progress: Progress
) -> _Reading:
    """A wrong guess at the encoding may be why a sheet is refused, so both come back."""
    guess = None
    try:
        guess = guessed_encoding(path)
        plan = plan_from_desk(desk, path, rules, options, stage(progress, 0, 0.8))
    except Refusal as refusal:
        return _Reading(refusal, guess)
    return _Reading(preview_of(plan, stage(progress, 0.8, 1)), guess)


def _lacks_a_day(outcome: ImportPreview | Refusal) -> bool:
    if isinstance(outcome, ImportPreview):
        return any(moment.day is None for moment in outcome.plan.moments)
    return isinstance(outcome, Unclear) and outcome.option == "day"
