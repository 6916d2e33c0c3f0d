"""The checks, what they find, and how strong the evidence must be."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from math import log
from typing import NamedTuple

from dealer_assist.analysis.protection.chance import Gauge, Total


class Check(StrEnum):
    RESULT = "House result"
    DEALER_HANDS = "Dealer’s hands"
    BONUS = "Bonus hits"
    SHORT_DECK = "Missing cards"
    PEEKING = "Hidden cards"
    FAVOURS = "Favoured players"


FALSE_ALERTS_PER_CHECK = 0.01 / len(Check)
"""In a month of honest play. Together the checks stay under 1 in 100."""
LOOKS_PER_MONTH = 100
"""Three different periods, every day."""
FEWEST_ROUNDS = 100
CAUTION = (
    "A finding is a reason to review the video, never an accusation. "
    "Mistyped cards, or hands picked for entry afterwards, can cause one too."
)


class Hands(NamedTuple):
    """Rounds of one table."""

    journal: str
    table: str
    numbers: tuple[int, ...]

    @property
    def text(self) -> str:
        runs: list[list[int]] = []
        for number in self.numbers:
            if runs and number == runs[-1][1] + 1:
                runs[-1][1] = number
            else:
                runs.append([number, number])
        listed = ", ".join(f"{a}–{b}" if b > a else str(a) for a, b in runs)
        return f"{self.table}, {'round' if len(self.numbers) == 1 else 'rounds'} {listed}"


class Finding(NamedTuple):
    check: Check
    sentence: str
    gauge: Gauge
    measure: str
    """What the gauge counts."""
    hands: tuple[Hands, ...] = ()
    hands_title: str = ""


class Question(NamedTuple):
    """One test: did `total` come implausibly far above its mean?"""

    total: Total
    excess: float
    finding: Callable[[], Finding]


def alerts(questions: Sequence[Question]) -> list[Finding]:
    """Share one check's false alerts among all its tests, and all of a month's looks."""
    needed = log(LOOKS_PER_MONTH * max(len(questions), 1) / FALSE_ALERTS_PER_CHECK)
    return [
        question.finding()
        for question in questions
        # Two deviations never come near `needed`, and the bound is slow to work out.
        if question.excess > 0
        and question.excess**2 > 4 * question.total.variance
        and question.total.surprise(question.excess) >= needed
    ]
