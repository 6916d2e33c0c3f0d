import json
import os
from pathlib import Path

import pytest

from tests.sheets.samples import FOLD, POWER_CUT, WIN, WORKED_HANDS, refused, save, settled
from tests.support import run


def test_the_worked_hands_settle_as_a_separate_program_says():
    expected = WORKED_HANDS.with_suffix(".expected.jsonl").read_text().splitlines()
    result = run("settle", WORKED_HANDS, "--json")
    expected = [line.replace('"net"', '"jackpot": "0.00", "net"') for line in expected]
    assert result.stdout.splitlines() == expected
    assert result.stderr == "Warning: The column 'note' is ignored.\n"
    assert not Path(os.environ["DEALER_ASSIST_DATA"]).exists()


def test_plain_output_explains_each_box_and_gives_totals():
    result = run("settle", POWER_CUT)
    text = " ".join(result.stdout.split())
    assert "Both hold a pair of fives; the king beats the queen. Bet 20 pays 1:1." in text
    assert "Really paid +145: 100 too little." in text
    assert "Totals for 5 rounds, 16 boxes" in text
    assert "Players' net +573.50 House result −573.50 Underpaid 100.00" in text
    assert result.stderr.splitlines() == [
        "Warning: The column 'note' is ignored.",
        "Warning: Row 1: Left out: above the header.",
    ]


def test_a_rule_file_applies(tmp_path):
    (tmp_path / "rules.toml").write_text('ante_on_win = "push"\n[bet_odds]\nflush = 6\n')
    [box] = settled(save(tmp_path, WIN), "--rules", tmp_path / "rules.toml")
    assert (box["ante"], box["bet"], box["net"]) == ("0.00", "120.00", "120.00")


def test_interleaved_rounds_come_out_in_the_order_of_the_sheet(tmp_path):
    order = [("b", 3), ("a", 2), ("c", 1), ("a", 1), ("b", 1), ("d", 7)]
    rows = [FOLD | {"round": label, "box": box} for label, box in order]
    rows[0] = WIN | {"round": "b", "box": 3, "dealer": ""}
    rows[4]["dealer"] = WIN["dealer"]
    results = settled(save(tmp_path, *rows))
    assert [(box["round"], box["box"]) for box in results] == order
    assert results[0]["net"] == "110.00"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cards": "Qs 5h 9h Jh Kh"}, "Q♠ is already in the dealer's hand"),
        ({"cards": "2h 2h 9h Jh Kh"}, "2♥ is twice in box 1's hand"),
        ({"cards": "2h 5h 9h Jh"}, "must be 5 cards in box 1's hand, not 4"),
        ({"cards": "2h 5h 9h Jh 1h"}, "'1h' is not a card"),
        ({"cards": "2? 5? 9? J? K?"}, "lost its suit symbols"),
        ({"dealer": "Qs"}, "must be 5 cards in the dealer's hand, not 1"),
        ({"dealer": ""}, "the dealer's cards are needed"),
        ({"cards": ""}, "cards are needed: the dealer qualifies"),
        ({"cards": "mucked"}, "cards are needed: the dealer qualifies"),
        ({"cards": "", "bonus": 5, "dealer": "As Qd Jc 9h 8s"}, "its bonus is live"),
        ({"blind": "yes", "decision": "fold"}, "blind, so it cannot fold or exchange"),
        ({"blind": "yes", "exchange": 1}, "blind, so it cannot fold or exchange"),
        ({"exchange": 5, "decision": "fold"}, "must bet"),
        ({"exchange": 6}, "0 to 5 cards"),
        ({"exchange": 1, "discards": "2h"}, "2♥ is already in box 1"),
        ({"exchange": 2, "discards": "2c"}, "must be 2 cards in box 1's discards"),
        ({"discards": "2c"}, "must say how many"),
        ({"decision": "buy", "exchange": 1}, "missing after an exchange"),
        ({"decision": "buy 2, bet", "exchange": 1}, "buys 2"),
        ({"decision": "stay"}, "'stay' is not bet, fold or void"),
        ({"decision": ""}, "Decision is missing"),
        ({"ante": 0}, "Ante must be positive"),
        ({"ante": -10}, "Ante must be positive"),
        ({"bonus": -1}, "bonus stake must be positive"),
        ({"ante": ""}, "Ante is missing"),
        ({"box": 8}, "no box 8"),
        ({"box": "1.5"}, "not a whole number"),
        ({"round": ""}, "Box 1 is in round 0 twice"),
        ({"cards": "lost", "dealer": "As Qd Jc 9h 8s"}, "say lost, but the dealer has no game"),
        ({"cards": "lost", "decision": "fold"}, "say lost, but the box folded"),
        ({"cards": "lost", "dealer": ""}, "the dealer's cards are needed"),
        ({"blind": "maybe"}, "not yes or no"),
        ({"time": "last night"}, "not a date or time"),
    ],
)
def test_an_impossible_row_is_refused_with_its_row_and_cause(tmp_path, change, cause):
    message = refused("settle", save(tmp_path, FOLD | {"round": "0"}, WIN | change))
    assert "1 bad row," in message
    assert "Row 3: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"box": 1}, "Box 1 is in round 1 twice: see row 2"),
        ({"cards": "2h 3c 4c 5c 7d"}, "2♥ is already in box 1"),
        ({"dealer": "Qs Qd 8c 6d 4s"}, "differ from Q♠ Q♦ 8♣ 6♦ 3♠ in row 2"),
        ({"time": "2026-03-14 23:00"}, "far from that of row 2"),
    ],
)
def test_rows_of_one_round_must_agree(tmp_path, second, cause):
    path = save(tmp_path, WIN | {"time": "2026-03-14 21:00"}, FOLD | {"box": 2} | second)
    message = refused("settle", path)
    assert "Row 3: " in message
    assert cause in message


