"""The results. Means are from the player's side, per Ante or per bonus stake."""

from dataclasses import dataclass
from math import comb

from dealer_assist.analysis.odds.terms import ALL_HANDS
from dealer_assist.game.ranking import Hand
from dealer_assist.text import N_

ALL_DEALS = ALL_HANDS * 47 * comb(46, 4)
"""The player's five cards, the up card, and the dealer's other four."""

FIGURE_LABELS = {
    "blind": N_("Always bet (blind)"),
    "no_exchange": N_("Best play, no exchange"),
    "one_card": N_("Best play, one card at most"),
    "best_play": N_("Best play, any exchange"),
    "bonus": N_("Bonus"),
}


@dataclass(frozen=True)
class Return:
    mean: float
    variance: float

    @property
    def edge(self) -> float:
        """The house edge in percent. Below zero, the player is ahead."""
        return -100 * self.mean


@dataclass(frozen=True)
class StandingReturn(Return):
    """A way to play that never exchanges."""

    total: int
    """The player's result over `ALL_DEALS`, to the nearest Ante."""
    covariance: float
    """Between two boxes that share a dealer's hand. Sampled."""
    mean_by_hand: dict[Hand, float]


@dataclass(frozen=True)
class QuickOdds:
    blind: StandingReturn
    no_exchange: StandingReturn


@dataclass(frozen=True)
class FullOdds:
    one_card: Return
    best_play: Return
    best_play_error: float
    """The 95% half-width of the edge, in points. Zero when nothing was sampled."""
    shortfall: float | None
    """If above zero, exchanging two to four cards always costs at least this many Antes more
    than it brings. Otherwise those exchanges are part of `best_play`. None if none is allowed."""


@dataclass(frozen=True)
class JackpotOdds:
    fixed_return: float
    """What the fixed prizes give back, per unit staked."""
    break_even_meter: int | None
    """The least reading at which the stake is worth its price. None if no prize is a share."""
