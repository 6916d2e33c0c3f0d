"""Disputes and wrong payments as they now stand, across all journals.

This is the one place that says which rulings count.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar, get_args

from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.game.events import DisputeFlagged, DisputeWithdrawn
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, Entry
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.events import cases as ev
from dealer_assist.journal.events.cases import CaseEvent, HandRef, HandSeen
from dealer_assist.journal.events.house import Settings
from dealer_assist.journal.index import BoxRow
from dealer_assist.journal.lineage import forebears
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.boxes import boxes_of, boxes_where
from dealer_assist.text import _
from dealer_assist.text.reasons import reason_text

DisputeNumber = int | str
"""Where two desks gave out the same number, each has its desk's id added: `1-3fa2b1`."""
_Event = TypeVar("_Event")
_Step = ev.DisputeNoted | ev.FileAttached | ev.DisputeRuled | ev.RegulatorNotified
_RESULT_STANDS = (ev.Ruling.UPHOLD, ev.Ruling.GOODWILL)
_ROUND_BEGAN = "SELECT at_ms + 0 FROM entries WHERE round = ? ORDER BY seq LIMIT 1"


class Stamped(NamedTuple, Generic[_Event]):
    at_ms: int
    actor: str
    event: _Event


@dataclass
class Dispute:
    opened: Stamped[ev.DisputeOpened]
    journal: str
    """The one that opened it."""
    number: DisputeNumber
    is_astray: bool
    """Its hand is not the one that the table's journal has under that number."""
    notes: list[Stamped[ev.DisputeNoted]] = field(default_factory=list)
    files: list[Stamped[ev.FileAttached]] = field(default_factory=list)
    rulings: list[Stamped[ev.DisputeRuled]] = field(default_factory=list)
    """The last is in force. A later one follows an appeal."""
    notified: list[Stamped[ev.RegulatorNotified]] = field(default_factory=list)

    @property
    def given_number(self) -> int:
        """As its entries have it."""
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
    dispute: DisputeNumber | None
    approver: str
    ruled: ev.DisputeRuled | None = None

    def reason_in_full(self, currency: Currency) -> str:
        """The reason as it is shown."""
        return self.ruled.reason_in_full(currency) if self.ruled else reason_text(self.reason)


class Difference(NamedTuple):
    hand: HandRef
    computed: int
    paid: int
    unresolved: int
    """Positive if the player was overpaid."""


class HandDecision(NamedTuple):
    """A ruling, or a wrong payment resolved."""

    journal: Journal
    seq: int
    event: ev.DisputeRuled | ev.DifferenceResolved
    dispute: Dispute | None


