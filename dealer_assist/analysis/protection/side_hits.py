"""A side wager's wins against its stakes. Every stake counts, even if its hand was never shown."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from dealer_assist.analysis.odds import hand_chances
from dealer_assist.analysis.protection.chance import ChanceTotal, Gauge, Trials
from dealer_assist.analysis.protection.findings import (
    ChanceTest,
    ProtectionCheck,
    ProtectionFinding,
)
from dealer_assist.analysis.protection.observed import SeenRound, Subject
from dealer_assist.game.ranking import HANDS, Hand
from dealer_assist.game.wagers import Wager
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text, number_text

_NEVER_BROKEN_UP = HANDS[HANDS.index(Hand.STRAIGHT) :]


class SideHits:
    def __init__(self, wager: Wager) -> None:
        self._wager, self.hits = wager, 0
        self._stakes: Counter[tuple[frozenset[Hand], bool]] = Counter()
        """By the hands that pay, and whether they must not be beaten."""

    def add(self, seen: SeenRound) -> None:
        if self._wager is Wager.BONUS:
            won = [box.bonus_won for box in seen.boxes if box.bonus]
        else:
            won = [box.jackpot_won for box in seen.boxes if box.jackpot]
        if won:
            paying = frozenset(seen.rules.paying_hands(self._wager))
            self._stakes[paying, not seen.rules.pays_when_beaten(self._wager)] += len(won)
            self.hits += sum(won)

    @property
    def stakes(self) -> int:
        return self._stakes.total()

    @property
    def gauge(self) -> Gauge:
        return self._total(HANDS).count_gauge(self.hits)

    @property
    def summary(self) -> str:
        return (
            ngettext(
                "{hits} of {count} bonus stake won; chance gives about {mean}.",
                "{hits} of {count} bonus stakes won; chance gives about {mean}.",
                self.stakes,
            )
            if self._wager is Wager.BONUS
            else ngettext(
                "{hits} of {count} jackpot stake won; chance gives about {mean}.",
                "{hits} of {count} jackpot stakes won; chance gives about {mean}.",
                self.stakes,
            )
        ).format(**_blanks(self.gauge, self.stakes))

    def tests(self, subject: Subject) -> Iterator[ChanceTest]:
        def finding() -> ProtectionFinding:
            return _OddSideHits(subject, self._wager, self.stakes, gauge=self.gauge)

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


@dataclass(frozen=True)
class _OddSideHits(ProtectionFinding):
    check = ProtectionCheck.BONUS
    subject: Subject
    wager: Wager
    stakes: int

    @property
    def sentence(self) -> str:
        return (
            ngettext(
                "{subject}, {hits} of {count} bonus stake won, where chance gives about {mean}.",
                "{subject}, {hits} of {count} bonus stakes won, where chance gives about {mean}.",
                self.stakes,
            )
            if self.wager is Wager.BONUS
            else ngettext(
                "{subject}, {hits} of {count} jackpot stake won, where chance gives about {mean}.",
                "{subject}, {hits} of {count} jackpot stakes won, where chance gives about {mean}.",
                self.stakes,
            )
        ).format(subject=self.subject.phrase, **_blanks(self.gauge, self.stakes))

    @property
    def measure(self) -> str:
        return _("Bonus wins") if self.wager is Wager.BONUS else _("Jackpot wins")


def _blanks(hits: Gauge, stakes: int) -> dict[str, str]:
    seen, mean = number_text(hits.seen, 0), number_text(hits.expected, 1)
    return {"hits": seen, "count": count_text(stakes), "mean": mean}
