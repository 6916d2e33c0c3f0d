"""The window commands as real processes, since they own the application and its signals."""

import os
import signal
import subprocess
import sys

import pytest

from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.house import ProgramStopped
from dealer_assist.journal.reader import Journal
from dealer_assist.services import opening

# Names the window once it is up, with the slow libraries that were imported on the way.
ANNOUNCING = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from dealer_assist.cli import main
from dealer_assist.ui.app import App

def announce():
    slow = {"numpy", "openpyxl", "pypdf", "reportlab", "rich", "sqlite_utils"} & set(sys.modules)
    shown = [type(w).__name__ for w in QApplication.topLevelWidgets() if w.isVisible()]
    print("up:", *shown, *sorted(slow), flush=True)

run = App.run
App.run = lambda app, work: (QTimer.singleShot(0, announce), run(app, work))
main()
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Signals and X11")


def start(*arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", ANNOUNCING, *map(str, arguments)],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def stopped_once_up(process, how=signal.SIGTERM):
    """What it had printed by the time its window was up, and its exit status."""
    lines = []
    for line in process.stdout:
        lines.append(line.strip())
        if line.startswith("up:"):
            break
    process.send_signal(how)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    return lines, process.returncode


def complaint(process):
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == 2 and "Traceback" not in errors
    return errors


@on_linux
@pytest.mark.parametrize(("how", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
def test_the_table_opens_lightly_and_a_signal_closes_it_cleanly(table, folder, how, status):
    table.station.close()
    # The table's queries load sqlite-utils, and with it NumPy, before any key could wait for them.
    up = ["up: TableWindow numpy sqlite_utils"]
    assert stopped_once_up(start("table", "--data", folder), how) == (up, status)
    with Journal.read(folder / "journal.db") as journal:
        assert len(journal.events(ProgramStopped)) == 1


@on_linux
def test_first_use_opens_set_up_and_creates_nothing(folder):
    assert stopped_once_up(start("--data", folder)) == (["up: SetUpDialog"], 0)
    assert not folder.exists()


@on_linux
def test_training_opens_beside_a_live_table_that_is_in_use(live, folder):
    lines, status = stopped_once_up(start("table", "--training", "--data", folder))
    assert str(folder / "training") in lines[0] and "TableWindow" in lines[1] and status == 0
    assert opening.is_training(folder / "training")


@on_linux
def test_a_live_desk_asks_who_is_there_even_beside_a_damaged_table(live, folder):
    opening.open_desk_station(folder).close()
    live.station.close()
    (folder / "journal.db").write_bytes(b"x" * 5000)
    [line], status = stopped_once_up(start("desk", "--data", folder))
    assert line.startswith("up: SignInDialog") and status == 0


@on_linux
def test_a_training_desk_opens_at_once(folder):
    [line], status = stopped_once_up(start("desk", "--training", "--data", folder))
    assert line.startswith("up: DeskWindow") and status == 0


def test_a_second_copy_is_refused(live, folder):
    assert "Another copy" in complaint(start("--data", folder))


def newer(folder):
    connection = sqlite3.connect(folder / "journal.db")
    connection.execute("PRAGMA user_version = 99")
    connection.close()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "journal.db").write_bytes(b"x" * 5000), "is damaged"),
        (newer, "Update the program"),
        (lambda folder: next((folder / "keys").iterdir()).unlink(), "signing key"),
    ],
    ids=["damaged", "newer", "no key"],
)
def test_records_that_cannot_be_used_are_explained(live, folder, spoil, message):
    live.station.close()
    spoil(folder)
    assert message in complaint(start("table", "--data", folder))


def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use" in complaint(start("table", "--training", "--data", tmp_path / "file/data"))


@on_linux
def test_no_display_is_explained_in_place_of_an_abort(folder, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert "no display" in complaint(start("table", "--data", folder, QT_QPA_PLATFORM="xcb"))
