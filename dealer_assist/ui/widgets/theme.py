"""The look of every window: two palettes, one font and one style sheet.

Give a widget a look with `set_role`, not with a style sheet of its own.
"""

from pathlib import Path
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from dealer_assist_reports import FONT_FOLDER

FONT_FAMILY = "DejaVu Sans"
PICTURES = Path(__file__).with_name("pictures")
_STYLE_SHEET = Path(__file__).with_name("style.qss")


class Palette(NamedTuple):
    name: str
    window: str
    panel: str
    raised: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    bad: str
    warning: str
    felt: str
    felt_edge: str
    on_felt: str
    card: str = "#fdfcf7"
    card_black: str = "#16191d"
    card_red: str = "#c01528"


DARK = Palette(
    name="dark",
    window="#10161a",
    panel="#182126",
    raised="#243138",
    border="#3a4b54",
    text="#eef2f0",
    muted="#9fb0b3",
    accent="#e3b959",
    on_accent="#1b1503",
    good="#5fd394",
    bad="#ff8a80",
    warning="#ffc46b",
    felt="#0f4a37",
    felt_edge="#0a3025",
    on_felt="#f3f1e4",
)
LIGHT = Palette(
    name="light",
    window="#f1efe8",
    panel="#fffefb",
    raised="#e6e3d8",
    border="#bdb9aa",
    text="#1a2124",
    muted="#566267",
    accent="#12624a",
    on_accent="#ffffff",
    good="#0d6b3c",
    bad="#b3261e",
    warning="#875200",
    felt="#cfe3d6",
    felt_edge="#b4d0bf",
    on_felt="#12291f",
)

_current = DARK


def palette() -> Palette:
    """For widgets that paint themselves: read it at each paint."""
    return _current


def colour(name: str, opacity: float = 1) -> QColor:
    """One of the current palette's colours."""
    found = QColor(getattr(_current, name))
    found.setAlphaF(opacity)
    return found


def ink_on(ground: str) -> str:
    """Black or white, whichever is easier to read on the colour."""
    fill = QColor(ground)
    light = (
        0.2126 * fill.redF() ** 2.2 + 0.7152 * fill.greenF() ** 2.2 + 0.0722 * fill.blueF() ** 2.2
    )
    # At this luminance the two have the same contrast, as WCAG measures it.
    return "#000000" if light > 0.179 else "#ffffff"


def apply_theme(chosen: Palette) -> None:
    global _current
    _current = chosen
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(_qt_palette(chosen))
    style = Template(_STYLE_SHEET.read_text(encoding="utf-8"))
    app.setStyleSheet(style.substitute(chosen._asdict(), pictures=PICTURES.as_posix()))
    # The font comes last: the first style sheet gives lists and menus Windows' own font again.
    if not app.property("themed"):
        app.setProperty("themed", True)
        for path in sorted(FONT_FOLDER.glob("*.ttf")):
            QFontDatabase.addApplicationFont(str(path))
        font = QFont(FONT_FAMILY)
        font.setPixelSize(14)
        app.setFont(font)


def use_extra_font(path: str) -> None:
    """Draw from this font whatever DejaVu Sans lacks. A file that has gone is passed over."""
    if path and (number := QFontDatabase.addApplicationFont(path)) >= 0:
        families = QFontDatabase.applicationFontFamilies(number)
        # A substitution also reaches the widgets that paint with a font of their own making.
        QFont.insertSubstitutions(FONT_FAMILY, families)


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") == role:
        return
    widget.setProperty("role", role)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _qt_palette(chosen: Palette) -> QPalette:
    roles = QPalette.ColorRole
    colours = QPalette(QColor(chosen.raised), QColor(chosen.window))
    for value, painted in (
        (chosen.text, (roles.WindowText, roles.Text, roles.ButtonText)),
        (chosen.panel, (roles.Base,)),
        (chosen.window, (roles.AlternateBase,)),
        (chosen.muted, (roles.PlaceholderText,)),
        (chosen.accent, (roles.Highlight, roles.Accent, roles.Link)),
        (chosen.on_accent, (roles.HighlightedText,)),
    ):
        for role in painted:
            colours.setColor(role, QColor(value))
    for role in (roles.WindowText, roles.Text, roles.ButtonText):
        colours.setColor(QPalette.ColorGroup.Disabled, role, QColor(chosen.muted))
    return colours
