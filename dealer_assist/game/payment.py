"""Showing each result in its turn, and paying it."""

from collections import Counter
from collections.abc import Callable

from dealer_assist.game import commands as do
from dealer_assist.game import events as ev
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.events import ApprovalKind
from dealer_assist.game.evolve import evolve
from dealer_assist.game.facts import check_facts
from dealer_assist.game.plan import Need, Plan
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, next_step
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import (
    Action,
    needs_cards,
    paid_early,
    taken_early,
    wins_jackpot,
    wins_share,
)
from dealer_assist.game.wagers import Wager
from dealer_assist.text import _


def results_due(state: Round) -> list[int]:
    """The boxes that have no result yet, and whose turn has come."""
    step, due = next_step(state), list[Box]()
    if step.stage in (Stage.PAYMENT, Stage.CLOSED):
        due = list(state.boxes)
    elif step.stage is Stage.SHOWDOWN and state.dealer:
        passed = True
        for box in state.showdown_order:
            passed = passed and box.number != step.box
            # A fold or a void waits for the end, so that it is never the first box to be paid.
            in_turn = box.decision is Decision.BET and not box.void and (passed or box.is_opened)
            if (in_turn or state.is_paid(box.number)) and not needs_cards(box, state.dealer):
                due.append(box)
    return sorted(box.number for box in due if box.number not in state.computed)


def unapproved_win(state: Round, number: int) -> int:
    """What a box in hand wins if a second person has yet to approve that, or else 0."""
    if number not in state.in_hand:
        return 0
    box, won = state.box(number), state.winnings(number)
    # What was paid before an exchange was approved then.
    to_pay = won - sum(line.won_first for line in state.settlement(number).lines)
    is_jackpot = not box.exchange and wins_jackpot(state.rules, box)
    is_checked = is_jackpot or to_pay > state.rules.large_win
    return won if is_checked and won != state.approved_wins.get(number) else 0


def unapproved_wins(state: Round) -> list[int]:
    return [number for number in state.in_hand if unapproved_win(state, number)]


def still_owed(state: Round, number: int) -> int:
    """To the player of a corrected box, or from them if negative.

    Once the round has ended it is an open difference, which is not settled in play.
    """
    result, paid = state.computed.get(number), state.paid(number)
    if state.closed or result is None or paid is None or not state.is_corrected(number):
        return 0
    return result.net - paid


def box_to_put_right(state: Round) -> int | None:
    return next((n for n in state.computed_at_payment if still_owed(state, n)), None)


def change_in_taken(before: Round, after: Round) -> dict[int, int]:
    """By unpaid box: how much more its fold or exchange takes, once an entry has changed."""
    return _change_in(taken_early, before, after)


def change_in_paid_first(before: Round, after: Round) -> dict[int, int]:
    """By unpaid box: how much more it is paid before its exchange."""
    return _change_in(paid_early, before, after)


def _change_in(
    chips: Callable[[Rules, Box], dict[Wager, int]], before: Round, after: Round
) -> dict[int, int]:
    more: Counter[int] = Counter()
    for sign, state in ((-1, before), (1, after)):
        for box in state.boxes:
            if after.paid(box.number) is None:
                more[box.number] += sign * sum(chips(state.rules, box).values())
    return {number: amount for number, amount in sorted(more.items()) if amount}


def paying(state: Round) -> Plan:
    """The boxes in hand are paid, and their cards swept."""
    needs = (_win_need(state, n, _to_pay(state, n)) for n in unapproved_wins(state))
    return Plan(tuple(map(ev.BoxPaid, state.in_hand)), tuple(needs))


def first_wins(before: Round, after: Round) -> tuple[Need, ...]:
    """A win that is paid before an exchange is approved as it is entered."""
    needs = []
    for box in after.boxes if after.rules.pays_first else ():
        paid, was = paid_early(after.rules, box), before.find_box(box.number)
        is_new = not was or paid != paid_early(before.rules, was)
        won = sum(paid.values())
        if is_new and (won > after.rules.large_win or Wager.JACKPOT in paid):
            needs.append(_win_need(after, box.number, won))
    return tuple(needs)


def _to_pay(state: Round, number: int) -> int:
    return state.settlement(number).chips_due.get(Action.PAY, 0)


def _win_need(state: Round, number: int, won: int) -> Need:
    amount = state.rules.currency.text(won)
    if wins_jackpot(state.rules, state.box(number)):
        detail = _("Box {box} wins a jackpot prize, and {amount} in all.")
        return Need(ApprovalKind.JACKPOT, detail.format(box=number, amount=amount), number)
    detail = _("Box {box} wins {amount}.")
    return Need(ApprovalKind.LARGE_WIN, detail.format(box=number, amount=amount), number)


def read_meter(state: Round, command: do.ReadMeter) -> Plan:
    box = state.box(command.box)
    if not wins_share(state.rules, box) or not (box.exchange or state.dealer):
        message = _("Box {box} has not won a share of the jackpot.")
        raise Refusal("out_of_turn", message.format(box=box.number))
    if command.meter == box.meter:
        raise Refusal("no_change", _("That is already the meter's reading."))
    check_facts(state.rules, [box._replace(meter=command.meter)], ())
    event = ev.MeterRead(box.number, command.meter)
    # `decide` itself asks for the approval of a correction, and of a win paid before an exchange.
    if box.exchange or state.is_paid(box.number):
        return Plan((event,))
    after = evolve(state, event)
    return Plan((event,), (_win_need(after, box.number, _to_pay(after, box.number)),))


def approve_wins(state: Round, command: do.ApproveWins) -> Plan:
    needs = paying(state).needs
    if not needs:
        raise Refusal("no_change", _("No large win is waiting for approval."))
    return Plan((), needs)


def pay_boxes(state: Round, command: do.PayBoxes) -> Plan:
    if next_step(state).stage is not Stage.SHOWDOWN or not state.in_hand:
        raise Refusal("no_change", _("No box is waiting to be paid before the next hand."))
    return paying(state)


def pay(state: Round, command: do.Pay) -> Plan:
    if next_step(state).stage is not Stage.PAYMENT:
        raise Refusal("out_of_turn", _("The round is not ready to be paid."))
    return Plan((ev.RoundPaid(),), paying(state).needs)


def corrections(before: Round, after: Round) -> tuple[Need, ...]:
    """While the round is open, what a change needs because some boxes are already paid."""
    if before.computed_at_payment and after.dealer != before.dealer:
        detail = _("The dealer's cards change after a box was paid.")
        return (Need(ApprovalKind.AFTER_PAYMENT, detail),)
    return tuple(
        Need(ApprovalKind.AFTER_PAYMENT, _("Box {box} changes after it was paid.").format(box=n), n)
        for n in before.computed_at_payment
        if (after.find_box(n), after.paid(n)) != (before.find_box(n), before.paid(n))
    )
