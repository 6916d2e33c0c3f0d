"""Small widgets that every window uses. None of them reads text as markup."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QMessageBox, QPushButton, QWidget

from dealer_assist.ui.widgets.theme import set_role


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    set_role(widget, role)
    return widget


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    # A lone ampersand would vanish into a keyboard shortcut.
    widget = QPushButton(text.replace("&", "&&"))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    set_role(widget, role)
    return widget


def panel() -> QFrame:
    widget = QFrame()
    set_role(widget, "panel")
    return widget


def training_badge() -> QLabel:
    badge = label("TRAINING", "badge")
    badge.setFixedHeight(26)
    return badge


def message_box(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def tell(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    """Show a message over `parent` without holding up the caller."""
    box = message_box(parent, title, text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # With no parent, only this connection keeps Python from collecting the box at once.
    box.finished.connect(lambda: box)
    box.open()
    return box
