"""Small sheets, and ways to save them. All names are made up."""

import csv
import io
import json
from pathlib import Path

from openpyxl import Workbook

from dealer_assist.rule_files import house_rules
from dealer_assist.sheets.options import Options
from dealer_assist.sheets.reading import read_sheet
from dealer_assist.sheets.results import json_lines
from dealer_assist_seeds import FOLDER
from tests.support import run

WORKED_HANDS = Path(__file__).parent / "data" / "worked-hands.csv"
POWER_CUT = FOLDER / "sheets" / "power-cut.csv"
FLUSH, QUEENS = "2h 5h 9h Jh Kh", "Qs Qd 8c 6d 3s"
WIN = {"round": "1", "box": 1, "ante": 10, "decision": "bet", "cards": FLUSH, "dealer": QUEENS}
FOLD = {"round": "1", "box": 1, "ante": 10, "decision": "fold"}
HEADER = "round,box,player,ante,bonus,decision,cards,dealer"
FIRST = f"1,1,Ozols,10,5,bet,{FLUSH},{QUEENS}"


def grid(*rows):
    """Dictionaries as a header and rows."""
    columns = list({column: None for row in rows for column in row})
    return [columns, *([row.get(column, "") for column in columns] for row in rows)]


def as_text(cells, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(cells)
    return text.getvalue()


def save(folder, *rows, separator=",", encoding="utf-8", name="sheet.csv"):
    path = folder / name
    path.write_bytes(as_text(grid(*rows), separator).encode(encoding))
    return path


def save_workbook(folder, **pages):
    book = Workbook()
    book.remove(book.active)
    for title, cells in pages.items():
        page = book.create_sheet(title)
        for row in cells:
            page.append([None if cell == "" else cell for cell in row])
    book.save(folder / "sheet.xlsx")
    return folder / "sheet.xlsx"


def read(path, **options):
    return read_sheet(path, house_rules(), Options(**options))


def boxes(path, **options):
    return [item for sheet_round in read(path, **options).rounds for item in sheet_round.boxes]


def nets(sheet):
    return [json.loads(line)["net"] for line in json_lines(sheet)]


def antes(sheet):
    """For each round, those of its boxes."""
    return [[item.box.ante // 100 for item in each.boxes] for each in sheet.rounds]


def settled(path, *options):
    result = run("settle", path, "--json", *options)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def refused(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def exported(folder, *options):
    result = run("export", "--data", folder, *options)
    assert result.exit_code == 0, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))
