"""Opening a dispute, keeping its file, and ruling on it. All is written in the desk's journal."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dealer_assist.game.money import LARGEST_AMOUNT
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.integrity.result import Finding, Kind
from dealer_assist.integrity.scope import OneHand
from dealer_assist.integrity.verify import verify
from dealer_assist.integrity.wording import failed_record
from dealer_assist.journal.events import cases as ev
from dealer_assist.journal.events.cases import HandRef, Ruling
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.cases import Cases, Dispute, DisputeNumber
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import round_row
from dealer_assist.queries.ruling_faults import doubt_about
from dealer_assist.services.approval import check_not_own_hand, second_person
from dealer_assist.services.attachments import store_attachment
from dealer_assist.services.authority import check_nothing_lost, check_rules_here, deciding
from dealer_assist.services.large_decisions import seconded
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import LONGEST_NOTE, optional, required
from dealer_assist.text import _

RULINGS_WITHOUT_RECORD = (Ruling.ADJUST, Ruling.VOID)
"""The others rest on the computed result."""
_LONGEST_LINE = 500


class RulingAmounts(NamedTuple):
    """What a ruling comes to. Each amount is the player's net for the hand."""

    computed: int | None
    """None if the record fails its check. `paid` is then the manager's word."""
    paid: int
    moved_since: int
    """Through earlier rulings, and wrong payments put right."""
    ruled: int

    @property
    def adjustment(self) -> int:
        """What moves to the player now, so that all they ever got adds up to `ruled`."""
        return self.ruled - self.paid - self.moved_since


def open_dispute(
    station: Station,
    records: Records,
    hand: HandRef,
    *,
    player: str,
    claim: str,
    amount: int = 0,
    contact: str = "",
    staff: str = "",
    witnesses: str = "",
    video: str = "",
) -> int:
    """Return the dispute's number. `amount` is the sum in dispute."""
    station.require(Permission.RECORD)
    check_rules_here(station, records)
    _check_was_played(station, records, hand)
    if not 0 <= amount <= LARGEST_AMOUNT:
        raise Refusal("bad_amount", _("Enter the amount in dispute as a positive sum, or none."))
    with deciding(station, hand, numbering=True) as (current, number):
        cases = _cases(station, current)
        for other in cases.disputes_of(hand):
            if other.is_open:
                text = _("Dispute {number} is already open on this hand.")
                raise Refusal("already_open", text.format(number=other.number))
        opened = ev.DisputeOpened(
            dispute=number,
            hand=hand,
            player=required(player, _("Enter the player's name."), _LONGEST_LINE),
            claim=required(claim, _("Enter the claim."), LONGEST_NOTE),
            amount=amount,
            contact=optional(contact, _LONGEST_LINE),
            staff=optional(staff, _LONGEST_LINE),
            witnesses=optional(witnesses, _LONGEST_LINE),
            video=optional(video, _LONGEST_LINE),
            seen=cases.seen(hand, sound=not fault_in(station, current, hand)),
        )
        station.record(opened)
    return opened.dispute


def add_note(station: Station, records: Records, number: DisputeNumber, text: str) -> None:
    dispute = _to_write_on(station, records, number)
    text = required(text, _("Enter the note."), LONGEST_NOTE)
    station.record(ev.DisputeNoted(dispute.given_number, text, dispute.journal))


class Attaching:
    """A file on its way into a dispute, in the name of whoever began that.

    Copying a video takes a while, and the desk may be locked or change hands meanwhile.
    """

    def __init__(
        self, station: Station, records: Records, number: DisputeNumber, path: Path
    ) -> None:
        self._person = station.require(Permission.RECORD)
        self._dispute = _to_write_on(station, records, number)
        self._station, self._records, self._number, self._path = station, records, number, path

    def copy(self, progress: Progress = no_progress) -> ev.FileAttached:
        """Safe in a background job."""
        folder, dispute = self._station.folder, self._dispute
        stored = store_attachment(folder, dispute.given_number, self._path, progress)
        return replace(stored, opened_in=dispute.journal)

    def record(self, stored: ev.FileAttached) -> None:
        for file in _cases(self._station, self._records).dispute(self._number).files:
            if file.event.sha256 == stored.sha256:
                text = _("That file is already attached, as {name}.")
                raise Refusal("no_change", text.format(name=file.event.name))
        self._station.record(stored, by=self._person)


