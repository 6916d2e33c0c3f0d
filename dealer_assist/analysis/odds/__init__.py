"""What a rule set is worth. NumPy is imported only when something must be worked out.

Stakes are in minor units, and default to the table's minimum.
"""

from dealer_assist.analysis.odds.cache import keep, recall
from dealer_assist.analysis.odds.figures import FullOdds, QuickOdds, Return, StandingReturn
from dealer_assist.analysis.odds.terms import ALL_HANDS, bonus_results, hand_counts, terms_of
from dealer_assist.game.rules import Rules
from dealer_assist.progress import Progress, no_progress


def bonus_return(rules: Rules, stake: int | None = None) -> Return:
    results = bonus_results(rules, stake)
    mean, square = (
        sum(count * results[hand] ** power for hand, count in hand_counts().items()) / ALL_HANDS
        for power in (1, 2)
    )
    return Return(float(mean), float(square - mean**2))


def bonus_covariance(rules: Rules, standing: StandingReturn, stake: int | None = None) -> float:
    """Between a box's main result and its own bonus, per Ante and per bonus stake."""
    results = bonus_results(rules, stake)
    return sum(
        count / ALL_HANDS * float(results[hand]) * (standing.mean_by_hand[hand] - standing.mean)
        for hand, count in hand_counts().items()
    )


def quick_odds(rules: Rules, ante: int | None = None) -> QuickOdds:
    """The ways to play that never exchange."""
    terms = terms_of(rules, ante)
    if known := recall(QuickOdds, terms):
        return known
    # It imports NumPy.
    from dealer_assist.analysis.odds.standing import work_out_standing

    return keep(work_out_standing(terms), terms)


def cached_full_odds(rules: Rules, ante: int | None = None) -> FullOdds | None:
    return recall(FullOdds, terms_of(rules, ante))


def full_odds(rules: Rules, ante: int | None = None, progress: Progress = no_progress) -> FullOdds:
    """The ways to play that exchange. This is long work unless it is in the cache."""
    if known := cached_full_odds(rules, ante):
        return known
    # It imports NumPy.
    from dealer_assist.analysis.odds.best_play import work_out_best_play

    terms = terms_of(rules, ante)
    return keep(work_out_best_play(terms, progress), terms)
