"""Settling ten times the rows takes at most twelve times as long.
Exporting a workbook takes at most two and a half times as long as CSV.

`--rounds N` sets the larger sheet's size: 250000 is a table's year. `--exported N` sets the demo's.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from contextlib import redirect_stdout
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from dealer_assist.cli import program
from dealer_assist.demo.week import make_demo
from dealer_assist.game.cards import DECK
from dealer_assist.services.exporting import export_sheet

TARGET = 12
WORKBOOK_TARGET = 2.5


def write_sheet(path, rounds):
    rng, start = Random(1), datetime(2025, 1, 1, tzinfo=UTC)
    with path.open("w", encoding="utf-8") as file:
        file.write("round,time,box,player,ante,bonus,exchange,decision,cards,dealer\n")
        for number in range(1, rounds + 1):
            cards = rng.sample(DECK, 40)
            dealer, *hands = (" ".join(cards[top : top + 5]) for top in range(0, 40, 5))
            began = start + timedelta(seconds=90 * number)
            for box, hand in enumerate(hands, start=1):
                stakes = f"{rng.randrange(5, 100)}.00,{rng.choice(('', '1.00', '5.00'))}"
                play = rng.choice((f"0,bet,{hand}", f"1,bet,{hand}", "0,fold,"))
                file.write(f"{number},{began},{box},Guest {box},{stakes},{play},{dealer}\n")


def seconds_to_settle(path):
    """In this process, so that start-up does not flatter the ratio."""
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        start = time.perf_counter()
        program(["settle", str(path), "--json"], standalone_mode=False)
        return time.perf_counter() - start


def seconds_to_export(folder, path):
    """The best of two, since the first pays for imports."""
    times = []
    for _ in range(2):
        start = time.perf_counter()
        export_sheet(folder, path)
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes():
    if sys.platform != "linux":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15_000)
    parser.add_argument("--exported", type=int, default=3_500)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small.csv"), Path(scratch, "large.csv")
        write_sheet(small, options.rounds // 10)
        write_sheet(large, options.rounds)
        # The first run pays for imports.
        small_s = sorted(seconds_to_settle(small) for _ in range(3))[1]
        large_s, peak_mb = seconds_to_settle(large), peak_megabytes()
        make_demo(demo := Path(scratch, "demo"), options.exported, 1)
        csv_s, xlsx_s = (seconds_to_export(demo, Path(scratch, n)) for n in ("a.csv", "a.xlsx"))
    rows, ratio = options.rounds * 7, large_s / small_s
    export = {"csv_s": csv_s, "xlsx_s": xlsx_s, "ratio": xlsx_s / csv_s, "target": WORKBOOK_TARGET}
    if options.json:
        figures = {"rows": rows, "small_s": small_s, "large_s": large_s, "peak_mb": peak_mb}
        print(json.dumps(figures | {"ratio": ratio, "target": TARGET, "export": export}))
    else:
        print(
            f"{rows // 10:,} rows {small_s:.2f} s, {rows:,} rows {large_s:.2f} s: "
            f"ratio {ratio:.1f}, target {TARGET}" + (f"; peak {peak_mb} MB" if peak_mb else "")
        )
        print(
            f"Export of {options.exported:,} rounds: CSV {csv_s:.2f} s, workbook {xlsx_s:.2f} s: "
            f"ratio {export['ratio']:.1f}, target {WORKBOOK_TARGET}"
        )


if __name__ == "__main__":
    main()
