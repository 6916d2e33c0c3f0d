"""A dealer whose overpayments and late edits keep helping the same player."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from dealer_assist.analysis.protection.chance import ChanceTotal, Trials
from dealer_assist.analysis.protection.findings import (
    ChanceTest,
    ProtectionCheck,
    ProtectionFinding,
)
from dealer_assist.analysis.protection.observed import Place, SeenRound, cited_rounds
from dealer_assist.text import ngettext, pgettext
from dealer_assist.text.amounts import count_text, number_text


class DealerWatch:
    """An honest slip may land on any box that the dealer dealt that day.

    Reckoning by the day keeps one tired night from counting against whoever sat there.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.rounds = 0
        self._boxes: dict[str, Counter[str]] = defaultdict(Counter)
        self._slips_by_day: Counter[str] = Counter()
        self._slips: dict[str, list[Place]] = defaultdict(list)
        self._names: dict[str, str] = {}

    @property
    def slips(self) -> int:
        return self._slips_by_day.total()

    def add(self, seen: SeenRound) -> None:
        self.rounds += 1
        boxes = (*seen.boxes, *seen.voided)
        self._boxes[seen.day].update(box.player.casefold() for box in boxes)
        # One slip can help all of a player's boxes at once.
        favoured = {box.player.casefold(): box.player for box in boxes if box.favoured}
        for key, name in favoured.items():
            self._slips_by_day[seen.day] += 1
            self._slips[key].append(seen.place)
            self._names[key] = name

    def tests(self) -> Iterator[ChanceTest]:
        for player in {player for boxes in self._boxes.values() for player in boxes if player}:
            total = ChanceTotal(
                Trials(slips, self._boxes[day][player] / self._boxes[day].total())
                for day, slips in self._slips_by_day.items()
            )
            excess = len(self._slips.get(player, ())) - total.mean
            yield ChanceTest(total, excess, partial(self._finding, player, total))

    def _finding(self, player: str, total: ChanceTotal) -> ProtectionFinding:
        slips = self._slips[player]
        gauge, hands = total.count_gauge(len(slips)), cited_rounds(slips)
        return _Favours(self.name, self._names[player], self.slips, gauge=gauge, hands=hands)


@dataclass(frozen=True)
class _Favours(ProtectionFinding):
    check = ProtectionCheck.FAVOURS
    dealer: str
    player: str
    slips: int

    @property
    def sentence(self) -> str:
        return ngettext(
            "Of {count} overpayment or late edit by {dealer} that helped a player, "
            "{seen} went to {player}, whose share of the boxes would give about {mean}.",
            "Of {count} overpayments and late edits by {dealer} that helped a player, "
            "{seen} went to {player}, whose share of the boxes would give about {mean}.",
            self.slips,
        ).format(
            count=count_text(self.slips),
            dealer=self.dealer,
            seen=number_text(self.gauge.seen, 0),
            player=self.player,
            mean=number_text(self.gauge.expected, 1),
        )

    @property
    def measure(self) -> str:
        return pgettext("mistakes", "Slips")
