import multiprocessing
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QObject

from dealer_assist.camera.sights import Health
from dealer_assist.ui.camera.link import CameraLink
from tests.ui.table.cameras import wait_until


def hanging_camera():
    yield Health.COVERED
    time.sleep(600)


@pytest.mark.slow
def test_a_process_that_hangs_or_dies_is_replaced(qapp):
    owner, others = QObject(), set(multiprocessing.active_children())
    link = CameraLink(owner, hanging_camera, {})

    def ours():
        return set(multiprocessing.active_children()) - others

    link.silence_timer.setInterval(200)
    assert wait_until(lambda: link.sight.health is Health.FROZEN)
    [hung] = ours()
    link.restart_timer.start(0)
    assert wait_until(lambda: ours() and hung not in ours())
    [second] = ours()
    second.kill()
    assert wait_until(lambda: link.sight.health is Health.LOST)
    assert link.restart_timer.interval() < 10_000
    link.restart_timer.start(0)
    assert wait_until(lambda: link.sight.health is not Health.LOST)
    link.stop()
    assert wait_until(lambda: not ours())


def test_the_tables_own_process_never_loads_the_cameras_libraries():
    script = "import sys, dealer_assist.ui.table.window; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert not {b"cv2", b"onnxruntime"} & set(loaded.stdout.split())
