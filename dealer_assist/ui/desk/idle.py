"""Noticing that nobody is at the desk, where anyone could otherwise rule in the manager's name."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QWindow

from dealer_assist.journal.calendar import MINUTE_MS

IDLE_MINUTES = 15
_INPUT = frozenset(
    {QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin}
)


class IdleTimer(QTimer):
    """Times out when none of the program's windows has had any input for `IDLE_MINUTES`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setSingleShot(True)
        self.start(IDLE_MINUTES * MINUTE_MS)
        # A filter on the whole application would pass every paint and timer through Python.
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self.start()
        return False
