"""A button for fingers, which the card grid and the dealer's console share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy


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
