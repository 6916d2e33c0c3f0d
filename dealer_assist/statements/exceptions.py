"""Everything out of the ordinary in a period, each with who approved it.

It is about single hands, so amounts are from the player's side, as they are on a hand's report.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.game.events import ApprovalKind
from dealer_assist.game.history import changed_results, replay
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.notable_boxes import paid_differently
from dealer_assist.queries.table_rounds import TableRounds, rounds_touched
from dealer_assist.statements import scope
from dealer_assist.statements.adjustments import Adjustments, adjustments_posted, hand_name
from dealer_assist.statements.hand import RULED
from dealer_assist.statements.heading import PLAYER_SIDE, Heading
from dealer_assist.statements.house_log import (
    Incident,
    Topic,
    house_changes,
    terminal_incidents,
)
from dealer_assist.statements.inquiry import Inquiry, portion
from dealer_assist.statements.rulings import superseded
from dealer_assist.statements.scope import CHECKED
from dealer_assist.statements.timeline import timeline

_OVERRIDES = (ApprovalKind.OUTSIDE_LIMITS, ApprovalKind.SHORT_DECK, ApprovalKind.LARGE_WIN)


class IncidentLine(NamedTuple):
    when: str
    where: str
    text: str
    by: str
    approver: str


class WrongPayment(NamedTuple):
    when: str
    hand: str
    player: str
    dealer: str
    computed: int
    paid: int
    outcome: str
    """What was done about it, and what is still open."""

    @property
    def difference(self) -> int:
        return self.paid - self.computed


class WrongPayments(NamedTuple):
    title: str
    payments: list[WrongPayment]

    @property
    def total(self) -> int:
        return sum(payment.difference for payment in self.payments)


@dataclass(frozen=True, slots=True)
class ExceptionsStatement:
    heading: Heading
    rounds: int
    incidents: dict[Topic, list[IncidentLine]]
    overpayments: WrongPayments
    underpayments: WrongPayments
    adjustments: Adjustments
    remarks: tuple[str, ...]


def exceptions_statement(
    inquiry: Inquiry, table: str | None, first: date | None, last: date | None
) -> ExceptionsStatement:
    """With no days, the latest with play."""
    records = inquiry.records
    tables = inquiry.tables_named(table)
    if first is None and last is None:
        days = scope.one_day(inquiry, tables, None)
    else:
        days = scope.chosen_days(inquiry, tables, first, last)
    rounds = scope.rounds_of_days(inquiry, tables, days)
    span = range(*inquiry.span_ms(*days))
    dated = [
        *terminal_incidents(inquiry, tables if table else records.journals, span),
        *house_changes(inquiry, span),
        *_dispute_incidents(inquiry, tables),
    ]
    incidents = [incident for incident in dated if incident.at_ms in span]
    incidents += _incidents_of_rounds(inquiry, rounds, span)
    lines: dict[Topic, list[IncidentLine]] = {topic: [] for topic in Topic}
    for topic, at_ms, *told in sorted(incidents, key=lambda incident: incident.at_ms):
        lines[topic].append(IncidentLine(inquiry.stamp(at_ms), *told))
    wrong = [payment for part in rounds for payment in _wrong_payments(inquiry, part)]
    adjustments = adjustments_posted(inquiry, tables, lambda item: days.holds(item.day))
    period, rule_sets = scope.days_text(inquiry, days), scope.rule_sets(rounds)
    return ExceptionsStatement(
        inquiry.heading("Exceptions report", tables, period, rule_sets, PLAYER_SIDE, span),
        sum(part.count for part in rounds),
        lines,
        WrongPayments("Overpayments", [payment for payment in wrong if payment.difference > 0]),
        WrongPayments("Underpayments", [payment for payment in wrong if payment.difference < 0]),
        adjustments,
        inquiry.floor_remarks(table),
    )


def _incidents_of_rounds(
    inquiry: Inquiry, rounds: Sequence[TableRounds], span: range
) -> Iterator[Incident]:
    """All of the period's own rounds, and what was done in the period to rounds of other days."""
    wanted: list[tuple[Journal, int, bool]] = []
    for part in rounds:
        own = part.irregular()
        numbers = sorted(own | rounds_touched(part.journal, span))
        inquiry.sources.of(part.journal).rounds.update(numbers)
        wanted += [(part.journal, number, number in own) for number in numbers]
    progress = portion(inquiry.progress, CHECKED, 0.8)
    for done, (journal, number, is_own) in enumerate(wanted):
        progress(done, len(wanted))
        try:
            log = journal.round(number)
        except Refusal as refusal:
            inquiry.remark(f"{journal.name}, round {number} is left out. {refusal}")
            continue
        where = f"{journal.name}, round {number}" + ("" if is_own else f" ({log.start.day})")
        for incident in _round_incidents(inquiry, log, where):
            if is_own or incident.at_ms in span:
                yield incident


