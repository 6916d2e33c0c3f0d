import os
import subprocess
import sys
import time
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path

import pytest

from dealer_assist.background.processes import in_process, process_pool
from dealer_assist.background.threads import in_thread, side_by_side
from dealer_assist.game.refusal import Refusal
from tests.background import work

either_way = pytest.mark.parametrize("run", [in_thread, in_process])
PARENT = """
import os, sys, time
from functools import partial
from pathlib import Path
from dealer_assist.background.processes import in_process
from tests.background.work import wait_for
task = in_process(partial(wait_for, Path(sys.argv[1])), outlives=sys.argv[2] == "outlives")
while not task.position:
    time.sleep(0.01)
if sys.argv[2] == "crashes":
    os._exit(0)
"""


def refusal_of(task):
    with pytest.raises(Refusal) as raised:
        task.result()
    return raised.value.code, raised.value.message


def parent(signal_file, ending):
    command = [sys.executable, "-c", PARENT, signal_file, ending]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE)


@either_way
def test_progress_a_partial_result_and_the_result_come_back(run):
    task = run(partial(work.double, 21))
    assert (task.result(), task.position, task.partial) == (42, (1, 2), 21)


@either_way
def test_a_refusal_comes_back_and_any_other_error_becomes_one(run, caplog):
    assert refusal_of(run(work.refuse)) == ("no", "That is not allowed.")
    assert not caplog.text
    failure = ("unexpected", "That could not be finished: division by zero")
    assert refusal_of(run(work.divide_by_zero)) == failure
    assert "in divide_by_zero" in caplog.text


@either_way
def test_cancelling(run):
    task = run(work.go_on_for_ever)
    assert not task.wait(0.01)
    task.cancel()
    assert task.wait(60)
    assert refusal_of(task)[0] == "cancelled"


def test_a_process_that_dies_is_reported():
    assert "stopped from outside" in refusal_of(in_process(work.die))[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes")
def test_a_process_gives_way_to_the_table():
    assert in_process(work.niceness).result() == min(os.nice(0) + 10, 19)
    assert in_process(work.niceness, low_priority=False).result() == os.nice(0)


def test_a_process_may_have_a_pool_and_ignores_stray_files(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit(1)")
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    assert in_process(work.use_a_pool).result() == 4


@pytest.mark.parametrize("ending", ["exits", "crashes"])
def test_a_process_ends_with_its_parent(tmp_path, ending):
    # The output ends only when the child, which shares it, has gone too.
    assert parent(tmp_path / "go", ending).communicate(timeout=60) == (b"", None)


def test_a_process_that_outlives_its_parent_does_not_hold_it_up(tmp_path):
    process = parent(tmp_path / "go", "outlives")
    try:
        assert process.wait(60) == 0
    finally:
        (tmp_path / "go").touch()
    process.communicate(timeout=60)
    assert (tmp_path / "go.done").exists()


def test_a_failure_does_not_wait_for_the_pool():
    with pytest.raises(KeyError), process_pool(1, int) as pool:
        job = pool.submit(time.sleep, 600)
        while not job.running():
            time.sleep(0.01)
        raise KeyError
    assert isinstance(job.exception(0), BrokenProcessPool)


def test_parts_side_by_side_keep_their_order():
    seen = []
    parts = [partial(pow, 2, n) for n in range(3)]
    assert side_by_side(parts, 2, lambda *position: seen.append(position)) == [1, 2, 4]
    assert seen == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_a_hung_thread_does_not_keep_the_program_from_ending():
    code = (
        "import time; from dealer_assist.background.threads import in_thread;"
        "in_thread(lambda report: time.sleep(600))"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=60, check=False).returncode == 0
