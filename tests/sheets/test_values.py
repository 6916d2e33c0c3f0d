"""Amounts and times in their many spellings."""

import pytest

from tests.sheets.samples import FOLD, boxes, read, refused, save
from tests.support import run


def _column(folder, column, *texts, separator=";"):
    rows = (FOLD | {"round": number, column: text} for number, text in enumerate(texts))
    return save(folder, *rows, separator=separator)


@pytest.mark.parametrize(
    ("cents", "spellings"),
    [
        (123450, ["1234.5", "1,234.50", "1.234,50", "1\xa0234,5", "1'234.50", "1.2345E+03"]),
        (123450, ["€1,234.50", "1.234,50 €", "EUR 1234,50", "+1234.50", "１２３４.５"]),
        (-1000, ["-10", "−10", "(10)", "10-", "-€10.00", "€ -10", "(€10.00)", "-10,- €"]),
        (123456700, ["1,234,567", "1.234.567", "12,34,567", "1 234 567"]),
        (50, ["0.5", ".50", ",5", "0.500", "0,50"]),
    ],
)
def test_spellings_of_an_amount(tmp_path, cents, spellings):
    for text in spellings:
        assert [item.paid for item in boxes(_column(tmp_path, "paid", text))] == [cents], text


@pytest.mark.parametrize(
    "text",
    [
        "ten",
        "10k",
        "about 10",
        "1,2,3",
        "10 20",
        "1.2.3",
        "--10",
        "10%",
        "€",
        "x -",
        "NaN",
        "#REF!",
        "1e99",
        "0.001",
    ],
)
def test_what_is_no_amount_is_refused(tmp_path, text):
    assert "Row 2: Paid: " in refused("settle", _column(tmp_path, "paid", text))


@pytest.mark.parametrize("zero", [" $-   ", "€ -", "-\xa0€", "EUR –", "- kr."])
def test_the_accounting_formats_dash_is_zero(tmp_path, zero):
    [item] = boxes(save(tmp_path, FOLD | {"bonus": zero, "paid": zero}), decimal="comma")
    assert (item.box.bonus, item.paid) == (0, 0)
    assert "Ante must be positive" in refused("settle", _column(tmp_path, "ante", zero))


def test_thousands_or_decimals_are_never_guessed(tmp_path):
    path = _column(tmp_path, "ante", "10", "1.250")
    message = refused("settle", path)
    assert "Row 3: '1.250'" in message
    assert "--decimal point for 1.25, or --decimal comma for 1250" in message
    assert boxes(path, decimal="comma")[1].box.ante == 125000
    assert boxes(path, decimal="point")[1].box.ante == 125


@pytest.mark.parametrize(
    ("other", "cents"), [("12,50", 125000), ("12.50", 125), ("1.000.000", 125000)]
)
def test_another_row_settles_the_decimal_mark(tmp_path, other, cents):
    assert boxes(_column(tmp_path, "ante", "1.250", other))[0].box.ante == cents


def test_a_sheet_that_uses_both_marks_settles_nothing(tmp_path):
    assert "--decimal" in refused("settle", _column(tmp_path, "ante", "1.250", "2.5", "2,5"))


def test_a_thousands_comma_between_commas_is_read_and_said(tmp_path):
    result = run("settle", _column(tmp_path, "ante", "1,000", separator=","), "--json")
    assert '"net": "-1000.00"' in result.stdout
    assert "'1,000' is read as 1000" in result.stderr


def test_another_currency_is_pointed_out(tmp_path):
    assert read(_column(tmp_path, "ante", "€10")).other_currency is None
    assert "amounts in '$'" in run("settle", _column(tmp_path, "ante", "$10")).stderr


