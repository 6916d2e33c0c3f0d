"""`python -m tools.languages` brings the catalogues up to date, and lists what is left to do."""

import pytest
from babel.messages import Catalog

from dealer_assist.text.language import languages
from tools.languages import catalogues
from tools.languages.unmarked import unmarked


@pytest.fixture(scope="module")
def template():
    return catalogues.source_messages()


@pytest.mark.parametrize("code", languages()[1:])
def test_no_message_is_missing_or_stale(template, code):
    assert list(catalogues.faults(catalogues.read_catalogue(code), template)) == []


def test_every_message_names_its_blanks_and_is_no_fragment(template):
    """A translator must be able to put the blanks in another order."""
    ids = (message.id for message in template if message.id)
    texts = [text for one in ids for text in ([one] if isinstance(one, str) else one)]
    assert len(texts) > 1000
    assert [text for text in texts if "{}" in text or "{0" in text or text != text.strip()] == []


def test_the_source_has_no_unmarked_english():
    files = catalogues.source_files()
    assert [f"{path}:{line} {text}" for path in files for line, text in unmarked(path)] == []


def test_each_kind_of_fault_in_a_catalogue_is_found():
    cards = ("{count} card", "{count} cards")
    template, catalogue = Catalog(), catalogues.new_catalogue("ru")
    for english in ("Fold", "Bet", "Deal", "Box {box}", cards):
        template.add(english)
    catalogue.add("Bet", "Бет", flags=["fuzzy"])
    catalogue.add("Deal", "Сдать")
    catalogue.add("Box {box}", "Бокс {бокс}")
    catalogue.add(cards, ("одна карта", "{count} карты", "{count} карт"))
    catalogue.add("Raise", "Рейз")
    assert list(catalogues.faults(catalogue, template)) == [
        "Missing: 'Fold'",
        "Missing: 'Bet'",
        "Its blanks differ from the English: 'Box {box}'",
        f"Its blanks differ from the English: {cards!r}",
        "Stale: 'Raise'",
    ]


def test_unmarked_english_is_found(tmp_path):
    lines = [
        'say("Undo", _("Deal"), "box_net")',
        'say(f"Box {box} folded.")',
        "# Not translated: it is stored.",
        'NAME = "House sheet"',
        'PAPER = "Letter"  # Not translated: it is stored.',
        'say("Fold")',
    ]
    (path := tmp_path / "source.py").write_text("\n".join(lines), encoding="utf-8")
    assert list(unmarked(path)) == [(1, "Undo"), (2, "Box {} folded."), (6, "Fold")]
