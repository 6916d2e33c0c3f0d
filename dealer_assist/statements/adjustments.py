"""Chips that moved after a hand was paid, on the day that they were posted."""

from typing import NamedTuple

from dealer_assist.journal.events.cases import HandRef
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.rulings import decided_by
from dealer_assist.text import _
from dealer_assist.text.phrases import hand_place


class Posting(NamedTuple):
    when: str
    hand: str
    why: str
    by: str
    amount: int
    """To the player."""


class Adjustments(NamedTuple):
    postings: list[Posting]

    @property
    def to_players(self) -> int:
        return sum(posting.amount for posting in self.postings if posting.amount > 0)

    @property
    def from_players(self) -> int:
        return -sum(posting.amount for posting in self.postings if posting.amount < 0)


def adjustments_posted(checked: CheckedRecords) -> Adjustments:
    return Adjustments(
        [
            Posting(
                checked.stamp(item.at_ms),
                hand_name(checked, item.hand),
                (
                    _("Dispute {number}: {reason}")
                    if item.dispute
                    else _("Wrong payment put right: {reason}")
                ).format(number=item.dispute, reason=item.reason_in_full(checked.rules.currency)),
                decided_by(checked.name_of, item.by, item.approver),
                item.amount,
            )
            for item in checked.adjustments
        ]
    )


def hand_name(checked: CheckedRecords, hand: HandRef) -> str:
    """With the day on which it was played, which need not be the day of what refers to it."""
    name = hand_place(checked.tables[hand.journal].name, hand.round, hand.box)
    return f"{name} ({day})" if (day := checked.day_of(hand)) else name
