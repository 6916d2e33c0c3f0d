"""A round as the sum of its recorded events, less those that were undone."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

from dealer_assist.game import events as ev
from dealer_assist.game.events import ApprovalKind
from dealer_assist.game.evolve import evolve
from dealer_assist.game.plan import Need, Plan
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.routine import late_decision
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Outcome, paid_early
from dealer_assist.text import _


class Recorded(Protocol):
    @property
    def seq(self) -> int: ...

    @property
    def part(self) -> int:
        """Its place among the events of one command: 0 begins a new command."""

    @property
    def event(self) -> object: ...


_STAKES = (ev.BoxStaked, ev.BoxCleared)
_DECISIONS = (ev.Decided, ev.Exchanged, ev.HandClaimed)
_UNDOABLE = (
    *_STAKES,
    *_DECISIONS,
    *(ev.HandDealt, ev.UpCardShown, ev.Discarded, ev.Drawn, ev.Reshuffled, ev.DealerOpened),
    *(ev.HandShown, ev.HandMucked, ev.HandSwept, ev.CardReplaced, ev.BoxVoided, ev.RoundVoided),
    *(ev.BoxSettled, ev.PaymentRecorded, ev.MeterRead),
)


def undone_entries(past: Sequence[Recorded]) -> set[int]:
    return {seq for item in past if type(item.event) is ev.Undone for seq in item.event.entries}


def replay(rules: Rules, past: Sequence[Recorded]) -> Round:
    """The round after `past`. Any beginning of a round's entries gives the state at that time."""
    undone = undone_entries(past)
    state = Round(rules)
    for item in past:
        if item.seq not in undone:
            state = evolve(state, item.event)
        elif isinstance(item.event, ev.UpCardShown | ev.HandDealt):
            state = state._replace(was_dealt=True)
        elif isinstance(item.event, ev.DealerOpened):
            state = state._replace(was_opened=True)
    return state


def changed_results(past: Sequence[Recorded]) -> dict[int, ev.BoxSettled]:
    """Before a box is paid, a dealer alone can change a result by mending a card or undoing.

    By the sequence number of each result that changed, the one shown before it. Voids are left out.
    """
    shown: dict[int, ev.BoxSettled] = {}
    changed, paid = {}, set()
    for item in past:
        event = item.event
        if type(event) is ev.RoundPaid:
            break
        if type(event) is ev.BoxPaid:
            paid.add(event.box)
        elif type(event) is ev.BoxSettled and event.box not in paid:
            earlier = shown.get(event.box)
            if earlier and earlier.net != event.net and event.outcome is not Outcome.VOID:
                changed[item.seq] = earlier
            shown[event.box] = event
    return changed


def changed_first_payments(rules: Rules, past: Sequence[Recorded]) -> dict[int, dict[int, int]]:
    """Chips move at a claim, long before any result, and the claim can be undone or mended.

    By the last entry of each command that did so: what each box had been paid until then.
    """
    changed: dict[int, dict[int, int]] = {}
    paid: dict[int, int] = {}
    for _start, end in command_spans(past) if rules.pays_first else ():
        boxes = replay(rules, past[:end]).boxes
        before, paid = paid, {b.number: sum(paid_early(rules, b).values()) for b in boxes}
        if earlier := {box: won for box, won in before.items() if won and won != paid.get(box)}:
            changed[past[end - 1].seq] = earlier
    return changed


def command_spans(past: Sequence[Recorded]) -> list[tuple[int, int]]:
    """Where each command's entries start and end."""
    starts = [place for place, item in enumerate(past) if not place or item.part == 0]
    return list(pairwise((*starts, len(past))))


def last_payment(past: Sequence[Recorded]) -> int:
    """The entry at which a box was last paid, or 0. No undo reaches back past it."""
    return max((item.seq for item in past if type(item.event) is ev.BoxPaid), default=0)


def plan_undo(state: Round, past: Sequence[Recorded]) -> Plan:
    """Take back the last command that still counts."""
    if state.closed:
        raise Refusal("round_closed", _("This round is paid. Only a correction can change it."))
    undone, paid_at = undone_entries(past), last_payment(past)
    for start, end in reversed(command_spans(past)):
        command = past[start:end]
        counting = (item for item in command if item.seq > paid_at and item.seq not in undone)
        targets = [item for item in counting if _is_undoable(item.event)]
        if targets:
            undo = ev.Undone(tuple(item.seq for item in targets))
            return Plan((undo,), undo_needs(state, [item.event for item in command]))
    if paid_at:
        raise Refusal("box_paid", _("That box is paid. Only a correction can change it."))
    raise Refusal("nothing_to_undo", _("There is nothing to undo."))


def _approves_win(event: object) -> bool:
    return isinstance(event, ev.Approved) and event.matter.is_win


def _is_undoable(event: object) -> bool:
    """A win's approval must go before the result that it covers, or it would cover another."""
    return isinstance(event, _UNDOABLE) or _approves_win(event)


def undo_needs(state: Round, events: list[object]) -> tuple[Need, ...]:
    """Of taking back the command with these events."""
    # A dealer may withdraw a win's approval, but not a claim or a reading that came with it.
    sets_win = any(isinstance(e, (*_DECISIONS, ev.CardReplaced, ev.MeterRead)) for e in events)
    for event in events:
        if isinstance(event, ev.Approved) and (sets_win or not _approves_win(event)):
            detail = _("Undo an approved action: {matter}.").format(
                matter=event.matter.label.lower()
            )
            return (Need(ApprovalKind.UNDO_APPROVED, detail, event.box),)
    if state.was_dealt and any(isinstance(event, _STAKES) for event in events):
        return (Need(ApprovalKind.LATE_STAKES, _("Undo the stakes after the deal.")),)
    decided = {event.box for event in events if isinstance(event, _DECISIONS)}
    return late_decision(state, *sorted(decided))
