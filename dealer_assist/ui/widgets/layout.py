"""Putting widgets beside and above each other, in one expression:

lay_out(page, row(title, STRETCH, print_button), (table, 1), status)
"""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.theme import set_role

STRETCH = None
"""A gap that takes up the slack."""
LayoutPart = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
"""A widget or layout; one with its share of the slack; a gap in pixels; or `STRETCH`."""

_GAP = 10
_NARROW_WINDOW = 900
_FRAME = (20, 60)


def lay_out(
    owner: QWidget,
    *parts: LayoutPart,
    margins: tuple[int, int] = (0, 0),
    gap: int = _GAP,
    across: bool = False,
) -> QBoxLayout:
    """Fill `owner` from top to bottom, or `across`. `margins` are the sides, then top and foot."""
    layout = QHBoxLayout(owner) if across else QVBoxLayout(owner)
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        else:
            content, share = part if isinstance(part, tuple) else (part, 0)
            if isinstance(content, QLayout):
                layout.addLayout(content, share)
            else:
                layout.addWidget(content, share)
    return layout


def row(*parts: LayoutPart, margins: tuple[int, int] = (0, 0), gap: int = _GAP) -> QWidget:
    holder = QWidget()
    lay_out(holder, *parts, margins=margins, gap=gap, across=True)
    return holder


class Columns(QWidget):
    """Side by side, or one above another in a window as narrow as an upright tablet."""

    def __init__(self, *parts: LayoutPart) -> None:
        super().__init__()
        # A window opens at least as tall as its first layout, and never shrinks by itself.
        wide = self.screen().availableGeometry().width() >= _NARROW_WINDOW
        self._parts = lay_out(self, *parts, across=wide)

    def resizeEvent(self, event: QResizeEvent) -> None:
        way, narrow = QBoxLayout.Direction, self.window().width() < _NARROW_WINDOW
        self._parts.setDirection(way.TopToBottom if narrow else way.LeftToRight)


def size_within_screen(window: QWidget, width: int, height: int) -> None:
    """What an upright screen lacks in width, it makes up in height."""
    room = window.screen().availableGeometry()
    fitted = min(width, room.width() - _FRAME[0])
    window.resize(fitted, min(height * width // fitted, room.height() - _FRAME[1]))


def column(*parts: LayoutPart, margins: tuple[int, int] = (0, 0), gap: int = _GAP) -> QWidget:
    holder = QWidget()
    lay_out(holder, *parts, margins=margins, gap=gap)
    return holder


def grid(
    lines: Iterable[Sequence[QWidget]], shares: Sequence[int], *, gaps: tuple[int, int] = (8, 8)
) -> QGridLayout:
    """`shares` divide the slack among the first columns. `gaps` are across, then down."""
    layout = QGridLayout()
    layout.setHorizontalSpacing(gaps[0])
    layout.setVerticalSpacing(gaps[1])
    for across, share in enumerate(shares):
        layout.setColumnStretch(across, share)
    for down, line in enumerate(lines):
        for across, cell in enumerate(line):
            layout.addWidget(cell, down, across)
    return layout


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def tabs(name: str) -> QTabWidget:
    widget = QTabWidget()
    widget.setAccessibleName(name)
    widget.tabBar().setAccessibleName(name)
    return widget


class Panel(QFrame):
    """A card with a border. A subclass calls `fill` once it has made its parts."""

    def __init__(self, *parts: LayoutPart, title: str = "", gap: int = 8) -> None:
        super().__init__()
        set_role(self, "panel")
        if parts:
            self.fill(*parts, title=title, gap=gap)

    def fill(self, *parts: LayoutPart, title: str = "", gap: int = 8) -> None:
        heading = [Label(title, "heading", wrap=True)] if title else []
        lay_out(self, *heading, *parts, margins=(14, 10), gap=gap)
