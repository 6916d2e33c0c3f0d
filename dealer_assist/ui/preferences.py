"""This machine's choice of light or dark, and its language. They are no part of the record."""

from contextlib import suppress
from pathlib import Path

from dealer_assist.data_folder import make_private
from dealer_assist.ui.widgets.theme import DARK, LIGHT, Palette, apply_theme, palette

_THEME_FILE = "preferences.txt"
_LANGUAGE_FILE = "language.txt"


def chosen_palette(folder: Path) -> Palette:
    return LIGHT if _read(folder / _THEME_FILE) == LIGHT.name else DARK


def choose_palette(folder: Path, chosen: Palette) -> None:
    apply_theme(chosen)
    _write(folder / _THEME_FILE, chosen.name)


def toggle_theme(folder: Path) -> None:
    choose_palette(folder, LIGHT if palette() is DARK else DARK)


def machine_language(folder: Path) -> str:
    """For signing in, and for whoever has none of their own. Empty if it was never chosen."""
    return _read(folder / _LANGUAGE_FILE)


def keep_machine_language(folder: Path, code: str) -> None:
    _write(folder / _LANGUAGE_FILE, code)


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return ""


def _write(path: Path, choice: str) -> None:
    # On a full disk the choice still holds until the program closes.
    with suppress(OSError):
        make_private(path.parent)
        path.write_text(f"{choice}\n", encoding="utf-8")
