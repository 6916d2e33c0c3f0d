"""Work for other processes, which must be able to import it."""

import os
import time

from dealer_assist.background.processes import process_pool
from dealer_assist.game.refusal import Refusal


def double(number, report):
    report(1, 2)
    report.so_far(number)
    return 2 * number


def refuse(report):
    raise Refusal("no", "That is not allowed.")


def divide_by_zero(report):
    return 1 / 0


def die(report):
    os._exit(3)


def go_on_for_ever(report):
    while True:
        report(0, 1)
        time.sleep(0.01)


def niceness(report):
    return os.nice(0)


def use_a_pool(report):
    with process_pool(1, int) as pool:
        return pool.submit(abs, -4).result()


def wait_for(path, report):
    report(0, 1)
    while not path.exists():
        time.sleep(0.01)
    report.so_far("unheard")
    path.with_suffix(".done").touch()


def cannot_start(process):
    raise OSError(12, "Cannot allocate memory")
