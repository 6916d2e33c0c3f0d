from datetime import UTC, date, datetime

from openpyxl import load_workbook

from dealer_assist.game.money import Currency
from dealer_assist.sheets.workbook import CellKind, SheetColumn, new_workbook

TEXTS = ("=2+2", "{=A1}", "https://example.com", "007", "<r><t>x</t></r>", "<r>&</r>", " Жанна ")


def test_text_stays_text_and_dates_and_amounts_are_real(tmp_path):
    kinds = (CellKind.TEXT, CellKind.MONEY, CellKind.DAY, CellKind.MOMENT, CellKind.COUNT)
    moment = datetime(2026, 3, 14, 20, 5, tzinfo=UTC)
    with new_workbook(path := tmp_path / "a.xlsx", Currency("EUR", 2)) as book:
        page = book.page("One", [SheetColumn(kind.name, kind) for kind in kinds])
        for text in TEXTS:
            page.add([text, -1234_57, date(2026, 3, 14), moment, 0])
    rows = list(load_workbook(path)["One"].iter_rows(min_row=2))
    assert [(row[0].value, row[0].data_type) for row in rows] == [(text, "s") for text in TEXTS]
    amount, day, when, count = (cell.value for cell in rows[0][1:])
    assert (amount, day.date(), count) == (-1234.57, moment.date(), 0)
    assert when == moment.replace(tzinfo=None)
