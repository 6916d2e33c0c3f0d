"""Opening another of the program's windows, in a process of its own so that it slows no table."""

import sys
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QProcess

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

Window = Literal["table", "desk", "practice"]


def launch(window: Window, folder: Path, *, training: bool = False, language: str = "") -> None:
    """The new window signs people in, and reports its own faults."""
    flags = ["--training"] if training else []
    flags += ["--language", language] if language else []
    process = QProcess()
    process.setProgram(sys.executable)
    # `-P` keeps stray files in the working folder from being imported.
    data = ["--data", str(folder.resolve())]
    process.setArguments(["-P", "-m", "dealer_assist", window, *data, *flags])
    process.setStandardOutputFile(QProcess.nullDevice())
    process.setStandardErrorFile(QProcess.nullDevice())
    if not process.startDetached():
        message = _("That could not be started: {cause}.")
        raise Refusal("cannot_start", message.format(cause=process.errorString()))
