"""Rulings in words."""

from collections.abc import Callable

from dealer_assist.journal.events.cases import DisputeRuled, HandRef, Ruling
from dealer_assist.queries.cases import Cases

RULED = {
    Ruling.UPHOLD: "computed result upheld",
    Ruling.ADJUST: "result adjusted",
    Ruling.VOID: "hand ruled void",
    Ruling.GOODWILL: "computed result upheld, with goodwill",
}


def superseded(cases: Cases, hand: HandRef, ruling: DisputeRuled) -> str:
    """Words to follow the ruling, or none if it stands. One stands for each hand."""
    latest = [dispute.rulings[-1] for dispute in cases.disputes_of(hand) if dispute.rulings]
    # The amount decides before the time does, since a clock can go back.
    in_force = max(latest, key=lambda r: (r.event.ruled == cases.ruled(hand), r.at_ms)).event
    if in_force is ruling:
        return ""
    if in_force.dispute == ruling.dispute:
        return " (superseded)"
    return f" (superseded by dispute {in_force.dispute})"


def movement(amount: int, money: Callable[[int], str]) -> str:
    """An adjustment in words."""
    if not amount:
        return "no chips moved"
    return f"{money(abs(amount))} {'to' if amount > 0 else 'from'} the player"
