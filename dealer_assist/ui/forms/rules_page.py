"""Every rule and limit, and what saving them would change."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.rule_files import read_rules
from dealer_assist.services.configure import save_rules, write_rule_file
from dealer_assist.services.rule_changes import RuleGroup, rule_changes
from dealer_assist.services.station import Credentials, Station
from dealer_assist.ui.forms.edge_panel import EdgePanel, odds_differ
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.rule_fields import RuleFields
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import FormDialog, tell
from dealer_assist.ui.widgets.labels import Label, StatusLine
from dealer_assist.ui.widgets.layout import STRETCH, Columns, Panel, column, lay_out, row, scrolling

_RULE_FILES = "Rule files (*.toml);;All files (*)"


class RulesPage(HousePage):
    def __init__(self, station: Station, who: Credentials | None = None) -> None:
        super().__init__(station, who)
        self._shown = station.house.rules
        self.fields, self.changes = RuleFields(self, self._shown), StatusLine()
        # A table's screen is the dealer's: it gets no figures, and no work that can be spared.
        self._at_desk = station.journal.is_desk
        self.edge = EdgePanel(figures=self._at_desk)
        self.save_button = button("Save rules…", self.ask_to_save, "primary")
        self.revert_button = button("Discard changes", self.revert)
        self._load_button = button("Load from file…", self._ask_to_load)
        forms = column(
            Panel(self.fields.form(RuleGroup.LIMITS), title="Limits"),
            Panel(self.fields.form(RuleGroup.PLAY), title="Play"),
            Panel(self.fields.form(RuleGroup.TABLE), title="Table"),
            STRETCH,
        )
        pay_tables = Panel(self.fields.pay_tables(), title="Pay tables, to one")
        self._editor = row((forms, 1), column(pay_tables, STRETCH))
        self._editor.setContentsMargins(0, 0, 4, 0)
        side = column(self.edge, Panel(self.changes, title="What would change"), STRETCH)
        side_share = 5 if self._at_desk else 3
        files = (self._load_button, button("Save to file…", self._ask_to_write))
        lay_out(
            self,
            (Columns((scrolling(self._editor), 9), (scrolling(side), side_share)), 1),
            row(*files, (self.status, 1), self.revert_button, self.save_button),
        )
        self.fields.edited.connect(self._edited)
        self.refresh()

    @property
    def unsaved(self) -> bool:
        try:
            return self.fields.rules() not in (self._shown, self.station.house.rules)
        except Refusal:
            return True

    def refresh(self) -> None:
        if self._should_revert(outdated=self._shown != self.station.house.rules):
            self.revert()
        self._editor.setEnabled(self.editable)
        self._load_button.setEnabled(self.editable)
        self._show_changes()

    def revert(self) -> None:
        self._shown = self.station.house.rules
        self.fields.show_rules(self._shown)

    def load_file(self, path: Path) -> None:
        loaded = f"Loaded {path.name}. Nothing changes until you save."
        warn = partial(tell, self, path.name)
        self.status.attempt(lambda: self.fields.show_rules(read_rules(path, warn)), loaded)

    def write_file(self, path: Path) -> None:
        self.status.attempt(
            lambda: write_rule_file(self.station, self.fields.rules(), path), f"Written to {path}."
        )

    def ask_to_save(self) -> FormDialog:
        dialog = _SaveDialog(self, self.fields.rules())
        dialog.accepted.connect(self._saved)
        dialog.open()
        return dialog

    def _edited(self) -> None:
        self.status.say("")
        self._show_changes()

    def _show_changes(self) -> None:
        in_force = self.station.house.rules
        try:
            typed = self.fields.rules()
        except Refusal as refusal:
            self.changes.say(refusal.message, "error")
            self.save_button.setEnabled(False)
            self.revert_button.setEnabled(True)
            return
        if changes := _changes_text(in_force, typed):
            self.changes.say(changes, "")
        else:
            only = "" if self.editable else " Only a manager may change them."
            self.changes.say(f"Nothing: these are the rules in force.{only}", "muted")
        self.save_button.setEnabled(bool(changes))
        self.revert_button.setEnabled(bool(changes))
        self.edge.setVisible(self.editable and (self._at_desk or odds_differ(in_force, typed)))
        self.edge.compare(in_force, typed)

    def _saved(self) -> None:
        self.revert()
        self.status.say("Saved. The new rules apply from the next round.")

    def _ask_to_load(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, "Load rules", "", _RULE_FILES)
        if chosen:
            self.load_file(Path(chosen))

    def _ask_to_write(self) -> None:
        chosen, _ = QFileDialog.getSaveFileName(self, "Save rules", "rules.toml", _RULE_FILES)
        if chosen:
            self.write_file(Path(chosen))


class _SaveDialog(FormDialog):
    def __init__(self, page: RulesPage, rules: Rules) -> None:
        intro = "They apply from the next round. Rounds already dealt keep their own rules."
        super().__init__(page, "Change the rules?", intro, "Change the rules")
        self._page, self._rules = page, rules
        changes = Label(_changes_text(page.station.house.rules, rules), wrap=True)
        self.caution = Label(role="warning", wrap=True)
        self.form.addRow(scrolling(column(changes, STRETCH)))
        self.form.addRow(self.caution)
        if page.edge.isVisible():
            page.edge.changed.connect(self._follow_edge)
            self._follow_edge()

    def _follow_edge(self) -> None:
        edge = self._page.edge
        unknown = "The house edge of these rules has not been worked out yet."
        self.caution.say(edge.warning.text() or ("" if edge.complete else unknown))

    def submit(self) -> None:
        save_rules(self._page.station, self._rules, self._page.who)


def _changes_text(in_force: Rules, typed: Rules) -> str:
    return "\n".join(f"{what}: {old} → {new}" for what, old, new in rule_changes(in_force, typed))
