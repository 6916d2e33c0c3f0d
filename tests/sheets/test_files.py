"""Sheets as people save them give the clean file's result."""

import csv
import os
import re
import threading
import zipfile
from datetime import date, datetime

import pytest

from dealer_assist.sheets import limits
from tests.sheets import samples
from tests.sheets.samples import FOLD, WIN, as_text, boxes, grid, read, refused, save, settled
from tests.support import run

CLEAN = list(csv.reader(samples.WORKED_HANDS.read_text().splitlines()))
TEXT = as_text(CLEAN)
SYMBOLS = {"s": "♠", "h": "♥\ufe0f", "d": "♦", "c": "♣"}
NATURAL = "Round #,Box No.,Ante (€),Bonus bet,Blind?,Buy,Action,Player's cards,Dealer's cards,x"
FORMS = {
    "semicolons": as_text(CLEAN, ";").replace(";10;", ";10,00 €;").encode(),
    "tabs": as_text(CLEAN, "\t").encode(),
    "quoted": as_text(CLEAN, quoting=csv.QUOTE_ALL).encode(),
    "spaced": TEXT.replace(",", ", ").encode(),
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "cp1252": as_text(CLEAN, ";").replace(";10;", ";€10;").encode("cp1252"),
    "old mac": TEXT.replace("\r\n", "\r").encode(),
    "ctrl-z": f"{TEXT}\x1a".encode(),
    "title like a picture": f"BMW Casino\n{TEXT}".encode(),
    "title": f"Oasis; table 3, round by round\n\n,,,\n{TEXT}".encode(),
    "sep line": f"sep=;\n{as_text(CLEAN, ';')}".encode(),
    "empty rows": TEXT.replace("\r\n", "\r\n,,,\r\n  \r\n").encode(),
    "totals": f"{TEXT}Total,,230,38,,,,,,\n".encode(),
    "header again": as_text([*CLEAN[:9], CLEAN[0], *CLEAN[9:]]).encode(),
    "capitals": TEXT.upper().encode(),
    "small letters": TEXT.lower().encode(),
    "reversed": as_text([row[::-1] for row in CLEAN]).encode(),
    "natural header": as_text([NATURAL.split(","), *CLEAN[1:]]).encode(),
    "symbols": re.sub(r"\b([2-9TJQKA])([shdc])\b", lambda c: c[1] + SYMBOLS[c[2]], TEXT).encode(),
    "run together": re.sub(r"\b([2-9TJQKA][shdc]) ", r"\1", TEXT).replace("T", "10").encode(),
    "floats": re.sub(r"\b(\d+),", r"\1.0,", TEXT).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_text_file_gives_the_clean_result(tmp_path, form):
    (tmp_path / "sheet").write_bytes(FORMS[form])
    assert settled(tmp_path / "sheet") == settled(samples.WORKED_HANDS)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_can_be_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[TEXT], daemon=True).start()
    assert settled(pipe) == settled(samples.WORKED_HANDS)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("José Müller", "cp1252"),
        ("Muñoz García", "cp1252"),
        ("Жанна Петрова", "cp1251"),
        ("Иван", "cp1251"),
        ("François", "cp1252"),
        ("Søren", "cp1252"),
        ("Dvořák Šťastný", "cp1250"),
        ("Bērziņš Kļaviņa", "cp1257"),
        ("Çağrı Işık", "cp1254"),
        ("王小明", "gb18030"),
    ],
)
def test_a_code_page_is_recognised_by_its_names_and_said(tmp_path, name, encoding):
    sheet = read(save(tmp_path, WIN | {"player": name}, encoding=encoding))
    [sheet_round] = sheet.rounds
    assert (sheet_round.boxes[0].box.player, sheet.doubts) == (name, ())
    [note] = sheet.findings.warnings
    assert f"read as {encoding}, which gives {name!r}" in note


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Jānis", "cp1257"), ("Олег", "cp1251"), ("Łęcka", "cp1250"), ("Νίκος", "cp1253")),
        *(("山田太郎", "cp932"), ("김민준", "cp949"), ("علي", "cp1256")),
    ],
)
def test_a_name_too_short_to_tell_by_is_never_misread_in_silence(tmp_path, folder, name, encoding):
    path = save(tmp_path, WIN | {"player": name}, encoding=encoding)
    shown = boxes(path)[0].box.player
    for command in (["settle"], ["import", "--training", "--data", folder]):
        result = run(*command, path)
        assert result.exit_code == 0
        assert f"which gives {shown!r}" in result.stderr
        assert "--encoding" in result.stderr
    assert boxes(path, encoding=encoding)[0].box.player == name
    assert read(path, encoding=encoding).findings.warnings == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_needs_no_note(tmp_path, encoding):
    path = save(tmp_path, WIN | {"player": "Jānis"}, encoding=encoding)
    assert (boxes(path)[0].box.player, read(path).findings.warnings) == ("Jānis", [])


