"""For each kind of report, what it says and how that is laid out. A new kind is one more line."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.queries.records import Records
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.dispute import dispute_statement
from dealer_assist.statements.exceptions import exceptions_statement
from dealer_assist.statements.hand import round_statement
from dealer_assist.statements.heading import Heading
from dealer_assist.statements.inquiry import Inquiry
from dealer_assist.statements.protection import protection_statement
from dealer_assist.statements.results import day_statement, period_statement, shift_statement
from dealer_assist.statements.sign import sign_statement
from dealer_assist_reports.dispute import lay_out_dispute
from dealer_assist_reports.document import document
from dealer_assist_reports.exceptions import lay_out_exceptions
from dealer_assist_reports.hand import lay_out_round
from dealer_assist_reports.page import Page
from dealer_assist_reports.protection import lay_out_protection
from dealer_assist_reports.results import lay_out_results
from dealer_assist_reports.sign import lay_out_sign


class _Statement(Protocol):
    @property
    def heading(self) -> Heading: ...


_S = TypeVar("_S", bound=_Statement)


@dataclass(frozen=True)
class _Report(Generic[_S]):
    state: Callable[[Inquiry, ReportRequest], _S]
    lay_out: Callable[[Page, _S], None]


_REPORTS: dict[ReportKind, _Report[Any]] = {
    ReportKind.ROUND: _Report(lambda i, r: round_statement(i, r.table, r.number), lay_out_round),
    ReportKind.DISPUTE: _Report(
        lambda i, r: dispute_statement(i, r.number, r.players_copy), lay_out_dispute
    ),
    ReportKind.SHIFT: _Report(lambda i, r: shift_statement(i, r.table, r.number), lay_out_results),
    ReportKind.DAY: _Report(lambda i, r: day_statement(i, r.table, r.first_day), lay_out_results),
    ReportKind.PERIOD: _Report(
        lambda i, r: period_statement(i, r.table, r.first_day, r.last_day, r.every_round),
        lay_out_results,
    ),
    ReportKind.EXCEPTIONS: _Report(
        lambda i, r: exceptions_statement(i, r.table, r.first_day, r.last_day), lay_out_exceptions
    ),
    ReportKind.SIGN: _Report(lambda i, r: sign_statement(i, r.table), lay_out_sign),
    ReportKind.PROTECTION: _Report(
        lambda i, r: protection_statement(i, r.table, r.first_day, r.last_day), lay_out_protection
    ),
}


def make_pdf(inquiry: Inquiry, request: ReportRequest, path: Path) -> None:
    report, records = _REPORTS[request.kind], inquiry.records
    statement = report.state(inquiry, request)
    paper = request.paper or records.house.settings.paper
    with document(path, statement.heading, paper, _extra_font(records)) as page:
        report.lay_out(page, statement)
        inquiry.progress(1, 1)


def _extra_font(records: Records) -> str:
    saved = (journal.last(TerminalSaved) for journal in reversed(records.own))
    return next((terminal.extra_font for terminal in saved if terminal), "")
