"""Hand sheets under the rules of other houses."""

import json

import pytest

from tests.support import run

PAID_FIRST = 'bonus_on_exchange = "paid_first"\n'
DEALER = "Qs Qd 8c 6d 3s"
CLAIM = f"""round,box,ante,bonus,exchange,decision,First cards,cards,dealer
1,1,10,5,1,bet,5h 6h 7h 8h 9d,5h 6h 7h 8h Kh,{DEALER}
"""


@pytest.fixture
def command(tmp_path):
    def command(name, rules, sheet, *more):
        (tmp_path / "rules.toml").write_text(rules)
        (tmp_path / "sheet.csv").write_text(sheet)
        return run(name, tmp_path / "sheet.csv", "--rules", tmp_path / "rules.toml", *more)

    return command


def boxes(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_first_cards_win_the_bonus_only_where_it_is_paid_first(command):
    [box] = boxes(command("settle", PAID_FIRST, CLAIM, "--json"))
    assert (box["bonus"], box["net"]) == ("250.00", "350.00")
    forfeited = command("settle", "min_ante = 5", CLAIM, "--json")
    assert boxes(forfeited)[0]["bonus"] == "-5.00"
    assert "'First cards' is ignored. These rules have no use for it." in forfeited.stderr


def test_a_forced_bet_needs_no_decision(command):
    sheet = CLAIM.replace(",bet,", ",,")
    assert boxes(command("settle", "forced_bet_after = [1]", sheet, "--json"))[0]["bet"] == "100.00"


@pytest.mark.parametrize(
    ("rules", "row", "cause"),
    [
        ("exchange_counts = [1]", ",2,fold,,", "cannot exchange 2 cards"),
        ("exchange_counts = []", ",1,fold,,", "these rules have no exchange"),
        ("forced_bet_after = [1]", ",1,fold,,", "must bet and cannot fold"),
        ("blind_boxes = false", "yes,,bet,,2h 5h 9h Jh Kh", "no blind boxes"),
        (PAID_FIRST, ",1,bet,5h 6h 7h,2h 5h 9h Jh Kh", "first five"),
        (PAID_FIRST, ",1,bet,5h 6h 7h 8h 9d,2h 5h 9h Jh Kh", "Box 1"),
        (PAID_FIRST, ",,bet,5h 6h 7h 8h 9d,2h 5h 9h Jh Kh", "none were exchanged"),
    ],
)
def test_what_the_rules_forbid_is_refused_by_row_and_cause(command, rules, row, cause):
    header = "round,box,ante,bonus,blind,exchange,decision,first_cards,cards,dealer"
    result = command("settle", rules, f"{header}\n1,1,10,5,{row},{DEALER}\n")
    assert result.exit_code == 2 and "Row 2" in result.stderr and cause in result.stderr


def test_a_claim_added_on_paper_after_the_import_is_pointed_out(command, folder):
    command(
        "import", PAID_FIRST, CLAIM.replace("5h 6h 7h 8h 9d", ""), "--data", folder, "--training"
    )
    assert "another claim" in command("import", PAID_FIRST, CLAIM, "--data", folder).stderr
