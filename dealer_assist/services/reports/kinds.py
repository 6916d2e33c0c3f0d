"""For each kind of report: what it says, and how that is laid out.

Each kind's modules are imported in its own case, so that no report waits for the others to load.
"""

from collections.abc import Callable
from typing import Any

from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.scope import ReportScope
from dealer_assist_reports.document import Report


def prepare(
    request: ReportRequest, scope: ReportScope, check: Callable[[ReportScope], CheckedRecords]
) -> Report[Any]:
    table, first, last = request.table, request.first_day, request.last_day
    plain_number = request.number if isinstance(request.number, int) else None
    match request.kind:
        case ReportKind.ROUND:
            from dealer_assist.statements.hand import hand_statement, round_scope
            from dealer_assist_reports.hand import lay_out_round

            hand = round_scope(scope, table, plain_number)
            return Report(hand_statement(check(scope), hand), lay_out_round)
        case ReportKind.DISPUTE:
            from dealer_assist.statements.dispute import dispute_scope, dispute_statement
            from dealer_assist_reports.dispute import lay_out_dispute

            number = dispute_scope(scope, request.number)
            dispute = dispute_statement(check(scope), number, request.players_copy)
            return Report(dispute, lay_out_dispute)
        case ReportKind.SHIFT | ReportKind.DAY | ReportKind.PERIOD:
            from dealer_assist.statements import results
            from dealer_assist_reports.results import lay_out_results

            if request.kind is ReportKind.SHIFT:
                subject = results.shift_scope(scope, table, plain_number)
            elif request.kind is ReportKind.DAY:
                subject = results.day_scope(scope, table, first, request.lists_rounds)
            else:
                subject = results.period_scope(scope, table, first, last, request.lists_rounds)
            return Report(results.results_statement(check(scope), subject), lay_out_results)
        case ReportKind.EXCEPTIONS:
            from dealer_assist.services.rule_changes import rule_changes
            from dealer_assist.statements.exceptions import exceptions_scope, exceptions_statement
            from dealer_assist_reports.exceptions import lay_out_exceptions

            period = exceptions_scope(scope, table, first, last)
            exceptions = exceptions_statement(check(scope), period, rule_changes)
            return Report(exceptions, lay_out_exceptions)
        case ReportKind.SIGN:
            from dealer_assist.statements.sign import sign_scope, sign_statement
            from dealer_assist_reports.sign import lay_out_sign

            sign_scope(scope, table)
            return Report(sign_statement(check(scope)), lay_out_sign)
        case ReportKind.PROTECTION:
            from dealer_assist.statements.protection import protection_scope, protection_statement
            from dealer_assist_reports.protection import lay_out_protection

            days = protection_scope(scope, table, first, last)
            return Report(protection_statement(check(scope), days), lay_out_protection)
        case _:
            from dealer_assist.services.reports.registers import register_of
            from dealer_assist_reports.register import lay_out_register

            return Report(register_of(request, scope, check), lay_out_register)