def fault_in(station: Station, records: Records, hand: HandRef) -> Finding | None:
    """Why no amount may be taken from the hand's record, if so."""
    table = records.journal(hand.journal)
    journals = _journals(station, records)
    return verify(OneHand(station.folder, journals, table, hand.round, [hand.box])).fault


def fault_of(station: Station, records: Records, dispute: Dispute) -> Finding | None:
    """As `fault_in`, or because the dispute's hand, or an earlier ruling on it, is lost."""
    fault = fault_in(station, records, dispute.hand)
    return fault or _what_is_lost(records, _cases(station, records), dispute)


def preview_ruling(
    station: Station,
    records: Records,
    number: DisputeNumber,
    ruling: Ruling,
    amount: int | None = None,
    *,
    stated_paid: int | None = None,
) -> RulingAmounts:
    """What `rule` would record, or its `Refusal`. Writes nothing."""
    manager = station.require(Permission.RULE)
    check_rules_here(station, records)
    cases = _cases(station, records)
    dispute = cases.dispute(number)
    hand, table = dispute.hand, records.journal(dispute.hand.journal)
    with table.snapshot():
        if not (fault := fault_in(station, records, hand)):
            check_nothing_lost(records, cases, hand)
            fault = _what_is_lost(records, cases, dispute)
        if fault:
            check_not_own_hand(manager, _dealers_named(table, hand.round))
            return _stated_amounts(fault, ruling, amount, stated_paid)
        log = table.round(hand.round)
    if hand in cases.decided_elsewhere:
        text = _("Another desk has dealt with this hand, and its record has not arrived yet.")
        raise Refusal("other_desk", text)
    check_not_own_hand(manager, log.dealers)
    if not log.state.closed:
        raise Refusal(
            "round_open", _("That round is not paid yet. Have the table finish it first.")
        )
    if stated_paid is not None:
        raise Refusal("bad_amount", _("This hand's record is sound, and says what was paid."))
    # A box that was cleared after the dispute was opened has no result.
    result = log.state.computed.get(hand.box)
    computed, paid = result.net if result else 0, log.state.paid(hand.box) or 0
    return RulingAmounts(computed, paid, cases.adjusted(hand), _ruled(ruling, computed, amount))


def rule(
    station: Station,
    records: Records,
    number: DisputeNumber,
    ruling: Ruling,
    reason: str,
    amount: int | None = None,
    *,
    previewed: RulingAmounts | None = None,
    stated_paid: int | None = None,
    second: Credentials | None = None,
) -> RulingAmounts:
    """Rule, in place of any earlier ruling on the hand.

    To adjust, `amount` is the player's net for the whole hand as it should have been. For
    goodwill it is the sum paid on top of the computed result.

    A record that fails its check gives no amount. The manager may then adjust or void, with
    `stated_paid`: the player's net for the hand so far, known from other evidence.

    A large amount raises `SecondPersonNeeded` until `second` is given.
    """
    manager = station.require(Permission.RULE)
    approver = second_person(station, manager, second) if second else None
    with deciding(station, _cases(station, records).dispute(number).hand) as (current, _number):
        # Read first, so that a decision which arrives meanwhile is never taken as known.
        cases = _cases(station, current)
        dispute = cases.dispute(number)
        amounts = preview_ruling(station, current, number, ruling, amount, stated_paid=stated_paid)
        if previewed not in (None, amounts):
            raise Refusal(
                "changed", _("The hand's amounts have just changed. Check them and rule again.")
            )
        reason = required(reason, _("Enter the reason for the ruling."), LONGEST_NOTE)
        is_sound = amounts.computed is not None
        ruled = ev.DisputeRuled(
            dispute=dispute.given_number,
            ruling=ruling,
            reason=reason,
            ruled=amounts.ruled,
            adjustment=amounts.adjustment,
            day=station.today().isoformat(),
            computed=amounts.computed,
            hand=dispute.hand,
            opened_in=dispute.journal,
            seen=cases.seen(dispute.hand, sound=is_sound),
            stated_paid=None if is_sound else amounts.paid,
        )
        hand, table = dispute.hand, current.journal(dispute.hand.journal)
        rules = table.round(hand.round).state.rules if is_sound else station.house.rules
        earlier, dealers = cases.decisions_on(hand), _dealers_named(table, hand.round)
        station.record(seconded(ruled, earlier, rules, manager, dealers, approver))
    return amounts


