from math import comb, log

import pytest

from dealer_assist.analysis.odds.terms import ALL_HANDS, hand_counts
from dealer_assist.analysis.protection.chance import ChanceTotal, Trials
from dealer_assist.analysis.protection.dealer_hands import chances_by_up_rank


@pytest.mark.parametrize(
    ("tries", "chance", "seen"), [(200, 0.5, 140), (1000, 0.001, 12), (20, 0.2, 20), (50, 1e-6, 1)]
)
def test_the_bound_never_understates_a_chance_and_is_close(tries, chance, seen):
    exact = sum(
        comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(seen, tries + 1)
    )
    total = ChanceTotal([Trials(tries, chance)])
    assert -log(exact) - 3 < total.surprise(seen - total.mean) <= -log(exact) + 1e-6


def test_the_low_side_and_the_bell():
    none_seen = ChanceTotal([Trials(100, 0.1)]).negated()
    assert none_seen.surprise(10) == pytest.approx(-100 * log(0.9), rel=1e-3)
    assert ChanceTotal([], bell_variance=4).surprise(12) == pytest.approx(18, rel=1e-3)
    assert ChanceTotal([]).surprise(5) == ChanceTotal([Trials(9, 0.5)]).surprise(-1) == 0


def test_chances_by_up_card_average_to_the_packs_own():
    by_rank = chances_by_up_rank().values()
    for hand, count in hand_counts().items():
        assert sum(chances[hand] for chances in by_rank) / 13 == pytest.approx(count / ALL_HANDS)
