"""Planning the commands for when something has gone wrong."""

from collections.abc import Mapping, Sequence

from dealer_assist.game import commands as do
from dealer_assist.game import events as ev
from dealer_assist.game.box import Box
from dealer_assist.game.cards import HAND_SIZE, Cards, card_label
from dealer_assist.game.deck import (
    DEALERS_HAND,
    ENTRY,
    already_out,
    cards_left,
    check_count,
    places,
)
from dealer_assist.game.events import ApprovalKind, RoundEvent, VoidCause
from dealer_assist.game.facts import check_facts
from dealer_assist.game.money import LARGEST_AMOUNT
from dealer_assist.game.plan import Need, Plan, settled_event
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.routine import claimed, late_decision, open_box, shortage_of
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Outcome, settle
from dealer_assist.text import _


def refuse_exchange(state: Round, command: do.RefuseExchange) -> Plan:
    box = open_box(state, command.box)
    shortage = shortage_of(state, command.count)
    if not shortage:
        raise Refusal("no_change", _("There are enough cards left for that exchange."))
    advice = _("Refuse it; no fee is due.")
    need = Need(ApprovalKind.SHORT_DECK, f"{shortage} {advice}", box.number)
    return Plan((ev.ExchangeRefused(box.number, command.count),), (need,))


def amend_decision(state: Round, command: do.AmendDecision) -> Plan:
    box = open_box(state, command.box)
    if (box.exchange, box.decision) == (command.exchange, command.decision):
        message = _("That is what box {box} already shows.")
        raise Refusal("no_change", message.format(box=box.number))
    events: list[RoundEvent] = [ev.Decided(box.number, command.decision)]
    needs = late_decision(state, box.number)
    if command.exchange != box.exchange:
        events.insert(0, ev.Exchanged(box.number, command.exchange))
        amended = [other._replace(exchange=0) if other == box else other for other in state.boxes]
        if command.exchange > max(cards_left(amended), 0):
            detail = _("The deck had too few cards for that, so the discards were reshuffled.")
            events.insert(0, ev.Reshuffled())
            needs += (Need(ApprovalKind.SHORT_DECK, detail, box.number),)
    return Plan(tuple(events), needs)


def amend_claim(state: Round, command: do.AmendClaim) -> Plan:
    box = open_box(state, command.box)
    if not box.exchange or command.cards == (box.first_cards or ()):
        message = _("Box {box} has no such claim to change.")
        raise Refusal("no_change", message.format(box=box.number))
    detail = _("Box {box}'s claim changes after its exchange.").format(box=box.number)
    need = Need(ApprovalKind.LATE_DECISION, detail, box.number)
    return Plan((claimed(state, box, command.cards),), (need,))


def replace_card(state: Round, command: do.ReplaceCard) -> Plan:
    check_count((command.new,), 1, ENTRY)
    if command.box is None:
        held = state.dealer_cards
    else:
        box = state.box(command.box)
        known = (box.shown, box.first_five, box.discards, box.drawn)
        held = tuple(card for cards in known for card in cards or ())
    if command.old not in held:
        message = _("{card} is not in that hand.")
        raise Refusal("not_in_hand", message.format(card=card_label(command.old)))
    for card, _box, place in places(state.boxes, state.dealer_cards):
        if card == command.new:
            raise already_out(card, place)
    return Plan((ev.CardReplaced(command.box, command.old, command.new),))


def swap_cards(state: Round, command: do.SwapCards) -> Plan:
    first, second = command.first, command.second
    holders = {card: box for card, box, _place in places(state.boxes, state.dealer_cards)}
    for card in (first, second):
        if card not in holders:
            message = _("{card} is not on the table.")
            raise Refusal("not_in_hand", message.format(card=card_label(card)))
    one, other = holders[first], holders[second]
    if one != other:
        return Plan((ev.CardReplaced(one, first, second), ev.CardReplaced(other, second, first)))
    events: list[RoundEvent] = []
    partner = {first: second, second: first}
    if one is None:
        if state.dealer and first != second and state.up_card in partner:
            events.append(ev.DealerOpened(tuple(partner.get(c, c) for c in state.dealer)))
    else:
        box = state.box(one)
        for kind, cards in (
            *((ev.HandDealt, box.dealt), (ev.Discarded, box.discards)),
            *((ev.Drawn, box.drawn), (ev.HandShown, box.shown), (ev.HandClaimed, box.first_cards)),
        ):
            if cards and (first in cards) != (second in cards):
                events.append(kind(one, tuple(partner.get(card, card) for card in cards)))
    if not events:
        raise Refusal("no_change", _("Those two are in the same hand."))
    return Plan(tuple(events))


