from random import Random

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from dealer_assist.game.cards import DECK, card_label
from dealer_assist.game.refusal import Refusal
from dealer_assist.services.card_codes import read_code_map, save_code_map
from tests.support import login

CODES = {f"0A{place:02}": card for place, card in enumerate(DECK)}


def lines(form):
    rows = (
        form.format(code=code, card=card, sign=card_label(card)) for code, card in CODES.items()
    )
    return "".join(rows)


PLAIN = lines("{code},{card}\n")


def read(tmp_path, content):
    path = tmp_path / "codes.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_code_map(path)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.lower().encode("utf-8-sig"),
        lines("{sign}\t{code}\r\n").encode("utf-16"),
        "Reader 2\n\nNote;Card;Code\n" + lines('x;"{card}"; {code}\n;;\n'),
        "# From the supplier\nbarcode value\n" + lines("{code}   {sign}\n"),
    ],
    ids=["plain", "lower case", "utf-16, card first", "title and header", "spaces"],
)
def test_a_map_is_read_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == CODES


def test_a_workbook_is_read(tmp_path):
    book = Workbook()
    for row in CODES.items():
        book.active.append(row)
    book.save(tmp_path / "codes.xlsx")
    assert read_code_map(tmp_path / "codes.xlsx") == CODES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "a code and a card on each line"),
        (PLAIN + "0A00,Kd", "Line 53: the code '0A00' already means 2♠"),
        (PLAIN + "999,Joker", "Line 53: 'Joker' is not one card"),
        (PLAIN + "999,\u0422♠", "Line 53: The Cyrillic Т in .* could be a ten or an ace"),
        (PLAIN.replace(",T", ",\u0422"), "Line 9: The Cyrillic Т .*4 problems in all"),
        (PLAIN + "999,", "Line 53 has no card"),
        (PLAIN + '1.2,As\n"1,2",Ks', "the code '1,2' already means A♠"),
        (PLAIN + "7,As", "must have 3 to 64 characters"),
        (PLAIN + "4.00638E+12,As", "rounded by a spreadsheet"),
        (PLAIN + "ЖЖЖ,As", "only Latin letters"),
        (PLAIN.replace("0A51,Ac\n", ""), "no code for A♣"),
        (lines("{code},{card},x\n"), "head two of them"),
        ("x" * 600_000, "at most 500 KB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_map_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(tmp_path, content)


def test_a_mangled_map_never_crashes(tmp_path):
    rng, refused = Random(1), 0
    for _ in range(100):
        content = bytearray(PLAIN.encode())
        for _ in range(rng.choice((1, 5, 100))):
            content[rng.randrange(len(content))] = rng.randrange(256)
        try:
            assert set(read(tmp_path, bytes(content)).values()) == set(DECK)
        except Refusal:
            refused += 1
    assert refused > 50


def test_only_a_manager_loads_a_map(live):
    with pytest.raises(Refusal, match="may not"):
        save_code_map(live.station, CODES, login("Sven"))
    save_code_map(live.station, CODES, login("Mara"))
    assert live.card_codes == CODES


def test_russian_ranks_with_one_meaning_are_read(tmp_path):
    russian = lines("{code},{sign}\n").replace(",J", ",В").replace(",Q", ",Д").replace(",K", ",К")
    assert read(tmp_path, russian) == CODES


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda book: setattr(book.active["A3"], "font", Font(strike=True)), "Line 3 is hidden or"),
        (lambda book: setattr(book.active.row_dimensions[3], "hidden", True), "Line 3 is hidden"),
        (lambda book: book.create_sheet("New").append(["0A00", "Kd"]), "'New' both hold cards"),
    ],
)
def test_a_workbook_with_two_readings_is_refused(tmp_path, change, cause):
    book = Workbook()
    for row in CODES.items():
        book.active.append(row)
    change(book)
    book.save(tmp_path / "codes.xlsx")
    with pytest.raises(Refusal, match=cause):
        read_code_map(tmp_path / "codes.xlsx")