class Cases:
    """A picture of one moment. Load another after a change."""

    def __init__(self, journals: Iterable[Journal]) -> None:
        self._journals = {journal.id: journal for journal in journals}
        self._lines = {j: forebears(j, self._journals.values()) for j in self._journals}
        self.resolutions: dict[HandRef, list[Stamped[ev.DifferenceResolved]]] = defaultdict(list)
        self.cleared_flags: dict[tuple[str, int], Stamped[ev.FlagCleared]] = {}
        self.forged: list[tuple[Journal, Entry]] = []
        """Entries in a table's journal that only a desk may write. They count for nothing."""
        self.astray: set[HandRef] = set()
        """Numbers that have passed to another hand since something was written about them."""
        self._opened: dict[tuple[str, int], Dispute] = {}
        self._by_hand: dict[HandRef, list[Dispute]] = defaultdict(list)
        self._decisions: dict[HandRef, list[HandDecision]] = defaultdict(list)
        self._disputed_rounds: dict[tuple[str, int], list[Dispute]] = defaultdict(list)
        self._resolved: list[Stamped[ev.DifferenceResolved]] = []
        self._held: Counter[tuple[HandRef, str]] = Counter()
        self._told: Counter[tuple[HandRef, str]] = Counter()
        self._read()
        self.disputes = _by_number(self._opened.values())
        """Lowest number first."""
        self.unheld_decisions = {
            (hand, desk): count
            for (hand, desk), count in self._told.items()
            if count > self._held_by(desk, hand)
        }
        """By hand and desk, how many a table was told of, where the journals here hold fewer."""
        self.decided_elsewhere = {hand for hand, _desk in self.unheld_decisions}
        """Only the missing record says what is owed on these."""

    def _read(self) -> None:
        kinds = get_args(CaseEvent)
        # Merging, unlike sorting, keeps each journal's own order when its clock went back.
        merged = heapq.merge(
            *(zip(repeat(j), j.entries(*kinds)) for j in self._journals.values()),
            key=lambda found: found[1].at_ms,
        )
        # A dispute may have been opened at another desk, whose clock was ahead.
        for journal, entry in sorted(
            merged, key=lambda f: type(f[1].event) is not ev.DisputeOpened
        ):
            if journal.is_desk or _is_for_a_table(entry.event, journal):
                self._take(journal, entry)
            else:
                self.forged.append((journal, entry))
        for decisions in self._decisions.values():
            decisions.sort(key=lambda decision: _place_in_order(decision.event))
        for dispute in self._opened.values():
            dispute.rulings.sort(key=lambda ruling: _place_in_order(ruling.event))

    def _take(self, journal: Journal, entry: Entry) -> None:
        seq, at_ms, _part, actor, event = entry
        match event:
            case ev.DisputeOpened(number, hand):
                astray = self._check_astray(journal, hand, event.seen, at_ms)
                dispute = Dispute(Stamped(at_ms, actor, event), journal.id, number, astray)
                self._opened[journal.id, number] = dispute
                if not astray:
                    self._by_hand[hand].append(dispute)
                    self._disputed_rounds[hand.journal, hand.round].append(dispute)
            case ev.DifferenceResolved(hand):
                self._resolved.append(resolved := Stamped(at_ms, event.by, event))
                self._held[hand, journal.id] += 1
                if not self._check_astray(journal, hand, event.seen, at_ms):
                    self.resolutions[hand].append(resolved)
                    self._decisions[hand].append(HandDecision(journal, seq, event, None))
            case ev.DecidedAtDesk(hand, desk, decisions):
                self._told[hand, desk] = max(self._told[hand, desk], decisions)
            case ev.FlagCleared():
                self.cleared_flags[event.journal, event.round] = Stamped(at_ms, actor, event)
            case _ if isinstance(event, _Step):
                self._take_step(journal, seq, Stamped(at_ms, actor, event))

    def _take_step(self, journal: Journal, seq: int, step: Stamped[_Step]) -> None:
        at_ms, actor, event = step
        openers = [event.opened_in] if event.opened_in else self._lines[journal.id]
        found = (self._opened.get((opener, event.dispute)) for opener in openers)
        if (dispute := next(filter(None, found), None)) is None:
            return
        match event:
            case ev.DisputeNoted():
                dispute.notes.append(Stamped(at_ms, actor, event))
            case ev.FileAttached():
                dispute.files.append(Stamped(at_ms, actor, event))
            case ev.RegulatorNotified():
                dispute.notified.append(Stamped(at_ms, actor, event))
            case ev.DisputeRuled():
                hand = dispute.hand
                dispute.rulings.append(Stamped(at_ms, actor, event))
                self._held[hand, journal.id] += 1
                if not dispute.is_astray and not self._check_astray(
                    journal, hand, event.seen, at_ms
                ):
                    self._decisions[hand].append(HandDecision(journal, seq, event, dispute))

    def _check_astray(
        self, writer: Journal, hand: HandRef, seen: HandSeen | None, at_ms: int
    ) -> bool:
        table = self._journals.get(hand.journal)
        if table is None or table is writer:
            return False
        if seen:
            found = table.hash_at(seen.seq)
            is_astray = found is not None and found.hex() != seen.hash
        else:
            # Format 1 cites no hash. But on one machine, a hand begun later is not the one meant.
            is_beside = table.path.parent == writer.path.parent and table.path.name == TABLE_JOURNAL
            is_astray = is_beside and (table.value(_ROUND_BEGAN, [hand.round]) or 0) > at_ms
        if is_astray:
            self.astray.add(hand)
        return is_astray

    def _held_by(self, desk: str, hand: HandRef) -> int:
        return sum(self._held[hand, journal] for journal in self._lines.get(desk, ()))

    def dispute(self, number: DisputeNumber) -> Dispute:
        if number in self.disputes:
            return self.disputes[number]
        if alike := [d for d in self.disputes.values() if d.given_number == number]:
            listed = ", ".join(f"{d.number} ({d.opened.event.player})" for d in alike)
            text = _("More than one desk opened a dispute {number}. Name one of these: {listed}.")
            raise Refusal("which_dispute", text.format(number=number, listed=listed))
        raise Refusal("no_such_dispute", _("There is no dispute {number}.").format(number=number))

    @property
    def next_number(self) -> int:
        return max((number for _journal, number in self._opened), default=0) + 1

    def seen(self, hand: HandRef, *, sound: bool = True) -> HandSeen:
        """For an entry about the hand to cite.

        A record that is not `sound` is not cited, or mending it would lead the entry astray.
        """
        table, decisions = self._journals[hand.journal], len(self.decisions_on(hand))
        if not sound:
            return HandSeen(0, FIRST_PREVIOUS_HASH.hex(), decisions)
        [latest] = table.rows("round = ?", [hand.round], "seq DESC LIMIT 1")
        return HandSeen(latest.seq, latest.hash.hex(), decisions)

    def decisions_on(self, hand: HandRef) -> list[HandDecision]:
        """Those that count, oldest first."""
        return self._decisions.get(hand, [])

    def notes_for_tables(self) -> list[ev.DecidedAtDesk]:
        return [
            ev.DecidedAtDesk(hand, desk, self._held_by(desk, hand))
            for hand, decisions in self._decisions.items()
            for desk in dict.fromkeys(d.journal.id for d in decisions if d.journal.is_desk)
        ]

    def disputes_of(self, hand: HandRef) -> list[Dispute]:
        return list(self._by_hand.get(hand, ()))

    @property
    def decided(self) -> list[HandRef]:
        """The hands that have been ruled on, or whose wrong payment was resolved."""
        return list(self._decisions)

    def ruled(self, hand: HandRef) -> int | None:
        dispute = self.dispute_in_force(hand)
        return dispute.rulings[-1].event.ruled if dispute else None

    def dispute_in_force(self, hand: HandRef) -> Dispute | None:
        """The one whose last ruling stands."""
        return next((d.dispute for d in reversed(self.decisions_on(hand)) if d.dispute), None)

    def outdated_ruling(self, hand: HandRef, computed: int) -> Dispute | None:
        """The dispute in force, if it let stand a result that has since been corrected."""
        if dispute := self.dispute_in_force(hand):
            ruling = dispute.rulings[-1].event
            if ruling.ruling in _RESULT_STANDS and ruling.computed not in (None, computed):
                return dispute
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
            Adjustment(d.hand, e.adjustment, e.day, at_ms, by, e.reason, d.number, e.approver, e)
            for d in self.disputes.values()
            for at_ms, by, e in d.rulings
        )
        from_resolutions = (
            Adjustment(e.hand, e.adjustment, e.day, at_ms, by, e.note, None, e.approver)
            for at_ms, by, e in self._resolved
        )
        moved = [item for item in (*from_rulings, *from_resolutions) if item.amount]
        return sorted(moved, key=lambda item: item.at_ms)

    def adjusted(self, hand: HandRef) -> int:
        """All that has moved to the player since the hand was paid."""
        return sum(decision.event.adjustment for decision in self.decisions_on(hand))

    def unresolved(self, hand: HandRef, computed: int, paid: int) -> int:
        """What the player holds beyond their due, less what was knowingly left as paid.

        Their due is the ruling if there is one, so a ruling settles all that came before it.
        """
        if hand in self.decided_elsewhere:
            return 0
        due, left_as_paid = computed, list[int]()
        for decision in (made.event for made in self.decisions_on(hand)):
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
        for table in self._journals.values():
            # A correction can bring the two together again after chips were already put right.
            boxes = {*boxes_where(table, "paid != computed"), *self.decided_boxes(table)}
            for box in sorted(boxes):
                hand = HandRef(table.id, box.round, box.box)
                if unresolved := self.unresolved(hand, box.computed, box.paid):
                    found.append(Difference(hand, box.computed, box.paid, unresolved))
        return found


