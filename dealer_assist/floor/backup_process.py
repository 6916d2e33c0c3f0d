"""A backup in a process of its own, so that checking the copy takes no time from the window."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import msgspec

from dealer_assist.data_folder import BACKUPS
from dealer_assist.game.refusal import Refusal
from dealer_assist.services.priority import lower_priority

_LONGEST_FAULT = 300


class BackupOutcome(NamedTuple):
    path: str
    """Empty if no backup was made."""
    seq: int
    problem: str


class BackupProcess:
    """Starts at once, and finishes even if the window closes first."""

    def __init__(self, folder: Path, destination: Path, *, automatic: bool) -> None:
        mode = "automatic" if automatic else "asked"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(folder), str(destination), mode],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
            | getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def outcome(self) -> BackupOutcome | None:
        """None while it runs."""
        if self._process.poll() is None:
            return None
        try:
            return msgspec.json.decode(self._process.communicate()[0], type=BackupOutcome)
        except msgspec.DecodeError:
            return BackupOutcome("", 0, "The backup was stopped before it had finished.")


def _run(folder: str, destination: str, mode: str) -> BackupOutcome:
    from dealer_assist.floor.backup import back_up

    lower_priority()
    # Where a drive has gone, making the folder would put the backup on the table's own disk.
    if Path(destination) != Path(folder, BACKUPS) and not Path(destination).exists():
        return BackupOutcome("", 0, f"No backup was made: {destination} cannot be reached.")
    try:
        path, manifest = back_up(Path(folder), Path(destination), automatic=mode == "automatic")
    except Refusal as refusal:
        return BackupOutcome("", 0, refusal.message)
    # One fault is enough, and more might not fit the pipe.
    problems = [f"The backup holds damaged records. {f[:_LONGEST_FAULT]}" for f in manifest.faults]
    return BackupOutcome(str(path), manifest.seq, problems[0] if problems else "")


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(_run(*sys.argv[1:])))
