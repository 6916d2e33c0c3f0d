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
from dealer_assist.text.amounts import amount_text, count_text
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
            grid.append(GridColumn("", column.paper, figures=column.kind not in _WORDS))
        elif column.paper is OnPaper.BENEATH:
            stacks[-1].append(place)
    unit = page.width / sum(column.share for column in grid)
    for place, (stack, shown) in enumerate(zip(stacks, grid, strict=True)):
        lines = (_title(page, columns[n].title, shown.share * unit) for n in stack)
        grid[place] = shown._replace(title="\n".join(lines))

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


def _title(page: ReportPage, title: str, width: float) -> str:
    """Broken between words here, since a column of figures would shrink it to one line."""
    longest = max(page.typeface.width(word, SMALL_STRONG) for word in title.split())
    return "\n".join(page.typeface.wrap(title, SMALL_STRONG, max(width - 6, longest + 1)))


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
            return f"{amount_text(round(1000 * value), 1)}%"
        case CellKind.MOMENT:
            return local_time(calendar, value, sortable_moment_text)
    return str(value)
