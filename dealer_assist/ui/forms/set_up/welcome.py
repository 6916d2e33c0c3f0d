"""The first page that anyone sees."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QPushButton, QWidget

from dealer_assist.data_folder import own_journals
from dealer_assist.services.training import training_folder
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.forms.set_up.existing import joining_steps, restoring_steps
from dealer_assist.ui.forms.set_up.new_casino import new_casino_steps
from dealer_assist.ui.forms.set_up.step import SetUpStep
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import LanguageChoice
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out, row
from dealer_assist.ui.widgets.theme import PICTURES

TrainingWindow = Literal["table", "desk", "practice"]
StepsFor = Callable[[Path], list[SetUpStep]]


class Welcome(QWidget):
    def __init__(
        self,
        folder: Path,
        train: Callable[[TrainingWindow], None],
        begin: Callable[[StepsFor], None],
    ) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        deal = _("Deal a hand now. No PINs, and it never mixes with live figures.")
        lines = [self._way(_("Training table"), deal, partial(train, "table"), "primary")]
        drills = _("Learn to deal and to call hands. The program deals, and keeps your scores.")
        lines.append(self._way(_("Practice"), drills, partial(train, "practice")))
        if own_journals(training_folder(folder)):
            review = _("Find, replay and rule on the training hands.")
            lines.append(self._way(_("Training desk"), review, partial(train, "desk")))
        first = _("A casino's first machine: its limits, rules and staff.")
        another = _("One more table or desk, with the staff and rules already set.")
        instead = _("Take the place of a terminal that failed or was replaced.")
        lines += [
            self._way(_("Set up for real play"), first, partial(begin, new_casino_steps)),
            self._way(_("Join a floor"), another, partial(begin, joining_steps)),
            self._way(_("Restore from a backup"), instead, partial(begin, restoring_steps)),
        ]
        self.setFocusProxy(self.buttons[0])
        icon = Label()
        icon.setPixmap(QPixmap(PICTURES / "icon.png"))
        icon.setScaledContents(True)
        icon.setFixedSize(88, 88)
        tagline = Label(_("Settle, record and audit live Oasis Poker."), "muted")
        self.language = LanguageChoice(current_language())
        self.language.setMinimumSize(170, 44)
        name = column(STRETCH, Label("Dealer Assist", "figure"), tagline, STRETCH)
        heading = row(icon, (name, 1), self.language)
        widest = max(250, *(way.sizeHint().width() for way in self.buttons))
        for way in self.buttons:
            way.setFixedSize(widest, 56)
        place = Label(_("Records are kept in {folder}.").format(folder=folder), "hint", wrap=True)
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        lay_out(self, STRETCH, heading, 10, *lines, STRETCH, place, margins=(50, 0), gap=12)

    def _way(self, name: str, meaning: str, action: Callable[[], None], role: str = "") -> QWidget:
        choice = button(name, action, role)
        choice.setAutoDefault(True)
        choice.setAccessibleDescription(meaning)
        self.buttons.append(choice)
        return row(choice, (Label(meaning, wrap=True), 1), gap=22)
