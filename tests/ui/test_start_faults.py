import shutil
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from dealer_assist.game.refusal import Refusal
from dealer_assist.rule_files import house_rules
from dealer_assist.services import opening
from dealer_assist.ui import system_check
from dealer_assist.ui.errors import ErrorReporter
from dealer_assist.ui.start import start
from tests.support import SETTINGS

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Linux's libraries")


def lacking(monkeypatch, *libraries):
    monkeypatch.setattr(system_check, "_loads", lambda name: name not in libraries)
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")


@on_linux
def test_the_missing_packages_are_named_and_not_the_one_qt_blames(monkeypatch):
    lacking(monkeypatch, "libxcb-icccm.so.4", "libxcb-keysyms.so.1")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", ":0")
    explanation = system_check.why_no_window("libxcb-cursor0 is needed")
    assert explanation.endswith("apt-get install -y libxcb-icccm4 libxcb-keysyms1")
    lacking(monkeypatch)
    assert "display :0 does not answer" in system_check.why_no_window("libxcb-cursor0 is needed")


@on_linux
def test_a_failed_import_gives_the_line_for_what_offscreen_needs(monkeypatch):
    lacking(monkeypatch, "libEGL.so.1", "libxcb-icccm.so.4")
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    with pytest.raises(Refusal, match=r"apt-get install -y libegl1$"):
        system_check.check_qt()


def test_uncaught_errors_are_all_logged_and_shown_one_at_a_time(qapp, folder):
    reporter = ErrorReporter(folder)
    for text in ("<b>first", "second"):
        reporter.uncaught(ValueError, ValueError(text), None)
    boxes = [w for w in QApplication.allWidgets() if isinstance(w, QMessageBox)]
    [box] = [box for box in boxes if str(reporter.path) in box.text()]
    assert box.isVisible() and "ValueError: <b>first" in box.text()
    box.close()
    assert reporter.path.read_text().count("ValueError") == 2


def test_an_error_is_still_told_when_it_cannot_be_logged(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert "KeyError" in ErrorReporter(tmp_path / "file").record(KeyError("x"))
    assert "KeyError" in capsys.readouterr().err


def test_a_desk_only_machine_has_no_table(folder):
    opening.set_up(folder, opening.SetUp(SETTINGS, house_rules(), None, "Mara", "7291"))
    with pytest.raises(Refusal, match="desk only"):
        start(SimpleNamespace(ways_out={}), folder, "table", training=False)
