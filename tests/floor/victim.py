"""A real process for the tests to kill or starve. Run with a mode and its arguments."""

import ctypes
import itertools
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from dealer_assist.cli import program
from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.share import share_at
from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import parse_cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Stage, next_step
from dealer_assist.services import opening
from dealer_assist.services.permissions import Permission
from dealer_assist.services.table import Table

SCRIPT = (
    do.PlaceStakes((do.Stake(1, 1000),)),
    do.EnterCards(parse_cards("3s")),
    do.Decide(1, Decision.BET),
    do.EnterCards(parse_cards("Qs Qd 8c 6d")),
    do.EnterCards(parse_cards("2h 5h 9h Jh Kh")),
    do.Pay(),
)


def start(*arguments):
    return subprocess.Popen(
        [sys.executable, __file__, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def finish(*arguments):
    """The exit status, output and error output."""
    with start(*arguments) as child:
        output, errors = child.communicate()
    return child.returncode, output, errors


def next_command(table):
    """Goes by the round as reopened, so that a lost or doubled action would show."""
    if not table.in_round:
        return SCRIPT[0]
    step = next_step(table.log.state)
    by_stage = {Stage.UP_CARD: 1, Stage.DECISIONS: 2, Stage.PAYMENT: 5}
    return SCRIPT[by_stage.get(step.stage, 4 if step.box else 3)]


def open_table(folder):
    table = Table(opening.open_table_station(Path(folder)))
    table.station.sign_in_to_training(Permission.DEAL)
    return table


def deal_for_ever(folder, share):
    """Acknowledges each action with the entry that it ended at."""
    table = open_table(folder)
    publisher = Publisher(table.station.journal.path, share_at(Path(share)))
    while True:
        log = table.do(next_command(table))
        print(log.entries[-1].seq, table.station.journal.head().hash.hex(), flush=True)
        if log.state.closed:
            publisher.poll()


def die_at_call(number, *command):
    """Run a command, and die without warning at its nth call into SQLite or the system."""
    import sqlite_utils  # noqa: F401  (its import would soak up the count)

    calls, fatal = itertools.count(1), int(number)
    names = {"execute", "executemany", "backup", "close", "replace", "rename", "unlink", "fsync"}

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in names and next(calls) == fatal:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    sys.setprofile(watch)
    if command[0] == "open":
        open_table(command[1]).station.close()
    else:
        program(command, standalone_mode=False)
    sys.setprofile(None)
    print(f"\n{next(calls) - 1}")


def limit_files(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (int(size), resource.RLIM_INFINITY))


def run_on_full_disk(size, *command):
    limit_files(size)
    program(command)


def deal_until_full(folder):
    import resource

    table, acknowledged = open_table(folder), 0
    limit_files(400_000)
    try:
        while True:
            table.do(next_command(table))
            acknowledged += 1
    except Refusal as refusal:
        stopped = refusal.message, table.can(next_command(table))
    limit_files(resource.RLIM_INFINITY)
    table.resume()
    print(json.dumps([acknowledged, *stopped]))


def run_as_ordinary_user(*command):
    """Root ignores permissions until it gives up its capabilities."""
    if os.geteuid() == 0:
        version_3_for_this_process, none = (ctypes.c_uint32 * 2)(0x20080522, 0), bytes(24)
        assert ctypes.CDLL(None).capset(version_3_for_this_process, none) == 0
    program(command)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
