"""What each command prints for the format-1 records, word for word.

After a change that is meant, run these with REPIN=1 and read the difference in `pinned/`.
"""

import os
import shutil
import time
import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from tests.analysis.protection.faulty_table import use_rough_odds
from tests.sheets.samples import POWER_CUT
from tests.support import run

HERE = Path(__file__).parent
NOW_NS = 1_798_200_000 * 10**9
"""Noon UTC on 25 December 2026, just after the last frozen entry."""

COMMANDS = {
    "verify": ["verify --data data", "verify --data data --checkpoint checkpoint.txt --json"],
    "verify-evidence": ["verify evidence.json", "verify evidence.json --json"],
    "checkpoint": ["checkpoint --data data"],
    "export-csv": ["export --data data"],
    "export-xlsx": ["export --from 2026-12-25 -o out.xlsx --data data"],
    "settle": ["settle power-cut.csv", "settle power-cut.csv --json"],
    "settle-export": ["export -o all.csv --data data", "settle all.csv --json"],
    "report-round": ["report round 2 -o out.pdf --data data", "verify out.pdf"],
    "report-round-large-win": ["report round 121 -o out.pdf --data data"],
    "report-round-imported": ["report round 122 -o out.pdf --data data"],
    "report-dispute": ["report dispute 1 -o out.pdf --data data", "verify out.pdf --json"],
    "report-players-copy": ["report dispute 1 --players-copy -o out.pdf --data data"],
    "report-shift": ["report shift 1 -o out.pdf --data data"],
    "report-day": ["report day -o out.pdf --data data"],
    "report-period": ["report period --rounds -o out.pdf --data data"],
    "report-exceptions": ["report exceptions --from 2020-01-01 -o out.pdf --data data"],
    "report-sign": ["report sign -o out.pdf --data data"],
    "report-protection": ["report protection -o out.pdf --data data"],
    "refusals": ["report round 999 -o out.pdf --data data", "export --table X --data data"],
    "floor-verify": [
        "verify --data desk",
        "verify --data table --checkpoint shift.pdf --json",
        "verify dispute.pdf",
    ],
    "floor-report": ["report period -o out.pdf --data desk"],
    "floor-restore-backup": ["restore backups --data new", "export --data new"],
    "floor-restore-share": ["restore share --data new", "export --data new"],
    "floor-collect": ["collect share --accept --user Mara --data desk", "export --data desk"],
}


@pytest.fixture
def among_frozen_files(tmp_path, monkeypatch):
    for name in ("format-1.zip", "format-1-floor.zip"):
        with zipfile.ZipFile(HERE / name) as zipped:
            zipped.extractall(tmp_path)
    shutil.copy(POWER_CUT, tmp_path)
    use_rough_odds(monkeypatch)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOGNAME", "example")
    monkeypatch.setenv("DEALER_ASSIST_PIN", "7291")
    monkeypatch.setattr(time, "time_ns", lambda: NOW_NS)


def transcript(lines):
    for line in lines:
        result = run(*line.split())
        yield f"$ {line}\n{result.stdout}[stderr]\n{result.stderr}[exit {result.exit_code}]"
    if Path("out.pdf").exists():
        for number, page in enumerate(PdfReader("out.pdf").pages, start=1):
            yield f"[page {number}]\n{page.extract_text()}"
    if Path("out.xlsx").exists():
        for sheet in load_workbook("out.xlsx"):
            yield from map(repr, sheet.values)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_output_is_as_pinned(name, among_frozen_files):
    printed = "\n".join(transcript(COMMANDS[name])).replace("\r\n", "\n") + "\n"
    printed = printed.replace(f"backups{os.sep}", "backups/")
    pinned = HERE / "pinned" / f"{name}.txt"
    if os.environ.get("REPIN"):
        pinned.write_text(printed, encoding="utf-8")
    assert printed == pinned.read_text(encoding="utf-8")
