"""Reading the jackpot's meter, which the house's own display keeps."""

from dealer_assist.game import commands as do
from dealer_assist.game.round import Round
from dealer_assist.services.table import Table
from dealer_assist.text import _
from dealer_assist.ui.table import wording
from dealer_assist.ui.table.flows.paid_boxes import record_in_play, warning_of_second_claim
from dealer_assist.ui.table.questions import AskAmount
from dealer_assist.ui.table.screen import Flow


def ask_meter(state: Round, number: int) -> Flow[do.ReadMeter]:
    prompt = _("Supervisor: enter the jackpot meter's reading for box {box}").format(box=number)
    note = _("Enter the whole amount on the display, before it is reset. The share is worked out.")
    return do.ReadMeter(number, (yield AskAmount(prompt, state.rules.currency, note)))


def reading_text(state: Round, command: do.ReadMeter) -> str:
    return _("The meter reads {amount}.").format(amount=state.rules.currency.text(command.meter))


def read_meter(table: Table, state: Round, number: int) -> Flow[str]:
    """Gives what the dealer must be told."""
    command = yield from ask_meter(state, number)
    remark = yield from record_in_play(table, command, reading_text(state, command))
    assert table.log is not None
    if order := wording.meter_remark(state, table.log.state):
        return " ".join(filter(None, (order, warning_of_second_claim(table, number), remark)))
    return remark
