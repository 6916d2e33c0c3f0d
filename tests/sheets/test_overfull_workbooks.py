"""A small workbook that is built to fill the memory is refused before it does."""

import random
import zipfile

import pytest

from tests.memory_cap import run_capped
from tests.sheets.samples import WIN, grid, save_workbook

PAGE, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"
LINKS = b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SHEET = b'<sheet xmlns:r="%s" name="A" sheetId="1" r:id="rId1"/>' % LINKS
STUFFINGS = {
    "cells in a row": (PAGE, b"</row>", b"<c/>", 6_000_000),
    "fewer cells in a row": (PAGE, b"</row>", b"<c/>", 1_000_000),
    "cells in many rows": (PAGE, b"</sheetData>", b"<row>" + b"<c/>" * 10_000 + b"</row>", 600),
    "rows": (PAGE, b"</sheetData>", b"<row/>", 5_000_000),
    "tags in tags": (PAGE, b"</row>", b"<c>", 1_000_000),
    "tags before the rows": (PAGE, b"<sheetData>", b'<a b=""/>', 1_000_000),
    "one long text": (PAGE, b"</row>", b"x", 30_000_000),
    "styles": (STYLES, b"</cellXfs>", b"<xf/>", 900_000),
    "worksheets": ("xl/workbook.xml", b"</sheets>", b"<sheet/>", 500_000),
    "one worksheet many times": ("xl/workbook.xml", b"</sheets>", SHEET, 10_000),
}


@pytest.mark.parametrize("stuffing", STUFFINGS)
def test_it_is_refused_under_a_memory_cap(tmp_path, stuffing):
    name, before, piece, count = STUFFINGS[stuffing]
    with zipfile.ZipFile(path := save_workbook(tmp_path, Hands=grid(WIN))) as book:
        parts = {part: book.read(part) for part in book.namelist()}
    parts[name] = parts[name].replace(before, piece * count + before, 1)
    # A picture makes the file large enough to unpack to that much.
    parts["xl/media/image1.png"] = random.Random(1).randbytes(400_000)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for part, content in parts.items():
            book.writestr(part, content)
    done = run_capped("settle", path)
    assert (done.returncode, "holds far more than a hand sheet" in done.stderr) == (2, True)
