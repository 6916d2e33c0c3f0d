"""Changing a round in which some boxes are paid and others are not."""

from contextlib import suppress
from functools import partial

from dealer_assist.game import commands as do
from dealer_assist.game.payment import unapproved_wins
from dealer_assist.game.round import Round, Stage, next_step
from dealer_assist.services.approval import Approval
from dealer_assist.services.table import Table, TableCommand
from dealer_assist.text import _, ngettext
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.table import orders
from dealer_assist.ui.table.flows.approvals import record
from dealer_assist.ui.table.questions import Choose, Option
from dealer_assist.ui.table.screen import BackedOut, Felt, Flow
from dealer_assist.ui.table.wording import with_boxes


def record_in_play(table: Table, command: TableCommand, what: str = "") -> Flow[str]:
    """If that changes a paid box's result, say once what must move. Gives what came of it."""
    before = _state(table).computed
    approval = yield from record(table, command, what=what)
    after, remarks = _state(table), []
    for number in after.computed_at_payment:
        was, result = before.get(number), after.computed.get(number)
        if result and (was is None or was.net != result.net) and result.net != after.paid(number):
            remarks.append((yield from put_right(table, number, approval)))
    return " ".join(remarks)


def put_right(table: Table, number: int, approval: Approval | None = None) -> Flow[str]:
    """`approval` is the correction's: its supervisor is at the table, and is not asked again."""
    state = _state(table)
    money, net, paid = state.rules.currency.text, state.computed[number].net, state.paid(number)
    assert paid is not None
    if net < paid:
        prompt = _("Box {box} is corrected: TAKE {amount} from the player")
    else:
        prompt = _("Box {box} is corrected: RETURN {amount} to the player")
    prompt = prompt.format(box=number, amount=money(abs(net - paid)))
    note = _("Box {box} was paid {paid} net, and its result is {net}.").format(
        box=number, paid=money(paid, signed=True), net=money(net, signed=True)
    )
    ways = [
        Option(_("Put right"), True, _("the chips have moved")),
        Option(_("Leave it open"), False, _("it is resolved later")),
    ]
    with suppress(BackedOut):
        if (yield Choose(prompt, ways, note, Felt(state, Marks(number)))):
            payment = do.RecordPayment(number, net)
            if approval:
                yield partial(table.do, payment, approval)
            else:
                yield from record(table, payment, what=note)
            return _("Box {box} is put right.").format(box=number)
    return _("Box {box} becomes an open difference when the round ends.").format(box=number)


def ask_if_paid(table: Table, only: int | None = None) -> Flow[None]:
    """Before a void. A box in hand may be paid already, and must not then get its stakes too."""
    state = _state(table)
    boxes = [number for number in orders.boxes_to_settle(state) if not state.box(number).void]
    if not boxes or (only and only not in boxes) or unapproved_wins(state):
        return
    prompt = ngettext(
        "Have you already taken or paid box {boxes}?",
        "Have you already taken or paid boxes {boxes}?",
        len(boxes),
    )
    ways = [Option(_("Not yet"), False), Option(_("Yes, as shown"), True)]
    if (yield Choose(with_boxes(prompt, boxes), ways, felt=Felt(state))):
        is_last = next_step(state).stage is Stage.PAYMENT
        yield from record(table, do.Pay() if is_last else do.PayBoxes())


def _state(table: Table) -> Round:
    assert table.log is not None
    return table.log.state
