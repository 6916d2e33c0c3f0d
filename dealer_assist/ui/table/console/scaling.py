"""The console is designed for a wide window and an upright one, and scales to any other."""

import re
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.ui.felt.pen import LEFT, SMALLEST_TEXT, fitted_line, font_of, wrapping_font
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.theme import palette

# What a 1366 × 768 screen leaves under a title bar and above a task bar.
WIDTH, HEIGHT = 1366, 686
NARROWEST = 1180
"""Down to this width, the panes narrow and their type keeps its size."""
UPRIGHT_WIDTH, UPRIGHT_HEIGHT = 760, 1200
_PIXELS = re.compile(r"(\d+)px")


def is_upright(widget: QWidget) -> bool:
    window = widget.window()
    return window.height() > window.width()


def scale_of(widget: QWidget) -> float:
    """A window's margins, where Practice shows its table, are not the console's."""
    room = widget.window().contentsRect()
    width, height = (UPRIGHT_WIDTH, UPRIGHT_HEIGHT) if is_upright(widget) else (NARROWEST, HEIGHT)
    return min(room.width() / width, room.height() / height)


def restyle(widget: QWidget, style: Template, scale: float) -> None:
    """Give `widget` this style sheet in the present colours, with every length scaled."""
    # In steps, so that dragging a window's edge does not restyle it for every pixel.
    scale = int(scale * 20) / 20
    look = f"{palette().name} {scale}"
    if widget.property("look") != look:
        widget.setProperty("look", look)
        sheet = style.substitute(palette()._asdict())
        widget.setStyleSheet(_PIXELS.sub(lambda px: f"{round(int(px[1]) * scale) or 1}px", sheet))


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
        self._wraps = wrap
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
        line, font = (
            (text, None) if self._wraps else fitted_line(text, size, self.bold, room.width())
        )
        # A line takes two sooner than lose its end, which may be an amount to take.
        wraps = self._wraps or line != text
        if wraps:
            whole = wrapping_font(text, size, self.bold, room.width(), room.height())
            line, font = (text, whole) if whole else (line, font)
        font = font or font_of(SMALLEST_TEXT, self.bold)
        if wraps != self.wordWrap():
            self.setWordWrap(wraps)
        self.setText(line)
        # Under a style sheet, even the same font has the label polished again.
        if font is not self._font:
            self._font = font
            self.setFont(font)
