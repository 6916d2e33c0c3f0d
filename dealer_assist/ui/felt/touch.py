"""What the card grid and the dealer's console share: buttons for fingers, and scaled styles."""

import re
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from dealer_assist.ui.widgets.theme import palette

_PIXELS = re.compile(r"(\d+)px")


class TouchButton(QPushButton):
    """Fills the place that its layout gives it, and leaves the keyboard to the window."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """It acts at once, since a quick finger often lifts outside the button that it hit."""
        if event.button() == Qt.MouseButton.LeftButton:
            self.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt can give the focus even to a widget that wants none. Its keys go to the window."""
        event.ignore()

    def nextCheckState(self) -> None:
        """Its owner says whether it is checked."""


def restyle(widget: QWidget, style: Template, scale: float) -> None:
    """Give `widget` this style sheet in the present colours, with every length scaled."""
    # In steps, so that dragging a window's edge does not restyle it for every pixel.
    scale = int(scale * 20) / 20
    look = f"{palette().name} {scale}"
    if widget.property("look") != look:
        widget.setProperty("look", look)
        sheet = style.substitute(palette()._asdict())
        widget.setStyleSheet(_PIXELS.sub(lambda px: f"{round(int(px[1]) * scale) or 1}px", sheet))
