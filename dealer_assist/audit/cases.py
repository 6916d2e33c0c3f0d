"""Disputes and wrong payments as they now stand, across all journals."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar, get_args

from dealer_assist.journal import case_events as ev
from dealer_assist.journal.case_events import CaseEvent, HandRef
from dealer_assist.journal.house_events import Settings
from dealer_assist.journal.reader import Journal

_Event = TypeVar("_Event")
_DAY_MS = 24 * 60 * 60 * 1000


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
        amounts = [self.opened.event.amount, *(abs(r.event.adjustment) for r in self.rulings)]
        until_ms = self.rulings[0].at_ms if self.rulings else now_ms
        old = until_ms - self.opened.at_ms > settings.notify_after_days * _DAY_MS
        return not self.notified and (old or max(amounts) > settings.notify_above)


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
        kinds = get_args(CaseEvent)
        entries = [entry for journal in self._journals for entry in journal.entries(*kinds)]
        # A dispute may have been opened in the journal of a desk that was since replaced.
        for entry in sorted(entries, key=lambda e: type(e.event) is not ev.DisputeOpened):
            self._take(entry.at_ms, entry.actor, entry.event)

    def _take(self, at_ms: int, actor: str, event: object) -> None:
        match event:
            case ev.DisputeOpened():
                self.disputes[event.dispute] = Dispute(Stamped(at_ms, actor, event))
            case ev.DifferenceResolved():
                self.resolutions[event.hand].append(Stamped(at_ms, event.by, event))
            case ev.FlagCleared():
                self.cleared_flags[event.journal, event.round] = Stamped(at_ms, actor, event)
            case ev.DisputeNoted() if event.dispute in self.disputes:
                self.disputes[event.dispute].notes.append(Stamped(at_ms, actor, event))
            case ev.FileAttached() if event.dispute in self.disputes:
                self.disputes[event.dispute].files.append(Stamped(at_ms, actor, event))
            case ev.DisputeRuled() if event.dispute in self.disputes:
                self.disputes[event.dispute].rulings.append(Stamped(at_ms, actor, event))
            case ev.RegulatorNotified() if event.dispute in self.disputes:
                self.disputes[event.dispute].notified.append(Stamped(at_ms, actor, event))

    def disputes_of(self, hand: HandRef) -> list[Dispute]:
        return [dispute for dispute in self.disputes.values() if dispute.hand == hand]

    def ruled(self, hand: HandRef) -> int | None:
        rulings = [ruling for dispute in self.disputes_of(hand) for ruling in dispute.rulings]
        return sorted(rulings, key=lambda r: r.at_ms)[-1].event.ruled if rulings else None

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
        return sum(item.amount for item in self.adjustments() if item.hand == hand)

    def unresolved(self, hand: HandRef, computed: int, paid: int) -> int:
        """What is left of paid less computed. A ruling settles all of it."""
        if self.ruled(hand) is not None:
            return 0
        return paid - computed - sum(r.event.difference for r in self.resolutions.get(hand, ()))

    def open_differences(self) -> list[Difference]:
        found = []
        for table in self._journals:
            sql = "SELECT round, box, computed, paid FROM boxes WHERE "
            rows = set(table.query(sql + "paid != computed"))
            # A correction can bring the two together again after chips were already put right.
            for hand in self.resolutions:
                if hand.journal == table.id:
                    rows.update(table.query(sql + "round = ? AND box = ?", (hand.round, hand.box)))
            for number, box, computed, paid in sorted(rows):
                hand = HandRef(table.id, number, box)
                if unresolved := self.unresolved(hand, computed, paid):
                    found.append(Difference(hand, computed, paid, unresolved))
        return found
