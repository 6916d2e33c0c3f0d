"""The table is up within six times a bare PySide6 window's start, however long its journal.

Each figure is the best of several fresh processes, from launch until the window has been painted.
Without a display it runs offscreen; `xvfb-run` gives it a real window. Both programs run
with their bytecode cached, as after any first start.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.benchmarks.journals import built_folder

RUNS = 9
SIZES = (25_000, 250_000)
WATCH = """
import sys, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

class Watch(QObject):
    def eventFilter(self, window, event):
        if event.type() == QEvent.Type.Paint:
            window.removeEventFilter(self)
            QTimer.singleShot(0, lambda: (print(time.process_time(), flush=True), window.close()))
        return False
"""
BARE = f"""{WATCH}
app = QApplication([])
window = QWidget()
window.resize(1366, 768)
window.installEventFilter(Watch(window))
window.show()
app.exec()
"""
TABLE = f"""{WATCH}
from dealer_assist.cli import main
from dealer_assist.ui.app import App

show = App.show
App.show = lambda app, w, **how: (w.installEventFilter(Watch(w)), show(app, w, **how))
main()
"""


def start_once(script, *arguments):
    """Seconds on the wall, and of processor time."""
    began = time.perf_counter()
    command = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        processor = float(process.stdout.readline())
        return time.perf_counter() - began, processor


def measure(scratch, sizes):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
    starts = {"bare": (BARE,)}
    for size in sizes:
        folder = shutil.copytree(built_folder(size), scratch / str(size))
        starts[str(size)] = (TABLE, "table", "--data", str(folder))
    starts["russian"] = (*starts[str(sizes[-1])], "--language", "ru")
    # Taking turns spreads any noise over all of them.
    runs = [{name: start_once(*start) for name, start in starts.items()} for _ in range(RUNS)]
    wall, processor = ({n: min(run[n][i] for run in runs) for n in starts} for i in (0, 1))
    small, large = str(sizes[0]), str(sizes[-1])
    return {
        "seconds": wall,
        "ratio": wall[large] / wall["bare"],
        "processor_ratio": processor[large] / processor["bare"],
        "russian_ratio": wall["russian"] / wall["bare"],
        "growth": wall[large] / wall[small],
    }


def main():
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sizes = [int(word) for word in sys.argv[1:] if word.isdigit()] or SIZES
    with tempfile.TemporaryDirectory() as scratch:
        result = measure(Path(scratch), sizes)
    if "--json" in sys.argv:
        print(json.dumps(result))
        return
    titles = {"bare": "A bare window", "russian": "In Russian"}
    for name, seconds in result["seconds"].items():
        print(f"{titles.get(name) or f'{int(name):,} rounds'}: {seconds:.3f} s")
    print(f"Ratio {result['ratio']:.2f} ({result['processor_ratio']:.2f} by processor), target 6")
    print(f"Ratio in Russian {result['russian_ratio']:.2f}")
    print(f"Growth with the journal {result['growth']:.2f}, target 1")


if __name__ == "__main__":
    main()
