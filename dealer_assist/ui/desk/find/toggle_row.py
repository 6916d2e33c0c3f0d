"""A choice among a few values, each one click away."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.layout import lay_out

_Value = TypeVar("_Value")


class ToggleRow(QWidget, Generic[_Value]):
    changed = Signal()
    """At every click, even on the button that is already down."""

    def __init__(self, options: Mapping[_Value, tuple[str, str]]) -> None:
        """Each value has a short caption, and a name that makes sense alone."""
        super().__init__()
        self.buttons: dict[_Value, QPushButton] = {}
        group = QButtonGroup(self)
        for value, (caption, name) in options.items():
            self.buttons[value] = toggle = button(caption, self.changed.emit, "small", name=name)
            toggle.setCheckable(True)
            # A click leaves the focus where it is, so that Enter still opens the chosen hand.
            toggle.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            # Its caption turns bold when it is down.
            toggle.setMinimumWidth(toggle.fontMetrics().horizontalAdvance(caption) * 6 // 5 + 28)
            group.addButton(toggle)
        lay_out(self, *self.buttons.values(), gap=4, across=True)
        self.reset()

    @property
    def value(self) -> _Value:
        return next(value for value, toggle in self.buttons.items() if toggle.isChecked())

    def reset(self) -> None:
        next(iter(self.buttons.values())).setChecked(True)
