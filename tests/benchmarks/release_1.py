"""Release 1, for a benchmark that measures beside it. It runs in this environment's Python."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

COMMIT = "a20190b"
THIS_RELEASE = Path(__file__).parents[2]
_PROGRAM = "from dealer_assist.cli import main; main()"


def add_option(parser):
    parser.add_argument(
        "--release-1",
        type=Path,
        metavar="DIR",
        help=f"a checkout of release 1, which is only read (default: commit {COMMIT}, from git)",
    )


def checkout(given, scratch):
    """The folder that the option named, or else release 1 unpacked inside `scratch`."""
    if given:
        return given.resolve()
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=THIS_RELEASE)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(scratch / "release-1", filter="data")
    return scratch / "release-1"


def run_python(release, code, *arguments):
    """Run `code` with the packages and tests of the checkout `release`, and return its output."""
    path = os.pathsep.join(str(release / part) for part in ("", "reports", "seeds"))
    return subprocess.check_output(
        [sys.executable, "-B", "-P", "-c", code, *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": path},
        text=True,
    )


def run_program(release, *arguments):
    return run_python(release, _PROGRAM, *arguments)
