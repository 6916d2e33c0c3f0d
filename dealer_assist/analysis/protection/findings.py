"""The checks, what they find, and how strong the evidence must be."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import log
from typing import ClassVar, NamedTuple

from dealer_assist.analysis.protection.chance import ChanceTotal, Gauge
from dealer_assist.text import N_, _
from dealer_assist.text.phrases import round_place


class ProtectionCheck(Enum):
    RESULT = auto()
    DEALER_HANDS = auto()
    BONUS = auto()
    SHORT_DECK = auto()
    PEEKING = auto()
    FAVOURS = auto()

    @property
    def label(self) -> str:
        return {
            ProtectionCheck.RESULT: _("House result"),
            ProtectionCheck.DEALER_HANDS: _("Dealer’s hands"),
            ProtectionCheck.BONUS: _("Bonus hits"),
            ProtectionCheck.SHORT_DECK: _("Missing cards"),
            ProtectionCheck.PEEKING: _("Hidden cards"),
            ProtectionCheck.FAVOURS: _("Favoured players"),
        }[self]


FALSE_ALERTS_PER_CHECK = 0.01 / len(ProtectionCheck)
"""In a month of honest play. Together the checks stay under 1 in 100."""
LOOKS_PER_MONTH = 100
"""Three different periods, every day."""
FEWEST_ROUNDS = 100
CAUTION = N_(
    "A finding is a reason to review the video, never an accusation. "
    "Mistyped cards, or hands picked for entry afterwards, can cause one too."
)


class CitedRounds(NamedTuple):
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
        if len(self.numbers) == 1:
            return round_place(self.table, self.numbers[0])
        listed = ", ".join(f"{a}–{b}" if b > a else str(a) for a, b in runs)
        # The noun names a list and is not counted, so it has no plural forms.
        return _("{table}, rounds {rounds}").format(table=self.table, rounds=listed)


@dataclass(frozen=True, kw_only=True)
class ProtectionFinding(ABC):
    """It holds only facts, and is put into words when it is shown."""

    check: ClassVar[ProtectionCheck]
    gauge: Gauge
    hands: tuple[CitedRounds, ...] = ()

    @property
    @abstractmethod
    def sentence(self) -> str: ...

    @property
    @abstractmethod
    def measure(self) -> str:
        """What the gauge counts."""

    @property
    def hands_title(self) -> str:
        return _("The hands")


class ChanceTest(NamedTuple):
    """Did `total` come implausibly far above its mean?"""

    total: ChanceTotal
    excess: float
    finding: Callable[[], ProtectionFinding]


def alerts(tests: Sequence[ChanceTest]) -> list[ProtectionFinding]:
    """Share one check's false alerts among all its tests, and all of a month's looks."""
    needed = log(LOOKS_PER_MONTH * max(len(tests), 1) / FALSE_ALERTS_PER_CHECK)
    return [
        test.finding()
        for test in tests
        # Two deviations never come near `needed`, and the bound is slow to work out.
        if test.excess > 0
        and test.excess**2 > 4 * test.total.variance
        and test.total.surprise(test.excess) >= needed
    ]
