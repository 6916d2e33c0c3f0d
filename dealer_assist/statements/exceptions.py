"""Everything out of the ordinary in a period, each with who approved it.

It is about single hands, so amounts are from the player's side, as they are on a hand's report.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.game.events import ApprovalKind
from dealer_assist.game.explanation import swept_text
from dealer_assist.game.history import changed_first_payments, changed_results, replay
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.unapproved import unapproved_steps
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import Flag
from dealer_assist.journal.readings import overrides_that_matter
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.entries import out_of_routine, rounds_touched
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.statements.adjustments import Adjustments, adjustments_posted, hand_name
from dealer_assist.statements.checked import CHECKED, CheckedRecords
from dealer_assist.statements.chip_matters import ChipMatter, add_chip_matters, chip_incidents
from dealer_assist.statements.corrections import corrections_in_play
from dealer_assist.statements.days import (
    Days,
    add_adjustments_of,
    add_days,
    chosen_days,
    floor_remarks,
    one_day,
)
from dealer_assist.statements.heading import Heading, player_side
from dealer_assist.statements.house_log import (
    Incident,
    RuleChanges,
    Topic,
    add_house_log,
    house_changes,
    terminal_incidents,
)
from dealer_assist.statements.readings import override_text
from dealer_assist.statements.rulings import decided_by, ruling_label, superseded
from dealer_assist.statements.scope import ReportScope
from dealer_assist.statements.timeline import Happening, timeline
from dealer_assist.statements.wording import box_results, with_reason
from dealer_assist.text import _, ngettext
from dealer_assist.text.phrases import hand_place, round_place
from dealer_assist.text.reasons import reason_text

_OVERRIDES = (
    ApprovalKind.OUTSIDE_LIMITS,
    ApprovalKind.SHORT_DECK,
    ApprovalKind.LARGE_WIN,
    ApprovalKind.JACKPOT,
)
_LISTED_ONLY_IF_ANY = (
    Topic.CAMERA_OVERRIDDEN,
    Topic.CAMERA,
    Topic.UNAPPROVED,
    Topic.PAYMENT_UNDONE,
    Topic.GAP,
    Topic.SWEPT,
    Topic.CHIP_GAP,
    Topic.SLIP_REPEATED,
)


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
    incidents: dict[Topic, list[list[str]]]
    """Each is when, where, what, by whom, and who approved."""
    overpayments: WrongPayments
    underpayments: WrongPayments
    adjustments: Adjustments
    remarks: tuple[str, ...]


class ExceptionsSubject(NamedTuple):
    days: Days
    touched: dict[str, set[int]]
    """By journal, the rounds of any day to which something was done in these days."""
    remarks: tuple[str, ...]
    chips: list[ChipMatter]


def exceptions_scope(
    scope: ReportScope, table: str | None, first: date | None, last: date | None
) -> ExceptionsSubject:
    """With no days, the latest with play."""
    if first or last:
        days = chosen_days(scope, table, first, last, with_cases=True)
    else:
        days = one_day(scope, table, None)
    span = days.span_ms(scope.house.calendar)
    add_days(scope, table, days)
    add_house_log(scope, scope.tables if table else scope.records.journals, span)
    add_adjustments_of(scope, days)
    touched = {journal.id: rounds_touched(journal, span) for journal in scope.tables}
    for rounds in scope.rounds:
        part, numbers = scope.parts[rounds.journal], touched[rounds.journal.id]
        # A step that nobody approved, or that was undone, may have left no flag.
        numbers |= out_of_routine(rounds, part.stretches[0], span)
        part.other_rounds |= numbers
    for dispute in scope.cases.disputes.values():
        if dispute.hand.journal in touched:
            scope.add_hand(dispute.hand)
    remarks = floor_remarks(scope.records, scope.now_ms, table)
    return ExceptionsSubject(days, touched, remarks, add_chip_matters(scope, days))


def exceptions_statement(
    checked: CheckedRecords, subject: ExceptionsSubject, rule_changes: RuleChanges
) -> ExceptionsStatement:
    period, span = subject.days.text(checked.calendar), subject.days.span_ms(checked.calendar)
    dated = [
        *terminal_incidents(checked),
        *house_changes(checked, span, rule_changes),
        *_dispute_incidents(checked),
    ]
    of_rounds, left_out = _incidents_of_rounds(checked, subject, span)
    incidents = [*(incident for incident in dated if incident.at_ms in span), *of_rounds]
    incidents += chip_incidents(checked, subject.chips)
    incidents.sort(key=lambda incident: incident.at_ms)
    lines: dict[Topic, list[list[str]]] = {topic: [] for topic in Topic}
    for topic, at_ms, where, text, by, approver in incidents:
        lines[topic].append([checked.stamp(at_ms), where, text, by or "—", approver or "—"])
    wrong = [payment for part in checked.rounds for payment in _wrong_payments(checked, part)]
    verdict = checked.verdict(left_out)
    return ExceptionsStatement(
        checked.heading(_("Exceptions report"), period, player_side(), span, verdict=verdict),
        sum(part.count for part in checked.rounds),
        {topic: rows for topic, rows in lines.items() if rows or topic not in _LISTED_ONLY_IF_ANY},
        WrongPayments(_("Overpayments"), [payment for payment in wrong if payment.difference > 0]),
        WrongPayments(_("Underpayments"), [payment for payment in wrong if payment.difference < 0]),
        adjustments_posted(checked),
        subject.remarks,
    )


def _incidents_of_rounds(
    checked: CheckedRecords, subject: ExceptionsSubject, span: range
) -> tuple[list[Incident], list[str]]:
    """All of the period's own rounds, and what was done in the period to rounds of other days.

    Also which rounds cannot be read.
    """
    wanted: list[tuple[str, int]] = []
    for part in checked.rounds:
        table = part.journal.id
        wanted += [(table, number) for number in sorted(part.irregular() | subject.touched[table])]
    progress, incidents, left_out = checked.stage(CHECKED, 0.8), [], []
    for done, (table, number) in enumerate(wanted):
        progress(done, len(wanted))
        where = round_place(checked.tables[table].name, number)
        try:
            log = checked.round(table, number)
            is_own = subject.days.holds(log.start.day)
            place = where if is_own else f"{where} ({log.start.day})"
            found = list(_round_incidents(checked, log, place))
        except Refusal as refusal:
            left_out.append(_("{round} is left out. {cause}").format(round=where, cause=refusal))
            continue
        incidents += [incident for incident in found if is_own or incident.at_ms in span]
    return incidents, left_out


def _round_incidents(checked: CheckedRecords, log: RoundLog, where: str) -> Iterator[Incident]:
    first, name_of = log.entries[0], checked.name_of
    by = name_of(first.actor)
    if late := log.start.late:
        text = _("Sheet round {label}, with no time given.").format(label=late.label)
        if late.began_ms:
            text = _("Sheet round {label}, played {moment}.")
            text = text.format(label=late.label, moment=checked.stamp(late.began_ms))
        yield Incident(Topic.ENTERED_LATER, first.at_ms, where, text, by)
        for topic_on_sheet, text in _irregular_on_sheet(log):
            told = _("On a hand sheet.") + f" {text}"
            yield Incident(topic_on_sheet, first.at_ms, where, told, by)
    if not log.state.closed:
        yield Incident(Topic.UNFINISHED, first.at_ms, where, _("Payment was not confirmed."), by)
    for override in overrides_that_matter(log):
        entry, text = override.reading.entry, override_text(override)
        yield Incident(Topic.CAMERA_OVERRIDDEN, entry.at_ms, where, text, name_of(entry.actor))
    end, changed, corrections = 0, changed_results(log.entries), corrections_in_play(log)
    currency, unapproved = log.state.rules.currency, unapproved_steps(log.state.rules, log.entries)
    first_payments = changed_first_payments(log.state.rules, log.entries)
    for happening in timeline(log, name_of):
        start, end = end, happening.entries_so_far
        events = [entry.event for entry in happening.entries]
        earlier = [changed[entry.seq] for entry in happening.entries if entry.seq in changed]
        shown = box_results(earlier, currency)
        shown_before = _("Shown before: {results}.").format(results=shown) if earlier else ""
        paid_first = " ".join(
            _("Box {box} had been paid {amount} before its exchange.").format(
                box=box, amount=currency.text(amount)
            )
            for entry in happening.entries
            for box, amount in first_payments.get(entry.seq, {}).items()
        )
        lacking = [unapproved[entry.seq] for entry in happening.entries if entry.seq in unapproved]
        if (topic := _topic(events)) or lacking:
            approvers = {name_of(e.approver): None for e in events if isinstance(e, ev.Approved)}
            sentences = (
                happening.text,
                shown_before if topic is Topic.SWEPT else "",
                paid_first,
                *(c.sentences(currency) for c in corrections if c.entries_so_far == end),
                _effect_on_chips(log, start, end),
                _("This was later undone.") if happening.undone else "",
            )
            text = " ".join(filter(None, sentences))
            approver = ", ".join(approvers) or (_("none needed") if topic is Topic.VOID else "")
            at_ms, by = happening.at_ms, name_of(happening.actor)
            if lacking:
                approver = _("nobody")
                missing = _("{matter}: a supervisor had to approve this, and none did.")
                told = f"{missing.format(matter=lacking[0].label)} {text}"
                yield Incident(Topic.UNAPPROVED, at_ms, where, told, by, approver)
            if topic:
                yield Incident(topic, at_ms, where, text, by, approver)
        elif text := _payment_taken_back(log, happening):
            by = name_of(happening.actor)
            yield Incident(Topic.PAYMENT_UNDONE, happening.at_ms, where, text, by, _("none needed"))
        elif earlier or paid_first:
            text = " ".join(filter(None, (happening.text, shown_before, paid_first)))
            by = name_of(happening.actor)
            yield Incident(Topic.LATE_EDIT, happening.at_ms, where, text, by, _("none needed"))


def _payment_taken_back(log: RoundLog, happening: Happening) -> str:
    """A wrong payment that was undone or entered again, and so is in no list of wrong payments."""
    rules = log.state.rules
    for entry in happening.entries:
        if isinstance(paid := entry.event, ev.PaymentRecorded):
            shown = replay(rules, log.entries[: happening.entries_so_far]).computed.get(paid.box)
            stands = not happening.undone and log.state.paid(paid.box) == paid.net
            if shown and shown.net != paid.net and not stands:
                text = (
                    _("Box {box} was entered as paid {paid}, not {net}. This was later undone.")
                    if happening.undone
                    else _("Box {box} was entered as paid {paid}, not {net}. This was changed.")
                )
                money = partial(rules.currency.text, signed=True)
                return text.format(box=paid.box, paid=money(paid.net), net=money(shown.net))
    return ""


def _irregular_on_sheet(log: RoundLog) -> Iterator[tuple[Topic, str]]:
    """A sheet carries no approvals: whoever enters it answers for all of it."""
    entered = takewhile(
        lambda event: type(event) is not ev.RoundPaid, (e.event for e in log.entries)
    )
    boxes = [event for event in entered if isinstance(event, ev.BoxRestated)]
    if void := [str(box.box) for box in boxes if box.void]:
        yield (
            Topic.VOID,
            ngettext("Void: box {boxes}.", "Void: boxes {boxes}.", len(void)).format(
                boxes=", ".join(void)
            ),
        )
    for box in boxes:
        if breach := log.state.rules.limits_breach(box.restated.stakes):
            yield Topic.OVERRIDE, _("Box {box}: {sentence}").format(box=box.box, sentence=breach)
        if box.lost:
            yield Topic.SWEPT, swept_text(box.box)


def _effect_on_chips(log: RoundLog, start: int, end: int) -> str:
    """Of the entries from `start` to `end`."""
    rules, money = log.state.rules, log.state.rules.currency.text
    before, after = (replay(rules, log.entries[:upto]) for upto in (start, end))
    if before.closed:
        changed = [old for box, old in before.computed.items() if after.computed.get(box) != old]
        text = _("Before this: {results}. It moved no chips.")
        return text.format(results=box_results(changed, rules.currency)) if changed else ""
    voided = [box for box in after.boxes if box.void and box not in before.boxes]
    unpaid = [box for box in voided if not before.is_paid(box.number)]
    stakes = sum(line.stake for box in unpaid for line in after.settlement(box.number).lines)
    return _("To return: {amount}.").format(amount=money(stakes)) if stakes else ""


def _topic(events: Sequence[object]) -> Topic | None:
    kinds = {event.matter for event in events if isinstance(event, ev.Approved)}
    if ApprovalKind.UNFINISHED in kinds:
        return Topic.UNFINISHED
    if kinds == {ApprovalKind.CARDS_NOT_RECORDED}:
        return Topic.SWEPT
    if any(isinstance(event, ev.RoundVoided | ev.BoxVoided) for event in events):
        return Topic.VOID
    if kinds:
        return Topic.OVERRIDE if kinds.issubset(_OVERRIDES) else Topic.LATE_EDIT
    is_flag = any(isinstance(e, ev.DisputeFlagged | ev.DisputeWithdrawn) for e in events)
    return Topic.DISPUTE if is_flag else None


def _dispute_incidents(checked: CheckedRecords) -> Iterator[Incident]:
    names, name_of = {key: table.name for key, table in checked.tables.items()}, checked.name_of
    for dispute in checked.disputes.values():
        if dispute.hand.journal not in names:
            continue
        cases = checked.cases_of(dispute.hand)
        where, (at_ms, by, opened) = hand_name(checked, dispute.hand), dispute.opened
        text = _("Dispute {number} opened for {player}.")
        text = text.format(number=dispute.number, player=opened.player)
        text += " " + _("Still open.") if dispute.is_open else ""
        yield Incident(Topic.DISPUTE, at_ms, where, text, name_of(by))
        for at_ms, by, ruled in dispute.rulings:
            reason = ruled.reason_in_full(checked.rules.currency)
            ruling = ruling_label(ruled.ruling).lower() + superseded(cases, dispute.hand, ruled)
            text = _("Dispute {number}: {rulings}.")
            text = text.format(number=dispute.number, rulings=with_reason(ruling, reason))
            approver = name_of(ruled.approver) if ruled.approver else ""
            yield Incident(Topic.DISPUTE, at_ms, where, text, name_of(by), approver)
    for (journal_id, number), (at_ms, by, cleared) in checked.cleared_flags.items():
        if journal_id in names:
            where = round_place(names[journal_id], number)
            text = _("Flag cleared (“{note}”).").format(note=reason_text(cleared.note))
            yield Incident(Topic.DISPUTE, at_ms, where, text, name_of(by))


def _wrong_payments(checked: CheckedRecords, rounds: TableRounds) -> Iterator[WrongPayment]:
    journal = rounds.journal
    for box in rounds.paid_differently():
        hand = HandRef(journal.id, box.round, box.box)
        cause = _("Shown by a correction after payment.") if box.flags & Flag.CORRECTED else ""
        yield WrongPayment(
            checked.stamp(box.began_ms),
            hand_place(journal.name, box.round, box.box),
            box.player,
            _("Entered later") if box.is_entered_later else checked.name_of(box.dealer),
            box.computed,
            box.paid,
            f"{cause} {_what_was_done(checked, hand, box.computed, box.paid)}".strip(),
        )


def _what_was_done(checked: CheckedRecords, hand: HandRef, computed: int, paid: int) -> str:
    cases, name_of = checked.cases_of(hand), checked.name_of
    steps = [
        (
            _("Put right by {name} on {day} (“{note}”).")
            if resolved.adjustment
            else _("Left as paid by {name} on {day} (“{note}”).")
        ).format(
            name=decided_by(name_of, by, resolved.approver),
            day=resolved.day,
            note=reason_text(resolved.note),
        )
        for _at_ms, by, resolved in cases.resolutions.get(hand, ())
    ]
    steps += [
        _("Ruled by {name} on {day}, dispute {number}.").format(
            name=decided_by(name_of, by, ruled.approver),
            day=ruled.day,
            number=f"{dispute.number}{superseded(cases, hand, ruled)}",
        )
        for dispute in cases.disputes_of(hand)
        for _at_ms, by, ruled in dispute.rulings
    ]
    if left := cases.unresolved(hand, computed, paid):
        rest = checked.rules.currency.column(left, signed=True)
        text = _("Still open.") if left == paid - computed else _("Still open: {amount}.")
        steps.append(text.format(amount=rest))
    return " ".join(steps)
