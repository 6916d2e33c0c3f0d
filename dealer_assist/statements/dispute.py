"""A dispute: the claim, the hand, and what was ruled."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.evidence.making import DeskEntry, with_rulings
from dealer_assist.journal.events.cases import (
    DisputeOpened,
    DisputeRuled,
    FileAttached,
    HandRef,
    Ruling,
)
from dealer_assist.journal.events.house import Settings
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.queries.cases import Cases, Dispute, DisputeNumber
from dealer_assist.statements.answer import Answer, answer_to
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.hand import BoxStatement, HandStatement, HandSubject, hand_statement
from dealer_assist.statements.heading import Heading
from dealer_assist.statements.privacy import Mask, typed_text_mask
from dealer_assist.statements.rulings import (
    decided_by,
    movement,
    ruling_label,
    superseded,
)
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, pgettext
from dealer_assist.text.phrases import bytes_text

Facts = list[tuple[str, str]]


class RulingStatement(NamedTuple):
    decision: str
    facts: Facts


@dataclass(frozen=True, slots=True)
class DisputeStatement:
    hand: HandStatement
    box: BoxStatement
    answer: Answer | None
    """Only a player's copy has one."""
    claim: Facts
    rulings: list[RulingStatement]
    """Oldest first. Each says if it was superseded."""
    internal: Facts
    house: Settings
    desk_keys: list[str]
    """The fingerprints of the desks whose rulings are in the evidence."""

    @property
    def heading(self) -> Heading:
        return self.hand.heading


def dispute_scope(scope: ReportScope, number: DisputeNumber | None) -> DisputeNumber:
    """With no number, the latest dispute. Returns its number."""
    cases = scope.cases
    if number is None and not cases.disputes:
        raise Refusal("no_such_dispute", _("No dispute has been opened."))
    dispute = cases.dispute(list(cases.disputes)[-1] if number is None else number)
    scope.add_one_round(scope.records.journal(dispute.hand.journal), dispute.hand.round)
    scope.files.update(attached.event for attached in dispute.files)
    if dispute.is_astray:
        scope.people = None
        scope.omissions.append(
            _("The table's journal has lost the disputed hand. The one shown is another.")
        )
    return dispute.number


def dispute_statement(
    checked: CheckedRecords, number: DisputeNumber, players_copy: bool
) -> DisputeStatement:
    dispute = checked.disputes[number]
    if players_copy and dispute.is_astray:
        text = _("The table's journal has lost this hand. A player's copy would show another's.")
        raise Refusal("not_verified", text)
    ref = dispute.hand
    cases, log = checked.cases_of(ref), checked.round(ref.journal, ref.round)
    only_box = ref.box if players_copy else None
    title = _("Dispute {number}, player’s copy") if players_copy else _("Dispute {number}")
    title = title.format(number=dispute.number)
    currency, (at_ms, by, opened) = log.state.rules.currency, dispute.opened
    money, mask = currency.column, _mask(checked, dispute, log) if players_copy else str
    claim = [
        (_("Player"), opened.player),
        (_("Contact"), "" if players_copy else opened.contact),
        (_("Hand"), _("Round {round}, box {box}").format(round=ref.round, box=ref.box)),
        (pgettext("when", "Dealt"), _dealt(checked, ref, log) if players_copy else ""),
        (_("Claim"), mask(opened.claim)),
        (_("Amount claimed"), money(opened.amount) if opened.amount else ""),
        (pgettext("dispute", "Opened"), _when_and_who(checked, at_ms, by)),
    ]
    rulings = [
        RulingStatement(
            f"{_decision(ruled.ruling, players_copy)}{superseded(cases, ref, ruled)}.",
            [
                (_("Reason"), _reason(ruled, currency, mask)),
                (_("Ruled result"), money(ruled.ruled, signed=True)),
                (_("Adjustment"), _posting(ruled, money)),
                (pgettext("when", "Ruled"), _when_and_who(checked, at_ms, by, ruled.approver)),
            ],
        )
        for at_ms, by, ruled in dispute.rulings
    ]
    internal = [] if players_copy else _internal(checked, dispute)
    hand = hand_statement(checked, HandSubject(ref.journal, ref.round, title, only_box))
    cleared = BoxStatement(ref.box, outcome=_("Not in play"), ruled=cases.ruled(ref))
    box = next((box for box in hand.boxes if box.number == ref.box), cleared)
    reason = _reason(dispute.rulings[-1].event, currency, mask) if dispute.rulings else ""
    answer = answer_to(dispute, cases, box, reason, currency, sound=checked.desks_hold)
    entries = []
    if hand.evidence and checked.desks_hold and not dispute.is_astray:
        entries = list(_desk_entries(cases, dispute, mask if players_copy else None))
        hand = replace(hand, evidence=with_rulings(hand.evidence, entries))
    keys = list(dict.fromkeys(key_fingerprint(e.desk.identity.public_key) for e in entries))
    return DisputeStatement(
        hand,
        box,
        answer if players_copy else None,
        claim,
        rulings,
        internal,
        checked.settings,
        keys,
    )


