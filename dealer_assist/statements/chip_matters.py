"""What a manager must look into about the chips: large gaps, and slips that were used twice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dealer_assist.journal.events.floor import FindingReviewed
from dealer_assist.journal.events.shifts import ChipCount, ShiftClosed
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.round_sums import shift_sums
from dealer_assist.queries.shifts import Shift, shifts_of
from dealer_assist.queries.slips import SlipUse, repeated_slips, slips_of
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.chips import add_shifts
from dealer_assist.statements.days import Days
from dealer_assist.statements.house_log import Incident, Topic
from dealer_assist.statements.scope import ReportScope, source_entries
from dealer_assist.statements.slips import chip_gap_text, count_name
from dealer_assist.text import _
from dealer_assist.text.phrases import shift_place
from dealer_assist.text.reasons import reason_text

_REVIEWS = (FindingReviewed,)


class ChipMatter(NamedTuple):
    topic: Topic
    key: str
    """A review cites it. It holds a gap's amount, so a gap that changes is looked into again."""
    at_ms: int
    table: str
    shift: int
    text: str
    dealer: str
    second: str
    """Who checked the count, if anyone did."""

    @property
    def where(self) -> str:
        return shift_place(self.table, self.shift)


def large_gaps(table: Journal, house: House) -> Iterator[ChipMatter]:
    """For the desk, which cannot add up all play each time that it looks.

    A shift is added up only if its gap is large by the result that it noted when it closed.
    Format 1 noted none.
    """
    noted = {closed.shift: closed.logged for closed in table.events(ShiftClosed)}
    for shift in shifts_of(table):
        if (logged := noted.get(shift.number)) is not None:
            shift.logged = logged
            if shift.has_gap_above(house.settings.gap_above):
                shift.logged = sum(s.paid for s in shift_sums(table, shift.number, shift.number))
                yield from _gap(table, shift, house, "")


def slips_used_twice(uses: Iterable[SlipUse], house: House) -> Iterator[ChipMatter]:
    return (_used_twice(first, again, house) for first, again in repeated_slips(uses))


def add_chip_matters(scope: ReportScope, days: Days) -> list[ChipMatter]:
    """Those of the shifts that opened on these days, at the scope's tables."""
    records, house = scope.records, scope.records.house
    uses = [use for table in records.tables for use in slips_of(table)]
    seconds = {(use.journal, use.shift, use.kind): use.slip.approver for use in uses}
    matters: list[ChipMatter] = []
    wanted = set()
    for table in scope.tables:
        shifts = [shift for shift in shifts_of(table) if days.holds(shift.day)]
        for shift in add_shifts(scope, table, shifts):
            wanted.add(place := (table.id, shift.number))
            second = seconds.get((*place, ChipCount.CLOSING_FLOAT), "")
            matters += _gap(table, shift, house, second)
            if (
                shift.closed_ms
                and shift.win is None
                and (*place, ChipCount.OPENING_FLOAT) in seconds
            ):
                text = _(
                    "The opening float was counted, but the closing float or the drop was not."
                )
                where = (shift.closed_ms, table.name, shift.number)
                matters.append(
                    ChipMatter(Topic.CHIP_GAP, "", *where, text, shift.closed_by, second)
                )
    for first, again in repeated_slips(uses):
        if (again.journal, again.shift) in wanted:
            scope.parts[records.journal(first.journal)].entries.add(first.seq)
            matters.append(_used_twice(first, again, house))
    reviewers = [j for j in records.journals if j.is_desk or j in records.own]
    scope.add_entries(_REVIEWS, source_entries(reviewers, _REVIEWS))
    return matters


def chip_incidents(checked: CheckedRecords, matters: Iterable[ChipMatter]) -> Iterator[Incident]:
    reviews = {
        event.key: _("Reviewed by {name} (“{note}”).").format(
            name=checked.name_of(source.entry.actor), note=reason_text(event.note)
        )
        for source in checked.entries(_REVIEWS)
        if isinstance(event := source.entry.event, FindingReviewed)
    }
    for matter in matters:
        text = " ".join(filter(None, (matter.text, reviews.get(matter.key))))
        people = (checked.name_of(one) if one else "" for one in (matter.dealer, matter.second))
        yield Incident(matter.topic, matter.at_ms, matter.where, text, *people)


def _gap(table: Journal, shift: Shift, house: House, second: str) -> Iterator[ChipMatter]:
    if shift.closed_ms and shift.gap and shift.has_gap_above(house.settings.gap_above):
        key = f"chips/{table.id}/{shift.number}/{shift.gap}"
        text = chip_gap_text(shift.gap, house.rules.currency)
        where = (shift.closed_ms, table.name, shift.number)
        yield ChipMatter(Topic.CHIP_GAP, key, *where, text, shift.closed_by, second)


def _used_twice(first: SlipUse, again: SlipUse, house: House) -> ChipMatter:
    money = house.rules.currency.text
    text = _(
        "{count} of {amount}: slip {slip} was already used at {table}, in shift {shift}, "
        "for {earlier}."
    ).format(
        count=count_name(again.kind),
        amount=money(again.amount),
        slip=again.slip.number,
        table=first.table,
        shift=first.shift,
        earlier=money(first.amount),
    )
    key, where = f"slip/{again.journal}/{again.seq}", (again.at_ms, again.table, again.shift)
    return ChipMatter(Topic.SLIP_REPEATED, key, *where, text, again.actor, again.slip.approver)
