"""Where one hand stands: its three amounts, and whatever is still owed either way."""

from typing import NamedTuple

from dealer_assist.game.explanation import explain
from dealer_assist.game.plan import settled_event
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.queries.cases import Cases
from dealer_assist.text import _
from dealer_assist.text.reasons import reason_text


class HandAccount(NamedTuple):
    amounts: tuple[int | None, int | None, int | None]
    """Computed, paid and ruled. None is not yet."""
    unresolved: int
    """Positive if the player was overpaid."""
    explanation: str
    remarks: list[str]


def account_of(cases: Cases, hand: HandRef, state: Round) -> HandAccount:
    stored, paid = state.computed.get(hand.box), state.paid(hand.box)
    unresolved = cases.unresolved(hand, stored.net, paid) if stored and paid is not None else 0
    money, remarks = state.rules.currency.column, []
    if unresolved:
        remark = (
            _("Overpaid by {amount}, and not yet resolved.")
            if unresolved > 0
            else _("Underpaid by {amount}, and not yet resolved.")
        )
        remarks.append(remark.format(amount=money(abs(unresolved))))
    first = state.computed_at_payment.get(hand.box)
    if stored and first and first.net != stored.net == paid:
        remark = _("Corrected after payment from {first}, and then paid as corrected.")
        remarks.append(remark.format(first=money(first.net, signed=True)))
    elif state.is_corrected(hand.box):
        remarks.append(_("Corrected after payment. The correction itself moved no chips."))
    if stored and cases.outdated_ruling(hand, stored.net):
        remarks.append(_("The ruling was made before that correction, and stands until replaced."))
    for _at_ms, _by, resolved in cases.resolutions.get(hand, ()):
        remark = (
            _("A difference of {amount} was put right: {note}")
            if resolved.adjustment
            else _("A difference of {amount} was left as paid: {note}")
        )
        amount = money(abs(resolved.difference))
        remarks.append(remark.format(amount=amount, note=reason_text(resolved.note)))
    amounts = (stored.net if stored else None, paid, cases.ruled(hand))
    return HandAccount(amounts, unresolved, _explanation(state, hand.box), remarks)


def _explanation(state: Round, number: int) -> str:
    try:
        box = state.box(number)
        if number not in state.computed:
            return _("Not settled yet.")
        if settled_event(state.settlement(number)) != state.computed[number]:
            return _("The stored result does not follow from the stored cards. Check the records.")
    except Refusal as refusal:
        return refusal.message
    unseen = "" if box.cards or box.void or box.lost else " " + _("Its cards were not shown.")
    return explain(state.rules, box, state.dealer) + unseen
