"""The showdown as a dealer deals it: one box opened, paid and swept before the next."""

from dataclasses import replace

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.events import ApprovalKind, VoidCause
from dealer_assist.game.payment import box_to_put_right, still_owed
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Stage, next_step
from dealer_assist.journal.events.shifts import RoundsUnrecorded
from dealer_assist.journal.faults import WriteFailed
from dealer_assist.journal.index import Flag
from dealer_assist.queries.boxes import boxes_where
from dealer_assist.services.approval import ApprovalNeeded
from tests.integrity.tampering import edit, first_finding, own_key, rebuild
from tests.support import APPROVED, SETTINGS, cards, deal, enter, run, training_table

FLUSH, FOURS, KINGS, ACES = "2h 5h 9h Jh Kh", "4c 4d 7s Tc As", "Kc Kd 2s 3d 7c", "Ac Ad 5c 6h 9s"
NO_GAME = "Qs Td 8c 6d"


def open_dealer(table, boxes=(1, 2, 3), dealer="Qs Qd 8c 6d", folds=(), ante=1000, bonus=()):
    table.do(do.PlaceStakes(tuple(do.Stake(n, ante, 100 * (n in bonus)) for n in boxes)))
    enter(table, "3s")
    for number in boxes:
        table.do(do.Decide(number, Decision.FOLD if number in folds else Decision.BET))
    return enter(table, dealer).state


def turn(state):
    return state.in_hand, next_step(state).box


def needs(table, command):
    return [(need.matter, need.box) for need in table.check(command).needs]


def rows(table):
    assert run("verify", "--data", table.station.folder).exit_code == 0
    return {row.box: row for row in boxes_where(table.station.journal, "1")}


def test_each_result_is_recorded_in_its_turn_and_paid_by_the_next_hand(table):
    assert turn(open_dealer(table, (1, 2, 3, 4), folds=[3])) == ([], 4)
    state = enter(table, FLUSH).state
    assert (turn(state), state.computed[4].net, state.paid(4)) == (([4], 2), 11000, None)
    state = table.do(do.PayBoxes()).state
    assert (turn(state), state.paid(4)) == (([], 2), 11000)
    enter(table, FOURS)
    state = enter(table, KINGS).state
    assert (turn(state), state.paid(2)) == (([3, 1], None), -3000)
    table.do(do.Pay())
    assert {n: row.paid for n, row in rows(table).items()} == {
        1: 3000,
        2: -3000,
        3: -1000,
        4: 11000,
    }


def test_a_setting_reverses_the_order(folder, clock):
    table = training_table(folder, clock, settings=replace(SETTINGS, showdown_from_lowest=True))
    with table.station:
        assert turn(open_dealer(table)) == ([], 1)
        assert turn(enter(table, FLUSH).state) == ([1], 2)


def test_after_a_box_out_of_turn_comes_its_neighbour(table):
    open_dealer(table, (1, 3, 5, 7))
    assert turn(table.do(do.ShowHand(5, cards(FLUSH))).state) == ([5], 3)
    assert turn(enter(table, FOURS).state) == ([3], 1)
    assert turn(enter(table, KINGS).state) == ([1], 7)


def test_with_no_game_boxes_are_paid_as_the_turn_passes_them(table):
    assert turn(open_dealer(table, (1, 2, 3, 4, 5), NO_GAME, bonus=(2, 4))) == ([5], 4)
    assert turn(table.do(do.Muck(4)).state) == ([4, 3], 2)
    assert turn(enter(table, FLUSH).state) == ([2, 1], None)


def test_a_typo_is_a_plain_undo_until_the_box_is_paid(table):
    open_dealer(table)
    enter(table, FOURS)
    assert turn(table.do(do.Undo()).state) == ([], 3)
    enter(table, FLUSH)
    enter(table, KINGS)
    state = table.do(do.Undo()).state
    assert (turn(state), state.paid(3)) == (([], 2), 11000)
    with pytest.raises(Refusal, match="Only a correction"):
        table.do(do.Undo())


