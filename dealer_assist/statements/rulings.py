"""Whether a ruling is still the one in force. A hand has one, however many disputes it has."""

from dealer_assist.journal.events.cases import DisputeRuled, HandRef
from dealer_assist.queries.cases import Cases


def superseded(cases: Cases, hand: HandRef, ruling: DisputeRuled) -> str:
    """Words to follow the ruling, or none if it stands."""
    latest = [dispute.rulings[-1] for dispute in cases.disputes_of(hand) if dispute.rulings]
    # The amount decides before the time does, since a clock can go back.
    in_force = max(latest, key=lambda r: (r.event.ruled == cases.ruled(hand), r.at_ms)).event
    if in_force is ruling:
        return ""
    if in_force.dispute == ruling.dispute:
        return " (superseded)"
    return f" (superseded by dispute {in_force.dispute})"