@pytest.mark.parametrize(
    ("when", "spellings"),
    [
        ("2026-03-14 21:05:00", ["2026-03-14T21:05", "2026/03/14 21:05:00", "14.03.2026 21:05"]),
        ("2026-03-14 21:05:00", ["14/03/26 21.05", "3/14/2026 9:05 PM", "14-Mar-26 21:05"]),
        ("2026-03-14 21:05:00", ["Saturday, March 14th, 2026 at 9:05 p.m.", "21:05 14.03.2026"]),
        ("2026-03-14 21:05:00", ["46095.878472222", "46095,878472222", "14 Mar 2026, 21h05"]),
        ("2026-03-14 00:05:00", ["3/14/2026 12:05 AM"]),
        (
            "2026-03-14 21:05:00+00:00",
            ["2026-03-14T21:05:00Z", "14/03/2026 21:05 UTC", "1773522300"],
        ),
        ("2026-03-14 21:05:00+02:00", ["2026-03-14 21:05:00+02:00", "14.03.2026 21:05 GMT+2"]),
        ("2026-03-04", ["2026-03-04", "04.03.2026", "4.3.26", "4 March 2026", "20260304", "46085"]),
        ("21:05:00", ["21:05", "9:05 pm", "21.05"]),
    ],
)
def test_spellings_of_a_time(tmp_path, when, spellings):
    for text in spellings:
        sheet = read(_column(tmp_path, "time", text))
        assert ([str(r.when) for r in sheet.rounds], sheet.doubts) == ([when], ()), text


@pytest.mark.parametrize(
    "text",
    [
        *("31/02/2026", "14 March", "March 2026", "25:00", "12", "2026-03-14 21:05 EST"),
        *("0001-01-01", "01/02-2026", "21 14 June 2025", "0:30 pm", "21:05+99", "Sat 21:05"),
    ],
)
def test_what_is_no_time_is_refused(tmp_path, text):
    assert "Row 2: Time: " in refused("settle", _column(tmp_path, "time", text))


def test_day_and_month_are_settled_by_another_row_or_the_option(tmp_path):
    def first(*texts, **options):
        sheet = read(_column(tmp_path, "time", *texts), **options)
        return str(sheet.doubts[0] if sheet.doubts else next(iter(sheet.rounds)).when)

    assert first("01/02/2026", "13/02/2026") == "2026-02-01"
    assert first("01/02/2026", "01/13/2026") == "2026-01-02"
    assert first("01/02/2026", dates="mdy") == "2026-01-02"
    assert first("26/02/01", dates="ymd") == "2026-02-01"
    assert "dmy for Sunday 1 February 2026, or --dates mdy for Friday 2 Jan" in first("01/02/2026")
    assert "--dates" in first("01/02/2026", "13/02/2026", "01/13/2026")


def test_a_date_column_completes_the_time(tmp_path):
    [sheet_round] = read(save(tmp_path, FOLD | {"Date": "14.03.2026", "Time": "21:05"})).rounds
    assert str(sheet_round.when) == "2026-03-14 21:05:00"


@pytest.mark.parametrize(
    "text", ["Sat 14/03/2026 21:05", "Saturday, 2026-03-14 21:05", "14.03.2026 г. 21:05"]
)
def test_a_weekday_or_the_word_for_year_is_passed_over(tmp_path, text):
    [sheet_round] = read(_column(tmp_path, "time", text)).rounds
    assert str(sheet_round.when) == "2026-03-14 21:05:00"


def test_a_short_iso_date_is_not_taken_for_a_day_long_ago(tmp_path):
    [doubt] = read(_column(tmp_path, "time", "26-03-14")).doubts
    assert "dmy for Wednesday 26 March 2014, or --dates ymd for Saturday 14 March 2026" in str(
        doubt
    )
    sheet = read(_column(tmp_path, "time", "26-03-14", "14-03-26"))
    assert not sheet.doubts


def test_a_codec_that_is_no_code_page_is_refused(tmp_path):
    assert "not an encoding" in refused("settle", save(tmp_path, FOLD), "--encoding", "idna")


def test_a_reshuffle_cannot_put_a_discard_in_the_dealers_hand(tmp_path):
    row = FOLD | {"exchange": 1, "discards": "Qs", "reshuffled": "yes", "dealer": "Qs Qd 8c 6d 3s"}
    assert "Row 2: Q♠ is already among box 1's first five" in refused("settle", save(tmp_path, row))
