"""The first page that anyone sees."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QPushButton, QVBoxLayout, QWidget

from dealer_assist.ui.app import ICON
from dealer_assist.ui.widgets.fields import column, row
from dealer_assist.ui.widgets.parts import button, label

_MEANINGS = {
    "Training table": "Deal a hand now. No PINs, and it never mixes with live figures.",
    "Training desk": "Find, replay and rule on the training hands.",
    "Set up for real play": "A casino's first machine: its limits, rules and staff.",
    "Join a floor": "One more table or desk, with the staff and rules already set.",
    "Restore from a backup": "Take the place of a terminal that failed or was replaced.",
}


class Welcome(QWidget):
    def __init__(self, folder: Path, actions: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self.buttons: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(22)
        grid.setVerticalSpacing(12)
        grid.setColumnStretch(1, 1)
        for line, (name, action) in enumerate(actions.items()):
            choice = self.buttons[name] = button(name, action, "" if line else "primary")
            choice.setAutoDefault(True)
            choice.setFixedSize(250, 56)
            grid.addWidget(choice, line, 0)
            grid.addWidget(label(_MEANINGS[name], wrap=True), line, 1)
        self.setFocusProxy(next(iter(self.buttons.values())))
        icon = label()
        icon.setPixmap(QPixmap(ICON))
        icon.setScaledContents(True)
        icon.setFixedSize(88, 88)
        tagline = label("Settle, record and audit live Oasis Poker.", "muted")
        heading = row(icon, column(None, label("Dealer Assist", "figure"), tagline, None), None)
        place = label(f"Records are kept in {folder}", "hint", wrap=True)
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(50, 10, 30, 0)
        layout.addStretch()
        layout.addWidget(heading)
        layout.addSpacing(22)
        layout.addLayout(grid)
        layout.addStretch()
        layout.addWidget(place)
