"""A dispute: the claim, the hand, and what was ruled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import DisputeRuled
from dealer_assist.queries.cases import Dispute, DisputeNumber
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.hand import BoxStatement, HandStatement, HandSubject, hand_statement
from dealer_assist.statements.heading import Heading
from dealer_assist.statements.privacy import name_mask
from dealer_assist.statements.rulings import RULED, movement, superseded
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _

Facts = list[tuple[str, str]]


class RulingStatement(NamedTuple):
    decision: str
    facts: Facts


@dataclass(frozen=True, slots=True)
class DisputeStatement:
    hand: HandStatement
    box: BoxStatement
    players_copy: bool
    claim: Facts
    rulings: list[RulingStatement]
    """Oldest first. Each says if it was superseded."""
    internal: Facts

    @property
    def heading(self) -> Heading:
        return self.hand.heading


def dispute_scope(scope: ReportScope, number: DisputeNumber | None) -> DisputeNumber:
    """With no number, the latest dispute. Returns its number."""
    cases = scope.cases
    if number is None and not cases.disputes:
        raise Refusal("no_such_dispute", "No dispute has been opened.")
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
    title = f"Dispute {dispute.number}{', player’s copy' if players_copy else ''}"
    mask, money = name_mask(log, only_box), log.state.rules.currency.column
    at_ms, by, opened = dispute.opened
    claim = [
        ("Player", opened.player),
        ("Contact", opened.contact),
        ("Hand", f"Round {ref.round}, box {ref.box}"),
        ("Claim", mask(opened.claim)),
        ("Amount claimed", money(opened.amount) if opened.amount else ""),
        ("Opened", f"{checked.stamp(at_ms)} by {checked.name_of(by)}"),
    ]
    rulings = [
        RulingStatement(
            f"{RULED[ruled.ruling].capitalize()}{superseded(cases, ref, ruled)}.",
            [
                ("Reason", mask(ruled.reason)),
                ("Ruled result", money(ruled.ruled, signed=True)),
                ("Adjustment", _posting(ruled, money)),
                ("Ruled", f"{checked.stamp(at_ms)} by {checked.name_of(by)}"),
            ],
        )
        for at_ms, by, ruled in dispute.rulings
    ]
    internal = [] if players_copy else _internal(checked, dispute)
    hand = hand_statement(checked, HandSubject(ref.journal, ref.round, title, only_box))
    cleared = BoxStatement(ref.box, outcome="Not in play", ruled=cases.ruled(ref))
    box = next((box for box in hand.boxes if box.number == ref.box), cleared)
    return DisputeStatement(hand, box, players_copy, claim, rulings, internal)


def _posting(ruled: DisputeRuled, money: Callable[[int], str]) -> str:
    moved = movement(ruled.adjustment, money)
    return f"{moved}, posted on gaming day {ruled.day}" if ruled.adjustment else moved.capitalize()


def _internal(checked: CheckedRecords, dispute: Dispute) -> Facts:
    def signed(at_ms: int, by: str) -> str:
        return f"{checked.stamp(at_ms)}, {checked.name_of(by)}"

    opened = dispute.opened.event
    due = dispute.must_notify(checked.settings, checked.now_ms)
    facts = [
        ("Staff involved", opened.staff),
        ("Witnesses", opened.witnesses),
        ("Video", opened.video),
        *(("Note", f"{signed(at, by)}:\n{note.text}") for at, by, note in dispute.notes),
        *(
            ("File", f"{file.name}, {file.size:,} bytes ({signed(at, by)})\nSHA-256 {file.sha256}")
            for at, by, file in dispute.files
        ),
        *(
            ("Regulator", f"Notified ({signed(at, by)}): {told.reference}")
            for at, by, told in dispute.notified
        ),
        ("Regulator", "Must be notified, for its amount or its age. Not yet done." if due else ""),
    ]
    return [(name, value) for name, value in facts if value]
