"""Changing a round in which some boxes are paid and others are not."""

from collections import Counter
from contextlib import suppress
from functools import partial, reduce

from dealer_assist.game import commands as do
from dealer_assist.game.events import BoxSettled
from dealer_assist.game.evolve import evolve
from dealer_assist.game.history import changed_first_payments
from dealer_assist.game.payment import unapproved_wins
from dealer_assist.game.round import Round, Stage, next_step
from dealer_assist.services.approval import Approval
from dealer_assist.services.readings import Reading
from dealer_assist.services.table import Table, TableCommand
from dealer_assist.text import _, ngettext
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.table import orders
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows.approvals import record
from dealer_assist.ui.table.questions import Choose, Option
from dealer_assist.ui.table.screen import BackedOut, Felt, Flow
from dealer_assist.ui.table.wording import cut_reminder, jackpot_reminder, with_boxes


def end_round(controller: TableController) -> Flow[None]:
    state = _state(controller.table)
    yield from record(controller.table, do.Pay())
    if any(state.paid(n) not in (None, result.net) for n, result in state.computed.items()):
        controller.differences.recount()
    # This covers the hint of the next round, whose stakes start as this one's.
    collect = jackpot_reminder() * any(box.jackpot for box in state.boxes)
    controller.tell(
        " ".join(filter(None, (_("The last round is recorded."), collect, cut_reminder())))
    )


def record_in_play(
    table: Table, command: TableCommand, what: str = "", reading: Reading | None = None
) -> Flow[str]:
    """If that changes a paid box's result, say once what must move. Gives what came of it."""
    before = _state(table)
    approval = yield from record(table, command, what=what, reading=reading)
    after, remarks = _state(table), []
    for number in after.computed_at_payment:
        was, result = before.computed.get(number), after.computed.get(number)
        if result and (was is None or was.net != result.net) and result.net != after.paid(number):
            remarks.append((yield from put_right(table, number, approval)))
    return " ".join(filter(None, (*remarks, _warning_of_second_order(table, before))))


def _warning_of_second_order(table: Table, before: Round) -> str:
    """A box counts as paid only when the next hand begins, but its chips may have moved sooner."""
    assert table.log is not None
    state, standing = table.log.state, orders.boxes_to_settle(before)
    shown = Counter(e.event.box for e in table.log.entries if isinstance(e.event, BoxSettled))
    boxes = [
        number
        for number in orders.boxes_to_settle(state)
        if not state.box(number).void
        and (shown[number] > 1 or number in before.paid_differently)
        and (
            number not in standing
            or before.settlement(number).chips_due != state.settlement(number).chips_due
        )
    ]
    warning = ngettext(
        "If chips have already moved at box {boxes}, move them back first.",
        "If chips have already moved at boxes {boxes}, move them back first.",
        len(boxes),
    )
    return with_boxes(warning, boxes) if boxes else ""


def warning_of_second_claim(table: Table, number: int) -> str:
    """A claim that is undone and entered again gives its order again."""
    assert table.log is not None
    rules = table.log.state.rules
    changes = changed_first_payments(rules, table.log.entries).values()
    earlier = [paid[number] for paid in changes if number in paid]
    if not earlier:
        return ""
    warning = _("If it still has the {amount} paid before, take that back first.")
    return warning.format(amount=rules.currency.text(earlier[-1]))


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


def ask_if_paid(table: Table, command: do.Command) -> Flow[None]:
    """Before a supervisor changes the order at a box in hand, whose chips may have moved."""
    state, plan = _state(table), table.check(command)
    after = reduce(evolve, plan.events, state)
    boxes = [number for number in orders.boxes_to_settle(state) if not state.box(number).void]
    changes = any(after.computed.get(number) != state.computed[number] for number in boxes)
    if not (plan.needs and changes) or unapproved_wins(state):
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
