import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.cards import DECK, cards_label, parse_cards
from dealer_assist.game.refusal import Refusal


@pytest.mark.parametrize(
    "text",
    [
        "As Th 2d",
        "AS 10H 2D",
        "as,10h,2d",
        "AsTh2d",
        "A♠10♥2♦",
        " A♠\ufe0f,\u00a0T♡; 2♢ ",
        "A ♠ 10 ♥ 2 ♦",
    ],
)
def test_spellings(text):
    assert parse_cards(text) == ("As", "Th", "2d")


@pytest.mark.parametrize("text", ["1s", "Ax", "A", "11h", "As K", "♠A"])
def test_what_is_not_a_card_is_named(text):
    with pytest.raises(Refusal, match="is not a card"):
        parse_cards(text)


def test_labels_read_back():
    assert parse_cards(cards_label(DECK)) == DECK


@given(st.text("AaKT1029shdcS♠♥ ,;x\0") | st.text())
def test_any_text_gives_cards_or_a_refusal(text):
    try:
        assert set(parse_cards(text)) <= set(DECK)
    except Refusal as refusal:
        assert refusal.code == "not_a_card"
