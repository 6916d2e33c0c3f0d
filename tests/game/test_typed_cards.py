import pytest

from dealer_assist.game.cards import parse_cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.typed_cards import parse_typed_cards


@pytest.mark.parametrize(
    "typed",
    ["As Kh Qd Jc Th", "Фы Лр Йв Ос Ер", "фылрйвос10р", "Ап, Кч, Дб, Вт, 10ч", "А♠ К ♥ Д♦ В♣ 10♥"],
)
def test_cards_are_read_under_either_layout(typed):
    assert parse_typed_cards(typed) == parse_cards("As Kh Qd Jc Th")


@pytest.mark.parametrize("typed", ["Т♠", "Кч тп", "Тs", "ТтКт", "Ты"])
def test_the_russian_ace_is_never_taken_for_a_ten(typed):
    with pytest.raises(Refusal, match="could be a ten or an ace"):
        parse_typed_cards(typed)
