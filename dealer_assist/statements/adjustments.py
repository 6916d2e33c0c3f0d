"""Chips that moved after a hand was paid, on the day that they were posted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import Adjustment
from dealer_assist.queries.round_starts import start_of
from dealer_assist.statements.inquiry import Inquiry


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


def adjustments_posted(
    inquiry: Inquiry, tables: Sequence[Journal], belongs: Callable[[Adjustment], bool]
) -> Adjustments:
    ids = {table.id for table in tables}
    return Adjustments(
        [
            Posting(
                inquiry.stamp(item.at_ms),
                hand_name(inquiry, item.hand),
                f"Dispute {item.dispute}: {item.reason}"
                if item.dispute
                else f"Wrong payment put right: {item.reason}",
                inquiry.name_of(item.by),
                item.amount,
            )
            for item in inquiry.cases.adjustments()
            if item.hand.journal in ids and belongs(item)
        ]
    )


def hand_name(inquiry: Inquiry, hand: HandRef) -> str:
    """With the day on which it was played, which need not be the day of what refers to it."""
    table = inquiry.records.journal(hand.journal)
    inquiry.sources.hands.add(hand)
    name = f"{table.name}, round {hand.round}, box {hand.box}"
    if start := start_of(table, hand.round):
        inquiry.sources.of(table).entries.add(start.seq)
        name += f" ({start.day})"
    return name
