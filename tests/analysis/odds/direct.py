"""Slow answers, card by card, that share nothing with the odds package."""

from itertools import combinations

import numpy as np

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import DECK, parse_cards
from dealer_assist.game.ranking import LOWEST_QUALIFIER, hand_of, strength
from dealer_assist.game.settlement import settle


def as_numbers(hand, up):
    """In the package's numbering, where the up card's suit comes first."""
    up = DECK.index(up)
    numbers = [(DECK.index(card) - up // 13 * 13) % 52 for card in parse_cards(hand)]
    return np.array([numbers], np.int8), up % 13


def unseen(hand, up):
    return [card for card in DECK if card != up and card not in parse_cards(hand)]


def settled_bet(rules, hand, up):
    """The mean and mean square of betting, from settling against every dealer's hand."""
    box = Box(1, rules.min_ante, decision=Decision.BET, shown=parse_cards(hand))
    nets = [settle(rules, box, (*four, up)).net for four in combinations(unseen(hand, up), 4)]
    results = np.array(nets) / rules.min_ante
    return results.mean(), (results**2).mean()


class Situation:
    """A hand and an up card, with every dealer's hand filed under each subset of its cards."""

    def __init__(self, rules, hand, up):
        self.rules, self.hand, self.pack = rules, parse_cards(hand), unseen(hand, up)
        strengths = np.array([strength((*four, up)) for four in combinations(self.pack, 4)])
        filed = [names | strengths for _, names in _subsets(_picks(4))]
        self.filed = np.sort(np.concatenate(filed))

    def exchange(self, count):
        """The mean and mean square of exchanging the last `count` cards."""
        rules, ante, kept = self.rules, self.rules.min_ante, self.hand[: 5 - count]
        ours = np.array([strength((*kept, *new)) for new in combinations(self.pack, count)])
        cuts = [
            0 * ours,
            *np.maximum([0 * ours, ours, ours + 1], LOWEST_QUALIFIER),
            0 * ours + 2**24,
        ]
        below = sum(
            sign * np.searchsorted(self.filed, (names + np.array(cuts)).T).T
            for sign, names in _subsets(_picks(count))
        )
        chances = np.diff(below, axis=0) / (below[-1] - below[0])
        odds = np.array([rules.bet_odds.get(hand_of(score), 0) for score in ours.tolist()])
        wins = np.minimum(odds * rules.bet_multiple * ante, rules.max_bet_payout or np.inf) / ante
        wins += rules.ante_on_win == "paid"
        fee = rules.fee(ante, count) / ante
        results = np.array(np.broadcast_arrays(1, wins, 0, -1 - rules.bet_multiple)) - fee
        mean, square = (chances * results).sum(axis=0), (chances * results**2).sum(axis=0)
        folds = (mean < -1 - fee) & (count not in rules.forced_bet_after)
        return np.where(folds, -1 - fee, mean).mean(), np.where(
            folds, (1 + fee) ** 2, square
        ).mean()


def _picks(count):
    return np.array(list(combinations(range(1, 47), count)), np.int64)


def _subsets(picks):
    """Each subset's sign in inclusion-exclusion, and a name that leaves room for a strength."""
    for size in range(min(picks.shape[1], 4) + 1):
        for places in combinations(range(picks.shape[1]), size):
            yield (-1) ** size, picks[:, list(places)] @ 47 ** np.arange(size)[::-1] << 25