def _round_incidents(inquiry: Inquiry, log: RoundLog, where: str) -> Iterator[Incident]:
    first, name_of = log.entries[0], inquiry.name_of
    by = name_of(first.actor)
    if late := log.start.late:
        played = f"played {inquiry.stamp(late.began_ms)}" if late.began_ms else "with no time given"
        text = f"Sheet round {late.label}, {played}."
        yield Incident(Topic.ENTERED_LATER, first.at_ms, where, text, by, by)
        for topic_on_sheet, text in _irregular_on_sheet(log):
            yield Incident(topic_on_sheet, first.at_ms, where, f"On a hand sheet. {text}", by, by)
    if not log.state.closed:
        yield Incident(Topic.UNFINISHED, first.at_ms, where, "Payment was not confirmed.", by)
    end, changed = 0, changed_results(log.entries)
    for happening in timeline(log, name_of):
        start, end = end, happening.entries_so_far
        events = [entry.event for entry in log.entries[start:end]]
        if topic := _topic(events):
            approvers = {name_of(e.approver): None for e in events if isinstance(e, ev.Approved)}
            undone = "This was later undone." if happening.undone else ""
            text = " ".join(
                filter(None, (happening.text, _effect_on_chips(log, start, end), undone))
            )
            approver = ", ".join(approvers) or ("none needed" if topic is Topic.VOID else "")
            yield Incident(topic, happening.at_ms, where, text, name_of(happening.actor), approver)
        elif earlier := [changed[e.seq] for e in log.entries[start:end] if e.seq in changed]:
            money = log.state.rules.currency.text
            shown = ", ".join(f"box {r.box}: {money(r.net, signed=True)}" for r in earlier)
            text, by = f"{happening.text} Shown before: {shown}.", name_of(happening.actor)
            yield Incident(Topic.LATE_EDIT, happening.at_ms, where, text, by, "none needed")


def _irregular_on_sheet(log: RoundLog) -> Iterator[tuple[Topic, str]]:
    """A sheet carries no approvals: whoever enters it answers for all of it."""
    entered = takewhile(
        lambda event: type(event) is not ev.RoundPaid, (e.event for e in log.entries)
    )
    boxes = [event for event in entered if isinstance(event, ev.BoxRestated)]
    if void := [str(box.box) for box in boxes if box.void]:
        yield Topic.VOID, f"Void: box {', '.join(void)}."
    for box in boxes:
        if breach := log.state.rules.limits_breach(box.ante, box.bonus):
            yield Topic.OVERRIDE, f"Box {box.box}: {breach}"


