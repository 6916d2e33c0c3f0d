import subprocess
import sys

import pytest


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_closed_stream_is_no_fault(table, folder, stream):
    script = f"import sys; from dealer_assist.cli import main; sys.{stream} = None; main()"
    done = subprocess.run([sys.executable, "-c", script, "export", "--data", folder])
    assert done.returncode == 0
