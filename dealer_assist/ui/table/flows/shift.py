"""Flows around the rounds: who deals, the shift, the deck and the chips."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import (
    Person,
    ProgramStarted,
    ProgramStopped,
    SignedIn,
    SignedOut,
)
from dealer_assist.journal.events.shifts import ChipCount, ChipMove, ShiftClosed
from dealer_assist.journal.reader import Journal
from dealer_assist.services import counts
from dealer_assist.services.approval import Approval
from dealer_assist.services.permissions import Permission, may
from dealer_assist.services.shifts import CountedChips
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import LONGEST_NOTE
from dealer_assist.statements.slips import chip_gap_text, count_name, stacks_text
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.reasons import UsualReason
from dealer_assist.ui.table import orders
from dealer_assist.ui.table.chip_count import AskChips
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows.approvals import approval_note
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import (
    AskAmount,
    AskText,
    Choose,
    Confirm,
    Option,
    ask_words,
    reason_options,
)
from dealer_assist.ui.table.screen import BackedOut, Flow
from dealer_assist.ui.table.wording import with_boxes

_COUNT_REASONS = (
    UsualReason.ENTERED_WRONGLY,
    UsualReason.COUNTED_AGAIN,
    UsualReason.CHECKED_AGAINST_SLIPS,
)


class Preparation(NamedTuple):
    prompt: str
    note: str
    label: str
    flow: Callable[[], Flow[None]]


def next_preparation(controller: TableController) -> Preparation | None:
    """What must happen before anything can be dealt."""
    table = controller.table
    if table.station.user is None:
        note = _(
            "Every entry is recorded under the dealer's name. A manager adds staff in the menu."
        )
        if table.log and table.in_round:
            note = _("Round {round} is unfinished, and carries on where it stopped.").format(
                round=table.log.number
            )
        return Preparation(
            _("Sign in to deal"),
            note,
            pgettext("button", "Sign in"),
            partial(change_dealer, controller),
        )
    refusal = None if table.in_round else table.readiness()
    if refusal is None:
        return None
    prompt = refusal.message.removesuffix(".")
    if refusal.code == "no_shift":
        note = _("Counting the chip float is optional. A count takes a slip and a supervisor.")
        return Preparation(prompt, note, _("Open shift"), partial(open_shift, controller))
    note = _("Spread the deck in order, and have a second person check it.")
    return Preparation(prompt, note, _("New deck"), partial(change_deck, controller))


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
            yield partial(table.shifts.change_deck, "1")
    controller.follow_language()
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
    note = _("Every entry is recorded under the dealer's name.")
    if not station.training:
        note += " " + _("For a forgotten PIN, cancel, then choose Menu and Settings.")
    dealers = partial(station.people_who_may, Permission.DEAL)
    offered = "" if station.user else _dealer_at_crash(station.journal)
    for person in dealers():
        if person.id == offered:
            news = _("{name} was dealing when the program stopped.").format(name=person.name)
            note = f"{news} {note}"
    sign_in = controller.table.change_dealer
    yield from ask_person(station, _("Who is dealing?"), dealers, note, sign_in, offered)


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
    shifts, kind = controller.table.shifts, ChipCount.OPENING_FLOAT
    chips = yield from _count(controller, kind, _("Count the opening float"), optional=True)
    if chips is None:
        yield shifts.open
    else:
        note = _count_note(controller, kind, chips)
        yield from _second_person(controller, note, partial(shifts.open, chips))
    controller.tell(_("The shift is open."))


def close_shift(controller: TableController) -> Flow[None]:
    """The gap is told only once the count is recorded, so that nobody can count towards it."""
    station, kind = controller.table.station, ChipCount.CLOSING_FLOAT
    currency = station.house.rules.currency
    chips = yield from _count(controller, kind, _("Count the closing float"), optional=True)
    note = _("Only what has not been entered already during the shift.")
    drop = yield AskAmount(_("Drop"), currency, note, optional=True)
    dropped = _("Drop: {amount}").format(
        amount=_("not counted") if drop is None else currency.text(drop)
    )
    close = partial(controller.table.shifts.close, chips, drop)
    if chips is None:
        note = "\n".join((_("Chip float: not counted"), dropped))
        yield Confirm(_("Close the shift?"), note, _("Close shift"))
        yield close
    else:
        note = f"{_count_note(controller, kind, chips)}\n{dropped}"
        yield from _second_person(controller, note, close)
    _tell_closed(controller)


def _tell_closed(controller: TableController) -> None:
    station = controller.table.station
    shift, closed = counts.latest_shift(station), station.journal.last(ShiftClosed)
    assert closed is not None
    shift.logged = closed.logged or 0
    news = _("Shift {shift} is closed.").format(shift=shift.number)
    if closed.logged is None or shift.gap is None:
        advice = _("Its report is under Reports in the menu.")
        if shift.counts:
            advice = _("Its chips cannot be checked without both floats and the drop.")
        controller.tell(f"{news} {advice}", "warning" if shift.counts else "good")
        return
    news = f"{news} {chip_gap_text(shift.gap, station.house.rules.currency)}"
    if shift.has_gap_above(station.house.settings.gap_above):
        controller.tell(" ".join((news, _("A manager must review this."))), "error")
    else:
        controller.tell(news, "warning" if shift.gap else "good")


def move_chips(controller: TableController, move: ChipMove) -> Flow[None]:
    shifts, currency = controller.table.shifts, controller.table.station.house.rules.currency
    if move is ChipMove.DROP:
        amount = yield AskAmount(_("Amount of the drop"), currency)
        yield partial(shifts.add_drop, amount)
    else:
        prompt = _("Count the fill") if move is ChipMove.FILL else _("Count the credit")
        chips = yield from _count(controller, ChipCount(move), prompt)
        assert chips is not None
        amount, note = chips.total, _count_note(controller, ChipCount(move), chips)
        yield from _second_person(controller, note, partial(shifts.move_chips, move, chips))
    recorded = {
        ChipMove.FILL: _("A fill of {amount} is recorded."),
        ChipMove.CREDIT: _("A credit of {amount} is recorded."),
        ChipMove.DROP: _("A drop of {amount} is recorded."),
    }
    controller.tell(recorded[move].format(amount=currency.text(amount)))


def _count(
    controller: TableController, kind: ChipCount, prompt: str, *, optional: bool = False
) -> Flow[CountedChips | None]:
    """Cancelling the slip's number goes back to the count, which is kept."""
    table = controller.table
    counting = AskChips(prompt, table.station.house.rules, optional=optional)
    while chips := (yield counting):
        asking = AskText(_("The slip's number"))
        with suppress(BackedOut):
            while True:
                number = yield asking
                try:
                    counted: CountedChips = chips._replace(slip=table.shifts.new_slip(kind, number))
                except Refusal as refusal:
                    controller.tell(refusal.message, "error")
                else:
                    return counted
    return None


