"""The colour of each of the house's chips."""

from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QGridLayout, QPushButton, QWidget

from dealer_assist.game.rules import Rules
from dealer_assist.text import _
from dealer_assist.ui.felt.chips import chip_colours
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.theme import ink_on

_ACROSS = 4


class ChipColourFields(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[int, QPushButton] = {}
        self._chosen: dict[int, str] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    @property
    def chosen(self) -> tuple[tuple[int, str], ...]:
        """A chip that is out of use keeps its colour, in case it comes back."""
        return tuple(self._chosen.items())

    def show_colours(self, rules: Rules, chosen: tuple[tuple[int, str], ...]) -> None:
        self._rules, self._chosen = rules, dict(chosen)
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self.buttons = {}
        for place, chip in enumerate(sorted(rules.chips)):
            value = rules.currency.text(chip)
            name = _("Colour of the {value} chip").format(value=value)
            self.buttons[chip] = button(value, partial(self._ask, chip), name=name)
            self._grid.addWidget(self.buttons[chip], *divmod(place, _ACROSS))
        self._paint()

    def _ask(self, chip: int) -> None:
        dialog = QColorDialog(QColor(chip_colours(self._rules, self.chosen)[chip]), self.window())
        dialog.setWindowTitle(self.buttons[chip].accessibleName())
        dialog.colorSelected.connect(lambda colour: self._choose(chip, colour))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _choose(self, chip: int, colour: QColor) -> None:
        self._chosen[chip] = colour.name()
        self._paint()

    def _paint(self) -> None:
        for chip, colour in chip_colours(self._rules, self.chosen).items():
            look = f"background: {QColor(colour).name()}; color: {ink_on(colour)}"
            self.buttons[chip].setStyleSheet(f"{look}; font-weight: bold")
