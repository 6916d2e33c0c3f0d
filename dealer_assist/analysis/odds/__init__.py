"""What a rule set is worth. NumPy is imported only when something must be worked out.

Stakes are in minor units, and default to the table's minimum.
"""

import functools
from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from dealer_assist.analysis.odds.cache import keep, recall
from dealer_assist.analysis.odds.figures import (
    FullOdds,
    JackpotOdds,
    QuickOdds,
    Return,
    StandingReturn,
)
from dealer_assist.analysis.odds.terms import ALL_HANDS, bonus_terms, hand_counts, terms_of
from dealer_assist.game.jackpot import Jackpot, MeterShare
from dealer_assist.game.ranking import Hand
from dealer_assist.game.rules import Rules
from dealer_assist.progress import Progress, no_progress


@functools.cache
def hand_chances(*, unbeaten: bool = False) -> Mapping[Hand, Fraction]:
    """Of being dealt each hand; or of being dealt it, and then not losing to the dealer."""
    dealt = {hand: Fraction(count, ALL_HANDS) for hand, count in hand_counts().items()}
    if not unbeaten:
        return dealt
    # It imports NumPy.
    from dealer_assist.analysis.odds.standing import beaten_shares

    return {hand: dealt[hand] * (1 - share) for hand, share in beaten_shares().items()}


def bonus_chances(rules: Rules, stake: int | None = None) -> list[tuple[Hand, Fraction, Fraction]]:
    """Each hand, unbeaten and beaten, with its chance and its result per unit staked."""
    terms = bonus_terms(rules, stake)
    dealt, holding = hand_chances(), hand_chances(unbeaten=terms.depends_on_dealer)
    return [
        *((hand, chance, terms.unbeaten[hand]) for hand, chance in holding.items()),
        *((hand, dealt[hand] - chance, terms.beaten[hand]) for hand, chance in holding.items()),
    ]


def bonus_return(rules: Rules, stake: int | None = None) -> Return:
    """It takes a second or two at first, if the bonus depends on the dealer's hand."""
    chances = bonus_chances(rules, stake)
    mean, square = (
        sum(chance * result**power for _, chance, result in chances) for power in (1, 2)
    )
    return Return(float(mean), float(square - mean**2))


def bonus_covariance(rules: Rules, standing: StandingReturn, stake: int | None = None) -> float:
    """Between a box's main result and its own bonus, per Ante and per bonus stake."""
    return sum(
        float(chance * result) * (standing.mean_by_hand[hand] - standing.mean)
        for hand, chance, result in bonus_chances(rules, stake)
    )


def jackpot_odds(jackpot: Jackpot) -> JackpotOdds:
    fixed = of_meter = Fraction(0)
    for hand, prize in jackpot.prizes.items():
        if isinstance(prize, MeterShare):
            of_meter += hand_chances()[hand] * Fraction(prize.percent) / 100
        else:
            fixed += hand_chances()[hand] * prize
    meter = max(ceil((jackpot.stake - fixed) / of_meter), 0) if of_meter else None
    return JackpotOdds(float(fixed / jackpot.stake), meter)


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
    terms = terms_of(rules, ante)
    if not terms.exchanges:
        standing = quick_odds(rules, ante).no_exchange
        best = Return(standing.mean, standing.variance)
        return keep(FullOdds(best, best, 0, None), terms)
    # It imports NumPy.
    from dealer_assist.analysis.odds.best_play import work_out_best_play

    return keep(work_out_best_play(terms, progress), terms)
