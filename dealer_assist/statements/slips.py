"""Counts and their slips in words."""

from collections.abc import Iterable
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.journal.events.shifts import ChipCount
from dealer_assist.queries.slips import SlipUse
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.text import _
from dealer_assist.text.amounts import count_text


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
