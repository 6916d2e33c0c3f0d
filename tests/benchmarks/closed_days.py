"""A period report on closed days, beside release 1's report on the same records.

    python tests/benchmarks/closed_days.py [--days 40] [--tables 3] [--month 30] [--json]

It times the whole `report period` command: on one table's days, and on a desk's month of several
tables. The targets are for 40 days of one table, and for `--tables 20`. Release 1 writes the
records, and a copy of them is closed. Both are kept in the temp folder, so only the first run of
each size builds them. Twenty tables need about 6 GB, and the first run about a quarter of an hour.
Delete the folders that end in -closed whenever the closing entry changes.
"""

import argparse
import json
import os
import re
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from pypdf import PdfReader

from tests.benchmarks import release_1
from tests.benchmarks.release_1 import THIS_RELEASE, run_program, run_python

CACHE = Path(tempfile.gettempdir()) / "dealer-assist-closed-days"
ROUNDS_PER_DAY = 750
FIRST_DAY = date(2025, 1, 1)

_PLAY = """
import sys
from pathlib import Path
from tests.benchmarks.journals import fill
fill(Path(sys.argv[1]), int(sys.argv[2]))
"""
# Collecting 20 tables takes far longer than either report. So each is a copy of the first table's
# file, chained and sealed again under its own name and key, and put where the desk keeps it.
_COPY_TABLE = """
import json, shutil, sqlite3, sys
from pathlib import Path
from tests.benchmarks.floor import resealed
template, folder, name, rounds = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], int(sys.argv[4])
db = sqlite3.connect(path := shutil.copy(template, folder / name))
guards = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
for guard, _ in guards:
    db.execute(f"DROP TRIGGER {guard}")
for segment in resealed(template, name, rounds, 5000):
    rows = ((row.payload.decode(), row.hash, row.seq) for row in segment.rows)
    db.executemany("UPDATE entries SET payload = ?, hash = ? WHERE seq = ?", rows)
db.execute("DELETE FROM entries WHERE seq > ?", [segment.rows[-1].seq])
for table in ("rounds", "boxes"):
    db.execute(f"DELETE FROM {table} WHERE round > ?", [rounds])
for _, sql in guards:
    db.execute(sql)
db.commit()
db.close()
Path(path).rename(folder / f"{segment.table.journal}.db")
print(json.dumps([segment.table.journal, name, segment.table.public_key]))
"""
_BEGIN_DESK = """
import json, shutil, sys
from pathlib import Path
from dealer_assist.journal.floor_events import KeyPinned
from dealer_assist.services.opening import open_desk_station
with open_desk_station(Path(sys.argv[1])) as desk:
    desk.journal.append("manager", [KeyPinned(*json.loads(pin)) for pin in sys.argv[2:]])
"""


@contextmanager
def building(folder):
    scratch = folder.with_name(f"unfinished-{folder.name}")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.parent.mkdir(parents=True, exist_ok=True)
    yield scratch
    scratch.rename(folder)


def one_table(old, days):
    if not (folder := CACHE / f"table-{days}").exists():
        with building(folder) as scratch:
            run_python(old, _PLAY, scratch, days * ROUNDS_PER_DAY)
    return folder


def floor(old, table, tables, days):
    """The first table's own machine is the desk, and its later days are outside the month."""
    if not (folder := CACHE / f"floor-{tables}-{days}-of-{table.name}").exists():
        with building(folder) as scratch:
            shutil.copytree(table, scratch)
            (copies := scratch / "floor").mkdir()

            def copy(number):
                name, rounds = f"Table {number}", days * ROUNDS_PER_DAY
                return run_python(old, _COPY_TABLE, table / "journal.db", copies, name, rounds)

            with ThreadPoolExecutor(os.cpu_count()) as pool:
                pins = list(pool.map(copy, range(2, tables + 1)))
            run_python(old, _BEGIN_DESK, scratch, *pins)
    return folder


def closed_copy(folder, last_day):
    if not (closed := folder.with_name(f"{folder.name}-closed")).exists():
        with building(closed) as scratch:
            shutil.copytree(folder, scratch)
            run_program(THIS_RELEASE, "close", last_day, "--data", scratch)
    return closed


def figures(pdf):
    """Every number from the summary to the last large win, but for the chart's and the margins'."""
    pages = (page.extract_text() for page in PdfReader(pdf).pages)
    lines = [line for page in pages for line in page.splitlines()]
    text = "\n".join(
        line
        for line in lines
        if not re.search(r"printed 20|Page \d+ of|[Ss]igned|^Period report · ", line)
    )
    text = text[text.index("Rounds\n", text.index("Signs")) : text.rindex("\nIntegrity")]
    text = text[: text.index("Running house")] + text[text.index("House result by table") :]
    return re.findall(r"[+−]?\d[\d,.:%-]*", text)


def timed(release, folder, last_day, pdf):
    start = time.perf_counter()
    period = ("--from", FIRST_DAY, "--to", last_day)
    run_program(release, "report", "period", *period, "-o", pdf, "--data", folder)
    return time.perf_counter() - start


def compare(old, folder, days, scratch):
    last_day = FIRST_DAY + timedelta(days - 1)
    closed, (old_pdf, new_pdf) = closed_copy(folder, last_day), (scratch / n for n in ("1", "2"))
    old_s = timed(old, folder, last_day, old_pdf)
    new_s = sorted(timed(THIS_RELEASE, closed, last_day, new_pdf) for _ in range(3))[1]
    for pdf, verdict in ((old_pdf, "erified"), (new_pdf, f"sealed totals of {days} closed day")):
        first_page = " ".join(PdfReader(pdf).pages[0].extract_text().split())
        assert verdict in first_page and "DAMAGED" not in first_page, first_page
    printed = figures(old_pdf)
    return {
        "days": days,
        "release_1_s": old_s,
        "closed_s": new_s,
        "times_faster": old_s / new_s,
        "figures": len(printed),
        "same_figures": printed == figures(new_pdf),
    }


SUMMARY = (
    "{name}, {days} closed days: {closed_s:.2f} s, against {release_1_s:.1f} s in release 1. "
    "{times_faster:.1f} times faster, target {target}. Its {figures:,} figures are {same}."
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default, what in (
        ("--days", 40, "days of the one table"),
        ("--tables", 3, "tables on the floor"),
        ("--month", 30, "days on the floor, at most --days"),
    ):
        parser.add_argument(option, type=int, default=default, metavar="N", help=what)
    parser.add_argument("--json", action="store_true")
    release_1.add_option(parser)
    options = parser.parse_args()
    month = min(options.month, options.days)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        old = release_1.checkout(options.release_1, scratch)
        table = one_table(old, options.days)
        alone = compare(old, table, options.days, scratch)
        together = compare(old, floor(old, table, options.tables, month), month, scratch)
    if options.json:
        print(json.dumps({"one_table": alone, "floor": together | {"tables": options.tables}}))
    else:
        floor_name = f"{options.tables} tables"
        for name, found, target in (
            ("One table", alone, "5 for 40 days"),
            (floor_name, together, "20 for 20 tables"),
        ):
            same = "the same" if found["same_figures"] else "NOT THE SAME"
            print(SUMMARY.format(name=name, target=target, same=same, **found))
    sys.exit(not (alone["same_figures"] and together["same_figures"]))


if __name__ == "__main__":
    main()
