"""Each kind of search at the desk, on a table's year against 2,500 rounds.

A search is timed from the words arriving in the real Find page until its model holds the first
page. The repaint is left out: it would hide a slow query. The query alone is shown too.
Each figure is the best of several runs, since other work can only add to it.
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

from PySide6.QtWidgets import QApplication

from dealer_assist.queries.records import Records
from dealer_assist.queries.search.finding import Finder
from dealer_assist.queries.search.words import read_words
from dealer_assist.services import opening
from dealer_assist.services.permissions import Permission
from dealer_assist.statements.overview import last_play_ms
from dealer_assist.ui.desk.window import DeskWindow
from dealer_assist.ui.widgets.theme import DARK, apply_theme
from tests.benchmarks.journals import built_folder

TARGET = 1.5
SMALL = 2_500
SEARCHES = {
    "everything": "table 1",
    "the night's question": "box 4 twenty minutes ago flush",
    "time of day": "around 03:10",
    "old time": "2025-01-02 03:10",
    "old day": "2025-01-02",
    "day with no play": "2020-01-01",
    "round": "round 1234",
    "box": "box 4",
    "box that is not there": "box 9",
    "player": "{player}",
    "part of a name": "player e",
    "unknown player": "player Zebulon",
    "dealer": 'dealer "Dealer 7"',
    "dealer who never dealt": 'dealer "Training manager"',
    "old deck": "deck D-0002",
    "unknown deck": "deck X-1",
    "amount": "25",
    "amount never seen": "123456.78",
    "common hand": "two pair",
    "flush": "flush",
    "rare hand": "four of a kind",
    "rarest hand": "royal flush",
    "dealer's rare hand": "dealer had a full house",
    "card": "Ah",
    "two cards": "Ah Kh",
    "rare flag": "wrong payment",
    "disputed": "disputed",
    "flag never seen": "short deck",
    "player, box and hand": "{player} box 2 pair",
    "rare hand on an old day": "2025-01-02 straight flush",
    "five cards of a flush": "2h 5h 9h Jh Kh",
    "five ordinary cards": "2c 7d 9h Js Kc",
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
    while window.page("Overview").overview is None:
        QApplication.processEvents()
        time.sleep(0.01)
    window.show_page("Find")
    return window


def in_window_ms(page, words):
    page.line.setText("zzz")
    QApplication.processEvents()
    started = time.perf_counter()
    page.line.setText(words)
    while page.model.searching:
        QApplication.processEvents()
        time.sleep(0.001)
    return (time.perf_counter() - started) * 1000


def query_ms(finder, words, now_ms):
    read_words("zzz", finder, now_ms)
    started = time.perf_counter()
    finder.search(read_words(words, finder, now_ms).query).page(finder.records)
    return (time.perf_counter() - started) * 1000


def measure(windows, finders, words, repeats):
    window_times, query = ([], []), ([], [])
    for _ in range(repeats):
        for side, (window, finder) in enumerate(zip(windows, finders, strict=True)):
            window_times[side].append(in_window_ms(window.page("Find"), words))
            query[side].append(query_ms(finder, words, window.desk.station.clock()))
    small, large = map(min, window_times)
    return {
        "rows": [window.page("Find").model.rowCount() for window in windows],
        "ms": [round(small, 2), round(large, 2)],
        "query_ms": [round(min(times), 2) for times in query],
        "ratio": round(large / small, 2),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rounds", type=int, default=250_000)
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()
    app = QApplication([])
    apply_theme(DARK)
    with ExitStack() as stack:
        windows = [open_desk(stack, rounds) for rounds in (SMALL, options.rounds)]
        finders = [Finder(window.desk.records) for window in windows]
        [table] = windows[0].desk.records.tables
        player = table.value("SELECT max(player) FROM boxes").split()[-1]
        results = {
            kind: measure(windows, finders, words.format(player=player), options.repeats)
            for kind, words in SEARCHES.items()
        }
    app.quit()
    missed = [kind for kind, result in results.items() if result["ratio"] > TARGET]
    if options.json:
        report = {"rounds": [SMALL, options.rounds], "target": TARGET, "missed": missed}
        print(json.dumps({**report, "searches": results}))
        return
    print(f"{SMALL:,} rounds, then {options.rounds:,}. Target: a ratio of at most {TARGET}.")
    print(f"{'':26}{'rows':>10}{'in the window, ms':>18}{'query alone, ms':>18}{'ratio':>8}")
    for kind, result in results.items():
        figures = "{:5}{:5}{:9.2f}{:9.2f}{:9.2f}{:9.2f}".format(
            *result["rows"], *result["ms"], *result["query_ms"]
        )
        print(f"{kind:26}{figures}{result['ratio']:8.2f}{'  missed' * (kind in missed)}")


if __name__ == "__main__":
    main()
