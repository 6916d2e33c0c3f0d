"""Boxes that were corrected after they were paid, while the round was still open."""

from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.game.history import command_spans, replay
from dealer_assist.game.money import Currency
from dealer_assist.game.round import Round
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.statements.timeline import approves
from dealer_assist.text import _


class CorrectionInPlay(NamedTuple):
    entries_so_far: int
    box: int
    before: ev.BoxSettled
    after: ev.BoxSettled
    moved: int
    """To the player, from this correction until the box's next."""

    def sentences(self, currency: Currency) -> str:
        if self.before.net == self.after.net and not self.moved:
            unchanged = _("The result of box {box} was {net} before the correction too.")
            return unchanged.format(box=self.box, net=currency.text(self.after.net, signed=True))
        change = _("The result of box {box} was {before}, and is corrected to {after}.").format(
            box=self.box,
            before=currency.text(self.before.net, signed=True),
            after=currency.text(self.after.net, signed=True),
        )
        moved = _("No chips are recorded as moved at the table.")
        if self.moved > 0:
            moved = _("The dealer then gave the player {amount}.")
        elif self.moved < 0:
            moved = _("The dealer then took {amount} from the player.")
        return f"{change} {moved.format(amount=currency.text(abs(self.moved)))}"


def corrections_in_play(log: RoundLog) -> list[CorrectionInPlay]:
    if not approves((entry.event for entry in log.entries), ev.ApprovalKind.AFTER_PAYMENT):
        return []
    corrections: list[CorrectionInPlay] = []
    latest: dict[int, int] = {}
    earlier = Round(log.state.rules)
    for start, end in command_spans(log.entries):
        events = (entry.event for entry in log.entries[start:end])
        settled = {event.box for event in events if isinstance(event, ev.BoxSettled)}
        state = replay(log.state.rules, log.entries[:end])
        for box, at_payment in earlier.computed_at_payment.items():
            before = corrections[latest[box]].after if box in latest else at_payment
            # A box has no result while it waits for cards that a correction made necessary.
            after = state.computed.get(box, before)
            if (after != before or box in settled) and not earlier.closed:
                latest[box] = len(corrections)
                corrections.append(CorrectionInPlay(end, box, before, after, 0))
            if box in latest and after == corrections[latest[box]].after:
                last = corrections[latest[box]]
                moved = (state.paid(box) or 0) - (earlier.paid(box) or 0)
                corrections[latest[box]] = last._replace(moved=last.moved + moved)
        earlier = state
    return corrections
