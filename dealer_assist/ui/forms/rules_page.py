"""Every rule and limit, and what saving them would change."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from dealer_assist.files import whole_file
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import rules_text
from dealer_assist.game.rules import Rules
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.rule_files import read_rules
from dealer_assist.services.configure import save_rules
from dealer_assist.services.output_path import check_output
from dealer_assist.services.rule_changes import AMOUNT_KEYS, CAP_KEYS, rule_changes
from dealer_assist.services.station import Credentials, Station
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.rule_fields import RuleFields
from dealer_assist.ui.widgets.fields import FormDialog, Section, StatusLine, column, row, scrolling
from dealer_assist.ui.widgets.parts import button, label

if TYPE_CHECKING:
    from dealer_assist.ui.forms.edge_panel import EdgePanel

_RULE_FILES = "Rule files (*.toml);;All files (*)"


class RulesPage(HousePage):
    def __init__(self, station: Station, who: Credentials | None = None) -> None:
        super().__init__(station, who)
        self.fields = RuleFields(self)
        self.changes = StatusLine()
        self.edge: EdgePanel | None = None
        self._shown = station.house.rules
        self.save_button = button("Save rules…", self.ask_to_save, "primary")
        self.revert_button = button("Discard changes", self.revert)
        self._load_button = button("Load from file…", self._ask_to_load)
        self._lay_out()
        self.fields.edited.connect(self._show_changes)
        self.revert()
        self.refresh()

    @property
    def unsaved(self) -> bool:
        return self._typed() != self._shown and self._typed() != self.station.house.rules

    def refresh(self) -> None:
        if self._should_revert(outdated=self._shown != self.station.house.rules):
            self.revert()
        self._editor.setEnabled(self.editable)
        self._load_button.setEnabled(self.editable)
        self._list_changes()
        self._compare_edges()

    def revert(self) -> None:
        self._shown = self.station.house.rules
        self.fields.show_rules(self._shown)

    def load_file(self, path: Path) -> None:
        loaded = f"Loaded {path.name}. Nothing changes until you save."
        self.status.attempt(lambda: self.fields.show_rules(read_rules(path)), loaded)

    def write_file(self, path: Path) -> None:
        def write() -> None:
            check_output(path, self.station.folder)
            with whole_file(path) as scratch:
                scratch.write_text(rules_text(self.fields.rules()), encoding="utf-8")

        self.status.attempt(write, f"Written to {path}.")

    def ask_to_save(self) -> FormDialog:
        dialog = _SaveDialog(self, self.fields.rules())
        dialog.accepted.connect(self._saved)
        dialog.open()
        return dialog

    def showEvent(self, event: QShowEvent) -> None:
        self._compare_edges()

    def _lay_out(self) -> None:
        form = self.fields.form
        self._editor = QWidget()
        sides = QHBoxLayout(self._editor)
        sides.setContentsMargins(0, 0, 4, 0)
        sides.setSpacing(10)
        limits = Section("Limits", form(*AMOUNT_KEYS, *CAP_KEYS))
        play = Section("Play", form("bet_multiple", "ante_on_win", "exchange_fees"))
        table = Section(
            "Table", form("name", "currency", "decimals", "chips", "boxes", "open_boxes")
        )
        sides.addWidget(column(limits, play, table), 1)
        sides.addWidget(column(Section("Pay tables, to one", self.fields.pay_tables()), None))
        changes = QVBoxLayout()
        changes.addWidget(self.changes)
        self._side = QVBoxLayout()
        self._side.setContentsMargins(0, 0, 0, 0)
        self._side.addWidget(Section("What would change", changes))
        self._side.addStretch(1)
        side = QWidget()
        side.setLayout(self._side)
        body = QHBoxLayout()
        body.addWidget(scrolling(self._editor), 9)
        body.addWidget(scrolling(side), 5)
        files = (self._load_button, button("Save to file…", self._ask_to_write))
        layout = QVBoxLayout(self)
        layout.addLayout(body, 1)
        layout.addWidget(row(*files, self.status, self.revert_button, self.save_button))

    def _typed(self) -> Rules | None:
        try:
            return self.fields.rules()
        except Refusal:
            return None

    def _show_changes(self) -> None:
        self.status.say("")
        self._list_changes()
        self._compare_edges()

    def _list_changes(self) -> None:
        lines: list[str] = []
        valid = self.changes.attempt(lambda: lines.extend(_lines(self, self.fields.rules())))
        if lines:
            self.changes.say("\n".join(lines), "")
        elif valid:
            only = "" if self.editable else " Only a manager may change them."
            self.changes.say(f"Nothing: these are the rules in force.{only}", "muted")
        self.save_button.setEnabled(bool(lines))
        self.revert_button.setEnabled(bool(lines) or not valid)

    def _compare_edges(self) -> None:
        typed, in_force = self._typed(), self.station.house.rules
        if not (typed and self.isVisible()) or not (self.editable or self.edge):
            return
        from dealer_assist.ui.forms.edge_panel import EdgePanel, odds_differ

        # A table's screen is the dealer's: it gets no figures, and no work that can be spared.
        at_desk = self.station.journal.identity.kind is JournalKind.DESK
        if self.edge is None:
            self.edge = EdgePanel(figures=at_desk)
            self._side.insertWidget(0, self.edge)
        self.edge.setVisible(self.editable and (at_desk or odds_differ(in_force, typed)))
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
        self.form.addRow(scrolling(column(label("\n".join(_lines(page, rules)), wrap=True), None)))
        self.caution = label(role="warning", wrap=True)
        self.form.addRow(self.caution)
        if page.edge and page.edge.isVisible():
            page.edge.changed.connect(self._follow_edge)
            self._follow_edge()

    def _follow_edge(self) -> None:
        if edge := self._page.edge:
            unknown = "The house edge of these rules has not been worked out yet."
            self.caution.setText(edge.warning.text() or ("" if edge.complete else unknown))

    def submit(self) -> None:
        save_rules(self._page.station, self._rules, self._page.who)


def _lines(page: RulesPage, rules: Rules) -> list[str]:
    changes = rule_changes(page.station.house.rules, rules)
    return [f"{what}: {before} → {after}" for what, before, after in changes]