def _mask(checked: CheckedRecords, dispute: Dispute, log: RoundLog) -> Mask:
    """Whoever else has a dispute on the round is another player too."""
    hand, claims = dispute.hand, (other.opened.event for other in checked.disputes.values())
    others = [c.player for c in claims if replace(c.hand, box=hand.box) == hand]
    return typed_text_mask(log, hand.box, dispute.opened.event.player, others)


def _reason(ruled: DisputeRuled, currency: Currency, mask: Mask) -> str:
    """Only what was typed is masked."""
    return replace(ruled, reason=mask(ruled.reason)).reason_in_full(currency)


def _desk_entries(cases: Cases, dispute: Dispute, mask: Mask | None) -> Iterator[DeskEntry]:
    """Every ruling on the hand. A player's copy has a `mask`, and shows only what it lets by."""
    for desk, seq, ruled, ruled_in in cases.decisions_on(dispute.hand):
        if ruled_in is None or not isinstance(ruled, DisputeRuled):
            continue
        may_be_told = not mask or (ruled_in is dispute and mask(ruled.reason) == ruled.reason)
        yield DeskEntry(desk, seq, may_be_told)
        if not mask and ruled.hand is None:
            # Only the opening ties such a ruling to its hand, and it holds contacts and witnesses.
            openings = (e for e in desk.entries(DisputeOpened) if e.event == ruled_in.opened.event)
            yield from (DeskEntry(desk, entry.seq, True) for entry in openings)


def _when_and_who(checked: CheckedRecords, at_ms: int, by: str, approver: str = "") -> str:
    people = decided_by(checked.name_of, by, approver)
    return _("{moment} by {name}").format(moment=checked.stamp(at_ms), name=people)


def _dealt(checked: CheckedRecords, hand: HandRef, log: RoundLog) -> str:
    return f"{checked.stamp(log.began_ms)}, {checked.tables[hand.journal].name}"


def _decision(ruling: Ruling, players_copy: bool) -> str:
    plain = {
        Ruling.UPHOLD: _("The result by the rules is confirmed"),
        Ruling.GOODWILL: _("The result by the rules is confirmed, with goodwill"),
    }
    return (players_copy and plain.get(ruling)) or ruling_label(ruling)


def _posting(ruled: DisputeRuled, money: Callable[[int], str]) -> str:
    if not ruled.adjustment:
        return _("No chips moved")
    text = _("{movement}, posted on gaming day {day}")
    return text.format(movement=movement(ruled.adjustment, money), day=ruled.day)


def _internal(checked: CheckedRecords, dispute: Dispute) -> Facts:
    def signed(at_ms: int, by: str) -> str:
        return f"{checked.stamp(at_ms)}, {checked.name_of(by)}"

    def attached(at_ms: int, by: str, file: FileAttached) -> str:
        size = bytes_text(file.size)
        return f"{file.name}, {size} ({signed(at_ms, by)})\nSHA-256 {file.sha256}"

    opened, notified = dispute.opened.event, _("Notified ({when}): {reference}")
    due = dispute.must_notify(checked.settings, checked.now_ms)
    facts = [
        (_("Staff involved"), opened.staff),
        (_("Witnesses"), opened.witnesses),
        (_("Video"), opened.video),
        *((_("Note"), f"{signed(at, by)}:\n{note.text}") for at, by, note in dispute.notes),
        *((_("File"), attached(*step)) for step in dispute.files),
        *(
            (_("Regulator"), notified.format(when=signed(at, by), reference=told.reference))
            for at, by, told in dispute.notified
        ),
        (
            _("Regulator"),
            _("Must be notified, for its amount or its age. Not yet done.") if due else "",
        ),
    ]
    return [(name, value) for name, value in facts if value]
