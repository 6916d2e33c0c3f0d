"""One of the two panes of buttons under the felt."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from dealer_assist.ui.felt.chips import ChipColours
from dealer_assist.ui.table.console.button import PaneButton
from dealer_assist.ui.table.console.items import SentencesPanel, TablePanel, TextPanel
from dealer_assist.ui.table.console.scaling import fill_its_place
from dealer_assist.ui.table.screen import ROWS, BoxSentences, Button, PaneItem, PaneTable, PaneText

_WIDGETS: dict[type, Any] = {
    Button: PaneButton,
    PaneText: TextPanel,
    PaneTable: TablePanel,
    BoxSentences: SentencesPanel,
}


class Pane(QStackedWidget):
    """It has a page for each arrangement of items, built when that is first shown."""

    pressed = Signal(object)
    """A `Button`."""

    def __init__(self, name: str, columns: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        fill_its_place(self)
        self._columns = columns
        self._pages: dict[object, tuple[QWidget, list[Any]]] = {}

    def show_items(self, items: Sequence[PaneItem], colours: ChipColours) -> None:
        arrangement = tuple(map(_build_of, items))
        if arrangement not in self._pages:
            self._pages[arrangement] = self._new_page(items)
        page, widgets = self._pages[arrangement]
        for widget, item in zip(widgets, items, strict=True):
            widget.show_item(item)
            if isinstance(item, Button) and item.chip:
                widget.show_chip(colours[item.chip])
        self.setCurrentWidget(page)

    def _new_page(self, items: Sequence[PaneItem]) -> tuple[QWidget, list[Any]]:
        page, widgets = QWidget(), [_WIDGETS[type(item)](item) for item in items]
        page.setAccessibleName(self.accessibleName())
        grid = QGridLayout(page)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for widget, item in zip(widgets, items, strict=True):
            column, row, across, down = item.cells
            fill_its_place(widget)
            grid.addWidget(widget, row, column, down, across)
            if isinstance(widget, PaneButton):
                widget.clicked.connect(self._clicked)
        for column in range(max(self._columns, grid.columnCount())):
            grid.setColumnStretch(column, 1)
        for row in range(ROWS):
            grid.setRowStretch(row, 1)
        self.addWidget(page)
        return page, widgets

    def _clicked(self) -> None:
        widget = self.sender()
        assert isinstance(widget, PaneButton)
        self.pressed.emit(widget.button)


def _build_of(item: PaneItem) -> object:
    """What its widget is built with, and so cannot change."""
    if isinstance(item, Button):
        return item.cells, item.keys
    if isinstance(item, PaneText):
        return item._replace(text="")
    return type(item), item.cells, tuple(map(len, item.rows))
