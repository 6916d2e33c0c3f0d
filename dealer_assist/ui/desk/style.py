"""What the desk adds to the program's style sheet."""

from string import Template

from dealer_assist.ui.widgets.theme import palette

_STYLE = Template("""
QFrame[role="sidebar"] { background: $panel; border: none; border-right: 1px solid $border; }
QFrame[role="sidebar"] QLabel[role="badge"] { background: transparent; color: $warning;
    border: 1px solid $warning; }
QFrame[role="well"] { background: $window; border: 1px solid $raised; border-radius: 6px; }
QPushButton[role="nav"], QPushButton[role="quiet"] { background: transparent; text-align: left;
    border: 1px solid transparent; padding: 9px 12px; }
QPushButton[role="quiet"] { color: $muted; padding: 6px 12px; font-size: 13px; }
QPushButton[role="nav"]:hover, QPushButton[role="quiet"]:hover { background: $raised; }
QPushButton[role="nav"]:focus, QPushButton[role="quiet"]:focus { border-color: $accent; }
QPushButton[role="nav"]:checked { background: $accent; color: $on_accent; }
QPushButton[role="small"] { padding: 6px 10px; }
QLabel[role="chip"], QLabel[role="odd_chip"] { border: 1px solid $accent; border-radius: 11px;
    padding: 3px 8px; font-size: 13px; }
QLabel[role="odd_chip"] { border-color: $warning; color: $warning; }
QLabel[role="banner"] { background: $bad; color: $window; font-weight: bold; padding: 8px 20px; }
QLabel[role="fault"] { background: $bad; color: $window; font-weight: bold; padding: 6px 10px;
    border-radius: 6px; font-size: 13px; }
QLineEdit[role="search"] { font-size: 18px; padding: 9px 12px; border-radius: 8px; }
QTextBrowser, QPlainTextEdit[role="prose"] { background: transparent; border: none; padding: 0; }
RowsView { font-size: 13px; outline: none; border-radius: 3px; }
RowsView QHeaderView::section { font-size: 12px; padding: 6px 7px; }
RowsView::item { padding: 0 4px; border-bottom: 1px solid $raised; }
RowsView::item:selected { background: $felt; color: $on_felt; }
""")


def desk_style() -> str:
    return _STYLE.substitute(palette()._asdict())
