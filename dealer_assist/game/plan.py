"""The answer to a command: its events, and what a second person must approve first."""

from typing import NamedTuple

from dealer_assist.game.events import ApprovalKind, BoxSettled, RoundEvent
from dealer_assist.game.settlement import Settlement


class Need(NamedTuple):
    matter: ApprovalKind
    detail: str
    """A sentence for the approver."""
    box: int | None = None

    @property
    def wants_reason(self) -> bool:
        return not self.matter.is_win


class Plan(NamedTuple):
    events: tuple[RoundEvent, ...]
    needs: tuple[Need, ...] = ()


def settled_event(settlement: Settlement) -> BoxSettled:
    amounts = {line.wager.value: line.amount for line in settlement.lines}
    return BoxSettled(settlement.box, settlement.outcome, **amounts)
