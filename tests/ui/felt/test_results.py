"""What a box tells the dealer, from its result to its payment."""

from dataclasses import replace

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.events import VoidCause
from dealer_assist.game.wagers import Wager
from dealer_assist.services import configure
from dealer_assist.services.station import Credentials
from dealer_assist.ui.felt import pen
from dealer_assist.ui.felt.chips import ChipStacks, chip_colours
from dealer_assist.ui.felt.faces import Order
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.felt.view import RoundView
from dealer_assist.ui.widgets.theme import DARK, apply_theme, ink_on
from tests.support import APPROVED, cards, enter

QUEENS, NO_GAME = "Qs Qd 8c 6d", "Qs Td 8c 6d"
FLUSH, ACES, TENS, FOURS = "2h 5h 9h Jh Kh", "As Ad 2c 3c 4d", "Ts Tc 5s 4s 2d", "7s 7d 7c 7h 9s"


@pytest.fixture
def felt(qtbot):
    apply_theme(DARK)
    view = RoundView(empty_boxes=True)
    qtbot.addWidget(view)
    view.resize(1366, 384)
    view.show()
    return view


@pytest.fixture
def said(felt, table):
    def said(box):
        felt.show_round(table.log.state)
        return felt.boxes[box].accessibleName()

    return said


def faces(felt, box, kind):
    return [shape.face for shape in felt.boxes[box].shapes if isinstance(shape.face, kind)]


def stake(table, boxes=2, ante=1000, bonus=0):
    table.do(do.PlaceStakes(tuple(do.Stake(n + 1, ante, bonus) for n in range(boxes))))
    enter(table, "3s")


def open_dealer(table, hidden=QUEENS):
    table.do(do.RestBet())
    enter(table, hidden)


def test_a_box_gives_one_order_until_it_is_paid(table, felt, said):
    stake(table, bonus=100)
    open_dealer(table)
    enter(table, FLUSH)
    assert "PAY 185, 1×100 3×25 2×5, PAY Ante 10, PAY Bet 100, PAY Bonus 75" in said(2)
    assert len(faces(felt, 2, Order)) == 1
    table.do(do.PayBoxes())
    assert said(2).endswith("SETTLED, Ante +10, Bet +100, Bonus +75, Player's net +185")
    assert not faces(felt, 2, (Order, ChipStacks))


def test_a_lost_bonus_is_taken_and_not_also_held_back_from_the_payment(table, said):
    stake(table, bonus=100)
    open_dealer(table)
    enter(table, ACES)
    assert "PAY 30, 1×25 1×5, AND TAKE 1," in said(2)


def test_chips_that_were_collected_are_not_asked_for_again(table, felt, said):
    stake(table, bonus=100)
    table.do(do.Decide(1, Decision.FOLD))
    table.do(do.Exchange(2, 1))
    open_dealer(table)
    enter(table, TENS)
    assert "TAKE 30, TAKE Ante 10, TAKE Bet 20, TAKEN Bonus 1, TAKEN Fee 10" in said(2)
    assert "ALREADY TAKEN" in said(1) and not faces(felt, 1, Order)


def test_a_result_waits_for_its_turn(table, said):
    table.do(do.PlaceStakes((do.Stake(1, 1000), do.Stake(2, 1000, 100), do.Stake(3, 1000))))
    enter(table, "3s")
    open_dealer(table, NO_GAME)
    assert "PAY 10" in said(3) and "PAY" not in said(1)


def test_a_large_win_shows_no_pay_until_it_is_approved(table, felt, said):
    stake(table, ante=10000)
    open_dealer(table)
    enter(table, FOURS)
    assert "WAIT: LARGE WIN" in said(2) and "PAY" not in said(2) and not faces(felt, 2, ChipStacks)
    table.do(do.ApproveWins(), APPROVED)
    assert "PAY 4,100, 4×1,000 1×100" in said(2)


