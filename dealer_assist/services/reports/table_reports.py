"""The reports on whole tables: what each says, and how that is laid out."""

from functools import partial

from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.exceptions import exceptions_statement
from dealer_assist.statements.inquiry import Inquiry
from dealer_assist.statements.protection import protection_statement
from dealer_assist.statements.results import day_statement, period_statement, shift_statement
from dealer_assist.statements.sign import sign_statement
from dealer_assist_reports.document import Report
from dealer_assist_reports.exceptions import lay_out_exceptions
from dealer_assist_reports.protection import lay_out_protection
from dealer_assist_reports.results import lay_out_results
from dealer_assist_reports.sign import lay_out_sign


def prepare(inquiry: Inquiry, request: ReportRequest) -> Report:
    table, first, last = request.table, request.first_day, request.last_day
    match request.kind:
        case ReportKind.SIGN:
            sign = sign_statement(inquiry, table)
            return Report(sign.heading, partial(lay_out_sign, sign=sign))
        case ReportKind.EXCEPTIONS:
            exceptions = exceptions_statement(inquiry, table, first, last)
            return Report(exceptions.heading, partial(lay_out_exceptions, exceptions=exceptions))
        case ReportKind.PROTECTION:
            statement = protection_statement(inquiry, table, first, last)
            return Report(statement.heading, partial(lay_out_protection, statement=statement))
        case ReportKind.SHIFT:
            results = shift_statement(inquiry, table, request.number)
        case ReportKind.DAY:
            results = day_statement(inquiry, table, first)
        case _:
            results = period_statement(inquiry, table, first, last, request.every_round)
    return Report(results.heading, partial(lay_out_results, results=results))
