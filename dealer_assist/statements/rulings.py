"""Rulings in words."""

from collections.abc import Callable

from dealer_assist.journal.events.cases import DisputeRuled, HandRef, Ruling
from dealer_assist.queries.cases import Cases
from dealer_assist.text import _


def ruling_label(ruling: Ruling) -> str:
    return {
        Ruling.UPHOLD: _("Computed result upheld"),
        Ruling.ADJUST: _("Result adjusted"),
        Ruling.VOID: _("Hand ruled void"),
        Ruling.GOODWILL: _("Computed result upheld, with goodwill"),
    }[ruling]


def superseded(cases: Cases, hand: HandRef, ruling: DisputeRuled) -> str:
    """A mark to follow the ruling, or none if it stands. One stands for each hand."""
    in_force = cases.dispute_in_force(hand)
    if in_force is None or in_force.rulings[-1].event is ruling:
        return ""
    if any(made.event is ruling for made in in_force.rulings):
        return " " + _("(superseded)")
    return " " + _("(superseded by dispute {number})").format(number=in_force.number)


def decided_by(name_of: Callable[[str], str], by: str, approver: str) -> str:
    """Who decided, and the second person if there was one."""
    if not approver:
        return name_of(by)
    return _("{name}, approved by {second}").format(name=name_of(by), second=name_of(approver))


def movement(amount: int, money: Callable[[int], str]) -> str:
    """An adjustment in words."""
    if not amount:
        return _("no chips moved")
    text = _("{amount} to the player") if amount > 0 else _("{amount} from the player")
    return text.format(amount=money(abs(amount)))
