"""Records of every released format still open, verify and print the same amounts."""

import json
import zipfile
from decimal import Decimal

import pytest
from pypdf import PdfReader

from dealer_assist.journal.schema import current_format
from tests.frozen.freeze import HERE, amounts
from tests.support import run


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
    for number in (1, expected["dispute 1"][0], 100):
        path = place / f"{number}.pdf"
        assert run("report", "round", number, "-o", path, "--data", place / "data").exit_code == 0
        text = "".join(page.extract_text() for page in PdfReader(path).pages)
        assert "NOT VERIFIED" not in text
        for _, *parts, paid in expected[f"round {number}"].values():
            for cents in filter(None, (*parts, sum(parts), paid)):
                assert f"{Decimal(cents) / 100:+,.2f}".replace("-", "−") in text