@pytest.mark.parametrize(
    ("hand", "old", "new", "order", "net"),
    [
        (FLUSH, "2h", "2s", "STILL TO TAKE 140", -3000),
        (TENS, "2d", "Th", "STILL TO RETURN 100", 7000),
    ],
)
def test_a_corrected_box_says_what_must_move_until_it_has(table, said, hand, old, new, order, net):
    stake(table)
    open_dealer(table)
    enter(table, hand)
    table.do(do.PayBoxes())
    table.do(do.ReplaceCard(2, *cards(f"{old} {new}")), APPROVED)
    assert order in said(2)
    table.do(do.RecordPayment(2, net), APPROVED)
    assert "STILL" not in said(2) and "SETTLED" in said(2)


def test_a_box_that_was_paid_wrongly_is_not_called_settled(table, felt, said):
    stake(table)
    open_dealer(table)
    enter(table, FLUSH)
    table.do(do.RecordPayment(2, 13500), APPROVED)
    assert said(2).endswith("DIFFERENTLY, Ante +10, Bet +100, Computed +110, Really paid +135")
    assert not faces(felt, 2, Order)


def test_a_void_returns_every_stake_and_counts_out_only_those_in_the_float(table, said):
    stake(table, boxes=1, bonus=500)
    table.do(do.Exchange(1, 2))
    table.do(do.VoidRound(VoidCause.MISDEAL), APPROVED)
    assert "RETURN 35, 25 from the float, 1×25" in said(1)


def test_swept_and_disputed_boxes_are_marked(table, felt, said):
    stake(table)
    open_dealer(table)
    table.do(do.Sweep(2), APPROVED)
    table.do(do.FlagDispute(2))
    assert said(2).startswith("Box 2, DISPUTED, Lost, cards not recorded, LOSE, TAKE 30")
    assert "DISPUTED" not in said(1) + felt.dealer.accessibleName()


def test_kept_stakes_say_so(table, felt):
    stake(table, boxes=1, bonus=100)
    felt.show_round(table.log.state, Marks(1, editing=Wager.ANTE, kept={(1, Wager.BONUS)}))
    assert felt.boxes[1].accessibleName() == "Box 1, Ante 10, Bonus kept 1"


@pytest.mark.parametrize("size", [(1366, 384), (1024, 430), (800, 700)])
def test_the_largest_payout_is_in_the_largest_type(table, felt, said, monkeypatch, size):
    chips = tuple(100 * chip for chip in (5_000_000, 1_000_000, 500_000, 100_000, 25_000))
    rules = replace(table.station.house.rules, chips=chips, max_ante=10**9, large_win=10**10)
    configure.save_rules(table.station, rules, Credentials("manager"))
    antes = [*[2_500_000] * 6, 1_850_000_000]
    table.do(do.PlaceStakes(tuple(do.Stake(n + 1, a) for n, a in enumerate(antes))), APPROVED)
    enter(table, "3s")
    open_dealer(table, NO_GAME)
    felt.resize(*size)
    assert "PAY 18,500,000" in said(7) and "PAY 25,000" in said(1)
    sizes, draw = {}, pen.QPainter.drawText

    def noting(painter, area, flags, text):
        sizes.setdefault(text, []).append(painter.font().pixelSize())
        draw(painter, area, flags, text)

    monkeypatch.setattr(pen.QPainter, "drawText", noting)
    for box in felt.boxes.values():
        box.grab()
    assert max(sizes["18,500,000"]) == max(map(max, sizes.values())) >= 22
    assert min(sizes["3×5,000,000"] + sizes["3×1,000,000"] + sizes["1×500,000"]) >= 12


def test_chips_take_the_houses_colours_and_the_others_all_differ(table, felt, said):
    stake(table)
    open_dealer(table)
    enter(table, ACES)
    felt.chosen_colours = ((2500, "#123456"),)
    said(2)
    assert [stack.colour for stack in faces(felt, 2, ChipStacks)[0].stacks] == [
        "#123456",
        "#d3323f",
    ]
    unusual = replace(table.log.state.rules, chips=(500, *(10**power for power in range(6, 14))))
    assert len(set(chip_colours(unusual).values())) == 9


@pytest.mark.parametrize(
    ("ground", "ink"),
    [
        ("#ffff00", "#000000"),
        ("#00ff00", "#000000"),
        ("#0000ff", "#ffffff"),
        ("#666666", "#ffffff"),
    ],
)
def test_figures_can_be_read_on_any_colour(ground, ink):
    assert ink_on(ground) == ink
