"""A player whose bets and folds follow the dealer's hidden cards.

The measure is how many of the four hidden cards are dangerous. Given the up card that number has
an exact mean, whatever the player does, but for the dangerous cards that the player holds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import NamedTuple

from dealer_assist.analysis.protection.chance import ChanceTotal, Gauge, Trials
from dealer_assist.analysis.protection.findings import (
    ChanceTest,
    ProtectionCheck,
    ProtectionFinding,
)
from dealer_assist.analysis.protection.observed import Place, SeenBox, SeenRound, cited_rounds
from dealer_assist.game.cards import HAND_SIZE, Cards
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text

FEWEST_DECISIONS = 200
_HIDDEN = HAND_SIZE - 1
_UNSEEN = 51
# Discards and a player's other folded box are never seen. A correlation this small is theirs.
_UNSEEN_CARDS_ALLOWANCE = 0.03


class _Danger(NamedTuple):
    high_ranks: str
    """Those that are dangerous as well as the up card's."""
    in_losers: float
    """For each such card above chance in a player's winning hands, those allowed in a swept one."""

    def chance(self, up_rank: str) -> float:
        return (4 * len(set(up_rank + self.high_ranks)) - 1) / _UNSEEN

    def count_in(self, cards: Cards, up_rank: str) -> int:
        ranks = up_rank + self.high_ranks
        return sum(card[0] in ranks for card in cards)


# A bet made only for holding the up card's rank mostly loses, so winners understate such bets: by
# about 2.5 times, in simulated play. Aces and kings help a hand to win, so winners overstate them.
_DANGERS = (_Danger("", in_losers=3), _Danger("AK", in_losers=1))

_Situation = tuple[str, float]
"""The up card's rank, and the share of the player's open boxes that bet."""


class PlayerWatch:
    def __init__(self, name: str) -> None:
        self.name = name
        self._rounds: list[Place] = []
        self._decided: Counter[_Situation] = Counter()
        self._opened: Counter[_Situation] = Counter()
        self._hidden: dict[_Danger, Counter[_Situation]] = defaultdict(Counter)
        self._hands_shown = self._hands_swept = 0
        self._held_above_chance = dict.fromkeys(_DANGERS, 0.0)

    @property
    def decisions(self) -> int:
        return len(self._rounds)

    def add(self, seen: SeenRound, boxes: Sequence[SeenBox]) -> None:
        """`boxes` are this player's open ones."""
        up_rank = seen.dealer_cards[-1][0]
        situation = (up_rank, sum(box.bet for box in boxes) / len(boxes))
        self._rounds.append(seen.place)
        self._decided[situation] += 1
        if len(seen.dealer_cards) < HAND_SIZE:
            return
        self._opened[situation] += 1
        shown = [box.cards for box in boxes if box.bet and box.cards]
        self._hands_shown += len(shown)
        self._hands_swept += sum(box.swept for box in boxes)
        for danger in _DANGERS:
            self._hidden[danger][situation] += danger.count_in(seen.dealer_cards[:-1], up_rank)
            for cards in shown:
                by_chance = HAND_SIZE * danger.chance(up_rank)
                self._held_above_chance[danger] += danger.count_in(cards, up_rank) - by_chance

    def tests(self) -> Iterator[ChanceTest]:
        weights = self._weights()
        for danger in _DANGERS:
            total = ChanceTotal(
                Trials(_HIDDEN * count, danger.chance(situation[0]), weights[situation])
                for situation, count in self._opened.items()
            )
            seen = sum(weights[key] * count for key, count in self._hidden[danger].items())
            rightly = self._own_cards_explain(danger)
            unseen = _UNSEEN_CARDS_ALLOWANCE * sqrt(self._opened.total() * total.variance)
            gauge = Gauge.around(seen - total.mean, rightly, total.variance)
            finding = partial(self._finding, danger, gauge)
            yield ChanceTest(total, seen - total.mean - rightly - unseen, finding)

    def _weights(self) -> dict[_Situation, float]:
        """Positive for betting less than this player usually does against that up card."""
        rounds: Counter[str] = Counter()
        bets: dict[str, float] = defaultdict(float)
        for (rank, share), count in self._decided.items():
            rounds[rank] += count
            bets[rank] += share * count
        return {(rank, share): bets[rank] / rounds[rank] - share for rank, share in self._decided}

    def _own_cards_explain(self, danger: _Danger) -> float:
        """Each dangerous card in a hand that bets is one fewer among the 46 it cannot see."""
        if not self._hands_shown:
            return 0.0
        bets = sum(share * count for (_, share), count in self._decided.items())
        per_hand = self._held_above_chance[danger] / self._hands_shown
        swept = self._hands_swept / (self._hands_swept + self._hands_shown)
        per_hand *= 1 + swept * (danger.in_losers - 1)
        return max(bets * per_hand * _HIDDEN / (_UNSEEN - HAND_SIZE), 0.0)

    def _finding(self, danger: _Danger, gauge: Gauge) -> ProtectionFinding:
        hands = cited_rounds(self._rounds)
        return _Peeking(
            self.name, self.decisions, bool(danger.high_ranks), gauge=gauge, hands=hands
        )


@dataclass(frozen=True)
class _Peeking(ProtectionFinding):
    check = ProtectionCheck.PEEKING
    player: str
    rounds: int
    counts_high_ranks: bool

    @property
    def sentence(self) -> str:
        return (
            ngettext(
                "Over {count} round, {player} bet when the dealer’s hidden cards held few "
                "aces, kings or cards that pair the up card, and folded when they held more, "
                "beyond what the up card and the player’s own cards explain.",
                "Over {count} rounds, {player} bet when the dealer’s hidden cards held few "
                "aces, kings or cards that pair the up card, and folded when they held more, "
                "beyond what the up card and the player’s own cards explain.",
                self.rounds,
            )
            if self.counts_high_ranks
            else ngettext(
                "Over {count} round, {player} bet when the dealer’s hidden cards held few "
                "cards that pair the up card, and folded when they held more, "
                "beyond what the up card and the player’s own cards explain.",
                "Over {count} rounds, {player} bet when the dealer’s hidden cards held few "
                "cards that pair the up card, and folded when they held more, "
                "beyond what the up card and the player’s own cards explain.",
                self.rounds,
            )
        ).format(count=count_text(self.rounds), player=self.player)

    @property
    def measure(self) -> str:
        return _("Dangerous hidden cards dodged")

    @property
    def hands_title(self) -> str:
        return pgettext("a player's rounds", "Played")
