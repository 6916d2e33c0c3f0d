"""The one check behind both "can I?" and "do it"."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from dealer_assist.game import commands as do
from dealer_assist.game import irregular, payment, routine
from dealer_assist.game.events import ApprovalKind
from dealer_assist.game.evolve import evolve
from dealer_assist.game.facts import check_facts
from dealer_assist.game.plan import Need, Plan, settled_event
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.text import _

_PLANNERS: dict[type, Callable[[Round, Any], Plan]] = {
    do.PlaceStakes: routine.place_stakes,
    do.EnterCards: routine.enter_cards,
    do.ShowHand: routine.show_hand,
    do.Muck: routine.muck,
    do.Sweep: routine.sweep,
    do.Decide: routine.decide_box,
    do.RestBet: routine.rest_bet,
    do.Exchange: routine.exchange,
    do.ApproveWins: payment.approve_wins,
    do.PayBoxes: payment.pay_boxes,
    do.ReadMeter: payment.read_meter,
    do.Pay: payment.pay,
    do.RefuseExchange: irregular.refuse_exchange,
    do.AmendDecision: irregular.amend_decision,
    do.AmendClaim: irregular.amend_claim,
    do.ReplaceCard: irregular.replace_card,
    do.SwapCards: irregular.swap_cards,
    do.VoidBox: irregular.void_box,
    do.VoidRound: irregular.void_round,
    do.Abandon: irregular.abandon,
    do.RecordPayment: irregular.record_payment,
    do.Correct: irregular.correct,
    do.CloseUnfinished: irregular.close_unfinished,
    do.FlagDispute: irregular.flag_dispute,
    do.WithdrawDispute: irregular.withdraw_dispute,
}
_AFTER_PAYMENT = (
    *(do.Correct, do.ReplaceCard, do.SwapCards),
    *(do.RecordPayment, do.VoidBox, do.VoidRound, do.ReadMeter),
)
_ONCE_VOID = (do.RecordPayment, do.ApproveWins, do.Pay, do.CloseUnfinished)


def decide(state: Round, command: do.Command) -> Plan:
    """Plan a command, with any settlement that follows from it, or raise a `Refusal`."""
    if isinstance(command, do.FlagDispute | do.WithdrawDispute):
        return _PLANNERS[type(command)](state, command)
    if state.closed and not isinstance(command, _AFTER_PAYMENT):
        raise Refusal("round_closed", _("This round is paid. Only a correction can change it."))
    if state.void_cause and not state.closed and not isinstance(command, _ONCE_VOID):
        raise Refusal("round_void", _("This round is void. Return the stakes, or undo the void."))
    events, needs = _PLANNERS[type(command)](state, command)
    after = reduce(evolve, events, state)
    if after.boxes is not state.boxes or after.dealer_cards != state.dealer_cards:
        check_facts(after.rules, after.boxes, after.dealer_cards)
    if state.closed and not needs:
        box = getattr(command, "box", None)
        needs = (Need(ApprovalKind.AFTER_PAYMENT, _("This changes the round after payment."), box),)
    elif not state.closed:
        needs += payment.corrections(state, after) + payment.first_wins(state, after)
    results = (settled_event(after.settlement(number)) for number in payment.results_due(after))
    return Plan((*events, *results), needs)
