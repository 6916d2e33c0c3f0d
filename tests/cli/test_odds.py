import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from dealer_assist.cli import program
from dealer_assist.rule_files import house_rules, read_rules
from tests.analysis.odds.canned import can_odds


def odds(*arguments):
    return CliRunner().invoke(program, ["odds", *map(str, arguments)])


def rule_file(tmp_path, text):
    path = tmp_path / "rules.toml"
    path.write_text(text, encoding="utf-8")
    return path


def test_json_is_one_object_and_no_database_appears():
    can_odds(house_rules(), 1)
    found = json.loads(odds("--json").stdout)
    assert found.pop("variance").keys() == {
        "blind",
        "no_exchange",
        "one_card",
        "best_play",
        "bonus",
    }
    assert found == {
        "blind": 4,
        "no_exchange": 3,
        "one_card": 2,
        "best_play": 1,
        "bonus": pytest.approx(43.546034),
        "best_play_error": 0,
        "ante": "5.00",
        "bonus_stake": "1.00",
    }
    assert not Path(os.environ["DEALER_ASSIST_DATA"]).exists()


def test_the_text_says_which_ante_was_used(tmp_path):
    path = rule_file(tmp_path, "max_bet_payout = 10000")
    can_odds(read_rules(path), 1)
    can_odds(read_rules(path), 21, ante=50000)
    usual, highest = odds("--rules", path).stdout, odds("--rules", path, "--ante", 500).stdout
    assert "an Ante of 5 and" in usual and "21.000000%" not in usual
    assert "an Ante of 500 and" in highest and "21.000000%" in highest
    assert "never pays" in usual and "sampled" not in usual and "Warning" not in usual


def test_sampling_is_labelled_and_a_losing_house_is_warned(tmp_path):
    path = rule_file(tmp_path, "exchange_fees = [0, 0, 0, 0, 0]\nbonus_odds.straight = 200")
    can_odds(read_rules(path), -40, error=0.012)
    text = odds("--rules", path).stdout
    assert "sampled, ±0.012" in text and "never pays" not in text
    assert "ahead on the main game" in text and "ahead on the bonus" in text


def test_an_ante_outside_the_limits_is_answered_with_a_warning():
    can_odds(house_rules(), 1)
    result = odds("--ante", 9000, "--json")
    assert json.loads(result.stdout)["ante"] == "9000.00"
    assert "outside the limits" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--ante", "0"], "above zero"),
        (["--ante", "-5"], "above zero"),
        (["--ante", "ten"], "not an amount"),
        (["--ante", "9" * 40], "too large"),
        (["--rules", "no-such-file.toml"], "Cannot read"),
    ],
)
def test_bad_input(arguments, cause):
    result = odds(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_jackpot_has_its_fixed_return_and_the_meter_at_which_it_breaks_even(tmp_path):
    prizes = "four_of_a_kind = 500\nfull_house = 250\nflush = 100\n"
    shares = 'royal_flush = "100%"\nstraight_flush = "10%"'
    path = rule_file(tmp_path, f"[jackpot]\nstake = 1\n{prizes}{shares}")
    can_odds(read_rules(path), 1)
    found = json.loads(odds("--json", "--rules", path).stdout)["jackpot"]
    # 2,598,960 stakes less 1,758,800 in fixed prizes, over 4 + 36 / 10 meters.
    assert found == {
        "stake": "1.00",
        "fixed_return": pytest.approx(0.6767, abs=5e-5),
        "break_even_meter": "110547.37",
    }
    assert "breaks even when the meter shows 110,547.37 EUR" in odds("--rules", path).stdout
