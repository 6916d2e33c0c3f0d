"""Which rulings and resolutions are too large for one person."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.journal.events.cases import DifferenceResolved, DisputeRuled
from dealer_assist.journal.events.house import Person
from dealer_assist.queries.cases import HandDecision
from dealer_assist.services.approval import check_not_own_hand
from dealer_assist.text import _

_Decision = TypeVar("_Decision", DisputeRuled, DifferenceResolved)


class SecondPersonNeeded(Refusal):
    """Nothing was recorded. Ask one of those who are not `barred`, and try again."""

    def __init__(self, message: str, barred: Collection[str]) -> None:
        super().__init__("second_person", message)
        self.barred = barred


def seconded(
    decision: _Decision,
    earlier: Sequence[HandDecision],
    rules: Rules,
    decider: Person,
    dealers: Collection[str],
    second: Person | None,
) -> _Decision:
    """The decision as it may be recorded.

    `rules` are the hand's own, so raising the large-win amount afterwards is no way round this.
    Small decisions on a hand add up, from the last one that had a second person.
    """
    if second:
        check_not_own_hand(second, dealers)
        return replace(decision, approver=second.id)
    decisions = [*(made.event for made in earlier), decision]
    alone = weight = 0
    for made, weight in zip(decisions, _weights(decisions), strict=True):
        alone = 0 if made.approver else alone + weight
    if weight and alone > rules.large_win:
        text = (
            _("This decides {amount}, which is above {limit}. A second person must approve.")
            if weight == alone
            else _(
                "With the earlier decisions on this hand, this comes to {amount}, which is above "
                "{limit}. A second person must approve."
            )
        )
        money = rules.currency.text
        message = text.format(amount=money(alone), limit=money(rules.large_win))
        raise SecondPersonNeeded(message, {decider.id, *dealers})
    return decision


def _weights(decisions: Sequence[DisputeRuled | DifferenceResolved]) -> Iterator[int]:
    """What each moves, or lets someone keep. Writing a sum off is as grave as paying it."""
    ruled = None
    for decision in decisions:
        if isinstance(decision, DifferenceResolved):
            yield abs(decision.difference)
            continue
        due = (decision.computed or 0) if ruled is None else ruled
        yield max(abs(decision.adjustment), abs(decision.ruled - due))
        ruled = decision.ruled
