"""A table may stand idle for an hour, and its next player must not meet a dark screen."""

import sys

from dealer_assist.text import _

_CONTINUOUS, _SYSTEM_REQUIRED, _DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2
_SCREEN_SAVER = "org.freedesktop.ScreenSaver"


def keep_awake() -> None:
    """Stop the screen from blanking and the PC from sleeping, until this process ends."""
    if sys.platform == "win32":
        import ctypes

        state = _CONTINUOUS | _SYSTEM_REQUIRED | _DISPLAY_REQUIRED
        ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(state))
    else:
        # The Windows installer leaves this part of Qt out.
        from PySide6.QtDBus import QDBusConnection, QDBusMessage

        path = "/" + _SCREEN_SAVER.replace(".", "/")
        # Not translated: it is the name of a method.
        request = QDBusMessage.createMethodCall(_SCREEN_SAVER, path, _SCREEN_SAVER, "Inhibit")
        request.setArguments(["Dealer Assist", _("A table is open.")])
        # Nothing waits for an answer, so a desktop that gives none delays nothing.
        QDBusConnection.sessionBus().send(request)
