"""This machine's choice of light or dark. It is no part of the record."""

from contextlib import suppress
from pathlib import Path

from dealer_assist.ui.widgets.theme import DARK, LIGHT, Palette, apply_theme, palette

_THEME_FILE = "preferences.txt"


def chosen_palette(folder: Path) -> Palette:
    try:
        name = (folder / _THEME_FILE).read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return DARK
    return LIGHT if name == LIGHT.name else DARK


def choose_palette(folder: Path, chosen: Palette) -> None:
    apply_theme(chosen)
    # On a full disk the choice still holds until the program closes.
    with suppress(OSError):
        (folder / _THEME_FILE).write_text(f"{chosen.name}\n", encoding="utf-8")


def toggle_theme(folder: Path) -> None:
    choose_palette(folder, LIGHT if palette() is DARK else DARK)
