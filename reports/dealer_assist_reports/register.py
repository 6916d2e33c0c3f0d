"""The registers of disputes, dealers, players and accounts."""

from typing import Any

from dealer_assist.journal.calendar import Calendar
from dealer_assist.sheets.workbook import CellKind
from dealer_assist.statements.local_time import local_time
from dealer_assist.statements.registers.register import (
    OnPaper,
    Register,
    RegisterColumn,
    RegisterRow,
    RegisterTable,
)
from dealer_assist.text.amounts import amount_text, count_text, percent_text
from dealer_assist.text.dates import sortable_moment_text
from dealer_assist_reports.document import closing, title_block
from dealer_assist_reports.grid import Cell, GridColumn, GridRow, Text
from dealer_assist_reports.page import ReportPage, total_row
from dealer_assist_reports.text import NOTE, SMALL, SMALL_STRONG, Style

_WORDS = (CellKind.TEXT, CellKind.DAY, CellKind.MOMENT)


def lay_out_register(page: ReportPage, register: Register) -> None:
    title_block(page, register.remarks)
    calendar = register.calendar
    if register.figures:
        page.figures([(c.title, _text(page, calendar, c, value)) for c, value in register.figures])
    for table in register.tables:
        page.section(table.title, keep=50)
        if table.rows:
            _table(page, calendar, table)
        else:
            page.text(table.if_empty)
        for note in table.notes:
            page.note(note)
    closing(page)


def _table(page: ReportPage, calendar: Calendar, table: RegisterTable) -> None:
    columns, stacks, grid = table.columns, list[list[int]](), list[GridColumn]()
    for place, column in enumerate(columns):
        if isinstance(column.paper, int):
            stacks.append([place])
            grid.append(GridColumn(column.title, column.paper, column.kind not in _WORDS))
        elif column.paper is OnPaper.BENEATH:
            stacks[-1].append(place)
            grid[-1] = grid[-1]._replace(beneath=(*grid[-1].beneath, column.title))

    def cells(row: RegisterRow, style: Style) -> list[Cell]:
        def lines(stack: list[int]) -> list[Text]:
            texts = [_text(page, calendar, columns[n], row[n]) for n in stack]
            beneath = (text for text in texts[1:] if text not in ("", "—"))
            return [
                Text(texts[0], style),
                *(Text(t, style._replace(grey=NOTE.grey)) for t in beneath),
            ]

        return [lines(stack) for stack in stacks]

    rows = [GridRow(cells(row, SMALL)) for row in table.rows]
    if table.total:
        rows.append(total_row(*cells(table.total, SMALL_STRONG)))
    page.table(grid, rows, SMALL)


def _text(page: ReportPage, calendar: Calendar, column: RegisterColumn, value: Any) -> str:
    if value is None:
        return "" if column.kind is CellKind.TEXT else "—"
    match column.kind:
        case CellKind.COUNT:
            return count_text(value)
        case CellKind.MONEY:
            return page.money(value, signed=column.signed)
        case CellKind.DECIMAL:
            return amount_text(round(10 * value), 1)
        case CellKind.SHARE:
            return percent_text(value, 1)
        case CellKind.MOMENT:
            return local_time(calendar, value, sortable_moment_text)
    return str(value)
