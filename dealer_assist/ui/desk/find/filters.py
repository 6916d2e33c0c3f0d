"""The ordinary filters under the search line. One that is set outranks the words."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QWidget

from dealer_assist.game.cards import parse_cards
from dealer_assist.game.ranking import HANDS
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.queries.search.query import FLAG_LABELS, Query
from dealer_assist.queries.search.time import Words, take_when
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.desk_parts import Choice

_LONGEST_ENTRY = 200


class Filters(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.choices = {
            "table": Choice("Any table"),
            "box": Choice("Any box", [(f"Box {n}", n) for n in range(1, MOST_BOXES + 1)]),
            "dealer": Choice("Any dealer"),
            "hand": Choice("Any hand", [(hand.label, hand) for hand in reversed(HANDS)]),
            "flag": Choice("Any flag", [(name, flag) for flag, name in FLAG_LABELS.items()]),
        }
        self.entries = {key: QLineEdit() for key in ("when", "player", "deck", "amount", "cards")}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(6)
        for choice in self.choices.values():
            choice.currentIndexChanged.connect(self.changed)
        for key, entry in self.entries.items():
            entry.setPlaceholderText(key.capitalize())
            entry.setAccessibleName(entry.placeholderText())
            entry.setMaxLength(_LONGEST_ENTRY)
            entry.textChanged.connect(self.changed)
        for field in (*self.choices.values(), *self.entries.values()):
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            layout.addWidget(field, 6 if isinstance(field, Choice) else 5)

    def refresh(self) -> None:
        records = self._desk.records
        for key, names in (
            ("table", [table.name for table in records.tables]),
            ("dealer", sorted(records.people.values(), key=str.casefold)),
        ):
            self.choices[key].offer([(name, name) for name in dict.fromkeys(names)])

    def clear(self) -> None:
        with QSignalBlocker(self):
            for choice in self.choices.values():
                choice.setCurrentIndex(0)
            for entry in self.entries.values():
                entry.clear()

    def applied_to(self, query: Query, now_ms: int) -> tuple[Query, list[str]]:
        """The narrowed query, and whatever could not be read."""
        found = {key: choice.value for key, choice in self.choices.items() if choice.value}
        readers: dict[str, Callable[[str], dict[str, Any]]] = {
            "when": lambda text: self._when(text, now_ms),
            "player": lambda text: {"player": text},
            "deck": lambda text: {"deck": text},
            "amount": lambda text: {"amount": abs(self._desk.currency.parse(text))},
            "cards": lambda text: {"cards": parse_cards(text)},
        }
        not_understood = []
        for key, entry in self.entries.items():
            if text := entry.text().strip():
                try:
                    found.update(readers[key](text))
                except Refusal:
                    not_understood.append(text)
        return replace(query, **found), not_understood

    def _when(self, text: str, now_ms: int) -> dict[str, Any]:
        when = take_when(Words(text), self._desk.records.house.calendar, now_ms)
        if not any(when):
            raise Refusal("bad_time", "That is not a day or a time.")
        return when._asdict()
