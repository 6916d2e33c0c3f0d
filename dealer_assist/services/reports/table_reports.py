"""The reports on whole tables: what each says, and how that is laid out."""

from collections.abc import Callable
from functools import partial

from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.exceptions import exceptions_scope, exceptions_statement
from dealer_assist.statements.protection import protection_scope, protection_statement
from dealer_assist.statements.results import day_scope, period_scope, results_statement, shift_scope
from dealer_assist.statements.scope import ReportScope
from dealer_assist.statements.sign import sign_scope, sign_statement
from dealer_assist_reports.document import Report
from dealer_assist_reports.exceptions import lay_out_exceptions
from dealer_assist_reports.protection import lay_out_protection
from dealer_assist_reports.results import lay_out_results
from dealer_assist_reports.sign import lay_out_sign


def prepare(
    request: ReportRequest, scope: ReportScope, check: Callable[[ReportScope], CheckedRecords]
) -> Report:
    table, first, last = request.table, request.first_day, request.last_day
    match request.kind:
        case ReportKind.SIGN:
            sign_scope(scope, table)
            sign = sign_statement(check(scope))
            return Report(sign.heading, partial(lay_out_sign, sign=sign))
        case ReportKind.EXCEPTIONS:
            period = exceptions_scope(scope, table, first, last)
            exceptions = exceptions_statement(check(scope), period)
            return Report(exceptions.heading, partial(lay_out_exceptions, exceptions=exceptions))
        case ReportKind.PROTECTION:
            days = protection_scope(scope, table, first, last)
            statement = protection_statement(check(scope), days)
            return Report(statement.heading, partial(lay_out_protection, statement=statement))
        case ReportKind.SHIFT:
            subject = shift_scope(scope, table, request.number)
        case ReportKind.DAY:
            subject = day_scope(scope, table, first)
        case _:
            subject = period_scope(scope, table, first, last, request.every_round)
    results = results_statement(check(scope), subject)
    return Report(results.heading, partial(lay_out_results, results=results))
