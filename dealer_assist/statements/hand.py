"""One round, box by box. Amounts are from the player's side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from dealer_assist.game import events as ev
from dealer_assist.game.basis import Basis, further_assumptions
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Cards, cards_label
from dealer_assist.game.explanation import by_side_wagers, describe, explain, verdict
from dealer_assist.game.plan import settled_event
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import Settlement, staked
from dealer_assist.game.wagers import Wager
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.corrections import corrections_in_play
from dealer_assist.statements.heading import Heading, player_side
from dealer_assist.statements.local_time import local_day
from dealer_assist.statements.privacy import name_mask
from dealer_assist.statements.readings import HandPicture
from dealer_assist.statements.rulings import decided_by, movement, ruling_label, superseded
from dealer_assist.statements.scope import ReportScope
from dealer_assist.statements.timeline import approves, dealer_holds, timeline
from dealer_assist.statements.wording import with_reason
from dealer_assist.text import _
from dealer_assist.text.dates import time_text


class WagerLine(NamedTuple):
    wager: Wager
    stake: int
    odds: int | None = None
    amount: int | None = None
    """None until the box is settled."""
    basis: Basis | None = None


@dataclass(frozen=True, slots=True)
class BoxStatement:
    number: int
    player: str = ""
    play: str = ""
    cards: Cards = ()
    outcome: str = ""
    verdict: str = ""
    explanation: str = ""
    lines: Sequence[WagerLine] = ()
    computed: int | None = None
    paid: int | None = None
    ruled: int | None = None
    remarks: Sequence[str] = ()
    assumptions: Sequence[str] = ()
    """Beyond those that its lines cite."""


class TimedLine(NamedTuple):
    day: str
    """Empty, unless the day has changed since the line before."""
    time: str
    who: str
    text: str
    undone: bool
    irregular: bool


@dataclass(frozen=True, slots=True)
class HandStatement:
    heading: Heading
    number: int
    dealt_by: str
    setting: str
    warnings: list[str]
    dealer_cards: Cards
    dealer_hand: str
    boxes: list[BoxStatement]
    pictures: list[HandPicture]
    timeline: list[TimedLine]
    is_sealed: bool
    evidence: bytes | None
    key: str
    """The fingerprint of the table's public key."""

    @property
    def bases(self) -> list[Basis]:
        """The rules that the amounts rest on, in the order of their first use."""
        used = (line.basis for box in self.boxes for line in box.lines)
        return list(dict.fromkeys(basis for basis in used if basis))


class HandSubject(NamedTuple):
    journal: str
    round: int
    title: str
    only_box: int | None = None
    """For that player's copy: no other box, no other name, no internal note."""


def round_scope(scope: ReportScope, table: str | None, number: int | None) -> HandSubject:
    """With no number, the table's latest round."""
    journal = scope.records.table_of_round(number or 0, table)
    number = max(journal.last_round(), 1) if number is None else number
    scope.add_one_round(journal, number)
    return HandSubject(journal.id, number, _("Round {number}").format(number=number))


def hand_statement(checked: CheckedRecords, subject: HandSubject) -> HandStatement:
    journal_id, number, title, only_box = subject
    log = checked.round(journal_id, number)
    state, start = log.state, log.start
    boxes = [
        _box_statement(checked, HandRef(journal_id, number, box.number), log, only_box)
        for box in state.boxes
        if only_box in (None, box.number)
    ]
    evidence, omissions = None, []
    try:
        evidence = checked.evidence(journal_id, number, only_box) if state.closed else None
    except Refusal as refusal:
        omissions.append(_("No evidence is attached. {cause}").format(cause=refusal))
    dealers = ", ".join(map(checked.name_of, log.dealers))
    heading = checked.heading(
        title,
        _("{moment}, gaming day {day}").format(moment=checked.stamp(log.began_ms), day=start.day),
        player_side(),
        range(log.began_ms, log.entries[-1].at_ms + 1),
        {start.rules: state.rules},
        checked.verdict(omissions, with_findings=only_box is None),
    )
    dealt_by = _("Entered by {names}") if start.late else _("Dealt by {names}")
    setting = [
        start.shift and _("shift {shift}").format(shift=start.shift),
        start.deck and _("deck {deck}").format(deck=start.deck),
    ]
    return HandStatement(
        heading,
        log.number,
        dealt_by.format(names=dealers),
        ", ".join(part for part in setting if part),
        _warnings(checked, log, [box.number for box in boxes]),
        state.dealer_cards,
        _dealer_hand(state),
        boxes,
        checked.pictures(journal_id, log, only_box),
        _timed_lines(checked, log, only_box),
        state.closed,
        evidence,
        key_fingerprint(checked.tables[journal_id].public_key),
    )


