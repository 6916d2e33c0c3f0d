from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.ranking import HANDS
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import KEYS, parse_rules, rules_text
from dealer_assist.rule_files import house_rules, read_rules, rules_from_text
from dealer_assist_seeds import HOUSE_RULES
from tests.memory_cap import run_capped


def test_the_house_sheet():
    rules = house_rules()
    assert [rules.bet_odds[hand] for hand in HANDS[1:]] == [1, 1, 2, 3, 4, 5, 7, 20, 50, 100]
    assert rules.bonus_odds == dict(zip(HANDS[5:], [50, 75, 100, 250, 500, 1500], strict=True))
    assert rules.exchange_fees == (1, 2, 3, 2, 1)
    assert (rules.bet_multiple, rules.ante_on_win) == (2, "paid")
    assert (rules.max_bet_payout, rules.max_bonus_payout) == (None, None)


def test_a_file_names_only_what_differs():
    rules = rules_from_text(
        "exchange_fees=[1.5,2,3,2,1]\nmax_bet_payout=99.5\n[bet_odds]\nstreet=6"
    )
    assert rules.exchange_fees[0] == Decimal("1.5")
    assert (rules.max_bet_payout, rules.bet_odds["straight"], rules.bet_odds["flush"]) == (
        9950,
        6,
        5,
    )
    assert rules.name == "House sheet, amended"


@pytest.mark.parametrize("path", sorted(HOUSE_RULES.parent.glob("*.toml")), ids=lambda p: p.name)
def test_stored_text_needs_no_defaults(path):
    rules = read_rules(path)
    assert parse_rules(rules_text(rules)) == rules


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("bet_multipel = 2", "Did you mean 'bet_multiple'"),
        ("[bet_odds]\nful_house = 7", "Did you mean 'full_house'"),
        ("[bet_odds]\nbet_multiple = 2", "move it above"),
        ("flush = 5", "belongs under"),
        ("bet_multiple = true", "must be a number"),
        ("bet_multiple = 0", "from 1 to 10"),
        ("exchange_fees = [1, 2]", "five fees"),
        ("exchange_fees = [1, 2, 3, 2, -1]", "0 to 100"),
        ("min_ante = 1000", "is above max_ante"),
        ("max_bet_payout = 0", "leave it out"),
        ("max_bet_payout = 1.0001", "more decimals"),
        ("max_bet_payout = 5.000", "max_bet_payout: 5.000 has too many decimals.* 5 or 5000"),
        ("decimals = 0\nlarge_win = 12.500", "12.5 or 12500"),
        ("chips = [1.000, 5]", "chips: 1.000 has too many decimals"),
        ("[bonus_odds]\nroyal_flush = 1.000", "royal_flush: 1.000 .* 1 or 1000"),
        ("chips = [2,500, 100]", "2,500 could be one chip or two"),
        ("chips = [\n 25, # green [new]\n 2,5,\n]", "2,5 could be one chip or two"),
        ("max_ante = 5,000", "no thousands separator"),
        ("boxes = 5\nmax_ante = 1.000.000\n", "no thousands separator"),
        ("m\u0430x_ante = 50", "is not Latin"),
        ("currency = '\u0415UR'", "only looks like a currency's code"),
        ("currency = '\uff25\uff35\uff32'", "only looks like a currency's code"),
        ("currency = 'EUR.'", "only looks like a currency's code"),
        ("```toml\nboxes = 5", "That line reads '```toml'"),
        ("max_bet_payout = nan", "finite"),
        ("ante_on_win = 'kept'", "paid"),
        ("bet_odds = 3", "must be a table"),
        ("boxes = ", "not valid TOML"),
    ],
)
def test_a_bad_rule_names_its_cause(text, said):
    with pytest.raises(Refusal, match=said):
        rules_from_text(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_notepad_saves_them(tmp_path, encoding):
    path = tmp_path / "rules.toml"
    path.write_bytes('name = "Зал"\r\nboxes = 5\r\n'.encode(encoding))
    assert (read_rules(path).name, read_rules(path).boxes) == ("Зал", 5)


VALUES = st.sampled_from(
    ["0", "-1", "2", "1.5", "1e999", "inf", "true", '""', '"x"', "[]", "[[1]]", "{}", "2020-01-01"]
) | st.sampled_from(
    ["{flush = 1e400}", "[1,1,1,1,1e-999]", "9" * 5000, "0x" + "f" * 5000, "[" * 999]
)


@given(st.dictionaries(st.sampled_from(KEYS), VALUES | st.text(max_size=8), max_size=2))
def test_any_file_gives_rules_or_a_refusal(values):
    try:
        rules = rules_from_text("\n".join(f"{key} = {value}" for key, value in values.items()))
    except Refusal as refusal:
        assert refusal.code == "bad_rules"
    else:
        assert parse_rules(rules_text(rules)) == rules


def test_letter_case_makes_no_other_rule_set():
    typed = rules_from_text('currency = "usd"\nante_on_win = "Push"')
    assert typed == rules_from_text('currency = "USD"\nante_on_win = "push"')


@pytest.mark.parametrize("text", ["bet_multiple =\u00a02", "ante_on_win = “push”"])
def test_pasted_characters_are_named_as_the_cause(text):
    with pytest.raises(Refusal, match=r"line 1.*no-break spaces or curly quotation marks"):
        rules_from_text(text)


def test_numbers_with_one_reading_are_read_and_stored():
    rules = rules_from_text(
        "decimals = 3\nmax_bet_payout = 5.000\nchips = [25,5,1]\n"
        "bet_multiple = 2.000\nexchange_fees = [1.125, 2,3,2,1]"
    )
    assert (rules.max_bet_payout, rules.chips) == (5000, (25000, 5000, 1000))
    assert (rules.bet_multiple, rules.exchange_fees[0]) == (2, Decimal("1.125"))
    assert "max_bet_payout = 5.000\n" in rules_text(rules)
    assert parse_rules(rules_text(rules)) == rules


COSTLY = {
    "key": ("a." * 32_000 + "a = 1", "over 200 dots"),
    "quoted key": ('"\u2028" . ' * 7_000 + "a = 1", "over 200 dots"),
    "section": ("[" + "a." * 16_000 + "a]\n" + "b." * 16_000 + "b = 1", "over 200 dots"),
    "many keys": ("".join(f"k{n}{'.a' * 200} = 1\n" for n in range(155)), "Unknown key"),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_deep_keys_are_refused_in_little_memory(tmp_path, kind):
    text, said = COSTLY[kind]
    (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    done = run_capped("settle", "unread.csv", "--rules", tmp_path / "rules.toml")
    assert done.returncode == 2 and said in done.stderr


@pytest.mark.parametrize("code", ["руб.", "zł", "kr.", "€", "US$"])
def test_a_currency_may_be_a_local_word(code):
    assert rules_from_text(f"currency = '{code}'").currency.code == code


def test_stored_rules_keep_a_currency_that_a_file_may_not_have():
    stored = rules_text(house_rules()).replace("EUR", "\u0415UR")
    assert rules_text(parse_rules(stored)) == stored


def test_an_empty_file_is_the_house_sheet_with_a_warning(tmp_path):
    path, told = tmp_path / "rules.toml", []
    path.touch()
    assert read_rules(path, told.append) == house_rules()
    assert told == [f"{path} is empty, so the house sheet applies."]


def test_a_run_of_chips_with_no_spaces_has_only_one_reading():
    assert rules_from_text("chips = [1,5,25, 100]").chips == (10000, 2500, 500, 100)
