"""Flows around the rounds: who deals, the shift, the deck and the chips."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dealer_assist.journal.events.house import (
    Person,
    ProgramStarted,
    ProgramStopped,
    SignedIn,
    SignedOut,
)
from dealer_assist.journal.events.shifts import ChipCount, ChipMove
from dealer_assist.journal.reader import Journal
from dealer_assist.services import counts
from dealer_assist.services.approval import Approval
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from dealer_assist.services.typed_text import LONGEST_NOTE
from dealer_assist.text import _, ngettext
from dealer_assist.ui.table import orders
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import (
    AskAmount,
    AskText,
    Choose,
    Confirm,
    Option,
    as_options,
    ask_words,
)
from dealer_assist.ui.table.screen import Flow
from dealer_assist.ui.table.wording import with_boxes

_COUNT_REASONS = ("Entered wrongly", "Counted again", "Checked against the slips")


class Preparation(NamedTuple):
    prompt: str
    note: str
    label: str
    flow: Callable[[], Flow[None]]


def next_preparation(controller: TableController) -> Preparation | None:
    """What must happen before anything can be dealt."""
    table = controller.table
    if table.station.user is None:
        note = "Every entry is recorded under the dealer's name. A manager adds staff in the menu."
        if table.log and table.in_round:
            note = f"Round {table.log.number} is unfinished, and carries on where it stopped."
        return Preparation("Sign in to deal", note, "Sign in", partial(change_dealer, controller))
    refusal = None if table.in_round else table.readiness()
    if refusal is None:
        return None
    prompt = refusal.message.removesuffix(".")
    if refusal.code == "no_shift":
        note = "Counting the chip float is optional."
        return Preparation(prompt, note, "Open shift", partial(open_shift, controller))
    note = "Spread the deck in order, and have a second person check it."
    return Preparation(prompt, note, "New deck", partial(change_deck, controller))


def start(controller: TableController) -> Flow[None]:
    """A training table is ready to play at once; a live one asks who is dealing."""
    table, station = controller.table, controller.table.station
    if station.training and station.user is None:
        station.sign_in_to_training(Permission.DEAL)
    yield table.announce_start
    if station.user is None:
        yield from change_dealer(controller)
    elif station.training and not table.in_round:
        if table.shifts.current is None:
            yield table.shifts.open
        if table.readiness():
            yield partial(table.shifts.change_deck, "Training", False, "")
    if table.log and table.in_round:
        if boxes := orders.boxes_to_settle(table.log.state):
            advice = ngettext(
                "If box {boxes} is already settled, do not take or pay it again.",
                "If boxes {boxes} are already settled, do not take or pay them again.",
                len(boxes),
            )
        else:
            advice = _("Check it against the table, and go on.")
        news = _("Round {round} was unfinished.").format(round=table.log.number)
        controller.tell(f"{news} {with_boxes(advice, boxes)}", "warning")


def change_dealer(controller: TableController) -> Flow[None]:
    station = controller.table.station
    note = "Every entry is recorded under the dealer's name."
    if not station.training:
        note += " For a forgotten PIN, cancel, then choose Menu and Settings."
    dealers = partial(station.people_who_may, Permission.DEAL)
    offered = "" if station.user else _dealer_at_crash(station.journal)
    for person in dealers():
        if person.id == offered:
            news = _("{name} was dealing when the program stopped.").format(name=person.name)
            note = f"{news} {note}"
    sign_in = controller.table.change_dealer
    yield from ask_person(station, "Who is dealing?", dealers, note, sign_in, offered)


def _dealer_at_crash(journal: Journal) -> str:
    """The id of whoever was left signed in, if anyone was."""
    started = journal.last(ProgramStarted)
    entries = filter(None, map(journal.last_entry, (SignedIn, SignedOut, ProgramStopped)))
    last = max(entries, key=lambda entry: entry.seq, default=None)
    if started and started.after_crash and last and isinstance(last.event, SignedIn):
        return last.event.person
    return ""


def sign_out(controller: TableController) -> Flow[None]:
    yield controller.table.station.sign_out


def open_shift(controller: TableController) -> Flow[None]:
    currency = controller.table.station.house.rules.currency
    chip_float = yield AskAmount("Chip float at opening", currency, optional=True)
    yield partial(controller.table.shifts.open, chip_float)
    controller.tell("The shift is open.")


def close_shift(controller: TableController) -> Flow[int]:
    currency = controller.table.station.house.rules.currency
    chip_float = yield AskAmount("Chip float at closing", currency, optional=True)
    note = "Only what has not been entered already during the shift."
    drop = yield AskAmount("Drop", currency, note, optional=True)
    entered = (("Chip float", chip_float), ("Drop", drop))
    lines = [f"{name}: {'not counted' if n is None else currency.text(n)}" for name, n in entered]
    yield Confirm("Close the shift?", "\n".join(lines), "Close shift")
    number: int = yield partial(controller.table.shifts.close, chip_float, drop)
    controller.tell(f"Shift {number} is closed. Its report is under Reports in the menu.")
    return number


def move_chips(controller: TableController, move: ChipMove) -> Flow[None]:
    currency = controller.table.station.house.rules.currency
    amount = yield AskAmount(f"Amount of the {move}", currency)
    yield partial(controller.table.shifts.move_chips, move, amount)
    controller.tell(f"A {move} of {currency.text(amount)} is recorded.")


def change_deck(controller: TableController) -> Flow[None]:
    station = controller.table.station
    deck = yield AskText("The new deck's id")
    ways = [Option("Spread and checked", True, "all 52, in order"), Option("Not checked", False)]
    checked = yield Choose(f"Was deck {deck} spread in order and checked?", ways)
    witness = ""
    if checked:
        yield station.sync_house
        staff = (
            *station.people_who_may(Permission.APPROVE),
            *station.people_who_may(Permission.DEAL),
        )
        names = dict.fromkeys(person.name for person in staff if person != station.user)
        witness = yield from ask_words("Who witnessed the spread?", as_options(list(names)))
    yield partial(controller.table.shifts.change_deck, deck, checked, witness)
    controller.tell(f"Deck {deck} is in play.")


def correct_count(controller: TableController) -> Flow[None]:
    station = controller.table.station
    shift, currency = counts.latest_shift(station), station.house.rules.currency

    def recorded(count: ChipCount) -> str:
        total = shift.counts.get(count)
        return "not entered" if total is None else currency.text(total)

    is_closed = shift.closed_ms is not None
    options = [
        Option(c.label, c, recorded(c), is_closed or c is not ChipCount.CLOSING_FLOAT)
        for c in ChipCount
    ]
    note = "It takes a supervisor, and the first version stays in the record."
    count: ChipCount = yield Choose(f"Which count of shift {shift.number} is wrong?", options, note)
    prompt = f"{count.label}: the right total for the shift so far"
    amount = yield AskAmount(prompt, currency, f"Recorded: {recorded(count)}.")
    what = f"{count.label} of shift {shift.number}: {currency.text(amount)}, was {recorded(count)}."
    prompt = "Call a supervisor. What is the reason?"
    reason = yield from ask_words(prompt, as_options(_COUNT_REASONS), what, LONGEST_NOTE)

    def approvers() -> list[Person]:
        return [p for p in station.people_who_may(Permission.APPROVE) if p != station.user]

    def approve(who: Credentials) -> None:
        counts.correct_count(station, count, amount, Approval(who, reason))

    note = f"{what}\nReason: {reason}"
    yield from ask_person(station, "Supervisor: approve", approvers, note, approve)
    controller.tell(what)
