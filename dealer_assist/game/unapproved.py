"""Finding, in a recorded round, the steps that needed a second person and had none.

`decide` says what a command needs. The record holds only events, so this says it of those.
"""

from collections.abc import Iterator, Sequence
from functools import reduce

from dealer_assist.game import events as ev
from dealer_assist.game import payment
from dealer_assist.game.box import Box
from dealer_assist.game.cards import Cards
from dealer_assist.game.events import ApprovalKind, VoidCause
from dealer_assist.game.evolve import evolve
from dealer_assist.game.history import Recorded, command_spans, replay, undo_needs
from dealer_assist.game.round import Round
from dealer_assist.game.rules import Rules

_CHANGE_NOTHING = (ev.Approved, ev.DisputeFlagged, ev.DisputeWithdrawn)


def unapproved_steps(rules: Rules, past: Sequence[Recorded]) -> dict[int, ApprovalKind]:
    """By sequence number: the entry that took each such step, and what it needed."""
    found: dict[int, ApprovalKind] = {}
    before = Round(rules)
    for start, end in command_spans(past):
        command, events = past[start:end], [item.event for item in past[start:end]]
        is_undo = any(type(event) is ev.Undone for event in events)
        after = replay(rules, past[:end]) if is_undo else reduce(evolve, events, before)
        # Whoever enters a hand sheet answers for all of it.
        is_sheet = isinstance(events[0], ev.RoundStarted) and events[0].late
        if not is_sheet and not any(type(event) is ev.Approved for event in events):
            for seq, kind in _needs(past[:start], command, before, after):
                found.setdefault(seq, kind)
        before = after
    return found


def _needs(
    earlier: Sequence[Recorded], command: Sequence[Recorded], before: Round, after: Round
) -> Iterator[tuple[int, ApprovalKind]]:
    steps = [
        item
        for item in command
        if isinstance(item.event, ev.RoundEvent) and not isinstance(item.event, _CHANGE_NOTHING)
    ]
    for item in steps:
        if isinstance(item.event, ev.Undone):
            undone = _commands_holding(earlier, item.event.entries)
            yield from ((item.seq, need.matter) for need in undo_needs(before, undone))
        elif kind := _need_of(item.event, before):
            yield item.seq, kind
    if steps and before.closed:
        yield steps[0].seq, ApprovalKind.AFTER_PAYMENT
    elif steps and not isinstance(steps[0].event, ev.Undone):
        # Opening a hand may pay the box before it, which changes nothing about that box.
        change = next((item for item in steps if type(item.event) is not ev.BoxPaid), steps[0])
        for need in (*payment.corrections(before, after), *payment.first_wins(before, after)):
            yield change.seq, need.matter


def _commands_holding(past: Sequence[Recorded], cited: Sequence[int]) -> list[object]:
    commands = (past[start:end] for start, end in command_spans(past))
    wanted = (command for command in commands if any(item.seq in cited for item in command))
    return [item.event for command in wanted for item in command]


def _need_of(event: object, before: Round) -> ApprovalKind | None:
    match event:
        case ev.RoundVoided(VoidCause.NOT_DEALT) if not before.was_dealt:
            return None
        case ev.RoundVoided() | ev.BoxVoided():
            return ApprovalKind.VOID
        case _ if before.closed:
            return None
        case ev.BoxStaked() | ev.BoxCleared() | ev.BoxRestated() if before.was_dealt:
            return ApprovalKind.LATE_STAKES
        case ev.BoxStaked() if before.rules.limits_breach(event.stakes):
            return ApprovalKind.OUTSIDE_LIMITS
        case ev.Decided() | ev.Exchanged() if before.was_opened:
            return ApprovalKind.LATE_DECISION
        case ev.HandClaimed(box, cards) if _is_late_claim(before.box(box), cards):
            return ApprovalKind.LATE_DECISION
        case ev.MeterRead(box) if not before.box(box).exchange and not before.is_paid(box):
            return ApprovalKind.JACKPOT
        case ev.Reshuffled() | ev.ExchangeRefused():
            return ApprovalKind.SHORT_DECK
        case ev.HandSwept() if not before.lost_without_supervisor:
            return ApprovalKind.CARDS_NOT_RECORDED
        case ev.BoxPaid() | ev.RoundPaid():
            paid = getattr(event, "box", None)
            wins = (need for need in payment.paying(before).needs if paid in (None, need.box))
            return next((need.matter for need in wins), None)
    return None


def _is_late_claim(box: Box, cards: Cards) -> bool:
    """A swap within a box restates its claim with one card mended, which a dealer may do."""
    return bool(box.exchange) and len({*cards} - {*(box.first_cards or ())}) != 1
