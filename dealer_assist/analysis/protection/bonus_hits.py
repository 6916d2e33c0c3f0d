"""Bonus wins against bonus stakes. Every stake counts, so hands that were never shown do too."""

from collections import Counter
from collections.abc import Collection, Iterator

from dealer_assist.analysis.odds import hand_chances
from dealer_assist.analysis.protection.chance import ChanceTotal, Gauge, Trials
from dealer_assist.analysis.protection.findings import (
    ChanceTest,
    ProtectionCheck,
    ProtectionFinding,
)
from dealer_assist.analysis.protection.observed import SeenRound, Subject
from dealer_assist.game.ranking import HANDS, Hand
from dealer_assist.game.rules import BonusOnLoss

_NEVER_BROKEN_UP = HANDS[HANDS.index(Hand.STRAIGHT) :]


class BonusHits:
    def __init__(self) -> None:
        self.hits = 0
        self._stakes: Counter[tuple[frozenset[Hand], bool]] = Counter()
        """By the hands that pay, and whether they must not be beaten."""

    def add(self, seen: SeenRound) -> None:
        if staked := [box for box in seen.boxes if box.bonus]:
            unbeaten = seen.rules.bonus_on_loss is BonusOnLoss.LOST
            self._stakes[frozenset(seen.rules.bonus_odds), unbeaten] += len(staked)
            self.hits += sum(box.bonus_won for box in staked)

    @property
    def stakes(self) -> int:
        return self._stakes.total()

    @property
    def gauge(self) -> Gauge:
        return self._total(HANDS).count_gauge(self.hits)

    def tests(self, subject: Subject) -> Iterator[ChanceTest]:
        def finding() -> ProtectionFinding:
            sentence = (
                f"{subject.phrase}, {self.hits:,} of {self.stakes:,} bonus stakes won, "
                f"where chance gives about {self.gauge.expected:,.1f}."
            )
            return ProtectionFinding(ProtectionCheck.BONUS, sentence, self.gauge, "Bonus wins")

        if self.stakes:
            # Where the bonus pays on less than a straight, an exchange may rightly forfeit a win.
            most, fewest = self._total(HANDS), self._total(_NEVER_BROKEN_UP)
            yield ChanceTest(most, self.hits - most.mean, finding)
            yield ChanceTest(fewest.negated(), fewest.mean - self.hits, finding)

    def _total(self, counted: Collection[Hand]) -> ChanceTotal:
        trials = []
        for (paying, unbeaten), stakes in self._stakes.items():
            chances = hand_chances(unbeaten=unbeaten)
            trials.append(Trials(stakes, float(sum(chances[h] for h in counted if h in paying))))
        return ChanceTotal(trials)
