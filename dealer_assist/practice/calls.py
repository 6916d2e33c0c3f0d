"""What a trainee is asked about one hand, and the right answers."""

from enum import Enum, auto

from dealer_assist.game.ranking import qualifies
from dealer_assist.game.settlement import Action, Outcome, paid_early
from dealer_assist.game.wagers import Wager
from dealer_assist.practice.cases import CallCase

Answer = bool | Outcome | int


class Call(Enum):
    PAY_FIRST = auto()
    """What is paid on the first five cards, before an exchange."""
    FEE = auto()
    QUALIFIES = auto()
    WINNER = auto()
    PAY = auto()
    """The table's own PAY: winnings on every wager, with no stake added or taken off."""


def right_calls(case: CallCase) -> dict[Call, Answer]:
    """In the order in which a dealer makes them."""
    settlement = case.settlement
    calls: dict[Call, Answer] = {}
    if case.box.first_cards:
        calls[Call.PAY_FIRST] = sum(paid_early(case.rules, case.box).values())
    if case.box.exchange:
        calls[Call.FEE] = -settlement.amount(Wager.FEE)
    calls[Call.QUALIFIES] = qualifies(case.dealer)
    if calls[Call.QUALIFIES]:
        calls[Call.WINNER] = settlement.outcome
    calls[Call.PAY] = settlement.chips_due.get(Action.PAY, 0)
    return calls
