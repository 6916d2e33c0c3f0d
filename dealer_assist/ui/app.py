"""The Qt application around either window: its start, its look, its faults and its end."""

import os
import signal
import stat
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _
from dealer_assist.ui.errors import ErrorReporter
from dealer_assist.ui.languages import speak
from dealer_assist.ui.preferences import chosen_palette, machine_language
from dealer_assist.ui.system_check import UNSEEN_PLATFORMS, why_no_window
from dealer_assist.ui.widgets.dialogs import message_box
from dealer_assist.ui.widgets.theme import PICTURES, apply_theme

ICON = PICTURES / "icon.png"
_SIGNAL_POLL_MS = 200


class App:
    def __init__(self, folder: Path, language: str = "") -> None:
        """Without a `language`, the windows start in that of the machine."""
        existing = QApplication.instance()
        self.qt = existing if isinstance(existing, QApplication) else _start_qt()
        self.qt.setApplicationName("Dealer Assist")
        self.qt.setWindowIcon(QIcon(str(ICON)))
        self.language = language or machine_language(folder)
        speak(self.language)
        apply_theme(chosen_palette(folder))
        self._errors = ErrorReporter(folder)
        self._signal: int | None = None
        self.ways_out: dict[str, Callable[[], object]] = {}
        """Buttons for the message that ends the program, if it comes to that."""

    def run(self, work: Callable[["App"], object]) -> None:
        """Whatever stops `work` is shown to the person, and raised as a `Refusal`."""
        self._errors.install()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda received, frame: setattr(self, "_signal", received))
        # Python sees a signal only while its own code runs, which in an idle window is never.
        watch = QTimer()
        watch.timeout.connect(self._stop_if_signalled)
        watch.start(_SIGNAL_POLL_MS)
        try:
            work(self)
        except Refusal as refusal:
            self._show_fault(refusal.message)
            raise
        except Exception as error:
            message = self._errors.record(error)
            self._show_fault(message)
            raise Refusal("unexpected", message) from error
        finally:
            watch.stop()
        if self._signal == signal.SIGINT:
            raise KeyboardInterrupt

    def ask(self, dialog: QDialog) -> bool:
        return dialog.exec() == dialog.DialogCode.Accepted and self._signal is None

    def show(self, window: QWidget, *, fill: bool = False) -> None:
        """Return once `window` has closed."""
        room = window.screen().availableGeometry()
        if fill or room.width() <= window.width() or room.height() <= window.height():
            # A kiosk may have no window manager to maximise it.
            window.setGeometry(room)
            window.showMaximized()
        else:
            window.show()
        self.qt.exec()
        # After a signal the window is still open, and has yet to record that it stopped.
        if window.isVisible():
            window.close()

    def _stop_if_signalled(self) -> None:
        if self._signal is not None:
            self.qt.exit()

    def _show_fault(self, message: str) -> None:
        if self.qt.platformName() not in UNSEEN_PLATFORMS and not _run_by_a_program():
            box = message_box(None, _("Dealer Assist cannot go on"), message)
            box.setIcon(box.Icon.Warning)
            for name, action in self.ways_out.items():
                box.addButton(name, box.ButtonRole.ActionRole).clicked.connect(action)
            box.addButton(box.StandardButton.Close)
            box.exec()


def _run_by_a_program() -> bool:
    """A script that reads our messages through a pipe would wait for ever on a dialog."""
    try:
        return stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    except (AttributeError, OSError, ValueError):
        return False


def _start_qt() -> QApplication:
    said: list[str] = []

    def listen(kind: QtMsgType, context: object, message: str) -> None:
        said.append(message)
        if kind is QtMsgType.QtFatalMsg:
            # Qt aborts as soon as this returns, so no exception could get out.
            print(
                _("Error: {message}").format(message=why_no_window(said[0])),
                file=sys.stderr,
                flush=True,
            )
            os._exit(2)

    qInstallMessageHandler(listen)
    # The one style that follows our palettes on every system.
    # Not translated: it is Qt's name for it.
    app = QApplication(["dealer-assist", "-style", "Fusion"])
    qInstallMessageHandler(None)
    return app
