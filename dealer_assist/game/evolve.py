"""Applying one event to a round. Nothing here refuses: events are what already happened."""

from collections.abc import Callable
from typing import Any, TypeVar

from dealer_assist.game import events as ev
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Cards
from dealer_assist.game.round import Round

_Event = TypeVar("_Event")
_Handler = Callable[[Round, _Event], Round]
_HANDLERS: dict[type, _Handler[Any]] = {}


def evolve(state: Round, event: object) -> Round:
    """Events that change no fact, such as seals, leave the state as it is."""
    handler = _HANDLERS.get(type(event))
    return handler(state, event) if handler else state


def _on(kind: type[_Event]) -> Callable[[_Handler[_Event]], _Handler[_Event]]:
    def register(handler: _Handler[_Event]) -> _Handler[_Event]:
        _HANDLERS[kind] = handler
        return handler

    return register


def _put(state: Round, number: int, box: Box | None) -> Round:
    """Set or remove a box. Its result no longer follows from the facts, so that goes."""
    boxes = [other for other in state.boxes if other.number != number]
    if box is not None:
        boxes.append(box)
        boxes.sort()
    if number not in state.computed:
        return state._replace(boxes=tuple(boxes))
    computed = {key: result for key, result in state.computed.items() if key != number}
    return state._replace(boxes=tuple(boxes), computed=computed)


def _change(state: Round, number: int, **changes: Any) -> Round:
    return _put(state, number, state.box(number)._replace(**changes))


def _open(state: Round, number: int, **changes: Any) -> Round:
    return _change(state, number, **changes)._replace(last_opened=number)


@_on(ev.RoundStarted)
def _started(state: Round, event: ev.RoundStarted) -> Round:
    return state._replace(
        as_dealt=event.as_dealt,
        showdown_from_lowest=event.showdown_from_lowest,
        lost_without_supervisor=event.lost_without_supervisor,
    )


@_on(ev.BoxStaked)
def _staked(state: Round, event: ev.BoxStaked) -> Round:
    before = state.find_box(event.box)
    if before is None:
        staked = Box(event.box, **event.facts)
    else:
        staked = before._replace(**event.facts, decision=None if before.blind else before.decision)
    if event.blind and staked.decision is None:
        staked = staked._replace(decision=Decision.BET)
    return _put(state, event.box, staked)


@_on(ev.BoxCleared)
def _cleared(state: Round, event: ev.BoxCleared) -> Round:
    return _put(state, event.box, None)


@_on(ev.HandDealt)
def _dealt(state: Round, event: ev.HandDealt) -> Round:
    return _change(state, event.box, dealt=event.cards)._replace(was_dealt=True)


@_on(ev.UpCardShown)
def _up_card(state: Round, event: ev.UpCardShown) -> Round:
    return state._replace(up_card=event.card, was_dealt=True)


@_on(ev.Exchanged)
def _exchanged(state: Round, event: ev.Exchanged) -> Round:
    box = state.box(event.box)
    changed = box._replace(
        exchange=event.count,
        decision=None,
        discards=box.dealt if box.dealt and event.count == HAND_SIZE else None,
        drawn=None,
        shown=None if box.dealt else box.shown,
        reshuffled=False,
        first_cards=box.first_cards if event.count else None,
    )
    return _put(state, event.box, changed)


@_on(ev.HandClaimed)
def _claimed(state: Round, event: ev.HandClaimed) -> Round:
    return _change(state, event.box, first_cards=event.cards or None)


@_on(ev.Discarded)
def _discarded(state: Round, event: ev.Discarded) -> Round:
    return _change(state, event.box, discards=event.cards)


@_on(ev.Drawn)
def _drawn(state: Round, event: ev.Drawn) -> Round:
    return _change(state, event.box, drawn=event.cards)


@_on(ev.Reshuffled)
def _reshuffled(state: Round, event: ev.Reshuffled) -> Round:
    return state._replace(
        boxes=tuple(box._replace(reshuffled=box.exchange > 0) for box in state.boxes)
    )


@_on(ev.Decided)
def _decided(state: Round, event: ev.Decided) -> Round:
    return _change(state, event.box, decision=event.decision)