def test_a_control_character_is_no_sign_of_a_code_page(tmp_path):
    (tmp_path / "sheet.csv").write_bytes(FORMS["ctrl-z"])
    assert not any("Unicode" in note for note in read(tmp_path / "sheet.csv").findings.warnings)


def test_a_byte_order_mark_overrules_the_option(tmp_path):
    path = save(tmp_path, WIN | {"player": "Jānis"}, encoding="utf-8-sig")
    assert boxes(path, encoding="cp1252")[0].box.player == "Jānis"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("offset", [199_999, 200_000, 450_000])
def test_the_first_accent_may_come_late(tmp_path, encoding, offset):
    start, row = "round,box,ante,decision,player\n", "1,1,10,fold,Jos"
    empty = (" " * 9_999 + "\n") * 50
    text = f"{start}{empty[: offset - len(start + row) - 1]}\n{row}é Müller\n"
    assert text.index("é") == offset
    (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
    assert boxes(tmp_path / "sheet.csv")[0].box.player == "José Müller"


@pytest.mark.parametrize(
    ("amount", "encoding", "sign"),
    [
        *(("10,00 zł", "cp1250", "ZŁ"), ("10 Kč", "cp1250", "KČ"), ("10 ₪", "cp1255", "₪")),
        *(("10 руб.", "cp1251", "РУБ"), ("10,00р.", "cp1251", "Р"), ("10 грн", "cp1251", "ГРН")),
        *(("10 лв.", "cp1251", "ЛВ"), ("10 €", "cp1251", None), ("£10", "cp1252", "£")),
    ],
)
def test_a_currencys_sign_is_read_in_its_own_code_page(tmp_path, amount, encoding, sign):
    path = save(tmp_path, FOLD | {"ante": amount}, separator=";", encoding=encoding)
    assert boxes(path)[0].box.ante == 1000
    foreign = read(path).other_currency
    assert repr(sign) in foreign if sign else foreign is None


def test_a_rule_file_in_a_code_page_is_read_and_said(tmp_path):
    rules, sheet = tmp_path / "rules.toml", save(tmp_path, WIN)
    rules.write_bytes('name = "Zāle"\r\nbet_multiple = 3\r\n'.encode("cp1257"))
    result = run("settle", sheet, "--rules", rules)
    assert "+160.00" in result.stdout
    assert "'rules.toml' is not Unicode" in result.stderr
    for encoding in ("cp1257", "utf-8"):
        rules.write_bytes('name = "Zāle"'.encode(encoding))
        result = run("settle", sheet, "--rules", rules, "--encoding", "cp1257")
        assert ("Rules: Zāle." in result.stdout, result.stderr) == (True, "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "old .xls"),
        (bytes(5000), "not a CSV, TSV or xlsx"),
        (b"PK\x03\x04" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument", ".ods file"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"hello\nworld\n", "No header"),
        (b"x" * 2_000_000, "a line has no end"),
        (b"round,box,antte,decision\n", "no 'ante' column. The column 'antte' is ignored"),
        (b"round,box,ante,Ante,decision\n", "Two columns are both 'ante'"),
        (b"round,box,ante,decision\n1,1,10,50,fold\n", "Row 2: It has more cells than the header"),
        (b'round,box,ante,decision,note\n1,1,10,fold,"oh\n2,1,10,fold,\n', "Row 2: A quotation"),
        (b"\xef\xbb\xbfround,box,ante,decision\n1,1,\xff,fold\n", "is not Unicode"),
        ("é\n".encode() * 100_000 + b"\xff\n", "Line 100001 is not utf-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_sheet_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "sheet.csv").write_bytes(content)
    assert cause in refused("settle", tmp_path / "sheet.csv")


def test_a_missing_file_a_folder_and_an_unknown_encoding_are_refused(tmp_path):
    assert "Cannot read" in refused("settle", tmp_path / "none.csv")
    assert "Cannot read" in refused("settle", tmp_path)
    assert "not an encoding" in refused("settle", save(tmp_path, WIN), "--encoding", "hex")


def test_a_misspelt_column_is_pointed_out(tmp_path):
    warnings = read(save(tmp_path, WIN | {"bonsu": 5, "note": ""})).findings.warnings
    assert warnings == ["The column 'bonsu' is ignored. Should it be 'bonus'?"]


def test_a_sheet_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    path = tmp_path / "sheet.csv"
    path.write_bytes(b"x\n" * (limits.MOST_ROWS + 1))
    assert "The limit is 5,000,000 rows and 1,000 MB" in refused("settle", path)
    monkeypatch.setattr(limits, "LARGEST_FILE_BYTES", 9 * limits.MB)
    assert "it has 10 MB" in refused("settle", path)


def test_a_workbook_gives_the_clean_result(tmp_path):
    numbers = [[int(cell) if cell.isdigit() else cell for cell in row] for row in CLEAN]
    path = samples.save_workbook(tmp_path, Notes=[["Read me"]], Hands=[["Title"], [], *numbers])
    assert settled(path) == settled(samples.WORKED_HANDS)


def test_workbook_cells_keep_their_types(tmp_path):
    rows = (
        FOLD | {"ante": 10.1 + 0.2, "time": datetime.fromisoformat("2026-03-04 00:00")},
        WIN | {"round": 2, "ante": "12,50", "time": date(2026, 3, 4), "blind": True},
    )
    first, second = read(samples.save_workbook(tmp_path, Hands=grid(*rows))).rounds
    assert (first.boxes[0].box.ante, str(first.when)) == (1030, "2026-03-04 00:00:00")
    assert (second.boxes[0].box.ante, str(second.when)) == (1250, "2026-03-04")
    assert second.boxes[0].box.blind


def test_each_worksheet_has_its_own_labels_and_is_named_in_a_fault(tmp_path):
    path = samples.save_workbook(tmp_path, Mon=grid(WIN), Tue=grid(FOLD))
    assert [box["outcome"] for box in settled(path)] == ["win", "fold"]
    path = samples.save_workbook(tmp_path, Mon=grid(WIN), Tue=[[], *grid(FOLD | {"ante": 1.234})])
    assert "Row 3 of 'Tue': Ante: 1.234 has more decimals" in refused("settle", path)


def _edited(path, old, new):
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    page = "xl/worksheets/sheet1.xml"
    parts[page], count = re.subn(old, lambda _: new, parts[page], count=1)
    assert count
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return path


def test_a_formula_counts_by_its_result_and_never_as_empty(tmp_path):
    path = samples.save_workbook(tmp_path, Hands=grid(WIN | {"bonus": "=2+3"}))
    assert "Bonus: '=2+3' is not an amount" in refused("settle", path)
    assert settled(_edited(path, rb"<v ?/>|<v></v>", b"<v>5</v>"))[0]["bonus"] == "375.00"


def test_rows_beyond_a_workbooks_declared_extent_are_read(tmp_path):
    path = samples.save_workbook(tmp_path, Hands=CLEAN)
    assert len(settled(_edited(path, rb'ref="A1:\w+"', b'ref="A1:B2"'))) == 23


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (rb"<sheetData>", b"<sheetData>" + b" " * 20_000_000, "holds far more"),
        (rb'<row r="2"', b'<row r="999999999999"', "damaged"),
        (rb"</sheetData>", b"", "damaged"),
        (
            rb"<worksheet",
            b'<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><worksheet',
            "damaged",
        ),
    ],
    ids=["zip bomb", "far row", "cut", "entities"],
)
def test_a_broken_workbook_is_refused(tmp_path, monkeypatch, old, new, cause):
    monkeypatch.setattr(limits, "WORKSHEET_ROWS", 1000)
    path = samples.save_workbook(tmp_path, Hands=grid(WIN))
    assert cause in refused("settle", _edited(path, old, new))


def test_a_file_that_stops_in_its_last_row_is_pointed_out(tmp_path):
    path = save(tmp_path, *(WIN | {"round": n, "paid": 110, "blind": 0} for n in (1, 2)))
    path.write_bytes(path.read_bytes()[:-5])
    assert read(path).findings.warnings == [
        "Row 3: Only the last row lacks cells. Was the file cut short?"
    ]
