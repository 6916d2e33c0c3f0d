"""Things to press or tick."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QPushButton, QRadioButton

from dealer_assist.ui.widgets.theme import set_role


def button(
    text: str, action: Callable[[], object], role: str = "", *, name: str = ""
) -> QPushButton:
    """A button that shows only a sign, such as ⌫, needs a `name` in words."""
    if text and not name and not any(character.isalnum() for character in text):
        raise ValueError(f"the button {text} needs a name")
    widget = QPushButton(plain_caption(text))
    widget.setAccessibleName(name)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    set_role(widget, role)
    return widget


def check_box(text: str) -> QCheckBox:
    return QCheckBox(plain_caption(text))


def radio_button(text: str) -> QRadioButton:
    return QRadioButton(plain_caption(text))


def plain_caption(text: str) -> str:
    """For a button, a tab or a menu, where a lone ampersand would turn into a shortcut."""
    return text.replace("&", "&&")
