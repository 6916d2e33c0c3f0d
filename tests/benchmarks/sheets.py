"""Settling ten times the rows takes at most twelve times as long.

`--rounds N` sets the larger sheet's size: 250000 is a table's year.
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
from dealer_assist.game.cards import DECK

TARGET = 12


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


def peak_megabytes():
    if sys.platform != "linux":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15_000)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small.csv"), Path(scratch, "large.csv")
        write_sheet(small, options.rounds // 10)
        write_sheet(large, options.rounds)
        # The first run pays for imports.
        small_s = sorted(seconds_to_settle(small) for _ in range(3))[1]
        large_s = seconds_to_settle(large)
    rows, ratio, peak_mb = options.rounds * 7, large_s / small_s, peak_megabytes()
    if options.json:
        figures = {"rows": rows, "small_s": small_s, "large_s": large_s, "peak_mb": peak_mb}
        print(json.dumps(figures | {"ratio": ratio, "target": TARGET}))
    else:
        print(
            f"{rows // 10:,} rows {small_s:.2f} s, {rows:,} rows {large_s:.2f} s: "
            f"ratio {ratio:.1f}, target {TARGET}" + (f"; peak {peak_mb} MB" if peak_mb else "")
        )


if __name__ == "__main__":
    main()
