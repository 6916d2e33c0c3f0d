"""A field for every rule, which set-up and the rules page lay out as they need."""

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from dealer_assist.game.ranking import Hand
from dealer_assist.game.rules import Rules
from dealer_assist.services.rule_changes import (
    PAYING_HANDS,
    RuleGroup,
    may_be_left_out,
    read_typed_rules,
    rule_fields,
    rule_lines,
    typed_rules,
)
from dealer_assist.ui.widgets.inputs import Choice, Form, TextField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import grid


class RuleFields(QObject):
    edited = Signal()

    def __init__(self, parent: QWidget, rules: Rules) -> None:
        super().__init__(parent)
        self.edits: dict[str, TextField] = {}
        self.choices: dict[str, Choice[str]] = {}
        for key, line in rule_fields().items():
            if line.notation.options:
                self.choices[key] = Choice(line.notation.options, name=line.name)
                self.choices[key].currentIndexChanged.connect(self.edited)
            else:
                example = "None" if may_be_left_out(key) else ""
                self.edits[key] = TextField(example=example, name=line.name)
                self.edits[key].textChanged.connect(self.edited)
        self.show_rules(rules)

    def form(self, *wanted: str | RuleGroup) -> Form:
        """The fields with these keys, or in these groups."""
        form, fields = Form(), {**self.edits, **self.choices}
        for key, line in rule_lines().items():
            if key in wanted or line.group in wanted:
                form.add(line.name, fields[key], line.hint)
        return form

    def pay_tables(self) -> QGridLayout:
        tables = {k: line for k, line in rule_lines().items() if line.group is RuleGroup.PAY_TABLES}
        titles = [Label(line.name.capitalize(), "muted", right=True) for line in tables.values()]
        lines = [
            (Label(hand.label), *(self._odds_field(key, hand) for key in tables))
            for hand in PAYING_HANDS
        ]
        return grid([(Label(), *titles), *lines], [1])

    def _odds_field(self, key: str, hand: Hand) -> TextField:
        edit = self.edits[f"{key}.{hand}"]
        edit.setAlignment(Qt.AlignmentFlag.AlignRight)
        edit.setFixedWidth(80)
        edit.setPlaceholderText("" if key == "bet_odds" else "loses")
        return edit

    def show_rules(self, rules: Rules) -> None:
        self._base, texts = rules, typed_rules(rules)
        with QSignalBlocker(self):
            for key, edit in self.edits.items():
                edit.setText(texts[key])
                edit.setCursorPosition(0)
            for key, choice in self.choices.items():
                choice.choose(texts[key])
        self.edited.emit()

    def rules(self) -> Rules:
        """What the fields say, or a refusal that names the field."""
        typed = {key: edit.text() for key, edit in self.edits.items()}
        chosen = {key: choice.chosen for key, choice in self.choices.items()}
        return read_typed_rules(self._base, typed | chosen)
