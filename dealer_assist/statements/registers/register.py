"""A statement that is all tables of plain values, so that paper and a workbook say the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from dealer_assist.journal.calendar import Calendar
from dealer_assist.sheets.workbook import CellKind
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.days import Days, totals_remarks
from dealer_assist.statements.heading import Heading
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _

RegisterRow = Sequence[Any]
"""A value of each column's kind, or None. A moment is in milliseconds, as in an entry."""


class OnPaper(Enum):
    """A page has room for fewer columns than a workbook."""

    BENEATH = auto()
    """Under the value before it, in the same column."""
    LEFT_OUT = auto()


class RegisterColumn(NamedTuple):
    title: str
    kind: CellKind
    paper: int | OnPaper
    """A number is its share of the page's width."""
    signed: bool = False


class RegisterTable(NamedTuple):
    title: str
    """It also names a worksheet, so it has at most 31 characters."""
    columns: Sequence[RegisterColumn]
    rows: Sequence[RegisterRow]
    if_empty: str
    total: RegisterRow | None = None
    notes: Sequence[str] = ()


class KeyFigure(NamedTuple):
    column: RegisterColumn
    value: Any


@dataclass(frozen=True, slots=True)
class Register:
    heading: Heading
    calendar: Calendar
    remarks: Sequence[str]
    tables: Sequence[RegisterTable]
    figures: Sequence[KeyFigure] = ()
    """Those that a reader of the page looks for first."""


class RegisterDays(NamedTuple):
    days: Days
    remarks: tuple[str, ...]

    @staticmethod
    def of(scope: ReportScope, table: str | None, days: Days) -> "RegisterDays":
        return RegisterDays(days, totals_remarks(scope, table, days))

    def heading(self, checked: CheckedRecords, title: str, side: str, **more: Any) -> Heading:
        days, calendar = self.days, checked.calendar
        return checked.heading(title, days.text(calendar), side, days.span_ms(calendar), **more)


def key_figure(title: str, kind: CellKind, value: Any, *, signed: bool = False) -> KeyFigure:
    return KeyFigure(RegisterColumn(title, kind, 1, signed), value)


def no_play(heading: Heading) -> str:
    """That there was none can be said only of a whole record."""
    if heading.verdict.is_whole:
        return _("No round was finished in this period.")
    return _("The records here hold no finished round in this period.")
