"""Plays rounds in the real program with real X11 input, then checks the journal.

Needs a display, xdotool and setxkbmap. Run it as
`xvfb-run -a -s "-screen 0 1366x768x24" python tests/real_window.py`.
With `--wine PYTHON`, it plays the program that is installed in that Windows Python.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from dealer_assist.journal.events.house import ProgramStarted, ProgramStopped
from dealer_assist.journal.reader import Journal

PATIENCE_SECONDS = 180
# Longer than the pause that the table wants before it takes a confirmation.
PAUSE_SECONDS = 0.8
# X11 key codes name a place on the keyboard, so the layout decides what the program receives.
PLACES = {
    **{"q": 24, "t": 28, "a": 38, "s": 39, "d": 40, "f": 41, "h": 43, "j": 44, "k": 45, "c": 54},
    **{digit: 10 + place for place, digit in enumerate("1234567890")},
    **{">": 114, "\n": 36},
}
PAD_PLACES = {
    **dict(zip("0123456789", (90, 87, 88, 89, 83, 84, 85, 79, 80, 81), strict=True)),
    **{"/": 106, "*": 63, "-": 82, "\n": 104},
}
# Box 1's flush beats the dealer's queens, box 2 folds, and box 3's tens lose.
KEYBOARD = ("\n", "3s", ">f", "\n", "qsqd8c6d tstc5s4s2d", "2h5h9hjhkh", "\n")
PAD = ("\n", "31", "*0", "\n", "*1*38463 0104514123", "225292/2-2", "\n")
# The same round by pointer, as places on a screen of 1366 by 768.
BIG_BUTTON, NEXT_BOX, FOLD = "1250,710", "1300,620", "1000,620"
TAPS = (
    BIG_BUTTON,
    "3s",
    f"{NEXT_BOX} {FOLD}",
    BIG_BUTTON,
    "qs qd 8c 6d ts tc 5s 4s 2d",
    "2h 5h 9h jh kh",
    BIG_BUTTON,
)
NETS = [11000, -500, -1500]
WINE = sys.argv[1:2] == ["--wine"]
PROGRAM = [*(["wine", sys.argv[2]] if WINE else [sys.executable]), "-m", "dealer_assist"]


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    done = subprocess.run(command, check=True, capture_output=True, timeout=PATIENCE_SECONDS)
    return done.stdout.decode()


def press(keys, places=PLACES):
    # A leading zero keeps xdotool from reading a code as a character.
    xdotool("key", "--delay", 60, *(f"0{places[key]}" for key in keys.replace(" ", "")))


def press_pad(keys):
    press(keys, PAD_PLACES)


def tap(targets):
    """Each is a place, or a card of the grid."""
    window = xdotool("getwindowfocus").strip()
    for target in targets.split():
        if "," in target:
            x, y = target.split(",")
        else:
            x, y = 36 + 61 * "23456789tjqka".index(target[0]), 563 + 58 * "shdc".index(target[1])
        xdotool("mousemove", "--window", window, x, y, "click", 1, "sleep", 0.4)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Timed out waiting for {what}.")
        time.sleep(0.05)


@contextmanager
def running(folder):
    command = [*PROGRAM, "table", "--training", "--data", f"Z:{folder}" if WINE else folder]
    platform = {"QT_QPA_PLATFORM": "windows" if WINE else "xcb"}
    program = subprocess.Popen(command, env=os.environ | platform)
    try:
        window = xdotool("search", "--sync", "--onlyvisible", "--name", "TRAINING").split()[0]
        xdotool("windowfocus", "--sync", window)
        yield program
    finally:
        if not WINE:
            program.terminate()
        elif program.poll() is None:
            # As when the PC is shut down.
            subprocess.run(["wine", "wineboot", "--end-session"], check=True)
        program.wait(PATIENCE_SECONDS)


def play(folder, name, steps, enter=press):
    with Journal.read(folder / "journal.db") as journal:
        for step in steps:
            time.sleep(PAUSE_SECONDS)
            before = journal.head().seq
            enter(step)
            wait_until(lambda seq=before: journal.head().seq > seq, f"{step!r} ({name})")
            if step.endswith(("kh", "-2")):
                wait_until(
                    lambda: 1 in journal.round(journal.last_round()).state.computed, "results"
                )
        state = journal.round(journal.last_round()).state
    nets = [state.paid(box.number) for box in state.boxes]
    if state.closed and nets != NETS:
        sys.exit(f"{name}: the boxes were paid {nets}, not {NETS}.")
    print(f"{name}: round {'paid' if state.closed else 'left open'}", flush=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "data")
        with running(folder) as program:
            time.sleep(PAUSE_SECONDS)
            press("10>5>5")
            play(folder, "Keyboard", KEYBOARD)
            play(folder, "Pointer", TAPS, tap)
            play(folder, "Numeric pad, Num Lock off", PAD, press_pad)
            xdotool("key", "Num_Lock", "Caps_Lock")
            play(folder, "Numeric pad, Num Lock on", PAD, press_pad)
            play(folder, "Caps Lock, up to a kill between boxes", KEYBOARD[:5])
            program.kill()
            program.wait()
        with running(folder):
            subprocess.run(["setxkbmap", "ru"], check=True)
            try:
                play(folder, "Cyrillic layout, after the kill", KEYBOARD[5:])
            finally:
                subprocess.run(["setxkbmap", "us"], check=True)
        with Journal.read(folder / "journal.db") as journal:
            crashes = [start.after_crash for start in journal.events(ProgramStarted)]
            found = (journal.last_round(), journal.open_round(), crashes)
            if found != (5, None, [False, True]) or not journal.last(ProgramStopped):
                sys.exit(f"The journal should hold five paid rounds, a crash and a stop: {found}")
        verify = [sys.executable, "-m", "dealer_assist", "verify", "--data", folder]
        subprocess.run(verify, check=True)


if __name__ == "__main__":
    main()
