"""Noting that rounds were dealt while nothing was entered."""

from dealer_assist.game import commands as do
from dealer_assist.game.events import BoxCleared
from dealer_assist.game.money import Currency
from dealer_assist.services.approval import Approval
from dealer_assist.services.station import Credentials
from dealer_assist.services.table import Table
from dealer_assist.services.typed_text import LONGEST_NOTE
from dealer_assist.text import _, ngettext
from dealer_assist.text.phrases import gap_text
from dealer_assist.text.reasons import UsualReason
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.people import ask_person
from dealer_assist.ui.table.questions import AskAmount, ask_words, reason_options
from dealer_assist.ui.table.screen import Flow
from dealer_assist.ui.table.wording import with_boxes


def note_gap(controller: TableController) -> Flow[None]:
    table = controller.table
    closing = _what_is_closed(table)
    note = " ".join((closing, _("Skip this if nobody knows how many."))).strip()
    prompt = _("How many whole rounds were not entered?")
    rounds = yield AskAmount(prompt, Currency("", 0), note, optional=True)
    usual = (UsualReason.TERMINAL_OFF, UsualReason.TABLE_BUSY, UsualReason.PLAYED_ON_PAPER)
    prompt = _("A gap in the record: call a supervisor. What is the reason?")
    reason = yield from ask_words(prompt, reason_options(*usual), closing, LONGEST_NOTE)
    note = f"{gap_text(rounds, reason)} {closing}".strip()

    def approve(who: Credentials) -> None:
        table.note_gap(rounds, Approval(who, reason))

    yield from ask_person(table.station, _("Supervisor: approve"), table.approvers, note, approve)
    controller.differences.recount()
    controller.tell(_("The gap is noted, and play goes on."))


def _what_is_closed(table: Table) -> str:
    if table.log is None or not table.in_round:
        return ""
    events = table.check(do.CloseUnfinished()).events
    closing = _("Round {round} is closed, and its results count as paid.")
    closing = closing.format(round=table.log.number)
    if left_out := [event.box for event in events if isinstance(event, BoxCleared)]:
        words = ngettext(
            "Box {boxes} has no result, and is left out.",
            "Boxes {boxes} have no result, and are left out.",
            len(left_out),
        )
        return f"{closing} {with_boxes(words, left_out)}"
    return closing
