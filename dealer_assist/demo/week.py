"""A believable week at one training table. Every person in it is made up."""

from datetime import date, timedelta
from itertools import cycle
from math import ceil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from dealer_assist.demo.clock import SimulatedClock
from dealer_assist.demo.croupier import Croupier, Mishap
from dealer_assist.demo.crowd import Crowd
from dealer_assist.demo.dealing import Deal, deal_round
from dealer_assist.demo.desk import work_the_desk
from dealer_assist.game.box import Decision
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.journal.calendar import HOUR_MS, Calendar, Clock, system_clock
from dealer_assist.journal.events.house import Person, Role, Settings
from dealer_assist.journal.events.shifts import ChipMove
from dealer_assist.progress import Progress, no_progress
from dealer_assist.services import opening
from dealer_assist.services.shifts import CountedChips
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table
from dealer_assist.text import _

# Not translated: the demo's made-up names and notes are stored.
STAFF = (
    Person("anna", "Anna Ozola", Role.DEALER),
    Person("marco", "Marco Bellini", Role.DEALER),
    Person("priya", "Priya Nair", Role.DEALER),
    Person("tomas", "Tomás Vega", Role.DEALER),
    Person("supervisor", "Sofia Brandt", Role.SUPERVISOR),
    Person("manager", "Viktor Hale", Role.MANAGER),
    Person("auditor", "Irene Costa", Role.AUDITOR),
)
_MISHAPS_PER_1000 = {
    Mishap.DISPUTE: 5,
    Mishap.WRONG_PAYMENT: 4,
    Mishap.VOID_ROUND: 4,
    Mishap.TYPO_UNDONE: 25,
    Mishap.TYPO_PAID: 2,
    Mishap.TYPO_REPLACED: 12,
    Mishap.LATE_STAKE: 3,
    Mishap.LATE_DECISION: 2,
    Mishap.VOID_BOX: 2,
    Mishap.TYPO_CORRECTED: 3,
    Mishap.SWEPT: 6,
    Mishap.FLAG_WITHDRAWN: 2,
}
_AT_A_SHOWDOWN = (Mishap.DISPUTE, Mishap.TYPO_CORRECTED, Mishap.SWEPT)
_ROUND_MS = 90_000
_ROUNDS_PER_DEALER = 22
_OPENING_FLOAT = 25_000_00
_FILL = 5_000_00
_SUPERVISOR = Credentials("supervisor")


