from collections import Counter
from itertools import combinations

import pytest
from treys import Card as TreysCard
from treys import Evaluator

from dealer_assist.game.cards import DECK
from dealer_assist.game.ranking import LOWEST_QUALIFIER, Hand, hand_of, qualifies, strength
from tests.support import cards

HANDS_IN_THE_PACK = {
    Hand.HIGH_CARD: 1_135_260,
    Hand.ACE_KING: 167_280,
    Hand.PAIR: 1_098_240,
    Hand.TWO_PAIR: 123_552,
    Hand.THREE_OF_A_KIND: 54_912,
    Hand.STRAIGHT: 10_200,
    Hand.FLUSH: 5_108,
    Hand.FULL_HOUSE: 3_744,
    Hand.FOUR_OF_A_KIND: 624,
    Hand.STRAIGHT_FLUSH: 36,
    Hand.ROYAL_FLUSH: 4,
}


def test_every_hand_ranks_as_treys_ranks_it():
    evaluator = Evaluator()
    ours = map(strength, combinations(DECK, 5))
    their_deck = [TreysCard.new(card) for card in DECK]
    theirs = (evaluator.evaluate(list(hand), []) for hand in combinations(their_deck, 5))
    pairs = Counter(zip(ours, theirs, strict=True))

    # In treys 1 is the best hand, so equal ordering means these run from 7,462 down to 1.
    assert [rank for _, rank in sorted(pairs)] == list(range(7462, 0, -1))
    assert len({our for our, _ in pairs}) == 7462
    by_hand = Counter()
    for (our, _), count in pairs.items():
        by_hand[hand_of(our)] += count
    assert by_hand == HANDS_IN_THE_PACK
    assert sum(n for (our, _), n in pairs.items() if our >= LOWEST_QUALIFIER) == 1_463_700


@pytest.mark.parametrize(
    ("hand", "expected"),
    [("As Kd 4c 3h 2s", True), ("As Qd Jc Th 9s", False), ("2s 2d 5c 4h 3s", True)],
)
def test_ace_king_is_the_lowest_qualifier(hand, expected):
    assert qualifies(cards(hand)) is expected


def test_the_ace_plays_low_only_in_the_lowest_straight():
    assert strength(cards("As 2d 3c 4h 5s")) < strength(cards("2s 3d 4c 5h 6s"))
    assert hand_of(strength(cards("As 2s 3s 4s 5s"))) is Hand.STRAIGHT_FLUSH
    assert hand_of(strength(cards("Qs Kd Ah 2h 3s"))) is Hand.ACE_KING
