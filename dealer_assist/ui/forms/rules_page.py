"""Every rule and limit, and what saving them would change."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_histories import name_order
from dealer_assist.queries.table_rules import TableRules, table_rules, tables_apart
from dealer_assist.rule_files import read_rules
from dealer_assist.services.configure import save_rules, save_table_rules, write_rule_file
from dealer_assist.services.rule_changes import RuleGroup, rule_changes
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _
from dealer_assist.ui.forms.edge_panel import EdgePanel, odds_differ
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.rule_fields import RuleFields
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import FormDialog, tell
from dealer_assist.ui.widgets.inputs import Choice, file_kinds
from dealer_assist.ui.widgets.labels import Label, StatusLine
from dealer_assist.ui.widgets.layout import STRETCH, Columns, Panel, column, lay_out, row, scrolling


class RulesPage(HousePage):
    def __init__(self, station: Station, who: Credentials | None = None) -> None:
        super().__init__(station, who)
        self._shown = self.in_force = station.house.rules
        """Those of the chosen table, or else the house's."""
        self.table = Choice[str](blank=_("Every table"), name=_("Rules for"))
        self.table.setMinimumWidth(220)
        self.table_note = Label(role="muted", wrap=True)
        self.copy_button = button(_("As for every table"), self._copy_house_rules)
        self._chooser = row(
            Label(_("Rules for")), self.table, self.copy_button, (self.table_note, 1), STRETCH
        )
        self.fields, self.changes = RuleFields(self, self._shown), StatusLine()
        # A table's screen is the dealer's: it gets no figures, and no work that can be spared.
        self._at_desk = station.journal.is_desk
        self.edge = EdgePanel(figures=self._at_desk)
        self.save_button = button(_("Save rules…"), self.ask_to_save, "primary")
        self.revert_button = button(_("Discard changes"), self.revert)
        self._load_button = button(_("Load from file…"), self._ask_to_load)
        forms = column(
            Panel(self.fields.ready_form()),
            Panel(self.fields.form(RuleGroup.LIMITS), title=_("Limits")),
            Panel(self.fields.form(RuleGroup.PLAY), title=_("Play")),
            Panel(self.fields.form(RuleGroup.TABLE), title=_("Table")),
            STRETCH,
        )
        pay_tables = Panel(self.fields.pay_tables(), title=_("Pay tables, to one"))
        self._editor = row((forms, 1), column(pay_tables, self.fields.jackpot_panel(), STRETCH))
        self._editor.setContentsMargins(0, 0, 4, 0)
        side = column(self.edge, Panel(self.changes, title=_("What would change")), STRETCH)
        side_share = 5 if self._at_desk else 3
        files = (self._load_button, button(_("Save to file…"), self._ask_to_write))
        lay_out(
            self,
            self._chooser,
            (Columns((scrolling(self._editor), 9), (scrolling(side), side_share)), 1),
            row(*files, (self.status, 1), self.revert_button, self.save_button),
        )
        self.fields.edited.connect(self._edited)
        self.table.currentIndexChanged.connect(self._table_chosen)
        self.refresh()

    @property
    def unsaved(self) -> bool:
        try:
            return self.fields.rules() not in (self._shown, self.in_force)
        except Refusal:
            return True

    def refresh(self) -> None:
        self._look_up()
        if self._should_revert(outdated=self._shown != self.in_force):
            self.revert()
        self._editor.setEnabled(self.editable)
        self._load_button.setEnabled(self.editable)
        self.copy_button.setEnabled(self.editable)
        self._show_changes()

    def revert(self) -> None:
        self._look_up()
        self._shown = self.in_force
        self.fields.show_rules(self._shown)

    def _look_up(self) -> None:
        found = TableRules(self.station.house.rules, on_their_way=False)
        if self._at_desk:
            with suppress(Refusal), Records(self.station.folder) as records:
                names = sorted(tables_apart(records), key=name_order)
                self.table.offer({name: name for name in names})
                found = table_rules(records, self.table.value) if self.table.value else found
        self.in_force = found.rules
        self._chooser.setVisible(self.table.count() > 1)
        self.copy_button.setVisible(self.table.value is not None)
        waiting = _("The desk has not yet heard that this table has taken these rules.")
        self.table_note.say(waiting if found.on_their_way else "")

    def _table_chosen(self) -> None:
        """What is being typed stays, so that one change can be saved for the right table."""
        if self.unsaved:
            self._look_up()
            self._shown = self.in_force
            self._edited()
        else:
            self.revert()

    def _copy_house_rules(self) -> None:
        self.fields.show_rules(self.station.house.rules)

    def load_file(self, path: Path) -> None:
        loaded = _("Loaded {file}. Nothing changes until you save.").format(file=path.name)
        warn = partial(tell, self, path.name)
        self.status.attempt(lambda: self.fields.show_rules(read_rules(path, warn)), loaded)

    def write_file(self, path: Path) -> None:
        self.status.attempt(
            lambda: write_rule_file(self.station, self.fields.rules(), path),
            _("Written to {path}.").format(path=path),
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
        in_force = self.in_force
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
            only = "" if self.editable else _("Only a manager may change them.")
            nothing = _("Nothing: these are the rules in force.")
            self.changes.say(f"{nothing} {only}".strip(), "muted")
        self.save_button.setEnabled(bool(changes))
        self.revert_button.setEnabled(bool(changes))
        self.edge.setVisible(self.editable and (self._at_desk or odds_differ(in_force, typed)))
        self.edge.compare(in_force, typed)

    def _saved(self) -> None:
        self.revert()
        self.status.say(_("Saved. The new rules apply from the next round."))

    def _ask_to_load(self) -> None:
        chosen = QFileDialog.getOpenFileName(self, _("Load rules"), "", _rule_files())[0]
        if chosen:
            self.load_file(Path(chosen))

    def _ask_to_write(self) -> None:
        chosen = QFileDialog.getSaveFileName(self, _("Save rules"), "rules.toml", _rule_files())[0]
        if chosen:
            self.write_file(Path(chosen))


class _SaveDialog(FormDialog):
    def __init__(self, page: RulesPage, rules: Rules) -> None:
        intro = _("They apply from the next round. Rounds already dealt keep their own rules.")
        title = _("Change the rules of {table}?") if page.table.value else _("Change the rules?")
        super().__init__(page, title.format(table=page.table.value), intro, _("Change the rules"))
        self._page, self._rules = page, rules
        changes = Label(_changes_text(page.in_force, rules), wrap=True)
        self.caution = Label(role="warning", wrap=True)
        self.form.addRow(scrolling(column(changes, STRETCH)))
        self.form.addRow(self.caution)
        if page.edge.isVisible():
            page.edge.changed.connect(self._follow_edge)
            self._follow_edge()

    def _follow_edge(self) -> None:
        edge = self._page.edge
        unknown = _("The house edge of these rules has not been worked out yet.")
        self.caution.say(edge.warning.text() or ("" if edge.complete else unknown))

    def submit(self) -> None:
        page = self._page
        if page.table.value:
            save_table_rules(page.station, page.table.value, self._rules, page.who)
        else:
            save_rules(page.station, self._rules, page.who)


def _changes_text(in_force: Rules, typed: Rules) -> str:
    return "\n".join(f"{what}: {old} → {new}" for what, old, new in rule_changes(in_force, typed))


def _rule_files() -> str:
    return file_kinds(_("Rule files"), "toml", or_any=True)
