"""Made-up players who come, stake and go."""

from random import Random

from dealer_assist.game.commands import Stake
from dealer_assist.game.rules import Rules

# Not translated: they are stored.
PLAYERS = (
    *("A. Berzins", "B. Okafor", "C. Lindqvist", "D. Moreau", "E. Tanaka", "F. Rossi"),
    *("G. Novak", "H. Yılmaz", "I. Petrova", "J. Walsh", "K. Sørensen", "L. Ferreira"),
    *("Жанна Łęcka", "N. Haddad", "O. Virtanen", "P. Kovács", "Member 1042", "Member 2217"),
)


class Crowd:
    def __init__(self, rng: Random, rules: Rules, *, full: bool = False) -> None:
        self._rng, self._rules = rng, rules
        self._fewest = rules.boxes if full else min(2, rules.boxes)
        self._seats: dict[int, Stake] = {}
        while len(self._seats) < max(self._fewest, rules.boxes - 2):
            self._arrive()

    def next_stakes(self) -> tuple[Stake, ...]:
        """Mostly the same as last round's."""
        rng, luck = self._rng, self._rng.random()
        someone = rng.choice(list(self._seats.values()))
        if luck < 0.04:
            self._seats = {n: s for n, s in self._seats.items() if s.player != someone.player}
        elif luck < 0.10:
            self._arrive()
        elif luck < 0.20:
            self._seats[someone.box] = self._stake(someone.box, someone.player, someone.blind)
        while len(self._seats) < self._fewest:
            self._arrive()
        return tuple(self._seats[number] for number in sorted(self._seats))

    def _arrive(self) -> None:
        seated = {stake.player for stake in self._seats.values()}
        player = self._rng.choice([name for name in PLAYERS if name not in seated])
        free = [n for n in range(1, self._rules.boxes + 1) if n not in self._seats]
        start = self._rng.randrange(len(free) or 1)
        wanted = self._rng.choice((1, 1, 1, 1, 2, 2, 3))
        if not self._rules.blind_boxes:
            wanted = min(wanted, self._rules.open_boxes)
        for held, number in enumerate(free[start : start + wanted]):
            self._seats[number] = self._stake(number, player, held >= self._rules.open_boxes)

    def _stake(self, number: int, player: str, blind: bool) -> Stake:
        rules, rng = self._rules, self._rng
        ante = min(rules.min_ante * rng.choice((1, 2, 2, 2, 3, 4, 5, 5, 10, 20)), rules.max_ante)
        bonus = min(rules.min_bonus * rng.choice((0, 0, 0, 1, 1, 2, 5)), rules.max_bonus)
        jackpot = rules.jackpot.stake if rules.jackpot and rng.random() < 0.6 else 0
        return Stake(number, ante, bonus, player, blind, jackpot)
