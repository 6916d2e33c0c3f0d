"""A hand's PDF does not slow as the journal grows, and a long listing is linear and small.

Each report is made in a process of its own, so that its peak memory is its own.
"""

import json
import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from dealer_assist.journal.reader import Journal
from dealer_assist.services.reports.printing import write_report
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from tests.benchmarks.journals import built_folder


def seconds_for(folder, request):
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        write_report(folder, request, Path(scratch) / "report.pdf", "Benchmark")
        return time.perf_counter() - start


def hand_times(folders):
    """The median of 15 hands from all over each journal, taken in turn."""
    times = {rounds: [] for rounds in folders}
    for step in range(1, 16):
        for rounds, folder in folders.items():
            request = ReportRequest(ReportKind.ROUND, number=rounds * step // 15)
            times[rounds].append(seconds_for(folder, request))
    return [sorted(each)[7] for each in times.values()]


def listing(folder, rows):
    """Rows, seconds and peak MB of a period report that lists whole days, up to round `rows`."""
    with Journal.read(folder / "journal.db") as journal:
        last_day = journal.value("SELECT day FROM rounds WHERE round = ?", [rows])
        listed = journal.value("SELECT count(*) FROM rounds WHERE day <= ?", [last_day])
    seconds_for(folder, ReportRequest(ReportKind.SIGN))
    request = ReportRequest(
        ReportKind.PERIOD, last_day=date.fromisoformat(last_day), every_round=True
    )
    return listed, seconds_for(folder, request), peak_mb()


def peak_mb():
    """This process, and its largest helper for each core that checking may use."""
    if sys.platform != "linux":
        return None
    import resource

    own, helper = (
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return round((own + helper * multiprocessing.cpu_count()) / 1024)


def alone(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    folders = {rounds: built_folder(rounds) for rounds in (2_500, 250_000)}
    small, large = alone(hand_times, folders)
    few, few_seconds, _ = alone(listing, folders[250_000], 5_000)
    many, many_seconds, peak = alone(listing, folders[250_000], 50_000)
    # Whole days overshoot both sizes a little, so compare the time per row.
    listing_ratio = 10 * (many_seconds / many) / (few_seconds / few)
    if "--json" in sys.argv:
        figures = {
            "hand_seconds": [small, large],
            "hand_ratio": large / small,
            "listing_rows": [few, many],
            "listing_seconds": [few_seconds, many_seconds],
            "listing_ratio": listing_ratio,
            "listing_peak_mb": peak,
        }
        print(json.dumps(figures))
        return
    print(
        f"A hand: {small:.3f} s on 2,500 rounds, {large:.3f} s on 250,000: "
        f"ratio {large / small:.2f}, target 1.5"
    )
    print(
        f"A listing: {few_seconds:.1f} s for {few:,} rows, {many_seconds:.1f} s for {many:,}: "
        f"ratio {listing_ratio:.1f} for ten times the rows, target 12"
    )
    print(f"Peak memory: {peak} MB, target 300" if peak else "Memory is measured on Linux only.")


if __name__ == "__main__":
    main()
