"""The search tables, `rounds` and `boxes`. They are derived from the entries and can be rebuilt.

They are written in the same transaction as the entries, so they are never behind.
"""

import sys
from collections.abc import Iterable
from enum import IntFlag, unique
from typing import Any, NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.game.box import Box
from dealer_assist.game.events import ApprovalKind
from dealer_assist.game.history import changed_results
from dealer_assist.game.ranking import hand_of, strength
from dealer_assist.game.settlement import staked, wins_jackpot
from dealer_assist.game.wagers import STAKED_WAGERS, WAGERS, Wager
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.readings import overrides_that_matter
from dealer_assist.journal.round_log import RoundLog


@unique
class Flag(IntFlag):
    """A round carries its own flags and all those of its boxes."""

    DISPUTED = 1
    VOID = 2
    PAID_DIFFERENTLY = 4
    CORRECTED = 8
    LATE_EDIT = 16
    OUTSIDE_LIMITS = 32
    LARGE_WIN = 64
    ENTERED_LATER = 128
    SHORT_DECK = 256
    APPROVED = 512
    CARDS_NOT_RECORDED = 1024
    DISPUTE_WITHDRAWN = 2048
    UNFINISHED = 4096
    JACKPOT_WIN = 8192
    CAMERA_OVERRIDDEN = 16384


class RoundRow(NamedTuple):
    round: int
    first_seq: int
    began_ms: int
    paid_ms: int | None
    day: str
    shift: int
    dealer: str
    """The id of the person who began it."""
    deck: str
    rules: str
    status: str
    """open, paid or void."""
    dealer_cards: str
    """Those known, up card last."""
    dealer_hand: str | None
    flags: int
    digest: str | None


class BoxRow(NamedTuple):
    """Only boxes of finished rounds have a row. Amounts are from the player's side.

    A new column goes last, with a default that stands in for it in journals of an older format.
    """

    round: int
    box: int
    player: str
    ante: int
    bet: int
    bonus: int
    blind: int
    exchange: int
    decision: str | None
    cards: str
    """The final five, or empty if they were not shown."""
    hand: str | None
    outcome: str
    ante_net: int
    bet_net: int
    bonus_net: int
    fee_net: int
    computed: int
    paid: int
    flags: int
    jackpot: int = 0
    jackpot_net: int = 0

    @property
    def stakes(self) -> dict[Wager, int]:
        return {wager: getattr(self, wager) for wager in STAKED_WAGERS}

    @property
    def amounts(self) -> dict[Wager, int]:
        return {wager: getattr(self, column) for wager, column in NET_COLUMNS.items()}


# Python matches keywords much faster when their names are interned.
NET_COLUMNS = {wager: sys.intern(f"{wager}_net") for wager in WAGERS}
_STAKE_COLUMNS = {wager: wager.value for wager in STAKED_WAGERS}

# Not translated: SQL.
_PUT_ROUND = f"REPLACE INTO rounds VALUES ({','.join('?' * len(RoundRow._fields))})"
_PUT_BOX = f"INSERT INTO boxes VALUES ({','.join('?' * len(BoxRow._fields))})"
_OF_EVERY_HAND = (Flag.ENTERED_LATER | Flag.UNFINISHED).value
_APPROVAL_FLAGS = {
    ApprovalKind.LATE_STAKES: Flag.LATE_EDIT,
    ApprovalKind.LATE_DECISION: Flag.LATE_EDIT,
    ApprovalKind.UNDO_APPROVED: Flag.LATE_EDIT,
    ApprovalKind.AFTER_PAYMENT: Flag.CORRECTED,
    ApprovalKind.SHORT_DECK: Flag.SHORT_DECK,
    ApprovalKind.UNFINISHED: Flag.UNFINISHED,
}


