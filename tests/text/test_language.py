from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

from dealer_assist.game.money import Currency
from dealer_assist.text import _, language, ngettext, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.dates import long_day_text, moment_text

EURO = Currency("EUR", 2)
EVENING = datetime(2026, 3, 14, 21, 5, tzinfo=ZoneInfo("Europe/Riga"))


@pytest.fixture
def russian(tmp_path, monkeypatch):
    catalogue = Catalog("ru")
    catalogue.add(
        ("{count} hand", "{count} hands"), ("{count} рука", "{count} руки", "{count} рук")
    )
    catalogue.add("Bet", "Ставка", context="wager")
    path = tmp_path / "ru" / "LC_MESSAGES" / f"{language.DOMAIN}.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)
    monkeypatch.setattr(language, "CATALOGUES", str(tmp_path))
    language.use_language("ru")
    yield
    language.use_language("en")


def hands(count):
    return ngettext("{count} hand", "{count} hands", count).format(count=count_text(count))


def test_english():
    assert [hands(1), hands(1021)] == ["1 hand", "1,021 hands"]
    assert [EURO.column(-123400), EURO.text(123400, signed=True)] == ["−1,234.00", "+1,234"]
    assert moment_text(EVENING) == "14 Mar 2026, 21:05"
    assert long_day_text(EVENING) == "Saturday 14 March 2026"


def test_a_catalogue_gives_words_and_plurals(russian):
    assert [hands(21), hands(3), hands(11)] == ["21 рука", "3 руки", "11 рук"]
    assert [pgettext("wager", "Bet"), _("Bet")] == ["Ставка", "Bet"]


def test_amounts_and_dates_follow_the_language_but_what_programs_read_does_not(russian):
    assert EURO.text(123450) == "1\u00a0234,50"
    assert EURO.plain(123450) == "1234.50"
    assert long_day_text(EVENING) == "суббота 14 марта 2026"


def test_every_message_can_be_extracted_and_names_its_blanks():
    """A translator must be able to put the blanks in another order."""
    messages = [found[2] for found in extract_from_dir(Path(language.__file__).parents[1])]
    texts = [text for m in messages for text in ([m] if isinstance(m, str) else m) if text]
    assert texts
    assert [text for text in texts if "{}" in text or "{0" in text or text != text.strip()] == []
