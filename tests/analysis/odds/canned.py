"""Made-up figures in the test's own cache, for what only shows them."""

import os
from pathlib import Path

from dealer_assist.analysis.odds.cache import cache_folder, keep
from dealer_assist.analysis.odds.figures import FullOdds, QuickOdds, Return, StandingReturn
from dealer_assist.analysis.odds.terms import terms_of


def can_odds(rules, best_edge, error=0.0, ante=None):
    """The other edges are 1, 2 and 3 points higher."""
    private = Path(os.environ["XDG_CACHE_HOME"])
    assert cache_folder().is_relative_to(private), "These must never reach a real cache."
    best, one_card, no_exchange, blind = (-(best_edge + more) / 100 for more in range(4))
    quick = QuickOdds(
        StandingReturn(blind, 7, -5, 1, {}), StandingReturn(no_exchange, 5, -1234, 1, {})
    )
    full = FullOdds(Return(one_card, 6), Return(best, 6.5), error, -1 if error else 0.25)
    for figures in (quick, full):
        keep(figures, terms_of(rules, ante))
    return full
