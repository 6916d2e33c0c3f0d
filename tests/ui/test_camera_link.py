import multiprocessing
import time

from PySide6.QtCore import QObject

from dealer_assist.camera.sights import Health
from dealer_assist.ui.camera_link import CameraLink
from tests.ui.table.cameras import wait_until


def hanging_camera():
    yield Health.COVERED
    time.sleep(600)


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
    assert link.restart_timer.remainingTime() < 5000
    link.restart_timer.start(0)
    assert wait_until(lambda: link.sight.health is not Health.LOST)
    link.stop()
    assert wait_until(lambda: not ours())