@pytest.mark.parametrize(
    ("command", "box"),
    [
        (do.ReplaceCard(3, "Kh", "Ks"), 3),
        (do.SwapCards("Kh", "As"), 3),
        (do.RecordPayment(3, 500), 3),
        (do.VoidBox(3), 3),
        (do.VoidRound(VoidCause.FOULED_DECK), 3),
        (do.Decide(3, Decision.FOLD), 3),
        (do.PlaceStakes((do.Stake(1, 1000), do.Stake(2, 1000), do.Stake(3, 2000))), 3),
        (do.ReplaceCard(None, "Qd", "Jd"), None),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_change_to_a_paid_box_is_a_correction(table, command, box):
    open_dealer(table)
    enter(table, FLUSH)
    enter(table, FOURS)
    assert (ApprovalKind.AFTER_PAYMENT, box) in needs(table, command)
    assert needs(table, do.ReplaceCard(2, "4c", "2c")) == []
    state = table.do(command, APPROVED).state
    assert state.paid(3) == (500 if isinstance(command, do.RecordPayment) else 11000)


@pytest.mark.parametrize(("put_right", "paid"), [(True, -3000), (False, 11000)])
def test_a_correction_leaves_a_difference_until_the_chips_move(table, put_right, paid):
    open_dealer(table, (1, 2))
    enter(table, FLUSH)
    table.do(do.PayBoxes())
    state = table.do(do.ReplaceCard(2, "Kh", "Ks"), APPROVED).state
    assert (state.computed[2].net, state.paid(2), turn(state)) == (-3000, 11000, ([], 1))
    assert (state.is_corrected(2), state.is_corrected(1)) == (True, False)
    assert (box_to_put_right(state), still_owed(state, 2)) == (2, -14000)
    if put_right:
        table.do(do.RecordPayment(2, -3000), APPROVED)
    assert still_owed(enter(table, FOURS).state, 2) == -3000 - paid
    assert still_owed(table.do(do.Pay()).state, 2) == 0
    row = rows(table)[2]
    assert (row.computed, row.paid, bool(row.flags & Flag.CORRECTED)) == (-3000, paid, True)


def test_a_paid_box_cannot_be_removed(table):
    open_dealer(table, (1, 2))
    enter(table, FLUSH)
    table.do(do.PayBoxes())
    with pytest.raises(Refusal, match="cannot be removed"):
        table.do(do.PlaceStakes((do.Stake(1, 1000),)), APPROVED)


def test_a_large_win_is_approved_in_its_turn_and_only_once(table):
    open_dealer(table, (1, 2), ante=500_00)
    enter(table, FLUSH)
    for command in (do.PayBoxes(), do.EnterCards(cards(FOURS))):
        assert needs(table, command) == [(ApprovalKind.LARGE_WIN, 2)]
    table.do(do.ApproveWins(), APPROVED)
    enter(table, FOURS)
    assert needs(table, do.Pay()) == []


def test_a_wrong_payment_is_recorded_for_the_box_in_hand(table):
    open_dealer(table, (1, 2))
    enter(table, FLUSH)
    assert not table.can(do.RecordPayment(1, 0))
    table.do(do.RecordPayment(2, 9000))
    enter(table, FOURS)
    table.do(do.Pay())
    assert rows(table)[2].paid == 9000


def test_a_swept_hand_loses_with_a_supervisor(table):
    open_dealer(table, (1, 2), bonus=[2])
    with pytest.raises(ApprovalNeeded):
        table.do(do.Sweep(2))
    assert turn(table.do(do.Sweep(2), APPROVED).state) == ([2], 1)
    enter(table, FLUSH)
    table.do(do.Pay())
    row = rows(table)[2]
    assert (row.outcome, row.hand, row.cards, row.computed) == ("lose", None, "", -3100)
    assert row.flags & Flag.CARDS_NOT_RECORDED


def test_a_house_may_let_dealers_sweep_alone_but_never_against_no_game(folder, clock):
    table = training_table(folder, clock, settings=replace(SETTINGS, lost_without_supervisor=True))
    with table.station:
        open_dealer(table, [1])
        table.do(do.Sweep(1))
        assert turn(table.do(do.Undo()).state) == ([], 1)
        table.do(do.Sweep(1))
        table.do(do.Pay())
        open_dealer(table, [1], NO_GAME, bonus=[1])
        with pytest.raises(Refusal, match="no game"):
            table.do(do.Sweep(1))


def test_a_flag_names_its_box_and_can_be_withdrawn(table):
    open_dealer(table, (1, 2))
    enter(table, FLUSH)
    for command in (do.FlagDispute(1), do.FlagDispute(2), do.WithdrawDispute(1)):
        table.do(command)
    assert not table.can(do.WithdrawDispute(1))
    enter(table, FOURS)
    table.do(do.Pay())
    flags = {number: row.flags for number, row in rows(table).items()}
    assert flags == {1: Flag.DISPUTE_WITHDRAWN, 2: Flag.DISPUTED}


def test_a_gap_keeps_what_was_settled_and_play_goes_on(table):
    open_dealer(table, folds=[1])
    enter(table, FLUSH)
    table.note_gap(4, APPROVED)
    assert {number: row.paid for number, row in rows(table).items()} == {1: -1000, 3: 11000}
    open_dealer(table)
    table.note_gap(None, APPROVED)
    assert (table.log.state.void_cause, table.in_round) == (VoidCause.NOT_RECORDED, False)
    table.note_gap(2, APPROVED)
    assert [gap.rounds for gap in table.station.journal.events(RoundsUnrecorded)] == [4, None, 2]
    assert next_step(open_dealer(table)).stage is Stage.SHOWDOWN
    assert len(rows(table)) == 2


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("""box = 1, payload = '{"box":1}' WHERE type = 'box_paid'""", "with no result"),
        ("""payload = replace(payload, '[', '[9,') WHERE type = 'undone'""", "after payment"),
    ],
)
def test_verify_finds_an_impossible_payment_even_under_a_good_seal(table, folder, change, words):
    open_dealer(table, (1, 2))
    enter(table, FLUSH)
    enter(table, FOURS)
    table.do(do.Undo())
    enter(table, ACES)
    table.do(do.Pay())
    table.station.close()
    edit(folder, f"UPDATE entries SET {change}")
    rebuild(folder, own_key(folder))
    assert words in first_finding(folder).message


@pytest.mark.parametrize("failing", ["append", "append_to_round"])
def test_a_gap_and_the_closing_of_its_round_are_written_together(table, monkeypatch, failing):
    def fail(*arguments):
        raise WriteFailed("The disk is full.")

    deal(table)
    journal = table.station.journal
    with monkeypatch.context() as patch, pytest.raises(WriteFailed):
        patch.setattr(journal, failing, fail)
        table.note_gap(4, APPROVED)
    assert table.in_round and journal.open_round() and not journal.last(RoundsUnrecorded)
    table.note_gap(4, APPROVED)
    assert not table.in_round and len(list(journal.events(RoundsUnrecorded))) == 1
