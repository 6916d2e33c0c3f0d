"""Recording a command, with a supervisor's reason and PIN whenever the rules ask for them."""

from collections.abc import Sequence
from functools import partial

from dealer_assist.game.events import Matter
from dealer_assist.game.plan import Need
from dealer_assist.services.approval import Approval, ApprovalNeeded
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table, TableCommand
from dealer_assist.services.text import LONGEST_NOTE
from dealer_assist.ui.table.questions import AskPerson, Confirm, as_options, ask_person, ask_words
from dealer_assist.ui.table.screen import Flow

_ENTRY_ERRORS = ("Entered wrongly", "Checked on camera", "Seen by the supervisor")
_USUAL_REASONS = {
    Matter.OUTSIDE_LIMITS: ("Noticed after the deal", "Allowed by the manager"),
    Matter.SHORT_DECK: ("Too few cards left", "Manager's decision"),
    Matter.VOID: ("Dealer's error", "Player's error", "Damaged card", "Checked on camera"),
}


def record(
    table: Table, command: TableCommand, number: int | None = None, what: str = ""
) -> Flow[bool]:
    """Whether it took an approval. `what` tells the approver what the rules' own words do not."""
    try:
        yield partial(table.do, command, None, number)
        return False
    except ApprovalNeeded as needed:
        needs = needed.needs
    details = " ".join(dict.fromkeys((what, *(need.detail for need in needs)))).strip()
    reason = yield from _reason(needs, details)

    def approve(who: Credentials) -> None:
        table.do(command, Approval(who, reason), number)

    yield table.station.sync_house
    note = f"{details}\nReason: {reason}" if reason else details
    yield from ask_person(AskPerson("Supervisor: approve", table.approvers(number), note), approve)
    return True


def _reason(needs: Sequence[Need], details: str) -> Flow[str]:
    if not any(need.wants_reason for need in needs):
        # The PIN pad hides the felt, so the second person sees the cards first.
        note = f"{details} Do not pay it until a second person has checked the cards."
        yield Confirm("Large win: call a supervisor", note, "Checked")
        return ""
    matter = needs[0].matter
    usual = as_options(_USUAL_REASONS.get(matter, _ENTRY_ERRORS))
    prompt = f"{matter.label}: call a supervisor. What is the reason?"
    return (yield from ask_words(prompt, usual, details, LONGEST_NOTE))
