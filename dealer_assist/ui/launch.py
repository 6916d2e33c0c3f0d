"""Opening another of the program's windows, in a process of its own so that it slows no table."""

import sys
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QProcess

from dealer_assist.game.refusal import Refusal


def python_process(module: str, *arguments: str) -> QProcess:
    """Ready to start. `-P` keeps stray files in the working folder from being imported."""
    process = QProcess()
    process.setProgram(sys.executable)
    process.setArguments(["-P", "-m", module, *arguments])
    return process


def launch(window: Literal["table", "desk"], folder: Path, *, training: bool = False) -> None:
    """The new window signs people in, and reports its own faults."""
    flags = ["--training"] if training else []
    process = python_process("dealer_assist", window, "--data", str(folder.resolve()), *flags)
    process.setStandardOutputFile(QProcess.nullDevice())
    process.setStandardErrorFile(QProcess.nullDevice())
    if not process.startDetached():
        raise Refusal("cannot_start", f"The {window} could not start: {process.errorString()}.")