def test_bad_rows_are_listed_together_as_a_spreadsheet_numbers_them(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text(
        'Table 3\n\nround,box,ante,decision,note\n1,1,x,fold,"two\nlines"\n\n'
        "2,1,10,fold,\n3,9,10,fold,\n2,1,10,fold,\n"
    )
    lines = refused("settle", path).splitlines()
    assert [line.split(":")[0].strip() for line in lines[1:4]] == ["Row 4", "Row 7", "Row 8"]


def test_warnings_leave_the_json_clean(tmp_path):
    rows = [FOLD | {"box": box, "player": "Ann"} for box in (1, 2, 3)]
    result = run("settle", save(tmp_path, *rows, FOLD | {"box": 4, "ante": 501}), "--json")
    assert [json.loads(line)["net"] for line in result.stdout.splitlines()][2:] == [
        "-10.00",
        "-501.00",
    ]
    assert "Row 4: Ann has more than 2 open boxes" in result.stderr
    assert "Row 5: Ante 501 is outside the limits" in result.stderr


@pytest.mark.parametrize(
    ("words", "outcome", "fee"),
    [
        ({"decision": "Pass"}, "fold", "0.00"),
        ({"decision": "CLOSE."}, "win", "0.00"),
        ({"decision": "buy 3, bet"}, "win", "-30.00"),
        ({"decision": "Buy 2 then pass"}, "fold", "-20.00"),
        ({"decision": "buy 5"}, "win", "-10.00"),
        ({"Buy": "2 cards"}, "win", "-20.00"),
        ({"decision": "", "blind": "Y"}, "win", "0.00"),
        ({"decision": "misdeal", "exchange": 3}, "void", "0.00"),
    ],
)
def test_the_words_of_the_house_sheet_are_understood(tmp_path, words, outcome, fee):
    [box] = settled(save(tmp_path, WIN | words))
    assert (box["outcome"], box["fee"]) == (outcome, fee)


def _full_table(others_buy):
    """Box 1 discards the 2♥, and box 7 ends up holding it."""
    first = FOLD | {"exchange": 1, "discards": "2h"}
    others = [FOLD | {"box": box, "exchange": others_buy} for box in range(2, 7)]
    return first, *others, WIN | {"box": 7, "exchange": 2}


def test_a_discard_comes_back_only_once_the_deck_has_run_out(tmp_path):
    assert settled(save(tmp_path, *_full_table(2)))[6]["net"] == "90.00"
    assert "among box 1's discards" in refused("settle", save(tmp_path, *_full_table(1)))


def test_a_reshuffle_puts_no_discard_in_a_hand_that_drew_nothing(tmp_path):
    *rows, last = _full_table(3)
    assert "among box 1's discards" in refused(
        "settle", save(tmp_path, *rows, last | {"exchange": 0})
    )


def test_the_dealer_may_be_short_of_cards_only_where_nobody_bet(tmp_path):
    void = FOLD | {"round": 2, "decision": "void", "dealer": "As Kd 3c"}
    results = settled(save(tmp_path, FOLD | {"dealer": "As"}, void))
    assert [(box["net"], box["dealer_hand"]) for box in results] == [
        ("-10.00", None),
        ("0.00", None),
    ]
    assert "not 3" in refused("settle", save(tmp_path, void | {"decision": "fold"}))


def test_missing_cards_are_traced_to_a_missing_column(tmp_path):
    row = FOLD | {"decision": "bet", "Karten": WIN["cards"], "dealer": WIN["dealer"]}
    assert "The sheet has no 'cards' column." in refused("settle", save(tmp_path, row))
