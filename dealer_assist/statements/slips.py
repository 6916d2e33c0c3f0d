"""Counts and their slips in words."""

from collections.abc import Iterable
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.journal.events.shifts import ChipCount
from dealer_assist.queries.shifts import Shift
from dealer_assist.queries.slips import SlipUse
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text

_MOST_GAPS_NAMED = 3


class ListedSlip(NamedTuple):
    when: str
    kind: str
    number: str
    chips: str
    by: str
    approver: str
    amount: int


def listed_slip(checked: CheckedRecords, use: SlipUse) -> ListedSlip:
    return ListedSlip(
        checked.stamp(use.at_ms),
        count_name(use.kind),
        use.slip.number,
        stacks_text(use.slip.chips, use.slip.loose, checked.rules.currency),
        checked.name_of(use.actor),
        checked.name_of(use.slip.approver),
        use.amount,
    )


def count_name(kind: ChipCount) -> str:
    """Of a single count, where `ChipCount.label` names a shift's total."""
    return {ChipCount.FILL: _("Fill"), ChipCount.CREDIT: _("Credit")}.get(kind, kind.label)


def stacks_text(stacks: Iterable[tuple[int, int]], loose: int, currency: Currency) -> str:
    parts = [f"{count_text(count)}×{currency.text(chip)}" for chip, count in stacks]
    return " + ".join([*parts, currency.text(loose)] if loose or not parts else parts)


def chip_gap_text(gap: int, currency: Currency) -> str:
    if not gap:
        return _("The chips agree with the logged play.")
    text = (
        _("The chips are {amount} over the logged play.")
        if gap > 0
        else _("The chips are {amount} short of the logged play.")
    )
    return text.format(amount=currency.text(abs(gap)))


def large_gap_remarks(checked: CheckedRecords, shifts: Iterable[Shift]) -> list[str]:
    """For under a report's heading, since a cell in the table of chips is easily missed."""
    limit, currency = checked.settings.gap_above, checked.rules.currency
    large = [shift for shift in shifts if shift.has_gap_above(limit)]
    if len(large) <= _MOST_GAPS_NAMED:
        text = _("{table}, shift {shift}: {gap}")
        return [
            text.format(table=s.table, shift=s.number, gap=chip_gap_text(s.gap or 0, currency))
            for s in large
        ]
    text = ngettext(
        "In {count} shift, the chips differ from the logged play by more than {amount}.",
        "In {count} shifts, the chips differ from the logged play by more than {amount}.",
        len(large),
    )
    return [text.format(count=count_text(len(large)), amount=currency.text(limit))]
