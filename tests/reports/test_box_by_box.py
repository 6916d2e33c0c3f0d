"""What reports say of boxes paid in their turn, swept hands, withdrawn flags and gaps."""

import csv
from dataclasses import replace

import pytest

from dealer_assist.analysis.what_if import WhatIf
from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.evidence.checking import check_evidence
from dealer_assist.integrity.evidence.making import evidence_for
from dealer_assist.integrity.evidence.wording import hand_lines
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services.configure import save_settings
from dealer_assist.services.station import Credentials
from dealer_assist.statements.attention import Concern, needs_attention
from dealer_assist.statements.timeline import timeline
from tests.integrity import outsider
from tests.reports.reading import report
from tests.support import APPROVED, SETTINGS, enter, play, run, training_table

FLUSH, LOSER = "2h 5h 9h Jh Kh", "2c 2d 7s 9c Td"


def open_dealer(table):
    table.do(do.PlaceStakes(tuple(do.Stake(n, 1000) for n in (1, 2, 3))))
    enter(table, "3s")
    table.do(do.RestBet())
    enter(table, "Qs Qd 8c 6d")


def busy_round(table):
    """Box 3 is paid for a flush that was none, box 2 is swept, and box 1 objects and relents."""
    open_dealer(table)
    enter(table, FLUSH)
    table.do(do.Sweep(2), APPROVED)
    table.do(do.ReplaceCard(3, "5h", "5d"), APPROVED)
    table.do(do.RecordPayment(3, -3000), APPROVED)
    enter(table, LOSER)
    table.do(do.FlagDispute(1))
    table.do(do.WithdrawDispute(1))
    return table.do(do.Pay())


def test_an_undo_does_not_strike_out_the_payment_before_it(table):
    open_dealer(table)
    enter(table, FLUSH)
    enter(table, LOSER)
    steps = timeline(table.do(do.Undo()), str)[-3:]
    shown = "Box 2 shows 2♣ 2♦ 7♠ 9♣ 10♦. Results shown: box 2: −30."
    assert [(step.text, step.undone) for step in steps] == [
        ("Payment of box 3 confirmed.", False),
        (shown, True),
        (f"Undo of “{shown}”", False),
    ]


def test_the_hand_and_the_exceptions_tell_what_happened(table, folder):
    busy_round(table)
    hand, exceptions = report(folder, "round", number=1), report(folder, "exceptions")
    for sentence in (
        "The result of box 3 was +110, and is corrected to −30. "
        "The dealer then took 140 from the player.",
        "Box 2 lost, and its cards were not recorded.",
        "The dispute flag on box 1 is withdrawn.",
        "Change after payment: approved by",
    ):
        assert sentence in hand
        assert sentence in exceptions
    assert "moved no chips" not in hand
    assert "Lost hands with no cards 1" in exceptions
    assert "Overpayments 0" in exceptions


def test_a_correction_that_moved_nothing_is_an_overpayment(table, folder):
    open_dealer(table)
    enter(table, FLUSH)
    enter(table, LOSER)
    table.do(do.ReplaceCard(3, "5h", "4h"), APPROVED)
    table.do(do.ReplaceCard(3, "4h", "5d"), APPROVED)
    exceptions = report(folder, "exceptions")
    assert "The result of box 3 was +110 before the correction too." in exceptions
    assert "is corrected to −30. No chips are recorded as moved" in exceptions
    table.do(do.Sweep(1), APPROVED)
    table.do(do.Pay())
    assert "Overpayments 1 +140.00" in report(folder, "exceptions")


def test_a_win_undone_and_swept_gives_the_result_shown_before(table, folder):
    open_dealer(table)
    enter(table, FLUSH)
    table.do(do.Undo())
    table.do(do.Sweep(3), APPROVED)
    assert "Shown before: box 3: +110." in report(folder, "exceptions")


@pytest.mark.parametrize(
    ("box", "net", "said"),
    [
        (1, -3000, "The dispute flag on box 1 was withdrawn."),
        (2, -3000, "lost, cards not recorded"),
        (3, -3000, "Box 3 was paid in its turn"),
    ],
)
def test_a_players_copy_tells_of_their_box_alone(table, box, net, said):
    log = busy_round(table)
    evidence = evidence_for(table.station.journal, 1, box)
    lines = "\n".join(hand_lines(check_evidence(evidence).hand))
    told = " ".join([lines, *(step.text for step in timeline(log, str, box))]).lower()
    assert said in lines
    assert [n for n in (1, 2, 3) if f"box {n}" in told] == [box]
    assert outsider.verify_evidence(evidence)[0] == {box: net}


def test_a_gap_and_the_round_that_it_closed(table, folder):
    open_dealer(table)
    enter(table, FLUSH)
    assert "Gaps in the record" not in report(folder, "day")
    table.note_gap(5, APPROVED)
    for kind in ("shift", "day", "period", "exceptions"):
        assert "About 5 rounds went unrecorded (“Checked on camera”)." in report(folder, kind)
    assert "Unfinished rounds 1" in report(folder, "exceptions")
    hand = report(folder, "round", number=1)
    assert "Closed unfinished" in hand
    assert "Payment confirmed" not in hand
    assert "The round was closed unfinished." in run("verify", hand.path).stdout
    assert outsider.verify_journal(folder / "journal.db") == {1: {3: 11000}}


def test_hands_that_a_dealer_may_sweep_are_counted_but_are_no_exception(folder, clock, tmp_path):
    table = training_table(folder, clock, settings=replace(SETTINGS, lost_without_supervisor=True))
    with table.station:
        open_dealer(table)
        table.do(do.Sweep(3))
        table.do(do.Sweep(2))
        enter(table, LOSER)
        table.do(do.Pay())
    for kind in ("shift", "day", "period"):
        assert "2 hands were entered as lost" in report(folder, kind)
    assert "not recorded" not in report(folder, "exceptions")
    run("export", "--data", folder, "-o", tmp_path / "play.csv")
    with (tmp_path / "play.csv").open(encoding="utf-8-sig") as file:
        assert [row["cards"] for row in csv.DictReader(file)] == [LOSER, "lost", "lost"]


def test_changes_of_the_showdown_settings_are_in_words(table, folder):
    play(table)
    changed = replace(
        table.station.house.settings,
        showdown_from_lowest=True,
        lost_without_supervisor=True,
        chip_colours=((2500, "#008000"),),
    )
    save_settings(table.station, changed, Credentials("manager"))
    assert (
        "the showdown's first box from the highest to the lowest; "
        "who may record a lost hand without its cards from a supervisor to the dealer alone; "
        "colour of the 25 chip from none to #008000."
    ) in report(folder, "exceptions")


def test_the_attention_list_follows_each_flag(table, folder, clock):
    def flagged():
        with Records(folder) as records:
            day = table.station.today()
            items = needs_attention(records, Cases(records.journals), day, clock())
        return {item.hand[2] for item in items if item.concern is Concern.FLAG}

    open_dealer(table)
    for command, boxes in (
        (do.FlagDispute(3), {3}),
        (do.FlagDispute(1), {1, 3}),
        (do.WithdrawDispute(3), {1}),
        (do.WithdrawDispute(1), set()),
        (do.FlagDispute(3), {3}),
    ):
        table.do(command)
        assert flagged() == boxes


def test_a_swept_hand_is_not_supposed_to_lose_to_other_cards(table):
    swept = WhatIf.of(busy_round(table).state, 2)
    assert swept.settled()[0].net == -3000
    with pytest.raises(Refusal, match="cards are needed"):
        swept.with_card(7, "4c").settled()
