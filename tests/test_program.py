import errno
import subprocess
import sys

import pytest

from dealer_assist.cli import proof
from tests.support import play, run


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_closed_stream_is_no_fault(table, folder, stream):
    script = f"import sys; from dealer_assist.cli import main; sys.{stream} = None; main()"
    done = subprocess.run([sys.executable, "-c", script, "export", "--data", folder])
    assert done.returncode == 0


def test_a_reader_that_stops_early_is_no_fault(table, folder):
    play(table)
    command = [sys.executable, "-m", "dealer_assist", "export", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


def test_another_invalid_argument_is_not_taken_for_a_closed_pipe(table, folder, monkeypatch):
    def fail(*arguments, **options):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(proof.verify_command, "callback", fail)
    assert run("verify", "--data", folder).exit_code == 2
