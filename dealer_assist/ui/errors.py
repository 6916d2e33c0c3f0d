"""Errors that nobody caught. Qt would only print them, and carry on as if all were well."""

import logging
import sys
import threading
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from dealer_assist import __version__
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _
from dealer_assist.ui.widgets.dialogs import tell

ERROR_LOG = "errors.log"
_LARGEST_LOG_BYTES = 1_000_000


class ErrorReporter(logging.Handler):
    """Keeps warnings and errors in the data folder, and shows uncaught ones, one at a time."""

    def __init__(self, folder: Path) -> None:
        super().__init__(logging.WARNING)
        self.path = folder / ERROR_LOG
        self.setFormatter(logging.Formatter(f"%(asctime)s {__version__} %(name)s: %(message)s"))
        self._showing = False

    def install(self) -> None:
        logging.getLogger().addHandler(self)
        sys.excepthook = self.uncaught

    def emit(self, record: logging.LogRecord) -> None:
        text = self.format(record)
        # A full disk may be the very error, so each copy is tried on its own.
        with suppress(OSError):
            print(text, file=sys.stderr)
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and self.path.stat().st_size > _LARGEST_LOG_BYTES:
                self.path.replace(self.path.with_suffix(".old.log"))
            with self.path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                log.write(f"{text}\n")

    def uncaught(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        text = self.record(error.with_traceback(trace))
        if not self._showing and threading.current_thread() is threading.main_thread():
            self._showing = True
            box = tell(QApplication.activeWindow(), "Dealer Assist", text)
            box.destroyed.connect(lambda: setattr(self, "_showing", False))

    def record(self, error: BaseException) -> str:
        """Log `error`, and return what to tell the person."""
        details = (type(error), error, error.__traceback__)
        self.handle(logging.LogRecord("uncaught", logging.ERROR, "", 0, "error", None, details))
        if isinstance(error, Refusal):
            return error.message
        advice = _(
            "Something unexpected went wrong, and the last action may not have been done. "
            "All that was already recorded is safe. Check the screen before you go on."
        )
        where = _("The details are in {path}.").format(path=self.path)
        return f"{advice}\n\n{type(error).__name__}: {str(error)[:300]}\n\n{where}"
