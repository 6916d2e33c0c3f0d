"""The house's result against what the rules should earn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dealer_assist.analysis import odds
from dealer_assist.analysis.odds.figures import Return
from dealer_assist.analysis.odds.terms import ALL_HANDS, terms_of
from dealer_assist.analysis.protection.chance import ChanceTotal, Gauge, Trials
from dealer_assist.analysis.protection.findings import (
    FEWEST_ROUNDS,
    ChanceTest,
    ProtectionCheck,
    ProtectionFinding,
)
from dealer_assist.analysis.protection.observed import SeenRound, Subject
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import HANDS, Hand, hand_of, strength
from dealer_assist.game.rules import Rules
from dealer_assist.progress import Progress, no_progress
from dealer_assist.text import N_, _, ngettext
from dealer_assist.text.amounts import count_text, number_text

PLAY_ASSUMED = N_(
    "The range assumes best play on every open box, with any exchange, and no maximum payout "
    "beyond what binds at the lowest stakes. Real players do worse than best play, so a result "
    "above the range is usual and raises no alert."
)
# Drawing to a big hand, and then meeting a dealer who qualifies, is at most about this much
# likelier than being dealt it. Too high a figure only makes alerts rarer.
_DRAW_ALLOWANCE = 4
_BIG_HANDS = HANDS[HANDS.index(Hand.STRAIGHT) : HANDS.index(Hand.STRAIGHT_FLUSH)]
# One of these outweighs weeks of play, so they are judged by their number and not their cost.
_TOP_HANDS = (Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
_TOP_HAND_CHANCE = 2 * _DRAW_ALLOWANCE * 40 / ALL_HANDS

_RareWins = tuple[tuple[float, float], ...]
"""(chance, win per unit staked) of each rare, large win."""


class RuleSetWorth(NamedTuple):
    """A rule set's figures per unit staked, from the player's side."""

    best: Return
    blind: Return
    bonus: Return
    between_boxes: float
    """The covariance of two boxes that share a dealer's hand."""
    with_bonus: float
    """The covariance of a box with its own bonus."""
    rare_ante_wins: _RareWins
    rare_bonus_wins: _RareWins


def worth_of(rules: Rules, progress: Progress = no_progress) -> RuleSetWorth:
    """Long work, the first time that a rule set is met."""
    return worth_given(rules, odds.full_odds(rules, progress=progress).best_play)


def worth_given(rules: Rules, best: Return) -> RuleSetWorth:
    quick, bonus = odds.quick_odds(rules), odds.bonus_chances(rules)
    chances = {hand: float(chance) for hand, chance in odds.hand_chances().items()}
    wins = dict(zip(HANDS, terms_of(rules).wins, strict=True))
    return RuleSetWorth(
        best,
        quick.blind,
        odds.bonus_return(rules),
        # The more boxes bet, the more they move together, and blind ones always bet.
        max(quick.blind.covariance, quick.no_exchange.covariance),
        odds.bonus_covariance(rules, quick.no_exchange),
        tuple((_DRAW_ALLOWANCE * chances[hand], float(wins[hand])) for hand in _BIG_HANDS),
        tuple(
            (float(chance), float(won) + 1)
            for h, chance, won in bonus
            if chance and won > 0 and h not in _TOP_HANDS
        ),
    )


class RoundResult(NamedTuple):
    """One round's part in the house's result."""

    result: int
    antes: int
    boxes: int
    top_hands: list[int]
    """What each paid."""
    expected: float
    variance: float
    rare_wins: list[tuple[_RareWins, int]]


def round_result(seen: SeenRound, worth: RuleSetWorth | None) -> RoundResult:
    result, antes = -sum(b.paid for b in seen.boxes), sum(b.ante for b in seen.boxes)
    top_hands = [b.paid for b in seen.boxes if b.cards and hand_of(strength(b.cards)) in _TOP_HANDS]
    if worth is None:
        return RoundResult(result, antes, len(seen.boxes), top_hands, 0, 0, [])
    expected, variance, rare_wins = 0.0, 0.0, []
    for box in seen.boxes:
        play = worth.blind if box.blind else worth.best
        expected -= box.ante * play.mean + box.bonus * worth.bonus.mean
        variance += (
            box.ante**2 * play.variance + box.ante * (antes - box.ante) * worth.between_boxes
        )
        rare_wins.append((worth.rare_ante_wins, box.ante))
        if box.bonus:
            variance += box.bonus * (
                box.bonus * worth.bonus.variance + 2 * box.ante * worth.with_bonus
            )
            rare_wins.append((worth.rare_bonus_wins, box.bonus))
    return RoundResult(result, antes, len(seen.boxes), top_hands, expected, variance, rare_wins)


