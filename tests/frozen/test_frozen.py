"""Records of every released format still open, verify and print the same amounts."""

import json
import zipfile
from decimal import Decimal

import pytest
from pypdf import PdfReader

from dealer_assist.game import commands as do
from dealer_assist.journal.schema import current_format
from dealer_assist.services.opening import open_table_station
from dealer_assist.services.table import Table
from tests.frozen.freeze import HERE, amounts
from tests.support import PINS, enter, login, play, run

MARAS_PIN = {"DEALER_ASSIST_PIN": PINS["Mara"]}


@pytest.fixture(params=range(1, current_format() + 1), ids="format-{}".format)
def frozen(request, tmp_path):
    """Where it was unpacked, and its amounts."""
    archive = HERE / f"format-{request.param}.zip"
    with zipfile.ZipFile(archive) as zipped:
        assert not any("key" in name for name in zipped.namelist())
        zipped.extractall(tmp_path)
    return tmp_path, json.loads(archive.with_suffix(".json").read_text(encoding="utf-8"))


def test_it_verifies_against_its_checkpoint(frozen):
    place, _ = frozen
    checkpoint = place / "checkpoint.txt"
    result = run("verify", "--data", place / "data", "--checkpoint", checkpoint, "--json")
    assert result.exit_code == 0
    assert all(j["witnessed_seq"] == j["entries"] for j in json.loads(result.stdout)["journals"])
    assert run("checkpoint", "--data", place / "data").stdout == checkpoint.read_text("utf-8")


def test_it_holds_the_same_amounts(frozen):
    place, expected = frozen
    assert amounts(place / "data") == expected


def test_its_evidence_gives_the_same_amounts(frozen):
    place, expected = frozen
    number, box, _ = expected["dispute 1"]
    [told] = json.loads(run("verify", place / "evidence.json", "--json").stdout)["hand"]["boxes"]
    cents = [Decimal(told[key]) * 100 for key in ("ante", "bet", "bonus", "fee", "paid")]
    assert [told["outcome"], *cents] == expected[f"round {number}"][str(box)]


def test_it_prints_the_same_amounts(frozen):
    place, expected = frozen
    rounds = sum(key.startswith("round") for key in expected)
    for number in (1, expected["dispute 1"][0], min(100, rounds)):
        path = place / f"{number}.pdf"
        assert run("report", "round", number, "-o", path, "--data", place / "data").exit_code == 0
        text = "".join(page.extract_text() for page in PdfReader(path).pages)
        assert "NOT VERIFIED" not in text
        for _, *parts, paid in expected[f"round {number}"].values():
            for cents in filter(None, (*parts, sum(parts), paid)):
                assert f"{Decimal(cents) / 100:+,.2f}".replace("-", "−") in text


def test_a_format_1_table_carries_on_in_place_from_mid_round(tmp_path, clock):
    """Box 1's flush was entered, and release 1 had recorded no result for it yet."""
    with zipfile.ZipFile(HERE / "format-1-floor.zip") as zipped:
        zipped.extractall(tmp_path)
    folder = tmp_path / "table"
    clock.now_ms += 3_600_000
    with open_table_station(folder, clock) as station:
        table = Table(station)
        table.change_dealer(login("Dana"))
        state = enter(table, "4c 4d 7s Tc As").state
        assert {n: state.computed[n].net for n in state.in_hand} == {1: 11000, 2: -6000}
        table.do(do.Pay())
        assert play(table, hands=("2h 5h 9h Jh Kh", "4c 4d 7s Tc As")).number == 5
        assert (station.journal.identity.format, station.journal.format) == (1, current_format())
    assert run("verify", "--data", folder, "--checkpoint", tmp_path / "shift.pdf").exit_code == 0
    desk = tmp_path / "desk"
    assert run("collect", folder, "--user", "Mara", "--data", desk, env=MARAS_PIN).exit_code == 0
    assert run("verify", "--data", desk).exit_code == 0
    assert run("export", "--data", desk).stdout.count("\n") == 1 + 8
