"""The entry that closes a gaming day. Amounts are from the house's side.

What repeats inside it is stored as arrays, without the names, which keeps a floor's day small.
"""

from dataclasses import dataclass
from typing import NamedTuple

from dealer_assist.game.wagers import Wager
from dealer_assist.journal.events.shifts import ChipCount


class JournalHead(NamedTuple):
    """A journal's last seal."""

    journal: str
    seq: int
    hash: str


class DealerTotals(NamedTuple):
    """`Totals` explains the figures."""

    dealer: str
    """Empty for rounds entered later."""
    rounds: int
    void: int
    entered_later: int
    dealing_ms: int
    boxes: int
    paid: int
    overpaid: int
    underpaid: int
    swept: int
    wrong_payments: int
    late_edits: int
    void_boxes: int
    stakes: dict[Wager, int]
    results: dict[Wager, int]


class ShiftTotals(NamedTuple):
    shift: int
    opened_ms: int
    opened_by: str
    closed_ms: int | None
    closed_by: str
    counts: dict[ChipCount, int]
    corrected: bool
    logged: int
    """0 while the shift has neither counts nor an end."""


class LargeWinBox(NamedTuple):
    round: int
    box: int
    began_ms: int
    player: str
    cards: str
    hand: str | None
    computed: int
    paid: int


class ChartStep(NamedTuple):
    """Some rounds in a row, and when the last of them began."""

    began_ms: int
    rounds: int
    computed: int


class Stint(NamedTuple):
    """The two ends of a day's dealing. A short pause between two days counts towards the pace."""

    began_ms: int
    first_dealer: str
    paid_ms: int


@dataclass(frozen=True, slots=True)
class TableTotals:
    """What one table's journal holds for one gaming day. Unfinished rounds are left out."""

    journal: str
    dealers: tuple[DealerTotals, ...]
    shifts: tuple[ShiftTotals, ...]
    """Those that opened on the day, with all their play."""
    to_players: int
    from_players: int
    """These two are the adjustments posted on the day."""
    large_wins: tuple[LargeWinBox, ...]
    chart: tuple[ChartStep, ...]
    stint: Stint | None
    rules: tuple[str, ...]
    """Fingerprints, in the order of their first use."""


@dataclass(frozen=True, slots=True)
class DayClosed:
    day: str
    revision: int
    """One more than that of any closing known. A day's highest is in force."""
    heads: tuple[JournalHead, ...]
    """Of every journal that the desk counted."""
    tables: tuple[TableTotals, ...]
    """Those with anything on the day."""
    unresolved: int
    """How many matters the manager was shown."""
    reopened: tuple[str, ...]
    """Every other day that was closed up to these heads still stood."""