class HouseResult:
    def __init__(self) -> None:
        self.rounds = self.result = self.antes = self._boxes = 0
        self._top_hands: list[int] = []
        self._expected = self._variance = 0.0
        self._rare_wins: Counter[tuple[_RareWins, int]] = Counter()

    def add(self, one: RoundResult) -> None:
        self.rounds += 1
        self.result += one.result
        self.antes += one.antes
        self._boxes += one.boxes
        self._top_hands += one.top_hands
        self._expected += one.expected
        self._variance += one.variance
        self._rare_wins.update(one.rare_wins)

    @property
    def gauge(self) -> Gauge:
        return Gauge.around(self.result, self._expected, self._variance)

    @property
    def can_be_judged(self) -> bool:
        return self.rounds >= FEWEST_ROUNDS and self._variance > 0

    def tests(self, subject: Subject, currency: Currency) -> Iterator[ChanceTest]:
        yield self._top_hands_test(subject)
        if self.can_be_judged:
            yield self._money_test(subject, currency)

    def _top_hands_test(self, subject: Subject) -> ChanceTest:
        total, count = ChanceTotal([Trials(self._boxes, _TOP_HAND_CHANCE)]), len(self._top_hands)

        def finding() -> ProtectionFinding:
            return _ManyTopHands(subject, self._boxes, gauge=total.count_gauge(count))

        return ChanceTest(total, count - total.mean, finding)

    def _money_test(self, subject: Subject, currency: Currency) -> ChanceTest:
        trials = [
            Trials(count, chance, stake * win)
            for (rare_wins, stake), count in self._rare_wins.items()
            for chance, win in rare_wins
        ]
        bell = max(self._variance - ChanceTotal(trials).variance, self._variance / 2)

        def finding() -> ProtectionFinding:
            in_units = Gauge(*(value / currency.unit for value in self.gauge))
            return _LowResult(subject, currency, self.rounds, self.gauge, gauge=in_units)

        shortfall = self._expected - self.result - sum(self._top_hands)
        return ChanceTest(ChanceTotal(trials, bell), shortfall, finding)


@dataclass(frozen=True)
class _ManyTopHands(ProtectionFinding):
    check = ProtectionCheck.RESULT
    subject: Subject
    boxes: int

    @property
    def sentence(self) -> str:
        return ngettext(
            "{subject}, players showed {seen} straight or royal flushes in {count} hand, "
            "where chance gives at most about {mean}.",
            "{subject}, players showed {seen} straight or royal flushes in {count} hands, "
            "where chance gives at most about {mean}.",
            self.boxes,
        ).format(
            subject=self.subject.phrase,
            seen=number_text(self.gauge.seen, 0),
            count=count_text(self.boxes),
            mean=number_text(self.gauge.expected, 2),
        )

    @property
    def measure(self) -> str:
        return _("Straight and royal flushes")


@dataclass(frozen=True)
class _LowResult(ProtectionFinding):
    check = ProtectionCheck.RESULT
    subject: Subject
    currency: Currency
    rounds: int
    result: Gauge
    """In minor units, where `gauge` is in whole ones."""

    @property
    def sentence(self) -> str:
        return ngettext(
            "{subject}, the house’s result of {result} over {count} round (usual range "
            "{low} to {high}) is lower than chance explains even against best play.",
            "{subject}, the house’s result of {result} over {count} rounds (usual range "
            "{low} to {high}) is lower than chance explains even against best play.",
            self.rounds,
        ).format(
            subject=self.subject.phrase, **result_blanks(self.result, self.rounds, self.currency)
        )

    @property
    def measure(self) -> str:
        return _("House result, {currency}").format(currency=self.currency.code)


def result_blanks(result: Gauge, rounds: int, currency: Currency) -> dict[str, str]:
    """For a sentence about the house's result."""
    return {
        "result": currency.text(round(result.seen), signed=True),
        "count": count_text(rounds),
        "low": whole_units(result.low, currency),
        "high": whole_units(result.high, currency),
    }


def whole_units(amount: float, currency: Currency) -> str:
    return currency.text(round(amount / currency.unit) * currency.unit, signed=True)