def given_number(number: DisputeNumber) -> int:
    return int(str(number).partition("-")[0])


def _is_for_a_table(event: object, table: Journal) -> bool:
    """A table speaks only of its own hands, and never rules."""
    return (
        isinstance(event, ev.DifferenceResolved | ev.DecidedAtDesk)
        and event.hand.journal == table.id
    )


def _place_in_order(event: ev.DisputeRuled | ev.DifferenceResolved) -> int:
    """What was known decides before the time does, since two desks' clocks can differ."""
    return event.seen.decisions if event.seen else 0


def _by_number(disputes: Iterable[Dispute]) -> dict[DisputeNumber, Dispute]:
    ordered = sorted(disputes, key=lambda dispute: dispute.given_number)
    given = Counter(dispute.number for dispute in ordered)
    for dispute in ordered:
        if given[dispute.number] > 1:
            dispute.number = f"{dispute.number}-{dispute.journal[:6]}"
    return {dispute.number: dispute for dispute in ordered}


def last_case_seq(journal: Journal) -> int | None:
    """`Cases` need loading again only when this has changed."""
    names = [TYPE_NAMES[kind] for kind in get_args(CaseEvent)]
    sql = f"""SELECT max(seq) AS seq FROM entries
        WHERE round IS NULL AND type IN ({", ".join("?" * len(names))})"""
    [last] = journal.select(sql, names)
    seq: int | None = last["seq"]
    return seq
