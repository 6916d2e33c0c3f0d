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

_STYLE = Template("""
QToolTip { background: $raised; color: $text; border: 1px solid $border; padding: 4px; }
QLabel[role="title"] { font-size: 22px; font-weight: bold; }
QLabel[role="heading"] { font-size: 16px; font-weight: bold; }
QLabel[role="figure"] { font-size: 26px; font-weight: bold; }
QLabel[role="muted"] { color: $muted; }
QLabel[role="hint"] { color: $muted; font-size: 12px; }
QLabel[role="pin"], QLabel[role="code"] { background: $panel; border: 1px solid $border;
    border-radius: 6px; font-size: 18px; color: $muted; }
QLabel[role="code"] { color: $text; font-size: 26px; font-weight: bold; padding: 18px; }
QLabel[role="good"] { color: $good; font-weight: bold; }
QLabel[role="error"] { color: $bad; font-weight: bold; }
QLabel[role="warning"] { color: $warning; font-weight: bold; }
QLabel[role="badge"] { background: $warning; color: $window; font-weight: bold;
    border-radius: 4px; padding: 3px 10px; }
QFrame[role="panel"] { background: $panel; border: 1px solid $border; border-radius: 8px; }
QFrame[role="rail"] { background: $felt; }
QLabel[role="step"], QLabel[role="this_step"] { color: $on_felt; padding: 10px; }
QLabel[role="this_step"] { background: $felt_edge; border-radius: 6px; font-weight: bold; }
QPushButton { background: $raised; border: 1px solid $border; border-radius: 6px;
    padding: 8px 16px; }
QPushButton:hover, QPushButton:focus { border-color: $accent; }
QPushButton:pressed { background: $border; }
QPushButton:checked, QPushButton[role="primary"] { background: $accent; color: $on_accent;
    border-color: $accent; font-weight: bold; }
QPushButton[role="primary"]:focus { border-color: $text; }
QPushButton[role="key"] { font-size: 20px; }
QPushButton[role="danger"] { color: $bad; border-color: $bad; }
QPushButton:disabled, QPushButton[role="primary"]:disabled, QPushButton[role="danger"]:disabled {
    background: $panel; color: $muted; border-color: $raised; }
QLineEdit, QPlainTextEdit { background: $panel; border: 1px solid $border; border-radius: 5px;
    padding: 6px; }
QComboBox, QAbstractSpinBox { background: $panel; border: 1px solid $border; border-radius: 5px;
    min-height: 30px; padding-left: 8px; }
QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QAbstractSpinBox:focus {
    border-color: $accent; }
QComboBox::drop-down, QDateEdit::drop-down { border: none; width: 26px; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; width: 26px; }
QComboBox::down-arrow, QAbstractSpinBox::down-arrow { image: url("$pictures/down.svg"); }
QAbstractSpinBox::up-arrow { image: url("$pictures/up.svg"); }
QComboBox QAbstractItemView { selection-background-color: $accent; selection-color: $on_accent; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 16px; }
QScrollBar:horizontal { height: 16px; }
QScrollBar::handle { background: $border; border-radius: 4px; margin: 3px; }
QScrollBar::handle:vertical { min-height: 40px; }
QScrollBar::handle:horizontal { min-width: 40px; }
QScrollBar::handle:hover { background: $muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QTableView, QListView, QTreeView { background: $panel; border: 1px solid $border;
    gridline-color: $raised; }
QListView[role="choices"] { font-size: 16px; border-radius: 6px; }
QListView[role="choices"]::item { padding-left: 10px; }
QListView[role="choices"]::item:selected { background: $accent; color: $on_accent; }
QHeaderView::section { background: $raised; color: $muted; font-weight: bold; border: none;
    padding: 6px 8px; }
QTableWidget::item { padding-left: 8px; }
QRadioButton { min-height: 32px; }
QRadioButton::indicator, QCheckBox::indicator { width: 16px; height: 16px; background: $panel;
    border: 1px solid $muted; border-radius: 3px; }
QRadioButton::indicator { border-radius: 9px; }
QRadioButton::indicator:checked { width: 8px; height: 8px; border: 5px solid $accent; }
QCheckBox::indicator:checked { image: url("$pictures/tick.svg"); }
QMenu { background: $raised; border: 1px solid $border; padding: 4px; }
QMenu::item { padding: 8px 14px; }
QMenu::item:selected { background: $accent; color: $on_accent; }
QMenu::item:disabled { color: $muted; }
QTabWidget::pane { border: none; border-top: 1px solid $border; }
QTabBar::tab { padding: 9px 18px; color: $muted; border-bottom: 3px solid transparent; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QScrollArea { border: none; }
QProgressBar { background: $raised; border: none; border-radius: 4px; text-align: center; }
QProgressBar::chunk { background: $accent; border-radius: 4px; }
""")

_current = DARK


def palette() -> Palette:
    """For widgets that paint themselves: read it at each paint."""
    return _current


def apply_theme(chosen: Palette) -> None:
    global _current
    _current = chosen
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if not app.property("themed"):
        app.setProperty("themed", True)
        for path in sorted(FONT_FOLDER.glob("*.ttf")):
            QFontDatabase.addApplicationFont(str(path))
        font = QFont(FONT_FAMILY)
        font.setPixelSize(14)
        app.setFont(font)
    app.setPalette(_qt_palette(chosen))
    app.setStyleSheet(_STYLE.substitute(chosen._asdict(), pictures=PICTURES.as_posix()))


def use_extra_font(path: str) -> None:
    """Draw from this font whatever DejaVu Sans lacks. A file that has gone is passed over."""
    if path and (number := QFontDatabase.addApplicationFont(path)) >= 0:
        families = QFontDatabase.applicationFontFamilies(number)
        # A substitution also reaches the widgets that paint with a font of their own making.
        QFont.insertSubstitutions(FONT_FAMILY, families)


def set_role(widget: QWidget, role: str) -> None:
    widget.setProperty("role", role)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _qt_palette(chosen: Palette) -> QPalette:
    roles = QPalette.ColorRole
    colours = QPalette(QColor(chosen.raised), QColor(chosen.window))
    for colour, painted in (
        (chosen.text, (roles.WindowText, roles.Text, roles.ButtonText)),
        (chosen.panel, (roles.Base,)),
        (chosen.window, (roles.AlternateBase,)),
        (chosen.muted, (roles.PlaceholderText,)),
        (chosen.accent, (roles.Highlight, roles.Accent, roles.Link)),
        (chosen.on_accent, (roles.HighlightedText,)),
    ):
        for role in painted:
            colours.setColor(role, QColor(colour))
    for role in (roles.WindowText, roles.Text, roles.ButtonText):
        colours.setColor(QPalette.ColorGroup.Disabled, role, QColor(chosen.muted))
    return colours