def _warnings(checked: CheckedRecords, log: RoundLog, shown: list[int]) -> list[str]:
    state, late, warnings = log.state, log.start.late, []
    if late:
        text = _("Entered later: taken from a hand sheet on {moment}, not recorded at the table.")
        warnings.append(text.format(moment=checked.stamp(log.entries[0].at_ms)))
    if not state.closed:
        warnings.append(_("Unfinished: payment of this round has not been confirmed."))
    if approves((entry.event for entry in log.entries), ev.ApprovalKind.UNFINISHED):
        warnings.append(
            _("Closed unfinished: play went on unrecorded, and boxes with no result are left out.")
        )
    if state.void_cause:
        warnings.append(_("Void round: {cause}.").format(cause=state.void_cause.label.lower()))
    if any(map(state.is_corrected, shown)):
        warnings.append(_("Corrected after payment. The timeline keeps the first version."))
    return warnings


def _dealer_hand(state: Round) -> str:
    if state.dealer is None:
        return _("The dealer's hand was not opened.")
    return dealer_holds(state.dealer, describe(state.dealer))


def _timed_lines(checked: CheckedRecords, log: RoundLog, only_box: int | None) -> list[TimedLine]:
    mask, lines = name_mask(log, only_box), []
    previous_day = local_day(checked.calendar, log.began_ms)
    for happening in timeline(log, checked.name_of, only_box):
        day = local_day(checked.calendar, happening.at_ms)
        lines.append(
            TimedLine(
                "" if day == previous_day else day,
                checked.time(happening.at_ms, partial(time_text, seconds=True)),
                checked.name_of(happening.actor),
                mask(happening.text),
                happening.undone,
                happening.irregular,
            )
        )
        previous_day = day
    return lines


def _box_statement(
    checked: CheckedRecords, hand: HandRef, log: RoundLog, only_box: int | None
) -> BoxStatement:
    state = log.state
    box, stored = state.box(hand.box), state.computed.get(hand.box)
    afresh = _afresh(state, box) if stored else None
    agrees = afresh is not None and settled_event(afresh) == stored
    remarks = _discrepancies(state, box, afresh) + _corrections(log, box.number)
    remarks += _aftermath(checked, hand, state, only_box)
    return BoxStatement(
        box.number,
        box.player,
        _play(box),
        box.cards or (),
        stored.outcome.label if stored else _("Not settled"),
        verdict(afresh.outcome, box, state.dealer) if afresh and agrees else "",
        explain(state.rules, box, state.dealer) if agrees else "",
        _lines(state, box, afresh),
        stored.net if stored else None,
        state.paid(box.number),
        checked.ruled(hand),
        remarks,
        further_assumptions(state.rules, box, state.dealer) if agrees else (),
    )


def _afresh(state: Round, box: Box) -> Settlement | None:
    try:
        return state.settlement(box.number)
    except (Refusal, LookupError, ValueError):
        return None


def _play(box: Box) -> str:
    seen = by_side_wagers(
        box,
        bonus=_("Seen to hold no bonus hand"),
        jackpot=_("Seen to hold no jackpot hand"),
        both=_("Seen to hold no bonus or jackpot hand"),
    )
    decisions = {Decision.BET: Decision.BET.label, Decision.FOLD: _("Folded"), None: ""}
    steps = [
        _("Blind") if box.blind else "",
        _("Exchanged {count}").format(count=box.exchange) if box.exchange else "",
        decisions[box.decision],
        seen if box.mucked else "",
        _("Cards not recorded") if box.lost else "",
    ]
    taken = [step for step in steps if step]
    return ", ".join([*taken[:1], *map(str.lower, taken[1:])])


