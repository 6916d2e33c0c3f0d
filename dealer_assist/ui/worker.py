"""Work in a process of its own. A thread would take turns with the table at Python's lock."""

import json
import logging
import pickle

from PySide6.QtCore import QObject, QProcess, Signal

from dealer_assist.ui.launch import python_process


class Worker(QObject):
    """Runs `module` on `job`, and ends with `done` or `failed` unless it is cancelled."""

    progressed = Signal(object, object)
    done = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, module: str, *job: object) -> None:
        super().__init__(parent)
        self._module, self._job = module, job
        self._verdict: list[str] = []
        self._process = process = python_process(module)
        process.setParent(self)
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self._finish)
        process.errorOccurred.connect(self._check_started)

    @property
    def running(self) -> bool:
        return self._process.state() is not QProcess.ProcessState.NotRunning

    def start(self) -> None:
        self._process.start()
        self._process.write(pickle.dumps(self._job))
        self._process.closeWriteChannel()

    def cancel(self) -> None:
        """Return once the process has let go of its files."""
        self.blockSignals(True)
        if self.running:
            self._process.kill()
            self._process.waitForFinished(1000)

    def _read(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data())
            # A printer's driver may write here too.
            news = json.loads(line) if line.startswith(b'["') else None
            match news:
                case ["progress", done, total]:
                    self.progressed.emit(done, total)
                case ["done" | "refused", *_]:
                    self._verdict = news

    def _check_started(self, error: QProcess.ProcessError) -> None:
        if error is QProcess.ProcessError.FailedToStart:
            self.failed.emit(f"That could not be started: {self._process.errorString()}.")

    def _finish(self) -> None:
        self._read()
        match self._verdict:
            case ["done"]:
                self.done.emit()
            case ["refused", message]:
                self.failed.emit(message)
            case _ if not self.signalsBlocked():
                said = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
                logging.getLogger(__name__).error("%s stopped:\n%s", self._module, said)
                cause = said.strip().rpartition("\n")[2][:300] or "it was stopped from outside"
                self.failed.emit(f"That could not be finished: {cause}")
