"""A full `verify` against a bare SHA-256 scan of the same rows; its memory; and bytes on disk.

Give round counts as arguments to measure other sizes. Memory is read from /proc, so on Linux only.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from dealer_assist.journal.connection import connect_to_read
from tests.benchmarks.journals import built_folder

SIZES = (25_000, 250_000)
MOST_TIMES_SCAN, MOST_MB, MOST_BYTES_A_ROUND = 15, 200, 8 * 1024


def scan_seconds(path):
    """Read every row and hash its payload: one process, one hash a row, nothing decoded."""
    start = time.perf_counter()
    with closing(connect_to_read(path)) as connection:
        columns = "seq, round, box, at_ms, offset_min, part, actor, type, version, nonce, hash"
        for row in connection.execute(f"SELECT {columns}, CAST(payload AS BLOB) FROM entries"):
            sha256(row[-1]).digest()
    return time.perf_counter() - start


def note_peaks(pid, peaks):
    """Each process's peak resident memory, in KB. Their sum counts shared pages many times."""
    with suppress(OSError, IndexError):
        peaks[pid] = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            if int(stat.read_text().rsplit(")", 1)[1].split()[1]) == pid:
                status = stat.with_name("status").read_text()
                peaks[int(stat.parent.name)] = int(status.split("VmHWM:")[1].split()[0])


def run_verify(folder):
    """The whole command, start-up included."""
    command = [sys.executable, "-m", "dealer_assist", "verify", "--data", str(folder)]
    peaks, start, before = {}, time.perf_counter(), os.times()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.returncode is None:
            note_peaks(process.pid, peaks)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
    seconds, after = time.perf_counter() - start, os.times()
    if process.returncode:
        sys.exit(f"{folder} does not verify.")
    return seconds, sum(after[2:4]) - sum(before[2:4]), sum(peaks.values()) / 1024 or None


def measure(rounds):
    folder = built_folder(rounds)
    path = folder / "journal.db"
    scan = min(scan_seconds(path) for _ in range(2))
    seconds, cpu_seconds, megabytes = run_verify(folder)
    return {
        "rounds": rounds,
        "scan_s": scan,
        "verify_s": seconds,
        "verify_cpu_s": cpu_seconds,
        "ratio": seconds / scan,
        "memory_mb": megabytes,
        "bytes_a_round": path.stat().st_size / rounds,
    }


def main():
    sizes = [int(word) for word in sys.argv[1:] if word.isdigit()] or SIZES
    results = [measure(rounds) for rounds in sizes]
    if "--json" in sys.argv:
        print(json.dumps({"sizes": results}))
        return
    for r in results:
        memory = f"{r['memory_mb']:.0f} MB" if r["memory_mb"] else "not measured"
        print(
            f"{r['rounds']:,} rounds: verify {r['verify_s']:.1f} s ({r['verify_cpu_s']:.1f} s of "
            f"CPU), bare scan {r['scan_s']:.2f} s: ratio {r['ratio']:.1f}, target {MOST_TIMES_SCAN}"
            f"\n  memory of all its processes {memory}, target {MOST_MB}"
            f"\n  {r['bytes_a_round']:,.0f} bytes a round on disk, target {MOST_BYTES_A_ROUND:,}"
        )


if __name__ == "__main__":
    main()
