"""Naming a key press, whatever the layout, Caps Lock and Num Lock."""

from enum import StrEnum
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from dealer_assist.game.typed_cards import LATIN_KEYS


# Not translated: they are what is printed on the keys.
class Named(StrEnum):
    ENTER = "Enter"
    BACK = "Back"
    ESC = "Esc"
    TAB = "Tab"
    LEFT = "Left"
    RIGHT = "Right"
    UP = "Up"
    DOWN = "Down"


_K = Qt.Key
_NAMED = {
    key.value: name
    for name, keys in {
        Named.ENTER: (_K.Key_Return, _K.Key_Enter),
        Named.BACK: (_K.Key_Backspace, _K.Key_Delete),
        Named.ESC: (_K.Key_Escape,),
        Named.TAB: (_K.Key_Tab,),
        Named.LEFT: (_K.Key_Left, _K.Key_Backtab),
        Named.RIGHT: (_K.Key_Right,),
        Named.UP: (_K.Key_Up,),
        Named.DOWN: (_K.Key_Down,),
        **{f"F{n}": (getattr(_K, f"Key_F{n}"),) for n in range(1, 12)},
        ",": (_K.Key_Comma, _K.Key_Period),
    }.items()
    for key in keys
}
_DIGITS_WITHOUT_NUM_LOCK = (
    *(_K.Key_Insert, _K.Key_End, _K.Key_Down, _K.Key_PageDown, _K.Key_Left),
    *(_K.Key_Clear, _K.Key_Right, _K.Key_Home, _K.Key_Up, _K.Key_PageUp),
)
_PAD = {
    **{key.value: str(digit) for digit, key in enumerate(_DIGITS_WITHOUT_NUM_LOCK)},
    **{key.value: "." for key in (_K.Key_Delete, _K.Key_Period, _K.Key_Comma)},
}
_US_ROWS = (
    (2, "1234567890-=", "!@#$%^&*()_+"),
    (16, "QWERTYUIOP[]", "QWERTYUIOP{}"),
    (30, "ASDFGHJKL;'`", 'ASDFGHJKL:"~'),
    (43, "\\ZXCVBNM,./", "|ZXCVBNM<>?"),
)
_US_KEYS = {
    (first + place, shifted): character
    for first, *rows in _US_ROWS
    for shifted, row in enumerate(rows)
    for place, character in enumerate(row)
}
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_FIRST_FUNCTION_KEY = _K.Key_Escape.value


class Key(NamedTuple):
    name: str
    """A capital Latin letter, a digit, a sign or a word such as "Enter". "." is the pad's."""
    text: str = ""
    """What it would type into a name or a reason."""
    at_ms: int = 0
    """When it was pressed, which may be well before it is handled."""
    by_place: str = ""
    """What a US keyboard has in that place, which is what most card readers mean by it."""


def key_of(event: QKeyEvent, scan_offset: int) -> Key | None:
    """`scan_offset` is what the platform adds to a PC keyboard's own scan codes."""
    code, modifiers = event.key(), event.modifiers()
    text = event.text() if event.text().isprintable() else ""
    if modifiers & Qt.KeyboardModifier.KeypadModifier:
        name = _PAD.get(code) or _NAMED.get(code) or (chr(code) if code < 128 else "")
        return Key(name, name if name.isdigit() else "") if name else None
    shifted = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
    by_place = _US_KEYS.get((event.nativeScanCode() - scan_offset, shifted), "")
    if code in _NAMED:
        return Key(_NAMED[code], text, by_place=by_place)
    if code >= _FIRST_FUNCTION_KEY or (modifiers & _COMMAND and not text):
        return None
    name = (text or chr(code)).upper()
    # A Greek layout has a semicolon in the place of Q.
    if not name.isascii() or (name, by_place) == (";", "Q"):
        name = by_place if by_place.isalpha() else LATIN_KEYS.get(name, name)
    # Ю is in the place of the full stop, which must not pass for the pad's point: that is Undo.
    return Key(name.replace(".", ","), text, by_place=by_place)
