import threading

import pytest

from dealer_assist.ui.widgets.work_bar import WorkBar


@pytest.mark.parametrize(("in_time", "said"), [(True, "Cancelled."), (False, "Recorded")])
def test_work_that_ends_despite_cancel_is_not_called_cancelled(qtbot, in_time, said):
    def job(progress):
        pressed.wait()
        if in_time:
            progress(1, 2)
        return "Recorded"

    pressed, work = threading.Event(), WorkBar()
    qtbot.addWidget(work)
    work.start("Importing…", job, str)
    work.cancel.click()
    pressed.set()
    qtbot.waitUntil(lambda: not work.busy)
    assert work.status.text() == said
