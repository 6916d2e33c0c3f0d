"""A floor's folders, share, backup and PDF, in each format from 2. Format 1's are in `pinned/`."""

import json
import time
import zipfile
from decimal import Decimal

import pytest

from dealer_assist.journal.codec import EVENT_TYPES
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.readings import readings
from dealer_assist.journal.schema import current_format
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_rules import table_rules
from tests.closing_support import states
from tests.frozen.freeze import HERE, floor_amounts
from tests.support import PINS, run

YEAR_NS = 365 * 24 * 3600 * 10**9


@pytest.fixture(params=range(2, current_format() + 1), ids="format-{}".format)
def expected(request, tmp_path, monkeypatch):
    """The floor's amounts. It is unpacked in the working folder."""
    archive = HERE / f"format-{request.param}-floor.zip"
    with zipfile.ZipFile(archive) as zipped:
        assert not any("key" in name or name.endswith(".p12") for name in zipped.namelist())
        zipped.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    return json.loads(archive.with_suffix(".json").read_text(encoding="utf-8"))


def succeed(line):
    result = run(*line.split(), env={"DEALER_ASSIST_PIN": PINS["Mara"]})
    assert result.exit_code == 0, result.output
    return result.stdout


def of_play(amounts):
    return {key: value for key, value in amounts.items() if key.startswith(("round", "shift"))}


def pictures(folder):
    """Those of the last round, whose time was not over."""
    with Records(folder) as records:
        table = max(records.tables, key=Journal.last_round)
        read = readings(table.round(table.last_round()))
        return [KeptFiles(folder).read(reading.read.picture)[:2] for reading in read]


def check_whole_desk(folder, expected):
    assert "The totals of 1 closed day were worked out again." in succeed(
        f"verify --data {folder.name}"
    )
    assert floor_amounts(folder) == expected
    assert states(folder) == {14: "closed"}
    assert pictures(folder) == [b"\xff\xd8"] * 2
    with Records(folder) as records:
        assert table_rules(records, "Table 1").rules.name == "Jackpot table"


def test_the_desk_verifies_and_holds_the_same_amounts(expected, tmp_path):
    check_whole_desk(tmp_path / "desk", expected)


def test_the_table_verifies_against_its_checkpoint(expected, tmp_path):
    succeed("verify --data table --checkpoint checkpoint.txt")
    assert of_play(floor_amounts(tmp_path / "table")) == of_play(expected)


def test_the_desk_is_restored_from_its_backup(expected, tmp_path):
    succeed("restore backups --data new")
    check_whole_desk(tmp_path / "new", expected)


def test_the_table_is_restored_from_the_share(expected, tmp_path):
    assert run("restore", "share", "--table", "Table 1", "--data", "new").exit_code == 0
    succeed("verify --data new --checkpoint checkpoint.txt")
    assert of_play(floor_amounts(tmp_path / "new")) == of_play(expected)
    assert pictures(tmp_path / "new") == [b"\xff\xd8"] * 2


def test_a_new_desk_collects_the_share(expected, tmp_path):
    succeed("collect share --accept --user Mara --data new")
    check_whole_desk(tmp_path / "new", expected)


@pytest.mark.parametrize("years", [0, 200])
def test_the_pdf_verifies_after_its_certificate_has_expired(expected, monkeypatch, years):
    later_ns = time.time_ns() + years * YEAR_NS
    monkeypatch.setattr(time, "time_ns", lambda: later_ns)
    told = json.loads(succeed("verify dispute.pdf --json"))
    assert (told["signer"]["holder"], told["signer"]["intact"]) == ("Example Casino Ltd", True)
    number, _box, rulings = expected["dispute 1"]
    wagers = ("ante", "bet", "bonus", "fee", "jackpot", "paid")
    assert expected[f"round {number}"] == {
        str(box["box"]): [box["outcome"], *(Decimal(box[key]) * 100 for key in wagers)]
        for box in told["hand"]["boxes"]
    }
    assert rulings == [
        [Decimal(ruling[key]) * 100 for key in ("ruled", "adjustment")]
        for ruling in told["rulings"]
    ]


def test_every_type_of_entry_is_frozen_somewhere(tmp_path):
    """If this fails, record the new type in `small_floor.py` and freeze its unreleased format."""
    for archive in HERE.glob("format-*.zip"):
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(tmp_path / archive.stem)
    frozen = set()
    for path in tmp_path.rglob("*.db"):
        with Journal.read(path) as journal:
            frozen.update(name for (name,) in journal.query("SELECT DISTINCT type FROM entries"))
    assert frozen == set(EVENT_TYPES)
