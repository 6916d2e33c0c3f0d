"""Making a register as a workbook, and reading it back."""

from itertools import count

from openpyxl import load_workbook

from dealer_assist.journal.calendar import system_clock
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.services.reports.workbooks import write_register

_serial = count(1)


class Sheets:
    def __init__(self, path, warning=""):
        self.book, self.warning = load_workbook(path), warning

    def rows(self, title):
        """By their columns' titles. A total is the last."""
        titles, *rows = self.book[title].values
        assert len(set(titles)) == len(titles)
        return [dict(zip(titles, row, strict=True)) for row in rows if row[0] is not None]

    def by_name(self, title):
        return {next(iter(row.values())): row for row in self.rows(title)}

    @property
    def about(self):
        return " ".join(filter(None, (row[1] for row in self.book["About this report"].values)))


def workbook(folder, kind, clock=system_clock, **fields):
    path = folder.parent / f"{kind}-{next(_serial)}.xlsx"
    request = ReportRequest(ReportKind(kind), **fields)
    return Sheets(path, write_register(folder, request, path, "Test Author", clock=clock))


def picked(row, *titles):
    return [row[title] for title in titles]