def make_demo(
    folder: Path,
    rounds: int,
    seed: int,
    progress: Progress = no_progress,
    clock: Clock = system_clock,
    rules: Rules | None = None,
) -> None:
    """Fill an empty folder. Play ends with the last gaming day that is over."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        message = _("{folder} is not empty. Give the demo its own with --data.")
        raise Refusal("not_empty", message.format(folder=folder))
    # Not translated: it is stored.
    settings = Settings("Demo Casino", opening.machine_time_zone())
    calendar = Calendar(settings)
    days = _spread(rounds, calendar.gaming_day(clock()) - timedelta(days=1))
    # Built aside, so that an interrupted demo leaves the folder empty.
    with TemporaryDirectory(dir=folder, prefix=".demo-") as scratch_name:
        scratch = Path(scratch_name)
        simulated = SimulatedClock(calendar.day_begins_ms(days[0][0]))
        # Named by seed, so that several demos can be collected as one floor.
        # Not translated: it is stored.
        name = f"Oasis {seed}"
        opening.set_up_training(
            scratch, simulated, table=name, settings=settings, rules=rules, staff=STAFF
        )
        with opening.open_table_station(scratch, simulated) as station:
            week = _Week(Table(station), simulated, Random(seed), rounds, progress)
            for day, count in days:
                week.play_day(day, count)
        work_the_desk(scratch, simulated)
        for made in sorted(scratch.iterdir(), key=lambda path: path.suffix == ".db"):
            made.rename(folder / made.name)


def _spread(rounds: int, last_day: date) -> list[tuple[date, int]]:
    count = max(min(rounds // 100, 7), ceil(rounds / 500))
    return [
        (last_day - timedelta(days=count - 1 - place), (rounds + place) // count)
        for place in range(count)
    ]


def _plan_mishaps(rng: Random, rounds: int) -> dict[int, Mishap]:
    """At least one of each, as far as the rounds go."""
    mishaps = list(_MISHAPS_PER_1000)
    for mishap, rate in _MISHAPS_PER_1000.items():
        mishaps += [mishap] * (rounds * rate // 1000)
    numbers = rng.sample(range(1, rounds + 1), min(len(mishaps), ceil(rounds / 2)))
    return dict(zip(numbers, mishaps, strict=False))


def _has_showdown(deal: Deal) -> bool:
    return qualifies(deal.dealer) and any(box.decision is Decision.BET for box in deal.boxes)


class _Week:
    def __init__(
        self, table: Table, clock: SimulatedClock, rng: Random, rounds: int, progress: Progress
    ) -> None:
        self._table, self._clock, self._rng = table, clock, rng
        self._rounds, self._progress = rounds, progress
        self._mishaps = _plan_mishaps(rng, rounds)
        self._croupier = Croupier(table, rng, _SUPERVISOR, clock.pause)
        self._series, self._slips = table.station.journal.name.split()[-1], 0
        self._dealers = cycle(person.id for person in STAFF if person.role is Role.DEALER)

    def play_day(self, day: date, rounds: int) -> None:
        station = self._table.station
        closes_ms = station.house.calendar.day_begins_ms(day) + 21 * HOUR_MS
        self._clock.now_ms = (closes_ms - rounds * _ROUND_MS) // HOUR_MS * HOUR_MS
        for count in (rounds // 2, rounds - rounds // 2) if rounds >= 60 else (rounds,):
            with station.journal.transaction():
                self._play_shift(count)

    def _play_shift(self, rounds: int) -> None:
        table, rng = self._table, self._rng
        table.change_dealer(Credentials(next(self._dealers)))
        table.shifts.open(self._counted(_OPENING_FLOAT), _SUPERVISOR)
        table.shifts.change_deck(f"D-{rng.randrange(1000, 10_000)}", _SUPERVISOR)
        rules = table.station.house.rules
        crowd = Crowd(rng, rules)
        chips, won, antes = _OPENING_FLOAT, 0, 0
        for played in range(1, rounds + 1):
            number = table.next_number
            stakes, mishap = crowd.next_stakes(), self._mishaps.get(number)
            deal = deal_round(rng, stakes, rules=rules)
            while mishap in _AT_A_SHOWDOWN and not _has_showdown(deal):
                deal = deal_round(rng, stakes, rules=rules)
            self._croupier.play(deal, mishap)
            assert table.log
            state = table.log.state
            paid = sum(state.paid(box.number) or 0 for box in state.boxes)
            chips, won = chips - paid, won - paid
            antes += sum(box.ante for box in state.boxes)
            chips = self._filled(chips, _OPENING_FLOAT * 3 // 4)
            if played % _ROUNDS_PER_DEALER == 0:
                table.change_dealer(Credentials(next(self._dealers)))
            self._progress(number, self._rounds)
        # Players buy in for whatever they lose, and for the chips that they leave with.
        drop = (max(won, 0) + antes * rng.randrange(35, 60) // 100) // 100_00 * 100_00 + 100_00
        closing_float = self._filled(chips - drop, _OPENING_FLOAT // 2)
        self._clock.pause(180)
        table.shifts.close(self._counted(closing_float), drop, _SUPERVISOR)

    def _counted(self, amount: int) -> CountedChips:
        """Each chip makes up about two thirds of what the higher ones leave."""
        chips, stacks = self._table.station.house.rules.chips, {}
        for chip in sorted(chips, reverse=True):
            stacks[chip] = amount // chip if chip == min(chips) else amount * 2 // 3 // chip
            amount -= chip * stacks[chip]
        self._slips += 1
        return CountedChips(f"{self._series}-{self._slips:04}", stacks, amount)

    def _filled(self, chips: int, least: int) -> int:
        """Send for fills until the float holds at least this much."""
        while chips < least:
            self._table.shifts.move_chips(ChipMove.FILL, self._counted(_FILL), _SUPERVISOR)
            chips += _FILL
        return chips
