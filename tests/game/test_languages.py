import pytest

from dealer_assist.analysis.odds.terms import hand_patterns
from dealer_assist.game.basis import Basis, house_assumptions
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.events import ApprovalKind, VoidCause
from dealer_assist.game.explanation import describe, explain
from dealer_assist.game.facts import problems
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import rules_text
from dealer_assist.game.settlement import Action, Outcome, Wager
from dealer_assist.rule_files import house_rules, ready_rules, rules_from_text, rules_name
from dealer_assist.text.language import speaking
from tests.support import cards
from tests.text.pseudo import english_in

EUR, KWD = Currency("EUR", 2), Currency("KWD", 3)
SHARE = 'max_bet_payout = 500\n[jackpot]\nstake = 1\nroyal_flush = "12.5%"'


def test_every_name_and_rule_is_translated(foreign):
    kinds = (Hand, Wager, Outcome, Action, Decision, VoidCause, ApprovalKind)
    texts = [
        *(each.label for kind in kinds for each in kind),
        *(basis.rule for basis in Basis),
        *(text for pair in house_assumptions(rules_from_text(SHARE)) for text in pair),
        *(rules_name(f"{name}, amended") for name in ready_rules()),
        *{describe(hand) for hand, _ways in hand_patterns()},
    ]
    assert english_in(" ".join(texts)) == []


def test_a_name_that_a_house_typed_stays(russian):
    assert rules_name("French room") == "French room"


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("Qs 9d 7c 4d 2s", "старшая карта — дама"),
        ("As Kd 7c 4d 2s", "туз-король"),
        ("Ks Kd 7c 4d 2s", "пара королей"),
        ("Js Jd 4c 4d As", "две пары, валеты и четвёрки"),
        ("8s 8d 8c 4d 2s", "тройка восьмёрок"),
        ("As Kd Qc Jd Ts", "стрит до туза"),
        ("As 2d 3c 4d 5s", "стрит до пятёрки"),
        ("Js 9s 7s 4s 2s", "флеш до валета"),
        ("2s 2d 2c Ad As", "фул-хаус из трёх двоек и двух тузов"),
        ("Qs Qd Qc Qh 2s", "каре дам"),
        ("Ks Qs Js Ts 9s", "стрит-флеш до короля"),
    ],
)
def test_ranks_take_their_russian_endings(russian, hand, name):
    assert describe(cards(hand)) == name


@pytest.mark.parametrize(
    ("player", "dealer", "told"),
    [
        ("Ks Kd Ac 4d 2s", "Kh Kc Qc 4h 2h", "пара королей; туз игрока старше дамы дилера."),
        ("Js Jd 4c 4d 2s", "Jh Jc 4h 4s Kh", "четвёрки; король дилера старше двойки игрока."),
        ("Js Jd 5c 5d 2s", "Jh Jc 4h 4s Kh", "валеты и четвёрки: выигрывает игрок."),
        ("As Ks Qs Js Ts", "Qh 9c 7h 4h 2h", "(роял-флеш), это 12,5"),
    ],
)
def test_a_russian_explanation(russian, player, dealer, told):
    box = Box(1, 1000, decision=Decision.BET, shown=cards(player), jackpot=100, meter=10**6)
    assert told in explain(rules_from_text(SHARE), box, cards(dealer))


@pytest.mark.parametrize("field", ["shown", "first_cards", "discards", "drawn"])
@pytest.mark.parametrize("held", ["2s 2s", "2s 3s", "As 2s 3s 4s 5s"])
def test_impossible_cards_are_refused_in_the_language(foreign, field, held):
    box = Box(1, 1000, exchange=1)._replace(**{field: cards(held)})
    found = [problem.refusal.message for problem in problems(house_rules(), [box], cards("As"))]
    assert found
    assert english_in(" ".join(found)) == []


def test_stored_rules_are_the_same_in_any_language(foreign):
    text = rules_text(rules_from_text(SHARE))
    with speaking("en"):
        assert rules_text(rules_from_text(SHARE)) == text
    assert 'name = "House sheet, amended"' in text
    assert '"12.5%"' in text


@pytest.mark.parametrize("currency", [Currency("JPY", 0), EUR, KWD], ids=lambda c: c.code)
@pytest.mark.parametrize("amount", [0, 5, 1250, -123450, 100000, 1250000, 10**12])
def test_what_a_russian_sees_reads_back(russian, currency, amount):
    for text in (currency.text(amount), currency.column(amount, signed=True)):
        assert currency.parse(text) == amount


@pytest.mark.parametrize("code", ["en", "ru"])
def test_any_space_may_set_off_thousands_and_nothing_else(code):
    with speaking(code):
        for space in " \u00a0\u2007\u2009\u202f":
            assert EUR.parse(f"1{space}234,50") == 123450
        for unclear in ("12 50", "1 2345", "12, 50", "0 500", "1,234", "1.234,50"):
            with pytest.raises(Refusal):
                EUR.parse(unclear)


def test_thousands_as_english_shows_them_are_not_taken_for_three_decimals():
    with pytest.raises(Refusal, match="1,250 is unclear"):
        KWD.parse(KWD.text(1250 * KWD.unit))
