"""What a player's copy leads with: how the dispute ended, and why, in the player's terms."""

from collections.abc import Callable
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.journal.events.cases import DisputeRuled, Ruling
from dealer_assist.queries.cases import Cases, Dispute
from dealer_assist.statements.hand import BoxStatement
from dealer_assist.text import _

Money = Callable[[int], str]


class Answer(NamedTuple):
    headline: str
    why: list[str]


def answer_to(
    dispute: Dispute,
    cases: Cases,
    box: BoxStatement,
    reason: str,
    currency: Currency,
    *,
    sound: bool,
) -> Answer:
    """`reason` is the last ruling's, as the player may read it. `sound` is of the desk's record."""

    def money(amount: int) -> str:
        return f"{currency.text(amount)} {currency.code}"

    if not sound:
        fault = _("The record of rulings fails its check, so no amount can be stated here.")
        return Answer(_("Ask the manager for the ruling"), [fault])
    if dispute.is_open:
        return Answer(_("No ruling has been made yet"), [box.explanation])
    in_force = cases.dispute_in_force(dispute.hand) or dispute
    ruled = in_force.rulings[-1].event
    if in_force is dispute:
        reason = _("The manager's reason: {reason}").format(reason=reason)
    else:
        reason = _("The ruling in dispute {number}, on the same hand, replaces the one in yours.")
        reason = reason.format(number=in_force.number)
    why = [" ".join(_sums(ruled, money)), reason, box.explanation]
    if box.computed is not None and cases.outdated_ruling(dispute.hand, box.computed):
        why.append(_("The hand was corrected after this ruling, which stands until replaced."))
    return Answer(_headline(ruled, money), why)


def _headline(ruled: DisputeRuled, money: Money) -> str:
    if ruled.adjustment > 0:
        return _("We owe you {amount}").format(amount=money(ruled.adjustment))
    if ruled.adjustment < 0:
        return _("You owe us {amount}").format(amount=money(-ruled.adjustment))
    if ruled.ruling is Ruling.UPHOLD:
        return _("The result stands")
    return _("Nothing more is owed")


def _sums(ruled: DisputeRuled, money: Money) -> list[str]:
    def worded(net: int, won: str, lost: str, even: str) -> str:
        return (won if net > 0 else lost if net else even).format(amount=money(abs(net)))

    decision = {
        Ruling.UPHOLD: _("The result by the rules is confirmed."),
        Ruling.ADJUST: _("The manager has changed the result."),
        Ruling.VOID: _("The hand is void, so nobody wins or loses."),
        Ruling.GOODWILL: _("The result by the rules is confirmed, and we add a sum as goodwill."),
    }[ruled.ruling]
    due = worded(
        ruled.ruled,
        _("In all you win {amount} on this hand."),
        _("In all you lose {amount} on this hand."),
        _("In all you break even on this hand."),
    )
    before = worded(
        ruled.ruled - ruled.adjustment,
        _("Before this ruling you had received {amount}."),
        _("Before this ruling you had paid {amount}."),
        _("Before this ruling you were even."),
    )
    return [decision, due, before if ruled.adjustment else _("That has already been settled.")]
