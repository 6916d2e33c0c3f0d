"""Playing a round again under its own rules, and comparing each result that was shown."""

from collections.abc import Sequence

from dealer_assist.game import events as ev
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.evolve import evolve
from dealer_assist.game.facts import check_facts
from dealer_assist.game.history import last_payment, replay
from dealer_assist.game.plan import settled_event
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.rules import Rules
from dealer_assist.journal.chain import Entry
from dealer_assist.journal.events.house import Sealed
from dealer_assist.text import _

_IMPOSSIBLE = (Refusal, LookupError, ValueError)
_CHANGE_NO_FACT = frozenset(
    {Sealed, ev.BoxPaid, ev.RoundPaid, ev.Approved, ev.PaymentRecorded, ev.DisputeFlagged}
)


class Mismatch(Exception):
    """The first entry at which a round stops making sense."""

    def __init__(self, seq: int, message: str) -> None:
        super().__init__(seq, message)
        self.seq, self.message = seq, message


def replay_checked(rules: Rules, entries: Sequence[Entry]) -> Round:
    """What `history.replay` gives, once every result on the way has been settled afresh."""
    state, facts_checked, seq = Round(rules), True, 0
    try:
        for place, entry in enumerate(entries):
            seq, event = entry.seq, entry.event
            kind = type(event)
            if type(event) is ev.BoxSettled:
                if not facts_checked:
                    _check_possible(state)
                    facts_checked = True
                _compare(state, event, seq)
            elif kind not in _CHANGE_NO_FACT:
                facts_checked = False
            if kind is ev.Undone:
                state = _undo(state, entries[: place + 1])
            elif kind is ev.RoundStarted and place:
                raise Mismatch(seq, _("The round begins twice."))
            elif type(event) is ev.BoxPaid and event.box not in state.in_hand:
                message = _("Box {box} is paid twice, or with no result.")
                raise Mismatch(seq, message.format(box=event.box))
            elif kind is ev.RoundPaid:
                _check_payable(state, seq)
            state = evolve(state, event)
        if not facts_checked:
            _check_possible(state)
    except _IMPOSSIBLE as error:
        raise _impossible(seq, error) from error
    if state.closed:
        _check_all_settled(state, seq)
    return state


def _check_possible(state: Round) -> None:
    if state.dealer is not None and len(state.dealer) != HAND_SIZE:
        raise ValueError("the dealer's hand is not five cards")
    check_facts(state.rules, state.boxes, state.dealer_cards)


def _compare(state: Round, shown: ev.BoxSettled, seq: int) -> None:
    fresh = settled_event(state.settlement(shown.box))
    if fresh != shown:
        raise Mismatch(
            seq,
            _("Box {box} was shown as {shown}, but its cards and rules give {fresh}.").format(
                box=shown.box, shown=_words(state, shown), fresh=_words(state, fresh)
            ),
        )


def _words(state: Round, result: ev.BoxSettled) -> str:
    text = state.rules.currency.text
    shown = ((w, net) for w, net in result.amounts.items() if net or w in state.rules.wagers)
    parts = (f"{wager.label} {text(net, signed=True)}" for wager, net in shown)
    return f"{result.outcome.label.lower()} ({', '.join(parts)})"


def _undo(state: Round, past: Sequence[Entry]) -> Round:
    seq, undo = past[-1].seq, past[-1].event
    assert isinstance(undo, ev.Undone)
    paid_at = last_payment(past)
    if state.closed or not all(paid_at < cited < seq for cited in undo.entries):
        raise Mismatch(seq, _("This undo comes after payment, or cites a later entry."))
    return _settled_again(replay(state.rules, past), seq)


def _check_payable(state: Round, seq: int) -> None:
    if state.closed:
        raise Mismatch(seq, _("The round is paid twice."))
    _check_all_settled(state, seq)


def _check_all_settled(state: Round, seq: int) -> None:
    for box in state.boxes:
        if box.number not in state.computed:
            raise Mismatch(
                seq, _("The round is paid, but box {box} has no result.").format(box=box.number)
            )


def replay_standing(rules: Rules, entries: Sequence[Entry]) -> Round:
    """As `replay_checked`, but only for the results that stand at the end."""
    seq = entries[-1].seq
    try:
        state = _settled_again(replay(rules, entries), seq)
    except _IMPOSSIBLE as error:
        raise _impossible(seq, error) from error
    _check_all_settled(state, seq)
    return state


def _settled_again(state: Round, seq: int) -> Round:
    _check_possible(state)
    for shown in state.computed.values():
        _compare(state, shown, seq)
    return state


def _impossible(seq: int, error: Exception) -> Mismatch:
    cause = error if isinstance(error, Refusal) else _("A hand must be 5 cards.")
    return Mismatch(seq, _("The facts are impossible. {cause}").format(cause=cause))
