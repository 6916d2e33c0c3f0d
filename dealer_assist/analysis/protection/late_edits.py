"""Which boxes of a round were better off for a late edit."""

from dealer_assist.game.box import Box
from dealer_assist.game.events import ApprovalKind, Approved
from dealer_assist.game.history import changed_results, replay, undone_entries
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import settle
from dealer_assist.game.wagers import PLACED_WAGERS
from dealer_assist.journal.round_log import RoundLog

_EDITS = (
    *(ApprovalKind.LATE_STAKES, ApprovalKind.LATE_DECISION, ApprovalKind.UNDO_APPROVED),
    *(ApprovalKind.VOID, ApprovalKind.AFTER_PAYMENT),
)


def helped_boxes(log: RoundLog) -> set[int]:
    """A void round is left out: it is no choice between players.

    So is a result that was undone. Honest typos gather on one box, such as the hardest to see.
    """
    final = log.state
    if final.void_cause:
        return set()
    undone = undone_entries(log.entries)
    standing = [entry for entry in log.entries if entry.seq not in undone]
    first_shown = {r.box: r.net for r in reversed(changed_results(standing).values())}
    mended = {box for box, now in final.computed.items() if now.net > first_shown.get(box, now.net)}
    return mended | _helped_with_approval(log)


def _helped_with_approval(log: RoundLog) -> set[int]:
    final = log.state
    first_edit = next(
        (
            place
            for place, entry in enumerate(log.entries)
            if isinstance(entry.event, Approved) and entry.event.matter in _EDITS
        ),
        None,
    )
    if first_edit is None:
        return set()
    before = replay(final.rules, log.entries[:first_edit])
    return {box.number for box in final.boxes if _gain(before, final, box) > 0}


def _gain(before: Round, final: Round, box: Box) -> int:
    result = final.computed[box.number].net
    if box.number in before.computed:
        return result - before.computed[box.number].net
    earlier = before.find_box(box.number)
    if earlier is None:
        return result
    stakes = {wager.value: getattr(earlier, wager) for wager in PLACED_WAGERS}
    unedited = box._replace(void=earlier.void, **stakes)
    if earlier.decision:
        unedited = unedited._replace(decision=earlier.decision, exchange=earlier.exchange)
    try:
        return result - settle(final.rules, unedited, final.dealer).net
    except Refusal:
        # Its cards were never shown. Backing out of a Bet against an open, qualifying dealer helps.
        return int(before.dealer is not None)
