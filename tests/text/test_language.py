from datetime import datetime
from zoneinfo import ZoneInfo

from dealer_assist.background.processes import in_process
from dealer_assist.background.threads import in_thread
from dealer_assist.game.money import Currency
from dealer_assist.text.amounts import number_text, percent_text
from dealer_assist.text.dates import long_day_text, moment_text
from dealer_assist.text.language import (
    current_language,
    language_name,
    languages,
    speaking,
    use_language,
)
from dealer_assist.text.phrases import boxes_text, listed
from tests.text.pseudo import english_in, is_translated

EURO = Currency("EUR", 2)
EVENING = datetime(2026, 3, 14, 21, 5, tzinfo=ZoneInfo("Europe/Riga"))


def two_boxes(report):
    return boxes_text(2)


def test_english():
    assert [boxes_text(1), boxes_text(1021)] == ["1 box", "1,021 boxes"]
    assert [EURO.column(-123400), EURO.text(123400, signed=True)] == ["−1,234.00", "+1,234"]
    assert [number_text(-1234.56, 1), percent_text(0.006886, 2)] == ["−1,234.6", "0.69%"]
    assert moment_text(EVENING) == "14 Mar 2026, 21:05"
    assert long_day_text(EVENING) == "Saturday 14 March 2026"
    assert listed([1, 2, 3]) == "1, 2 and 3"


def test_russian_has_three_plurals(russian):
    assert [boxes_text(21), boxes_text(3), boxes_text(11)] == ["21 бокс", "3 бокса", "11 боксов"]


def test_amounts_and_dates_follow_the_language_but_what_programs_read_does_not(russian):
    assert EURO.text(123450) == "1\u00a0234,50"
    assert EURO.plain(123450) == "1234.50"
    assert long_day_text(EVENING) == "суббота 14 марта 2026"
    assert listed([1, 2, 3], "or") == "1, 2 или 3"


def test_each_language_is_named_in_its_own_words():
    assert {"English", "Русский"} <= set(map(language_name, languages()))


def test_one_file_adds_a_language(foreign):
    assert foreign in languages()
    assert is_translated(boxes_text(2)) and not english_in(boxes_text(2))


def test_a_language_that_is_not_shipped_is_english():
    use_language("tlh")
    assert (current_language(), boxes_text(2)) == ("en", "2 boxes")


def test_work_speaks_the_language_in_which_it_was_started():
    with speaking("ru"):
        tasks = [in_thread(two_boxes), in_process(two_boxes)]
    assert boxes_text(2) == "2 boxes"
    assert [task.result() for task in tasks] == ["2 бокса", "2 бокса"]