def record_notified(
    station: Station, records: Records, number: DisputeNumber, reference: str
) -> None:
    dispute = _to_write_on(station, records, number)
    reference = required(reference, _("Enter who was told, or their reference."), _LONGEST_LINE)
    station.record(ev.RegulatorNotified(dispute.given_number, reference, dispute.journal))


def clear_flag(
    station: Station, records: Records, journal_id: str, round_number: int, note: str
) -> None:
    """Take a round that was flagged at the table off the list, with no dispute."""
    person = station.require(Permission.RECORD)
    check_rules_here(station, records)
    table = records.journal(journal_id)
    log = table.round(round_number)
    check_not_own_hand(person, log.dealers)
    if not _cases(station, records).flag_is_waiting(table, round_number):
        text = _("Round {round} has no flag waiting.")
        raise Refusal("no_change", text.format(round=round_number))
    note = required(note, _("Enter why no dispute is needed."), LONGEST_NOTE)
    station.record(ev.FlagCleared(journal_id, round_number, note))


def _check_was_played(station: Station, records: Records, hand: HandRef) -> None:
    """A record that fails its check may have lost the very box, or the whole round."""
    try:
        records.journal(hand.journal).round(hand.round).state.box(hand.box)
    except Refusal as refusal:
        possible = refusal.code != "no_such_round" and 1 <= hand.box <= MOST_BOXES
        if not (possible and fault_in(station, records, hand)):
            raise


def _what_is_lost(records: Records, cases: Cases, dispute: Dispute) -> Finding | None:
    is_lost = dispute.is_astray or dispute.hand in cases.decided_elsewhere
    doubt = doubt_about(records, dispute.hand, reviewed=True) if is_lost else None
    return Finding(Kind.WITNESS, doubt.text) if doubt else None


def _dealers_named(table: Journal, number: int) -> Sequence[str]:
    """Whoever a failed record still names."""
    try:
        return table.round(number).dealers
    except Refusal:
        played = round_row(table, number)
        return [played.dealer] if played else []


def _stated_amounts(
    fault: Finding, ruling: Ruling, amount: int | None, paid: int | None
) -> RulingAmounts:
    if paid is None or ruling not in RULINGS_WITHOUT_RECORD:
        advice = _(
            "Restore a backup or the table's other copy; or state from the video what the player "
            "has had, and adjust or void."
        )
        raise failed_record(fault, advice)
    if abs(paid) > LARGEST_AMOUNT:
        raise Refusal("bad_amount", _("That is too large an amount."))
    return RulingAmounts(None, paid, 0, _ruled(ruling, 0, amount))


def _ruled(ruling: Ruling, computed: int, amount: int | None) -> int:
    if ruling in (Ruling.UPHOLD, Ruling.VOID):
        if amount is not None:
            raise Refusal("bad_amount", _("A ruling to uphold or to void takes no amount."))
        return computed if ruling == Ruling.UPHOLD else 0
    if amount is not None and abs(amount) > LARGEST_AMOUNT:
        raise Refusal("bad_amount", _("That is too large an amount."))
    if ruling == Ruling.GOODWILL:
        if amount is None or amount <= 0:
            raise Refusal("bad_amount", _("Enter the goodwill payment, as a positive sum."))
        return computed + amount
    if amount is None:
        raise Refusal(
            "bad_amount", _("Enter the player's net for the hand, as it should have been.")
        )
    return amount


def _cases(station: Station, records: Records) -> Cases:
    return Cases(_journals(station, records))


def _journals(station: Station, records: Records) -> list[Journal]:
    # `records` may have been opened before the desk's own journal was made.
    others = (journal for journal in records.journals if journal.id != station.journal.id)
    return [*others, station.journal]


def _to_write_on(station: Station, records: Records, number: DisputeNumber) -> Dispute:
    station.require(Permission.RECORD)
    check_rules_here(station, records)
    return _cases(station, records).dispute(number)
