"""A field for every rule, which set-up and the rules page lay out as they need."""

from collections.abc import Mapping
from contextlib import suppress

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from dealer_assist.game.ranking import Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.rule_files import ready_rules, rules_name
from dealer_assist.services.rule_changes import (
    JACKPOT_STAKE,
    PAYING_HANDS,
    RuleGroup,
    may_be_left_out,
    read_typed_rules,
    ready_name,
    rule_fields,
    rule_lines,
    typed_game,
    typed_rules,
)
from dealer_assist.text import _
from dealer_assist.ui.widgets.inputs import Choice, Form, TextField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import Panel, column, grid

_NARROWEST_FIELD = 80


class RuleFields(QObject):
    edited = Signal()

    def __init__(self, parent: QWidget, rules: Rules) -> None:
        super().__init__(parent)
        self.edits: dict[str, TextField] = {}
        self.choices: dict[str, Choice[str]] = {}
        for key, line in rule_fields().items():
            if line.notation.options:
                self.choices[key] = Choice(line.notation.options, name=line.name)
                self.choices[key].fit_options()
                self.choices[key].currentIndexChanged.connect(self.edited)
            else:
                example = _("None") if may_be_left_out(key) or line.notation.may_be_empty else ""
                self.edits[key] = TextField(example=example, name=line.name)
                self.edits[key].setMinimumWidth(_NARROWEST_FIELD)
                self.edits[key].textChanged.connect(self.edited)
        ready = {name: rules_name(name) for name in ready_rules()}
        self.ready = Choice(ready, blank=_("Your own rules"), name=_("Rule set"))
        self.ready.fit_options()
        self.ready.currentIndexChanged.connect(self._take_ready)
        self.edited.connect(self._show_ready)
        self.show_rules(rules)

    def ready_form(self) -> Form:
        form = Form()
        hint = _("A ready set fills in the play and the pay tables. Your money and limits stay.")
        form.add(_("Rule set"), self.ready, hint)
        return form

    def form(self, *wanted: str | RuleGroup) -> Form:
        """The fields with these keys, or in these groups."""
        form, fields = Form(), {**self.edits, **self.choices}
        for key, line in rule_lines().items():
            if key in wanted or line.group in wanted:
                form.add(line.name, fields[key], line.hint)
        return form

    def pay_tables(self) -> QGridLayout:
        tables = {k: line for k, line in rule_lines().items() if line.group is RuleGroup.PAY_TABLES}
        del tables["jackpot"]
        titles = [Label(line.name.capitalize(), "muted", right=True) for line in tables.values()]
        lines = [
            (Label(hand.label), *(self._odds_field(key, hand) for key in tables))
            for hand in PAYING_HANDS
        ]
        return grid([(Label(), *titles), *lines], [1])

    def jackpot_panel(self) -> Panel:
        """Its prizes come into view once it has a stake."""
        stake = self.edits[JACKPOT_STAKE]
        hint = Label(
            _("A prize is an amount, or a share of the meter with a percent sign."),
            "hint",
            wrap=True,
        )
        lines = [(Label(h.label), self._odds_field("jackpot", h)) for h in reversed(PAYING_HANDS)]
        prizes = column(hint, grid(lines, [1]))
        panel = Panel(self.form(RuleGroup.JACKPOT), prizes)
        stake.textChanged.connect(lambda text: prizes.setVisible(bool(text.strip())))
        prizes.setVisible(bool(stake.text()))
        return panel

    def _odds_field(self, key: str, hand: Hand) -> TextField:
        edit = self.edits[f"{key}.{hand}"]
        edit.setAlignment(Qt.AlignmentFlag.AlignRight)
        edit.setFixedWidth(
            max(_NARROWEST_FIELD, edit.fontMetrics().horizontalAdvance(_("loses")) + 28)
        )
        edit.setPlaceholderText("" if key == "bet_odds" else _("loses"))
        return edit

    def show_rules(self, rules: Rules) -> None:
        self._base = rules
        self._fill(typed_rules(rules))

    def _fill(self, texts: Mapping[str, str]) -> None:
        self._stored_name, self._shown_name = texts["name"], rules_name(texts["name"])
        with QSignalBlocker(self):
            for key, text in {**texts, "name": self._shown_name}.items():
                if key in self.choices:
                    self.choices[key].choose(text)
                else:
                    self.edits[key].setText(text)
                    self.edits[key].setCursorPosition(0)
        self.edited.emit()

    def _take_ready(self) -> None:
        if name := self.ready.value:
            self._fill({"name": name, **typed_game(ready_rules()[name])})

    def _show_ready(self) -> None:
        with suppress(Refusal), QSignalBlocker(self.ready):
            self.ready.choose(ready_name(self.rules()))

    def rules(self) -> Rules:
        """What the fields say, or a refusal that names the field."""
        typed = {key: edit.text() for key, edit in self.edits.items()}
        # A name that nobody retyped is stored as it was, and not in the language that showed it.
        if typed["name"] == self._shown_name:
            typed["name"] = self._stored_name
        chosen = {key: choice.chosen for key, choice in self.choices.items()}
        return read_typed_rules(self._base, typed | chosen)
