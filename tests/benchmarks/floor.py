"""Collecting and reporting on 20 tables with a month of play each.

    python tests/benchmarks/floor.py [--tables 20] [--days 30] [--json]
    python tests/benchmarks/floor.py --compare --days 1 [--release-1 DIR]

Each table is one cached journal's play, chained and sealed again under its own name and key. The
first publishes a file for every round, as a table on a network does. The rest publish as they
would to a stick. The full run needs about 4 GB in the temp folder.

With --compare it times only the `collect` command: release 1 from a folder, and this release from
the same folder and from a PostgreSQL server of its own that holds the same files.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from dealer_assist.floor.collecting import CollectResult, ShareReader, collect
from dealer_assist.floor.findings import FloorFindingKind, floor_findings
from dealer_assist.floor.segment import ENTRIES_PER_SEGMENT, Segment
from dealer_assist.floor.server.logins import add_login
from dealer_assist.floor.share import share_at
from dealer_assist.floor.sources import find_source
from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, entry_hash
from dealer_assist.journal.codec import encode
from dealer_assist.journal.events.house import Sealed
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import SigningKey, public_key_of, seal_message
from dealer_assist.journal.writer import new_journal_id
from dealer_assist.queries.records import Records
from dealer_assist.services.floor.joining import begin_desk, read_floor
from dealer_assist.services.floor.tables import accept_waiting
from dealer_assist.services.opening import open_desk_station
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.printing import write_report
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from tests.benchmarks import release_1
from tests.benchmarks.journals import SIZES, built_folder
from tests.postgres import running_cluster

ROUNDS_PER_DAY = 750
FIRST_DAY = date(2025, 1, 1)
SLACK = 1.2
"""How much more a table may cost among twenty than alone."""
LIVE_ROUNDS = 20


def resealed(template, name, rounds, entries_per_file):
    """The template's first `rounds` rounds, as another table would have published them."""
    key, previous, rows = SigningKey.generate(), FIRST_PREVIOUS_HASH, []
    with Journal.read(template) as journal:
        me = replace(
            journal.identity, journal=new_journal_id(), name=name, public_key=public_key_of(key)
        )
        head, end = (
            previous,
            journal.value("SELECT max(seq) FROM entries WHERE round = ?", [rounds]),
        )
        for row in journal.rows("seq <= ?", [end]):
            if row.seq == 1:
                row = row._replace(payload=encode(me)[2])
            elif row.type == "sealed":
                message = seal_message(me.journal, row.seq, row.round, row.at_ms, head)
                row = row._replace(payload=encode(Sealed(key.sign(message)))[2])
            head = entry_hash(head, row)
            rows.append(row._make((*row[:-1], head)))
            is_full = len(rows) >= entries_per_file or rows[0].seq == 1 or row.seq == end
            if row.type == "sealed" and is_full:
                yield Segment(me.format, me, previous, rows)
                previous, rows = head, []


def publish(root, template, number, rounds):
    """Write a table's first file to `opening`, and all to its own share. Keep back live rounds."""
    share, live = root / f"share-{number}", []
    share.mkdir()
    size, extra = (1, LIVE_ROUNDS) if number == 1 else (ENTRIES_PER_SEGMENT, 0)
    for segment in resealed(template, f"Table {number}", rounds + extra, size):
        if segment.first_seq == 1:
            share_at(root / "opening").journal(segment.table.journal).write(segment)
        if live or (segment.rows[-1].round or 0) > rounds:
            live.append(segment)
        else:
            share_at(share).journal(segment.table.journal).write(segment)
    return live


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def accept_all(root):
    desk = root / "desk"
    begin_desk(desk, read_floor(root / "opening"))
    with closing(open_desk_station(desk)) as station:
        station.sign_in_to_training(Permission.MANAGE)
        collect(desk, [find_source(root / "opening")])
        accept_waiting(station)
    return desk


def poll_seconds(reader):
    return statistics.median(seconds(lambda: reader.poll(CollectResult())) for _ in range(31))


def report_seconds(desk, kind, days, table=None):
    last = FIRST_DAY + timedelta(days - 1)
    request = ReportRequest(kind, table, first_day=FIRST_DAY, last_day=last)
    return seconds(lambda: write_report(desk, request, desk.parent / "report.pdf", "Benchmark"))


def watch(desk, share, live):
    """An idle poll with the first three batches, about a day, and with all; then live hands."""
    batches = sorted(share.glob("tables/*/*"))
    for batch in batches[3:]:
        batch.rename(batch.with_suffix(".later"))
    day_s = poll_seconds(ShareReader(desk, share_at(share)))
    for batch in batches[3:]:
        batch.with_suffix(".later").rename(batch)
    reader, hands = ShareReader(desk, share_at(share)), []
    first_s, month_s = seconds(lambda: reader.poll(CollectResult())), poll_seconds(reader)
    for segment in live:
        share_at(share).journal(segment.table.journal).write(segment)
        hands.append(seconds(lambda: reader.poll(CollectResult())))
    return {
        "first_poll_s": first_s,
        "idle_poll_day_ms": day_s * 1000,
        "idle_poll_ms": month_s * 1000,
        "poll_ratio": month_s / day_s,
        "new_hand_ms": statistics.median(hands) * 1000,
    }


