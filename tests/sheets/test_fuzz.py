"""Whatever a file holds, reading it gives a sheet that can be used, or a refusal."""

import csv
import io
import random
import zipfile
from datetime import date

import pytest

from dealer_assist.game.irregular import entered_later
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import Calendar
from dealer_assist.sheets.already_recorded.comparing import PaperRound
from dealer_assist.sheets.moments import Moment, moments_of
from dealer_assist.sheets.options import Options
from dealer_assist.sheets.results import explained_lines, json_lines
from tests.sheets.samples import POWER_CUT, as_text, read, save_workbook
from tests.support import SETTINGS

CELLS = list(csv.reader(POWER_CUT.read_text(encoding="utf-8").splitlines()))
PIECES = [
    *"0159,.;:-+/()'\"\t\n\r\x00 €$♠eE²٣ſİ\u202e\ufeff=",
    *(
        "9" * 30,
        "9" * 5000,
        "1e99",
        "nan",
        "As",
        "10h",
        "mucked",
        "void",
        "buy",
        "fold",
        "yes",
        "1,000",
    ),
    *("2026-03-29 03:30", "9999-12-31T23:59+23:59", "2026-10-25 03:30", "mar", "12:00 pm", "+99"),
    *("99999", "01/02/03", "1" * 10, "round", "box", "Z", "21:05+02:00", "2026-01-01"),
]
SIZES = [pytest.param(150, id="quick"), pytest.param(8000, id="full", marks=pytest.mark.slow)]


def _is_read(path, content):
    path.write_bytes(content)
    try:
        sheet = read(path)
        moments_of(sheet, Calendar(SETTINGS), date(2026, 3, 14), Options(day=date(2026, 3, 1)))
    except Refusal as refusal:
        assert 10 < len(refusal.message) < 300_000
        return False
    assert len(list(json_lines(sheet))) == sum(len(r.boxes) for r in sheet.rounds)
    assert "".join(explained_lines(sheet)).encode()
    for sheet_round in sheet.rounds:
        assert PaperRound(sheet_round, Moment(None)).digest
        entered_later(sheet.rules, [i.box for i in sheet_round.boxes], sheet_round.dealer, {})
    return True


def _spoilt(rng, content, pieces):
    content = bytearray(content)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content))
        piece = rng.choice(
            [b"", rng.randbytes(1), rng.choice(pieces), content[: rng.randrange(60)]]
        )
        content[start : start + rng.choice([0, 1, 1, 8, 200])] = piece
    return bytes(content)


@pytest.mark.parametrize("count", SIZES)
def test_odd_cells(tmp_path, count):
    rng, outcomes = random.Random(1), set()
    for _ in range(count * 3):
        cells = [list(row) for row in CELLS]
        for _ in range(rng.randint(1, 2)):
            row = rng.choice(cells[2:])
            column = rng.randrange(len(row))
            kept = row[column][: rng.choice([0, 0, 3, 99])]
            row[column] = kept + "".join(rng.choices(PIECES, k=rng.randint(0, 3)))
        outcomes.add(_is_read(tmp_path / "sheet", as_text(cells, rng.choice(",;\t")).encode()))
    assert outcomes == {True, False}


@pytest.mark.parametrize("count", SIZES)
def test_spoilt_text_files(tmp_path, count):
    rng, pieces = random.Random(2), [piece.encode() for piece in PIECES]
    files = [as_text(CELLS).encode(name) for name in ("utf-8", "utf-16", "utf-16-le", "cp1251")]
    outcomes = {
        _is_read(tmp_path / "sheet", _spoilt(rng, rng.choice(files), pieces)) for _ in range(count)
    }
    assert outcomes == {True, False}


@pytest.mark.parametrize("count", SIZES)
def test_spoilt_workbooks(tmp_path, count):
    rng, outcomes = random.Random(3), set()
    with zipfile.ZipFile(save_workbook(tmp_path, Hands=CELLS[:7])) as book:
        # The core properties hold the time of saving, which would unseed the test.
        parts = {name: book.read(name) for name in book.namelist() if "core" not in name}
    pieces = [b"9" * 5, b'"', b"<c>", b't="d"', b't="s"', b"&#0;", b"<f>1</f>", b"1e999", b"-1"]
    for _ in range(count):
        victim = rng.choice([*parts, *["xl/worksheets/sheet1.xml"] * 8, None, None, None])
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as book:
            for name, part in parts.items():
                content = _spoilt(rng, part, pieces) if name == victim else part
                book.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        content = packed.getvalue() if victim else _spoilt(rng, packed.getvalue(), pieces)
        outcomes.add(_is_read(tmp_path / "sheet", content))
    assert outcomes == {True, False}