def _lines(state: Round, box: Box, afresh: Settlement | None) -> list[WagerLine]:
    """The stored amounts. A rule is cited only for an amount that it really gives."""
    stored, rules = state.computed.get(box.number), state.rules
    settled = {line.wager: line for line in afresh.lines} if afresh else {}
    lines = []
    for wager, stake in staked(rules, box).items():
        amount, line = stored.amounts[wager] if stored else None, settled.get(wager)
        if line and line.amount == amount:
            lines.append(WagerLine(wager, line.stake, line.odds, amount, line.basis))
        elif stake or amount:
            lines.append(WagerLine(wager, stake, amount=amount))
    return lines


def _result(state: Round, result: ev.BoxSettled | None) -> str:
    if result is None:
        return _("not in play")
    return f"{result.outcome.label.lower()}, {state.rules.currency.column(result.net, signed=True)}"


def _discrepancies(state: Round, box: Box, afresh: Settlement | None) -> list[str]:
    stored, remarks = state.computed.get(box.number), []
    if box.exchange and (box.dealt or box.discards):
        seen = (
            (_("Dealt {cards}."), box.dealt),
            (_("Discarded {cards}."), box.discards),
            (_("Drew {cards}."), box.drawn),
        )
        remarks += [
            text.format(cards=cards_label(cards or ()) or _("not shown")) for text, cards in seen
        ]
    if box.first_cards:
        shown = _("Showed {cards} before the exchange.")
        remarks.append(shown.format(cards=cards_label(box.first_cards)))
    if breach := state.rules.limits_breach(box.stakes):
        remarks.append(breach)
    if stored and (afresh is None or settled_event(afresh) != stored):
        again = _("Settling the same facts afresh is not possible.")
        if afresh:
            again = _("Settling the same facts afresh gives {result}.")
            again = again.format(result=_result(state, settled_event(afresh)))
        remarks += [_("This is the stored result, as the table showed it."), again]
    return remarks


def _corrections(log: RoundLog, number: int) -> list[str]:
    state, stored = log.state, log.state.computed.get(number)
    in_play = [correction for correction in corrections_in_play(log) if correction.box == number]
    remarks = [correction.sentences(state.rules.currency) for correction in in_play]
    before = in_play[-1].after if in_play else state.computed_at_payment.get(number)
    if state.closed and before != stored:
        text = _(
            "Corrected after payment. At payment: {before}. As corrected: {after}. "
            "The correction itself moved no chips."
        )
        remarks.append(text.format(before=_result(state, before), after=_result(state, stored)))
    return remarks


def _aftermath(
    checked: CheckedRecords, hand: HandRef, state: Round, only_box: int | None
) -> list[str]:
    cases, money = checked.cases_of(hand), state.rules.currency.column
    stored, paid, remarks = state.computed.get(hand.box), state.paid(hand.box), []
    if stored and paid is not None and (excess := paid - stored.net):
        text = _("Overpaid by {amount}.") if excess > 0 else _("Underpaid by {amount}.")
        remarks.append(text.format(amount=money(abs(excess))))
    for _at_ms, by, resolved in cases.resolutions.get(hand, ()):
        people = decided_by(checked.name_of, by, resolved.approver)
        people = people if only_box else with_reason(people, resolved.note)
        text = _("Left as paid by {name}: {day}.")
        if resolved.adjustment:
            text = _("Put right by {name}: {movement} on {day}.")
        moved = movement(resolved.adjustment, money)
        remarks.append(text.format(name=people, movement=moved, day=resolved.day))
    # A player's copy tells the ruling in its own words.
    for dispute in () if only_box else cases.disputes_of(hand):
        posted = [
            _("{ruling} on {day}, {movement}").format(
                ruling=ruling_label(ruled.ruling).lower(),
                day=ruled.day,
                movement=movement(ruled.adjustment, money),
            )
            + (f" ({decided_by(checked.name_of, by, ruled.approver)})" if ruled.approver else "")
            + superseded(cases, hand, ruled)
            for _at_ms, by, ruled in dispute.rulings
        ]
        text = _("Dispute {number}: {rulings}.") if posted else _("Dispute {number}: open.")
        remarks.append(text.format(number=dispute.number, rulings="; ".join(posted)))
    left = cases.unresolved(hand, stored.net, paid) if stored and paid is not None else 0
    # A debt worked out from a changed record must not be put in a player's hands.
    if left and checked.rounds_hold:
        text = (
            _("Still open: {amount} overpaid.")
            if left > 0
            else _("Still open: {amount} underpaid.")
        )
        remarks.append(text.format(amount=money(abs(left))))
    return remarks
