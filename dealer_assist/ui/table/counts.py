"""The flow that corrects one of the shift's chip counts."""

from dealer_assist.journal.events.house import Person
from dealer_assist.journal.events.shifts import ChipCount
from dealer_assist.services import counts
from dealer_assist.services.approval import Approval
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from dealer_assist.services.typed_text import LONGEST_NOTE
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import AskAmount, Choose, Option, as_options, ask_words
from dealer_assist.ui.table.screen import Flow

_REASONS = ("Entered wrongly", "Counted again", "Checked against the slips")


def correct_count(controller: TableController) -> Flow[None]:
    station = controller.table.station
    shift, currency = counts.latest_shift(station), station.house.rules.currency

    def recorded(count: ChipCount) -> str:
        total = shift.total(count)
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
    reason = yield from ask_words(prompt, as_options(_REASONS), what, LONGEST_NOTE)

    def approvers() -> list[Person]:
        return [p for p in station.people_who_may(Permission.APPROVE) if p != station.user]

    def approve(who: Credentials) -> None:
        counts.correct_count(station, count, amount, Approval(who, reason))

    note = f"{what}\nReason: {reason}"
    yield from ask_person(station, "Supervisor: approve", approvers, note, approve)
    controller.tell(what)
