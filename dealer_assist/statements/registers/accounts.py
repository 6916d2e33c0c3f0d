"""The figures for the accounts office, by day, shift and table. They are from the house's side."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, TypeVar

from dealer_assist.journal.events.shifts import ChipCount
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import Adjustment
from dealer_assist.queries.day_totals import has_logged_result, sealed_shifts
from dealer_assist.queries.round_sums import shift_sums
from dealer_assist.queries.shifts import Shift, shifts_of
from dealer_assist.queries.totals import Totals
from dealer_assist.sheets.workbook import CellKind
from dealer_assist.statements.checked import CHECKED, CheckedRecords
from dealer_assist.statements.chips import ShiftSpan, add_shifts, add_span, counted_shifts
from dealer_assist.statements.closed import add_totals, closing_remarks
from dealer_assist.statements.days import Days, chosen_days
from dealer_assist.statements.heading import house_side
from dealer_assist.statements.registers.register import (
    OnPaper,
    Register,
    RegisterColumn,
    RegisterDays,
    RegisterRow,
    RegisterTable,
    no_play,
)
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, pgettext

_Key = TypeVar("_Key", str, tuple[str, str])


class AccountsSubject(NamedTuple):
    period: RegisterDays
    shifts: list[tuple[Shift, ShiftSpan]]
    """By day and table, and then in order."""


@dataclass(slots=True)
class _Account:
    totals: Totals = field(default_factory=Totals)
    shifts: list[Shift] = field(default_factory=list)
    adjustments: int = 0


def accounts_scope(
    scope: ReportScope, table: str | None, first: date | None, last: date | None
) -> AccountsSubject:
    days = chosen_days(scope, table, first, last, with_cases=True)
    shifts = add_totals(scope, table, days)
    shifts += [shift for journal in scope.tables for shift in _uncounted(scope, journal, days)]
    shifts.sort(key=lambda shift: (shift.day, shift.table, shift.opened_ms))
    timed = [(shift, add_span(scope, shift)) for shift in shifts]
    # A shift can run past the last day, and what is posted in it belongs to it.
    scope.add_adjustments(
        item
        for item in scope.cases.adjustments()
        if days.holds(item.day) or any(span.holds(item) for _shift, span in timed)
    )
    return AccountsSubject(RegisterDays.of(scope, table, days), timed)


def _uncounted(scope: ReportScope, table: Journal, days: Days) -> list[Shift]:
    """The other reports leave out a shift with no chip counts, but it has a logged result."""
    own = (day for day in scope.sealed if day.totals.journal == table.id)
    sealed = {s.number: s for day in own for s in sealed_shifts(day) if has_logged_result(s)}
    every = [s for s in shifts_of(table) if days.holds(s.day) and not s.counts]
    others = [shift for shift in every if shift.number not in sealed]
    add_shifts(scope, table, others)
    for shift in others:
        for sums in shift_sums(table, shift.number, shift.number):
            shift.logged = sums.paid
            scope.parts[table].other_rounds.update((sums.first_round, sums.last_round))
    return [*(shift for shift in sealed.values() if not shift.counts), *others]


def accounts_statement(checked: CheckedRecords, subject: AccountsSubject) -> Register:
    heading = subject.period.heading(checked, _("Accounts"), house_side())
    days, totals = subject.period.days, checked.totals(checked.stage(CHECKED, 1))
    accounts = defaultdict[tuple[str, str], _Account](_Account)
    for both, part in totals.by(lambda group: f"{group.day} {group.table}").items():
        played_on, name = both.split(" ", 1)
        accounts[played_on, name].totals = part
    for shift, _span in subject.shifts:
        accounts[shift.day, shift.table].shifts.append(shift)
    for item in checked.adjustments:
        if days.holds(item.day):
            accounts[item.day, checked.tables[item.hand.journal].name].adjustments -= item.amount

    def added_up(key: Callable[[str, str], _Key]) -> Iterator[tuple[_Key, RegisterRow]]:
        parts = defaultdict[_Key, list[_Account]](list)
        for (day, table), account in accounts.items():
            parts[key(day, table)].append(account)
        return ((name, _sums(parts[name])) for name in sorted(parts))

    day = RegisterColumn(_("Gaming day"), CellKind.DAY, 54)
    table, sums, empty = RegisterColumn(_("Table"), CellKind.TEXT, 60), _columns(), no_play(heading)
    by_day = [[date.fromisoformat(d), *row] for d, row in added_up(lambda d, t: d)]
    by_table = [[t, *row] for t, row in added_up(lambda d, t: t)]
    by_both = [[date.fromisoformat(d), t, *row] for (d, t), row in added_up(lambda d, t: (d, t))]
    total, beneath = [_("Total"), *_sums(accounts.values())], table._replace(paper=OnPaper.BENEATH)
    tables = [
        RegisterTable(_("By table"), [table, *sums], by_table, empty, total, _notes()),
        RegisterTable(_("By day"), [day, *sums], by_day, empty),
        RegisterTable(_("By day and table"), [day, beneath, *sums], by_both, empty),
        _by_shift(checked, subject.shifts, [day, beneath]),
    ]
    remarks = [*closing_remarks(checked, days), *subject.period.remarks]
    return Register(heading, checked.calendar, remarks, tables)


def _chip_columns() -> list[RegisterColumn]:
    return [
        RegisterColumn(_("Opening float"), CellKind.MONEY, 58),
        RegisterColumn(_("Closing float"), CellKind.MONEY, OnPaper.BENEATH),
        RegisterColumn(_("Fills"), CellKind.MONEY, 50),
        RegisterColumn(_("Credits"), CellKind.MONEY, OnPaper.BENEATH),
        RegisterColumn(_("Drop"), CellKind.MONEY, 52),
        RegisterColumn(_("Win"), CellKind.MONEY, 52, signed=True),
        RegisterColumn(_("Hold"), CellKind.SHARE, OnPaper.BENEATH),
        RegisterColumn(_("Gap"), CellKind.MONEY, 48, signed=True),
    ]


def _chips(shift: Shift) -> RegisterRow:
    counts = shift.counts
    floats = (counts.get(ChipCount.OPENING_FLOAT), counts.get(ChipCount.CLOSING_FLOAT))
    moved = (counts[move] if counts else None for move in (ChipCount.FILL, ChipCount.CREDIT))
    return [*floats, *moved, shift.drop, shift.win, shift.hold, shift.gap]


def _result_columns() -> list[RegisterColumn]:
    return [
        RegisterColumn(_("Logged result"), CellKind.MONEY, 52, signed=True),
        RegisterColumn(_("Adjustments"), CellKind.MONEY, 56, signed=True),
        RegisterColumn(_("After adjustments"), CellKind.MONEY, 56, signed=True),
    ]


def _columns() -> list[RegisterColumn]:
    return [
        RegisterColumn(_("Shifts"), CellKind.COUNT, 40),
        RegisterColumn(_("Counted"), CellKind.COUNT, OnPaper.BENEATH),
        *_chip_columns(),
        *_result_columns(),
        RegisterColumn(_("Rounds"), CellKind.COUNT, OnPaper.LEFT_OUT),
        RegisterColumn(_("Staked"), CellKind.MONEY, OnPaper.LEFT_OUT),
        RegisterColumn(_("Computed"), CellKind.MONEY, OnPaper.LEFT_OUT),
    ]


def _sums(accounts: Iterable[_Account]) -> RegisterRow:
    totals, shifts, adjustments = Totals(), [], 0
    for account in accounts:
        totals.add(account.totals)
        shifts += account.shifts
        adjustments += account.adjustments
    counted = counted_shifts(shifts)
    return [
        *(len(shifts), counted.number, *_chips(counted)),
        *(totals.paid, adjustments, totals.paid + adjustments),
        *(totals.rounds, totals.staked, totals.computed),
    ]


def _by_shift(
    checked: CheckedRecords, shifts: Sequence[tuple[Shift, ShiftSpan]], first: list[RegisterColumn]
) -> RegisterTable:
    posted = defaultdict[str, list[Adjustment]](list)
    for item in checked.adjustments:
        posted[item.hand.journal].append(item)
    rows = []
    for shift, span in shifts:
        at_table = (item for journal in span.journals for item in posted[journal])
        adjustments = -sum(item.amount for item in filter(span.holds, at_table))
        rows.append(
            [
                *(date.fromisoformat(shift.day), shift.table, shift.number),
                *(shift.opened_ms, shift.closed_ms, *_chips(shift)),
                *(shift.logged, adjustments, shift.logged + adjustments),
                _("A supervisor corrected a count.") if shift.corrected else "",
            ]
        )
    columns = [
        *first,
        RegisterColumn(_("Shift"), CellKind.COUNT, 28),
        RegisterColumn(pgettext("shift", "Opened"), CellKind.MOMENT, OnPaper.LEFT_OUT),
        RegisterColumn(pgettext("shift", "Closed"), CellKind.MOMENT, OnPaper.LEFT_OUT),
        *_chip_columns(),
        *_result_columns(),
        RegisterColumn(_("Remark"), CellKind.TEXT, OnPaper.LEFT_OUT),
    ]
    note = _(
        "A shift has all of its own rounds, even past the end of its day, and the adjustments "
        "posted while it was open. Rounds entered later, and adjustments posted between shifts, "
        "belong to a day but to no shift."
    )
    return RegisterTable(
        _("By shift"), columns, rows, _("No shift opened in this period."), notes=[note]
    )


def _notes() -> list[str]:
    return [
        _(
            "Chips are on the day that their shift opened. Days and tables add up the chips of "
            "counted shifts, which are those with both floats and the drop."
        ),
        _(
            "Win = closing float − opening float − fills + credits + drop. Hold = win ÷ drop. "
            "Gap = win − the logged result of the same shifts. The logged result is as paid. "
            "An adjustment is on the day that it was posted."
        ),
    ]
