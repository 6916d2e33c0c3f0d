"""Running the program with little memory, to show that a hostile file is refused cheaply."""

import subprocess
import sys

import pytest

CAP_BYTES = 300 * 1000 * 1000


def run_capped(*arguments):
    """The finished `dealer-assist` process. Assert its message, not only its status."""
    if sys.platform != "linux":
        pytest.skip("Only Linux enforces the cap.")
    program = (
        f"import resource; resource.setrlimit(resource.RLIMIT_DATA, ({CAP_BYTES}, {CAP_BYTES}));"
        "from dealer_assist.cli import main; main()"
    )
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False)
