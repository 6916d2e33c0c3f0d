"""Every check, fed one round at a time."""

from collections import defaultdict
from collections.abc import Callable

from dealer_assist.analysis.protection.chance import Gauge
from dealer_assist.analysis.protection.dealer_hands import DealerHands
from dealer_assist.analysis.protection.favours import DealerWatch
from dealer_assist.analysis.protection.findings import ChanceTest, ProtectionFinding, alerts
from dealer_assist.analysis.protection.house_result import HouseResult, RuleSetWorth, round_result
from dealer_assist.analysis.protection.observed import (
    SeenBox,
    SeenRound,
    Subject,
    deck_of,
    subjects_of,
)
from dealer_assist.analysis.protection.peeking import PlayerWatch
from dealer_assist.analysis.protection.short_deck import DeckWatch
from dealer_assist.analysis.protection.side_hits import SideHits
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import hand_of, strength
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager

_MOST_CHART_POINTS = 400


class PlayFigures:
    """What is counted for each subject, and for the play as a whole."""

    def __init__(self) -> None:
        self.result, self.hands = HouseResult(), DealerHands()
        self.bonus, self.jackpot = SideHits(Wager.BONUS), SideHits(Wager.JACKPOT)


class Watch:
    """With no worth for a rule set, money is added up but not judged."""

    def __init__(
        self, currency: Currency, worth_of: Callable[[Rules], RuleSetWorth | None]
    ) -> None:
        self.currency, self._worth_of = currency, worth_of
        self.whole, self.swept = PlayFigures(), 0
        self.subjects: dict[Subject, PlayFigures] = defaultdict(PlayFigures)
        self.decks: dict[Subject, DeckWatch] = defaultdict(DeckWatch)
        self.players: dict[str, PlayerWatch] = {}
        self.dealers: dict[str, DealerWatch] = {}
        self._running = [(0, self.whole.result.gauge)]
        self._chart_step = 1

    def add(self, seen: SeenRound) -> None:
        if seen.dealer:
            if seen.dealer not in self.dealers:
                self.dealers[seen.dealer] = DealerWatch(seen.dealer)
            self.dealers[seen.dealer].add(seen)
        if not seen.boxes:
            return
        self.swept += sum(box.swept for box in seen.boxes)
        result, cards = round_result(seen, self._worth_of(seen.rules)), seen.dealer_cards
        hand = hand_of(strength(cards)) if len(cards) == HAND_SIZE else None
        for figures in (self.whole, *(self.subjects[subject] for subject in subjects_of(seen))):
            figures.result.add(result)
            figures.bonus.add(seen)
            figures.jackpot.add(seen)
            if hand:
                figures.hands.add(cards[-1][0], hand)
        self.decks[deck_of(seen)].add(seen)
        if cards:
            self._watch_players(seen)
        self._plot()

    @property
    def running(self) -> list[tuple[int, Gauge]]:
        """The house's result and its usual range, after evenly spaced numbers of rounds."""
        result = self.whole.result
        earlier = [point for point in self._running if point[0] < result.rounds]
        return [*earlier, (result.rounds, result.gauge)]

    def findings(self) -> list[ProtectionFinding]:
        """Those that point at one cause come first."""
        found = [one for subject, deck in self.decks.items() for one in deck.findings(subject)]
        found += alerts([test for player in self.players.values() for test in player.tests()])
        found += alerts([test for dealer in self.dealers.values() for test in dealer.tests()])
        results, hands, bonus = list[ChanceTest](), list[ChanceTest](), list[ChanceTest]()
        for subject, figures in self._distinct_subjects():
            results += figures.result.tests(subject, self.currency)
            hands += figures.hands.tests(subject)
            bonus += (*figures.bonus.tests(subject), *figures.jackpot.tests(subject))
        return [*found, *alerts(results), *alerts(hands), *alerts(bonus)]

    def _distinct_subjects(self) -> list[tuple[Subject, PlayFigures]]:
        """A table with one dealer and one deck is tested once, not three times."""
        distinct: dict[object, tuple[Subject, PlayFigures]] = {}
        for subject, figures in self.subjects.items():
            same_play = (figures.result.rounds, figures.result.antes, figures.result.gauge)
            distinct.setdefault(same_play, (subject, figures))
        return list(distinct.values())

    def _watch_players(self, seen: SeenRound) -> None:
        held: dict[str, list[SeenBox]] = defaultdict(list)
        for box in seen.boxes:
            if box.player and not box.blind:
                held[box.player.casefold()].append(box)
        for key, boxes in held.items():
            if key not in self.players:
                self.players[key] = PlayerWatch(boxes[0].player)
            self.players[key].add(seen, boxes)

    def _plot(self) -> None:
        result = self.whole.result
        if result.rounds % self._chart_step == 0:
            self._running.append((result.rounds, result.gauge))
            if len(self._running) > _MOST_CHART_POINTS:
                self._running = self._running[::2]
                self._chart_step *= 2
