"""Reading needs no room on the data folder's disk."""

import shutil
import subprocess
import sys

import pytest

from tests.reports.reading import Pdf
from tests.support import play

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses Linux's limits.")

PRIVATE_MOUNTS = ("unshare", "--map-root-user", "--mount")
ON_A_FULL_DISK = """
import contextlib, itertools, pathlib, shutil, subprocess, sys
from dealer_assist.cli import program

subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m,nr_inodes=64", "tmpfs", "disk"], check=True)
shutil.copytree("copy", "disk/data")
with contextlib.suppress(OSError):
    pathlib.Path("disk/filler").write_bytes(bytes(2**21))
with contextlib.suppress(OSError):
    for number in itertools.count() if sys.argv[1] == "no names left" else ():
        pathlib.Path(f"disk/{number}").touch()
for command in ("backup backups", "report day -o day.pdf", "export -o out.csv", "verify"):
    assert not program([*command.split(), "--data", "disk/data"], standalone_mode=False)
"""
UNDER_A_SIZE_LIMIT = """
import resource, sys
from dealer_assist.cli import program

resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
program(["checkpoint", "--data", "copy"], standalone_mode=False)
program(["export", "--data", "copy"])
"""


def copy_after_a_round(table, tmp_path, state):
    """After a crash, the round is only in the WAL."""
    play(table)
    if state != "crashed":
        table.station.close()
    shutil.copytree(table.station.folder, tmp_path / "copy")


def python(tmp_path, *command):
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "state",
    ["closed", *(pytest.param(s, marks=pytest.mark.slow) for s in ("crashed", "no names left"))],
)
def test_a_full_disk_can_be_backed_up_and_reported_on(table, tmp_path, state):
    (tmp_path / "disk").mkdir()
    trial = [*PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", tmp_path / "disk"]
    if not shutil.which("unshare") or subprocess.run(trial, check=False).returncode:
        pytest.skip("This user cannot mount a private file system.")
    copy_after_a_round(table, tmp_path, state)
    said = python(tmp_path, *PRIVATE_MOUNTS, sys.executable, "-c", ON_A_FULL_DISK, state)
    assert "The copy verifies." in said and "Wrote 1 round" in said
    assert "Training table verified: every hash" in Pdf(tmp_path / "day.pdf")


def test_records_are_read_where_no_byte_can_be_written(table, tmp_path):
    copy_after_a_round(table, tmp_path, "crashed")
    assert "2h 5h 9h Jh Kh" in python(tmp_path, sys.executable, "-B", "-c", UNDER_A_SIZE_LIMIT)