def void_box(state: Round, command: do.VoidBox) -> Plan:
    if state.box(command.box).void:
        raise Refusal("no_change", _("Box {box} is already void.").format(box=command.box))
    detail = _("Void box {box}: {cause}.").format(
        box=command.box, cause=command.cause.label.lower()
    )
    need = Need(ApprovalKind.VOID, detail, command.box)
    return Plan((ev.BoxVoided(command.box, command.cause),), (need,))


def void_round(state: Round, command: do.VoidRound) -> Plan:
    if state.void_cause:
        raise Refusal("no_change", _("The round is already void."))
    detail = _("Void the round: {cause}.").format(cause=command.cause.label.lower())
    need = Need(ApprovalKind.VOID, detail)
    # With no stakes there is nothing to return, and so no payment to wait for.
    closing = () if state.boxes or state.closed else (ev.RoundPaid(),)
    return Plan((ev.RoundVoided(command.cause), *closing), (need,))


def abandon(state: Round, command: do.Abandon) -> Plan:
    if state.was_dealt:
        raise Refusal("dealt", _("Cards were dealt: a supervisor must void this round."))
    returned = (ev.BoxSettled(box.number, Outcome.VOID) for box in state.boxes)
    return Plan((ev.RoundVoided(VoidCause.NOT_DEALT), *returned, ev.RoundPaid()))


def close_unfinished(state: Round, command: do.CloseUnfinished) -> Plan:
    results: list[RoundEvent] = []
    cleared: list[RoundEvent] = []
    for box in state.boxes:
        try:
            if box.number not in state.computed:
                results.append(settled_event(state.settlement(box.number)))
        except Refusal:
            if state.paid(box.number) is not None:
                raise
            cleared.append(ev.BoxCleared(box.number))
    if len(cleared) == len(state.boxes):
        results.append(ev.RoundVoided(VoidCause.NOT_RECORDED))
    detail = _("Close this round as far as it was recorded. Boxes with no result are left out.")
    return Plan((*cleared, *results, ev.RoundPaid()), (Need(ApprovalKind.UNFINISHED, detail),))


def record_payment(state: Round, command: do.RecordPayment) -> Plan:
    state.box(command.box)
    if command.box not in state.computed:
        raise Refusal("out_of_turn", _("A payment is recorded once the box's result is shown."))
    if abs(command.net) > LARGEST_AMOUNT:
        raise Refusal("bad_amount", _("That is too large an amount."))
    recorded = state.paid(command.box)
    if command.net == (state.computed[command.box].net if recorded is None else recorded):
        raise Refusal("no_change", _("That is already box {box}'s amount.").format(box=command.box))
    return Plan((ev.PaymentRecorded(command.box, command.net),))


def correct(state: Round, command: do.Correct) -> Plan:
    if not state.closed:
        raise Refusal("out_of_turn", _("Before payment, change the entry itself or undo it."))
    changed = [box for box in command.boxes if box != state.find_box(box.number)]
    events: list[RoundEvent] = [ev.BoxRestated.of(box) for box in changed]
    detail = _("Correct box {box} after payment.")
    needs = [
        Need(ApprovalKind.AFTER_PAYMENT, detail.format(box=box.number), box.number)
        for box in changed
    ]
    if command.dealer is not None and command.dealer != state.dealer:
        check_count(command.dealer, HAND_SIZE, DEALERS_HAND)
        events.append(ev.DealerOpened(command.dealer))
        needs.append(
            Need(ApprovalKind.AFTER_PAYMENT, _("Correct the dealer's cards after payment."))
        )
    if not events:
        raise Refusal("no_change", _("The correction changes nothing."))
    return Plan(tuple(events), tuple(needs))


def flag_dispute(state: Round, command: do.FlagDispute) -> Plan:
    if command.box is not None:
        state.box(command.box)
    elif state.disputed:
        raise Refusal("no_change", _("This round is already flagged for the manager."))
    return Plan((ev.DisputeFlagged(command.box),))


def withdraw_dispute(state: Round, command: do.WithdrawDispute) -> Plan:
    if command.box not in state.disputed:
        raise Refusal("no_change", _("There is no such flag to withdraw."))
    return Plan((ev.DisputeWithdrawn(command.box),))


def entered_later(
    rules: Rules, boxes: Sequence[Box], dealer: Cards | None, paid: Mapping[int, int]
) -> tuple[RoundEvent, ...]:
    """The events, after `RoundStarted`, of a whole round taken from paper or video."""
    if dealer is not None:
        check_count(dealer, HAND_SIZE, DEALERS_HAND)
    check_facts(rules, boxes, dealer or ())
    results = [settled_event(settle(rules, box, dealer)) for box in boxes]
    return (
        *(ev.BoxRestated.of(box) for box in boxes),
        *((ev.DealerOpened(dealer),) if dealer else ()),
        *results,
        *(
            ev.PaymentRecorded(r.box, paid[r.box])
            for r in results
            if paid.get(r.box, r.net) != r.net
        ),
        ev.RoundPaid(),
    )
