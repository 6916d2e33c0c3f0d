import os
import subprocess
import sys

FONTS = """
from PySide6.QtWidgets import QApplication, QLabel, QListView, QMenu, QMessageBox, QTableView
from dealer_assist.ui.widgets import theme

app = QApplication([])
theme.apply_theme(theme.DARK)
for kind in (QLabel, QTableView, QListView, QMenu, QMessageBox):
    widget = kind()
    widget.ensurePolished()
    print(widget.font().family(), widget.font().pixelSize())
"""


def test_lists_menus_and_messages_have_our_font_where_the_system_has_its_own():
    platform = {"QT_QPA_PLATFORM": "windows" if sys.platform == "win32" else "offscreen"}
    said = subprocess.check_output([sys.executable, "-c", FONTS], env=os.environ | platform)
    assert said.decode().splitlines() == ["DejaVu Sans 14"] * 5
