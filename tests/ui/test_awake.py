import ctypes
import sys
from unittest.mock import Mock

import pytest

from dealer_assist.ui import start
from dealer_assist.ui.awake import keep_awake

CONTINUOUS, SCREEN_AND_SYSTEM = 0x80000000, 0x3


@pytest.mark.parametrize(("window", "times"), [("table", 1), ("desk", 0)])
def test_only_a_table_keeps_the_screen_awake(qtbot, table, folder, monkeypatch, window, times):
    table.station.close()
    monkeypatch.setattr(start, "keep_awake", asked := Mock())
    app = Mock(ways_out={}, show=lambda opened, **options: opened.close())
    start.start(app, folder, window, training=True)
    assert asked.call_count == times


@pytest.mark.skipif(sys.platform != "win32", reason="Asks Windows itself")
def test_windows_holds_the_request():
    keep_awake()
    before = ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(CONTINUOUS))
    assert ctypes.c_uint(before).value == CONTINUOUS | SCREEN_AND_SYSTEM


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no D-Bus")
def test_a_linux_desktop_is_asked_and_not_waited_for(monkeypatch):
    bus = Mock(spec=["send"])
    monkeypatch.setattr("PySide6.QtDBus.QDBusConnection", Mock(sessionBus=lambda: bus))
    keep_awake()
    [request] = bus.send.call_args.args
    assert (request.service(), request.path(), request.member(), request.arguments()) == (
        "org.freedesktop.ScreenSaver",
        "/org/freedesktop/ScreenSaver",
        "Inhibit",
        ["Dealer Assist", "A table is open."],
    )
