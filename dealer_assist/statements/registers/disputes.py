"""The register of disputes: one row for each, as it now stands."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.wording import Verdict
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.cases import Dispute
from dealer_assist.sheets.workbook import CellKind
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.days import add_tables, chosen_days
from dealer_assist.statements.heading import player_side
from dealer_assist.statements.registers.register import (
    OnPaper,
    Register,
    RegisterColumn,
    RegisterDays,
    RegisterRow,
    RegisterTable,
    key_figure,
)
from dealer_assist.statements.rulings import decided_by, ruling_label
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, pgettext
from dealer_assist.text.phrases import hand_place


class ListedDisputes(NamedTuple):
    period: RegisterDays
    disputes: list[Dispute]


def disputes_scope(
    scope: ReportScope, table: str | None, first: date | None, last: date | None
) -> ListedDisputes:
    days = chosen_days(scope, table, first, last, with_cases=True)
    add_tables(scope, table)
    span_ms, tables = days.span_ms(scope.house.calendar), {t.id: t for t in scope.tables}
    disputes = [
        dispute
        for dispute in scope.cases.disputes.values()
        if _is_of(dispute, span_ms) and (table is None or dispute.hand.journal in tables)
    ]
    for hand in (dispute.hand for dispute in disputes):
        # A dispute stays in the register when its table's journal is lost.
        scope.hand_days[hand] = None
        if hand.journal in tables:
            scope.add_hand(hand)
            if scope.hand_days[hand]:
                scope.parts[tables[hand.journal]].other_rounds.add(hand.round)
    scope.people = None
    return ListedDisputes(RegisterDays.of(scope, table, days), disputes)


def _is_of(dispute: Dispute, span_ms: range) -> bool:
    """It was open at some time in the period, or was ruled on or notified in it."""
    times = [dispute.opened.at_ms, *(ruling.at_ms for ruling in dispute.rulings)]
    times += [told.at_ms for told in dispute.notified]
    if any(at_ms in span_ms for at_ms in times):
        return True
    still_open = dispute.is_open or dispute.rulings[0].at_ms >= span_ms.stop
    return dispute.opened.at_ms < span_ms.start and still_open


def disputes_statement(checked: CheckedRecords, listed: ListedDisputes) -> Register:
    disputes = listed.disputes
    logs = [_round_of(checked, dispute) for dispute in disputes]
    rule_sets = {log.start.rules: log.state.rules for log in logs if log}
    heading = listed.period.heading(
        checked,
        _("Register of disputes"),
        player_side(),
        rule_sets=rule_sets,
        verdict=_verdict(checked),
    )
    table = RegisterTable(
        _("Disputes"),
        _columns(numbered=all(isinstance(dispute.number, int) for dispute in disputes)),
        [_row(checked, dispute, log) for dispute, log in zip(disputes, logs, strict=True)],
        _("The records here hold no dispute in this period."),
        notes=[
            _(
                "A dispute is listed if it was open at any time in the period, or was ruled on or "
                "notified in it. Each is shown as it stands today."
            ),
            _(
                "Days open are whole days up to the first ruling, or up to today. The adjustment "
                "is all that the dispute’s rulings moved to the player, on whatever day."
            ),
        ],
    )
    untold = sum(dispute.must_notify(checked.settings, checked.now_ms) for dispute in disputes)
    figures = [
        key_figure(_("Disputes"), CellKind.COUNT, len(disputes)),
        key_figure(_("Still open"), CellKind.COUNT, sum(d.is_open for d in disputes)),
        key_figure(_("Regulator to be told"), CellKind.COUNT, untold),
        key_figure(_("In dispute"), CellKind.MONEY, sum(d.opened.event.amount for d in disputes)),
        key_figure(_("Adjustments"), CellKind.MONEY, sum(map(_moved, disputes)), signed=True),
    ]
    return Register(heading, checked.calendar, listed.period.remarks, [table], figures)


def _verdict(checked: CheckedRecords) -> Verdict:
    """The usual headline speaks of a run of rounds, and this report has none."""
    verdict = checked.verdict()
    if not verdict.sound:
        return verdict
    headline = _("Verified for this report: no fault found.")
    if not verdict.is_whole:
        headline += " " + _("A journal may be missing: see Integrity.")
    covered = _("Checked for this report: each dispute’s entries, and its round if that is here.")
    return verdict._replace(headline=headline, lines=(covered, *verdict.lines))


def _columns(*, numbered: bool) -> list[RegisterColumn]:
    return [
        RegisterColumn(_("No."), CellKind.COUNT if numbered else CellKind.TEXT, 22),
        RegisterColumn(pgettext("dispute", "Opened"), CellKind.MOMENT, 70),
        RegisterColumn(pgettext("when", "Ruled"), CellKind.MOMENT, OnPaper.BENEATH),
        RegisterColumn(_("Days open"), CellKind.COUNT, 28),
        RegisterColumn(_("Player"), CellKind.TEXT, 84),
        RegisterColumn(_("Hand"), CellKind.TEXT, OnPaper.BENEATH),
        RegisterColumn(_("Played on"), CellKind.DAY, OnPaper.LEFT_OUT),
        RegisterColumn(_("Claim"), CellKind.TEXT, 112),
        RegisterColumn(_("Ruling"), CellKind.TEXT, 108),
        RegisterColumn(_("Reason"), CellKind.TEXT, OnPaper.BENEATH),
        RegisterColumn(_("Ruled by"), CellKind.TEXT, OnPaper.LEFT_OUT),
        RegisterColumn(_("Result as ruled"), CellKind.MONEY, OnPaper.LEFT_OUT),
        RegisterColumn(_("In dispute"), CellKind.MONEY, 54),
        RegisterColumn(_("Adjustment"), CellKind.MONEY, OnPaper.BENEATH, signed=True),
        RegisterColumn(_("Regulator’s reference"), CellKind.TEXT, 68),
        RegisterColumn(_("Told on"), CellKind.MOMENT, OnPaper.BENEATH),
    ]


def _round_of(checked: CheckedRecords, dispute: Dispute) -> RoundLog | None:
    if checked.day_of(dispute.hand) and not dispute.is_astray:
        # The findings name a round that cannot be read.
        with suppress(Refusal):
            return checked.round(dispute.hand.journal, dispute.hand.round)
    return None


def _row(checked: CheckedRecords, dispute: Dispute, log: RoundLog | None) -> RegisterRow:
    (opened_ms, _opener, opened), hand = dispute.opened, dispute.hand
    last = dispute.rulings[-1] if dispute.rulings else None
    until_ms = dispute.rulings[0].at_ms if last else checked.now_ms
    table = checked.tables.get(hand.journal)
    reference = "; ".join(told.event.reference for told in dispute.notified)
    if dispute.must_notify(checked.settings, checked.now_ms):
        reference = _("Must be told")
    return [
        dispute.number,
        opened_ms,
        last and last.at_ms,
        max(until_ms - opened_ms, 0) // DAY_MS,
        opened.player,
        hand_place(table.name if table else _("A missing table"), hand.round, hand.box),
        log and date.fromisoformat(log.start.day),
        opened.claim,
        " ".join(_standing(checked, dispute, log)),
        last and last.event.reason_in_full(checked.rules.currency),
        last and decided_by(checked.name_of, last.actor, last.event.approver),
        last and last.event.ruled,
        opened.amount,
        _moved(dispute) if last else None,
        reference,
        dispute.notified[0].at_ms if dispute.notified else None,
    ]


def _moved(dispute: Dispute) -> int:
    return sum(ruling.event.adjustment for ruling in dispute.rulings)


def _standing(checked: CheckedRecords, dispute: Dispute, log: RoundLog | None) -> list[str]:
    if dispute.is_open:
        return [_("Still open.")]
    hand, cases = dispute.hand, checked.cases_of(dispute.hand)
    ruling, in_force = dispute.rulings[-1].event, cases.dispute_in_force(hand)
    said = [f"{ruling_label(ruling.ruling)}."]
    if dispute.rulings[1:]:
        said.append(_("This replaces an earlier ruling."))
    result = log.state.computed.get(hand.box) if log else None
    if not any(decision.event is ruling for decision in cases.decisions_on(hand)):
        said.append(_("It is about another hand than the one that now has this number."))
    elif in_force and in_force is not dispute:
        said.append(_("Superseded by dispute {number}.").format(number=in_force.number))
    elif result and cases.outdated_ruling(hand, result.net):
        said.append(_("The hand was corrected after the ruling."))
    return said
