"""The console is designed for a wide window and an upright one, and scales to any other."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.ui.felt.pen import LEFT, SMALLEST_TEXT, fitted_line, font_of
from dealer_assist.ui.widgets.labels import Label

# What a 1366 × 768 screen leaves under a title bar and above a task bar.
WIDTH, HEIGHT = 1366, 686
NARROWEST = 1180
"""Down to this width, the panes narrow and their type keeps its size."""
UPRIGHT_WIDTH, UPRIGHT_HEIGHT = 760, 1200


def is_upright(widget: QWidget) -> bool:
    window = widget.window()
    return window.height() > window.width()


def scale_of(widget: QWidget) -> float:
    window = widget.window()
    width, height = (UPRIGHT_WIDTH, UPRIGHT_HEIGHT) if is_upright(window) else (NARROWEST, HEIGHT)
    return min(window.width() / width, window.height() / height)


def fill_its_place(widget: QWidget) -> None:
    """Its layout alone sizes it, so that no text can move a button."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)


class FittedLabel(Label):
    """Its text shrinks to fit its place. A screen reader always gets all of it."""

    def __init__(
        self,
        size: int,
        role: str = "",
        align: Qt.AlignmentFlag = LEFT,
        *,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        self.text_size, self.bold = size, bold
        self._font: QFont | None = None
        super().__init__("", role, wrap=wrap)
        self.setAlignment(align)
        self.setIndent(0)
        fill_its_place(self)

    def say(self, text: str, role: str | None = None) -> None:
        if text != self.accessibleName() or role not in (None, self.property("role")):
            self.setAccessibleName(text)
            super().say(text, role)
            self._fit()

    def heightForWidth(self, width: int) -> int:
        """None, since the text fits itself to the height that it is given."""
        return -1

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        text, room = self.accessibleName(), self.contentsRect()
        size = max(round(self.text_size * scale_of(self)), SMALLEST_TEXT)
        if not self.wordWrap():
            text, font = fitted_line(text, size, self.bold, room.width())
            self.setText(text)
        else:
            for tried in range(size, SMALLEST_TEXT - 1, -1):
                font = font_of(tried, self.bold)
                needed = QFontMetrics(font).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
                if needed.height() <= room.height() and needed.width() <= room.width():
                    break
        # Under a style sheet, even the same font has the label polished again.
        if font is not self._font:
            self._font = font
            self.setFont(font)