def _effect_on_chips(log: RoundLog, start: int, end: int) -> str:
    """Of the entries from `start` to `end`."""
    rules, money = log.state.rules, log.state.rules.currency.text
    before, after = (replay(rules, log.entries[:upto]) for upto in (start, end))
    if before.closed:
        changed = [
            f"box {number}: {money(result.net, signed=True)}"
            for number, result in before.computed.items()
            if after.computed.get(number) != result
        ]
        return f"Before this: {', '.join(changed)}. It moved no chips." if changed else ""
    voided = [box for box in after.boxes if box.void and box not in before.boxes]
    stakes = sum(line.stake for box in voided for line in after.settlement(box.number).lines)
    return f"To return: {money(stakes)}." if stakes else ""


def _topic(events: Sequence[object]) -> Topic | None:
    kinds = {event.matter for event in events if isinstance(event, ev.Approved)}
    if any(isinstance(event, ev.RoundVoided | ev.BoxVoided) for event in events):
        return Topic.VOID
    if kinds:
        return Topic.OVERRIDE if kinds.issubset(_OVERRIDES) else Topic.LATE_EDIT
    return Topic.DISPUTE if any(isinstance(e, ev.DisputeFlagged) for e in events) else None


def _dispute_incidents(inquiry: Inquiry, tables: Sequence[Journal]) -> Iterator[Incident]:
    names, name_of = {table.id: table.name for table in tables}, inquiry.name_of
    for dispute in inquiry.cases.disputes.values():
        if dispute.hand.journal not in names:
            continue
        where, (at_ms, by, opened) = hand_name(inquiry, dispute.hand), dispute.opened
        state = " Still open." if dispute.is_open else ""
        text = f"Dispute {dispute.number} opened for {opened.player}.{state}"
        yield Incident(Topic.DISPUTE, at_ms, where, text, name_of(by))
        for at_ms, by, ruled in dispute.rulings:
            ruling = RULED[ruled.ruling] + superseded(inquiry.cases, dispute.hand, ruled)
            text = f"Dispute {dispute.number}: {ruling} (“{ruled.reason}”)."
            yield Incident(Topic.DISPUTE, at_ms, where, text, name_of(by), name_of(by))
    for (journal_id, number), (at_ms, by, cleared) in inquiry.cases.cleared_flags.items():
        if journal_id in names:
            where, text = (
                f"{names[journal_id]}, round {number}",
                f"Flag cleared (“{cleared.note}”).",
            )
            yield Incident(Topic.DISPUTE, at_ms, where, text, name_of(by), name_of(by))


def _wrong_payments(inquiry: Inquiry, rounds: TableRounds) -> Iterator[WrongPayment]:
    journal = rounds.journal
    for box in paid_differently(rounds):
        hand = HandRef(journal.id, box.round, box.box)
        cause = "Shown by a correction after payment. " if box.flags & Flag.CORRECTED else ""
        yield WrongPayment(
            inquiry.stamp(box.began_ms),
            f"{journal.name}, round {box.round}, box {box.box}",
            box.player,
            "Entered later" if box.is_entered_later else inquiry.name_of(box.dealer),
            box.computed,
            box.paid,
            cause + _what_was_done(inquiry, hand, box.computed, box.paid),
        )


def _what_was_done(inquiry: Inquiry, hand: HandRef, computed: int, paid: int) -> str:
    cases, name_of = inquiry.cases, inquiry.name_of
    inquiry.sources.hands.add(hand)
    steps = [
        f"{'Put right' if resolved.adjustment else 'Left as paid'} by {name_of(by)} "
        f"on {resolved.day} (“{resolved.note}”)."
        for _, by, resolved in cases.resolutions.get(hand, ())
    ]
    steps += [
        f"Ruled by {name_of(by)} on {ruled.day}, dispute {dispute.number}"
        f"{superseded(cases, hand, ruled)}."
        for dispute in cases.disputes_of(hand)
        for _, by, ruled in dispute.rulings
    ]
    if left := cases.unresolved(hand, computed, paid):
        rest = inquiry.records.house.rules.currency.column(left, signed=True)
        steps.append("Still open." if left == paid - computed else f"Still open: {rest}.")
    return " ".join(steps)
