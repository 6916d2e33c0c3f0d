"""Flagging a box for the manager, and withdrawing the flag."""

from dealer_assist.game import commands as do
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.text import _
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows.approvals import record
from dealer_assist.ui.table.flows.changes import felt_of
from dealer_assist.ui.table.questions import Choose, Option
from dealer_assist.ui.table.screen import Flow


def dispute(controller: TableController, log: RoundLog, box: int | None = None) -> Flow[None]:
    """It asks which box only if `box` is not given, or has its flag already."""
    table, state = controller.table, log.state
    if len(state.boxes) == 1:
        box = state.boxes[0].number
    if box is None or box in state.disputed or None in state.disputed:
        places = [*range(1, state.rules.boxes + 1), None]
        options = [_option(controller, log, place) for place in places]
        prompt = _("Which box of round {round} is in dispute?").format(round=log.number)
        box = yield Choose(prompt, options, felt=felt_of(log))
    if box in state.disputed:
        yield from record(table, do.WithdrawDispute(box), log.number)
        remark = _("The flag on box {box} is withdrawn.") if box else _("The flag is withdrawn.")
    else:
        yield from record(table, do.FlagDispute(box), log.number)
        if box:
            remark = _("Box {box} of round {round} is flagged for the manager. Play goes on.")
        else:
            remark = _("Round {round} is flagged for the manager. Play goes on.")
    controller.tell(remark.format(box=box, round=log.number), "warning")


def _option(controller: TableController, log: RoundLog, box: int | None) -> Option:
    if box in log.state.disputed:
        label = _("Withdraw box {box}'s flag") if box else _("Withdraw the round's flag")
        return Option(label.format(box=box), box)
    label = _("Box {box}").format(box=box) if box else _("The whole round")
    playing = log.state.find_box(box) if box else None
    may_flag = controller.table.can(do.FlagDispute(box), log.number)
    return Option(label, box, playing.player if playing else "", may_flag)
