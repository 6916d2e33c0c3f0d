"""Ranking a parsed hand is at least as fast as treys."""

import json
import sys
import time
from random import Random

from treys import Card, Evaluator

from dealer_assist.game.cards import DECK
from dealer_assist.game.ranking import strength


def microseconds_each(rank_all, hands):
    times = []
    for _ in range(7):
        start = time.perf_counter()
        rank_all(hands)
        times.append(time.perf_counter() - start)
    return min(times) / len(hands) * 1e6


def main():
    rng, evaluate = Random(1), Evaluator().evaluate
    hands = [tuple(rng.sample(DECK, 5)) for _ in range(100_000)]
    their_hands = [[Card.new(card) for card in hand] for hand in hands]
    ours = microseconds_each(lambda hands: [strength(hand) for hand in hands], hands)
    theirs = microseconds_each(lambda hands: [evaluate(hand, []) for hand in hands], their_hands)
    if "--json" in sys.argv:
        print(json.dumps({"ours_us": ours, "treys_us": theirs, "ratio": ours / theirs}))
    else:
        print(f"{ours:.2f} µs a hand, treys {theirs:.2f}: ratio {ours / theirs:.2f}, target 1")


if __name__ == "__main__":
    main()
