"""What a search asks for."""

from datetime import datetime
from typing import NamedTuple

from dealer_assist.game.ranking import Hand
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.index import Flag


class TimeRange(NamedTuple):
    first_ms: int
    last_ms: int = 2**62
    """With no end, it takes in new play, and a table whose clock is fast."""

    @staticmethod
    def between(first: datetime, last: datetime) -> "TimeRange":
        """Whole minutes on the wall clock. Where clocks go back and one comes twice, both count."""

        def moments_ms(wall: datetime) -> list[int]:
            return [int(wall.replace(fold=n).timestamp()) * 1000 for n in (0, 1)]

        return TimeRange(min(moments_ms(first)), max(moments_ms(last)) + 59_999)


class HandFilters(NamedTuple):
    """A hand must pass all that are set. Tables and dealers are given by name."""

    time: TimeRange | None = None
    table: str | None = None
    box: int | None = None
    dealer: str | None = None
    outcome: Outcome | None = None
    hand: Hand | None = None
    amount_from: int | None = None
    amount_to: int | None = None
    """The two bound the Ante, or the net won or lost, as computed or as paid."""
    flag: Flag | None = None
    text: str = ""
    """A name, the number of a round or a dispute, or cards."""
