"""After a count: putting right a mistyped total, and reviewing what does not agree."""

from contextlib import suppress

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.floor import FindingReviewed
from dealer_assist.journal.events.shifts import ChipCount, CountCorrected
from dealer_assist.queries.records import Records
from dealer_assist.queries.shifts import Shift, shifts_of
from dealer_assist.queries.slips import SlipUse, slips_of
from dealer_assist.services.approval import Approval, second_person
from dealer_assist.services.permissions import Permission
from dealer_assist.services.shifts import check_count
from dealer_assist.services.station import Station
from dealer_assist.services.typed_text import LONGEST_NOTE, required
from dealer_assist.statements.chip_matters import ChipMatter, large_gaps, slips_used_twice
from dealer_assist.text import _
from dealer_assist.text.language import ENGLISH, speaking


def latest_shift(station: Station) -> Shift:
    shifts = shifts_of(station.journal)
    if not shifts:
        raise Refusal("no_shift", _("No shift has been opened here yet."))
    return shifts[-1]


def correct_count(station: Station, count: ChipCount, amount: int, approval: Approval) -> None:
    """`amount` is the shift's total so far. Later fills, credits and drop add to it."""
    dealer, shift = station.require(Permission.DEAL), latest_shift(station)
    check_count(amount)
    if count is ChipCount.CLOSING_FLOAT and shift.closed_ms is None:
        text = _("Shift {shift} is still open.")
        raise Refusal("shift_open", text.format(shift=shift.number))
    before = shift.counts.get(count)
    if amount == before:
        raise Refusal("no_change", _("That is the amount already recorded."))
    reason = required(approval.reason, _("Enter the reason."), LONGEST_NOTE)
    approver = second_person(station, dealer, approval.by)
    station.record(CountCorrected(shift.number, count, before, amount, approver.id, reason))


def review_chips(station: Station, matter: ChipMatter, note: str) -> None:
    """It stays an exception, and no longer asks for attention."""
    manager = station.require(Permission.MANAGE)
    if manager.id == matter.dealer:
        text = _("{name} entered this count, so another manager must review it.")
        raise Refusal("own_hand", text.format(name=manager.name))
    note = required(note, _("Enter what was found."), LONGEST_NOTE)
    with speaking(ENGLISH), Records(station.folder) as records:
        text = _matter_text(records, matter.key)
    station.record(FindingReviewed(matter.key, text, note))


def _matter_text(records: Records, key: str) -> str:
    """Empty if it has been put right meanwhile."""
    matters: list[ChipMatter] = []
    slips: list[SlipUse] = []
    for table in records.tables:
        # Damage to one table's journal must not hold up a review of another's chips.
        with suppress(Refusal):
            matters += large_gaps(table, records.house)
            slips += slips_of(table)
    matters += slips_used_twice(slips, records.house)
    return next((f"{found.where}: {found.text}" for found in matters if found.key == key), "")