@_on(ev.DealerOpened)
def _opened(state: Round, event: ev.DealerOpened) -> Round:
    return state._replace(
        dealer=event.cards, up_card=event.cards[-1], computed={}, was_dealt=True, was_opened=True
    )


@_on(ev.HandShown)
def _shown(state: Round, event: ev.HandShown) -> Round:
    return _open(state, event.box, shown=event.cards, mucked=False, lost=False)


@_on(ev.HandMucked)
def _mucked(state: Round, event: ev.HandMucked) -> Round:
    return _open(state, event.box, mucked=True)


@_on(ev.HandSwept)
def _swept(state: Round, event: ev.HandSwept) -> Round:
    return _open(state, event.box, lost=True)


@_on(ev.MeterRead)
def _meter_read(state: Round, event: ev.MeterRead) -> Round:
    state = _change(state, event.box, meter=event.meter)
    if state.box(event.box).exchange:
        return state
    return state._replace(
        approved_wins={**state.approved_wins, event.box: state.winnings(event.box)}
    )


@_on(ev.CardReplaced)
def _replaced(state: Round, event: ev.CardReplaced) -> Round:
    def swapped(cards: Cards | None) -> Cards | None:
        return cards and tuple(event.new if card == event.old else card for card in cards)

    if event.box is None:
        up_card = event.new if state.up_card == event.old else state.up_card
        return state._replace(dealer=swapped(state.dealer), up_card=up_card, computed={})
    box = state.box(event.box)
    changed = box._replace(
        shown=swapped(box.shown),
        dealt=swapped(box.dealt),
        discards=swapped(box.discards),
        drawn=swapped(box.drawn),
        first_cards=swapped(box.first_cards),
    )
    return _put(state, event.box, changed)


@_on(ev.BoxVoided)
def _box_voided(state: Round, event: ev.BoxVoided) -> Round:
    return _change(state, event.box, void=True)


@_on(ev.RoundVoided)
def _round_voided(state: Round, event: ev.RoundVoided) -> Round:
    boxes = tuple(box._replace(void=True) for box in state.boxes)
    return state._replace(boxes=boxes, void_cause=event.cause, computed={})


@_on(ev.BoxRestated)
def _restated(state: Round, event: ev.BoxRestated) -> Round:
    box = event.restated
    cause = state.void_cause if box.void else None
    return _put(state, event.box, box)._replace(void_cause=cause)


@_on(ev.BoxSettled)
def _settled(state: Round, event: ev.BoxSettled) -> Round:
    return state._replace(computed={**state.computed, event.box: event})


@_on(ev.PaymentRecorded)
def _payment(state: Round, event: ev.PaymentRecorded) -> Round:
    paid = {**state.paid_differently, event.box: event.net}
    shown = state.computed.get(event.box)
    # Withdrawn, so that the payment follows the result if that is mended later.
    if not state.is_paid(event.box) and shown and shown.net == event.net:
        del paid[event.box]
    return state._replace(paid_differently=paid)


@_on(ev.Approved)
def _approved(state: Round, event: ev.Approved) -> Round:
    box = event.box
    if not event.matter.is_win or box is None or box not in state.computed:
        return state
    return state._replace(approved_wins={**state.approved_wins, box: state.winnings(box)})


@_on(ev.BoxPaid)
def _box_paid(state: Round, event: ev.BoxPaid) -> Round:
    paid = {event.box: state.computed[event.box], **state.computed_at_payment}
    return state._replace(computed_at_payment=paid)


@_on(ev.RoundPaid)
def _paid(state: Round, event: ev.RoundPaid) -> Round:
    paid = {**state.computed, **state.computed_at_payment}
    return state._replace(closed=True, computed_at_payment=paid)


@_on(ev.DisputeFlagged)
def _flagged(state: Round, event: ev.DisputeFlagged) -> Round:
    return state._replace(disputed=state.disputed | {event.box})


@_on(ev.DisputeWithdrawn)
def _withdrawn(state: Round, event: ev.DisputeWithdrawn) -> Round:
    return state._replace(disputed=state.disputed - {event.box})
