"""Each kind of search at the desk, on a table's year against 2,500 rounds.

A search is timed from setting the real Find page's controls until its model holds the first page.
Each figure is the best of several runs, since other work can only add to it. The yardstick is
one plain reading of every box in the large journal, taken in the same run.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).parents[2]))

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QApplication

from dealer_assist.game.ranking import Hand
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.index import Flag
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import last_play_ms
from dealer_assist.queries.search.names import players_of
from dealer_assist.services import opening
from dealer_assist.services.permissions import Permission
from dealer_assist.ui.desk.find.time_picker import RANGE
from dealer_assist.ui.desk.window import DeskWindow
from dealer_assist.ui.widgets.theme import DARK, apply_theme
from tests.benchmarks.journals import FIRST_MS, built_folder

SMALL = 2_500
HOUR_MS = 3_600_000
SECOND_DAY = (FIRST_MS + 24 * HOUR_MS, FIRST_MS + 48 * HOUR_MS)
TARGETS = {"quick": 0.5, "scanning": 3.0}
"""As multiples of reading every box."""
SEARCHES = {
    "quick": {
        "everything": {},
        "the night's question": {"minutes": 30, "box": 4, "hand": Hand.FLUSH},
        "an old day": {"between": SECOND_DAY},
        "a day with no play": {"between": (FIRST_MS - 72 * HOUR_MS, FIRST_MS - 48 * HOUR_MS)},
        "rare hand on an old day": {"between": SECOND_DAY, "hand": Hand.STRAIGHT_FLUSH},
        "five cards, with a time": {"minutes": 60, "text": "2h 5h 9h Jh Kh"},
        "round": {"text": "1234"},
        "box": {"box": 4},
        "player": {"text": "{player}"},
        "part of a name": {"text": "e"},
        "unknown player": {"text": "Zebulon"},
        "player, box and hand": {"text": "{player}", "box": 2, "hand": Hand.PAIR},
        "dealer": {"dealer": "Dealer 7"},
        "dealer who never dealt": {"dealer": "Training manager"},
        "old deck": {"text": "D-0002"},
        "common amount": {"amounts": ("25", "50")},
        "common result": {"outcome": Outcome.WIN},
        "common hand": {"hand": Hand.TWO_PAIR},
        "rarest hand": {"hand": Hand.ROYAL_FLUSH},
        "two cards": {"text": "Ah Kh"},
        "rare flag": {"flag": Flag.DISPUTED},
        "flag never seen": {"flag": Flag.SHORT_DECK},
    },
    "scanning": {
        "amount never seen": {"amounts": ("123456", "")},
        "rare result": {"outcome": Outcome.STANDOFF},
        "five cards": {"text": "2h 5h 9h Jh Kh"},
    },
}


def open_desk(stack, rounds):
    """A desk of its own beside the cached journal, which is linked and only read."""
    source = built_folder(rounds) / "journal.db"
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    try:
        (folder / source.name).symlink_to(source)
    except OSError:
        shutil.copy(source, folder)
    with Records(folder) as records:
        now_ms = last_play_ms(records)
    station = stack.enter_context(opening.open_desk_station(folder, lambda: now_ms))
    station.sign_in_to_training(Permission.MANAGE)
    window = DeskWindow(station)
    stack.callback(window.close)
    window.show()
    while window.page("overview").overview is None:
        QApplication.processEvents()
        time.sleep(0.01)
    window.show_page("find")
    return window


def set_controls(
    window, text="", minutes=None, between=None, box=None, amounts=("", ""), **choices
):
    page, calendar = window.page("find"), window.desk.records.house.calendar
    page.clear()
    panel = page.filters
    with QSignalBlocker(panel), QSignalBlocker(page.text):
        page.text.setText(text)
        panel.box.buttons[box].click()
        if minutes or between:
            panel.time.toggles.buttons[minutes or RANGE].click()
        for field, at_ms in zip((panel.time.first, panel.time.last), between or (), strict=False):
            field.set_moment(calendar.local(at_ms))
        for field, amount in zip((panel.amount_from, panel.amount_to), amounts, strict=True):
            field.setText(amount)
        for name, value in choices.items():
            getattr(panel, name).choose(value)
    QApplication.processEvents()


def search(page):
    page.search()
    while page.model.searching:
        QApplication.processEvents()
        time.sleep(0.001)


def best_ms(repeats, action, *arguments):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action(*arguments)
        times.append(time.perf_counter() - started)
    return round(min(times) * 1000, 2)


def measure(windows, controls, repeats):
    result = {"rows": [], "ms": []}
    for window in windows:
        set_controls(window, **controls)
        result["ms"].append(best_ms(repeats, search, window.page("find")))
        result["rows"].append(window.page("find").model.rowCount())
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rounds", type=int, default=250_000)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    app = QApplication([])
    apply_theme(DARK)
    results = {}
    with ExitStack() as stack:
        windows = [open_desk(stack, rounds) for rounds in (SMALL, options.rounds)]
        small, large = (window.desk.records.tables[0] for window in windows)
        every_box = "SELECT sum(paid) FROM rounds CROSS JOIN boxes USING (round)"
        scan_ms = best_ms(options.repeats, large.value, every_box)
        player = players_of(small)[-1]
        for speed, searches in SEARCHES.items():
            for kind, controls in searches.items():
                text = controls.get("text", "").format(player=player)
                result = measure(windows, {**controls, "text": text}, options.repeats)
                ratio = round(result["ms"][1] / scan_ms, 2)
                results[kind] = {**result, "ratio": ratio, "target": TARGETS[speed]}
    app.quit()
    missed = [kind for kind, result in results.items() if result["ratio"] > result["target"]]
    if options.json:
        report = {"rounds": [SMALL, options.rounds], "scan_ms": scan_ms, "missed": missed}
        print(json.dumps({**report, "searches": results}))
        return
    print(f"{SMALL:,} rounds, then {options.rounds:,}, where reading every box takes {scan_ms} ms.")
    print(f"{'':26}{'rows':>10}{'ms':>18}{'readings':>10}{'target':>8}")
    for kind, result in results.items():
        figures = "{:5}{:5}{:9.1f}{:9.1f}{:10.2f}{:8}".format(
            *result["rows"], *result["ms"], result["ratio"], result["target"]
        )
        print(f"{kind:26}{figures}{'  missed' * (kind in missed)}")


if __name__ == "__main__":
    main()