def index_rows(log: RoundLog) -> tuple[RoundRow, list[BoxRow]]:
    state, start, payment = log.state, log.start, log.payment
    marks = _marks(log)
    boxes = [_box_row(log, box, marks.get(box.number, 0)) for box in state.boxes if state.closed]
    flags = 0
    for more in (*marks.values(), *(box.flags for box in boxes)):
        flags |= more
    if start.late:
        flags |= Flag.ENTERED_LATER.value
    void = all(box.void for box in state.boxes) and bool(state.boxes or state.void_cause)
    if void and state.closed:
        flags |= Flag.VOID.value
    # An open round's row holds no cards, so that routine play need not rewrite it at each step.
    dealer_cards = state.dealer_cards if state.closed else ()
    row = RoundRow(
        round=log.number,
        first_seq=log.entries[0].seq,
        began_ms=log.began_ms,
        paid_ms=payment.at_ms if payment else None,
        day=start.day,
        shift=start.shift,
        dealer=log.entries[0].actor,
        deck=start.deck,
        rules=start.rules,
        status="open" if not state.closed else "void" if void else "paid",
        dealer_cards=" ".join(dealer_cards),
        dealer_hand=hand_of(strength(dealer_cards)).value if len(dealer_cards) > 1 else None,
        flags=flags,
        digest=start.late.digest if start.late else None,
    )
    return row, boxes


def hand_flags(round_row: RoundRow, box: BoxRow) -> int:
    """The box's own, and those of its round that hold for every hand in it."""
    return box.flags | round_row.flags & _OF_EVERY_HAND


def is_swept(box: BoxRow) -> bool:
    """It stands as lost, with its cards not recorded."""
    return box.outcome == "lose" and not box.cards


def marks_open_round(events: Iterable[object]) -> bool:
    """No other event changes the row of a round that stays open."""
    return any(
        type(event) in (ev.Approved, ev.DisputeFlagged, ev.DisputeWithdrawn, ev.BoxSettled)
        for event in events
    )


def _marks(log: RoundLog) -> dict[int | None, int]:
    """By box, the flags that come from what was done rather than from how things stand."""
    marks: dict[int | None, int] = {
        earlier.box: Flag.LATE_EDIT.value for earlier in changed_results(log.entries).values()
    }
    for entry in log.entries:
        event = entry.event
        if type(event) is ev.Approved:
            flag = Flag.APPROVED | _APPROVAL_FLAGS.get(event.matter, 0)
            marks[event.box] = marks.get(event.box, 0) | flag.value
        elif type(event) is ev.DisputeWithdrawn:
            marks[event.box] = marks.get(event.box, 0) | Flag.DISPUTE_WITHDRAWN.value
    for number in (n for override in overrides_that_matter(log) for n in override.boxes):
        marks[number] = marks.get(number, 0) | Flag.CAMERA_OVERRIDDEN.value
    for box in log.state.disputed:
        marks[box] = marks.get(box, 0) | Flag.DISPUTED.value
    return marks


def _box_row(log: RoundLog, box: Box, flags: int) -> BoxRow:
    state, cards = log.state, box.cards
    rules, result, paid = state.rules, state.computed[box.number], state.paid(box.number) or 0
    net, stakes = result.net, staked(rules, box)
    if box.void:
        flags |= Flag.VOID.value
    if box.lost:
        flags |= Flag.CARDS_NOT_RECORDED.value
    if paid != net:
        flags |= Flag.PAID_DIFFERENTLY.value
    if state.is_corrected(box.number):
        flags |= Flag.CORRECTED.value
    if rules.limits_breach(stakes):
        flags |= Flag.OUTSIDE_LIMITS.value
    if state.winnings(box.number) > rules.large_win:
        flags |= Flag.LARGE_WIN.value
    if wins_jackpot(rules, box):
        flags |= Flag.JACKPOT_WIN.value
    money: dict[str, Any] = {column: stakes[wager] for wager, column in _STAKE_COLUMNS.items()}
    for wager, column in NET_COLUMNS.items():
        money[column] = getattr(result, wager)
    return BoxRow(
        round=log.number,
        box=box.number,
        player=box.player,
        blind=int(box.blind),
        exchange=box.exchange,
        decision=box.decision.value if box.decision else None,
        cards=" ".join(cards) if cards else "",
        hand=hand_of(strength(cards)).value if cards else None,
        outcome=result.outcome.value,
        computed=net,
        paid=paid,
        flags=flags,
        **money,
    )


def put_index_rows(connection: sqlite3.Connection, log: RoundLog) -> None:
    row, boxes = index_rows(log)
    connection.execute(_PUT_ROUND, row)
    if log.state.closed:
        connection.execute("DELETE FROM boxes WHERE round = ?", (log.number,))
        connection.executemany(_PUT_BOX, boxes)
