"""Disputes and wrong payments as they now stand, across all journals."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar, get_args

from dealer_assist.game.events import DisputeFlagged, DisputeWithdrawn
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.events import cases as ev
from dealer_assist.journal.events.cases import CaseEvent, HandRef
from dealer_assist.journal.events.house import Settings
from dealer_assist.journal.index import BoxRow
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.boxes import boxes_of, boxes_where

_Event = TypeVar("_Event")
_Decision = ev.DisputeRuled | ev.DifferenceResolved
_RESULT_STANDS = (ev.Ruling.UPHOLD, ev.Ruling.GOODWILL)


class Stamped(NamedTuple, Generic[_Event]):
    at_ms: int
    actor: str
    event: _Event


@dataclass
class Dispute:
    opened: Stamped[ev.DisputeOpened]
    notes: list[Stamped[ev.DisputeNoted]] = field(default_factory=list)
    files: list[Stamped[ev.FileAttached]] = field(default_factory=list)
    rulings: list[Stamped[ev.DisputeRuled]] = field(default_factory=list)
    """The last is in force. A later one follows an appeal."""
    notified: list[Stamped[ev.RegulatorNotified]] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.opened.event.dispute

    @property
    def hand(self) -> HandRef:
        return self.opened.event.hand

    @property
    def is_open(self) -> bool:
        return not self.rulings

    def must_notify(self, settings: Settings, now_ms: int) -> bool:
        """Whether it is large or old enough for the regulator, who has not been told."""
        until_ms = self.rulings[0].at_ms if self.rulings else now_ms
        old = until_ms - self.opened.at_ms > settings.notify_after_days * DAY_MS
        return not self.notified and (old or self.is_large(settings))

    def is_large(self, settings: Settings) -> bool:
        amounts = [self.opened.event.amount, *(abs(r.event.adjustment) for r in self.rulings)]
        return max(amounts) > settings.notify_above


class Adjustment(NamedTuple):
    """Chips that moved after a hand was paid. They post on their own day."""

    hand: HandRef
    amount: int
    """To the player."""
    day: str
    at_ms: int
    by: str
    reason: str
    dispute: int | None


class Difference(NamedTuple):
    hand: HandRef
    computed: int
    paid: int
    unresolved: int
    """Positive if the player was overpaid."""


class Cases:
    """A picture of one moment. Load another after a change."""

    def __init__(self, journals: Iterable[Journal]) -> None:
        self._journals = list(journals)
        self.disputes: dict[int, Dispute] = {}
        self.resolutions: dict[HandRef, list[Stamped[ev.DifferenceResolved]]] = defaultdict(list)
        self.cleared_flags: dict[tuple[str, int], Stamped[ev.FlagCleared]] = {}
        self.decided_elsewhere: set[HandRef] = set()
        """Hands dealt with by a desk whose journal is not here. Only it knows what is owed."""
        self._by_hand: dict[HandRef, list[Dispute]] = defaultdict(list)
        self._decisions: dict[HandRef, list[_Decision]] = defaultdict(list)
        self._disputed_rounds: dict[tuple[str, int], list[Dispute]] = defaultdict(list)
        # Merging, unlike sorting, keeps each journal's own order when its clock went back.
        entries = heapq.merge(
            *(journal.entries(*get_args(CaseEvent)) for journal in self._journals),
            key=lambda entry: entry.at_ms,
        )
        # A dispute may have been opened in the journal of a desk that was since replaced.
        for entry in sorted(entries, key=lambda e: type(e.event) is not ev.DisputeOpened):
            self._take(entry.at_ms, entry.actor, entry.event)

    def _take(self, at_ms: int, actor: str, event: object) -> None:
        match event:
            case ev.DisputeOpened():
                self.disputes[event.dispute] = dispute = Dispute(Stamped(at_ms, actor, event))
                self._by_hand[event.hand].append(dispute)
                self._disputed_rounds[event.hand.journal, event.hand.round].append(dispute)
            case ev.DifferenceResolved():
                self.resolutions[event.hand].append(Stamped(at_ms, event.by, event))
                self._decisions[event.hand].append(event)
            case ev.DecidedAtDesk() if all(j.id != event.desk for j in self._journals):
                self.decided_elsewhere.add(event.hand)
            case ev.FlagCleared():
                self.cleared_flags[event.journal, event.round] = Stamped(at_ms, actor, event)
            case ev.DisputeNoted() if event.dispute in self.disputes:
                self.disputes[event.dispute].notes.append(Stamped(at_ms, actor, event))
            case ev.FileAttached() if event.dispute in self.disputes:
                self.disputes[event.dispute].files.append(Stamped(at_ms, actor, event))
            case ev.DisputeRuled() if event.dispute in self.disputes:
                self.disputes[event.dispute].rulings.append(Stamped(at_ms, actor, event))
                self._decisions[self.disputes[event.dispute].hand].append(event)
            case ev.RegulatorNotified() if event.dispute in self.disputes:
                self.disputes[event.dispute].notified.append(Stamped(at_ms, actor, event))

    def dispute(self, number: int) -> Dispute:
        if number not in self.disputes:
            raise Refusal("no_such_dispute", f"There is no dispute {number}.")
        return self.disputes[number]

    def disputes_of(self, hand: HandRef) -> list[Dispute]:
        return list(self._by_hand.get(hand, ()))

    @property
    def decided(self) -> list[HandRef]:
        """The hands that have been ruled on, or whose wrong payment was resolved."""
        return list(self._decisions)

    def ruled(self, hand: HandRef) -> int | None:
        ruling = self._last_ruling(hand)
        return ruling.ruled if ruling else None

    def _last_ruling(self, hand: HandRef) -> ev.DisputeRuled | None:
        decisions = reversed(self._decisions.get(hand, ()))
        return next((d for d in decisions if isinstance(d, ev.DisputeRuled)), None)

    def outdated_ruling(self, hand: HandRef, computed: int) -> ev.DisputeRuled | None:
        """The ruling in force, if it let stand a result that has since been corrected."""
        ruling = self._last_ruling(hand)
        if ruling and ruling.ruling in _RESULT_STANDS and ruling.computed not in (None, computed):
            return ruling
        return None

    def flag_is_waiting(self, table: Journal, number: int) -> bool:
        return bool(self.waiting_flags(table, number))

    def waiting_flags(self, table: Journal, number: int) -> dict[int | None, int]:
        """By box, the time of each standing flag that the desk has yet to take up or clear."""
        sql = "SELECT seq, box, at_ms FROM entries WHERE round = ? AND type = ? ORDER BY seq"
        flags, withdrawals = (
            list(table.select(sql, (number, TYPE_NAMES[kind])))
            for kind in (DisputeFlagged, DisputeWithdrawn)
        )
        withdrawn_at = {withdrawal["box"]: withdrawal["seq"] for withdrawal in withdrawals}
        cleared = self.cleared_flags.get((table.id, number))
        disputed = {d.hand.box for d in self._disputed_rounds.get((table.id, number), ())}
        waiting = {}
        for flag in flags:
            box, at_ms = flag["box"], flag["at_ms"]
            if flag["seq"] < withdrawn_at.get(box, 0):
                continue
            taken_up = bool(disputed) if box is None else box in disputed
            # A first flag is cleared whatever the two machines' clocks say.
            if not taken_up and not (cleared and (len(flags) == 1 or at_ms <= cleared.at_ms)):
                waiting[box] = at_ms
        return waiting

    def adjustments(self) -> list[Adjustment]:
        """Oldest first. Rulings and resolutions that moved nothing are left out."""
        from_rulings = (
            Adjustment(d.hand, e.adjustment, e.day, at_ms, by, e.reason, d.number)
            for d in self.disputes.values()
            for at_ms, by, e in d.rulings
        )
        from_resolutions = (
            Adjustment(hand, e.adjustment, e.day, at_ms, by, e.note, None)
            for hand, resolutions in self.resolutions.items()
            for at_ms, by, e in resolutions
        )
        moved = [item for item in (*from_rulings, *from_resolutions) if item.amount]
        return sorted(moved, key=lambda item: item.at_ms)

    def adjusted(self, hand: HandRef) -> int:
        """All that has moved to the player since the hand was paid."""
        return sum(decision.adjustment for decision in self._decisions.get(hand, ()))

    def unresolved(self, hand: HandRef, computed: int, paid: int) -> int:
        """What the player holds beyond their due, less what was knowingly left as paid.

        Their due is the ruling if there is one, so a ruling settles all that came before it.
        """
        if hand in self.decided_elsewhere:
            return 0
        due, left_as_paid = computed, list[int]()
        for decision in self._decisions.get(hand, ()):
            if isinstance(decision, ev.DisputeRuled):
                due, left_as_paid = decision.ruled, []
            else:
                left_as_paid.append(decision.difference + decision.adjustment)
        excess = paid + self.adjusted(hand) - due
        # A sum left as paid excuses a gap. If a correction closes the gap, it is not then owed.
        excused = sum(left for left in left_as_paid if left * excess > 0)
        return excess - excused if abs(excused) < abs(excess) else 0

    def decided_boxes(self, table: Journal) -> list[BoxRow]:
        """The table's part of `decided`, as its record now stands."""
        hands = (hand for hand in self._decisions if hand.journal == table.id)
        return [box for hand in hands for box in boxes_of(table, hand.round) if box.box == hand.box]

    def open_differences(self) -> list[Difference]:
        found = []
        for table in self._journals:
            # A correction can bring the two together again after chips were already put right.
            boxes = {*boxes_where(table, "paid != computed"), *self.decided_boxes(table)}
            for box in sorted(boxes):
                hand = HandRef(table.id, box.round, box.box)
                if unresolved := self.unresolved(hand, box.computed, box.paid):
                    found.append(Difference(hand, box.computed, box.paid, unresolved))
        return found


def last_case_seq(journal: Journal) -> int | None:
    """`Cases` need loading again only when this has changed."""
    names = [TYPE_NAMES[kind] for kind in get_args(CaseEvent)]
    sql = f"""SELECT max(seq) AS seq FROM entries
        WHERE round IS NULL AND type IN ({", ".join("?" * len(names))})"""
    [last] = journal.select(sql, names)
    seq: int | None = last["seq"]
    return seq
