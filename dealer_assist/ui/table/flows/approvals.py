"""Recording a command, with a supervisor's reason and PIN whenever the rules ask for them."""

from collections.abc import Sequence
from functools import partial

from dealer_assist.game import commands as do
from dealer_assist.game.cards import cards_label
from dealer_assist.game.events import ApprovalKind
from dealer_assist.game.plan import Need
from dealer_assist.services.approval import Approval, ApprovalNeeded
from dealer_assist.services.readings import Reading
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table, TableCommand
from dealer_assist.services.typed_text import LONGEST_NOTE
from dealer_assist.text import _
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import as_options, ask_words
from dealer_assist.ui.table.screen import Flow

_ENTRY_ERRORS = ("Entered wrongly", "Checked on camera", "Seen by the supervisor")
_USUAL_REASONS = {
    ApprovalKind.OUTSIDE_LIMITS: ("Noticed after the deal", "Allowed by the manager"),
    ApprovalKind.SHORT_DECK: ("Too few cards left", "Manager's decision"),
    ApprovalKind.CARDS_NOT_RECORDED: ("Swept before it was entered", "Seen by the supervisor"),
    ApprovalKind.VOID: ("Dealer's error", "Player's error", "Damaged card", "Checked on camera"),
}


def record(
    table: Table,
    command: TableCommand,
    number: int | None = None,
    what: str = "",
    reading: Reading | None = None,
) -> Flow[Approval | None]:
    """`what` tells the approver what the rules' own words do not. Gives any approval."""
    try:
        yield partial(table.do, command, None, number, reading)
        return None
    except ApprovalNeeded as needed:
        needs = needed.needs
    if isinstance(command, do.Exchange) and command.first_cards:
        # They are not on the felt until the exchange is recorded.
        what = _("Box {box} shows {cards}.").format(
            box=command.box, cards=cards_label(command.first_cards)
        )
    details = " ".join(dict.fromkeys((what, *(need.detail for need in needs)))).strip()
    if any(need.wants_reason for need in needs):
        reason = yield from _reason(needs, details)
        note = f"{details}\nReason: {reason}"
    else:
        reason, note = (
            "",
            f"{details} Check the cards on the table against the screen, then approve.",
        )

    approval = None

    def approve(who: Credentials) -> None:
        nonlocal approval
        approval = Approval(who, reason)
        table.do(command, approval, number, reading)

    people = partial(table.approvers, number)
    yield from ask_person(table.station, "Supervisor: approve", people, note, approve)
    return approval


def _reason(needs: Sequence[Need], details: str) -> Flow[str]:
    matter = needs[0].matter
    usual = as_options(_USUAL_REASONS.get(matter, _ENTRY_ERRORS))
    prompt = f"{matter.label}: call a supervisor. What is the reason?"
    return (yield from ask_words(prompt, usual, details, LONGEST_NOTE))
