"""Shorthand that many tests share. Amounts here are in cents; all names are made up."""

from datetime import UTC, datetime

from click.testing import CliRunner

from dealer_assist.cli import program
from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.game.money import chip_breakdown
from dealer_assist.game.round import next_step
from dealer_assist.journal.events.house import Role, Settings
from dealer_assist.rule_files import house_rules
from dealer_assist.services import opening, staff
from dealer_assist.services.approval import Approval
from dealer_assist.services.permissions import Permission
from dealer_assist.services.shifts import CountedChips
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table

SETTINGS = Settings("Example Casino", "Europe/Riga")
PINS = {"Mara": "7291", "Sven": "5830", "Dana": "4172", "Dirk": "9046", "Audrey": "3618"}
ROLES = {"Sven": Role.SUPERVISOR, "Dana": Role.DEALER, "Dirk": Role.DEALER, "Audrey": Role.AUDITOR}
APPROVED = Approval(Credentials("supervisor"), "Checked on camera")
"""For a training table."""


class FakeClock:
    """Moves on a second each time it is read, from 20:00 in Riga on 14 March 2026."""

    def __init__(self, start=datetime(2026, 3, 14, 18, tzinfo=UTC)):
        self.set(start)

    def set(self, moment):
        self.now_ms = int(moment.timestamp() * 1000)

    def __call__(self):
        self.now_ms += 1000
        return self.now_ms


def login(name):
    return Credentials(name, PINS[name])


def training_table(folder, clock, **options):
    opening.set_up_training(folder, clock, **{"settings": SETTINGS, **options})
    table = Table(opening.open_table_station(folder, clock))
    table.station.sign_in_to_training(Permission.DEAL)
    return _ready(table)


def live_table(folder, clock, name="Table 1"):
    """Mara is the manager."""
    opening.set_up(
        folder, opening.SetUp(SETTINGS, house_rules(), name, "Mara", PINS["Mara"]), clock
    )
    table = Table(opening.open_table_station(folder, clock))
    for person, role in ROLES.items():
        staff.add_person(table.station, person, role, PINS[person], login("Mara"))
    table.change_dealer(login("Dana"))
    return _ready(table)


def _ready(table):
    table.shifts.open()
    table.shifts.change_deck("D-1", second(table))
    return table


def second(table):
    """A supervisor who is not dealing: Sven, at a live table."""
    person = min(table.approvers(), key=lambda person: person.role != "supervisor")
    return Credentials(person.id, PINS.get(person.name, ""))


def counted(amount, slip=None):
    """In the house sheet's chips. By default the slip's number is the amount."""
    stacks, loose = chip_breakdown(amount, house_rules().chips)
    return CountedChips(slip or str(amount), dict(stacks), loose)


def enter(table, text):
    return table.do(do.EnterCards(cards(text)))


def deal(table, dealer="Qs Qd 8c 6d 3s", hands=("2h 5h 9h Jh Kh",), ante=1000, bonus=0, players=()):
    """Play up to payment. Boxes are numbered from 1, and a hand of None folds."""
    names = dict(enumerate(players, start=1))
    boxes = dict(enumerate(hands, start=1))
    table.do(do.PlaceStakes(tuple(do.Stake(n, ante, bonus, names.get(n, "")) for n in boxes)))
    *hidden, up_card = dealer.split()
    enter(table, up_card)
    for number, hand in boxes.items():
        table.do(do.Decide(number, Decision.BET if hand else Decision.FOLD))
    while (step := next_step(table.log.state)).cards_wanted:
        enter(table, boxes[step.box] if step.box else " ".join(hidden))
    return table.log


def play(table, *arguments, **options):
    """A whole round. By default a flush beats queens, for +110.00."""
    deal(table, *arguments, **options)
    return table.do(do.Pay())


def run(*arguments, **options):
    """Run the program in this process. An unexpected exception fails the test."""
    return CliRunner().invoke(program, list(map(str, arguments)), catch_exceptions=False, **options)