def _count_note(controller: TableController, kind: ChipCount, chips: CountedChips) -> str:
    currency = controller.table.station.house.rules.currency
    head = _("{count}, slip {slip}: {amount}").format(
        count=count_name(kind), slip=chips.slip, amount=currency.text(chips.total)
    )
    return f"{head}\n{stacks_text(chips.stacks, chips.loose, currency)}"


def _second_person(
    controller: TableController, note: str, attempt: Callable[[Credentials], object]
) -> Flow[None]:
    station = controller.table.station
    people = partial(_others, station, Permission.APPROVE)
    yield from ask_person(station, _("Supervisor: check the count"), people, note, attempt)


def _others(station: Station, permission: Permission) -> list[Person]:
    """Supervisors and managers first."""
    people = (person for person in station.people_who_may(permission) if person != station.user)
    return sorted(people, key=lambda person: not may(person, Permission.APPROVE))


def change_deck(controller: TableController) -> Flow[None]:
    station = controller.table.station
    deck = yield AskText(_("The new deck's id"))
    ways = [
        Option(_("Spread and checked"), True, _("all 52, in order")),
        Option(_("Not checked"), False),
    ]
    change = partial(controller.table.shifts.change_deck, deck)
    if (yield Choose(_("Was deck {deck} spread in order and checked?").format(deck=deck), ways)):
        note = _("Your PIN says that you saw all 52 cards of deck {deck}.").format(deck=deck)
        people = partial(_others, station, Permission.DEAL)
        yield from ask_person(station, _("Who witnessed the spread?"), people, note, change)
    else:
        yield change
    controller.tell(_("Deck {deck} is in play.").format(deck=deck))


def correct_count(controller: TableController) -> Flow[None]:
    station = controller.table.station
    shift, currency = counts.latest_shift(station), station.house.rules.currency

    def recorded(count: ChipCount) -> str:
        total = shift.counts.get(count)
        return _("not entered") if total is None else currency.text(total)

    is_closed = shift.closed_ms is not None
    options = [
        Option(c.label, c, recorded(c), is_closed or c is not ChipCount.CLOSING_FLOAT)
        for c in ChipCount
    ]
    note = _("It takes a supervisor, and the first version stays in the record.")
    count: ChipCount = yield Choose(
        _("Which count of shift {shift} is wrong?").format(shift=shift.number), options, note
    )
    prompt = _("{count}: the right total for the shift so far").format(count=count.label)
    amount = yield AskAmount(
        prompt, currency, _("Recorded: {recorded}.").format(recorded=recorded(count))
    )
    what = _("{count} of shift {shift}: {amount}, was {recorded}.").format(
        count=count.label,
        shift=shift.number,
        amount=currency.text(amount),
        recorded=recorded(count),
    )
    prompt = _("Call a supervisor. What is the reason?")
    reason = yield from ask_words(prompt, reason_options(*_COUNT_REASONS), what, LONGEST_NOTE)

    def approve(who: Credentials) -> None:
        counts.correct_count(station, count, amount, Approval(who, reason))

    note = approval_note(what, reason)
    approvers = partial(_others, station, Permission.APPROVE)
    yield from ask_person(station, _("Supervisor: approve"), approvers, note, approve)
    controller.tell(what)
