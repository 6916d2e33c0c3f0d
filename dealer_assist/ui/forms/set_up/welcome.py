"""The first page that anyone sees."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out, row
from dealer_assist.ui.widgets.theme import PICTURES


class WayToBegin(NamedTuple):
    name: str
    meaning: str
    begin: Callable[[], object]


class Welcome(QWidget):
    def __init__(self, folder: Path, ways: Sequence[WayToBegin]) -> None:
        super().__init__()
        self.buttons = [
            button(way.name, way.begin, "primary" if way is ways[0] else "") for way in ways
        ]
        lines = []
        for way, choice in zip(ways, self.buttons, strict=True):
            choice.setAutoDefault(True)
            choice.setFixedSize(250, 56)
            choice.setAccessibleDescription(way.meaning)
            lines.append(row(choice, (Label(way.meaning, wrap=True), 1), gap=22))
        self.setFocusProxy(self.buttons[0])
        icon = Label()
        icon.setPixmap(QPixmap(PICTURES / "icon.png"))
        icon.setScaledContents(True)
        icon.setFixedSize(88, 88)
        tagline = Label("Settle, record and audit live Oasis Poker.", "muted")
        heading = row(
            icon, (column(STRETCH, Label("Dealer Assist", "figure"), tagline, STRETCH), 1)
        )
        place = Label(f"Records are kept in {folder}", "hint", wrap=True)
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        lay_out(self, STRETCH, heading, 10, *lines, STRETCH, place, margins=(50, 0), gap=12)
