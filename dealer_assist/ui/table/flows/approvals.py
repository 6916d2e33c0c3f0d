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
from dealer_assist.text.reasons import UsualReason, reason_text
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import ask_words, reason_options
from dealer_assist.ui.table.screen import Flow

_ENTRY_ERRORS = (
    UsualReason.ENTERED_WRONGLY,
    UsualReason.CHECKED_ON_CAMERA,
    UsualReason.SEEN_BY_SUPERVISOR,
)
_USUAL_REASONS = {
    ApprovalKind.OUTSIDE_LIMITS: (UsualReason.NOTICED_AFTER_DEAL, UsualReason.ALLOWED_BY_MANAGER),
    ApprovalKind.SHORT_DECK: (UsualReason.TOO_FEW_CARDS, UsualReason.MANAGERS_DECISION),
    ApprovalKind.CARDS_NOT_RECORDED: (UsualReason.SWEPT_EARLY, UsualReason.SEEN_BY_SUPERVISOR),
    ApprovalKind.VOID: (
        UsualReason.DEALERS_ERROR,
        UsualReason.PLAYERS_ERROR,
        UsualReason.DAMAGED_CARD,
        UsualReason.CHECKED_ON_CAMERA,
    ),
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
        note = approval_note(details, reason)
    else:
        advice = _("Check the cards on the table against the screen, then approve.")
        reason, note = "", f"{details} {advice}"

    approval = None

    def approve(who: Credentials) -> None:
        nonlocal approval
        approval = Approval(who, reason)
        table.do(command, approval, number, reading)

    people = partial(table.approvers, number)
    yield from ask_person(table.station, _("Supervisor: approve"), people, note, approve)
    return approval


def approval_note(details: str, reason: str) -> str:
    return "\n".join((details, _("Reason: {reason}").format(reason=reason_text(reason))))


def _reason(needs: Sequence[Need], details: str) -> Flow[str]:
    matter = needs[0].matter
    usual = reason_options(*_USUAL_REASONS.get(matter, _ENTRY_ERRORS))
    prompt = _("{matter}: call a supervisor. What is the reason?").format(matter=matter.label)
    return (yield from ask_words(prompt, usual, details, LONGEST_NOTE))
