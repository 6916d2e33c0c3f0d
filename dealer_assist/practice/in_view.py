"""What a dealer can see of a deal, at the point that their own entries have reached."""

from collections.abc import Iterator
from typing import NamedTuple

from dealer_assist.demo.dealing import Deal
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Cards
from dealer_assist.game.round import Round, Stage, next_step
from dealer_assist.game.settlement import needs_cards


class InView(NamedTuple):
    """A box's `shown` is whatever lies face up on it. `first_cards` marks that as a claim."""

    boxes: tuple[Box, ...]
    dealer: Cards = ()
    """None of them, the up card, or all five."""


def in_view(deal: Deal, entered: Round | None, turned: int | None = None) -> InView:
    """`entered` is None before the deal. `turned` is the box whose cards are being asked for."""
    stage = next_step(entered).stage if entered else Stage.STAKES
    boxes = {box.number: _staked(box) for box in deal.boxes}
    if entered is None or stage is Stage.STAKES:
        return InView(tuple(boxes.values()))
    if stage is Stage.UP_CARD:
        return InView(tuple(boxes.values()), deal.dealer[-1:])
    for box, is_entered in _moves(deal, entered):
        boxes[box.number] = box
        # Players go on betting without waiting, but a fold or an exchange needs the dealer.
        if not is_entered:
            return InView(tuple(boxes.values()), deal.dealer[-1:])
    if entered.dealer is None and stage is not Stage.DEALER:
        return InView(tuple(boxes.values()), deal.dealer[-1:])
    # The last hand stays until the next is entered, so that no card moves while it is being read.
    face_up = {turned, entered.last_opened} if entered.dealer else set()
    if stage is Stage.METER:
        face_up.add(next_step(entered).box)
    for box in deal.boxes:
        boxes[box.number] = _opened(box) if box.number in face_up else _closed(box)
    return InView(tuple(boxes.values()), deal.dealer)


def all_that_was_seen(deal: Deal) -> InView:
    """For looking back at a round."""
    anyone_bet = any(box.decision is Decision.BET for box in deal.boxes)
    boxes = (_opened(b) if needs_cards(_closed(b), deal.dealer) else _closed(b) for b in deal.boxes)
    return InView(tuple(boxes), deal.dealer if anyone_bet else deal.dealer[-1:])


def _staked(box: Box) -> Box:
    return _closed(box)._replace(exchange=0, decision=None)


def _closed(box: Box) -> Box:
    return box._replace(dealt=None, discards=None, drawn=None, first_cards=None, meter=None)


def _opened(box: Box) -> Box:
    """A folded hand is never turned over."""
    cards = box.cards if box.decision is Decision.BET else None
    return _closed(box)._replace(shown=cards, meter=box.meter)


def _moves(deal: Deal, entered: Round) -> Iterator[tuple[Box, bool]]:
    """Each move as it then looks, and whether play has gone past it.

    The boxes move in turn, and those that exchanged then look at their new cards and decide.
    """
    rules = entered.rules
    step = next_step(entered)
    theirs = {box.number: box for box in entered.boxes if box.is_undecided}
    for box in deal.boxes:
        waiting = theirs.get(box.number)
        is_entered = waiting is None or bool(waiting.exchange)
        if not box.exchange:
            yield _closed(box), is_entered or box.decision is Decision.BET
            continue
        buying = _closed(box)._replace(
            decision=box.decision if rules.forces_bet(box.exchange) else None
        )
        is_entered &= (step.stage, step.box) != (Stage.METER, box.number) or bool(entered.dealer)
        claiming = buying._replace(
            first_cards=box.first_cards, shown=box.first_cards, meter=box.meter
        )
        yield buying if is_entered else claiming, is_entered
    for box in deal.boxes:
        if box.exchange:
            yield _closed(box), box.number not in theirs or box.decision is Decision.BET