def measure(root, tables, days):
    rounds, numbers = days * ROUNDS_PER_DAY, range(1, tables + 1)
    template = built_folder(min(n for n in SIZES if n >= rounds + LIVE_ROUNDS)) / "journal.db"
    (root / "opening").mkdir()
    with ProcessPoolExecutor(2) as pool:
        jobs = [pool.submit(publish, root, template, number, rounds) for number in numbers]
        live, *_ = [job.result() for job in jobs]
    desk = accept_all(root)
    sources = [find_source(root / f"share-{number}") for number in numbers]
    each = [seconds(lambda source=source: collect(desk, [source])) for source in sources]
    with Records(desk) as records:
        assert [table.last_round() for table in records.tables] == [rounds] * tables
        assert {f.kind for f in floor_findings(records, time.time_ns() // 10**6)} == {
            FloorFindingKind.SILENT
        }
        findings_s = seconds(lambda: floor_findings(records, 0))
    again_s = seconds(lambda: collect(desk, sources))
    report_seconds(desk, ReportKind.DAY, 1, "Table 1")  # Loads the fonts.
    one_s = report_seconds(desk, ReportKind.PERIOD, days, "Table 1")
    all_s = report_seconds(desk, ReportKind.PERIOD, days)
    half = tables // 2
    return {
        "tables": tables,
        "rounds": tables * rounds,
        "collect_s": sum(each),
        "collect_file_a_round_s": each[0],
        "collect_stick_s": statistics.median(each[1:]),
        "collect_ratio": statistics.median(each[-half:]) / statistics.median(each[1 : 1 + half]),
        "collect_again_s": again_s,
        "findings_ms": findings_s * 1000,
        "period_report_one_s": one_s,
        "period_report_s": all_s,
        "report_ratio": all_s / one_s / tables,
        "day_report_s": report_seconds(desk, ReportKind.DAY, 1),
        **watch(desk, root / "share-1", live),
    }


def publish_everywhere(root, template, number, rounds, server):
    size = 1 if number == 1 else ENTRIES_PER_SEGMENT
    shares = [share_at(root / "opening"), share_at(root / "share"), share_at(server)]
    for segment in resealed(template, f"Table {number}", rounds, size):
        for share in shares if segment.first_seq == 1 else shares[1:]:
            share.journal(segment.table.journal).write(segment)
    shares[-1].close()


def compare(root, tables, days, release):
    """The records are release 1's, which both can read. Start-up counts in every time."""
    rounds, template = days * ROUNDS_PER_DAY, root / "template"
    fill = "import sys, pathlib; from tests.benchmarks.journals import fill; "
    release_1.run_python(release, f"{fill}fill(pathlib.Path(sys.argv[1]), {rounds})", template)
    (root / "opening").mkdir()
    (root / "share").mkdir()

    def collecting(desk, program, source):
        release_1.run_program(program, "collect", root / "opening", "--data", desk)
        taken = seconds(lambda: release_1.run_program(program, "collect", source, "--data", desk))
        with Records(desk) as records:
            assert [table.last_round() for table in records.tables] == [rounds] * tables
        return taken

    with running_cluster(durable=True) as cluster, ProcessPoolExecutor(2) as pool:
        server = add_login(cluster.new_floor(), "Desk", is_desk=True)
        publishing = partial(publish_everywhere, root, template / "journal.db")
        list(pool.map(partial(publishing, rounds=rounds, server=server), range(1, tables + 1)))
        old_s = collecting(root / "old", release, root / "share")
        folder_s = collecting(root / "folder", release_1.THIS_RELEASE, root / "share")
        server_s = collecting(root / "server", release_1.THIS_RELEASE, server.with_secrets())
    return {
        "tables": tables,
        "rounds": tables * rounds,
        "release_1_s": old_s,
        "folder_s": folder_s,
        "folder_ratio": folder_s / old_s,
        "server_s": server_s,
        "server_ratio": server_s / old_s,
    }


COMPARISON = """\
Release 1 collected {rounds:,} rounds from {tables} tables in {release_1_s:.1f} s.
  This release, from the folder: {folder_s:.1f} s, ratio {folder_ratio:.2f}, target 0.5
  This release, from a server: {server_s:.1f} s, ratio {server_ratio:.2f}, target 0.5"""
SUMMARY = """\
Collected {rounds:,} rounds from {tables} tables in {collect_s:.1f} s, and again in \
{collect_again_s:.1f} s.
  One table: {collect_file_a_round_s:.1f} s from a file a round, {collect_stick_s:.1f} s from a \
stick. Later sticks against earlier: ratio {collect_ratio:.2f}, target {slack}
Period report: {period_report_s:.1f} s for all, {period_report_one_s:.1f} s for one. For each \
table: ratio {report_ratio:.2f}, target {slack}
Day report for all: {day_report_s:.1f} s. Floor findings: {findings_ms:.1f} ms.
Watching one table: first poll {first_poll_s:.2f} s, a new hand {new_hand_ms:.1f} ms.
  Idle poll {idle_poll_ms:.2f} ms, against {idle_poll_day_ms:.2f} after a day: ratio \
{poll_ratio:.2f}, target 2"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20, choices=range(2, 101), metavar="N")
    parser.add_argument("--days", type=int, default=30, choices=range(1, 333), metavar="N")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--compare", action="store_true")
    release_1.add_option(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="dealer-assist-floor-") as root:
        if options.compare:
            release = release_1.checkout(options.release_1, Path(root))
            figures = compare(Path(root), options.tables, options.days, release)
        else:
            figures = measure(Path(root), options.tables, options.days)
    summary = COMPARISON if options.compare else SUMMARY
    print(json.dumps(figures) if options.json else summary.format(**figures, slack=SLACK))


if __name__ == "__main__":
    main()
