"""Text on the screen. It is always plain, because Qt would read a name such as <b> as markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _
from dealer_assist.text.phrases import shortened
from dealer_assist.ui.widgets.theme import set_role

_LONGEST_TOOLTIP = 600


class Label(QLabel):
    """`role` is one of the looks in style.qss."""

    def __init__(
        self, text: str = "", role: str = "", *, wrap: bool = False, right: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        if right:
            self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.say(text, role)

    def say(self, text: str, role: str | None = None) -> None:
        """Without a `role`, the look stays as it is."""
        self.setText(text)
        if role is not None:
            set_role(self, role)


class ElidedLabel(Label):
    """One line of any length, which never widens the window. Its tooltip has the whole text."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def say(self, text: str, role: str | None = None) -> None:
        super().say(" ".join(text.split()), role)
        self.setToolTip(plain_tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment(), text)


class StatusLine(Label):
    """Says how the last action went, in place, so that nothing typed is lost."""

    def __init__(self) -> None:
        super().__init__(wrap=True)

    def say(self, text: str, role: str | None = "good") -> None:
        super().say(text, role)
        self._warning = ""

    def warned(self, warning: str) -> bool:
        """Give `warning`, and say whether it was already showing: the person means it."""
        already = self._warning == warning
        self.say(warning, "warning")
        self._warning = warning
        return already

    def attempt(self, action: Callable[[], object], success: str = "") -> bool:
        try:
            action()
        except Refusal as refusal:
            self.say(refusal.message, "error")
            return False
        self.say(success)
        return True


def training_badge(training: bool) -> Label:
    """Takes no room in live play."""
    badge = Label(_("TRAINING"), "badge")
    badge.setFixedHeight(26)
    badge.setAlignment(Qt.AlignmentFlag.AlignCenter)
    if not training:
        badge.hide()
    return badge


def plain_tooltip(text: str) -> str:
    """Qt reads a tooltip as markup whenever it looks like any."""
    shown = shortened(text, _LONGEST_TOOLTIP)
    return f"<p style='white-space: pre-wrap'>{html.escape(shown)}</p>" if text else ""
