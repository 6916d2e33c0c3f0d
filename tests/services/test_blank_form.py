import re

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from dealer_assist.rule_files import house_rules
from dealer_assist.statements.blank_form import form_columns
from tests.sheets.samples import exported, refused, settled
from tests.support import run

COLUMNS = form_columns(house_rules())
HEADINGS = [column.heading for column in COLUMNS]
EXAMPLE = [{column.heading: column.example[row] for column in COLUMNS} for row in (0, 1)]


def blank(path, *options):
    result = run("form", "-o", path, *options)
    assert (result.exit_code, result.stderr) == (0, "")
    return path


def fill_in(path, *rows):
    book = load_workbook(path)
    page = book.active
    for row in rows:
        page.append([row.get(heading.value) or None for heading in page[1]])
    book.save(path)
    return path


def test_a_filled_in_form_settles_and_imports_with_no_warning(folder, tmp_path):
    later = {"date": "2026-03-15", "time": "00:06", "round": "2", "box": "7", "player": "Жанна"}
    later |= {"ante": "12.50", "exchange": "2", "decision": "bet", "paid": "+12.50"}
    later |= {"cards": "As Ad 4c 7h 9s", "dealer": "Ks Kd 2c 5d 8h"}
    undated = {"time": "00:11", "round": "3", "box": "7", "ante": "10", "decision": "fold"}
    path = fill_in(blank(tmp_path / "form.xlsx"), *EXAMPLE, later, undated)
    assert not folder.exists()
    assert run("settle", path).stderr == ""
    assert [box["outcome"] for box in settled(path)] == ["win", "fold", "win", "fold"]
    done = run("import", path, "--training", "--data", folder)
    assert (done.exit_code, done.stderr) == (0, "")
    rows = exported(folder)
    assert [row["net"] for row in rows] == [box["net"] for box in settled(path)]
    assert {row["day"] for row in rows} == {"2026-03-14"}
    assert rows[1]["paid"] == rows[1]["net"]


def test_every_cell_is_text_and_has_guidance(tmp_path):
    (tmp_path / "five.toml").write_text("boxes = 5", encoding="utf-8")
    page = load_workbook(blank(tmp_path / "form.xlsx", "--rules", tmp_path / "five.toml")).active
    assert [cell.value for cell in page[1]] == HEADINGS
    # Neighbours of one width share an entry.
    runs = page.column_dimensions.values()
    formats = {n: run.number_format for run in runs for n in range(run.min, run.max + 1)}
    assert formats == {cell.column: "@" for cell in page[1]}
    checks = {check.promptTitle: check for check in page.data_validations.dataValidation}
    assert list(checks) == HEADINGS
    # Excel calls a workbook damaged if a prompt is any longer.
    assert all(0 < len(check.prompt) <= 255 for check in checks.values())
    assert {name: check.formula1 for name, check in checks.items() if check.type == "list"} == {
        "box": '"1,2,3,4,5"',
        "blind": '"yes"',
        "exchange": '"1,2,3,4,5"',
        "decision": '"bet,fold,void"',
    }


@pytest.mark.parametrize(("paper", "width"), [("a4", 842), ("letter", 792)])
def test_the_page_has_the_same_columns_in_the_same_order(tmp_path, paper, width):
    [page] = PdfReader(blank(tmp_path / "form.PDF", "--paper", paper)).pages
    assert round(page.mediabox.width) == width
    lines = page.extract_text(extraction_mode="layout").splitlines()
    assert HEADINGS in [re.findall(r"\S+", line) for line in lines]


def test_a_form_that_was_typed_in_is_never_replaced(tmp_path):
    path = blank(blank(tmp_path / "form.xlsx"))
    for row in (EXAMPLE[0], {"round": "2", "box": "half typed"}):
        before = fill_in(path, row).read_bytes()
        assert "not a blank form" in refused("form", "-o", path)
        assert path.read_bytes() == before


def test_a_bad_name_is_refused(tmp_path):
    assert ".xlsx to type into" in refused("form", "-o", tmp_path / "form.csv")
    for name in ("form.xlsx", "form.pdf"):
        assert "Cannot write" in refused("form", "-o", tmp_path / "missing" / name)
    assert "is a folder" in refused("form", "-o", tmp_path)
