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


JACKPOT = PAID_FIRST + '[jackpot]\nstake = 2\nstraight_flush = "10%"\nflush = 50\n'
PRIZES = f"""round,box,ante,Jackpot (€),meter,exchange,decision,first_cards,cards,dealer
1,1,10,yes,12345.67,,bet,,5h 6h 7h 8h 9h,{DEALER}
1,2,10,2.00,,1,fold,2c 4c 5c 9c Kc,,
1,3,10,x,,,fold,,,
1,4,10,no,500,,fold,,,
2,1,10,yes,,,bet,,mucked,Qs Jd 8c 6d 3s
"""
PRIZE_NETS = ["1232.57", "48.00", "-2.00", "0.00", "-2.00"]


def test_jackpot_stakes_prizes_and_shares(command):
    result = command("settle", JACKPOT, PRIZES, "--json")
    assert [box["jackpot"] for box in boxes(result)] == PRIZE_NETS
    assert "Row 5: The meter is ignored" in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("12345.67", "", "Row 2: Box 1 wins a share of the jackpot"),
        ("12345.67", "0", "Row 2: The jackpot meter's reading must be above zero"),
        ("2.00", "5", "Row 3: Box 2's jackpot stake must be 2"),
        ("2.00", "maybe", "Row 3: Jackpot (€): 'maybe' is not yes or no"),
    ],
)
def test_a_bad_jackpot_row_is_refused(command, old, new, cause):
    result = command("settle", JACKPOT, PRIZES.replace(old, new))
    assert result.exit_code == 2 and cause in result.stderr


def test_with_no_jackpot_its_column_is_named_and_not_read(command):
    sheet = f"round,box,ante,Jackpot,decision,cards,dealer\n1,1,10,5,bet,2h 5h 9h Jh Kh,{DEALER}\n"
    result = command("settle", "min_ante = 5", sheet)
    assert "'Jackpot' is ignored" in result.stderr
    assert "+110.00" in result.stdout and "Jackpot" not in result.stdout


def test_an_export_with_a_jackpot_settles_alike_and_adds_nothing(command, folder):
    command("import", JACKPOT, PRIZES, "--data", folder, "--training")
    exported = run("export", "--data", folder).stdout
    last = "training,first_cards,jackpot,meter,jackpot_net,adjustment,adjustment_day,adjustment_for"
    assert exported.partition("\n")[0].endswith(last)
    assert exported.count("jackpot_win") == 2
    again = command("settle", JACKPOT, exported, "--json")
    assert [box["jackpot"] for box in boxes(again)] == PRIZE_NETS and not again.stderr
    reread = command("import", JACKPOT, PRIZES.replace("12345.67", "12000"), "--data", folder)
    assert "another claim or meter reading" in reread.stderr
    assert run("export", "--data", folder).stdout == exported
